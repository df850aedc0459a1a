/* A double pendulum that one could build: its parts, its stand, and how to paint them.
 *
 * The pivot is on the y axis, the arms swing parallel to the x–z plane, and together they are one
 * unit long. */
#pragma once

#include "app/ui/gl/painter.h"
#include "core/methods/motion.h"

typedef struct Mechanism Mechanism;

Mechanism *mechanism_new(const Model *model);
void mechanism_free(Mechanism *self);
gboolean mechanism_is_for(const Mechanism *self, const Model *model);

/* A view that holds every pose of every model. */
Camera mechanism_home_camera(void);
/* An array of Ball that holds the stand, and the arms in every pose that this energy allows. */
GArray *mechanism_bound(const Mechanism *self, double energy);

void mechanism_paint(const Mechanism *self, Painter *painter, const PendulumState *pose,
                     gboolean flashing);
/* The path of the lower bob. */
void mechanism_paint_trail(const Mechanism *self, Painter *painter, const MotionSample *samples,
                           size_t count);
