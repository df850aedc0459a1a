/* What the transport drives, whichever the pendulum: a clock with a speed, which runs or stands.
 *
 * Properties: "playing", "speed". The signal "moved" follows any change of what is on show. */
#pragma once

#include <glib-object.h>

#define DP_TYPE_PLAYER (dp_player_get_type())
G_DECLARE_DERIVABLE_TYPE(DpPlayer, dp_player, DP, PLAYER, GObject)

struct _DpPlayerClass {
    GObjectClass parent_class;
    void (*stop)(DpPlayer *self);
    void (*rewind)(DpPlayer *self);
    void (*tick)(DpPlayer *self, gint64 frame_time);
};

gboolean dp_player_get_playing(DpPlayer *self);
void dp_player_stop(DpPlayer *self);
void dp_player_rewind(DpPlayer *self);
/* Moves on to a frame clock's time, in microseconds. */
void dp_player_tick(DpPlayer *self, gint64 frame_time);

/* A multiple of the pace; INFINITY is as fast as the machine can. */
double dp_player_get_speed(DpPlayer *self);
gboolean dp_player_can_shift_speed(DpPlayer *self, int notches);
void dp_player_shift_speed(DpPlayer *self, int notches);

/* The rest is for subclasses. */

void dp_player_set_playing(DpPlayer *self, gboolean playing);
void dp_player_announce(DpPlayer *self);
/* `shown` is the simulated time on show. A `pace` of 0 holds the clock. */
void dp_player_run_clock(DpPlayer *self, gint64 frame_time, double shown, double pace);
/* The simulated time that should be on show; INFINITY at full speed. */
double dp_player_get_due(DpPlayer *self);
