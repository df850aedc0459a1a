/* The options that say how far trajectories go, and on how many threads. */
#pragma once

#include "cli/plan-runner.h"

typedef struct {
    char *crossings, *max_time, *threads;
} LimitOptions;

/* `help` is that of --crossings. */
void limit_options_add(LimitOptions *options, GOptionContext *context, const char *help);
void limit_options_clear(LimitOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LimitOptions, limit_options_clear)

/* `crossings` becomes 0 if the option is not given. */
gboolean limit_options_read(const LimitOptions *options, PlanLimits *limits, guint64 *crossings,
                            GError **error);
