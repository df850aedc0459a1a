#include "app/ui/views/butterfly-view.h"
#include "app/state/signals.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/views/ensemble-2d.h"
#include "app/ui/views/ensemble-3d.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/number-entry.h"
#include "app/ui/widgets/throttle.h"
#include "base/failure.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

struct _DpButterflyView {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    GSettings *settings;
    DpButterfly *butterfly;
    DpThrottle throttle;

    DpChoice *mode;
    GtkBox *pictures;
    GtkWidget *form;
    GtkLabel *note;
    DpNumberEntry *copies, *difference;
    DpGraphView *separation;
};

G_DEFINE_FINAL_TYPE(DpButterflyView, dp_butterfly_view, GTK_TYPE_BOX)

static const double SHORTEST_PLOT = 10; /* seconds at 1× */

static double get_copies(gpointer settings, const DpNumberField *field)
{
    return g_settings_get_uint(settings, "copies");
}

static gboolean set_copies(gpointer settings, const DpNumberField *field, double value,
                           GError **error)
{
    if (value < FEWEST_COPIES || value > MOST_COPIES || value != floor(value))
        return fail(error, FAILURE_BAD_INPUT,
                    _("the number of copies is %g, but must be a whole number from %d to %d"),
                    value, FEWEST_COPIES, MOST_COPIES);
    g_settings_set_uint(settings, "copies", (guint)value);
    return TRUE;
}

static double get_difference(gpointer settings, const DpNumberField *field)
{
    return g_settings_get_double(settings, "difference");
}

static gboolean set_difference(gpointer settings, const DpNumberField *field, double value,
                               GError **error)
{
    if (value < LEAST_DIFFERENCE || value > GREATEST_DIFFERENCE)
        return fail(error, FAILURE_BAD_INPUT, _("the difference is %g, but must be from %g to %g"),
                    value, LEAST_DIFFERENCE, GREATEST_DIFFERENCE);
    g_settings_reset(settings, "rectangle");
    g_settings_set_double(settings, "difference", value);
    return TRUE;
}

static const DpNumberField COPIES = {N_("Number of copies"), N_("From 2 to 1,000"), get_copies,
                                     set_copies};
static const DpNumberField DIFFERENCE = {
    N_("Difference"), N_("Between the First Copy and the Last, from 1e-12 to 1e-2"), get_difference,
    set_difference};

static Graph *make_graph(DpButterflyView *self)
{
    Graph *graph = dp_butterfly_make_graph(self->butterfly);
    /* The time axis doubles when it is full, and stands still in between. */
    double shortest =
        SHORTEST_PLOT *
        dp_player_get_frame(dp_selection_get_player(self->workspace->selection))->pace;
    double doublings = ceil(log2(fmax(1, dp_butterfly_get_time(self->butterfly) / shortest)));
    graph->limits.x_max = shortest * exp2(doublings);
    return graph;
}

static void describe_methods(GString *note, const FanMember *members, size_t count)
{
    for (const FanMember *member = members; member < members + count; member++) {
        g_string_append(note, member > members ? "   ·   " : "");
        if (member->diverged)
            g_string_append_printf(note, _("%s blew up"), member->name);
        else
            g_string_append_printf(note, _("%s: dE = %.1g"), member->name, member->energy_error);
    }
}

static void describe(DpButterflyView *self, GString *note)
{
    size_t count = 0;
    const FanMember *members = dp_butterfly_get_members(self->butterfly, &count);
    const GPtrArray *curves = dp_butterfly_get_separations(self->butterfly);
    DpButterflyMode mode = dp_butterfly_get_mode(self->butterfly);
    if (dp_butterfly_is_behind(self->butterfly))
        g_string_printf(note, _("Lagging behind, at t = %.0f   ·   "),
                        dp_butterfly_get_time(self->butterfly));

    if (mode == DP_BUTTERFLY_METHODS) {
        describe_methods(note, members, count);
    } else if (mode == DP_BUTTERFLY_TRAJECTORIES) {
        g_string_append_printf(note,
                               count > 0 ? _("The first %d that the map shows: hide some to choose")
                                         : _("Add up to %d trajectories to the map"),
                               DP_BUTTERFLY_MOST_TRAJECTORIES);
    } else if (count > 0) {
        const GArray *curve = curves->pdata[0];
        g_string_append_printf(note,
                               dp_butterfly_fills_rectangle(self->butterfly)
                                   ? _("%zu releases from the fractal, up to %.2g apart")
                                   : _("%zu copies, up to %.2g apart"),
                               count, fmax(0, g_array_index(curve, GraphPoint, curve->len - 1).y));
    }
}

static void refresh_figures(gpointer widget)
{
    DpButterflyView *self = widget;
    g_autoptr(GString) note = g_string_new(NULL);
    describe(self, note);
    dp_label_printf(self->note, "%s", note->str);
    dp_graph_view_set_graph(self->separation, make_graph(self));
    gtk_widget_set_visible(self->form,
                           dp_butterfly_get_mode(self->butterfly) == DP_BUTTERFLY_COPIES);
}

static void on_changed(DpButterflyView *self)
{
    dp_throttle_request(&self->throttle);
}

static void follow_mapping(DpButterflyView *self)
{
    dp_butterfly_set_active(self->butterfly, gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void on_release(DpButterflyView *self)
{
    /* A click leaves the focus in an entry, whose number is taken when the focus goes. */
    if (gtk_widget_get_focus_child(self->form))
        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    dp_butterfly_release(self->butterfly);
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_BUTTERFLY_VIEW(object)->throttle);
    G_OBJECT_CLASS(dp_butterfly_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DpButterflyView *self = DP_BUTTERFLY_VIEW(object);
    g_object_unref(self->butterfly);
    g_object_unref(self->settings);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(dp_butterfly_view_parent_class)->finalize(object);
}

static void dp_butterfly_view_class_init(DpButterflyViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;

    g_type_ensure(DP_TYPE_CHOICE);
    g_type_ensure(DP_TYPE_GRAPH_VIEW);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                RESOURCE_PATH "/ui/butterfly-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, mode);
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, pictures);
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, form);
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, note);
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, copies);
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, difference);
    gtk_widget_class_bind_template_child(widget_class, DpButterflyView, separation);
    gtk_widget_class_bind_template_callback(widget_class, on_release);
}

static void dp_butterfly_view_init(DpButterflyView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh_figures};
    g_signal_connect_after(self, "map", G_CALLBACK(follow_mapping), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(follow_mapping), NULL);
}

GtkWidget *dp_butterfly_view_new(DpWorkspace *workspace)
{
    DpButterflyView *self = g_object_new(dp_butterfly_view_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    self->settings = g_settings_get_child(workspace->settings, "views");
    self->butterfly =
        dp_butterfly_new(workspace->selection, workspace->settings, workspace->notifier);

    GtkWidget *solid = dp_ensemble_3d_new(self->butterfly);
    gtk_box_append(self->pictures, dp_ensemble_2d_new(self->butterfly));
    gtk_box_append(self->pictures, solid);
    dp_number_entry_bind(self->copies, workspace->settings, workspace->notifier, &COPIES,
                         self->settings);
    dp_number_entry_bind(self->difference, workspace->settings, workspace->notifier, &DIFFERENCE,
                         self->settings);
    g_settings_bind(self->settings, "butterfly-mode", self->mode, "selected",
                    G_SETTINGS_BIND_DEFAULT);
    dp_graph_view_follow_units(self->separation, workspace->settings);
    dp_observe(self->butterfly, "changed", on_changed, self);
    dp_observe(solid, "double-clicked", dp_selection_toggle, workspace->selection);
    return GTK_WIDGET(self);
}

DpButterfly *dp_butterfly_view_get_butterfly(DpButterflyView *self)
{
    return self->butterfly;
}
