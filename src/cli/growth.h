/* Lengthens trajectories of an atlas, saving as it goes. */
#pragma once

#include "atlas.h"
#include "survey.h"

typedef struct Growth Growth;

/* `atlas` must outlive it. */
Growth *growth_new(Atlas *atlas);
void growth_free(Growth *growth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Growth, growth_free)

/* Aims the trajectory's twin at `goal`, or if there is none adds the trajectory and aims that. */
gboolean growth_add(Growth *growth, const AtlasTrajectory *trajectory, PlanItem goal,
                    GError **error);
gboolean growth_run(Growth *growth, const SurveyLimits *limits, GError **error);
