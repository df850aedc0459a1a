/* The keyboard on a plot. */
#include "app/state/signals.h"
#include "app/ui/plot/plot-view-private.h"

static const double STEP = 10, FINE_STEP = 1; /* logical pixels */
static const double ZOOM_PER_KEY = 2;

/* Where the keys act: at the crosshair or the pointer, or else in the middle. */
static PlotPosition aim(DpPlotView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    if (self->cursor_kind != DP_CURSOR_NONE && plot_area_contains(&area, self->cursor, 0))
        return self->cursor;
    return (PlotPosition){area.x + area.width / 2, area.y + area.height / 2};
}

/* At an edge, the crosshair pushes the view along. */
static void move_crosshair(DpPlotView *self, double dx, double dy)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PlotPosition from = aim(self), wanted = {from.x + dx, from.y + dy};
    PlotPosition reached = plot_area_clamp(&area, wanted, 0);
    dp_plot_view_move_cursor(self, DP_CURSOR_CROSSHAIR, reached);
    if (!plot_area_contains(&area, wanted, 0))
        dp_plot_view_pan(self, wanted, reached);
}

static void zoom(DpPlotView *self, double factor)
{
    self->step_begins = TRUE;
    dp_plot_view_zoom_at(self, aim(self), factor);
}

static gboolean escape(DpPlotView *self)
{
    if (self->drag != DP_DRAG_NONE)
        dp_plot_view_cancel_drag(self);
    else if (self->cursor_kind == DP_CURSOR_CROSSHAIR)
        dp_plot_view_move_cursor(self, DP_CURSOR_NONE, self->cursor);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

/* Gives the keypad's keys the names of their twins. */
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
    if (!dp_plot_view_offer(self, aim(self)))
        dp_plot_view_emit_at(self, "seed", aim(self));
}

static gboolean on_key(DpPlotView *self, guint key, guint code, GdkModifierType state)
{
    if (key == GDK_KEY_Escape)
        return escape(self);
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
        return GDK_EVENT_PROPAGATE;

    double step = state & GDK_SHIFT_MASK ? FINE_STEP : STEP;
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

void dp_plot_view_add_keys(DpPlotView *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    dp_observe(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), keys);
    dp_observe(self->canvas, "state-flags-changed", on_state_changed, self);
}
