/* What a set of files holds, ready to become trajectories. Any thread may gather it. */
#pragma once

#include "store/atlas/atlas.h"

enum {
    DP_IMPORT_MAX_STARTS = 20000, /* from one file; `pendulum section` takes more */
    DP_IMPORT_DEFAULT_POINTS = 1000
};

typedef struct {
    AtlasTrajectory record;
    Series *points; /* NULL for a start, which is still to be computed */
    guint damaged;
} DpImportItem;

typedef struct {
    GArray *finds;   /* DpImportItem */
    guint failures;  /* files that gave nothing */
    GError *failure; /* the first */
} DpImportResult;

/* Starts get this model and integrator. A file gives all that it holds or nothing. */
DpImportResult *dp_import_read(const char *const *paths, const Model *model,
                               const PendulumIntegrator *integrator);
void dp_import_result_free(DpImportResult *haul);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpImportResult, dp_import_result_free)
