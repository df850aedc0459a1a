/* Lengthens trajectories of an atlas, saving as it goes. */
#pragma once

#include "cli/plan-runner.h"
#include "store/atlas/atlas.h"

typedef struct Extender Extender;

/* `atlas` must outlive it. */
Extender *extender_new(Atlas *atlas);
void extender_free(Extender *growth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Extender, extender_free)

/* Aims the trajectory's twin at `goal`, or if there is none adds the trajectory and aims that. */
gboolean extender_add(Extender *growth, const AtlasTrajectory *trajectory, PlanItem goal,
                      GError **error);
gboolean extender_run(Extender *growth, const PlanLimits *limits, GError **error);
