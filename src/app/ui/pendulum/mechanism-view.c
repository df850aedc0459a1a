#include "app/ui/pendulum/mechanism-view.h"

#include "app/state/signals.h"
#include "app/ui/gl/animation.h"
#include "app/ui/gl/gl-canvas.h"
#include "app/ui/pendulum/mechanism.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

/* A new pose comes with a new map, and a preview with a new curve. The user is looking at those,
 * and they take about so long where OpenGL is software. */
enum {
    MAP_MS = 50,
    CURVE_MS = 150,
};

static const double ENERGY_SLACK = 0.01; /* a relative error that the margin has room for */
static const double FILM_TRAIL = 6;      /* seconds at 1× */

G_DECLARE_FINAL_TYPE(DpMechanismView, dp_mechanism_view, DP, MECHANISM_VIEW, AdwBin)

struct _DpMechanismView {
    AdwBin parent_instance;
    DpPlayer *player;
    GSettings *settings;
    DpGlCanvas *canvas;
    Mechanism *mechanism; /* for the current model */
    double energy;        /* that the camera has made room for */
};

G_DEFINE_FINAL_TYPE(DpMechanismView, dp_mechanism_view, ADW_TYPE_BIN)

/* The camera holds still during a motion, since its energy does not grow. */
static void on_moved(DpMechanismView *self)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    if (!self->mechanism || !mechanism_is_for(self->mechanism, &frame->model)) {
        g_clear_pointer(&self->mechanism, mechanism_free);
        self->mechanism = mechanism_new(&frame->model);
        self->energy = NAN;
    }
    /* A coarse integrator's energy does. */
    double energy = frame->energy * (1 + fmax(frame->energy_error - ENERGY_SLACK, 0));
    if (energy != self->energy)
        dp_gl_canvas_set_subject(self->canvas, mechanism_bound(self->mechanism, energy));
    self->energy = energy;
    if (frame->previewing || !dp_player_get_playing(self->player))
        dp_gl_canvas_defer(self->canvas, frame->previewing ? CURVE_MS : MAP_MS);
    dp_gl_canvas_redraw(self->canvas);
}

static void on_paint(DpMechanismView *self, Painter *painter)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    mechanism_paint(self->mechanism, painter, &frame->state, frame->flashing);

    if (g_settings_get_boolean(self->settings, "show-trail")) {
        size_t count = 0;
        const MotionSample *samples = dp_player_get_samples(self->player, &count);
        mechanism_paint_trail(self->mechanism, painter, samples, count);
    }
}

static void paint_frame(gpointer mechanism, Painter *painter, const AnimatedPendulum *pendulum,
                        size_t count)
{
    mechanism_paint(mechanism, painter, &motion_now(pendulum->motion)->state, FALSE);
    mechanism_paint_trail(mechanism, painter, (gpointer)pendulum->trail->data,
                          pendulum->trail->len);
}

static void on_animate(DpMechanismView *self, Animation *animation)
{
    *animation = (Animation){
        .kind = ANIMATION_MOTION,
        .title = _("Motion in 3D"),
        .file_name = _("motion-3d"),
        .trail_seconds = FILM_TRAIL,
        .paint = paint_frame,
        .data = mechanism_new(&dp_player_get_held_frame(self->player)->model),
        .free_data = (GDestroyNotify)mechanism_free,
    };
}

static void dp_mechanism_view_finalize(GObject *object)
{
    DpMechanismView *self = DP_MECHANISM_VIEW(object);
    g_clear_pointer(&self->mechanism, mechanism_free);
    g_clear_object(&self->player);
    G_OBJECT_CLASS(dp_mechanism_view_parent_class)->finalize(object);
}

static void dp_mechanism_view_class_init(DpMechanismViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dp_mechanism_view_finalize;
}

static void dp_mechanism_view_init(DpMechanismView *self)
{
}

GtkWidget *dp_mechanism_view_new(DpPlayer *player, GSettings *settings)
{
    Camera home = mechanism_home_camera();
    DpGlCanvas *canvas = dp_gl_canvas_new(_("Pendulum in 3D"), &home);
    DpMechanismView *self = g_object_new(dp_mechanism_view_get_type(), "child", canvas, NULL);
    self->player = g_object_ref(player);
    self->settings = settings;
    self->canvas = canvas;
    dp_observe(canvas, "paint", on_paint, self);
    dp_observe(canvas, "animate", on_animate, self);
    dp_observe(canvas, "double-clicked", dp_player_toggle, player);
    dp_observe(player, "moved", on_moved, self);
    dp_observe(settings, "changed::show-trail", dp_gl_canvas_redraw, canvas);
    on_moved(self);
    return GTK_WIDGET(self);
}
