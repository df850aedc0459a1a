/* Trajectories of one model that advance together, and the record of how far they drift apart.
 * It is the data of an EngineTask, and must be left alone between that task's reports. */
#pragma once

#include "core/methods/sampler.h"
#include "plot/graph.h"

enum {
    DP_ENSEMBLE_RECORDS = 1024 /* at most: a full record is thinned to half */
};

typedef struct {
    GPtrArray *members; /* Motion */
    double time;        /* which all have reached, when a task has finished */
    Sampler sampler;    /* its `until` is the goal */
    /* Arrays of GraphPoint: for each member but the first, its separation from the first over
     * time. If `pooled`, only the largest of these. */
    GPtrArray *separations;
    gboolean pooled;

    guint64 spacing; /* samples between records */
    int slices;      /* of the current task */
} DpEnsemble;

/* Takes `members`, which stand at their starts. */
DpEnsemble *dp_ensemble_new(GPtrArray *members, gboolean pooled);
/* From any thread. */
DpEnsemble *dp_ensemble_ref(DpEnsemble *self);
void dp_ensemble_unref(gpointer ensemble);

/* An EngineTask's slice. The task ends at the goal, or sooner if that takes longer than a frame. */
gboolean dp_ensemble_advance(gpointer ensemble);

/* Whether a member's method has blown up. */
gboolean dp_ensemble_has_diverged(const DpEnsemble *self, guint member);

/* The distance in phase space, with velocities as the angles that they cover in `time_unit`. */
double dp_separation(const PendulumState *a, const PendulumState *b, double time_unit);
