#include "cli/limit-options.h"
#include "cli/option.h"

#include <math.h>

static const guint64 MAX_CROSSINGS = 1000000000000;

void limit_options_add(LimitOptions *options, GOptionContext *context, const char *help)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("crossings", &options->crossings, help, "N"),
        OPTION_TEXT("max-time", &options->max_time, "End each trajectory at this time", "T"),
        OPTION_THREADS(&options->threads),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void limit_options_clear(LimitOptions *options)
{
    g_free(options->crossings);
    g_free(options->max_time);
    g_free(options->threads);
}

gboolean limit_options_read(const LimitOptions *options, PlanLimits *limits, guint64 *crossings,
                            GError **error)
{
    *limits = (PlanLimits){.max_time = INFINITY};
    *crossings = 0;
    return option_threads(options->threads, &limits->threads, error) &&
           option_count("--crossings", options->crossings, MAX_CROSSINGS, crossings, error) &&
           option_positive("--max-time", options->max_time, &limits->max_time, error);
}
