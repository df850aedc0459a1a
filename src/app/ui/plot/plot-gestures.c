#include "app/ui/plot/plot-gestures.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-marks.h"

#include <glib/gi18n.h>
#include <math.h>

/* Logical pixels. */
static const double CLICK_SLOP = 6, THINNEST_BAND = 3, LONG_DRAG = 120, PIXELS_PER_NOTCH = 25;
static const double ZOOM_PER_NOTCH = 1.25, MOST_NOTCHES = 8;
/* After a pause this long, the wheel begins a new step. */
static const gint64 SCROLL_PAUSE = 700 * G_TIME_SPAN_MILLISECOND;
static const double KEY_STEP = 10, FINE_KEY_STEP = 1; /* logical pixels */
static const double ZOOM_PER_KEY = 2;

typedef enum {
    CURSOR_NONE,
    CURSOR_POINTER,
    CURSOR_CROSSHAIR, /* moved by the keys */
} CursorKind;

/* What letting go of the button would do. */
typedef enum {
    DRAG_NONE,
    DRAG_PICK,
    DRAG_HOLD, /* a long press: it seeds, unless the pointer moves away */
    DRAG_SEED,
    DRAG_PAN,
    DRAG_BAND,
    DRAG_BACK,
    DRAG_RESET,
} DragKind;

struct _DpPlotGestures {
    GObject parent_instance;

    GtkWidget *canvas;
    const DpPlotHandlers *handlers;
    gpointer owner;
    gboolean step_begins; /* the next zoom is a new step */

    CursorKind cursor_kind;
    PlotPosition cursor;

    DragKind drag;
    PlotPosition pointer, drag_start, drag_end;
    gint64 scroll_time;
    double pinch_scale;
};

G_DEFINE_FINAL_TYPE(DpPlotGestures, dp_plot_gestures, G_TYPE_OBJECT)

static PlotArea get_area(DpPlotGestures *self)
{
    return self->handlers->get_area(self->owner);
}

gboolean dp_plot_gestures_get_cursor(DpPlotGestures *self, PlotPosition *position)
{
    PlotArea area = get_area(self);
    *position = self->cursor;
    return self->cursor_kind != CURSOR_NONE && plot_area_contains(&area, self->cursor, 0);
}

static void move_cursor(DpPlotGestures *self, CursorKind kind, PlotPosition position)
{
    if (kind == CURSOR_CROSSHAIR || self->cursor_kind == CURSOR_CROSSHAIR)
        gtk_widget_queue_draw(self->canvas);
    self->cursor_kind = kind;
    self->cursor = position;
    self->handlers->changed(self->owner);
}

void dp_plot_gestures_place_crosshair(DpPlotGestures *self, PlotPosition position)
{
    move_cursor(self, CURSOR_CROSSHAIR, position);
}

static PendulumPoint get_drag_end(DpPlotGestures *self)
{
    PlotArea area = get_area(self);
    return plot_area_unproject(&area, self->drag_end);
}

static void zoom_to(DpPlotGestures *self, const Viewport *viewport)
{
    PlotArea area = get_area(self);
    Viewport whole = self->handlers->get_whole(self->owner);
    Viewport confined = viewport_confine(viewport, &whole);
    if (viewport_equal(&confined, &area.viewport))
        return;
    gboolean new_step = self->step_begins;
    self->step_begins = FALSE;
    self->handlers->zoom(self->owner, &confined, new_step);
}

static void zoom_at(DpPlotGestures *self, PlotPosition anchor, double factor)
{
    PlotArea area = get_area(self);
    PendulumPoint point = plot_area_unproject(&area, plot_area_clamp(&area, anchor, 0));
    Viewport whole = self->handlers->get_whole(self->owner);
    factor = fmin(factor, viewport_zoom_left(&area.viewport, &whole));
    Viewport zoomed = viewport_zoom(&area.viewport, point, factor);
    zoom_to(self, &zoomed);
}

static void pan(DpPlotGestures *self, PlotPosition from, PlotPosition to)
{
    PlotArea area = get_area(self);
    PendulumPoint a = plot_area_unproject(&area, from), b = plot_area_unproject(&area, to);
    Viewport shifted = viewport_shift(&area.viewport, a.angle - b.angle, a.momentum - b.momentum);
    zoom_to(self, &shifted);
}

static gboolean is_seeding(DragKind drag)
{
    return drag == DRAG_SEED || drag == DRAG_HOLD;
}

const char *dp_plot_gestures_get_hint(DpPlotGestures *self)
{
    DragKind drag = self->drag;
    if (is_seeding(drag))
        return _("Release to start here, or press Esc");
    if (drag == DRAG_BAND)
        return _("Release to zoom in");
    if (drag == DRAG_BACK)
        return _("Release to go back one step, or drag further to see all");
    return drag == DRAG_RESET ? _("Release to see all") : NULL;
}

static void set_drag(DpPlotGestures *self, DragKind drag)
{
    gtk_widget_queue_draw(self->canvas);
    gboolean was_seeding = is_seeding(self->drag), changed = drag != self->drag;
    self->drag = drag;
    PendulumPoint point = get_drag_end(self);
    if (is_seeding(drag) || was_seeding)
        self->handlers->preview(self->owner, is_seeding(drag) ? &point : NULL);
    if (!changed)
        return;

    self->handlers->changed(self->owner);
    gtk_widget_set_cursor_from_name(self->canvas, drag == DRAG_PAN ? "grabbing" : "crosshair");
}

void dp_plot_gestures_cancel(DpPlotGestures *self)
{
    set_drag(self, DRAG_NONE);
}

/* So that Esc, Backspace and Home work on what the pointer has begun. */
static void take_focus(DpPlotGestures *self, PlotPosition pointer)
{
    gtk_widget_grab_focus(self->canvas);
    move_cursor(self, CURSOR_POINTER, pointer);
}

static void on_drag_begin(DpPlotGestures *self, double x, double y, GtkGestureSingle *gesture)
{
    if (gtk_widget_pick(self->canvas, x, y, GTK_PICK_DEFAULT) != self->canvas)
        return;
    guint button = gtk_gesture_single_get_current_button(gesture);
    GdkModifierType state = gtk_event_controller_get_current_event_state((gpointer)gesture);
    gboolean control = (state & GDK_CONTROL_MASK) != 0;
    self->drag_start = self->drag_end = (PlotPosition){x, y};
    self->step_begins = TRUE;
    take_focus(self, self->drag_start);

    gboolean can_seed = self->handlers->seed != NULL;
    if (button == GDK_BUTTON_SECONDARY && can_seed && control)
        self->handlers->remove_latest(self->owner);
    else if (button == GDK_BUTTON_SECONDARY && can_seed)
        set_drag(self, DRAG_SEED);
    else if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && control))
        set_drag(self, DRAG_PAN);
    else if (button == GDK_BUTTON_PRIMARY)
        set_drag(self, can_seed && state & GDK_SHIFT_MASK ? DRAG_SEED : DRAG_PICK);
}

static DragKind follow_drag(DragKind drag, double dx, double dy)
{
    gboolean is_click = drag == DRAG_PICK || drag == DRAG_HOLD;
    if (drag == DRAG_SEED || drag == DRAG_PAN || (is_click && hypot(dx, dy) < CLICK_SLOP))
        return drag;
    if (dx < 0 && dy < 0)
        return hypot(dx, dy) < LONG_DRAG ? DRAG_BACK : DRAG_RESET;
    return DRAG_BAND;
}

static void on_drag_update(DpPlotGestures *self, double dx, double dy)
{
    if (self->drag == DRAG_NONE)
        return;
    PlotPosition before = self->drag_end;
    self->drag_end = (PlotPosition){self->drag_start.x + dx, self->drag_start.y + dy};
    if (self->drag == DRAG_PAN)
        pan(self, before, self->drag_end);
    set_drag(self, follow_drag(self->drag, dx, dy));
}

static void zoom_to_band(DpPlotGestures *self)
{
    PlotArea area = get_area(self);
    PlotPosition from = plot_area_clamp(&area, self->drag_start, 0);
    PlotPosition to = plot_area_clamp(&area, self->drag_end, 0);
    if (fmin(fabs(to.x - from.x), fabs(to.y - from.y)) < THINNEST_BAND)
        return;
    PendulumPoint a = plot_area_unproject(&area, from), b = plot_area_unproject(&area, to);
    zoom_to(self, &(Viewport){fmin(a.angle, b.angle), fmax(a.angle, b.angle),
                              fmin(a.momentum, b.momentum), fmax(a.momentum, b.momentum)});
}

static void on_drag_end(DpPlotGestures *self, double dx, double dy)
{
    on_drag_update(self, dx, dy);
    DragKind drag = self->drag;
    set_drag(self, DRAG_NONE);

    PendulumPoint point = get_drag_end(self);
    if (is_seeding(drag))
        self->handlers->seed(self->owner, &point);
    else if (drag == DRAG_PICK)
        self->handlers->click(self->owner, self->drag_start);
    else if (drag == DRAG_BAND)
        zoom_to_band(self);
    else if (drag == DRAG_BACK)
        self->handlers->zoom_back(self->owner);
    else if (drag == DRAG_RESET)
        self->handlers->zoom_reset(self->owner);
}

static void on_long_press(DpPlotGestures *self)
{
    if (self->drag == DRAG_PICK && self->handlers->seed)
        set_drag(self, DRAG_HOLD);
}

static void on_motion(DpPlotGestures *self, double x, double y)
{
    /* GTK repeats the last motion after each layout, which must not put the crosshair away. */
    gboolean moved = x != self->pointer.x || y != self->pointer.y;
    self->pointer = (PlotPosition){x, y};
    if (moved || self->cursor_kind == CURSOR_NONE)
        move_cursor(self, CURSOR_POINTER, self->pointer);
}

static void on_leave(DpPlotGestures *self)
{
    if (self->cursor_kind == CURSOR_POINTER)
        move_cursor(self, CURSOR_NONE, self->cursor);
}

static gboolean on_scroll(DpPlotGestures *self, double dx, double dy,
                          GtkEventControllerScroll *scroll)
{
    /* In a panel that scrolls, the wheel is the panel's until the plot has been clicked. */
    GdkModifierType state = gtk_event_controller_get_current_event_state((gpointer)scroll);
    if (gtk_widget_get_ancestor(self->canvas, GTK_TYPE_SCROLLED_WINDOW) &&
        !gtk_widget_is_focus(self->canvas) && !(state & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;

    take_focus(self, self->pointer);
    gint64 now = g_get_monotonic_time();
    self->step_begins |= now - self->scroll_time > SCROLL_PAUSE;
    self->scroll_time = now;
    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
        dy /= PIXELS_PER_NOTCH;
    zoom_at(self, self->pointer, pow(ZOOM_PER_NOTCH, -CLAMP(dy, -MOST_NOTCHES, MOST_NOTCHES)));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(DpPlotGestures *self)
{
    dp_plot_gestures_cancel(self);
    self->step_begins = TRUE;
    self->pinch_scale = 1;
}

static void on_pinch(DpPlotGestures *self, double scale, GtkGesture *gesture)
{
    PlotPosition centre;
    if (scale <= 0 || !gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y))
        return;
    zoom_at(self, centre, scale / self->pinch_scale);
    self->pinch_scale = scale;
}

static gpointer attach(DpPlotGestures *self, gpointer controller)
{
    gtk_widget_add_controller(self->canvas, controller);
    return controller;
}

static void add_gestures(DpPlotGestures *self)
{
    gtk_widget_set_cursor_from_name(self->canvas, "crosshair");

    GtkGestureSingle *drag = attach(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    dp_observe(drag, "drag-begin", on_drag_begin, self);
    dp_observe(drag, "drag-update", on_drag_update, self);
    dp_observe(drag, "drag-end", on_drag_end, self);
    dp_observe(drag, "cancel", dp_plot_gestures_cancel, self);

    GtkGestureLongPress *hold = attach(self, gtk_gesture_long_press_new());
    gtk_gesture_long_press_set_delay_factor(hold, 1.5);
    dp_observe(hold, "pressed", on_long_press, self);

    GtkEventController *motion = attach(self, gtk_event_controller_motion_new());
    dp_observe(motion, "enter", on_motion, self);
    dp_observe(motion, "motion", on_motion, self);
    dp_observe(motion, "leave", on_leave, self);

    GtkEventController *scroll =
        attach(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
    dp_observe(scroll, "scroll", on_scroll, self);

    GtkGesture *pinch = attach(self, gtk_gesture_zoom_new());
    dp_observe(pinch, "begin", on_pinch_begin, self);
    dp_observe(pinch, "scale-changed", on_pinch, self);
}

/* Where the keys act: at the crosshair or the pointer, or else in the middle. */
static PlotPosition key_position(DpPlotGestures *self)
{
    PlotArea area = get_area(self);
    if (self->cursor_kind != CURSOR_NONE && plot_area_contains(&area, self->cursor, 0))
        return self->cursor;
    return (PlotPosition){area.x + area.width / 2, area.y + area.height / 2};
}

/* At an edge, the crosshair pushes the view along. */
static void move_crosshair(DpPlotGestures *self, double dx, double dy)
{
    PlotArea area = get_area(self);
    PlotPosition from = key_position(self), wanted = {from.x + dx, from.y + dy};
    PlotPosition reached = plot_area_clamp(&area, wanted, 0);
    move_cursor(self, CURSOR_CROSSHAIR, reached);
    if (!plot_area_contains(&area, wanted, 0))
        pan(self, wanted, reached);
}

static void zoom(DpPlotGestures *self, double factor)
{
    self->step_begins = TRUE;
    zoom_at(self, key_position(self), factor);
}

static gboolean escape(DpPlotGestures *self)
{
    if (self->drag != DRAG_NONE)
        dp_plot_gestures_cancel(self);
    else if (self->cursor_kind == CURSOR_CROSSHAIR)
        move_cursor(self, CURSOR_NONE, self->cursor);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

/* Gives the keypad's keys the names of the main ones. */
static guint main_key(guint key)
{
    if (key >= GDK_KEY_KP_Home && key <= GDK_KEY_KP_Down)
        return key - GDK_KEY_KP_Home + GDK_KEY_Home;
    if (key == GDK_KEY_KP_Add || key == GDK_KEY_equal)
        return GDK_KEY_plus;
    if (key == GDK_KEY_KP_Subtract)
        return GDK_KEY_minus;
    return key == GDK_KEY_KP_Enter ? GDK_KEY_Return : key;
}

static gboolean on_key(DpPlotGestures *self, guint key, guint code, GdkModifierType state)
{
    if (!gtk_widget_is_focus(self->canvas))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Escape)
        return escape(self);
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
        return GDK_EVENT_PROPAGATE;

    double step = state & GDK_SHIFT_MASK ? FINE_KEY_STEP : KEY_STEP;
    key = main_key(key);
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        move_crosshair(self, key == GDK_KEY_Left ? -step : step, 0);
    else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
        move_crosshair(self, 0, key == GDK_KEY_Up ? -step : step);
    else if (key == GDK_KEY_plus || key == GDK_KEY_minus)
        zoom(self, key == GDK_KEY_plus ? ZOOM_PER_KEY : 1 / ZOOM_PER_KEY);
    else if (key == GDK_KEY_Return)
        self->handlers->enter(self->owner, key_position(self));
    else if (key == GDK_KEY_BackSpace)
        self->handlers->zoom_back(self->owner);
    else if (key == GDK_KEY_Home)
        self->handlers->zoom_reset(self->owner);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

/* The crosshair doubles as the sign that the keyboard has brought the focus here. */
static void on_state_changed(DpPlotGestures *self, GtkStateFlags before)
{
    GtkStateFlags now = gtk_widget_get_state_flags(self->canvas);
    GtkStateFlags by_keyboard = GTK_STATE_FLAG_FOCUSED | GTK_STATE_FLAG_FOCUS_VISIBLE;
    if (!(before & by_keyboard) && (now & by_keyboard) == by_keyboard &&
        gtk_widget_get_mapped(self->canvas))
        move_crosshair(self, 0, 0);
    else if (before & ~now & GTK_STATE_FLAG_FOCUSED)
        escape(self);
}

static void add_keys(DpPlotGestures *self)
{
    dp_observe(attach(self, gtk_event_controller_key_new()), "key-pressed", on_key, self);
    dp_observe(self->canvas, "state-flags-changed", on_state_changed, self);
}

void dp_plot_gestures_snapshot(DpPlotGestures *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    if (self->drag == DRAG_SEED || self->drag == DRAG_HOLD)
        dp_plot_crosshair_snapshot(snapshot, area, self->drag_end);
    else if (self->drag == DRAG_BAND)
        dp_plot_band_snapshot(snapshot, area, self->drag_start, self->drag_end);
    else if (self->drag == DRAG_BACK || self->drag == DRAG_RESET)
        dp_plot_arrow_snapshot(snapshot, self->drag_start, self->drag_end,
                               self->drag == DRAG_BACK ? 1 : 2);
    else if (self->cursor_kind == CURSOR_CROSSHAIR)
        dp_plot_crosshair_snapshot(snapshot, area, self->cursor);
}

static void dp_plot_gestures_class_init(DpPlotGesturesClass *klass)
{
}

static void dp_plot_gestures_init(DpPlotGestures *self)
{
}

DpPlotGestures *dp_plot_gestures_new(GtkWidget *canvas, const DpPlotHandlers *handlers,
                                     gpointer owner)
{
    DpPlotGestures *self = g_object_new(DP_TYPE_PLOT_GESTURES, NULL);
    self->canvas = canvas;
    self->handlers = handlers;
    self->owner = owner;
    gtk_widget_set_focusable(canvas, TRUE);
    add_gestures(self);
    add_keys(self);
    return self;
}
