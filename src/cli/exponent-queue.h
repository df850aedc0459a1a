/* Runs batches of Lyapunov exponents on the engine, a few at a time. */
#pragma once

#include "core/analysis/lyapunov.h"

#include <glib.h>

typedef struct {
    guint batch_count;
    guint threads; /* 0 for one on each processor */
    LyapunovBatch *(*create)(guint index, gpointer user_data, PendulumError *refusal);
    /* Takes the finished batches in order. */
    gboolean (*collect)(guint index, const LyapunovBatch *batch, gpointer user_data,
                        GError **error);
    gpointer user_data;
} ExponentQueue;

/* Shows its progress, and fails when it is interrupted. */
gboolean exponent_queue_run(const ExponentQueue *queue, GError **error);
