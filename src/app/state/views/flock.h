/* Trajectories of one model that advance together, and the record of how far they drift apart.
 * It is the data of an EngineTask, and must be left alone between that task's reports. */
#pragma once

#include "engine.h"
#include "graph.h"

enum {
    DP_FLOCK_RECORDS = 1024 /* at most: a full record is thinned to half */
};

typedef struct {
    GPtrArray *members; /* PendulumData */
    double time;        /* which all have reached, when a task has finished */
    double goal;
    /* Arrays of GraphPoint: for each member but the first, its separation from the first over
     * time. If `pooled`, only the largest of these. */
    GPtrArray *separations;
    gboolean pooled;

    double beat;            /* the time between two looks at the separation */
    guint64 beats, spacing; /* those so far, and between records */
    int slices;             /* of the present task */
} DpFlock;

/* Takes `members`, which stand at their starts. */
DpFlock *dp_flock_new(GPtrArray *members, gboolean pooled);
/* From any thread. */
DpFlock *dp_flock_ref(DpFlock *self);
void dp_flock_unref(gpointer flock);

/* An EngineTask's slice. The task ends at the goal, or sooner if that takes longer than a frame. */
gboolean dp_flock_advance(gpointer flock);

/* Whether a member's method has blown up. */
gboolean dp_flock_has_lost(const DpFlock *self, guint member);

/* The distance in phase space, with velocities as the angles that they cover in `time_unit`. */
double dp_separation(const PendulumState *a, const PendulumState *b, double time_unit);
