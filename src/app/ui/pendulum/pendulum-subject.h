/* The flat pendulum that a view shows and poses: the double one, or the simple one. */
#pragma once

#include "app/state/selection/selection.h"
#include "app/state/systems/simple.h"
#include "app/ui/pendulum/pendulum-geometry.h"

typedef struct {
    DpSelection *selection;
    DpSimple *simple; /* NULL for the double pendulum */
} DpSubject;

DpPlayer *dp_subject_get_player(const DpSubject *self);
int dp_subject_count_rods(const DpSubject *self);
/* The simple pendulum's has a lower rod of no length and no mass. */
DpFrame dp_subject_get_frame(const DpSubject *self);
/* The recent places of the last bob. Free it with g_free(). */
DpVector *dp_subject_place_trail(const DpSubject *self, const DpStage *stage, size_t *count);

void dp_subject_toggle(const DpSubject *self);
/* A pose whose energy is past the limits is refused, and the last one stays. Only the simple
 * pendulum takes `length`. */
void dp_subject_pose(const DpSubject *self, const PendulumState *pose, double length,
                     gboolean new_step);
