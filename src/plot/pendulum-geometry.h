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

/* How an arm is drawn: a light rod that carries a body. The body is the uniform bar with the arm's
 * centre and inertia, which for a point mass is a ball. Lengths count from the hinge. */
typedef struct {
    double length;
    double center, half_length; /* of the body */
    double rod_from, rod_to;
    bool is_bob; /* a ball at the end */
} ArmOutline;

ArmOutline arm_outline(const Model *model, RodIndex rod);
/* How far from the pivot a part of the pendulum can get. */
double linkage_reach(const Model *model);

typedef struct {
    StageVector hinge, bob; /* the bob is the arm's end, where it is held */
    double radius;          /* of the body */
    StageVector rod[2], body[2], center;
    bool is_bob;
} StageLink;

/* One pendulum on a stage. A simple pendulum has one link, and a model with no length2. */
typedef struct {
    int count;
    StageLink links[ROD_COUNT];
} Linkage;

/* `length` is the linkage_reach(). */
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
