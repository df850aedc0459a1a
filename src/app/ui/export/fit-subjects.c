/* A measurement beside its fitted model. */
#include "app/ui/export/command-line.h"
#include "app/ui/export/subject.h"
#include "base/failure.h"
#include "store/output.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    ANGLES = 1 << 0,
    RESIDUALS = 1 << 1,
    ENERGY = 1 << 2,
    ALL_GRAPHS = ANGLES | RESIDUALS | ENERGY,
};

typedef struct {
    Measurement *samples;
    DpFitResult *result; /* may be NULL */
    double chosen;       /* the moment at which the model starts */
    Viewport limits;
} Comparison;

static const char *explain_no_samples(const DpExportScope *scope)
{
    return dp_replay_get_measurement(dp_measurement_get_replay(scope->workspace->measurement))
               ? NULL
               : _("Open a measurement of a real pendulum first.");
}

static const char *explain_no_fit(const DpExportScope *scope)
{
    if (dp_measurement_get_info(scope->workspace->measurement)->result)
        return NULL;
    return explain_no_samples(scope) ? explain_no_samples(scope) : _("Press Fit first.");
}

/* The zoom, or else the time of a prediction that the user has started later. */
static Viewport get_limits(const DpExport *export)
{
    DpReplay *replay = dp_measurement_get_replay(export->scope.workspace->measurement);
    const Measurement *samples = dp_replay_get_measurement(replay);
    const Prediction *prediction = dp_replay_get_prediction(replay);
    Viewport limits = dp_subject_get_zoom(export);
    if (isnan(limits.x_min) && export->subject->variant & ANGLES && prediction &&
        dp_replay_get_chosen(replay) > samples->samples[0].time) {
        g_autoptr(Graph) graph = comparison_graph_angles(samples, prediction, FALSE);
        limits.x_min = samples->samples[prediction->first].time;
        limits.x_max = graph_fit(graph).x_max;
    }
    return limits;
}

static void comparison_free(gpointer data)
{
    Comparison *self = data;
    g_clear_pointer(&self->samples, measurement_unref);
    g_clear_pointer(&self->result, dp_fit_result_unref);
    g_free(self);
}

static void keep_comparison(DpExport *export)
{
    DpMeasurement *measurement = export->scope.workspace->measurement;
    DpReplay *replay = dp_measurement_get_replay(measurement);
    DpFitResult *result = dp_measurement_get_info(measurement)->result;
    Comparison comparison = {measurement_ref(dp_replay_get_measurement(replay)),
                             result ? dp_fit_result_ref(result) : NULL,
                             dp_replay_get_chosen(replay), get_limits(export)};
    export->data = g_memdup2(&comparison, sizeof comparison);
    export->free_data = comparison_free;
}

static gboolean finish_figure(DpExport *export, const Monitor *monitor, GError **error)
{
    const Comparison *self = export->data;
    const Viewport *limits = &self->limits;
    const Fit *fit = self->result ? self->result->fit : NULL;
    g_autoptr(Prediction) prediction = fit ? prediction_new(fit, self->chosen) : NULL;
    if (export->subject->variant & ANGLES)
        dp_subject_add_graph(export,
                             isnan(limits->x_min)
                                 ? comparison_graph_angles(self->samples, prediction, FALSE)
                                 : comparison_graph_angles_between(self->samples, prediction,
                                                                   limits->x_min, limits->x_max,
                                                                   FALSE),
                             limits);
    if (export->subject->variant & RESIDUALS)
        dp_subject_add_graph(export, comparison_graph_residuals(fit), limits);
    if (export->subject->variant & ENERGY)
        dp_subject_add_graph(export, comparison_graph_energy(fit), limits);
    return TRUE;
}

static gboolean make_figure(DpExport *export, GError **error)
{
    keep_comparison(export);
    export->finish = finish_figure;
    return TRUE;
}

static gboolean finish_numbers(DpExport *export, const Monitor *monitor, GError **error)
{
    const Comparison *self = export->data;
    const Fit *fit = self->result ? self->result->fit : NULL;
    g_autoptr(Prediction) prediction = fit ? prediction_new(fit, self->chosen) : NULL;
    return export->subject->of
               ? comparison_table_write(export->path, self->samples, fit, prediction, error)
               : fit_table_write(export->path, fit, prediction, error);
}

static gboolean write_numbers(DpExport *export, GError **error)
{
    keep_comparison(export);
    export->finish = finish_numbers;
    const char *input = dp_measurement_get_info(export->scope.workspace->measurement)->path;
    return !output_is_same_file(export->path, input) ||
           fail(error, FAILURE_BAD_INPUT, _("the table would replace the measurement"));
}

static gboolean spell_command(DpExport *export, GString *command, const char **caveat,
                              GError **error)
{
    const DpMeasurementInfo *info = dp_measurement_get_info(export->scope.workspace->measurement);
    g_autofree char *path = g_canonicalize_filename(info->path, NULL);
    g_string_append(command, " fit");
    dp_command_add_word(command, path);
    if (info->columns)
        dp_command_add_text(command, "columns", info->columns);
    if (info->rate > 0)
        dp_command_add_number(command, "rate", info->rate);
    if (info->gravity != STANDARD_GRAVITY)
        dp_command_add_number(command, "gravity", info->gravity);
    if (export->subject->of)
        dp_command_add_text(command, "of", export->subject->of);
    Viewport limits = get_limits(export);
    dp_command_add_view(command, &limits);
    if (!info->result)
        *caveat = _("It also fits a model, and draws that.");
    else if (export->subject->variant & ANGLES && !isnan(limits.y_min))
        *caveat = _("It starts the model at the left edge of the graph.");
    return TRUE;
}

#define METHODS make_figure, write_numbers, spell_command

const DpSubject DP_FIT_SUBJECTS[] = {
    {"fit", N_("Fit"), 0, ALL_GRAPHS, explain_no_fit, METHODS, "motion"},
    {"parameters", N_("Fitted Parameters"), 0, ALL_GRAPHS, explain_no_fit, METHODS},
    {"fit-angles", N_("Measured Angles"), DP_SUBJECT_ANGLES, ANGLES, explain_no_samples, METHODS,
     "angles"},
    {"fit-residuals", N_("Residuals"), 0, RESIDUALS, explain_no_fit, METHODS, "residuals"},
    {"fit-energy", N_("Measured Energy"), 0, ENERGY, explain_no_fit, METHODS, "energy"},
    {0},
};
