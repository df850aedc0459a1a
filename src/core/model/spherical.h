/* A state of the spherical pendulum: as vectors, or as a pose in angles, which fits any rods. */
#pragma once

#include "core/model/model.h"

/* Of the two masses, upper first, as (x, y, z) from the pivot with z up. */
typedef struct {
    double position[2][3];
    double velocity[2][3];
} SphericalState;

typedef struct {
    double tilt;    /* rad from straight down */
    double bearing; /* rad about the vertical, from x towards y */
    double swing;   /* rad / time at which the tilt grows */
    double sweep;   /* rad / time across that: sin(tilt) times the bearing's rate */
} RodPose;

typedef struct {
    RodPose rods[2];
} SphericalPose;

typedef enum {
    PRESET_PLANAR,
    PRESET_CONICAL,
    PRESET_CHAOTIC,
    PRESET_NONE,
} SphericalPreset;

/* Unit vectors: along a rod, and the ways in which it swings and sweeps. */
typedef struct {
    double along[3], swing[3], sweep[3];
} RodAxes;

RodAxes rod_pose_axes(const RodPose *rod);
/* Of any vector but zero, at rest. */
RodPose rod_pose_along(const double direction[3]);
/* Takes the part of `velocity` that lies across the rod, in rod lengths / time. */
void rod_pose_push(RodPose *rod, const double velocity[3]);

SphericalState spherical_pose_to_state(const SphericalPose *pose, const Model *model);
SphericalPose spherical_pose_from_state(const SphericalState *state, const Model *model);
SphericalPose spherical_pose_for_preset(SphericalPreset preset, const Model *model);
