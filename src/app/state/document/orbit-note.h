/* Periodic orbits and their branches as notes, and in words. */
#pragma once

#include "app/state/document/notes.h"
#include "tasks/orbits/orbit-export.h"

/* Of a trajectory's notes. NULL if it was not found as a periodic orbit. */
Orbit *dp_orbit_from_notes(DpNotes *notes);
void dp_orbit_to_notes(const Orbit *orbit, DpNotes *notes);
/* Whether dp_orbit_from_notes() reads this note. */
gboolean dp_orbit_uses_note(const char *key);

GVariant *dp_tree_to_variant(const BranchTree *tree);
/* NULL if there is no such note, or it is not a tree. */
BranchTree *dp_tree_from_note(DpNotes *notes, const char *key, const Model *model,
                              const BranchRange *range);

/* Such as "Counter-rotation 1:2". */
char *dp_orbit_name(const Orbit *orbit);
/* A few lines: stability, period, duration, turns, descent, multipliers and rotation number. */
char *dp_orbit_describe(const Orbit *orbit);
/* A line for its origin, and one for each of its first events and for an early end. */
char *dp_branch_describe(const BranchTree *tree, const TreeBranch *branch);
