#include "app/ui/views/phase-view.h"
#include "app/state/signals.h"
#include "app/state/views/phase-sampler.h"
#include "app/ui/gl/animation.h"
#include "app/ui/gl/axes-box.h"
#include "app/ui/gl/gl-canvas.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/views/phase-picture.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpPhaseView, dp_phase_view, DP, PHASE_VIEW, GtkBox)

struct _DpPhaseView {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    GSettings *settings;
    DpPhaseSampler *phase_sampler;
    GSignalGroup *selected_signals;
    Coordinate shown[3];
    Color color;
    DpThrottle throttle;

    DpGlCanvas *canvas;
    AdwBin *space;
    GtkLabel *note;
    GtkDropDown *axes[3];
    DpGraphView *angles, *energies;
};

G_DEFINE_FINAL_TYPE(DpPhaseView, dp_phase_view, GTK_TYPE_BOX)

static PhaseHistory history_of(DpPhaseView *self)
{
    PhaseHistory history = {
        dp_player_get_frame(dp_selection_get_player(self->workspace->selection))};
    history.samples = dp_phase_sampler_get_samples(self->phase_sampler, &history.count);
    return history;
}

static void on_paint(DpPhaseView *self, Painter *painter)
{
    PhaseHistory history = history_of(self);
    phase_paint(&history, self->shown, self->color, painter);
}

typedef struct {
    DpFrame frame;
    PhaseHistory history; /* it owns the samples */
    Coordinate shown[3];
    Color color;
} PhaseSnapshot;

static void paint_frame(gpointer data, Painter *painter, const AnimatedPendulum *none, size_t count)
{
    const PhaseSnapshot *snapshot = data;
    phase_paint(&snapshot->history, snapshot->shown, snapshot->color, painter);
}

static void phase_snapshot_free(gpointer data)
{
    PhaseSnapshot *snapshot = data;
    g_free((MotionSample *)snapshot->history.samples);
    g_free(snapshot);
}

static void on_animate(DpPhaseView *self, Animation *animation)
{
    PhaseHistory now = history_of(self);
    PhaseSnapshot *snapshot = g_new(PhaseSnapshot, 1);
    *snapshot = (PhaseSnapshot){
        *now.frame,
        {&snapshot->frame, g_memdup2(now.samples, now.count * sizeof *now.samples), now.count},
        {self->shown[0], self->shown[1], self->shown[2]},
        self->color,
    };
    snapshot->frame.motion = NULL;
    *animation = (Animation){
        .kind = ANIMATION_TURN,
        .title = _("Phase Space"),
        .file_name = _("phase-space"),
        .paint = paint_frame,
        .data = snapshot,
        .free_data = phase_snapshot_free,
    };
}

static const char *note_of(DpPhaseView *self)
{
    if (!dp_phase_sampler_is_behind(self->phase_sampler))
        return history_of(self).count > 0 ? "" : _("Press Start to draw the curve");
    return dp_player_get_playing(dp_selection_get_player(self->workspace->selection))
               ? _("Too fast to follow: stretches are left out")
               : _("Catching up…");
}

static void refresh_plots(gpointer widget)
{
    DpPhaseView *self = widget;
    PhaseHistory history = history_of(self);
    TimePlot plot = phase_time_plot(&history);
    gboolean degrees = g_settings_get_boolean(self->workspace->settings, "degrees");
    dp_graph_view_set_graph(self->angles, time_graph_angles(&plot, degrees));
    dp_graph_view_set_graph(self->energies, time_graph_energies(&plot));
    dp_label_printf(self->note, "%s", note_of(self));
}

static void refresh(DpPhaseView *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    dp_gl_canvas_redraw(self->canvas);
    dp_throttle_request(&self->throttle);
}

static void follow_color(DpPhaseView *self)
{
    DpTrajectory *selected = dp_selection_get_trajectory(self->workspace->selection);
    Color before = self->color;
    self->color = selected ? dp_trajectory_get_color(selected) : color_from_palette(0);
    if (self->color != before)
        refresh(self);
}

static void follow_mapping(DpPhaseView *self)
{
    dp_phase_sampler_set_active(self->phase_sampler, gtk_widget_get_mapped(GTK_WIDGET(self)));
    refresh(self);
}

/* A coordinate that another axis has changes places with this one's. */
static void choose(DpPhaseView *self, int axis, guint coordinate)
{
    if (coordinate >= COORDINATE_COUNT)
        return;
    for (int other = 0; other < 3; other++)
        if (self->shown[other] == coordinate)
            self->shown[other] = self->shown[axis];
    self->shown[axis] = coordinate;
}

static void show_axes(DpPhaseView *self)
{
    for (int axis = 0; axis < 3; axis++)
        gtk_drop_down_set_selected(self->axes[axis], self->shown[axis]);
}

static void on_axis_chosen(DpPhaseView *self, GParamSpec *spec, GtkDropDown *chooser)
{
    guint coordinate = gtk_drop_down_get_selected(chooser);
    for (int axis = 0; axis < 3; axis++) {
        if (self->axes[axis] != chooser || self->shown[axis] == coordinate)
            continue;
        choose(self, axis, coordinate);
        show_axes(self);
        g_settings_set(self->settings, "phase-axes", "(uuu)", self->shown[0], self->shown[1],
                       self->shown[2]);
        dp_gl_canvas_redraw(self->canvas);
    }
}

static void set_up_axes(DpPhaseView *self)
{
    static const char *const names[] = {"θ₁", "θ₂", "L₁", "L₂", NULL};
    g_autoptr(GtkStringList) list = gtk_string_list_new(names);
    guint stored[3];
    g_settings_get(self->settings, "phase-axes", "(uuu)", &stored[0], &stored[1], &stored[2]);
    for (int axis = 0; axis < 3; axis++)
        self->shown[axis] = axis;
    for (int axis = 0; axis < 3; axis++) {
        choose(self, axis, stored[axis]);
        gtk_drop_down_set_model(self->axes[axis], G_LIST_MODEL(list));
        gtk_widget_set_focus_on_click(gtk_widget_get_first_child(GTK_WIDGET(self->axes[axis])),
                                      FALSE);
    }
    show_axes(self);
    for (int axis = 0; axis < 3; axis++)
        dp_observe(self->axes[axis], "notify::selected", on_axis_chosen, self);
}

static void dispose(GObject *object)
{
    DpPhaseView *self = DP_PHASE_VIEW(object);
    dp_throttle_stop(&self->throttle);
    g_clear_object(&self->selected_signals);
    G_OBJECT_CLASS(dp_phase_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DpPhaseView *self = DP_PHASE_VIEW(object);
    g_object_unref(self->phase_sampler);
    g_object_unref(self->settings);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(dp_phase_view_parent_class)->finalize(object);
}

static void dp_phase_view_class_init(DpPhaseViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;

    g_type_ensure(DP_TYPE_GRAPH_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/phase-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DpPhaseView, space);
    gtk_widget_class_bind_template_child(widget_class, DpPhaseView, note);
    gtk_widget_class_bind_template_child(widget_class, DpPhaseView, angles);
    gtk_widget_class_bind_template_child(widget_class, DpPhaseView, energies);
    static const char *const axes[] = {"axis0", "axis1", "axis2"};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        gtk_widget_class_bind_template_child_full(
            widget_class, axes[i], FALSE,
            (gssize)(offsetof(DpPhaseView, axes) + i * sizeof(gpointer)));
}

static void dp_phase_view_init(DpPhaseView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh_plots};
    Camera home = axes_box_home_camera();
    self->canvas = dp_gl_canvas_new(_("Phase space"), &home);
    adw_bin_set_child(self->space, GTK_WIDGET(self->canvas));
    dp_observe(self->canvas, "paint", on_paint, self);
    dp_observe(self->canvas, "animate", on_animate, self);
    self->selected_signals = g_signal_group_new(DP_TYPE_TRAJECTORY);
    g_signal_group_connect_swapped(self->selected_signals, "changed", G_CALLBACK(follow_color),
                                   self);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_mapping), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(follow_mapping), NULL);
}

GtkWidget *dp_phase_view_new(DpWorkspace *workspace)
{
    DpPhaseView *self = g_object_new(dp_phase_view_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    self->settings = g_settings_get_child(workspace->settings, "views");
    self->phase_sampler = dp_phase_sampler_new(dp_selection_get_player(workspace->selection),
                                               dp_document_get_engine(workspace->document));
    dp_graph_view_follow_units(self->angles, workspace->settings);
    dp_graph_view_follow_units(self->energies, workspace->settings);
    set_up_axes(self);
    follow_color(self);
    g_object_bind_property(workspace->selection, "trajectory", self->selected_signals, "target",
                           G_BINDING_SYNC_CREATE);
    dp_observe(workspace->selection, "notify::trajectory", follow_color, self);
    dp_observe(workspace->settings, "changed::degrees", refresh, self);
    dp_observe(self->phase_sampler, "changed", refresh, self);
    dp_observe(self->canvas, "double-clicked", dp_selection_toggle, workspace->selection);
    return GTK_WIDGET(self);
}
