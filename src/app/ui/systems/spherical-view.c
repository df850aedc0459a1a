#include "app/ui/systems/spherical-view.h"

#include "app/state/signals.h"
#include "app/ui/gl/animation.h"
#include "app/ui/gl/gl-canvas.h"
#include "app/ui/systems/spherical-paint.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

static const double KEY_TURN = G_PI / 36, KEY_PUSH = 0.1; /* rad; the rig's rates */
static const double FILM_TRAIL = 8;                       /* seconds at 1× */

G_DECLARE_FINAL_TYPE(DpSphericalView, dp_spherical_view, DP, SPHERICAL_VIEW, AdwBin)

struct _DpSphericalView {
    AdwBin parent_instance;
    DpSpherical *spherical;
    DpPlayer *player;
    GSettings *settings;
    DpGlCanvas *canvas;
    GtkWidget *picture; /* the part of the canvas that takes the focus */
    DpSpaceShapes shapes;

    DpGrip lit; /* held, under the pointer, or moved by the keys */
    DpSpaceDrag drag;
    gboolean has_moved; /* this drag */
    RodIndex keyboard_rod;
    gboolean described_playing;
};

G_DEFINE_FINAL_TYPE(DpSphericalView, dp_spherical_view, ADW_TYPE_BIN)

static gboolean is_playing(DpSphericalView *self)
{
    return dp_player_get_playing(self->player);
}

static DpSpaceRig get_rig(DpSphericalView *self)
{
    SphericalPose pose = dp_spherical_get_pose(self->spherical);
    return dp_space_rig_new(dp_spherical_get_model(self->spherical), &pose,
                            dp_gl_canvas_get_camera(self->canvas),
                            dp_gl_canvas_get_view(self->canvas));
}

static void on_paint(DpSphericalView *self, Painter *painter)
{
    DpSpaceRig rig = get_rig(self);
    dp_space_paint_pendulum(painter, &self->shapes, &rig);
    dp_space_paint_floor(painter, &rig);
    if (!is_playing(self))
        dp_space_paint_grips(painter, &self->shapes, &rig, self->lit);
    if (g_settings_get_boolean(self->settings, "show-trail")) {
        const Model *model = dp_spherical_get_model(self->spherical);
        size_t count;
        const MotionSample *samples = dp_player_get_samples(self->player, &count);
        dp_space_paint_trails(painter, samples, count, model_reach(model));
    }
}

static void paint_frame(gpointer shapes, Painter *painter, const AnimatedPendulum *pendulum,
                        size_t count)
{
    const Model *model = motion_model(pendulum->motion);
    SphericalState state = motion_spherical_state(pendulum->motion);
    SphericalPose pose = spherical_pose_from_state(&state, model);
    DpSpaceRig rig =
        dp_space_rig_new(model, &pose, painter_get_camera(painter), painter_get_view(painter));
    dp_space_paint_pendulum(painter, shapes, &rig);
    dp_space_paint_floor(painter, &rig);
    dp_space_paint_trails(painter, (gpointer)pendulum->trail->data, pendulum->trail->len,
                          model_reach(model));
}

static void free_shapes(gpointer shapes)
{
    dp_space_shapes_clear(shapes);
    g_free(shapes);
}

static void on_animate(DpSphericalView *self, Animation *animation)
{
    DpSpaceShapes shapes = dp_space_shapes_new();
    *animation = (Animation){
        .kind = ANIMATION_MOTION,
        .title = _("Motion in 3D"),
        .file_name = _("spherical-pendulum"),
        .trail_seconds = FILM_TRAIL,
        .paint = paint_frame,
        .data = g_memdup2(&shapes, sizeof shapes),
        .free_data = free_shapes,
    };
}

static char *describe(DpSphericalView *self)
{
    if (is_playing(self))
        return g_strdup(_("In motion."));
    SphericalPose pose = dp_spherical_get_pose(self->spherical);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < ROD_COUNT; i++) {
        const RodPose *rod = &pose.rods[i];
        g_string_append_printf(
            text, _("Rod %d, in radians: tilt %.4f, bearing %.4f, swing %.4f, sweep %.4f. "), i + 1,
            rod->tilt, rod->bearing, rod->swing, rod->sweep);
    }
    g_string_append(text, _("1 and 2 choose a bob, Ctrl with the arrows moves it, and Ctrl+Shift "
                            "with the arrows pushes it. The arrows alone turn the view."));
    return g_string_free(text, FALSE);
}

static void refresh(DpSphericalView *self)
{
    dp_gl_canvas_redraw(self->canvas);
    if (self->described_playing && is_playing(self))
        return;
    self->described_playing = is_playing(self);
    g_autofree char *description = describe(self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->picture),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

static void light(DpSphericalView *self, DpGrip grip)
{
    if (grip.kind != self->lit.kind || grip.rod != self->lit.rod)
        dp_gl_canvas_redraw(self->canvas);
    self->lit = grip;
}

/* Without OpenGL there is nothing to be seen or held. */
static DpGrip grip_at(DpSphericalView *self, double x, double y)
{
    if (is_playing(self) || !dp_gl_canvas_has_opengl(self->canvas))
        return (DpGrip){DP_GRIP_NONE};
    DpSpaceRig rig = get_rig(self);
    return dp_space_rig_pick(&rig, GRAPHENE_POINT_INIT((float)x, (float)y));
}

static void on_motion(DpSphericalView *self, double x, double y)
{
    if (self->drag.grip.kind != DP_GRIP_NONE)
        return;
    light(self, grip_at(self, x, y));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    self->lit.kind == DP_GRIP_NONE ? NULL : "grab");
}

static void on_leave(DpSphericalView *self)
{
    light(self, self->drag.grip);
}

static gboolean on_grab(DpSphericalView *self, double x, double y)
{
    DpGrip grip = grip_at(self, x, y);
    if (grip.kind == DP_GRIP_NONE)
        return FALSE;
    DpSpaceRig rig = get_rig(self);
    self->drag = dp_space_drag_begin(&rig, grip, GRAPHENE_POINT_INIT((float)x, (float)y));
    self->has_moved = FALSE;
    self->keyboard_rod = grip.rod;
    light(self, grip);
    return TRUE;
}

/* A pose whose energy is past the limits is ignored, and the last one stays. */
static void on_dragged(DpSphericalView *self, double x, double y)
{
    SphericalPose pose = dp_space_drag_move(&self->drag, GRAPHENE_POINT_INIT((float)x, (float)y));
    self->has_moved |= dp_spherical_set_pose(self->spherical, &pose, !self->has_moved, NULL);
}

static void on_dropped(DpSphericalView *self)
{
    self->drag.grip = (DpGrip){DP_GRIP_NONE};
}

/* To a multiple of `step`, so that round values and zero are met. */
static void nudge(double *value, double step, int direction)
{
    if (direction != 0)
        *value = (round(*value / step) + direction) * step;
}

static void move_by_key(DpSphericalView *self, int up, int right, gboolean pushing)
{
    DpSpaceRig rig = get_rig(self);
    RodPose *rod = &rig.pose.rods[self->keyboard_rod];
    if (pushing) {
        nudge(&rod->swing, KEY_PUSH * rig.rate, up);
        nudge(&rod->sweep, KEY_PUSH * rig.rate, right);
    } else {
        nudge(&rod->tilt, KEY_TURN, up);
        nudge(&rod->bearing, KEY_TURN, right);
        for (int i = 0; i < ROD_COUNT; i++)
            rig.pose.rods[i].swing = rig.pose.rods[i].sweep = 0;
    }
    dp_spherical_set_pose(self->spherical, &rig.pose, TRUE, NULL);
}

static gboolean on_key(DpSphericalView *self, guint key, guint code, GdkModifierType modifiers)
{
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    gboolean posing = modifiers & GDK_CONTROL_MASK, pushing = posing && modifiers & GDK_SHIFT_MASK;
    if (posing && (up || right))
        move_by_key(self, up, right, pushing);
    else if (!posing && (key == GDK_KEY_1 || key == GDK_KEY_2))
        self->keyboard_rod = key - GDK_KEY_1;
    else
        return GDK_EVENT_PROPAGATE;
    light(self, (DpGrip){pushing ? DP_GRIP_HANDLE : DP_GRIP_BOB, self->keyboard_rod});
    return GDK_EVENT_STOP;
}

static void finalize(GObject *object)
{
    dp_space_shapes_clear(&DP_SPHERICAL_VIEW(object)->shapes);
    g_object_unref(DP_SPHERICAL_VIEW(object)->spherical);
    G_OBJECT_CLASS(dp_spherical_view_parent_class)->finalize(object);
}

static void dp_spherical_view_class_init(DpSphericalViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_spherical_view_init(DpSphericalView *self)
{
    Camera home = dp_space_home_camera();
    self->shapes = dp_space_shapes_new();
    self->canvas = dp_gl_canvas_new(_("Spherical pendulum"), &home);
    self->picture = gtk_widget_get_first_child(GTK_WIDGET(self->canvas));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->canvas));
    dp_observe(self->canvas, "paint", on_paint, self);
    dp_observe(self->canvas, "animate", on_animate, self);
    dp_observe(self->canvas, "grab", on_grab, self);
    dp_observe(self->canvas, "dragged", on_dragged, self);
    dp_observe(self->canvas, "dropped", on_dropped, self);

    GtkEventController *motion = gtk_event_controller_motion_new();
    dp_observe(motion, "motion", on_motion, self);
    dp_observe(motion, "leave", on_leave, self);
    gtk_widget_add_controller(self->picture, motion);
    GtkEventController *keys = gtk_event_controller_key_new();
    dp_observe(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

GtkWidget *dp_spherical_view_new(DpSpherical *spherical, GSettings *settings)
{
    DpSphericalView *self = g_object_new(dp_spherical_view_get_type(), NULL);
    self->spherical = g_object_ref(spherical);
    self->player = dp_setup_get_player(spherical);
    self->settings = settings;
    dp_observe(self->canvas, "double-clicked", dp_player_toggle, self->player);
    dp_observe(self->player, "moved", refresh, self);
    dp_observe(self->settings, "changed::show-trail", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
