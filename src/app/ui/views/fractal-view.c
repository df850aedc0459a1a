#include "app/ui/views/fractal-view.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-marks.h"
#include "app/ui/plot/plot-view.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/number-entry.h"
#include "app/ui/widgets/throttle.h"
#include "base/failure.h"
#include "plot/field-legend.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpFractalView, dp_fractal_view, DP, FRACTAL_VIEW, GtkBox)

struct _DpFractalView {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    DpFractal *fractal;
    DpPlayer *player;
    GSettings *settings;
    DpThrottle throttle;

    DpChoice *quantity;
    GtkWidget *limit_box, *butterfly;
    DpNumberEntry *limit;
    DpPlotView *plot;
    DpPlotCanvas *canvas;
    GtkDrawingArea *legend;
    GtkLabel *status;

    gboolean is_hovering, is_previewing;
    PendulumPoint hovered, ring;
};

G_DEFINE_FINAL_TYPE(DpFractalView, dp_fractal_view, GTK_TYPE_BOX)

/* As in the schema. */
static const double SHORTEST_LIMIT = 0.01, LONGEST_LIMIT = 1e5;

static double get_limit(gpointer settings, const DpNumberField *field)
{
    return g_settings_get_double(settings, "flip-limit");
}

static gboolean set_limit(gpointer settings, const DpNumberField *field, double value,
                          GError **error)
{
    if (value < SHORTEST_LIMIT || value > LONGEST_LIMIT)
        return fail(error, FAILURE_BAD_INPUT, _("the time limit is %g, but must be from %g to %g"),
                    value, SHORTEST_LIMIT, LONGEST_LIMIT);
    g_settings_set_double(settings, "flip-limit", value);
    return TRUE;
}

static const DpNumberField LIMIT = {N_("Time limit"), N_("How Long to Wait for a Flip"), get_limit,
                                    set_limit};

static Scene *make_scene(DpFractalView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    dp_fractal_set_size(self->fractal, (int)lround(area.width * area.scale),
                        (int)lround(area.height * area.scale));
    return dp_fractal_make_scene(self->fractal);
}

static void draw_legend(GtkDrawingArea *legend, cairo_t *cr, int width, int height, gpointer data)
{
    DpFractalView *self = data;
    plot_set_color(cr, dp_plot_get_theme()->paper, 1);
    cairo_paint(cr);
    const Field *field = dp_fractal_get_field(self->fractal);
    if (!field->values)
        return;
    FieldScale scale = field_get_scale(field);
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    field_legend_draw(cr, &scale, (PlotPosition){0, area.y}, area.height, area.style.si,
                      dp_plot_get_theme());
}

static void update_status(DpFractalView *self)
{
    Batch *batch = dp_fractal_get_batch(self->fractal);
    g_autofree char *value =
        self->is_hovering ? dp_fractal_describe(self->fractal, self->hovered) : NULL;
    if (value)
        dp_label_printf(self->status, "%s", value);
    else if (batch_is_busy(batch))
        dp_label_printf(self->status, _("Sharpening… %.0f%%"),
                        floor(100 * batch_get_progress(batch)));
    else
        dp_label_printf(self->status, "%s", _("Right-click to release the pendulum there"));
}

static void refresh_figures(gpointer widget)
{
    DpFractalView *self = widget;
    update_status(self);
    gtk_widget_queue_draw(GTK_WIDGET(self->legend));
}

static void on_changed(DpFractalView *self)
{
    dp_plot_view_set_placeholder(self->plot, dp_fractal_get_remark(self->fractal));
    dp_plot_canvas_invalidate(self->canvas);
    dp_throttle_request(&self->throttle);
}

static void on_zoomed(DpFractalView *self)
{
    const Viewport *view = dp_fractal_get_viewport(self->fractal);
    const Viewport *whole = dp_fractal_get_whole_view(self->fractal);
    dp_plot_view_set_viewport(self->plot, view, whole);
    gtk_widget_set_sensitive(self->butterfly, !viewport_equal(view, whole));
}

static void on_settings_changed(DpFractalView *self)
{
    gtk_widget_set_visible(self->limit_box,
                           g_settings_get_uint(self->settings, "fractal-quantity") ==
                               FIELD_FLIP_TIME);
    dp_number_entry_refresh(self->limit);
}

static void update_ring(DpFractalView *self)
{
    PendulumState pose = dp_selection_get_starting_pose(self->workspace->selection);
    if (pose.theta1 != self->ring.angle || pose.theta2 != self->ring.momentum)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    self->ring = (PendulumPoint){pose.theta1, pose.theta2};
}

static void snapshot_ring(DpFractalView *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    dp_plot_ring_snapshot(snapshot, area, self->ring);
}

static PendulumState release_at(const PendulumPoint *point)
{
    return (PendulumState){point->angle, point->momentum};
}

static gboolean is_in_view(DpFractalView *self, const PendulumPoint *point)
{
    return point && viewport_contains(dp_fractal_get_viewport(self->fractal), *point);
}

static void preview(DpFractalView *self, const PendulumPoint *point)
{
    gboolean was_previewing = self->is_previewing;
    self->is_previewing = is_in_view(self, point);
    if (self->is_previewing) {
        PendulumState pose = release_at(point);
        dp_player_preview(self->player, &pose);
    } else if (was_previewing) {
        dp_player_preview(self->player, NULL);
    }
}

static void end_preview(DpFractalView *self)
{
    preview(self, NULL);
}

/* A preview holds the motion, so one that plays is left alone. */
static void hover(DpFractalView *self, const PendulumPoint *point)
{
    self->is_hovering = point != NULL;
    if (point)
        self->hovered = *point;
    if (!dp_player_get_playing(self->player))
        preview(self, point);
    update_status(self);
}

static void release(DpFractalView *self, const PendulumPoint *point)
{
    end_preview(self);
    PendulumState pose = release_at(point);
    if (is_in_view(self, point))
        dp_selection_release(self->workspace->selection, &pose);
    else
        dp_notify(self->workspace->notifier,
                  _("Nothing started: that point is outside the picture"));
}

/* It does not claim the point, so that Enter goes on to release it. */
static gboolean take_pose(DpFractalView *self, const PendulumPoint *point)
{
    end_preview(self);
    PendulumState pose = release_at(point);
    if (is_in_view(self, point))
        dp_selection_set_pose(self->workspace->selection, &pose, NULL);
    return FALSE;
}

static void remove_latest(DpFractalView *self)
{
    dp_document_remove_latest(self->workspace->document,
                              dp_selection_get_map(self->workspace->selection));
}

static void on_butterfly(DpFractalView *self)
{
    g_autoptr(GError) error = NULL;
    if (!dp_fractal_prepare_butterfly(self->fractal, &error)) {
        dp_notify(self->workspace->notifier, "%s", error->message);
        return;
    }
    g_settings_set_string(self->settings, "view", "butterfly");
    dp_selection_toggle(self->workspace->selection);
}

static void follow_mapping(DpFractalView *self)
{
    end_preview(self);
    dp_fractal_set_active(self->fractal, gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_FRACTAL_VIEW(object)->throttle);
    G_OBJECT_CLASS(dp_fractal_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DpFractalView *self = DP_FRACTAL_VIEW(object);
    g_object_unref(self->settings);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(dp_fractal_view_parent_class)->finalize(object);
}

static void dp_fractal_view_class_init(DpFractalViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;

    g_type_ensure(DP_TYPE_CHOICE);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    g_type_ensure(DP_TYPE_PLOT_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/fractal-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, quantity);
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, limit_box);
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, limit);
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, butterfly);
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, plot);
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, legend);
    gtk_widget_class_bind_template_child(widget_class, DpFractalView, status);
    gtk_widget_class_bind_template_callback(widget_class, on_butterfly);
}

static void dp_fractal_view_init(DpFractalView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh_figures};
    self->canvas = dp_plot_view_get_canvas(self->plot);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Fractal of releases"), -1);
    gtk_drawing_area_set_content_width(self->legend, FIELD_LEGEND_WIDTH);
    gtk_drawing_area_set_draw_func(self->legend, draw_legend, self, NULL);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_mapping), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(follow_mapping), NULL);
}

static void connect_plot(DpFractalView *self)
{
    dp_observe(self->canvas, "make-scene", make_scene, self);
    dp_observe(self->canvas, "overlay", snapshot_ring, self);
    dp_observe(self->plot, "zoom", dp_fractal_zoom_to, self->fractal);
    dp_observe(self->plot, "zoom-back", dp_fractal_zoom_back, self->fractal);
    dp_observe(self->plot, "zoom-reset", dp_fractal_zoom_reset, self->fractal);
    dp_observe(self->plot, "hovered", hover, self);
    dp_observe(self->plot, "preview", preview, self);
    dp_observe(self->plot, "seed", release, self);
    dp_observe(self->plot, "pointed", take_pose, self);
    dp_observe(self->plot, "remove-latest", remove_latest, self);
}

GtkWidget *dp_fractal_view_new(DpWorkspace *workspace)
{
    DpFractalView *self = g_object_new(dp_fractal_view_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    self->fractal = workspace->fractal;
    self->player = dp_selection_get_player(workspace->selection);
    self->settings = g_settings_get_child(workspace->settings, "views");

    dp_plot_canvas_follow_units(self->canvas, workspace->settings);
    dp_observe(workspace->settings, "changed::si-units", gtk_widget_queue_draw, self->legend);
    connect_plot(self);
    dp_number_entry_bind(self->limit, workspace->settings, workspace->notifier, &LIMIT,
                         self->settings);
    g_settings_bind(self->settings, "fractal-quantity", self->quantity, "selected",
                    G_SETTINGS_BIND_DEFAULT);
    dp_observe(self->settings, "changed", on_settings_changed, self);
    dp_observe(self->fractal, "changed", on_changed, self);
    dp_observe(self->fractal, "zoomed", on_zoomed, self);
    dp_observe(self->player, "moved", update_ring, self);
    dp_observe(self->player, "notify::playing", end_preview, self);
    dp_observe(workspace->selection, "notify::model", end_preview, self);
    dp_observe(adw_style_manager_get_default(), "notify::dark", on_changed, self);
    on_settings_changed(self);
    on_zoomed(self);
    update_ring(self);
    return GTK_WIDGET(self);
}

GtkWidget *dp_fractal_view_new_plain(DpWorkspace *workspace)
{
    GtkWidget *view = dp_fractal_view_new(workspace);
    gtk_widget_set_visible(DP_FRACTAL_VIEW(view)->butterfly, FALSE);
    return view;
}
