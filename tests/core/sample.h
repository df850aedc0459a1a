/* Starts and moves trajectories. Whatever does not go as asked fails the test. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Motion, motion_free)

extern const PendulumIntegrator TAYLOR;

Motion *sample_from_state(Model model, PendulumIntegrator integrator, PendulumState state);
Motion *sample_from_point(Model model, PendulumIntegrator integrator, double energy,
                          PendulumPoint point);
/* Arms of ordinary proportions, some with a counterweight. */
Model sample_random_arms(GRand *dice);
PendulumPoint sample_random_point(GRand *dice, const Model *model, double energy);

/* A run, not yet advanced, for the next `count` crossings. */
MotionRun sample_run(Motion *motion, PendulumCrossing *crossings, size_t count);
void sample_cross(Motion *motion, PendulumCrossing *crossings, size_t count);
/* Moves to a time since the start, however long the waits for a crossing. */
PendulumState sample_reach(Motion *motion, double time);

/* The largest difference of a component, with angles compared modulo 2π. */
double sample_distance(PendulumState a, PendulumState b);
