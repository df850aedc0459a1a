/* A pose of the spherical pendulum in angles, which fits any rods, and the ready-made ones. */
#pragma once

#include "core/methods/chain.h"

typedef struct {
    double tilt;    /* rad from straight down */
    double bearing; /* rad about the vertical, from x towards y */
    double swing;   /* rad / time at which the tilt grows */
    double sweep;   /* rad / time across that: sin(tilt) times the bearing's rate */
} DpRodPose;

typedef struct {
    DpRodPose rods[2];
} DpSphericalPose;

typedef enum {
    DP_PRESET_PLANAR,
    DP_PRESET_CONICAL,
    DP_PRESET_CHAOTIC,
    DP_PRESET_NONE,
} DpPreset;

/* Unit vectors: along a rod, and the ways in which it swings and sweeps. */
typedef struct {
    double along[3], swing[3], sweep[3];
} DpRodAxes;

DpRodAxes dp_rod_pose_axes(const DpRodPose *rod);
/* Of any vector but zero, at rest. */
DpRodPose dp_rod_pose_along(const double direction[3]);
/* Takes the part of `velocity` that lies across the rod, in rod lengths / time. */
void dp_rod_pose_push(DpRodPose *rod, const double velocity[3]);

SphericalState dp_spherical_pose_to_state(const DpSphericalPose *pose, const Model *model);
DpSphericalPose dp_spherical_pose_from_state(const SphericalState *state, const Model *model);
DpSphericalPose dp_spherical_pose_for_preset(DpPreset preset, const Model *model);
