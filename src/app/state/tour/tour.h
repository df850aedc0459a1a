/* The guided tour as data. data/tour/tour.ini explains its keys. */
#pragma once

#include "plot/viewport.h"

/* What the user does to complete a lesson. */
typedef enum {
    DP_GOAL_NONE,
    DP_GOAL_POSE,
    DP_GOAL_CROSSINGS,
    DP_GOAL_SEEDS,
    DP_GOAL_ZOOM,
} DpTourGoal;

typedef enum {
    DP_EXAMPLE_STABLE,
    DP_EXAMPLE_UNSTABLE,
    DP_EXAMPLE_REGULAR,
    DP_EXAMPLE_CHAOTIC
} DpTourExampleKind;

/* A motion that a button plays, and what the tour claims about it. */
typedef struct {
    char *label;
    DpTourExampleKind kind;
    double energy;
    PendulumPoint point;
    int period, turns1, turns2; /* of a periodic orbit; otherwise 0 */
    gboolean has_view;          /* the button then zooms to its island, and plays nothing */
    Viewport view;
} DpTourExample;

typedef struct {
    char *title, *text, *task; /* untranslated; the task may be NULL */
    double energy;
    gboolean fill, backdrop;
    gboolean fractal; /* in place of the map */
    double tree_end;  /* if not 0, the step shows its first orbit's tree from its energy to this */
    DpTourGoal goal;
    GArray *examples; /* DpTourExample */
} DpTourStep;

/* DpTourStep, in order. */
GPtrArray *dp_tour_parse(GBytes *file, GError **error);
