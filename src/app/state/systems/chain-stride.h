/* A chain player's work between two frames, done on a worker: advance a copy of the chain towards a
 * time, for a few milliseconds at most, and note the states on the way. */
#pragma once

#include "core/methods/chain.h"

#include <glib.h>

typedef struct {
    double time;
    union {
        SimpleState simple;
        SphericalState spherical;
    };
} DpChainSample;

enum {
    DP_CHAIN_STRIDE_SAMPLES = 256
};

typedef struct {
    Chain chain;
    double until;
    double interval; /* between samples, time */
    gboolean leapt;  /* the first sample does not join the previous stride's last */
    guint count;
    DpChainSample samples[DP_CHAIN_STRIDE_SAMPLES];
} DpChainStride;

/* An EngineTask's only slice. */
gboolean dp_chain_stride_take(gpointer stride);
