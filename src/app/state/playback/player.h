/* Plays a motion of any kind against the clock, on the engine's workers. It shows a still pose, a
 * motion of its own, or a trajectory, to which it adds the points that lie past the stored end.
 *
 * Properties: "playing", "speed". The signal "moved" follows any change of the frame, and "halted"
 * (a PendulumOutcome) a stop that the user did not ask for. Views need nothing but the player: it
 * passes their requests to its owner, as "start-requested" and "pose-requested" (a DpPoseRequest).
 */
#pragma once

#include "app/state/document/trajectory.h"
#include "core/methods/sampler.h"
#include "tasks/motion/phase.h"

#define DP_TYPE_PLAYER (dp_player_get_type())
G_DECLARE_FINAL_TYPE(DpPlayer, dp_player, DP, PLAYER, GObject)

typedef struct {
    const MotionKind *kind;
    const Motion *motion; /* NULL for a still pose; valid until the next "moved" */
    Model model;          /* a simple pendulum's has no lower rod */
    PendulumState state;
    double time;
    double energy; /* at the start */
    double heat;   /* what friction has taken of that */
    double energy_error;
    double step;        /* the latest dT; 0 before the first step */
    uint64_t crossings; /* those of a periodic orbit count from 1 again in each period */
    OrbitLoop loop;
    double pace;          /* the simulated time that a second shows at 1× */
    double rate;          /* the simulated time that the last second did show */
    double crossing_rate; /* per second */
    gboolean flashing;    /* it crossed a moment ago */
    gboolean previewing;  /* a start that the user has not yet let go of */
} DpFrame;

/* For a pendulum in a plane. One whose energy is past the limits is ignored. */
typedef struct {
    PendulumState state;
    double length;     /* of the simple pendulum's rod */
    gboolean new_step; /* the later moves of one gesture are not new steps to undo */
} DpPoseRequest;

/* It must be stopped before `engine` is freed. `sample_rate` is per second at 1×. */
DpPlayer *dp_player_new(Engine *engine, double sample_rate);

const DpFrame *dp_player_get_frame(DpPlayer *self);
/* The same, but never a preview. */
const DpFrame *dp_player_get_held_frame(DpPlayer *self);
/* The recent motion up to the frame, oldest first, close enough to join with lines. */
const MotionSample *dp_player_get_samples(DpPlayer *self, size_t *count);
/* The motion that it plays if that has friction, or NULL; valid until the next "moved". */
const Motion *dp_player_get_damped(DpPlayer *self);
/* The latest crossings of that motion, which no map can keep; oldest first. */
const PendulumPoint *dp_player_get_marks(DpPlayer *self, size_t *count);
/* The one that it plays, or NULL. */
DpTrajectory *dp_player_get_trajectory(DpPlayer *self);
/* The time at which it stands or that it is seeking, whatever is being previewed. */
double dp_player_get_position(DpPlayer *self);
gboolean dp_player_get_playing(DpPlayer *self);

/* Stops, or asks the owner to start. */
void dp_player_toggle(DpPlayer *self);
void dp_player_request_pose(DpPlayer *self, const DpPoseRequest *request);
void dp_player_stop(DpPlayer *self);
void dp_player_rewind(DpPlayer *self);
/* Moves on to a frame clock's time, in microseconds. */
void dp_player_tick(DpPlayer *self, gint64 frame_time);

/* A multiple of the pace; INFINITY is as fast as the machine can. */
double dp_player_get_speed(DpPlayer *self);
gboolean dp_player_can_shift_speed(DpPlayer *self, int notches);
void dp_player_shift_speed(DpPlayer *self, int notches);
/* At 1×, a second then shows one unit of time in place of the pace. */
void dp_player_set_real_time(DpPlayer *self, gboolean real_time);
/* The time that a second shows at 1×, with that taken into account. */
double dp_player_get_pace(DpPlayer *self);

/* The rest is for its owner. The next three stop the motion. */
void dp_player_show_pose(DpPlayer *self, const Model *model, const PendulumState *pose);
/* Takes `motion`. */
void dp_player_set_motion(DpPlayer *self, Motion *motion);
void dp_player_set_trajectory(DpPlayer *self, DpTrajectory *trajectory);

/* These hold the motion and show a pose, or a motion that they take, until called with NULL. */
void dp_player_preview(DpPlayer *self, const PendulumState *pose);
void dp_player_preview_motion(DpPlayer *self, Motion *motion);

/* Does nothing for a still pose. */
void dp_player_play(DpPlayer *self);
/* Stops, and says why through "halted". */
void dp_player_halt(DpPlayer *self, PendulumOutcome reason);
/* Takes a trajectory from its start to `time`, in the background. Any other command ends that. */
void dp_player_seek(DpPlayer *self, double time);
