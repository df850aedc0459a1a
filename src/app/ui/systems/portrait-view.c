#include "app/ui/systems/portrait-view.h"

#include "app/state/signals.h"
#include "app/state/zoom-steps.h"
#include "app/ui/plot/plot-marks.h"
#include "app/ui/plot/plot-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

static const double PICK_REACH = 16; /* logical pixels */

struct _DpPortraitView {
    AdwBin parent_instance;
    DpSimple *simple;
    GSettings *settings;
    DpNotifier *notifier;
    DpPlotView *plot;
    DpPlotCanvas *canvas;
    GArray *zooms; /* as in zoom-steps.h, with ω in units of √(g/l) like that of the curves */
    PendulumPoint pointed;
};

G_DEFINE_FINAL_TYPE(DpPortraitView, dp_portrait_view, ADW_TYPE_BIN)

static Viewport stretch(const Viewport *view, double factor)
{
    return (Viewport){view->x_min, view->x_max, view->y_min * factor, view->y_max * factor};
}

static Viewport get_viewport(DpPortraitView *self)
{
    Viewport whole = dp_simple_get_whole_view(self->simple);
    if (self->zooms->len == 0)
        return whole;
    Viewport zoomed = stretch(&g_array_index(self->zooms, Viewport, self->zooms->len - 1),
                              dp_simple_get_frequency(self->simple));
    return viewport_confine(&zoomed, &whole);
}

static Scene *make_scene(DpPortraitView *self)
{
    Viewport viewport = get_viewport(self);
    g_autofree Portrait *portrait = dp_simple_make_portrait(self->simple);
    return portrait_scene_new(portrait, &viewport,
                              g_settings_get_boolean(self->settings, "backdrop"));
}

/* The curve that Start, or letting go of the right button, would add. */
static void snapshot_pending_curve(DpPortraitView *self, GtkSnapshot *snapshot,
                                   const PlotArea *area, SimpleState state)
{
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(area->x, area->y, area->width, area->height));
    g_autofree Portrait *portrait = dp_simple_make_portrait(self->simple);
    portrait_trace(portrait, cr, area, (PendulumPoint){state.theta, state.omega});
    plot_set_color(cr, dp_plot_get_theme()->ink, 0.45);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

static void snapshot_overlay(DpPortraitView *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    SimpleState state = dp_simple_get_setup(self->simple).state;
    if (dp_player_get_frame(dp_setup_get_player(self->simple))->previewing ||
        dp_simple_get_selected(self->simple) == DP_NO_CURVE)
        snapshot_pending_curve(self, snapshot, area, state);
    dp_plot_ring_snapshot(snapshot, area, (PendulumPoint){state.theta, state.omega});
}

static void refresh(DpPortraitView *self)
{
    Viewport viewport = get_viewport(self), whole = dp_simple_get_whole_view(self->simple);
    dp_plot_view_set_viewport(self->plot, &viewport, &whole);
    dp_plot_view_set_placeholder(self->plot, dp_simple_count_curves(self->simple) > 0
                                                 ? NULL
                                                 : _("Right-click to start a curve"));
    dp_plot_canvas_invalidate(self->canvas);
}

static void zoom(DpPortraitView *self, const Viewport *viewport, gboolean new_step)
{
    dp_zoom_steps_add(self->zooms, stretch(viewport, 1 / dp_simple_get_frequency(self->simple)),
                      new_step);
    refresh(self);
}

static void zoom_back(DpPortraitView *self)
{
    dp_zoom_steps_go_back(self->zooms);
    refresh(self);
}

static void zoom_reset(DpPortraitView *self)
{
    g_array_set_size(self->zooms, 0);
    refresh(self);
}

static gboolean is_in_portrait(DpPortraitView *self, const PendulumPoint *point)
{
    Viewport viewport = get_viewport(self);
    return point && viewport_contains(&viewport, *point) && fabs(point->angle) <= G_PI;
}

static void preview(DpPortraitView *self, const PendulumPoint *point)
{
    dp_simple_preview(self->simple, is_in_portrait(self, point)
                                        ? &(SimpleState){point->angle, point->momentum}
                                        : NULL);
}

static void seed(DpPortraitView *self, const PendulumPoint *point)
{
    if (is_in_portrait(self, point)) {
        dp_simple_seed(self->simple, (SimpleState){point->angle, point->momentum});
        return;
    }
    dp_simple_preview(self->simple, NULL);
    dp_player_stop(dp_setup_get_player(self->simple));
    dp_notify(self->notifier, _("Nothing started: that point is outside the portrait"));
}

/* A click comes as "pointed" and then "pick", which knows of dots only. Enter has no "pick". */
static gboolean note_point(DpPortraitView *self, const PendulumPoint *point)
{
    self->pointed = *point;
    return FALSE;
}

static void pick(DpPortraitView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    g_autofree Portrait *portrait = dp_simple_make_portrait(self->simple);
    dp_simple_select(self->simple, portrait_pick(portrait, &area, self->pointed, PICK_REACH));
}

static void remove_latest(DpPortraitView *self)
{
    dp_simple_remove(self->simple, dp_simple_count_curves(self->simple) - 1);
}

static gboolean select_neighbour(GtkWidget *widget, GVariant *step, gpointer unused)
{
    DpSimple *simple = DP_PORTRAIT_VIEW(widget)->simple;
    int count = dp_simple_count_curves(simple);
    int index = dp_simple_get_selected(simple) + g_variant_get_int32(step);
    if (count > 0)
        dp_simple_select(simple, index < 0 ? count - 1 : index % count);
    return GDK_EVENT_STOP;
}

static void finalize(GObject *object)
{
    g_array_unref(DP_PORTRAIT_VIEW(object)->zooms);
    g_object_unref(DP_PORTRAIT_VIEW(object)->simple);
    G_OBJECT_CLASS(dp_portrait_view_parent_class)->finalize(object);
}

static void dp_portrait_view_class_init(DpPortraitViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Page_Up, 0, select_neighbour, "i", -1);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Page_Down, 0, select_neighbour, "i", 1);
}

static void dp_portrait_view_init(DpPortraitView *self)
{
    self->zooms = dp_zoom_steps_new();
    self->plot = g_object_new(DP_TYPE_PLOT_VIEW, NULL);
    self->canvas = dp_plot_view_get_canvas(self->plot);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->plot));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Phase portrait"), -1);
}

GtkWidget *dp_portrait_view_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier)
{
    DpPortraitView *self = g_object_new(dp_portrait_view_get_type(), NULL);
    self->simple = g_object_ref(simple);
    self->settings = settings;
    self->notifier = notifier;
    dp_observe(self->canvas, "make-scene", make_scene, self);
    dp_observe(self->canvas, "overlay", snapshot_overlay, self);
    dp_observe(self->plot, "preview", preview, self);
    dp_observe(self->plot, "seed", seed, self);
    dp_observe(self->plot, "pointed", note_point, self);
    dp_observe(self->canvas, "picked", pick, self);
    dp_observe(self->plot, "remove-latest", remove_latest, self);
    dp_observe(self->plot, "zoom", zoom, self);
    dp_observe(self->plot, "zoom-back", zoom_back, self);
    dp_observe(self->plot, "zoom-reset", zoom_reset, self);

    dp_plot_canvas_follow_units(self->canvas, settings);
    dp_observe(simple, "changed", refresh, self);
    dp_observe(dp_setup_get_player(simple), "moved", gtk_widget_queue_draw, self->canvas);
    dp_observe(self->settings, "changed::backdrop", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}

gboolean dp_portrait_view_get_zoom(DpPortraitView *self, Viewport *zoom)
{
    *zoom = get_viewport(self);
    return self->zooms->len > 0;
}
