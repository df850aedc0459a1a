#include "app/ui/measurement/format-form.h"
#include "base/failure.h"
#include "base/number.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpFormatForm, dp_format_form, DP, FORMAT_FORM, GtkBox)

struct _DpFormatForm {
    GtkBox parent_instance;
    DpMeasurement *measurement;
    GtkWidget *quote;
    GtkLabel *first_lines, *problem;
    GtkEditable *columns, *rate, *gravity;
};

G_DEFINE_FINAL_TYPE(DpFormatForm, dp_format_form, GTK_TYPE_BOX)

/* What the user gave, or else what was understood. */
static const char *get_columns(DpFormatForm *self)
{
    const char *own = dp_measurement_get_info(self->measurement)->columns;
    const Measurement *samples =
        dp_replay_get_measurement(dp_measurement_get_replay(self->measurement));
    return own ? own : samples ? samples->columns : "";
}

static void show_number(GtkEditable *entry, double value)
{
    char text[NUMBER_TEXT_SIZE] = "";
    if (value > 0)
        number_format(value, text);
    gtk_editable_set_text(entry, text);
}

/* Each time that it comes into view. */
static void fill(DpFormatForm *self)
{
    const DpMeasurementInfo *info = dp_measurement_get_info(self->measurement);
    gtk_label_set_text(self->first_lines, info->first_lines ? info->first_lines : "");
    gtk_widget_set_visible(self->quote, info->first_lines != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), FALSE);
    gtk_editable_set_text(self->columns, get_columns(self));
    show_number(self->rate, info->rate);
    show_number(self->gravity, info->gravity);
}

/* An empty entry leaves the value as it is. */
static gboolean read_number(GtkEditable *entry, const char *name, double *value, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    return !*text ||
           (number_parse(text, name, value, error) &&
            (*value > 0 || fail(error, FAILURE_BAD_INPUT, _("%s must be above 0"), name)));
}

static void apply(DpFormatForm *self)
{
    g_autofree char *columns = g_strstrip(g_strdup(gtk_editable_get_text(self->columns)));
    MeasurementFormat format = {*columns ? columns : NULL};
    /* Untouched, they stay the file's own, whose titles may give units. */
    if (g_str_equal(columns, get_columns(self)))
        format.columns = dp_measurement_get_info(self->measurement)->columns;
    double gravity = STANDARD_GRAVITY;
    g_autoptr(GError) error = NULL;
    if (read_number(self->rate, _("The rate"), &format.rate, &error) &&
        read_number(self->gravity, _("Gravity"), &gravity, &error)) {
        dp_measurement_correct(self->measurement, &format, gravity);
        return;
    }
    gtk_label_set_text(self->problem, error->message);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), TRUE);
}

static void close_file(DpFormatForm *self)
{
    dp_measurement_close(self->measurement);
}

static void open_another(DpFormatForm *self)
{
    GtkWidget *popover = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER);
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
    gtk_widget_activate_action(GTK_WIDGET(self), "win.open-measurement", NULL);
}

static void dp_format_form_class_init(DpFormatFormClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/ui/format-form.ui");
    gtk_widget_class_bind_template_child(widget, DpFormatForm, quote);
    gtk_widget_class_bind_template_child(widget, DpFormatForm, first_lines);
    gtk_widget_class_bind_template_child(widget, DpFormatForm, problem);
    gtk_widget_class_bind_template_child(widget, DpFormatForm, columns);
    gtk_widget_class_bind_template_child(widget, DpFormatForm, rate);
    gtk_widget_class_bind_template_child(widget, DpFormatForm, gravity);
    gtk_widget_class_bind_template_callback(widget, apply);
    gtk_widget_class_bind_template_callback(widget, close_file);
    gtk_widget_class_bind_template_callback(widget, open_another);
}

static void dp_format_form_init(DpFormatForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "map", G_CALLBACK(fill), NULL);
}

GtkWidget *dp_format_form_new(DpMeasurement *measurement)
{
    DpFormatForm *self = g_object_new(dp_format_form_get_type(), NULL);
    self->measurement = measurement;
    return GTK_WIDGET(self);
}
