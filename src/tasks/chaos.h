/* Measures chaos: the Lyapunov exponents of starts, and the chaotic share of maps.
 *
 * Each task is the owner of a Batch of its kind, and must outlive it. Its functions are called on
 * the batch's thread, and in order if the batch is ordered. */
#pragma once

#include "core/analysis/chaos.h"
#include "engine/batch.h"

enum {
    /* Every start runs to the end, so one vector's worth keeps the lanes full. */
    EXPONENTS_PER_PART = KERNEL_MAX_LANES
};

typedef struct {
    Model model;
    LyapunovSettings settings;
    guint count;
    PendulumState (*get_start)(gpointer user_data, guint index);
    gboolean (*collect)(gpointer user_data, guint index, const LyapunovResult *result,
                        const LyapunovRecord *record, GError **error);
    gpointer user_data;
} ExponentTask;

extern const BatchKind EXPONENT_BATCH;
guint exponent_task_count_parts(const ExponentTask *task);

typedef struct {
    Model model;
    const double *energies;
    guint energy_count;
    guint samples;      /* of each map */
    gboolean in_passes; /* a few samples of every map in turn, rather than map after map */
    /* Optional: how many of a map's samples are known already, and need not be measured. */
    guint (*count_known)(gpointer user_data, guint map);
    /* Takes some more of a map's samples, for chaos_summarize(). */
    gboolean (*collect)(gpointer user_data, guint map, const LyapunovResult *results, guint count,
                        GError **error);
    gpointer user_data;
} ShareTask;

extern const BatchKind SHARE_BATCH;
/* 0 if they are too many to number. */
guint share_task_count_parts(const ShareTask *task);

/* NULL, unless so many of the samples are undecided that the share alone would mislead. */
char *share_describe_doubt(double energy, double share, double samples, double undecided);
