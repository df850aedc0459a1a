/* The graphs of what an atlas keeps: trees of orbits, Lyapunov exponents and chaotic shares. */
#include "app/ui/export/command-line.h"
#include "app/ui/export/subject.h"
#include "base/failure.h"

#include <glib/gi18n.h>
#include <math.h>

static const Model *get_model(const DpExport *export)
{
    return dp_map_get_model(dp_scope_get_map(&export->scope));
}

static gboolean show_graph(DpExport *export, Graph *graph)
{
    Viewport zoom = dp_subject_get_zoom(export);
    dp_subject_add_graph(export, graph, &zoom);
    return TRUE;
}

static gboolean spell_zoom(const DpExport *export, GString *command)
{
    Viewport zoom = dp_subject_get_zoom(export);
    dp_command_add_view(command, &zoom);
    return TRUE;
}

/* `export` knows a model by one of its maps: the current one, unless that is empty. */
static DpMap *find_stored_map(const DpExport *export)
{
    if (dp_map_get_size(dp_scope_get_map(&export->scope)) > 0)
        return dp_scope_get_map(&export->scope);
    GListModel *maps = dp_document_get_maps(export->scope.workspace->document);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        if (model_equal(dp_map_get_model(map), get_model(export)))
            return map;
    }
    return NULL;
}

static gboolean spell_stored(DpExport *export, GString *command, const char **caveat,
                             GError **error)
{
    DpMap *map = find_stored_map(export);
    if (!map)
        return fail(error, FAILURE_BAD_INPUT,
                    _("the command needs a trajectory of this model in the atlas"));
    return dp_subject_spell_export(export, &map, 1, command, error) && spell_zoom(export, command);
}

/* Trees */

static const char *explain_no_tree(const DpExportScope *scope)
{
    return dp_followed_orbit_get_chosen(scope->workspace->followed_orbit, NULL)
               ? NULL
               : _("Find a periodic orbit on the map, and follow it through energy.");
}

static gboolean draw_trees(DpExport *export, GError **error)
{
    const GPtrArray *all = dp_followed_orbit_get_trees(export->scope.workspace->followed_orbit);
    const BranchTree *const *trees = (const BranchTree *const *)all->pdata;
    Graph *graph = tree_graph_new(trees, all->len, (BranchQuantity) export->subject->variant);
    Viewport zoom = dp_subject_get_zoom(export);
    branch_graph_show_only(graph, trees_eventful_range(trees, all->len, NAN));
    if (!isnan(zoom.x_min))
        branch_graph_show_only(graph, (ValueRange){zoom.x_min, zoom.x_max});
    tree_graph_add_legend(graph);
    return show_graph(export, graph);
}

static gboolean write_trees(DpExport *export, GError **error)
{
    const GPtrArray *all = dp_followed_orbit_get_trees(export->scope.workspace->followed_orbit);
    return trees_table_write(export->path, (const BranchTree *const *)all->pdata, all->len, error);
}

static gboolean draw_branch(DpExport *export, GError **error)
{
    const BranchTree *tree;
    const TreeBranch *branch =
        dp_followed_orbit_get_chosen(export->scope.workspace->followed_orbit, &tree);
    Graph *graph = tree_branch_graph_new(tree, branch);
    tree_graph_add_legend(graph);
    return show_graph(export, graph);
}

static gboolean spell_branch(DpExport *export, GString *command, const char **caveat,
                             GError **error)
{
    *caveat = _("It draws the trace of every branch.");
    return spell_stored(export, command, caveat, error);
}

/* Exponents */

enum {
    OF_SELECTED,
    OF_ALL
};

/* Alone, a trajectory has the number and the colour that `pendulum lyapunov` gives it. */
static GArray *list_exponents(const DpExportScope *scope, int variant)
{
    DpMap *map = dp_scope_get_map(scope);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Convergence));
    for (guint i = 0; i < (variant == OF_ALL ? dp_map_get_size(map) : 1); i++) {
        DpTrajectory *trajectory = variant == OF_ALL
                                       ? dp_map_get(map, i)
                                       : dp_selection_get_trajectory(scope->workspace->selection);
        Convergence one = {i + 1, variant == OF_ALL ? dp_trajectory_get_color(trajectory)
                                                    : color_from_palette(0)};
        if (dp_trajectory_get_exponent(trajectory, &one.result, &one.record) &&
            (variant == OF_SELECTED || dp_trajectory_get_visible(trajectory)))
            g_array_append_val(found, one);
    }
    return found;
}

static const char *explain_no_exponent(const DpExportScope *scope)
{
    g_autoptr(GArray) found = list_exponents(scope, OF_SELECTED);
    return found->len > 0 ? NULL : _("Select a trajectory, and measure its chaos under Analysis.");
}

static const char *explain_no_exponents(const DpExportScope *scope)
{
    g_autoptr(GArray) found = list_exponents(scope, OF_ALL);
    return found->len > 0 ? NULL
                          : _("Measure the chaos of the map’s trajectories, under Analysis.");
}

static gboolean draw_exponents(DpExport *export, GError **error)
{
    g_autoptr(GArray) found = list_exponents(&export->scope, export->subject->variant);
    return show_graph(export,
                      convergence_graph_new(get_model(export),
                                            dp_map_get_energy(dp_scope_get_map(&export->scope)),
                                            (Convergence *)(gpointer)found->data, found->len));
}

static gboolean write_exponents(DpExport *export, GError **error)
{
    g_autoptr(GArray) found = list_exponents(&export->scope, export->subject->variant);
    return exponent_table_write(export->path, (Convergence *)(gpointer)found->data, found->len,
                                export->subject->variant == OF_SELECTED, error);
}

static gboolean spell_exponent(DpExport *export, GString *command, const char **caveat,
                               GError **error)
{
    g_string_append(command, " lyapunov");
    dp_command_add_model(command, get_model(export));
    dp_command_add_start(command, dp_trajectory_get_motion(dp_selection_get_trajectory(
                                      export->scope.workspace->selection)));
    dp_command_add_text(command, "of", export->subject->of);
    return spell_zoom(export, command);
}

/* Chaotic shares */

static const char *explain_no_shares(const DpExportScope *scope)
{
    g_autoptr(GArray) shares = dp_chaotic_share_get(scope->workspace->chaotic_share);
    return shares->len > 0 && g_array_index(shares, Share, 0).samples > 0
               ? NULL
               : _("Measure the chaotic share, under Analysis.");
}

static gboolean draw_shares(DpExport *export, GError **error)
{
    g_autoptr(GArray) shares = dp_chaotic_share_get(export->scope.workspace->chaotic_share);
    return show_graph(export, share_graph_new(get_model(export), shares));
}

static gboolean write_shares(DpExport *export, GError **error)
{
    g_autoptr(GArray) shares = dp_chaotic_share_get(export->scope.workspace->chaotic_share);
    return share_table_write(export->path, shares, error);
}

static gboolean spell_shares(DpExport *export, GString *command, const char **caveat,
                             GError **error)
{
    if (find_stored_map(export))
        return spell_stored(export, command, caveat, error);

    g_autoptr(GArray) shares = dp_chaotic_share_get(export->scope.workspace->chaotic_share);
    g_autofree double *energies = g_new(double, shares->len);
    double samples = g_array_index(shares, Share, 0).samples;
    for (guint i = 0; i < shares->len; i++) {
        energies[i] = g_array_index(shares, Share, i).energy;
        if (g_array_index(shares, Share, i).samples != samples)
            *caveat = _("It takes more samples than some energies have had so far.");
    }
    g_string_append(command, " chaos");
    dp_command_add_model(command, get_model(export));
    dp_command_add_numbers(command, "energy", energies, shares->len);
    dp_command_add_number(command, "samples", samples);
    return spell_zoom(export, command);
}

#define OF_TREES explain_no_tree, draw_trees, write_trees, spell_stored

const DpSubject DP_ANALYSIS_SUBJECTS[] = {
    {"tree", N_("Tree: Angle"), 0, BRANCH_ANGLE, OF_TREES, "tree"},
    {"tree-momentum", N_("Tree: Momentum"), 0, BRANCH_MOMENTUM, OF_TREES, "tree-momentum"},
    {"tree-trace", N_("Tree: Trace"), 0, BRANCH_TRACE, OF_TREES, "tree-trace"},
    {"branch", N_("Trace of One Branch"), 0, 0, explain_no_tree, draw_branch, write_trees,
     spell_branch, "tree-trace"},
    {"exponent", N_("Exponent of One Trajectory"), 0, OF_SELECTED, explain_no_exponent,
     draw_exponents, write_exponents, spell_exponent, "convergence"},
    {"exponents", N_("Exponents of the Map"), 0, OF_ALL, explain_no_exponents, draw_exponents,
     write_exponents, spell_stored, "exponents"},
    {"chaotic-share", N_("Chaotic Share"), 0, 0, explain_no_shares, draw_shares, write_shares,
     spell_shares, "chaos"},
    {0},
};
