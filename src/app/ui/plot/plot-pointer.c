/* Mouse, touchpad and touch on a plot. */
#include "app/state/signals.h"
#include "app/ui/plot/plot-view-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Logical pixels. */
static const double CLICK_SLOP = 6, THINNEST_BAND = 3, LONG_DRAG = 120, PIXELS_PER_NOTCH = 25;
static const double ZOOM_PER_NOTCH = 1.25, MOST_NOTCHES = 8;
/* After a pause this long, the wheel begins a new step. */
static const gint64 SCROLL_PAUSE = 700 * G_TIME_SPAN_MILLISECOND;

static gboolean is_seeding(DpDragKind drag)
{
    return drag == DP_DRAG_SEED || drag == DP_DRAG_HOLD;
}

static const char *hint_for(DpDragKind drag)
{
    if (is_seeding(drag))
        return _("Release to start here, or press Esc");
    if (drag == DP_DRAG_BAND)
        return _("Release to zoom in");
    if (drag == DP_DRAG_BACK)
        return _("Release to go back one step, or drag further to see all");
    return drag == DP_DRAG_RESET ? _("Release to see all") : NULL;
}

static void set_drag(DpPlotView *self, DpDragKind drag)
{
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    gboolean was_seeding = is_seeding(self->drag), changed = drag != self->drag;
    self->drag = drag;
    if (is_seeding(drag))
        dp_plot_view_emit_at(self, "preview", self->drag_end);
    else if (was_seeding)
        g_signal_emit_by_name(self, "preview", NULL);
    if (!changed)
        return;

    const char *hint = hint_for(drag);
    gtk_label_set_text(self->hint, hint ? hint : "");
    gtk_widget_set_visible(self->hint_box, hint != NULL);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas),
                                    drag == DP_DRAG_PAN ? "grabbing" : "crosshair");
}

void dp_plot_view_cancel_drag(DpPlotView *self)
{
    set_drag(self, DP_DRAG_NONE);
}

/* So that Esc, Backspace and Home work on what the pointer has begun. */
static void take_focus(DpPlotView *self, PlotPosition pointer)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    dp_plot_view_move_cursor(self, DP_CURSOR_POINTER, pointer);
}

static void on_drag_begin(DpPlotView *self, double x, double y, GtkGestureSingle *gesture)
{
    guint button = gtk_gesture_single_get_current_button(gesture);
    GdkModifierType state = gtk_event_controller_get_current_event_state((gpointer)gesture);
    gboolean control = (state & GDK_CONTROL_MASK) != 0;
    self->drag_start = self->drag_end = (PlotPosition){x, y};
    self->step_begins = TRUE;
    take_focus(self, self->drag_start);

    if (button == GDK_BUTTON_SECONDARY && control)
        g_signal_emit_by_name(self, "remove-latest");
    else if (button == GDK_BUTTON_SECONDARY)
        set_drag(self, DP_DRAG_SEED);
    else if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && control))
        set_drag(self, DP_DRAG_PAN);
    else if (button == GDK_BUTTON_PRIMARY)
        set_drag(self, state & GDK_SHIFT_MASK ? DP_DRAG_SEED : DP_DRAG_PICK);
}

static DpDragKind follow_drag(DpDragKind drag, double dx, double dy)
{
    gboolean is_click = drag == DP_DRAG_PICK || drag == DP_DRAG_HOLD;
    if (drag == DP_DRAG_SEED || drag == DP_DRAG_PAN || (is_click && hypot(dx, dy) < CLICK_SLOP))
        return drag;
    if (dx < 0 && dy < 0)
        return hypot(dx, dy) < LONG_DRAG ? DP_DRAG_BACK : DP_DRAG_RESET;
    return DP_DRAG_BAND;
}

static void on_drag_update(DpPlotView *self, double dx, double dy)
{
    if (self->drag == DP_DRAG_NONE)
        return;
    PlotPosition before = self->drag_end;
    self->drag_end = (PlotPosition){self->drag_start.x + dx, self->drag_start.y + dy};
    if (self->drag == DP_DRAG_PAN)
        dp_plot_view_pan(self, before, self->drag_end);
    set_drag(self, follow_drag(self->drag, dx, dy));
}

static void zoom_to_band(DpPlotView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PlotPosition from = plot_area_clamp(&area, self->drag_start, 0);
    PlotPosition to = plot_area_clamp(&area, self->drag_end, 0);
    if (fmin(fabs(to.x - from.x), fabs(to.y - from.y)) < THINNEST_BAND)
        return;
    PendulumPoint a = plot_area_unproject(&area, from), b = plot_area_unproject(&area, to);
    dp_plot_view_zoom_to(self,
                         &(Viewport){fmin(a.angle, b.angle), fmax(a.angle, b.angle),
                                     fmin(a.momentum, b.momentum), fmax(a.momentum, b.momentum)});
}

static void on_drag_end(DpPlotView *self, double dx, double dy)
{
    on_drag_update(self, dx, dy);
    DpDragKind drag = self->drag;
    set_drag(self, DP_DRAG_NONE);

    if (is_seeding(drag))
        dp_plot_view_emit_at(self, "seed", self->drag_end);
    else if (drag == DP_DRAG_PICK)
        dp_plot_view_pick(self, self->drag_start);
    else if (drag == DP_DRAG_BAND)
        zoom_to_band(self);
    else if (drag == DP_DRAG_BACK)
        g_signal_emit_by_name(self, "zoom-back");
    else if (drag == DP_DRAG_RESET)
        g_signal_emit_by_name(self, "zoom-reset");
}

static void on_long_press(DpPlotView *self)
{
    if (self->drag == DP_DRAG_PICK)
        set_drag(self, DP_DRAG_HOLD);
}

static void on_motion(DpPlotView *self, double x, double y)
{
    /* GTK repeats the last motion after each layout, which must not put the crosshair away. */
    gboolean moved = x != self->pointer.x || y != self->pointer.y;
    self->pointer = (PlotPosition){x, y};
    if (moved || self->cursor_kind == DP_CURSOR_NONE)
        dp_plot_view_move_cursor(self, DP_CURSOR_POINTER, self->pointer);
}

static void on_leave(DpPlotView *self)
{
    if (self->cursor_kind == DP_CURSOR_POINTER)
        dp_plot_view_move_cursor(self, DP_CURSOR_NONE, self->cursor);
}

static gboolean on_scroll(DpPlotView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    take_focus(self, self->pointer);
    gint64 now = g_get_monotonic_time();
    self->step_begins |= now - self->scroll_time > SCROLL_PAUSE;
    self->scroll_time = now;
    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
        dy /= PIXELS_PER_NOTCH;
    dp_plot_view_zoom_at(self, self->pointer,
                         pow(ZOOM_PER_NOTCH, -CLAMP(dy, -MOST_NOTCHES, MOST_NOTCHES)));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(DpPlotView *self)
{
    dp_plot_view_cancel_drag(self);
    self->step_begins = TRUE;
    self->pinch_scale = 1;
}

static void on_pinch(DpPlotView *self, double scale, GtkGesture *gesture)
{
    PlotPosition centre;
    if (scale <= 0 || !gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y))
        return;
    dp_plot_view_zoom_at(self, centre, scale / self->pinch_scale);
    self->pinch_scale = scale;
}

static gpointer attach(DpPlotView *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), controller);
    return controller;
}

void dp_plot_view_add_gestures(DpPlotView *self)
{
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas), "crosshair");

    GtkGestureSingle *drag = attach(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    dp_observe(drag, "drag-begin", on_drag_begin, self);
    dp_observe(drag, "drag-update", on_drag_update, self);
    dp_observe(drag, "drag-end", on_drag_end, self);
    dp_observe(drag, "cancel", dp_plot_view_cancel_drag, self);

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
