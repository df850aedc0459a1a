#include "app/ui/map/map-view.h"

#include "app/state/live/visible-part.h"
#include "app/state/signals.h"
#include "app/ui/map/legend.h"
#include "app/ui/map/locator.h"
#include "app/ui/plot/plot-marks.h"
#include "app/ui/plot/plot-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#define DP_TYPE_MAP_VIEW (dp_map_view_get_type())
G_DECLARE_FINAL_TYPE(DpMapView, dp_map_view, DP, MAP_VIEW, AdwBin)

struct _DpMapView {
    AdwBin parent_instance;

    DpWorkspace *workspace;
    DpBackdrop *backdrop;
    GSignalGroup *map_signals;
    guint sketch_tick;
    DpPlotView *plot;
    DpPlotCanvas *canvas;

    gboolean has_ring;
    PendulumPoint ring;
};

G_DEFINE_FINAL_TYPE(DpMapView, dp_map_view, ADW_TYPE_BIN)

static DpMap *get_map(DpMapView *self)
{
    return dp_selection_get_map(self->workspace->selection);
}

static Scene *make_scene(DpMapView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    dp_heat_map_set_size(self->workspace->heat_map, (int)lround(area.width * area.scale),
                         (int)lround(area.height * area.scale));
    Scene *scene = dp_workspace_make_scene(self->workspace);
    BackdropLayer *layer = dp_backdrop_get_layer(self->backdrop);
    if (layer)
        backdrop_layer_lay_beneath(layer, scene);
    return scene;
}

static gboolean find_current_crossing(DpMapView *self, PendulumPoint *point)
{
    DpPlayer *player = dp_selection_get_player(self->workspace->selection);
    DpTrajectory *trajectory = dp_player_get_trajectory(player);
    const DpFrame *frame = dp_player_get_frame(player);
    size_t mark_count;
    const PendulumPoint *marks = dp_player_get_marks(player, &mark_count);
    if (mark_count > 0) {
        *point = marks[mark_count - 1];
        return TRUE;
    }
    if (!trajectory || frame->previewing || !dp_map_find(get_map(self), trajectory, NULL) ||
        !dp_map_shows(get_map(self), trajectory))
        return FALSE;

    size_t number = MIN(frame->crossings, dp_trajectory_get_count(trajectory));
    if (number == 0)
        return motion_start_point(dp_trajectory_get_motion(trajectory), point);
    PendulumCrossing crossing = series_get(dp_trajectory_get_series(trajectory), number - 1);
    *point = (PendulumPoint){crossing.angle, crossing.momentum};
    return TRUE;
}

static void update_ring(DpMapView *self)
{
    PendulumPoint ring = {0};
    gboolean has_ring = find_current_crossing(self, &ring);
    if (has_ring != self->has_ring || ring.angle != self->ring.angle ||
        ring.momentum != self->ring.momentum)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    self->has_ring = has_ring;
    self->ring = ring;
}

static void snapshot_ring(DpMapView *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    size_t count;
    const PendulumPoint *marks =
        dp_player_get_marks(dp_selection_get_player(self->workspace->selection), &count);
    dp_plot_fading_marks_snapshot(snapshot, area, marks, count);
    if (self->has_ring)
        dp_plot_ring_snapshot(snapshot, area, self->ring);
}

static const char *get_advice(DpMapView *self)
{
    MapPart part = dp_visible_part(get_map(self), FALSE);
    if (map_part_is_too_deep(&part))
        return _("The backdrop ends at ×100 million");
    if (model_has_friction(dp_selection_get_model(self->workspace->selection)))
        return _("The map is without friction");
    if (dp_map_get_size(get_map(self)) > 0)
        return g_settings_get_boolean(self->workspace->settings, "has-zoomed")
                   ? NULL
                   : _("Drag a rectangle to zoom in");
    return dp_map_get_energy(get_map(self)) > 0 ? _("Right-click to start a trajectory")
                                                : _("At rest: drag a bob first");
}

static void on_changed(DpMapView *self)
{
    dp_plot_view_set_placeholder(self->plot, get_advice(self));
    dp_plot_canvas_invalidate(self->canvas);
    update_ring(self);
}

static void on_zoomed(DpMapView *self)
{
    DpMap *map = get_map(self);
    Viewport whole = dp_map_get_whole_view(map);
    dp_plot_view_set_viewport(self->plot, dp_map_get_viewport(map), &whole);
}

/* So that the frame which moves a slider shows its map too. */
static gboolean await_sketch(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    DpMapView *self = DP_MAP_VIEW(widget);
    self->sketch_tick = 0;
    dp_backdrop_await_sketch(self->backdrop);
    return G_SOURCE_REMOVE;
}

static void on_other_map(DpMapView *self)
{
    g_signal_group_set_target(self->map_signals, get_map(self));
    if (dp_backdrop_is_sketching(self->backdrop)) {
        dp_plot_canvas_hold(self->canvas);
        if (!self->sketch_tick)
            self->sketch_tick =
                gtk_widget_add_tick_callback(GTK_WIDGET(self), await_sketch, NULL, NULL);
    }
    dp_plot_canvas_reset(self->canvas);
    on_zoomed(self);
    on_changed(self);
}

static void zoom(DpMapView *self, const Viewport *viewport, gboolean new_step)
{
    if (new_step)
        g_settings_set_boolean(self->workspace->settings, "has-zoomed", TRUE);
    dp_map_zoom_to(get_map(self), viewport, new_step);
}

static void zoom_back(DpMapView *self)
{
    dp_map_zoom_back(get_map(self));
}

static void zoom_reset(DpMapView *self)
{
    dp_map_zoom_reset(get_map(self));
}

/* A start beyond the axes would be out of view, and one beyond ±π would land on the far side. */
static gboolean is_on_map(DpMapView *self, PendulumPoint point)
{
    return viewport_contains(dp_map_get_viewport(get_map(self)), point) &&
           fabs(point.angle) <= G_PI;
}

static void preview(DpMapView *self, const PendulumPoint *point)
{
    dp_selection_preview(self->workspace->selection,
                         point && is_on_map(self, *point) ? point : NULL);
}

static void seed(DpMapView *self, const PendulumPoint *point)
{
    if (is_on_map(self, *point)) {
        dp_selection_seed(self->workspace->selection, *point);
        return;
    }
    dp_player_stop(dp_selection_get_player(self->workspace->selection));
    dp_notify(self->workspace->notifier, _("Nothing started: that point is outside the map"));
}

static gboolean offer_point(DpMapView *self, const PendulumPoint *point)
{
    DpOrbitFinder *finder = self->workspace->orbit_finder;
    if (!dp_orbit_finder_get_awaiting_click(finder))
        return FALSE;
    dp_orbit_finder_search(finder, *point, 0);
    dp_analysis_present((DpAnalysis *)finder);
    return TRUE;
}

static void pick(DpMapView *self, const Series *series)
{
    dp_selection_set_trajectory(self->workspace->selection,
                                dp_map_find_series(get_map(self), series));
}

static void remove_latest(DpMapView *self)
{
    dp_document_remove_latest(self->workspace->document, get_map(self));
}

static void on_mapped_changed(DpMapView *self)
{
    dp_backdrop_set_visible(self->backdrop, gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void finalize(GObject *object)
{
    g_object_unref(DP_MAP_VIEW(object)->backdrop);
    G_OBJECT_CLASS(dp_map_view_parent_class)->finalize(object);
}

static void dispose(GObject *object)
{
    DpMapView *self = DP_MAP_VIEW(object);
    g_clear_object(&self->map_signals);
    G_OBJECT_CLASS(dp_map_view_parent_class)->dispose(object);
    g_clear_object(&self->workspace);
}

static void dp_map_view_class_init(DpMapViewClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_map_view_init(DpMapView *self)
{
    self->plot = g_object_new(DP_TYPE_PLOT_VIEW, NULL);
    self->canvas = dp_plot_view_get_canvas(self->plot);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->plot));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Poincaré map"), -1);

    dp_observe(self->canvas, "make-scene", make_scene, self);
    dp_observe(self->canvas, "overlay", snapshot_ring, self);
    dp_observe(self->plot, "zoom", zoom, self);
    dp_observe(self->plot, "zoom-back", zoom_back, self);
    dp_observe(self->plot, "zoom-reset", zoom_reset, self);
    dp_observe(self->plot, "preview", preview, self);
    dp_observe(self->plot, "seed", seed, self);
    dp_observe(self->plot, "pointed", offer_point, self);
    dp_observe(self->canvas, "picked", pick, self);

    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "changed", G_CALLBACK(on_changed), self);
    g_signal_group_connect_swapped(self->map_signals, "zoomed", G_CALLBACK(on_zoomed), self);
}

GtkWidget *dp_map_view_new(DpWorkspace *workspace)
{
    DpMapView *self = g_object_new(DP_TYPE_MAP_VIEW, NULL);
    self->workspace = g_object_ref(workspace);
    self->backdrop = g_object_ref(workspace->backdrop);
    gtk_widget_set_parent(
        dp_locator_new(workspace->selection, workspace->named_views, self->backdrop),
        GTK_WIDGET(self->plot));
    gtk_widget_set_parent(dp_legend_new(workspace->settings), GTK_WIDGET(self->plot));
    dp_observe(self->backdrop, "changed", dp_plot_canvas_release, self->canvas);
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapped_changed), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapped_changed), NULL);
    dp_plot_canvas_follow_units(self->canvas, workspace->settings);
    dp_observe(self->plot, "remove-latest", remove_latest, self);
    dp_observe(workspace->selection, "notify::map", on_other_map, self);
    for (guint i = 0; i < workspace->analyses->len; i++)
        dp_observe(g_ptr_array_index(workspace->analyses, i), "redraw", on_changed, self);
    dp_observe(workspace->selection, "notify::model", on_changed, self);
    dp_observe(workspace->selection, "notify::trajectory", on_changed, self);
    dp_observe(workspace->settings, "changed::mirror", on_changed, self);
    dp_observe(dp_selection_get_player(workspace->selection), "moved", update_ring, self);
    on_other_map(self);
    return GTK_WIDGET(self);
}
