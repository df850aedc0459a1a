/* The guided tour as data. data/tour/tour.ini explains its keys. */
#pragma once

#include "core/analysis/orbit.h"

#include <glib.h>

/* What the user does to complete a lesson. */
typedef enum {
    DP_GOAL_NONE,
    DP_GOAL_POSE,
    DP_GOAL_CROSSINGS,
    DP_GOAL_SEEDS,
    DP_GOAL_ZOOM,
} DpTourGoal;

typedef enum {
    DP_SIGHT_STABLE,
    DP_SIGHT_UNSTABLE,
    DP_SIGHT_REGULAR,
    DP_SIGHT_CHAOTIC
} DpSightKind;

/* A motion that a button plays, and what the tour claims about it. */
typedef struct {
    char *label;
    DpSightKind kind;
    PendulumPoint point;
    int period, turns1, turns2; /* of a periodic orbit; otherwise 0 */
} DpSight;

typedef struct {
    char *title, *text, *task; /* untranslated; the task may be NULL */
    double energy;
    gboolean fill;
    DpTourGoal goal;
    GArray *sights; /* DpSight */
} DpTourStep;

/* DpTourStep, in order. */
GPtrArray *dp_tour_parse(GBytes *file, GError **error);
