#include "app/ui/plot/plot-view.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-marks.h"
#include "app/ui/plot/plot-text.h"
#include "plot/text.h"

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

struct _DpPlotView {
    GtkWidget parent_instance;

    DpPlotCanvas *canvas;
    GtkLabel *readout, *placeholder, *hint;
    GtkWidget *hint_box, *reset_button;

    Viewport whole;
    char *x_label, *y_label;
    gboolean step_begins; /* the next zoom is a new step */

    CursorKind cursor_kind;
    PlotPosition cursor;

    DragKind drag;
    PlotPosition pointer, drag_start, drag_end;
    gint64 scroll_time;
    double pinch_scale;
};

G_DEFINE_FINAL_TYPE(DpPlotView, dp_plot_view, GTK_TYPE_WIDGET)

static void update_readout(DpPlotView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    if (self->cursor_kind == CURSOR_NONE || !plot_area_contains(&area, self->cursor, 0)) {
        gtk_label_set_text(self->readout, "");
        return;
    }

    g_autofree char *text = dp_plot_format_point(&area.viewport, self->x_label, self->y_label,
                                                 plot_area_unproject(&area, self->cursor));
    g_autoptr(PangoAttrList) attributes = text_formula_attributes(text);
    gtk_label_set_text(self->readout, text);
    gtk_label_set_attributes(self->readout, attributes);
}

static void move_cursor(DpPlotView *self, CursorKind kind, PlotPosition position)
{
    if (kind == CURSOR_CROSSHAIR || self->cursor_kind == CURSOR_CROSSHAIR)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    self->cursor_kind = kind;
    self->cursor = position;
    update_readout(self);
}

static void emit_at(DpPlotView *self, const char *signal, PlotPosition position)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint point = plot_area_unproject(&area, position);
    g_signal_emit_by_name(self, signal, &point);
}

static void zoom_to(DpPlotView *self, const Viewport *viewport)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    Viewport confined = viewport_confine(viewport, &self->whole);
    if (viewport_equal(&confined, &area.viewport))
        return;
    gboolean new_step = self->step_begins;
    self->step_begins = FALSE;
    g_signal_emit_by_name(self, "zoom", &confined, new_step);
}

static void zoom_at(DpPlotView *self, PlotPosition anchor, double factor)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint point = plot_area_unproject(&area, plot_area_clamp(&area, anchor, 0));
    factor = fmin(factor, viewport_zoom_left(&area.viewport, &self->whole));
    Viewport zoomed = viewport_zoom(&area.viewport, point, factor);
    zoom_to(self, &zoomed);
}

static void pan(DpPlotView *self, PlotPosition from, PlotPosition to)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint a = plot_area_unproject(&area, from), b = plot_area_unproject(&area, to);
    Viewport shifted = viewport_shift(&area.viewport, a.angle - b.angle, a.momentum - b.momentum);
    zoom_to(self, &shifted);
}

static gboolean emit_pointed(DpPlotView *self, PlotPosition position)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint point = plot_area_unproject(&area, position);
    gboolean taken = FALSE;
    g_signal_emit_by_name(self, "pointed", &point, &taken);
    return taken;
}

static gboolean is_seeding(DragKind drag)
{
    return drag == DRAG_SEED || drag == DRAG_HOLD;
}

static const char *hint_for(DragKind drag)
{
    if (is_seeding(drag))
        return _("Release to start here, or press Esc");
    if (drag == DRAG_BAND)
        return _("Release to zoom in");
    if (drag == DRAG_BACK)
        return _("Release to go back one step, or drag further to see all");
    return drag == DRAG_RESET ? _("Release to see all") : NULL;
}

static void set_drag(DpPlotView *self, DragKind drag)
{
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    gboolean was_seeding = is_seeding(self->drag), changed = drag != self->drag;
    self->drag = drag;
    if (is_seeding(drag))
        emit_at(self, "preview", self->drag_end);
    else if (was_seeding)
        g_signal_emit_by_name(self, "preview", NULL);
    if (!changed)
        return;

    const char *hint = hint_for(drag);
    gtk_label_set_text(self->hint, hint ? hint : "");
    gtk_widget_set_visible(self->hint_box, hint != NULL);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas),
                                    drag == DRAG_PAN ? "grabbing" : "crosshair");
}

static void cancel_drag(DpPlotView *self)
{
    set_drag(self, DRAG_NONE);
}

/* So that Esc, Backspace and Home work on what the pointer has begun. */
static void take_focus(DpPlotView *self, PlotPosition pointer)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    move_cursor(self, CURSOR_POINTER, pointer);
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
        set_drag(self, DRAG_SEED);
    else if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && control))
        set_drag(self, DRAG_PAN);
    else if (button == GDK_BUTTON_PRIMARY)
        set_drag(self, state & GDK_SHIFT_MASK ? DRAG_SEED : DRAG_PICK);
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

static void on_drag_update(DpPlotView *self, double dx, double dy)
{
    if (self->drag == DRAG_NONE)
        return;
    PlotPosition before = self->drag_end;
    self->drag_end = (PlotPosition){self->drag_start.x + dx, self->drag_start.y + dy};
    if (self->drag == DRAG_PAN)
        pan(self, before, self->drag_end);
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
    zoom_to(self, &(Viewport){fmin(a.angle, b.angle), fmax(a.angle, b.angle),
                              fmin(a.momentum, b.momentum), fmax(a.momentum, b.momentum)});
}

static void on_drag_end(DpPlotView *self, double dx, double dy)
{
    on_drag_update(self, dx, dy);
    DragKind drag = self->drag;
    set_drag(self, DRAG_NONE);

    if (is_seeding(drag))
        emit_at(self, "seed", self->drag_end);
    else if (drag == DRAG_PICK && !emit_pointed(self, self->drag_start))
        dp_plot_canvas_pick(self->canvas, self->drag_start);
    else if (drag == DRAG_BAND)
        zoom_to_band(self);
    else if (drag == DRAG_BACK)
        g_signal_emit_by_name(self, "zoom-back");
    else if (drag == DRAG_RESET)
        g_signal_emit_by_name(self, "zoom-reset");
}

static void on_long_press(DpPlotView *self)
{
    if (self->drag == DRAG_PICK)
        set_drag(self, DRAG_HOLD);
}

static void on_motion(DpPlotView *self, double x, double y)
{
    /* GTK repeats the last motion after each layout, which must not put the crosshair away. */
    gboolean moved = x != self->pointer.x || y != self->pointer.y;
    self->pointer = (PlotPosition){x, y};
    if (moved || self->cursor_kind == CURSOR_NONE)
        move_cursor(self, CURSOR_POINTER, self->pointer);
}

static void on_leave(DpPlotView *self)
{
    if (self->cursor_kind == CURSOR_POINTER)
        move_cursor(self, CURSOR_NONE, self->cursor);
}

static gboolean on_scroll(DpPlotView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    take_focus(self, self->pointer);
    gint64 now = g_get_monotonic_time();
    self->step_begins |= now - self->scroll_time > SCROLL_PAUSE;
    self->scroll_time = now;
    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
        dy /= PIXELS_PER_NOTCH;
    zoom_at(self, self->pointer, pow(ZOOM_PER_NOTCH, -CLAMP(dy, -MOST_NOTCHES, MOST_NOTCHES)));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(DpPlotView *self)
{
    cancel_drag(self);
    self->step_begins = TRUE;
    self->pinch_scale = 1;
}

static void on_pinch(DpPlotView *self, double scale, GtkGesture *gesture)
{
    PlotPosition centre;
    if (scale <= 0 || !gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y))
        return;
    zoom_at(self, centre, scale / self->pinch_scale);
    self->pinch_scale = scale;
}

static gpointer attach(DpPlotView *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), controller);
    return controller;
}

static void add_gestures(DpPlotView *self)
{
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas), "crosshair");

    GtkGestureSingle *drag = attach(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    dp_observe(drag, "drag-begin", on_drag_begin, self);
    dp_observe(drag, "drag-update", on_drag_update, self);
    dp_observe(drag, "drag-end", on_drag_end, self);
    dp_observe(drag, "cancel", cancel_drag, self);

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
static PlotPosition key_position(DpPlotView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    if (self->cursor_kind != CURSOR_NONE && plot_area_contains(&area, self->cursor, 0))
        return self->cursor;
    return (PlotPosition){area.x + area.width / 2, area.y + area.height / 2};
}

/* At an edge, the crosshair pushes the view along. */
static void move_crosshair(DpPlotView *self, double dx, double dy)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PlotPosition from = key_position(self), wanted = {from.x + dx, from.y + dy};
    PlotPosition reached = plot_area_clamp(&area, wanted, 0);
    move_cursor(self, CURSOR_CROSSHAIR, reached);
    if (!plot_area_contains(&area, wanted, 0))
        pan(self, wanted, reached);
}

static void zoom(DpPlotView *self, double factor)
{
    self->step_begins = TRUE;
    zoom_at(self, key_position(self), factor);
}

static gboolean escape(DpPlotView *self)
{
    if (self->drag != DRAG_NONE)
        cancel_drag(self);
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

static void press_enter(DpPlotView *self)
{
    if (!emit_pointed(self, key_position(self)))
        emit_at(self, "seed", key_position(self));
}

static gboolean on_key(DpPlotView *self, guint key, guint code, GdkModifierType state)
{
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
        press_enter(self);
    else if (key == GDK_KEY_BackSpace)
        g_signal_emit_by_name(self, "zoom-back");
    else if (key == GDK_KEY_Home)
        g_signal_emit_by_name(self, "zoom-reset");
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

/* The crosshair doubles as the sign that the keyboard has brought the focus here. */
static void on_state_changed(DpPlotView *self, GtkStateFlags before)
{
    GtkStateFlags now = gtk_widget_get_state_flags(GTK_WIDGET(self->canvas));
    GtkStateFlags by_keyboard = GTK_STATE_FLAG_FOCUSED | GTK_STATE_FLAG_FOCUS_VISIBLE;
    if (!(before & by_keyboard) && (now & by_keyboard) == by_keyboard &&
        gtk_widget_get_mapped(GTK_WIDGET(self)))
        move_crosshair(self, 0, 0);
    else if (before & ~now & GTK_STATE_FLAG_FOCUSED)
        escape(self);
}

static void add_keys(DpPlotView *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    dp_observe(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), keys);
    dp_observe(self->canvas, "state-flags-changed", on_state_changed, self);
}

static void snapshot_gesture(DpPlotView *self, GtkSnapshot *snapshot, const PlotArea *area)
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

static void take_labels(DpPlotView *self)
{
    g_autoptr(Scene) scene = dp_plot_canvas_make_scene(self->canvas);
    g_free(self->x_label);
    g_free(self->y_label);
    self->x_label = g_steal_pointer(&scene->x_label);
    self->y_label = g_steal_pointer(&scene->y_label);
}

void dp_plot_view_set_viewport(DpPlotView *self, const Viewport *viewport, const Viewport *whole)
{
    if (!viewport_equal(whole, &self->whole))
        cancel_drag(self);
    self->whole = *whole;
    dp_plot_canvas_set_viewport(self->canvas, viewport);
    take_labels(self);
    g_autofree char *description = dp_plot_describe(viewport, self->x_label, self->y_label);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    update_readout(self);

    gboolean zoomed = !viewport_equal(viewport, whole);
    if (!zoomed && gtk_widget_is_focus(self->reset_button))
        gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    gtk_widget_set_visible(self->reset_button, zoomed);
}

DpPlotCanvas *dp_plot_view_get_canvas(DpPlotView *self)
{
    return self->canvas;
}

void dp_plot_view_set_placeholder(DpPlotView *self, const char *text)
{
    if (text)
        gtk_label_set_text(self->placeholder, text);
    gtk_widget_set_visible(GTK_WIDGET(self->placeholder), text != NULL);
}

static void reset_zoom(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_signal_emit_by_name(widget, "zoom-reset");
}

static void dispose(GObject *object)
{
    DpPlotView *self = DP_PLOT_VIEW(object);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_pointer(&self->x_label, g_free);
    g_clear_pointer(&self->y_label, g_free);
    G_OBJECT_CLASS(dp_plot_view_parent_class)->dispose(object);
}

static void add_signals(DpPlotViewClass *klass)
{
    const char *const with_pointer[] = {"preview", "seed"};
    for (size_t i = 0; i < G_N_ELEMENTS(with_pointer); i++)
        g_signal_new(with_pointer[i], DP_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("zoom", DP_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_BOOLEAN);
    g_signal_new("pointed", DP_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
    dp_signal_new(klass, "zoom-back");
    dp_signal_new(klass, "zoom-reset");
    dp_signal_new(klass, "remove-latest");
}

static void dp_plot_view_class_init(DpPlotViewClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    add_signals(klass);

    g_type_ensure(DP_TYPE_PLOT_CANVAS);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/ui/plot-view.ui");
    gtk_widget_class_bind_template_child(widget, DpPlotView, canvas);
    gtk_widget_class_bind_template_child(widget, DpPlotView, readout);
    gtk_widget_class_bind_template_child(widget, DpPlotView, placeholder);
    gtk_widget_class_bind_template_child(widget, DpPlotView, hint);
    gtk_widget_class_bind_template_child(widget, DpPlotView, hint_box);
    gtk_widget_class_bind_template_child(widget, DpPlotView, reset_button);
    gtk_widget_class_install_action(widget, "plot.zoom-reset", NULL, reset_zoom);
}

static void dp_plot_view_init(DpPlotView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dp_observe(self->canvas, "overlay", snapshot_gesture, self);
    add_gestures(self);
    add_keys(self);
}
