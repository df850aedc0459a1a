/* Trajectories of one model that advance together, and the record of how far they drift apart.
 * It is the data of an EngineTask, and must be left alone between that task's reports. */
#pragma once

#include "core/methods/sampler.h"
#include "engine/monitor.h"
#include "plot/fan-figure.h"
#include "tasks/motion/phase.h"

enum {
    ENSEMBLE_RECORDS = 1024 /* at most: a full record is thinned to half */
};

enum {
    FEWEST_COPIES = 2,
    MOST_COPIES = 1000,
};

static const double LEAST_DIFFERENCE = 1e-12, GREATEST_DIFFERENCE = 1e-2;

/* Starts close to one another. The first is `start` itself. */
typedef struct {
    PendulumState start;
    guint count;
    double difference; /* in θ1, between the first and the last; rad */
    /* Unless these are 0, the copies cover a rectangle of θ1 and θ2 around the start instead. */
    double width, height;
} Copies;

PendulumState copies_start(const Copies *copies, guint index);
Color copies_color(const Copies *copies, guint index);
/* About how far apart they start; rad. */
double copies_spread(const Copies *copies);

typedef struct {
    GPtrArray *members; /* Motion */
    double time;        /* which all have reached, when a task has finished */
    Sampler sampler;    /* its `until` is the goal */
    /* Arrays of GraphPoint: for each member but the first, its separation from the first over
     * time. If `pooled`, only the largest of these. */
    GPtrArray *separations;
    gboolean pooled;
    double worst_energy_error; /* of any member at any sample */

    guint64 spacing; /* samples between records */
    int slices;      /* of the current task */
} Ensemble;

/* Takes `members`, which stand at their starts. */
Ensemble *ensemble_new(GPtrArray *members, gboolean pooled);
/* From any thread. */
Ensemble *ensemble_ref(Ensemble *self);
void ensemble_unref(gpointer ensemble);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ensemble, ensemble_unref)

/* An EngineTask's slice. The task ends at the goal, or sooner if that takes longer than a frame. */
gboolean ensemble_advance(gpointer ensemble);
/* Blocks until all have reached this time. */
gboolean ensemble_run(Ensemble *self, double until, const Monitor *monitor, GError **error);

/* Whether a member's method has blown up. */
gboolean ensemble_has_diverged(const Ensemble *self, guint member);

/* These take an ensemble's `separations`. The first is for a pooled one; the second has a name and
 * a colour for each member. */
Graph *separation_graph_of_copies(const Model *model, const GPtrArray *separations, double spread);
Graph *separation_graph_new(const Model *model, const GPtrArray *separations,
                            const char *const *names, const Color *colors);
/* t and separation; then, unless it is pooled, the member's number. */
gboolean separation_table_write(const char *path, const GPtrArray *separations, gboolean pooled,
                                GError **error);
/* member, t and the state, which is unknown where θ1 is NaN. */
gboolean ensemble_states_write(const char *path, double time, const PendulumState *states,
                               guint count, GError **error);
