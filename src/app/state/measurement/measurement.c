#include "app/state/measurement/measurement.h"
#include "app/state/signals.h"
#include "engine/async-call.h"
#include "store/input.h"
#include "tasks/fit/crossing-overlay.h"

#include <glib/gi18n.h>
#include <string.h>

enum {
    FIRST_LINES = 5,
    LINE_LENGTH = 200, /* characters */
};

struct _DpMeasurement {
    DpAnalysis base;
    GSettings *settings;
    DpReplay *replay;
    DpMeasurementInfo info;
    gboolean wants_fit;
    FitTask task;
    AsyncCall *call; /* reads the file, or makes the result of a fit */
};

G_DEFINE_FINAL_TYPE(DpMeasurement, dp_measurement, DP_TYPE_ANALYSIS)

static Measurement *get_samples(DpMeasurement *self)
{
    return dp_replay_get_measurement(self->replay);
}

DpMeasurementStage dp_measurement_get_stage(DpMeasurement *self)
{
    if (self->call || batch_is_busy(self->base.batch))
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

/* Fitting */

typedef struct {
    Fit *fit;
    DpFitResult *result;
} Summary;

static void summary_free(gpointer data)
{
    Summary *summary = data;
    g_clear_pointer(&summary->fit, fit_free);
    g_clear_pointer(&summary->result, dp_fit_result_unref);
    g_free(summary);
}

static void summarize(gpointer data)
{
    Summary *summary = data;
    summary->result = dp_fit_result_new(g_steal_pointer(&summary->fit));
}

static void on_summarized(gpointer data, gpointer user_data)
{
    DpMeasurement *self = user_data;
    self->call = NULL;
    self->info.result = g_steal_pointer(&((Summary *)data)->result);
    dp_replay_set_subject(self->replay, self->info.result->fit->measurement, self->info.result);
    dp_measurement_adopt_model(self);
    dp_analysis_changed(&self->base, TRUE);
}

static void on_fitted(gpointer user_data)
{
    DpMeasurement *self = user_data;
    g_autoptr(GError) error = NULL;
    Summary summary = {fit_task_take_result(&self->task, &error)};
    if (summary.fit) {
        self->call = async_call_start(&(AsyncWork){
            summarize, on_summarized, g_memdup2(&summary, sizeof summary), summary_free, self});
    } else {
        self->info.refusal = g_strdup(error->message);
        dp_analysis_changed(&self->base, TRUE);
    }
}

static void start_fit(DpMeasurement *self)
{
    fit_task_prepare(&self->task, get_samples(self), self->info.gravity);
    batch_start(self->base.batch, 1);
}

/* Reading */

typedef struct {
    char *path, *columns;
    double rate;
    char *first_lines;
    Measurement *samples;
    GError *error;
} Reading;

static void reading_free(gpointer data)
{
    Reading *reading = data;
    g_free(reading->path);
    g_free(reading->columns);
    g_free(reading->first_lines);
    g_clear_pointer(&reading->samples, measurement_unref);
    g_clear_error(&reading->error);
    g_free(reading);
}

static char *quote_first_lines(GBytes *file)
{
    g_autofree char *text =
        input_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
    if (!text)
        return NULL;
    GString *quote = g_string_new(NULL);
    const char *at = text;
    for (int line = 0; line < FIRST_LINES && *at; line++) {
        const char *end = at + strcspn(at, "\n"), *cut = at;
        for (int i = 0; i < LINE_LENGTH && cut < end; i++)
            cut = g_utf8_next_char(cut);
        g_string_append_printf(quote, "%s%.*s", line ? "\n" : "", (int)(cut - at), at);
        at = end + (*end != '\0');
    }
    return g_string_free(quote, FALSE);
}

static void read_file(gpointer data)
{
    Reading *reading = data;
    g_autoptr(GBytes) file = input_read(reading->path, &reading->error);
    if (!file)
        return;
    reading->first_lines = quote_first_lines(file);
    reading->samples = measurement_parse(
        file, &(MeasurementFormat){reading->columns, reading->rate}, &reading->error);
}

static void on_read(gpointer data, gpointer user_data)
{
    Reading *reading = data;
    DpMeasurement *self = user_data;
    self->call = NULL;
    if (reading->first_lines) {
        g_free(self->info.first_lines);
        self->info.first_lines = g_steal_pointer(&reading->first_lines);
    }
    if (reading->samples) {
        dp_replay_set_subject(self->replay, reading->samples, NULL);
        if (self->wants_fit)
            start_fit(self);
    } else {
        self->info.refusal = g_strdup(reading->error->message);
    }
    dp_analysis_changed(&self->base, TRUE);
}

static void start_reading(DpMeasurement *self)
{
    Reading reading = {g_strdup(self->info.path), g_strdup(self->info.columns), self->info.rate};
    self->call = async_call_start(
        &(AsyncWork){read_file, on_read, g_memdup2(&reading, sizeof reading), reading_free, self});
}

/* Commands */

static void stop_work(DpMeasurement *self)
{
    g_clear_pointer(&self->call, async_call_cancel);
    batch_stop(self->base.batch);
    fit_task_clear(&self->task);
}

/* Keeps `samples`, which may be NULL. */
static void drop_results(DpMeasurement *self, Measurement *samples)
{
    stop_work(self);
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
    (samples ? start_fit : start_reading)(self);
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
    stop_work(DP_MEASUREMENT(base));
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

static void dp_measurement_class_init(DpMeasurementClass *klass)
{
    DpAnalysisClass *base = &klass->parent_class;
    G_OBJECT_CLASS(klass)->dispose = dispose;
    base->title = N_("Working on the measurement");
    base->batch = FIT_BATCH;
    base->task_offset = offsetof(DpMeasurement, task);
    base->priority = ENGINE_NORMAL;
    base->draw = draw;
    base->cancelled = cancelled;
}

static void dp_measurement_init(DpMeasurement *self)
{
    self->info.gravity = STANDARD_GRAVITY;
    self->task = (FitTask){on_fitted, self};
}

DpMeasurement *dp_measurement_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpMeasurement *self = dp_analysis_new(DP_TYPE_MEASUREMENT, selection, notifier);
    self->settings = g_object_ref(settings);
    self->replay = dp_replay_new(dp_document_get_engine(dp_selection_get_document(selection)));
    dp_observe(self->replay, "predicted", pose_at_prediction, self);
    return self;
}
