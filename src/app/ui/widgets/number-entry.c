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
    const DpField *field;
    gpointer owner;
    char shown[NUMBER_TEXT_SIZE]; /* any other text is the user's */
};

G_DEFINE_FINAL_TYPE(DpNumberEntry, dp_number_entry, GTK_TYPE_ENTRY)

static guint entered_signal;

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
    if (is_edited(self))
        gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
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

static void dp_number_entry_class_init(DpNumberEntryClass *klass)
{
    entered_signal = dp_signal_new(klass, "entered");
}

static void dp_number_entry_init(DpNumberEntry *self)
{
    gtk_editable_set_width_chars(GTK_EDITABLE(self), 10);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(self), 10);
    gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
}

void dp_number_entry_bind(DpNumberEntry *self, GSettings *settings, DpNotifier *notifier,
                          const DpField *field, gpointer owner)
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
    g_signal_connect(self, "activate", G_CALLBACK(on_enter), NULL);
    g_signal_connect(self, "map", G_CALLBACK(show_number), NULL);
    if (field->angular)
        dp_observe(settings, "changed::degrees", show_number, self);
}
