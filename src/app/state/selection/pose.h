/* Poses of the double pendulum that have a given energy. */
#pragma once

#include "core/model/model.h"

/* The stretched pendulum held out to one side, if it can be held high enough. */
PendulumState dp_pose_of_energy(const Model *model, double energy);
/* Like `pose`, but faster or slower, or else at rest and higher or lower. */
PendulumState dp_pose_scale(const Model *model, PendulumState pose, double energy);
