#include "app/state/views/lockstep.h"
#include "core/methods/scheduling.h"

#include <math.h>

enum {
    SLICE = 3000, /* µs */
    /* Between two looks at the clock, each of so many trajectories takes so many steps. */
    GROUP = 4 * KERNEL_MAX_LANES,
    TAYLOR_STEPS = 64,
    FIXED_STEPS = 4096,
};

gint64 dp_lockstep_deadline(void)
{
    return g_get_monotonic_time() + SLICE;
}

/* Returns whether the group has arrived. */
static gboolean advance_group(Motion *const *members, size_t count, double until)
{
    MotionRun runs[GROUP];
    size_t busy = 0;
    for (size_t i = 0; i < count; i++) {
        if (motion_now(members[i])->time >= until)
            continue;
        gboolean adaptive = motion_integrator(members[i])->method == PENDULUM_TAYLOR;
        MotionRun *run = &runs[busy++];
        *run = motion_run_default(members[i]);
        run->until = until;
        run->patience = INFINITY;
        run->steps = adaptive ? TAYLOR_STEPS : FIXED_STEPS;
    }
    motion_advance(runs, busy);

    gboolean arrived = TRUE;
    for (size_t i = 0; i < busy; i++)
        arrived &= runs[i].outcome != PENDULUM_TOOK_STEPS;
    return arrived;
}

gboolean dp_lockstep_advance(Motion *const *members, size_t count, double until, gint64 deadline)
{
    for (size_t first = 0; first < count; first += GROUP)
        while (!advance_group(members + first, MIN(GROUP, count - first), until))
            if (g_get_monotonic_time() >= deadline)
                return FALSE;
    return TRUE;
}
