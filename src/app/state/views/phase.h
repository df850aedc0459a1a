/* The four coordinates of phase space, and curves through it. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

typedef enum {
    DP_THETA1,
    DP_THETA2,
    DP_MOMENTUM1,
    DP_MOMENTUM2,
    DP_COORDINATE_COUNT
} DpCoordinate;

/* A time that is NaN marks a gap in a curve. */
typedef struct {
    double time;
    double values[DP_COORDINATE_COUNT];
} DpPhasePoint;

const char *dp_coordinate_name(DpCoordinate coordinate);
/* The largest magnitude that the energy allows; 1 at rest. */
double dp_coordinate_extent(DpCoordinate coordinate, const Model *model, double energy);

DpPhasePoint dp_phase_point(const Model *model, const MotionSample *sample);

/* The samples as an array of DpPhasePoint. Where one of the angles among `shown` wraps, the curve
 * runs on to ±π, has a gap, and goes on from the other side. */
GArray *dp_phase_curve(const Model *model, const MotionSample *samples, size_t count,
                       const DpCoordinate *shown, size_t shown_count);

/* The coordinates of the energy shell: the map's two, and the other rod's momentum. */
const DpCoordinate *dp_shell_coordinates(const Model *model);
/* A point of the shell. As `turn` goes round, it runs through all the states at this angle: the
 * half of them with sin(turn) > 0 cross the section. */
void dp_shell_point(const Model *model, double energy, double angle, double turn, double values[3]);
