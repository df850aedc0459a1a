#include "cli/saved-analyses.h"
#include "base/failure.h"
#include "cli/terminal.h"

#include <math.h>

const char *const SAVED_SUBJECTS[] = {"points",      "orbits", "manifolds",     "exponents",
                                      "convergence", "tree",   "tree-momentum", "tree-trace",
                                      "chaos",       NULL};

typedef struct {
    const Selection *selection;
    GHashTable *notes;
    SavedSubject subject;
    const Destination *destination;
    gboolean draws;
    Model model; /* of the first map */
    Views views;
} Request;

static gboolean fail_unsaved(const Request *request, const char *what, const char *command,
                             GError **error)
{
    return fail(error, FAILURE_BAD_INPUT,
                "%s holds no %s for the chosen maps; the window's Analysis menu adds that to an "
                "atlas, and pendulum %s computes it without one",
                atlas_path(request->selection->atlas), what, command);
}

static GHashTable *notes_of(GHashTable *notes, gint64 trajectory)
{
    return g_hash_table_lookup(notes, &trajectory);
}

GArray *saved_orbits_of_selection(const Selection *selection, GHashTable *notes,
                                  const MapPanel *panel)
{
    GArray *orbits = saved_orbits_new();
    for (guint i = 0; i < selection->trajectories->len; i++) {
        const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
        if (!panel ||
            (!trajectory->hidden && map_panel_shows(panel, &trajectory->model, trajectory->energy)))
            saved_orbits_add(orbits, notes_of(notes, trajectory->id), &trajectory->model, i + 1,
                             trajectory->color);
    }
    return orbits;
}

static gboolean list_orbits(const Request *request, GError **error)
{
    g_autoptr(GArray) saved = saved_orbits_of_selection(request->selection, request->notes, NULL);
    gboolean of_manifolds = request->subject == SAVED_MANIFOLDS, found = FALSE;
    for (guint i = 0; i < saved->len; i++)
        found |= !of_manifolds || g_array_index(saved, SavedOrbit, i).has_manifolds;
    if (!found)
        return of_manifolds ? fail_unsaved(request, "orbit with manifolds", "manifold", error)
                            : fail_unsaved(request, "periodic orbit", "orbit", error);
    return saved_orbits_write(request->destination->path, &request->model, saved, of_manifolds,
                              &TERMINAL_MONITOR, error);
}

static gboolean write_exponents(const Request *request, GError **error)
{
    const Selection *selection = request->selection;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Convergence));
    for (guint i = 0; i < selection->trajectories->len; i++) {
        const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
        Convergence one = {i + 1, trajectory->color};
        if (!(request->draws && trajectory->hidden) &&
            exponent_from_notes(notes_of(request->notes, trajectory->id), &one.result, &one.record))
            g_array_append_val(found, one);
    }
    if (found->len == 0)
        return fail_unsaved(request, "exponent", "lyapunov", error);
    const Convergence *all = (Convergence *)(gpointer)found->data;
    if (!request->draws)
        return exponent_table_write(request->destination->path, all, found->len,
                                    request->subject == SAVED_CONVERGENCE, error);
    double energy = selection->maps->len == 1 ? selection_map(selection, 0)->energy : NAN;
    return views_draw_graph(&request->views, request->destination,
                            convergence_graph_new(&request->model, energy, all, found->len), error);
}

static gboolean write_trees(const Request *request, GError **error)
{
    g_autoptr(GPtrArray) found =
        trees_from_notes(notes_of(request->notes, 0), &request->model,
                         &(BranchRange){ORBIT_ENERGY, .round_folds = TRUE});
    if (found->len == 0)
        return fail_unsaved(request, "tree of orbits", "orbit", error);
    const BranchTree *const *trees = (const BranchTree *const *)found->pdata;
    if (!request->draws)
        return trees_table_write(request->destination->path, trees, found->len, error);
    Graph *graph =
        tree_graph_new(trees, found->len, (BranchQuantity)(request->subject - SAVED_TREE));
    branch_graph_show_only(graph, trees_eventful_range(trees, found->len, NAN));
    return views_draw_tree(&request->views, request->destination, graph, error);
}

static gboolean write_shares(const Request *request, GError **error)
{
    g_autoptr(GArray) shares = shares_from_notes(notes_of(request->notes, 0), &request->model);
    if (shares->len == 0)
        return fail_unsaved(request, "chaotic share", "chaos", error);
    return request->draws ? views_draw_graph(&request->views, request->destination,
                                             share_graph_new(&request->model, shares), error)
                          : share_table_write(request->destination->path, shares, error);
}

gboolean saved_analysis_write(const Options *options, const Selection *selection, GHashTable *notes,
                              SavedSubject subject, const Destination *destination, GError **error)
{
    Request request = {selection,
                       notes,
                       subject,
                       destination,
                       destination->kind == DESTINATION_PICTURE,
                       selection->maps->len > 0 ? selection_map(selection, 0)->model
                                                : model_default()};
    for (guint i = 1; i < selection->maps->len; i++) {
        if (!model_equal(&selection_map(selection, i)->model, &request.model))
            return fail(error, FAILURE_BAD_INPUT,
                        "the maps are of several models or sections, but --of %s takes one; choose "
                        "with --energy or --map from those that pendulum info lists",
                        SAVED_SUBJECTS[subject]);
    }
    gboolean of_exponents = subject == SAVED_EXPONENTS || subject == SAVED_CONVERGENCE;
    if (!views_read_for_graph(options, destination, of_exponents, of_exponents, &request.views,
                              error))
        return FALSE;
    if (subject <= SAVED_MANIFOLDS)
        return list_orbits(&request, error);
    if (of_exponents)
        return write_exponents(&request, error);
    return (subject == SAVED_CHAOS ? write_shares : write_trees)(&request, error);
}
