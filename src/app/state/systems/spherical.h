/* The spherical double pendulum. */
#pragma once

#include "app/state/systems/setup.h"

#define DP_TYPE_SPHERICAL (dp_spherical_get_type())
G_DECLARE_FINAL_TYPE(DpSpherical, dp_spherical, DP, SPHERICAL, DpSetup)

DpSpherical *dp_spherical_new(Engine *engine, GSettings *settings, DpNotifier *notifier);

const Model *dp_spherical_get_model(DpSpherical *self);
/* Of the current frame. */
SphericalPose dp_spherical_get_pose(DpSpherical *self);
/* The one that the motion started from, or PRESET_NONE. */
SphericalPreset dp_spherical_get_preset(DpSpherical *self);

/* These stop the motion, and change nothing if they fail. */
gboolean dp_spherical_set_pose(DpSpherical *self, const SphericalPose *pose, gboolean new_step,
                               GError **error);
gboolean dp_spherical_set_preset(DpSpherical *self, SphericalPreset preset, GError **error);
/* A preset is worked out anew, so that a steady rotation stays steady. */
gboolean dp_spherical_set_model(DpSpherical *self, const Model *model, GError **error);
