/* Periodic orbits as notes, and they and their branches in words. */
#pragma once

#include "app/state/document/notes.h"
#include "tasks/notes.h"

void dp_orbit_to_notes(const Orbit *orbit, DpNotes *notes);
/* Whether orbit_from_notes() reads this note. */
gboolean dp_orbit_uses_note(const char *key);

/* Such as "Counter-rotation 1:2". */
char *dp_orbit_name(const Orbit *orbit);
/* A few lines: stability, period, duration, turns, descent, multipliers and rotation number. */
char *dp_orbit_describe(const Orbit *orbit);
/* A line for its origin, and one for each of its first events and for an early end. */
char *dp_branch_describe(const BranchTree *tree, const TreeBranch *branch);
