/* Lengthens trajectories of an atlas, saving as it goes. Add them, and then give plan_run() the
 * extender's plan and sink. */
#pragma once

#include "store/atlas/atlas.h"
#include "tasks/plan/plan.h"

typedef struct {
    Sink sink;
    Plan plan;
    Atlas *atlas;
    GArray *trajectories; /* AtlasTrajectory without names, one for each item */
} Extender;

/* `atlas` must outlive it. */
Extender *extender_new(Atlas *atlas);
void extender_free(Extender *extender);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Extender, extender_free)

/* Sets the goal of the atlas's copy of the trajectory, which is added if there is none. */
gboolean extender_add(Extender *extender, const AtlasTrajectory *trajectory, PlanItem goal,
                      GError **error);
