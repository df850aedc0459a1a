#include "app/ui/analysis/orbits-view.h"
#include "app/state/signals.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <glib/gi18n.h>
#include <math.h>

struct _DpOrbitsView {
    GtkBox parent_instance;
    DpFollowedOrbit *followed;
    DpSelection *selection;
    DpThrottle throttle;
    ValueRange energies; /* all zero for those around the events */

    GtkStack *pages;
    DpChoice *quantity; /* a BranchQuantity */
    DpGraphView *graph;
    GtkLabel *chosen;
};

G_DEFINE_FINAL_TYPE(DpOrbitsView, dp_orbits_view, GTK_TYPE_BOX)

static Graph *make_graph(DpOrbitsView *self)
{
    const GPtrArray *trees = dp_followed_orbit_get_trees(self->followed);
    Graph *graph = tree_graph_new((const BranchTree *const *)trees->pdata, trees->len,
                                  dp_choice_get_selected(self->quantity));
    graph->cursor = dp_map_get_energy(dp_selection_get_map(self->selection));
    branch_graph_show_only(graph,
                           self->energies.high > 0
                               ? self->energies
                               : trees_eventful_range((const BranchTree *const *)trees->pdata,
                                                      trees->len, graph->cursor));
    return graph;
}

static void refresh(gpointer widget)
{
    static const char *const subjects[] = {[BRANCH_ANGLE] = "tree",
                                           [BRANCH_MOMENTUM] = "tree-momentum",
                                           [BRANCH_TRACE] = "tree-trace"};
    DpOrbitsView *self = widget;
    g_object_set(self->graph, "subject", subjects[dp_choice_get_selected(self->quantity)], NULL);
    const BranchTree *tree;
    const TreeBranch *branch = dp_followed_orbit_get_chosen(self->followed, &tree);
    gtk_stack_set_visible_child_name(self->pages, branch ? "tree" : "advice");
    dp_graph_view_set_graph(self->graph, branch ? make_graph(self) : NULL);
    if (!branch)
        return;
    g_autofree char *facts = dp_branch_describe(tree, branch);
    dp_label_printf(self->chosen, _("Branch %s. %.*s"), branch->name, (int)strcspn(facts, "\n"),
                    facts);
}

static void on_changed(DpOrbitsView *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        dp_throttle_request(&self->throttle);
}

/* Far from every branch, a click means the point that the graph was reading. */
static void on_picked(DpOrbitsView *self, const GraphReading *reading)
{
    BranchQuantity quantity = dp_choice_get_selected(self->quantity);
    if (!dp_followed_orbit_pick(self->followed, quantity, reading->cursor, reading->pixel))
        dp_followed_orbit_pick(self->followed, quantity, reading->point, reading->pixel);
}

static void on_previous(DpOrbitsView *self)
{
    dp_followed_orbit_step(self->followed, -1);
}

static void on_next(DpOrbitsView *self)
{
    dp_followed_orbit_step(self->followed, 1);
}

void dp_orbits_view_set_energies(DpOrbitsView *self, ValueRange energies)
{
    self->energies = energies;
    dp_graph_view_reset_zoom(self->graph);
    on_changed(self);
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_ORBITS_VIEW(object)->throttle);
    G_OBJECT_CLASS(dp_orbits_view_parent_class)->dispose(object);
}

static void dp_orbits_view_class_init(DpOrbitsViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(DP_TYPE_CHOICE);
    g_type_ensure(DP_TYPE_GRAPH_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/orbits-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DpOrbitsView, pages);
    gtk_widget_class_bind_template_child(widget_class, DpOrbitsView, quantity);
    gtk_widget_class_bind_template_child(widget_class, DpOrbitsView, graph);
    gtk_widget_class_bind_template_child(widget_class, DpOrbitsView, chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
}

static void dp_orbits_view_init(DpOrbitsView *self)
{
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_orbits_view_new(DpWorkspace *workspace)
{
    DpOrbitsView *self = g_object_new(DP_TYPE_ORBITS_VIEW, NULL);
    self->followed = workspace->followed_orbit;
    self->selection = workspace->selection;
    dp_graph_view_follow_units(self->graph, workspace->settings);
    dp_observe(self->followed, "redraw", on_changed, self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_changed), NULL);
    return GTK_WIDGET(self);
}
