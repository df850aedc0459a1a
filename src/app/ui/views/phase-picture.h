/* A trajectory's samples as a curve in 3D, and as plots over time. */
#pragma once

#include "app/state/playback/player.h"
#include "app/ui/gl/painter.h"
#include "tasks/motion/phase.h"
#include "tasks/motion/time-plots.h"

typedef struct {
    const DpFrame *frame;
    const MotionSample *samples;
    size_t count;
} PhaseHistory;

/* The axes, the curve and its projections on the walls. */
void phase_paint(const PhaseHistory *history, const Coordinate shown[3], Color color,
                 Painter *painter);

/* The latest stretch. It borrows the samples. */
TimePlot phase_time_plot(const PhaseHistory *history);
