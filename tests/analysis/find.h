/* Orbits for the tests to start from. */
#pragma once

#include "core/analysis/orbit-search.h"

#include <glib.h>

/* Runs a search to its end. The orbit, if there is one, lasts until the end of the test. */
const Orbit *find_orbit(const Model *model, OrbitQuery query);
/* Of the default pendulum. Fails the test if there is none. */
const Orbit *find_default_orbit(double energy, double angle, double momentum, int period);

/* By the plain integrator, which shares nothing with the search. */
PendulumPoint find_image(const Model *model, double energy, PendulumPoint point, int crossings);
/* The short way round. */
double find_distance(PendulumPoint a, PendulumPoint b);
