/* Sends each run to its method, and Taylor runs to the lanes of a kernel. */
#include "core/methods/dispatch.h"
#include "core/methods/scheduling.h"
#include "core/methods/tangent.h"
#include "core/methods/taylor.h"

static bool is_draft(const MotionRun *run)
{
    return run->data->integrator.tolerance >= TAYLOR_DRAFT_TOLERANCE;
}

/* Ends the runs that need no lane. Returns whether there was one. */
static bool finish_scalar_runs(MotionRun *const *runs, size_t count)
{
    bool finished = false;
    for (size_t i = 0; i < count; i++) {
        MotionRun *run = runs[i];
        if (run->found >= run->capacity)
            run->outcome = PENDULUM_FOUND_ALL;
        else if (run->steps == 0)
            run->outcome = PENDULUM_TOOK_STEPS;
        else if (motion_method(run->data)->advance)
            motion_method(run->data)->advance(run);
        finished |= run->outcome != PENDULUM_RUNNING;
    }
    return finished;
}

static bool can_share_kernel(KernelFamily family, const MotionRun *a, const MotionRun *b)
{
    if (family == FAMILY_TANGENT &&
        ((const TangentRun *)a)->count != ((const TangentRun *)b)->count)
        return false;
    return is_draft(a) == is_draft(b) && a->data->model.section == b->data->model.section;
}

static const KernelPair *narrowest(const KernelPair *const *widths, size_t lanes)
{
    while (widths[0]->lanes > 1 && widths[1]->lanes >= lanes)
        widths++;
    return *widths;
}

/* Advances the first run, and with it those that the same kernel serves. */
static void advance_lanes(const InstructionSet *set, KernelFamily family, MotionRun *const *runs,
                          size_t count)
{
    if (count == 0 || finish_scalar_runs(runs, count))
        return;

    MotionRun *alike[KERNEL_MAX_LANES];
    size_t lanes = 0;
    for (size_t i = 0; i < count && lanes < set->widths[family][0]->lanes; i++) {
        if (can_share_kernel(family, runs[0], runs[i]))
            alike[lanes++] = runs[i];
    }
    const KernelPair *kernels = narrowest(set->widths[family], lanes);
    (is_draft(runs[0]) ? kernels->draft : kernels->exact)(alike, lanes);
}

void motion_advance_lanes(MotionRun *const *runs, size_t count)
{
    advance_lanes(kernels_select(), FAMILY_PLAIN, runs, count);
}

void dispatch_runs(KernelFamily family, void *runs, size_t count, size_t size)
{
    const InstructionSet *set = kernels_select();
    MotionRun *lanes[KERNEL_MAX_LANES];
    size_t busy = 0;
    size_t next = 0;

    while (busy > 0 || next < count) {
        for (; busy < set->widths[family][0]->lanes && next < count; next++) {
            lanes[busy] = (MotionRun *)((char *)runs + next * size);
            lanes[busy++]->outcome = PENDULUM_RUNNING;
        }
        advance_lanes(set, family, lanes, busy);
        for (size_t i = busy; i-- > 0;) {
            if (lanes[i]->outcome != PENDULUM_RUNNING)
                lanes[i] = lanes[--busy];
        }
    }
}

void motion_advance(MotionRun *runs, size_t count)
{
    dispatch_runs(FAMILY_PLAIN, runs, count, sizeof *runs);
}
