#include "app/ui/measurement/fit-summary.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"
#include "tasks/fit/ratios.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpFitSummary, dp_fit_summary, DP, FIT_SUMMARY, AdwBin)

struct _DpFitSummary {
    AdwBin parent_instance;
    DpMeasurement *measurement;
    DpMeasurementStage stage; /* that it shows; every other change passes through another one */
};

G_DEFINE_FINAL_TYPE(DpFitSummary, dp_fit_summary, ADW_TYPE_BIN)

static const struct {
    const char *unit, *meaning;
} RATIOS[RATIO_COUNT] = {
    {"", N_("The coupling of the arms, over the upper arm’s inertia")},
    {"", N_("The lower arm’s inertia, over the upper arm’s")},
    {"/s²", N_("The weight that turns the upper arm, over its inertia")},
    {"/s²", N_("The weight that turns the lower arm, over the upper arm’s inertia")},
    {"/s", N_("Friction at the pivot, over the upper arm’s inertia")},
    {"/s", N_("Friction in the joint, over the upper arm’s inertia")},
};

char *dp_sentence_from(const char *message)
{
    if (!*message)
        return g_strdup("");
    return g_strdup_printf("%c%s%s", g_ascii_toupper(*message), message + 1,
                           g_str_has_suffix(message, ".") ? "" : ".");
}

static void add_text(GtkBox *box, const char *text, const char *style)
{
    GtkWidget *label = dp_label_new(text, style);
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 34,
                 NULL);
    gtk_box_append(box, label);
}

static void add_messages(GtkBox *box, const GPtrArray *messages, const char *style)
{
    for (guint i = 0; i < messages->len; i++) {
        g_autofree char *sentence = dp_sentence_from(messages->pdata[i]);
        add_text(box, sentence, style);
    }
}

/* To the second digit of the uncertainty. */
static char *format_fitted(Fitted fitted, const char *unit)
{
    int decimals = (int)fmin(fmax(1 - floor(log10(fitted.uncertainty)), 0), 8);
    return g_strdup_printf("%.*f ± %.*f%s%s", decimals, fitted.value, decimals,
                           fmax(fitted.uncertainty, 1e-8), *unit ? " " : "", unit);
}

/* Takes the value. */
static void add_row(GtkGrid *grid, int row, const char *name, char *value, const char *meaning)
{
    GtkWidget *labels[] = {dp_label_new(name, "dim-label"), dp_label_new(value, "numeric")};
    for (int column = 0; column < 2; column++) {
        gtk_widget_set_tooltip_text(labels[column], meaning);
        gtk_grid_attach(grid, labels[column], column, row, 1, 1);
    }
    g_free(value);
}

static void add_fit(GtkBox *box, const Fit *fit)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 10, NULL);
    for (Ratio i = 0; i < RATIO_COUNT; i++)
        add_row(grid, i, RATIO_NAMES[i], format_fitted(fit->ratios[i], RATIOS[i].unit),
                _(RATIOS[i].meaning));
    add_row(grid, RATIO_COUNT, "length1", format_fitted(fit->length1, "m"),
            _("From the pivot to the joint. Check it with a ruler: if it is wrong, so is the "
              "frame rate"));
    add_row(grid, RATIO_COUNT + 1, "rms", g_strdup_printf("%.3g mrad", 1000 * fit->rms),
            _("What is left between measurement and model"));
    add_messages(box, fit->warnings, "warning");
    add_text(box, _("Fit, with 95% intervals"), "heading");
    gtk_box_append(box, GTK_WIDGET(grid));
}

static void rebuild(DpFitSummary *self)
{
    const DpMeasurementInfo *info = dp_measurement_get_info(self->measurement);
    const Measurement *samples =
        dp_replay_get_measurement(dp_measurement_get_replay(self->measurement));
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    if (samples && info->refusal) {
        g_autofree char *refusal = dp_sentence_from(info->refusal);
        add_text(box, _("No fit"), "heading");
        add_text(box, refusal, "error");
    }
    if (info->result)
        add_fit(box, info->result->fit);
    if (samples) {
        add_text(box, _("How the file was understood"), "heading");
        if (info->result || info->refusal)
            gtk_widget_set_margin_top(gtk_widget_get_last_child(GTK_WIDGET(box)), 8);
        add_messages(box, samples->notes, NULL);
    }
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}

static void refresh(DpFitSummary *self)
{
    DpMeasurementStage stage = dp_measurement_get_stage(self->measurement);
    if (stage != self->stage)
        rebuild(self);
    self->stage = stage;
}

static void dp_fit_summary_class_init(DpFitSummaryClass *klass)
{
}

static void dp_fit_summary_init(DpFitSummary *self)
{
}

GtkWidget *dp_fit_summary_new(DpMeasurement *measurement)
{
    DpFitSummary *self = g_object_new(dp_fit_summary_get_type(), NULL);
    self->measurement = measurement;
    dp_observe(measurement, "changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
