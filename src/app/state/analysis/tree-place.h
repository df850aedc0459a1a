/* Places on the branches of several bifurcation trees. `trees` is an array of BranchTree. */
#pragma once

#include "app/state/document/orbit-note.h"

/* A step of a branch, which stands for the stretch before it too. */
typedef struct {
    guint tree, branch, step;
} DpPlace;

const TreeBranch *dp_place_get_branch(const GPtrArray *trees, DpPlace place);
/* Moves on to the next step of any tree whose stretch spans the energy. Start from {0}. */
gboolean dp_place_next(const GPtrArray *trees, double energy, DpPlace *place);
/* Moves along the branch to the stretch that spans the energy, unless an event is in the way. */
gboolean dp_place_walk_to(const GPtrArray *trees, DpPlace *place, double energy);
/* The branch that has this orbit. Twins have the same duration and trace, so the points decide. */
gboolean dp_place_find_orbit(const GPtrArray *trees, const Model *model, const Orbit *orbit,
                             DpPlace *found);

/* These take the stretch between a step and the one before it. */
gboolean dp_stretch_spans(const BranchStep *step, double energy);
Orbit *dp_stretch_estimate(const BranchStep *step, double energy);
