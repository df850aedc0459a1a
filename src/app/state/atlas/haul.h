/* What a set of files holds, ready to become trajectories. Any thread may gather it. */
#pragma once

#include "atlas.h"

enum {
    DP_HAUL_MAX_STARTS = 20000, /* from one file; `pendulum section` takes more */
    DP_HAUL_DEFAULT_POINTS = 1000
};

typedef struct {
    AtlasTrajectory record;
    Series *points; /* NULL for a start, which is still to be computed */
    guint damaged;
} DpFind;

typedef struct {
    GArray *finds;   /* DpFind */
    guint failures;  /* files that gave nothing */
    GError *failure; /* the first */
} DpHaul;

/* Starts get this model and integrator. A file gives all that it holds or nothing. */
DpHaul *dp_haul_gather(const char *const *paths, const PendulumModel *model,
                       const PendulumIntegrator *integrator);
void dp_haul_free(DpHaul *haul);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpHaul, dp_haul_free)
