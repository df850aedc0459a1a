/* The watched trajectory's recent past, sampled finely enough for a smooth curve. It follows the
 * playback on a worker. The signal "changed" follows new samples. */
#pragma once

#include "playback.h"

#define DP_TYPE_TRACER (dp_tracer_get_type())
G_DECLARE_FINAL_TYPE(DpTracer, dp_tracer, DP, TRACER, GObject)

enum {
    DP_TRACER_CAPACITY = 8192 /* samples; older ones are dropped */
};

/* Both must outlive it. */
DpTracer *dp_tracer_new(DpPlayback *playback, Engine *engine);

/* It starts inactive, and then does nothing. */
void dp_tracer_set_active(DpTracer *self, gboolean active);

/* Oldest first and without a gap; none for a still pose. */
const DpSample *dp_tracer_get_samples(DpTracer *self, size_t *count);
/* Whether the samples end well before the playback's time, or had to skip to stay near it. */
gboolean dp_tracer_is_behind(DpTracer *self);
