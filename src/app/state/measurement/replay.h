/* Plays a measurement against the clock and, once there is a fit, the model beside it, left to
 * itself from a chosen moment.
 *
 * The signal "moved" follows the time, and "changed" a new subject or prediction, play and pause.
 * "predicted" tells of a new prediction alone. */
#pragma once

#include "app/state/measurement/fit-result.h"
#include "engine/batch.h"

#define DP_TYPE_REPLAY (dp_replay_get_type())
G_DECLARE_FINAL_TYPE(DpReplay, dp_replay, DP, REPLAY, GObject)

/* It must be left without a subject before `engine` is freed. */
DpReplay *dp_replay_new(Engine *engine);
/* Either may be NULL. With a result, the measurement is that of its fit. The time stays, as far as
 * the measurement reaches. */
void dp_replay_set_subject(DpReplay *self, Measurement *measurement, DpFitResult *result);
Measurement *dp_replay_get_measurement(DpReplay *self);

/* Goes to a moment, and starts the model there. */
void dp_replay_choose(DpReplay *self, double time);
/* To the chosen moment, and from there to the beginning. */
void dp_replay_rewind(DpReplay *self);
void dp_replay_set_playing(DpReplay *self, gboolean playing);
gboolean dp_replay_get_playing(DpReplay *self);
/* While it plays. The model starts afresh with each trial. */
void dp_replay_advance(DpReplay *self, double seconds);

double dp_replay_get_time(DpReplay *self);
double dp_replay_get_chosen(DpReplay *self);
/* NULL without a fit, and for a moment after each choice. */
const Prediction *dp_replay_get_prediction(DpReplay *self);
/* The angles at the current time, without velocities. */
PendulumState dp_replay_get_measured(DpReplay *self);
/* FALSE where the model has not started. */
gboolean dp_replay_get_modelled(DpReplay *self, PendulumState *state);
