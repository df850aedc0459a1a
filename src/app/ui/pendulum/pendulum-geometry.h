/* Where the parts of a flat pendulum lie in a widget. */
#pragma once

#include "core/model/model.h"

#include <complex.h>

/* x + iy in pixels, with y growing downwards. */
typedef double complex DpVector;

typedef enum {
    DP_ROD_UPPER,
    DP_ROD_LOWER,
    DP_ROD_COUNT,
} DpRod;

/* The disc that a pendulum sweeps, fitted into a widget. */
typedef struct {
    double width, height;
    DpVector pivot;
    double reach;      /* the disc's radius; pixels */
    double scale;      /* pixels / length */
    double bob_radius; /* of the heaviest bob, and the measure of all other parts; pixels */
} DpStage;

typedef struct {
    DpVector hinge, bob;
    double radius;
} DpLink;

/* One pendulum on a stage. A simple pendulum has one link, and a model with no length2. */
typedef struct {
    int count;
    DpLink links[DP_ROD_COUNT];
} DpChain;

/* `length` is that of all rods together. */
DpStage dp_stage_fit(double width, double height, double length);
/* The nearest place that is at least `margin` inside the widget. */
DpVector dp_stage_confine(const DpStage *stage, DpVector place, DpVector margin);

/* The unit vector along a rod, from its hinge. */
DpVector dp_rod_direction(double angle);
/* The unit vector in which a bob moves as its rod's angle grows. */
DpVector dp_rod_tangent(double angle);
double dp_rod_angle_towards(DpVector hinge, DpVector place);

double *dp_state_angle(PendulumState *state, DpRod rod);
double *dp_state_velocity(PendulumState *state, DpRod rod);

DpChain dp_chain_place(const DpStage *stage, const Model *model, const PendulumState *state);
/* The links from back to front: where bobs overlap, the smaller one shows. */
DpRod dp_chain_layer(const DpChain *chain, int layer);

/* Of a bob relative to the pivot, in the model's units and the stage's directions. */
typedef struct {
    DpVector velocity, acceleration;
} DpBobMotion;

void dp_bob_motions(const Model *model, const PendulumState *state,
                    DpBobMotion motions[DP_ROD_COUNT]);
