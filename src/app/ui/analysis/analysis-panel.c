#include "app/ui/analysis/analysis-panel.h"
#include "app/state/round-numbers.h"
#include "app/state/signals.h"
#include "app/ui/analysis/orbit-figure.h"
#include "app/ui/analysis/progress-row.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpAnalysisPanel, dp_analysis_panel, DP, ANALYSIS_PANEL, GtkBox)

struct _DpAnalysisPanel {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    DpSelection *selection;
    DpThrottle throttle;

    GtkBox *progress_rows;
    GtkWidget *advice, *click_prompt, *orbit, *branch, *exponent, *shares, *manifold_key;
    AdwBin *figure;
    GtkLabel *orbit_name, *orbit_facts, *branch_facts, *verdict, *exponent_facts, *shares_doubt;
    DpGraphView *branch_graph, *exponent_graph, *shares_graph;
};

G_DEFINE_FINAL_TYPE(DpAnalysisPanel, dp_analysis_panel, GTK_TYPE_BOX)

static double get_energy(DpAnalysisPanel *self)
{
    return dp_map_get_energy(dp_selection_get_map(self->selection));
}

static const Model *get_model(DpAnalysisPanel *self)
{
    return dp_map_get_model(dp_selection_get_map(self->selection));
}

static Graph *with_cursor(DpAnalysisPanel *self, Graph *graph)
{
    graph->cursor = get_energy(self);
    return graph;
}

/* Each of these returns whether its section has something to show. */

static gboolean show_orbit(DpAnalysisPanel *self)
{
    DpTrajectory *selected = dp_selection_get_trajectory(self->selection);
    const Orbit *orbit = dp_trajectory_get_orbit(selected);
    if (!orbit)
        return FALSE;
    g_autofree char *name = dp_orbit_name(orbit);
    g_autofree char *facts = dp_orbit_describe(orbit);
    dp_label_printf(self->orbit_name, "%s", name);
    dp_label_printf(self->orbit_facts, "%s", facts);
    gtk_widget_set_visible(self->manifold_key, dp_trajectory_shows_manifolds(selected));
    return TRUE;
}

static gboolean show_branch(DpAnalysisPanel *self)
{
    const BranchTree *tree;
    const TreeBranch *branch = dp_followed_orbit_get_chosen(self->workspace->followed_orbit, &tree);
    if (!branch)
        return FALSE;
    dp_graph_view_set_graph(self->branch_graph,
                            with_cursor(self, tree_branch_graph_new(tree, branch)));
    g_autofree char *facts = dp_branch_describe(tree, branch);
    dp_label_printf(self->branch_facts, _("Branch %s\n%s"), branch->name, facts);
    return TRUE;
}

static gboolean show_exponent(DpAnalysisPanel *self)
{
    static const char *const verdicts[] = {
        [VERDICT_UNDECIDED] = N_("Undecided"),
        [VERDICT_REGULAR] = N_("Regular"),
        [VERDICT_CHAOTIC] = N_("Chaotic"),
    };
    DpTrajectory *selected = dp_selection_get_trajectory(self->selection);
    LyapunovResult result;
    LyapunovRecord record;
    gboolean measured = dp_trajectory_get_exponent(selected, &result, &record);
    gtk_widget_set_visible(GTK_WIDGET(self->exponent_graph), measured);
    if (!measured) {
        dp_label_printf(self->verdict, "%s", _("Chaos"));
        dp_label_printf(self->exponent_facts, "%s",
                        _("Select a trajectory to see its Lyapunov exponent."));
        return dp_notes_get(dp_document_get_notes(self->workspace->document), DP_MEASURE_CHAOS) !=
               NULL;
    }

    dp_label_printf(self->verdict, "%s", _(verdicts[result.verdict]));
    if (result.verdict == VERDICT_UNDECIDED)
        dp_label_printf(self->exponent_facts,
                        _("Lyapunov exponent λ = %.3g after t = %.4g, but %s."), result.exponent,
                        result.time, _(doubt_text(result.doubt)));
    else
        dp_label_printf(self->exponent_facts,
                        _("Lyapunov exponent λ = %.3g after t = %.4g. In chaos it levels off; in "
                          "regular motion it keeps falling."),
                        result.exponent, result.time);
    Convergence convergence = {1, dp_trajectory_get_color(selected), result, record};
    dp_graph_view_set_graph(
        self->exponent_graph,
        convergence_graph_new(get_model(self), get_energy(self), &convergence, 1));
    return TRUE;
}

static gboolean show_shares(DpAnalysisPanel *self)
{
    g_autoptr(GArray) shares = dp_chaotic_share_get(self->workspace->chaotic_share);
    if (shares->len > 0)
        dp_graph_view_set_graph(self->shares_graph,
                                with_cursor(self, share_graph_new(get_model(self), shares)));
    g_autofree char *doubt = dp_chaotic_share_describe_doubt(self->workspace->chaotic_share);
    gtk_widget_set_visible(GTK_WIDGET(self->shares_doubt), doubt != NULL);
    if (doubt)
        dp_label_printf(self->shares_doubt, _("Least certain: %s."), doubt);
    return shares->len > 0;
}

static void refresh(gpointer widget)
{
    DpAnalysisPanel *self = widget;
    const struct {
        GtkWidget *widget;
        gboolean shown;
    } sections[] = {
        {self->click_prompt, dp_orbit_finder_get_awaiting_click(self->workspace->orbit_finder)},
        {self->orbit, show_orbit(self)},
        {self->branch, show_branch(self)},
        {self->exponent, show_exponent(self)},
        {self->shares, show_shares(self)},
    };
    gboolean any = FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        gtk_widget_set_visible(sections[i].widget, sections[i].shown);
        any |= sections[i].shown;
    }
    gtk_widget_set_visible(self->advice, !any);
}

static void on_changed(DpAnalysisPanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        dp_throttle_request(&self->throttle);
}

/* Three digits are as many as a click can mean. */
static void go_to_energy(DpAnalysisPanel *self, double energy)
{
    dp_selection_set_energy(self->selection, dp_round_to_digits(energy, 3), NULL);
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_ANALYSIS_PANEL(object)->throttle);
    G_OBJECT_CLASS(dp_analysis_panel_parent_class)->dispose(object);
}

static void dp_analysis_panel_class_init(DpAnalysisPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(DP_TYPE_GRAPH_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                RESOURCE_PATH "/ui/analysis-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, progress_rows);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, advice);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, click_prompt);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, orbit);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, branch);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, exponent);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, shares);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, shares_doubt);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, manifold_key);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, figure);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, orbit_name);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, orbit_facts);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, branch_facts);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, verdict);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, exponent_facts);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, branch_graph);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, exponent_graph);
    gtk_widget_class_bind_template_child(widget_class, DpAnalysisPanel, shares_graph);
    gtk_widget_class_bind_template_callback(widget_class, go_to_energy);
}

static void dp_analysis_panel_init(DpAnalysisPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
}

GtkWidget *dp_analysis_panel_new(DpWorkspace *workspace)
{
    DpAnalysisPanel *self = g_object_new(dp_analysis_panel_get_type(), NULL);
    self->workspace = workspace;
    self->selection = workspace->selection;
    dp_graph_view_follow_units(self->branch_graph, workspace->settings);
    dp_graph_view_follow_units(self->exponent_graph, workspace->settings);
    dp_graph_view_follow_units(self->shares_graph, workspace->settings);
    adw_bin_set_child(self->figure, dp_orbit_figure_new(self->selection));
    for (guint i = 0; i < workspace->analyses->len; i++) {
        DpAnalysis *analysis = g_ptr_array_index(workspace->analyses, i);
        gtk_box_append(self->progress_rows,
                       dp_progress_row_new(analysis->batch, dp_analysis_get_title(analysis)));
        dp_observe(analysis, "changed", on_changed, self);
    }
    g_signal_connect_after(self, "map", G_CALLBACK(on_changed), NULL);
    return GTK_WIDGET(self);
}
