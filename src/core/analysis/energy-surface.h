/* The states of one energy, and coordinates across the flow at each of them.
 *
 * The map's own coordinates are singular on the region's edge, where crossings come and go. These
 * are smooth wherever the pendulum moves, and need no section. They are canonical, and scaled so
 * that the surface is about 1 across in any units. */
#pragma once

#include "core/analysis/chart.h"

typedef struct {
    Model model;
    double energy;
    ModelConstants constants;
    double angle_scale[2], momentum_scale[2];
    double action; /* 1 / (angle_scale · momentum_scale), for either rod */
} EnergySurface;

/* At one state: the energy's gradient, the flow, and two directions across both. All four are
 * orthogonal, and the last two have the orientation of the map's angle and momentum. */
typedef struct {
    const EnergySurface *surface;
    PendulumState state;
    double coupling, twist; /* C cos(θ1 − θ2) and C sin(θ1 − θ2) */
    double normal[4];       /* the gradient's direction, in scaled (θ1, θ2, L1, L2) */
    double slope;           /* its length, energy */
} FlowFrame;

/* A small displacement on the surface. */
typedef struct {
    Offset across;
    double lead; /* along the flow, time */
} FlowOffset;

/* Rejects what chart_init() does. */
bool energy_surface_init(EnergySurface *surface, const Model *model, double energy);
/* Moves a state along the gradient until it has the surface's energy. */
bool energy_surface_project(const EnergySurface *surface, PendulumState *state);

FlowFrame flow_frame(const EnergySurface *surface, const PendulumState *state);
PendulumState flow_frame_displacement(const FlowFrame *frame, Offset across);
FlowOffset flow_frame_offset(const FlowFrame *frame, const PendulumState *displacement);

/* The short way round. */
PendulumState state_difference(const PendulumState *from, const PendulumState *to);
PendulumState state_move(const PendulumState *from, const PendulumState *by, double times);
