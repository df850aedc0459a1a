#include "app/ui/export/figure-form.h"
#include "app/state/signals.h"
#include "app/ui/export/figure-settings.h"
#include "app/ui/widgets/choice.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    TITLE_AUTOMATIC,
    TITLE_OWN,
    TITLE_NONE
};

static const struct {
    const char *name;
    double width, height;
    FigureUnit unit;
} PRESETS[] = {
    {N_("Screen"), 1600, 1200, FIGURE_PIXELS},       {N_("One Column"), 86, 0, FIGURE_MILLIMETRES},
    {N_("Two Columns"), 178, 0, FIGURE_MILLIMETRES}, {N_("Slide"), 1920, 1080, FIGURE_PIXELS},
    {N_("Poster"), 594, 0, FIGURE_MILLIMETRES},
};
static const guint CUSTOM = G_N_ELEMENTS(PRESETS);

/* The first step up from 0, which stands for Auto, leads to `usual`. */
typedef struct {
    double least, most, step;
    guint digits;
    double usual;
} Range;

static const Range SIDES[] = {
    [FIGURE_PIXELS] = {100, FIGURE_MAX_SIDE, 100, 0},
    [FIGURE_MILLIMETRES] = {10, 5000, 1, 1, 65},
    [FIGURE_INCHES] = {0.4, 200, 0.1, 3, 2.5},
};
static const Range FONT_SIZES = {0, 200, 0.5, 2, 8}, POINT_SIZES = {0, 20, 0.1, 2, 0.5},
                   RESOLUTIONS = {0, 4800, 50, 0, 300};

struct _DpFigureForm {
    AdwBin parent_instance;
    GSettings *preferences, *settings;
    FigureUnit shown_unit;
    gboolean showing; /* the controls follow the settings, and not the other way round */

    DpChoice *format, *style, *titling, *angles, *axis_units;
    GtkDropDown *preset, *unit;
    GtkSpinButton *width, *height, *font_size, *point_size, *dpi;
    GtkEditable *title;
    GtkWidget *backdrop, *mirror, *mono, *legend, *vector_points;
    GtkWidget *title_row, *backdrop_row, *mirror_row, *vector_row;
};

G_DEFINE_FINAL_TYPE(DpFigureForm, dp_figure_form, ADW_TYPE_BIN)

static gboolean show_number(GtkSpinButton *button)
{
    double value = gtk_spin_button_get_value(button);
    g_autofree char *text = value == 0 ? g_strdup(_("Auto")) : g_strdup_printf("%.6g", value);
    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(button))))
        gtk_editable_set_text(GTK_EDITABLE(button), text);
    return TRUE;
}

static int read_number(GtkSpinButton *button, double *value)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(button));
    if (!*text || g_ascii_strcasecmp(text, _("Auto")) == 0)
        *value = 0;
    else if (!number_parse(text, "", value, NULL))
        *value = gtk_spin_button_get_value(button);
    return TRUE;
}

/* It comes before the new value is shown. */
static gboolean leave_auto(GtkSpinButton *button, const Range *range)
{
    if (range->usual > 0 && gtk_spin_button_get_value(button) == range->step &&
        g_str_equal(gtk_editable_get_text(GTK_EDITABLE(button)), _("Auto")))
        gtk_spin_button_set_value(button, range->usual);
    return FALSE;
}

static void set_range(GtkSpinButton *button, const Range *range, gboolean may_be_auto)
{
    GtkAdjustment *adjustment = gtk_spin_button_get_adjustment(button);
    gtk_spin_button_set_digits(button, range->digits);
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment),
                             may_be_auto ? 0 : range->least, range->most, range->step,
                             10 * range->step, 0);
}

static void show_size(DpFigureForm *self, const FigureOptions *size)
{
    guint preset = 0;
    while (preset < CUSTOM &&
           (PRESETS[preset].width != size->width || PRESETS[preset].height != size->height ||
            PRESETS[preset].unit != size->unit))
        preset++;
    self->showing = TRUE;
    self->shown_unit = size->unit;
    gtk_drop_down_set_selected(self->preset, preset);
    gtk_drop_down_set_selected(self->unit, size->unit);
    set_range(self->width, &SIDES[size->unit], FALSE);
    set_range(self->height, &SIDES[size->unit], size->unit != FIGURE_PIXELS);
    gtk_spin_button_set_value(self->width, size->width);
    gtk_spin_button_set_value(self->height, size->height);
    self->showing = FALSE;
}

static FigureOptions get_size(DpFigureForm *self)
{
    double power = pow(10, SIDES[self->shown_unit].digits);
    return (FigureOptions){.width = round(gtk_spin_button_get_value(self->width) * power) / power,
                           .height = round(gtk_spin_button_get_value(self->height) * power) / power,
                           .unit = self->shown_unit};
}

/* Through the controls, which keep it in range. */
static void set_size(DpFigureForm *self, const FigureOptions *wanted)
{
    show_size(self, wanted);
    FigureOptions size = get_size(self);
    show_size(self, &size);
    dp_figure_settings_write_size(self->preferences, &size);
}

static void on_side_changed(DpFigureForm *self)
{
    FigureOptions size = get_size(self);
    if (self->showing)
        return;
    const Range *range = &SIDES[size.unit];
    if (size.height == range->step && range->usual > 0)
        size.height = range->usual;
    set_size(self, &size);
}

static void on_preset_chosen(DpFigureForm *self)
{
    guint i = gtk_drop_down_get_selected(self->preset);
    if (self->showing || i >= CUSTOM)
        return;
    g_settings_reset(self->settings, "dpi");
    set_size(self, &(FigureOptions){.width = PRESETS[i].width,
                                    .height = PRESETS[i].height,
                                    .unit = PRESETS[i].unit});
}

/* The figure keeps its size. */
static void on_unit_chosen(DpFigureForm *self)
{
    if (self->showing)
        return;
    double dpi = g_settings_get_double(self->settings, "dpi");
    const double per_inch[] = {[FIGURE_PIXELS] = dpi > 0 ? dpi : RESOLUTIONS.usual,
                               [FIGURE_MILLIMETRES] = 25.4,
                               [FIGURE_INCHES] = 1};
    FigureOptions size = get_size(self);
    size.unit = gtk_drop_down_get_selected(self->unit);
    if (size.unit == FIGURE_PIXELS && size.height == 0)
        size.height = 0.75 * size.width;
    size.width *= per_inch[size.unit] / per_inch[self->shown_unit];
    size.height *= per_inch[size.unit] / per_inch[self->shown_unit];
    set_size(self, &size);
}

static void on_title_changed(DpFigureForm *self)
{
    const char *const titles[] = {
        [TITLE_OWN] = gtk_editable_get_text(self->title), [TITLE_NONE] = ""};
    g_settings_set(self->settings, "title", "ms", titles[dp_choice_get_selected(self->titling)]);
}

static void on_titling_chosen(DpFigureForm *self)
{
    gboolean own = dp_choice_get_selected(self->titling) == TITLE_OWN;
    gtk_widget_set_visible(self->title_row, own);
    if (own)
        gtk_widget_grab_focus(GTK_WIDGET(self->title));
    on_title_changed(self);
}

static void bind_title(DpFigureForm *self, const char *title)
{
    gboolean own = title && *title;
    dp_choice_set_selected(self->titling, own ? TITLE_OWN : title ? TITLE_NONE : TITLE_AUTOMATIC);
    gtk_editable_set_text(self->title, own ? title : "");
    gtk_widget_set_visible(self->title_row, own);
    dp_observe(self->titling, "notify::selected", on_titling_chosen, self);
    dp_observe(self->title, "changed", on_title_changed, self);
}

static void on_choice_changed(DpFigureForm *self)
{
    g_settings_set_enum(self->settings, "format", (int)dp_choice_get_selected(self->format));
    g_settings_set_enum(self->settings, "style", (int)dp_choice_get_selected(self->style));
    g_settings_set_enum(self->settings, "axis-units",
                        (int)dp_choice_get_selected(self->axis_units));
    g_settings_set_boolean(self->settings, "degrees", dp_choice_get_selected(self->angles) == 1);
    gtk_widget_set_sensitive(self->vector_row, dp_choice_get_selected(self->format) != FIGURE_PNG);
}

static void bind_choices(DpFigureForm *self, const FigureOptions *options)
{
    dp_choice_set_selected(self->format, options->format);
    dp_choice_set_selected(self->style, options->dark);
    dp_choice_set_selected(self->angles, options->degrees);
    dp_choice_set_selected(self->axis_units, g_settings_get_enum(self->settings, "axis-units"));
    gtk_widget_set_sensitive(self->vector_row, options->format != FIGURE_PNG);
    DpChoice *choices[] = {self->format, self->style, self->angles, self->axis_units};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        dp_observe(choices[i], "notify::selected", on_choice_changed, self);
}

static void bind_number(DpFigureForm *self, const char *key, GtkSpinButton *button,
                        const Range *range)
{
    set_range(button, range, TRUE);
    g_signal_connect(button, "output", G_CALLBACK(leave_auto), (gpointer)range);
    g_settings_bind(self->settings, key, button, "value", G_SETTINGS_BIND_DEFAULT);
}

static void bind_switch(GSettings *settings, const char *key, GtkWidget *widget)
{
    g_settings_bind(settings, key, widget, "active", G_SETTINGS_BIND_DEFAULT);
}

void dp_figure_form_bind(DpFigureForm *self, GSettings *preferences)
{
    self->preferences = g_object_ref(preferences);
    self->settings = g_settings_get_child(preferences, "export");
    FigureOptions options = dp_figure_settings_read(preferences);
    g_autofree char *title = (char *)options.title;
    bind_choices(self, &options);
    bind_title(self, title);
    bind_number(self, "font-size", self->font_size, &FONT_SIZES);
    bind_number(self, "point-size", self->point_size, &POINT_SIZES);
    bind_number(self, "dpi", self->dpi, &RESOLUTIONS);
    bind_switch(self->settings, "backdrop", self->backdrop);
    bind_switch(self->settings, "mono", self->mono);
    bind_switch(self->settings, "legend", self->legend);
    bind_switch(self->settings, "vector-points", self->vector_points);
    bind_switch(preferences, "mirror", self->mirror);

    show_size(self, &options);
    dp_observe(self->width, "value-changed", on_side_changed, self);
    dp_observe(self->height, "value-changed", on_side_changed, self);
    dp_observe(self->preset, "notify::selected", on_preset_chosen, self);
    dp_observe(self->unit, "notify::selected", on_unit_chosen, self);
}

void dp_figure_form_set_traits(DpFigureForm *self, DpSubjectTraits traits)
{
    gtk_widget_set_visible(self->backdrop_row, (traits & DP_SUBJECT_BACKDROP) != 0);
    gtk_widget_set_visible(self->mirror_row, (traits & DP_SUBJECT_CROSSINGS) != 0);
    gtk_widget_set_visible(self->vector_row, (traits & DP_SUBJECT_CROSSINGS) != 0);
}

void dp_figure_form_commit(DpFigureForm *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    GtkWidget *button = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON) : NULL;
    if (button)
        gtk_spin_button_update(GTK_SPIN_BUTTON(button));
}

static void finalize(GObject *object)
{
    DpFigureForm *self = DP_FIGURE_FORM(object);
    g_clear_object(&self->settings);
    g_clear_object(&self->preferences);
    G_OBJECT_CLASS(dp_figure_form_parent_class)->finalize(object);
}

static void dp_figure_form_class_init(DpFigureFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(DP_TYPE_CHOICE);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/figure-form.ui");
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, format);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, style);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, titling);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, angles);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, axis_units);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, preset);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, unit);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, width);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, height);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, font_size);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, point_size);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, dpi);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, title);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, backdrop);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, mirror);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, mono);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, legend);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, vector_points);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, title_row);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, backdrop_row);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, mirror_row);
    gtk_widget_class_bind_template_child(widget_class, DpFigureForm, vector_row);
}

static void dp_figure_form_init(DpFigureForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (guint i = 0; i <= CUSTOM; i++)
        gtk_string_list_append(names, i < CUSTOM ? _(PRESETS[i].name) : _("Custom"));
    gtk_drop_down_set_model(self->preset, G_LIST_MODEL(names));

    GtkSpinButton *buttons[] = {self->width, self->height, self->font_size, self->point_size,
                                self->dpi};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        g_signal_connect_after(buttons[i], "output", G_CALLBACK(show_number), NULL);
        g_signal_connect(buttons[i], "input", G_CALLBACK(read_number), NULL);
        show_number(buttons[i]);
    }
}
