/* The four coordinates of phase space, and curves through it. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

typedef enum {
    COORDINATE_THETA1,
    COORDINATE_THETA2,
    COORDINATE_MOMENTUM1,
    COORDINATE_MOMENTUM2,
    COORDINATE_COUNT
} Coordinate;

/* A time that is NaN marks a gap in a curve. */
typedef struct {
    double time;
    double values[COORDINATE_COUNT];
} PhasePoint;

/* The simulated time that a second shows at 1×. The pendulum then swings like one of a metre on
 * Earth, and no faster at high energies. */
double motion_pace(const Model *model, double energy);

const char *coordinate_name(Coordinate coordinate);
/* The largest magnitude that the energy allows; 1 at rest. */
double coordinate_extent(Coordinate coordinate, const Model *model, double energy);

PhasePoint phase_point(const Model *model, const MotionSample *sample);
/* The distance in phase space, with velocities as the angles that they cover in `time_unit`. */
double phase_separation(const PendulumState *a, const PendulumState *b, double time_unit);

/* The samples as an array of PhasePoint. Where one of the angles among `shown` wraps, the curve
 * runs on to ±π, has a gap, and goes on from the other side. */
GArray *phase_curve(const Model *model, const MotionSample *samples, size_t count,
                    const Coordinate *shown, size_t shown_count);

/* The coordinates of the energy shell: the map's two, and the other rod's momentum. */
const Coordinate *shell_coordinates(const Model *model);
/* A point of the shell. As `turn` goes round, it runs through all the states at this angle: the
 * half of them with sin(turn) > 0 cross the section. */
void shell_point(const Model *model, double energy, double angle, double turn, double values[3]);
