#include "command.h"
#include "option.h"
#include "sink-options.h"
#include "start-options.h"
#include "survey.h"
#include "terminal.h"

#include <math.h>

static const guint64 DEFAULT_CROSSINGS = 1000, MAX_CROSSINGS = 1000000000000, MAX_THREADS = 1024;

typedef struct {
    char *crossings, *max_time, *threads;
} LimitOptions;

static void limit_options_add(LimitOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("crossings", &options->crossings, "Crossings of each trajectory (1000)", "N"),
        OPTION_TEXT("max-time", &options->max_time, "End each trajectory at this time", "T"),
        OPTION_TEXT("threads", &options->threads, "Threads to compute on (all processors)", "N"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

static void limit_options_clear(LimitOptions *options)
{
    g_free(options->crossings);
    g_free(options->max_time);
    g_free(options->threads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LimitOptions, limit_options_clear)

static gboolean limit_options_read(const LimitOptions *options, SurveyLimits *limits,
                                   GError **error)
{
    guint64 threads = 0;
    if (!option_count("--threads", options->threads, MAX_THREADS, &threads, error))
        return FALSE;
    *limits = (SurveyLimits){
        .crossings = DEFAULT_CROSSINGS,
        .crossings_required = options->crossings != NULL,
        .max_time = INFINITY,
        .threads = (guint)threads,
    };
    return option_count("--crossings", options->crossings, MAX_CROSSINGS, &limits->crossings,
                        error) &&
           option_positive("--max-time", options->max_time, &limits->max_time, error);
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(StartOptions) start_options = {0};
    g_auto(LimitOptions) limit_options = {0};
    g_auto(SinkOptions) sink_options = {0};
    start_options_add(&start_options, context);
    limit_options_add(&limit_options, context);
    sink_options_add(&sink_options, context);

    SurveyLimits limits;
    if (!option_parse_all(context, arguments, error) ||
        !limit_options_read(&limit_options, &limits, error))
        return FALSE;
    g_autoptr(Starts) starts = start_options_read(&start_options, error);
    if (!starts)
        return FALSE;
    g_autoptr(Sink) sink = sink_options_open(&sink_options, starts, error);
    if (!sink)
        return FALSE;

    terminal_begin_progress(option_output_path(sink_options.output));
    return survey_run(starts, &limits, sink, error);
}

const Command COMMAND_SECTION = {
    .name = "section",
    .usage = "(--energy E --start THETA1,L1 | --state STATE)",
    .summary = "List or draw where trajectories cross the Poincaré section",
    .details = "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: trajectory,energy,n,t,theta1,L1,L2,energy_error.\n\n"
               "Examples:\n"
               "  pendulum section --energy 1 --start 0.3,0.5 --start -0.3,1 -o map.png\n"
               "  pendulum section --state 90deg,90deg,0,0 --crossings 1e5 -o chaos.csv\n"
               "  pendulum section --state 0,0,6,6 --max-time 20",
    .run = run,
};
