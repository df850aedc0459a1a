#include "app/state/systems/chain-stride.h"

#include <math.h>

enum {
    STEPS = 256 /* between looks at the clock */
};

static const gint64 BUDGET = 4 * G_TIME_SPAN_MILLISECOND;
/* In intervals. At full speed a stride still needs an end, or a pendulum at rest would race away.
 */
static const double LONGEST_LEAP = 1e6;

static void advance(Chain *chain, double until, gint64 deadline)
{
    while (!chain_advance(chain, until, STEPS) && g_get_monotonic_time() < deadline)
        continue;
}

static DpChainSample take_sample(const Chain *chain)
{
    if (chain->kind == CHAIN_SIMPLE)
        return (DpChainSample){chain->time, .simple = chain_simple_state(chain)};
    return (DpChainSample){chain->time, .spherical = chain_spherical_state(chain)};
}

gboolean dp_chain_stride_take(gpointer stride)
{
    DpChainStride *self = stride;
    Chain *chain = &self->chain;
    double until = fmin(self->until, chain->time + LONGEST_LEAP * self->interval);
    double sampled_from = until - DP_CHAIN_STRIDE_SAMPLES * self->interval;

    self->leapt = sampled_from > chain->time;
    if (self->leapt)
        advance(chain, sampled_from, g_get_monotonic_time() + BUDGET);

    gint64 deadline = g_get_monotonic_time() + BUDGET;
    do {
        advance(chain, fmin(until, chain->time + self->interval), deadline);
        self->samples[self->count++] = take_sample(chain);
    } while (self->count < DP_CHAIN_STRIDE_SAMPLES && chain->time < until &&
             g_get_monotonic_time() < deadline);
    return FALSE;
}
