/* The three pendulums, and which of them is current. Leaving one pauses it and loses nothing.
 *
 * The signal "switched" follows a new choice, and "changed" whatever a control for the current one
 * may have to follow: the choice, playing, speed, or its history. "edited" follows each step
 * of that history. */
#pragma once

#include "app/state/selection/selection.h"
#include "app/state/systems/simple.h"
#include "app/state/systems/spherical.h"

#define DP_TYPE_SYSTEMS (dp_systems_get_type())
G_DECLARE_FINAL_TYPE(DpSystems, dp_systems, DP, SYSTEMS, GObject)

typedef enum {
    DP_SYSTEM_DOUBLE,
    DP_SYSTEM_SIMPLE,
    DP_SYSTEM_SPHERICAL,
    DP_SYSTEM_COUNT,
} DpSystem;

DpSystems *dp_systems_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier);
/* Play, undo, remove and the like, which go to whichever pendulum is current. */
void dp_systems_add_actions(DpSystems *self, GActionMap *window);
/* Writes what has not yet reached the settings. It happens by itself a moment after a change. */
void dp_systems_flush(DpSystems *self);

DpSimple *dp_systems_get_simple(DpSystems *self);
DpSpherical *dp_systems_get_spherical(DpSystems *self);

/* "double", "simple" or "spherical". */
const char *dp_system_name(DpSystem system);
DpSystem dp_systems_get_current(DpSystems *self);
/* Returns FALSE if no pendulum has that name. */
gboolean dp_systems_choose(DpSystems *self, const char *name);

/* Of the current pendulum. */
DpPlayer *dp_systems_get_player(DpSystems *self);
DpHistory *dp_systems_get_history(DpSystems *self);
