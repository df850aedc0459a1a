/* What the pendulum views show: a still pose, or a cursor that retraces a trajectory.
 *
 * The signal "halted" (a PendulumOutcome) follows a stop that the user did not ask for. */
#pragma once

#include "app/state/document/trajectory.h"
#include "app/state/playback/frame-task.h"
#include "app/state/playback/orbit-loop.h"
#include "app/state/playback/player.h"

#define DP_TYPE_PLAYBACK (dp_playback_get_type())
G_DECLARE_FINAL_TYPE(DpPlayback, dp_playback, DP, PLAYBACK, DpPlayer)

typedef struct {
    Model model;
    PendulumState state;
    double time, energy, energy_error;
    double step;        /* the latest dT; 0 before the first step */
    uint64_t crossings; /* those of a periodic orbit count from 1 again in each lap */
    DpOrbitLoop lap;
    double pace;          /* the simulated time that a second shows at 1× */
    double rate;          /* the simulated time that the last second did show */
    double crossing_rate; /* per second */
    gboolean flashing;    /* it crossed a moment ago */
    gboolean previewing;  /* a start that the user has not yet let go of */
} DpFrame;

DpPlayback *dp_playback_new(Engine *engine);

const DpFrame *dp_playback_get_frame(DpPlayback *self);
/* The recent motion up to the frame, oldest first, close enough to join with lines. */
const DpSample *dp_playback_get_samples(DpPlayback *self, size_t *count);
/* The trajectory under the cursor, or NULL for a still pose. */
DpTrajectory *dp_playback_get_trajectory(DpPlayback *self);

/* These two stop the motion. Views go through the selection, which keeps the map in step. */
void dp_playback_show_pose(DpPlayback *self, const Model *model, const PendulumState *pose);
void dp_playback_watch(DpPlayback *self, DpTrajectory *trajectory);
/* Holds the motion and shows `state` in its place, until called with NULL. */
void dp_playback_preview(DpPlayback *self, const PendulumState *state);

gboolean dp_playback_get_playing(DpPlayback *self);
void dp_playback_play(DpPlayback *self);
void dp_playback_stop(DpPlayback *self);
void dp_playback_rewind(DpPlayback *self);
/* Winds a trajectory that stands at its start on to `time`, in the background. Any other command
 * ends that. */
void dp_playback_seek(DpPlayback *self, double time);
/* Where it stands or is winding to, whatever is being previewed. */
double dp_playback_get_place(DpPlayback *self);
/* Stops, and says why through "halted". */
void dp_playback_halt(DpPlayback *self, PendulumOutcome reason);
/* Moves on to a frame clock's time, in microseconds. */
void dp_playback_tick(DpPlayback *self, gint64 frame_time);

/* A multiple of the pace; INFINITY is as fast as the machine can. */
double dp_playback_get_speed(DpPlayback *self);
gboolean dp_playback_can_shift_speed(DpPlayback *self, int notches);
void dp_playback_shift_speed(DpPlayback *self, int notches);
