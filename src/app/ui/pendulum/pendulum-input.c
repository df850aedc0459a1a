#include "app/ui/pendulum/pendulum-input.h"
#include "app/ui/widgets/double-click.h"

#include <math.h>

static const double DRAG_THRESHOLD = 3; /* pixels; a hand shakes that much in a double click */
static const double KEY_STEPS_PER_HALF_TURN = 36, FINE_KEY_STEPS = 10;
static const double ROOM_TO_STRETCH = 1.5; /* a fresh stage, in lengths of an only rod */

struct DpPendulumInput {
    GtkWidget *view;
    DpPlayer *player;
    void (*changed)(GtkWidget *view);

    double span; /* the length that the stage holds */
    gboolean hovering;
    StageVector pointer;

    /* A press takes a grip, but leaves the pose alone until it moves or lasts: it may yet turn out
     * to be half of a double click. */
    DpDrag drag;
    gboolean dragging, has_requested;
    StageVector press_place;
    DpDoubleClick clicks;
    gboolean caught; /* this click, or double click, has stopped the motion */

    gboolean has_posed, by_keyboard;
    RodIndex keyboard_rod;
};

static gboolean is_playing(DpPendulumInput *self)
{
    return dp_player_get_playing(self->player);
}

/* An only rod can be stretched, so its stage has room to spare, and stays while the rod fits. */
static double fit_span(DpPendulumInput *self, const Model *model)
{
    if (dp_player_get_frame(self->player)->kind->rods == ROD_COUNT)
        return linkage_reach(model);
    double share = model->length1 / self->span;
    if (!self->dragging && (share > 1.001 || share < 0.999 * DP_SHORTEST_ROD))
        self->span = ROOM_TO_STRETCH * model->length1;
    return self->span;
}

DpRig dp_pendulum_input_get_rig(DpPendulumInput *self)
{
    DpFrame frame = *dp_player_get_frame(self->player);
    DpGripKind held = self->dragging ? self->drag.grip.kind : DP_GRIP_NONE;
    DpRig rig = {
        .stage = stage_fit(gtk_widget_get_width(self->view), gtk_widget_get_height(self->view),
                           fit_span(self, &frame.model)),
        .state = frame.state,
        .has_handles = !is_playing(self) && !frame.previewing && held != DP_GRIP_BOB,
    };
    rig.linkage = linkage_place(&rig.stage, &frame.model, &frame.state);
    rig.handle_scale =
        held == DP_GRIP_HANDLE ? self->drag.rig.handle_scale : dp_rig_fit_handles(&rig, frame.pace);
    return rig;
}

DpPendulumCues dp_pendulum_input_get_cues(DpPendulumInput *self)
{
    DpPendulumCues cues = {self->drag.grip, self->dragging, self->has_posed, self->keyboard_rod};
    cues.by_keyboard = gtk_widget_has_visible_focus(self->view) ||
                       (self->by_keyboard && gtk_widget_has_focus(self->view));
    if (cues.grip.kind == DP_GRIP_NONE && self->hovering) {
        DpRig rig = dp_pendulum_input_get_rig(self);
        cues.grip = dp_rig_pick(&rig, self->pointer);
    }
    return cues;
}

static void request_pose(DpPendulumInput *self, const PendulumState *pose, double length)
{
    self->has_posed = TRUE;
    dp_player_request_pose(self->player, &(DpPoseRequest){*pose, length, !self->has_requested});
    self->has_requested = self->dragging;
    self->changed(self->view);
}

static void on_motion(DpPendulumInput *self, double x, double y)
{
    DpGrip before = dp_pendulum_input_get_cues(self).grip;
    self->hovering = TRUE;
    self->pointer = x + y * I;
    DpGrip after = dp_pendulum_input_get_cues(self).grip;
    if (before.kind != after.kind || before.rod != after.rod)
        self->changed(self->view);
}

static void on_leave(DpPendulumInput *self)
{
    self->hovering = FALSE;
    self->changed(self->view);
}

static void on_press(DpPendulumInput *self, double x, double y, GtkEventController *gesture)
{
    self->press_place = x + y * I;
    if (!dp_double_click_press(&self->clicks, gesture, x, y))
        self->caught = FALSE;
    self->by_keyboard = FALSE;
    gtk_widget_grab_focus(self->view);

    DpFrame frame = *dp_player_get_frame(self->player);
    DpRig rig = dp_pendulum_input_get_rig(self);
    DpGrip grip = dp_rig_pick(&rig, self->press_place);
    if (grip.kind == DP_GRIP_NONE || frame.previewing)
        return;
    if (is_playing(self)) {
        dp_player_toggle(self->player);
        self->caught = TRUE;
    }
    self->drag = dp_drag_begin(&rig, frame.model.length1, grip, self->press_place);
    self->keyboard_rod = grip.rod;
    self->changed(self->view);
}

static void on_long_press(DpPendulumInput *self)
{
    if (self->drag.grip.kind != DP_GRIP_BOB)
        return;
    self->dragging = TRUE;
    request_pose(self, &self->drag.pose, self->drag.length);
}

static void on_drag_update(DpPendulumInput *self, double dx, double dy, GtkEventController *gesture)
{
    if (self->drag.grip.kind == DP_GRIP_NONE || (!self->dragging && hypot(dx, dy) < DRAG_THRESHOLD))
        return;
    GdkModifierType modifiers = gtk_event_controller_get_current_event_state(gesture);
    self->dragging = TRUE;
    dp_drag_move(&self->drag, self->press_place + dx + dy * I, modifiers & GDK_SHIFT_MASK);
    request_pose(self, &self->drag.pose, self->drag.length);
}

static void on_drag_end(DpPendulumInput *self)
{
    gboolean toggles = dp_double_click_release(&self->clicks, self->dragging) && !self->caught;
    self->drag.grip = (DpGrip){DP_GRIP_NONE};
    self->dragging = self->has_requested = FALSE;
    if (toggles)
        dp_player_toggle(self->player);
    self->changed(self->view);
}

/* The next multiple of 1 / `steps` in a direction, so that round values and zero are met. */
static double next_step(double value, double steps, int direction)
{
    return direction * (floor(direction * value * steps + 1e-6) + 1) / steps + 0.0;
}

/* Tenths for the default pendulum, and in proportion for others and for faster rods. */
static double velocity_steps(const Model *model, double velocity)
{
    return pow(10, 1 - floor(log10(fmax(model_frequency(model), fabs(velocity)))));
}

static void nudge(DpPendulumInput *self, int direction, GdkModifierType modifiers)
{
    DpFrame frame = *dp_player_get_frame(self->player);
    PendulumState pose = frame.state;
    double fineness = modifiers & GDK_SHIFT_MASK ? FINE_KEY_STEPS : 1;
    if (modifiers & GDK_CONTROL_MASK) {
        double *velocity = state_velocity(&pose, self->keyboard_rod);
        *velocity =
            next_step(*velocity, fineness * velocity_steps(&frame.model, *velocity), direction);
    } else {
        double *angle = state_angle(&pose, self->keyboard_rod);
        *angle = pendulum_wrap_angle(
            G_PI * next_step(*angle / G_PI, fineness * KEY_STEPS_PER_HALF_TURN, direction));
        pose.omega1 = pose.omega2 = 0;
    }
    request_pose(self, &pose, frame.model.length1);
}

/* In tenths, or hundredths for a rod shorter than 1, and in proportion for others. */
static void nudge_length(DpPendulumInput *self, int direction, GdkModifierType modifiers)
{
    DpFrame frame = *dp_player_get_frame(self->player);
    double length = frame.model.length1;
    double steps = pow(10, 1 - floor(log10(length) + direction * 1e-9));
    if (modifiers & GDK_SHIFT_MASK)
        steps *= FINE_KEY_STEPS;
    request_pose(self, &(PendulumState){frame.state.theta1}, next_step(length, steps, direction));
}

static gboolean on_key(DpPendulumInput *self, guint key, guint code, GdkModifierType modifiers)
{
    if (modifiers & GDK_ALT_MASK)
        return GDK_EVENT_PROPAGATE;
    switch (key) {
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        if (dp_player_get_frame(self->player)->kind->rods == 1)
            nudge_length(self, key == GDK_KEY_Up ? -1 : 1, modifiers);
        else
            self->keyboard_rod = key == GDK_KEY_Up ? ROD_UPPER : ROD_LOWER;
        break;
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        nudge(self, key == GDK_KEY_Left ? -1 : 1, modifiers);
        break;
    default:
        return GDK_EVENT_PROPAGATE;
    }
    self->by_keyboard = TRUE;
    self->changed(self->view);
    return GDK_EVENT_STOP;
}

static gpointer add_controller(DpPendulumInput *self, gpointer controller, const char *signal,
                               GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(self->view, controller);
    return controller;
}

DpPendulumInput *dp_pendulum_input_new(GtkWidget *view, DpPlayer *player,
                                       void (*changed)(GtkWidget *view))
{
    DpPendulumInput *self = g_new(DpPendulumInput, 1);
    *self = (DpPendulumInput){
        .view = view, .player = player, .span = ROOM_TO_STRETCH, .changed = changed};

    GtkEventController *motion =
        add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    GtkGesture *drag =
        add_controller(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press));
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    add_controller(self, gtk_gesture_long_press_new(), "pressed", G_CALLBACK(on_long_press));
    add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    return self;
}

void dp_pendulum_input_free(DpPendulumInput *self)
{
    g_free(self);
}
