/* The spherical double pendulum. */
#pragma once

#include "app/state/systems/chain-player.h"
#include "app/state/systems/spherical-pose.h"

#define DP_TYPE_SPHERICAL (dp_spherical_get_type())
G_DECLARE_FINAL_TYPE(DpSpherical, dp_spherical, DP, SPHERICAL, DpChainPlayer)

DpSpherical *dp_spherical_new(DpDocument *document, GSettings *preferences, DpNotifier *notifier,
                              GSettings *settings);

const Model *dp_spherical_get_model(DpSpherical *self);
/* As it is on show. */
DpSphericalPose dp_spherical_get_pose(DpSpherical *self);
/* The one that the motion started from, or DP_PRESET_NONE. */
DpPreset dp_spherical_get_preset(DpSpherical *self);

/* These stop the motion, and change nothing if they fail. */
gboolean dp_spherical_set_pose(DpSpherical *self, const DpSphericalPose *pose, gboolean new_step,
                               GError **error);
gboolean dp_spherical_set_preset(DpSpherical *self, DpPreset preset, GError **error);
/* A preset is worked out anew, so that a steady rotation stays steady. */
gboolean dp_spherical_set_model(DpSpherical *self, const Model *model, GError **error);
