#include "app/ui/views/shell-view.h"
#include "app/state/signals.h"
#include "app/ui/gl/animation.h"
#include "app/ui/gl/cloud.h"
#include "app/ui/gl/gl-canvas.h"
#include "app/ui/views/shell.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpShellView, dp_shell_view, DP, SHELL_VIEW, GtkBox)

struct _DpShellView {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    GSignalGroup *map_signals; /* without a target while out of sight */
    Scene *scene;              /* the current one; NULL while out of sight */
    Shell *shell;              /* made when it is first painted */

    DpGlCanvas *canvas;
    GtkLabel *note;
    GtkToggleButton *reversed;
};

G_DEFINE_FINAL_TYPE(DpShellView, dp_shell_view, GTK_TYPE_BOX)

static Cloud cloud_of(DpShellView *self)
{
    DpMap *map = dp_selection_get_map(self->workspace->selection);
    if (!self->shell)
        self->shell = shell_new(dp_map_get_model(map), dp_map_get_energy(map));
    return (Cloud){self->scene, &self->shell->box, gtk_toggle_button_get_active(self->reversed)};
}

static void on_paint(DpShellView *self, Painter *painter)
{
    if (!self->scene)
        return;
    Cloud cloud = cloud_of(self);
    shell_paint(self->shell, painter);
    painter_cloud(painter, &cloud);
}

static Scene *make_scene(DpShellView *self)
{
    DpSelection *selection = self->workspace->selection;
    Scene *scene =
        dp_map_make_scene(dp_selection_get_map(selection), dp_selection_get_trajectory(selection));
    scene->mirror = g_settings_get_boolean(self->workspace->settings, "mirror");
    return scene;
}

typedef struct {
    Shell *shell;
    Scene *scene;
    gboolean reversed;
} ShellSnapshot;

static void paint_frame(gpointer data, Painter *painter, const AnimatedPendulum *none, size_t count)
{
    const ShellSnapshot *snapshot = data;
    shell_paint(snapshot->shell, painter);
    painter_cloud(painter, &(Cloud){snapshot->scene, &snapshot->shell->box, snapshot->reversed});
}

static void shell_snapshot_free(gpointer data)
{
    ShellSnapshot *snapshot = data;
    shell_free(snapshot->shell);
    scene_free(snapshot->scene);
    g_free(snapshot);
}

static void on_animate(DpShellView *self, Animation *animation)
{
    DpMap *map = dp_selection_get_map(self->workspace->selection);
    ShellSnapshot snapshot = {shell_new(dp_map_get_model(map), dp_map_get_energy(map)),
                              make_scene(self), gtk_toggle_button_get_active(self->reversed)};
    *animation = (Animation){
        .kind = ANIMATION_TURN,
        .title = _("Energy Shell"),
        .file_name = _("shell"),
        .paint = paint_frame,
        .data = g_memdup2(&snapshot, sizeof snapshot),
        .free_data = shell_snapshot_free,
    };
}

static void on_clicked(DpShellView *self, double x, double y)
{
    Cloud cloud = cloud_of(self);
    const SceneLayer *layer =
        cloud_pick(&cloud, dp_gl_canvas_get_camera(self->canvas),
                   dp_gl_canvas_get_view(self->canvas), (graphene_point_t){(float)x, (float)y});
    if (layer)
        dp_selection_set_trajectory(
            self->workspace->selection,
            dp_map_find_series(dp_selection_get_map(self->workspace->selection), layer->series));
}

static gboolean has_only_grown(const Scene *before, const Scene *after)
{
    if (!before || before->mirror != after->mirror || before->layers->len != after->layers->len)
        return FALSE;
    for (guint i = 0; i < after->layers->len; i++) {
        const SceneLayer *was = scene_layer(before, i);
        const SceneLayer *is = scene_layer(after, i);
        if (was->series != is->series || was->color != is->color || was->selected != is->selected)
            return FALSE;
    }
    return cloud_point_size(before) == cloud_point_size(after);
}

static void refresh(DpShellView *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    g_autoptr(Scene) before = self->scene;
    self->scene = make_scene(self);
    if (has_only_grown(before, self->scene))
        dp_gl_canvas_add_points(self->canvas);
    else
        dp_gl_canvas_redraw(self->canvas);
    dp_label_printf(self->note, "%s",
                    self->scene->layers->len > 0 ? _("Drag to turn") : _("Press Start or Fill"));
}

static void follow_map(DpShellView *self)
{
    gboolean shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    g_signal_group_set_target(self->map_signals,
                              shown ? dp_selection_get_map(self->workspace->selection) : NULL);
    g_clear_pointer(&self->shell, shell_free);
    g_clear_pointer(&self->scene, scene_free);
    refresh(self);
}

static void dispose(GObject *object)
{
    g_clear_object(&DP_SHELL_VIEW(object)->map_signals);
    G_OBJECT_CLASS(dp_shell_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(DP_SHELL_VIEW(object)->workspace);
    G_OBJECT_CLASS(dp_shell_view_parent_class)->finalize(object);
}

static void dp_shell_view_class_init(DpShellViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/shell-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DpShellView, note);
    gtk_widget_class_bind_template_child(widget_class, DpShellView, reversed);
}

static void dp_shell_view_init(DpShellView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    /* Further off and aimed to the left, so that a narrow view has room for the upright axis. */
    Camera home = axes_box_home_camera();
    home.distance *= 1.12F;
    home.target.x = -0.2F;
    home.target.y = -0.12F;
    self->canvas = dp_gl_canvas_new(_("Energy shell"), &home);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->canvas));
    dp_observe(self->canvas, "paint", on_paint, self);
    dp_observe(self->canvas, "animate", on_animate, self);
    dp_observe(self->canvas, "clicked", on_clicked, self);
    dp_observe(self->reversed, "toggled", dp_gl_canvas_redraw, self->canvas);

    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "changed", G_CALLBACK(refresh), self);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_map), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(follow_map), NULL);
}

GtkWidget *dp_shell_view_new(DpWorkspace *workspace)
{
    DpShellView *self = g_object_new(dp_shell_view_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    GSettings *settings = workspace->settings;
    g_autoptr(GSettings) own = g_settings_get_child(settings, "views");
    g_settings_bind(own, "mirror-momenta", self->reversed, "active", G_SETTINGS_BIND_DEFAULT);
    dp_observe(settings, "changed::mirror", refresh, self);
    dp_observe(workspace->selection, "notify::trajectory", refresh, self);
    dp_observe(workspace->selection, "notify::map", follow_map, self);
    dp_observe(self->canvas, "double-clicked", dp_selection_toggle, workspace->selection);
    return GTK_WIDGET(self);
}
