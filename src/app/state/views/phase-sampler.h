/* The watched trajectory's recent past, sampled finely enough for a smooth curve. It follows the
 * player on a worker. The signal "changed" follows new samples. */
#pragma once

#include "app/state/playback/player.h"

#define DP_TYPE_PHASE_SAMPLER (dp_phase_sampler_get_type())
G_DECLARE_FINAL_TYPE(DpPhaseSampler, dp_phase_sampler, DP, PHASE_SAMPLER, GObject)

enum {
    DP_PHASE_SAMPLER_CAPACITY = 8192 /* samples; older ones are dropped */
};

/* Both must outlive it. */
DpPhaseSampler *dp_phase_sampler_new(DpPlayer *player, Engine *engine);

/* It starts inactive, and then does nothing. */
void dp_phase_sampler_set_active(DpPhaseSampler *self, gboolean active);

/* Oldest first and without a gap; none for a still pose. */
const MotionSample *dp_phase_sampler_get_samples(DpPhaseSampler *self, size_t *count);
/* Whether the samples end well before the player's time, or had to skip to stay near it. */
gboolean dp_phase_sampler_is_behind(DpPhaseSampler *self);
