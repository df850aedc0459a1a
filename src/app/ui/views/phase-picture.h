/* A trajectory's samples as a curve in 3D, and as plots over time. */
#pragma once

#include "app/state/playback/player.h"
#include "app/state/views/phase.h"
#include "app/ui/gl/painter.h"
#include "plot/graph.h"

typedef struct {
    const DpFrame *frame;
    const MotionSample *samples;
    size_t count;
} PhaseHistory;

/* The axes, the curve and its projections on the walls. */
void phase_paint(const PhaseHistory *history, const DpCoordinate shown[3], Color color,
                 Painter *painter);

Graph *phase_graph_angles(const PhaseHistory *history, gboolean in_degrees);
Graph *phase_graph_energies(const PhaseHistory *history);
