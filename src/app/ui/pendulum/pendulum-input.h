/* The pointer and the keyboard on the pendulum view. */
#pragma once

#include "app/state/playback/player.h"
#include "app/ui/pendulum/pendulum-drag.h"

#include <gtk/gtk.h>

typedef struct DpPendulumInput DpPendulumInput;

/* What the view should show of the user's gestures. */
typedef struct {
    DpGrip grip;           /* held, or else under the pointer */
    gboolean dragging;     /* the grip is changing the pose */
    gboolean has_posed;    /* the user has found out how */
    RodIndex keyboard_rod; /* the one that the arrow keys turn */
    gboolean by_keyboard;  /* it is worth pointing out */
} DpPendulumCues;

/* Adds its controllers to `view`, and must last as long, as must `player`. `changed` follows a
 * change of the cues. */
DpPendulumInput *dp_pendulum_input_new(GtkWidget *view, DpPlayer *player,
                                       void (*changed)(GtkWidget *view));
void dp_pendulum_input_free(DpPendulumInput *self);

/* The current frame, laid out in the view. */
DpRig dp_pendulum_input_get_rig(DpPendulumInput *self);
DpPendulumCues dp_pendulum_input_get_cues(DpPendulumInput *self);
