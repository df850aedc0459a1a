#include "app/state/measurement/fit-job.h"
#include "store/input.h"

#include <string.h>

enum {
    SLICE = 3000, /* µs */
    PROGRESS_STEPS = 1000,
    FIRST_LINES = 5,
    LINE_LENGTH = 200, /* characters */
};

struct DpFitJob {
    char *path, *columns; /* no path for a fit */
    double rate, gravity;
    int progress, cancelled, finished; /* atomic */
    int references; /* counted here, since ThreadSanitizer cannot see into GLib's boxes */
    DpFitOutcome outcome;
};

DpFitResult *dp_fit_result_ref(DpFitResult *result)
{
    g_atomic_int_inc(&result->references);
    return result;
}

void dp_fit_result_unref(DpFitResult *result)
{
    if (!g_atomic_int_dec_and_test(&result->references))
        return;
    fit_free(result->fit);
    for (size_t i = 0; i < G_N_ELEMENTS(result->crossings); i++)
        g_array_unref(result->crossings[i]);
    g_clear_pointer(&result->residuals, graph_unref);
    g_clear_pointer(&result->energy, graph_unref);
    g_free(result);
}

static void job_unref(DpFitJob *job)
{
    if (!g_atomic_int_dec_and_test(&job->references))
        return;
    g_free(job->path);
    g_free(job->columns);
    g_free(job->outcome.first_lines);
    g_clear_pointer(&job->outcome.measurement, measurement_unref);
    g_clear_pointer(&job->outcome.result, dp_fit_result_unref);
    g_clear_error(&job->outcome.error);
    g_free(job);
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

static void read_file(DpFitJob *job)
{
    DpFitOutcome *outcome = &job->outcome;
    g_autoptr(GBytes) file = input_read(job->path, &outcome->error);
    if (!file)
        return;
    outcome->first_lines = quote_first_lines(file);
    outcome->measurement =
        measurement_parse(file, &(MeasurementFormat){job->columns, job->rate}, &outcome->error);
}

static gboolean note_progress(double fraction, gpointer data)
{
    DpFitJob *job = data;
    g_atomic_int_set(&job->progress, (int)(fraction * PROGRESS_STEPS));
    return !g_atomic_int_get(&job->cancelled);
}

static void run_fit(DpFitJob *job)
{
    DpFitOutcome *outcome = &job->outcome;
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    Fit *fit = fit_run(outcome->measurement, job->gravity, 0,
                       &(Monitor){note_progress, .user_data = job}, &outcome->error);
    g_main_context_pop_thread_default(context);
    if (!fit)
        return;
    DpFitResult *result = outcome->result = g_new(DpFitResult, 1);
    result->references = 1;
    result->fit = fit;
    for (PendulumSection section = 0; section < G_N_ELEMENTS(result->crossings); section++)
        result->crossings[section] = comparison_find_crossings(fit, section);
    result->residuals = comparison_graph_residuals(fit, FALSE);
    result->energy = comparison_graph_energy(fit);
}

static gpointer run(gpointer data)
{
    DpFitJob *job = data;
    (job->path ? read_file : run_fit)(job);
    g_atomic_int_set(&job->finished, TRUE);
    job_unref(job);
    return NULL;
}

/* Not from a worker, whose low priority the thread would inherit. */
static DpFitJob *start(DpFitJob *job)
{
    job->references = 2; /* the caller's and the thread's */
    g_thread_unref(g_thread_new("fit", run, job));
    return job;
}

DpFitJob *dp_fit_job_new_reading(const char *path, const MeasurementFormat *format)
{
    DpFitJob *job = g_new0(DpFitJob, 1);
    job->path = g_strdup(path);
    job->columns = g_strdup(format->columns);
    job->rate = format->rate;
    return start(job);
}

DpFitJob *dp_fit_job_new_fitting(Measurement *measurement, double gravity)
{
    DpFitJob *job = g_new0(DpFitJob, 1);
    job->outcome.measurement = measurement_ref(measurement);
    job->gravity = gravity;
    return start(job);
}

gboolean dp_fit_job_work(DpFitJob *job)
{
    g_usleep(SLICE);
    return !g_atomic_int_get(&job->finished);
}

double dp_fit_job_progress(DpFitJob *job)
{
    return g_atomic_int_get(&job->progress) / (double)PROGRESS_STEPS;
}

DpFitOutcome *dp_fit_job_outcome(DpFitJob *job)
{
    g_assert(g_atomic_int_get(&job->finished));
    return &job->outcome;
}

void dp_fit_job_free(DpFitJob *job)
{
    g_atomic_int_set(&job->cancelled, TRUE);
    job_unref(job);
}
