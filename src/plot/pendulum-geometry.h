/* Where the parts of a flat pendulum lie in a picture. */
#pragma once

#include "core/model/model.h"

#include <complex.h>

/* x + iy in pixels, with y growing downwards. */
typedef double complex StageVector;

typedef enum {
    ROD_UPPER,
    ROD_LOWER,
    ROD_COUNT,
} RodIndex;

/* The disc that a pendulum sweeps, fitted into a picture. */
typedef struct {
    double width, height;
    StageVector pivot;
    double reach;      /* the disc's radius; pixels */
    double scale;      /* pixels / length */
    double bob_radius; /* of the heaviest bob, and the measure of all other parts; pixels */
} Stage;

typedef struct {
    StageVector hinge, bob;
    double radius;
} StageLink;

/* One pendulum on a stage. A simple pendulum has one link, and a model with no length2. */
typedef struct {
    int count;
    StageLink links[ROD_COUNT];
} Linkage;

/* `length` is that of all rods together. */
Stage stage_fit(double width, double height, double length);
/* The nearest place that is at least `margin` inside the picture. */
StageVector stage_confine(const Stage *stage, StageVector place, StageVector margin);

/* The unit vector along a rod, from its hinge. */
StageVector rod_direction(double angle);
/* The unit vector in which a bob moves as its rod's angle grows. */
StageVector rod_tangent(double angle);
double rod_angle_towards(StageVector hinge, StageVector place);

double *state_angle(PendulumState *state, RodIndex rod);
double *state_velocity(PendulumState *state, RodIndex rod);

Linkage linkage_place(const Stage *stage, const Model *model, const PendulumState *state);
/* The links from back to front: where bobs overlap, the smaller one shows. */
RodIndex linkage_layer(const Linkage *linkage, int layer);

/* Of a bob relative to the pivot, in the model's units and the stage's directions. */
typedef struct {
    StageVector velocity, acceleration;
} BobMotion;

void bob_motions(const Model *model, const PendulumState *state, BobMotion motions[ROD_COUNT]);
