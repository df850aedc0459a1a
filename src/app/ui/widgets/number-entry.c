#include "app/ui/widgets/number-entry.h"
#include "app/state/signals.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    FEWEST_DIGITS = 2,
    MOST_DIGITS = 6
};

struct _DpNumberEntry {
    GtkEntry parent_instance;
    GSettings *settings;
    DpNotifier *notifier;
    const DpNumberField *field;
    gpointer owner;
    char shown[NUMBER_TEXT_SIZE]; /* any other text is the user's */
};

G_DEFINE_FINAL_TYPE(DpNumberEntry, dp_number_entry, GTK_TYPE_ENTRY)

static guint edited_signal, entered_signal;

static const char *get_text(DpNumberEntry *self)
{
    return gtk_editable_get_text(GTK_EDITABLE(self));
}

static gboolean is_edited(DpNumberEntry *self)
{
    return !g_str_equal(get_text(self), self->shown);
}

static gboolean in_degrees(DpNumberEntry *self)
{
    return self->field->angular && !self->field->on_map &&
           g_settings_get_boolean(self->settings, "degrees");
}

static void on_text_changed(DpNumberEntry *self)
{
    g_signal_emit(self, edited_signal, 0);
}

static void show_number(DpNumberEntry *self)
{
    double value = self->field->get(self->owner, self->field);
    int room = gtk_editable_get_max_width_chars(GTK_EDITABLE(self));
    self->shown[0] = '\0';
    for (int digits = MOST_DIGITS; digits >= FEWEST_DIGITS && !isnan(value); digits--) {
        if (g_snprintf(self->shown, sizeof self->shown, "%.*g", digits,
                       in_degrees(self) ? value * 180 / G_PI : value) <= room)
            break;
    }
    if (!is_edited(self))
        return;
    g_signal_handlers_block_by_func(self, on_text_changed, NULL);
    gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
    g_signal_handlers_unblock_by_func(self, on_text_changed, NULL);
}

void dp_number_entry_refresh(DpNumberEntry *self)
{
    if (!is_edited(self))
        show_number(self);
}

static gboolean parse(DpNumberEntry *self, double *value, GError **error)
{
    const char *name = _(self->field->name);
    *value = 0;
    if (self->field->optional && !*get_text(self))
        return TRUE;
    if (!self->field->angular)
        return number_parse(get_text(self), name, value, error);
    if (self->field->per_time)
        return number_parse_rate(get_text(self), name, in_degrees(self), value, error);
    if (!number_parse_angle(get_text(self), name, in_degrees(self), value, error))
        return FALSE;
    g_autofree char *warning =
        in_degrees(self) ? NULL : number_warn_of_degrees(get_text(self), name, *value);
    if (warning)
        dp_notify(self->notifier, "%s", warning);
    return TRUE;
}

static gboolean commit(DpNumberEntry *self)
{
    if (!is_edited(self))
        return TRUE;
    g_autoptr(GError) error = NULL;
    double value;
    if (!parse(self, &value, &error) || !self->field->set(self->owner, self->field, value, &error))
        dp_notify(self->notifier, _("Not changed: %s"), error->message);
    show_number(self);
    return error == NULL;
}

static void on_enter(DpNumberEntry *self)
{
    if (commit(self))
        g_signal_emit(self, entered_signal, 0);
}

/* It sees only the keys that the text leaves to others, such as the window's shortcuts. */
static gboolean on_key_pressed(DpNumberEntry *self, guint key, guint code, GdkModifierType state,
                               GtkEventController *keys)
{
    if (key == GDK_KEY_Escape && is_edited(self)) {
        show_number(self);
        return GDK_EVENT_STOP;
    }
    if (!gdk_key_event_is_modifier(gtk_event_controller_get_current_event(keys)))
        commit(self);
    return GDK_EVENT_PROPAGATE;
}

static GtkWidget *pick_target(GdkEvent *event)
{
    GtkNative *native = gtk_native_get_for_surface(gdk_event_get_surface(event));
    double x, y, left, top;
    gdk_event_get_position(event, &x, &y);
    gtk_native_get_surface_transform(native, &left, &top);
    return gtk_widget_pick(GTK_WIDGET(native), x - left, y - top, GTK_PICK_DEFAULT);
}

static gboolean on_window_event(GtkWindow *window, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkWidget *entry = focus ? gtk_widget_get_parent(focus) : NULL;
    if ((type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) && DP_IS_NUMBER_ENTRY(entry)) {
        GtkWidget *target = pick_target(event);
        if (!target || gtk_widget_get_ancestor(target, DP_TYPE_NUMBER_ENTRY) != entry)
            commit(DP_NUMBER_ENTRY(entry));
    }
    return GDK_EVENT_PROPAGATE;
}

void dp_number_entries_watch_clicks(GtkWindow *window)
{
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    dp_observe(events, "event", on_window_event, window);
    gtk_widget_add_controller(GTK_WIDGET(window), events);
}

static void dp_number_entry_class_init(DpNumberEntryClass *klass)
{
    edited_signal = dp_signal_new(klass, "edited");
    entered_signal = dp_signal_new(klass, "entered");
}

static void dp_number_entry_init(DpNumberEntry *self)
{
    gtk_editable_set_width_chars(GTK_EDITABLE(self), 10);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(self), 10);
    gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
}

void dp_number_entry_bind(DpNumberEntry *self, GSettings *settings, DpNotifier *notifier,
                          const DpNumberField *field, gpointer owner)
{
    self->settings = settings;
    self->notifier = notifier;
    self->field = field;
    self->owner = owner;
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), _(field->tooltip));
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(field->name), -1);

    GtkEventController *focus = gtk_event_controller_focus_new();
    dp_observe(focus, "leave", commit, self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    dp_observe(keys, "key-pressed", on_key_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect(self, "changed", G_CALLBACK(on_text_changed), NULL);
    g_signal_connect(self, "activate", G_CALLBACK(on_enter), NULL);
    g_signal_connect(self, "map", G_CALLBACK(show_number), NULL);
    if (field->angular)
        dp_observe(settings, "changed::degrees", show_number, self);
}
