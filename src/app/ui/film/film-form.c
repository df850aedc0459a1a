#include "app/ui/film/film-form.h"
#include "app/state/signals.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/number-entry.h"
#include "base/failure.h"

#include <glib/gi18n.h>

static const double SPEEDS[] = {1. / 16, 1. / 8, 1. / 4, 1. / 2, 1, 2, 4, 8, 16, 64, 256};
static const struct {
    int width, height;
} SIZES[] = {{640, 360}, {1280, 720}, {1920, 1080}, {3840, 2160}, {480, 480}, {1080, 1080}};

struct _DpFilmForm {
    AdwBin parent_instance;
    GPtrArray *subjects;
    DpFilmSubject *subject;
    DpFilmStyle style;
    GSettings *settings;
    gboolean showing; /* the widgets are being set, and not by the user */

    GtkWidget *map_row, *title_row, *energy_row, *length_row, *speed_row;
    GtkDropDown *film, *speed, *size;
    GtkSwitch *with_map, *has_title;
    DpNumberEntry *first_energy, *last_energy;
    GtkSpinButton *length, *fps;
    DpChoice *format, *dark;
};

G_DEFINE_FINAL_TYPE(DpFilmForm, dp_film_form, ADW_TYPE_BIN)

static guint changed_signal;

const DpFilmSubject *dp_film_form_get_subject(DpFilmForm *self)
{
    return self->subject;
}

FilmSpec dp_film_form_get_spec(DpFilmForm *self)
{
    return dp_film_subject_get_spec(self->subject, &self->style);
}

static void show_subject(DpFilmForm *self)
{
    DpFilmSubject *subject = self->subject;
    gtk_widget_set_visible(self->map_row, subject->may_show_map);
    gboolean is_untitled =
        subject->spec.kind == FILM_MOTION && !dp_film_subject_is_periodic(subject);
    gtk_widget_set_visible(self->title_row, !subject->canvas && !is_untitled);
    gtk_widget_set_visible(self->energy_row, subject->spec.kind == FILM_SWEEP);
    gtk_widget_set_visible(self->length_row, !dp_film_subject_is_periodic(subject));
    gtk_widget_set_visible(self->speed_row, subject->pace > 0);
    gtk_switch_set_active(self->with_map, subject->spec.with_map);
    gtk_spin_button_set_value(self->length, subject->spec.seconds);

    guint speed = 0;
    while (speed + 1 < G_N_ELEMENTS(SPEEDS) && SPEEDS[speed] < subject->speed)
        speed++;
    subject->speed = SPEEDS[speed];
    gtk_drop_down_set_selected(self->speed, speed);
}

static void show_style(DpFilmForm *self)
{
    const FilmOptions options = self->style.options;
    dp_choice_set_selected(self->format, options.format);
    dp_choice_set_selected(self->dark, self->style.dark);
    gtk_switch_set_active(self->has_title, self->style.has_title);
    guint size = G_N_ELEMENTS(SIZES) - 1;
    while (size > 0 && (SIZES[size].width != options.width || SIZES[size].height != options.height))
        size--;
    gtk_drop_down_set_selected(self->size, size);
    self->style.options.width = SIZES[size].width;
    self->style.options.height = SIZES[size].height;
    gtk_spin_button_set_range(self->fps, 1,
                              options.format == FILM_GIF ? FILM_MAX_GIF_FPS : FILM_MAX_FPS);
    gtk_spin_button_set_value(self->fps, options.fps);
    self->style.options.fps = gtk_spin_button_get_value_as_int(self->fps);
}

static void show(DpFilmForm *self)
{
    self->showing = TRUE;
    show_subject(self);
    show_style(self);
    self->showing = FALSE;
    g_signal_emit(self, changed_signal, 0);
}

/* A size or a rate that the user has left alone follows the format. */
static void change_format(FilmOptions *options, FilmFormat format)
{
    FilmOptions before = film_options_default(options->format),
                after = film_options_default(format);
    options->format = format;
    if (options->width == before.width && options->height == before.height) {
        options->width = after.width;
        options->height = after.height;
    }
    if (options->fps == before.fps)
        options->fps = after.fps;
}

static DpFilmStyle load_style(GSettings *settings)
{
    DpFilmStyle style = {
        {g_settings_get_enum(settings, "format"), .fps = g_settings_get_int(settings, "fps")},
        g_settings_get_enum(settings, "style"),
        g_settings_get_boolean(settings, "title")};
    g_settings_get(settings, "size", "(ii)", &style.options.width, &style.options.height);
    return style;
}

static void save_style(GSettings *settings, const DpFilmStyle *style)
{
    g_settings_set_enum(settings, "format", style->options.format);
    g_settings_set(settings, "size", "(ii)", style->options.width, style->options.height);
    g_settings_set_int(settings, "fps", style->options.fps);
    g_settings_set_enum(settings, "style", style->dark);
    g_settings_set_boolean(settings, "title", style->has_title);
}

static void on_edited(DpFilmForm *self)
{
    if (self->showing)
        return;
    DpFilmSubject *subject = self->subject;
    subject->spec.with_map = gtk_switch_get_active(self->with_map);
    subject->spec.seconds = gtk_spin_button_get_value(self->length);
    subject->speed = SPEEDS[gtk_drop_down_get_selected(self->speed)];
    self->subject = self->subjects->pdata[gtk_drop_down_get_selected(self->film)];

    FilmOptions *options = &self->style.options;
    options->width = SIZES[gtk_drop_down_get_selected(self->size)].width;
    options->height = SIZES[gtk_drop_down_get_selected(self->size)].height;
    options->fps = gtk_spin_button_get_value_as_int(self->fps);
    change_format(options, dp_choice_get_selected(self->format));
    self->style.dark = (gboolean)dp_choice_get_selected(self->dark);
    self->style.has_title = gtk_switch_get_active(self->has_title);
    show(self);
    save_style(self->settings, &self->style);
}

static double *find_energy(DpFilmForm *self, const DpNumberField *field)
{
    return G_STRUCT_MEMBER_P(&self->subject->spec, field->offset);
}

static double get_energy(gpointer self, const DpNumberField *field)
{
    return *find_energy(self, field);
}

static gboolean set_energy(gpointer form, const DpNumberField *field, double energy, GError **error)
{
    DpFilmForm *self = form;
    PendulumError reason;
    if (!model_check_energy(&self->subject->spec.plane.model, energy, &reason))
        return fail_with_reason(error, &reason);
    *find_energy(self, field) = energy;
    g_signal_emit(self, changed_signal, 0);
    return TRUE;
}

static const DpNumberField FIRST_ENERGY = {N_("First energy"), N_("Where the sweep begins"),
                                           get_energy, set_energy,
                                           offsetof(FilmSpec, plane.energy)};
static const DpNumberField LAST_ENERGY = {N_("Last energy"), N_("Where the sweep ends"), get_energy,
                                          set_energy, offsetof(FilmSpec, last_energy)};

static GtkStringList *list_of(GtkDropDown *chooser)
{
    g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
    gtk_drop_down_set_model(chooser, G_LIST_MODEL(list));
    return GTK_STRING_LIST(gtk_drop_down_get_model(chooser));
}

static void finalize(GObject *object)
{
    g_clear_object(&DP_FILM_FORM(object)->settings);
    G_OBJECT_CLASS(dp_film_form_parent_class)->finalize(object);
}

static void dp_film_form_class_init(DpFilmFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    g_type_ensure(DP_TYPE_CHOICE);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/film-form.ui");
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, map_row);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, energy_row);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, length_row);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, speed_row);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, film);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, speed);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, size);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, with_map);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, first_energy);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, last_energy);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, length);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, fps);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, format);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, dark);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, title_row);
    gtk_widget_class_bind_template_child(widget_class, DpFilmForm, has_title);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

static void dp_film_form_init(DpFilmForm *self)
{
    self->showing = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkStringList *speeds = list_of(self->speed), *sizes = list_of(self->size);
    for (size_t i = 0; i < G_N_ELEMENTS(SPEEDS); i++)
        gtk_string_list_take(speeds, SPEEDS[i] < 1 ? g_strdup_printf("1/%g×", 1 / SPEEDS[i])
                                                   : g_strdup_printf("%g×", SPEEDS[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
        gtk_string_list_take(sizes, g_strdup_printf("%d × %d", SIZES[i].width, SIZES[i].height));
}

void dp_film_form_bind(DpFilmForm *self, const DpFilmSubjects *subjects, GSettings *preferences,
                       DpNotifier *notifier)
{
    self->subjects = subjects->all;
    self->subject = subjects->all->pdata[subjects->fitting];
    self->settings = g_settings_get_child(preferences, "film");
    self->style = load_style(self->settings);
    GtkStringList *titles = list_of(self->film);
    for (guint i = 0; i < self->subjects->len; i++)
        gtk_string_list_append(titles, ((DpFilmSubject *)self->subjects->pdata[i])->title);
    gtk_drop_down_set_selected(self->film, subjects->fitting);
    dp_number_entry_bind(self->first_energy, preferences, notifier, &FIRST_ENERGY, self);
    dp_number_entry_bind(self->last_energy, preferences, notifier, &LAST_ENERGY, self);

    if (!film_format_check_encoder(FILM_MP4, NULL)) {
        change_format(&self->style.options, FILM_FRAMES);
        gtk_widget_set_sensitive(GTK_WIDGET(self->format), FALSE);
    }
    show(self);
}
