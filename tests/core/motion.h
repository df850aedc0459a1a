/* Starts and moves trajectories. Whatever does not go as asked fails the test. */
#pragma once

#include <pendulum/data.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PendulumData, pendulum_data_free)

extern const PendulumIntegrator TAYLOR;

PendulumData *motion_from_state(PendulumModel model, PendulumIntegrator integrator,
                                PendulumState state);
PendulumData *motion_from_point(PendulumModel model, PendulumIntegrator integrator, double energy,
                                PendulumPoint point);
PendulumPoint motion_random_point(GRand *dice, const PendulumModel *model, double energy);

/* A run, not yet advanced, for the next `count` crossings. */
PendulumRun motion_run(PendulumData *data, PendulumCrossing *crossings, size_t count);
void motion_cross(PendulumData *data, PendulumCrossing *crossings, size_t count);
/* Moves to a time since the start, however long the waits for a crossing. */
PendulumState motion_reach(PendulumData *data, double time);

/* The largest difference of a component, with angles compared modulo 2π. */
double motion_distance(PendulumState a, PendulumState b);
