#include "app/state/measurement/measurement.h"
#include "app/state/signals.h"
#include "tasks/fit/crossing-overlay.h"

#include <glib/gi18n.h>

struct _DpMeasurement {
    DpAnalysis base;
    GSettings *settings;
    DpReplay *replay;
    DpMeasurementInfo info;
    gboolean wants_fit;
};

G_DEFINE_FINAL_TYPE(DpMeasurement, dp_measurement, DP_TYPE_ANALYSIS)

static Measurement *get_samples(DpMeasurement *self)
{
    return dp_replay_get_measurement(self->replay);
}

DpMeasurementStage dp_measurement_get_stage(DpMeasurement *self)
{
    if (batch_is_busy(self->base.batch))
        return get_samples(self) ? DP_MEASUREMENT_FITTING : DP_MEASUREMENT_READING;
    if (get_samples(self))
        return self->info.result ? DP_MEASUREMENT_FITTED : DP_MEASUREMENT_READ;
    return self->info.refusal ? DP_MEASUREMENT_REFUSED : DP_MEASUREMENT_NONE;
}

const DpMeasurementInfo *dp_measurement_get_info(DpMeasurement *self)
{
    return &self->info;
}

DpReplay *dp_measurement_get_replay(DpMeasurement *self)
{
    return self->replay;
}

/* The fitted model */

static Model fitted_model(DpMeasurement *self)
{
    Model model = self->info.result->fit->model;
    model.section = dp_selection_get_model(self->base.selection)->section;
    return model;
}

const Fit *dp_measurement_get_current_fit(DpMeasurement *self)
{
    if (!self->info.result)
        return NULL;
    Model model = fitted_model(self);
    return model_equal(&model, dp_selection_get_model(self->base.selection))
               ? self->info.result->fit
               : NULL;
}

/* So that Start, too, goes on from the chosen moment. */
static void pose_at_prediction(DpMeasurement *self)
{
    const Fit *fit = dp_measurement_get_current_fit(self);
    const Prediction *prediction = dp_replay_get_prediction(self->replay);
    if (fit && prediction)
        dp_selection_set_pose(self->base.selection, &fit->states[prediction->first], NULL);
}

void dp_measurement_adopt_model(DpMeasurement *self)
{
    Model model = fitted_model(self);
    g_autoptr(GError) error = NULL;
    if (!dp_selection_set_model(self->base.selection, &model, &error)) {
        dp_notify(self->base.notifier, "%s", error->message);
        return;
    }
    g_settings_set_boolean(self->settings, "si-units", TRUE);
    pose_at_prediction(self);
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpMeasurement *self = DP_MEASUREMENT(base);
    if (!self->info.result)
        return;
    DpMap *map = dp_analysis_get_map(base);
    Model fitted = fitted_model(self), model = model_without_friction(&fitted);
    if (model_equal(&model, dp_map_get_model(map)))
        crossing_overlay_add(scene, self->info.result->crossings[model.section],
                             dp_map_get_energy(map));
}

/* Reading and fitting */

static gpointer begin(gpointer owner, guint part, GError **error)
{
    DpMeasurement *self = owner;
    const DpMeasurementInfo *info = &self->info;
    if (get_samples(self))
        return dp_fit_job_new_fitting(get_samples(self), info->gravity);
    return dp_fit_job_new_reading(info->path, &(MeasurementFormat){info->columns, info->rate});
}

static gboolean collect(gpointer owner, guint part, gpointer job, GError **error)
{
    DpMeasurement *self = owner;
    DpMeasurementInfo *info = &self->info;
    DpFitOutcome *outcome = dp_fit_job_outcome(job);
    if (outcome->first_lines) {
        g_free(info->first_lines);
        info->first_lines = g_steal_pointer(&outcome->first_lines);
    }
    if (outcome->error) {
        info->refusal = g_strdup(outcome->error->message);
    } else if (outcome->result) {
        info->result = g_steal_pointer(&outcome->result);
        dp_replay_set_subject(self->replay, info->result->fit->measurement, info->result);
        dp_measurement_adopt_model(self);
    } else {
        dp_replay_set_subject(self->replay, outcome->measurement, NULL);
        if (self->wants_fit)
            batch_start(self->base.batch, 1);
    }
    dp_analysis_changed(&self->base, TRUE);
    return TRUE;
}

/* Keeps `samples`, which may be NULL. */
static void drop_results(DpMeasurement *self, Measurement *samples)
{
    batch_stop(self->base.batch);
    g_clear_pointer(&self->info.refusal, g_free);
    if (self->info.result) { /* a worker may be the last to hold it */
        g_clear_pointer(&self->info.result->residuals, graph_unref);
        g_clear_pointer(&self->info.result->energy, graph_unref);
    }
    g_clear_pointer(&self->info.result, dp_fit_result_unref);
    dp_replay_set_subject(self->replay, samples, NULL);
}

static void restart(DpMeasurement *self, Measurement *samples)
{
    drop_results(self, samples);
    batch_start(self->base.batch, 1);
    dp_analysis_changed(&self->base, TRUE);
}

static void forget_file(DpMeasurement *self)
{
    drop_results(self, NULL);
    g_free(self->info.path);
    g_free(self->info.first_lines);
    g_free(self->info.columns);
    self->info = (DpMeasurementInfo){.gravity = self->info.gravity};
    self->wants_fit = FALSE;
}

void dp_measurement_open(DpMeasurement *self, const char *path)
{
    char *absolute = g_canonicalize_filename(path, NULL);
    forget_file(self);
    self->info.path = absolute;
    restart(self, NULL);
}

void dp_measurement_correct(DpMeasurement *self, const MeasurementFormat *format, double gravity)
{
    g_assert(self->info.path && format->rate >= 0 && gravity > 0);
    g_autofree char *before = self->info.columns;
    self->info.columns = g_strdup(format->columns);
    self->info.rate = format->rate;
    self->info.gravity = gravity;
    restart(self, NULL);
}

void dp_measurement_close(DpMeasurement *self)
{
    forget_file(self);
    dp_analysis_changed(&self->base, TRUE);
}

void dp_measurement_fit(DpMeasurement *self)
{
    if (dp_measurement_get_stage(self) != DP_MEASUREMENT_READ)
        return;
    self->wants_fit = TRUE;
    restart(self, get_samples(self));
}

void dp_measurement_cancel(DpMeasurement *self)
{
    batch_cancel(self->base.batch);
}

static void cancelled(DpAnalysis *base)
{
    DP_MEASUREMENT(base)->wants_fit = FALSE;
    dp_analysis_changed(base, FALSE);
}

static void dispose(GObject *object)
{
    DpMeasurement *self = DP_MEASUREMENT(object);
    if (self->replay)
        forget_file(self);
    g_clear_object(&self->replay);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(dp_measurement_parent_class)->dispose(object);
}

BATCH_DEFINE_SLICED(dp_fit_job)

static void dp_measurement_class_init(DpMeasurementClass *klass)
{
    DpAnalysisClass *base = &klass->parent_class;
    G_OBJECT_CLASS(klass)->dispose = dispose;
    base->title = N_("Working on the measurement");
    base->batch = (BatchKind){begin, BATCH_SLICED(dp_fit_job), collect};
    base->priority = ENGINE_NORMAL;
    base->draw = draw;
    base->cancelled = cancelled;
}

static void dp_measurement_init(DpMeasurement *self)
{
    self->info.gravity = STANDARD_GRAVITY;
}

DpMeasurement *dp_measurement_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpMeasurement *self = dp_analysis_new(DP_TYPE_MEASUREMENT, selection, notifier);
    self->settings = g_object_ref(settings);
    self->replay = dp_replay_new(dp_document_get_engine(dp_selection_get_document(selection)));
    dp_observe(self->replay, "predicted", pose_at_prediction, self);
    return self;
}
