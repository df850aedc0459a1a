#include "core/methods/flips.h"
#include "core/methods/roots.h"
#include "core/model/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS_PER_SLICE = 4000,
    STIFF_STEPS_PER_SLICE = 64,
};

struct FlipSet {
    FlipSettings settings;
    double time_unit, barrier; /* in the caller's units */
    FlipQueue queue;
    FlipKernel *kernel; /* NULL for strong friction, which takes one start at a time: */
    FlipSearch *search;
    Motion *motion;
};

/* The energy that a flip needs. */
static double flip_barrier(ModelConstants k)
{
    return 2 * fmin(k.weight1, k.weight2);
}

double taylor_find_flip(const TaylorStep *step, int rod, double end_sine)
{
    double first = INFINITY;
    for (int sign = -1; sign <= 1; sign += 2) {
        double sine[TAYLOR_MAX_ORDER + 1] = {0}, roots[STEP_MAX_ROOTS];
        for (int k = 0; k <= step->order; k++)
            sine[k] = sign * step->rod[k][rod][RIGHT];
        int count = roots_rising(sine, step->order, sign * end_sine, roots, STEP_MAX_ROOTS);
        for (int i = 0; i < count && roots[i] < first; i++) {
            double cosine = 0;
            for (int k = step->order; k >= 0; k--)
                cosine = cosine * roots[i] + step->rod[k][rod][DOWN];
            if (cosine < 0)
                first = roots[i];
        }
    }
    return first;
}

FlipSearch *flip_queue_pop(FlipQueue *queue)
{
    if (queue->paused_count > 0)
        return &queue->searches[queue->paused[--queue->paused_count]];
    while (queue->begun < queue->count) {
        FlipSearch *search = &queue->searches[queue->begun++];
        if (search->outcome == FLIP_NOT_YET && search->time < queue->until)
            return search;
    }
    return NULL;
}

/* The method that a motion with all the energy would get. */
static const Method *choose_method(const FlipSettings *settings, PendulumError *error)
{
    double inertia = model_stretched_inertia(&settings->model);
    double rate = sqrt(2 * settings->energy / inertia);
    Motion *motion = motion_new(&settings->model, &(PendulumIntegrator){0},
                                &(PendulumState){0, 0, rate, rate}, error);
    const Method *method = motion ? motion->method : NULL;
    motion_free(motion);
    return method;
}

FlipSet *flip_set_new(const FlipSettings *settings, FlipSearch *searches, size_t count,
                      PendulumError *error)
{
    const Method *method = choose_method(settings, error);
    if (!method)
        return NULL;
    FlipSet *set = calloc(1, sizeof *set);
    if (!set) {
        set_error(error, "out of memory");
        return NULL;
    }

    Scaled scaled = motion_scale_units(&settings->model, settings->energy);
    double barrier = flip_barrier(mechanics_constants(&scaled.model));
    set->settings = *settings;
    set->time_unit = scaled.time_unit;
    set->barrier = flip_barrier(model_constants(&settings->model));
    set->queue = (FlipQueue){
        .constants = taylor_constants(&scaled.model, barrier, settings->tolerance),
        .friction = friction_constants(&scaled),
        .barrier = barrier,
        .until = settings->until / scaled.time_unit,
        .searches = searches,
        .count = count,
    };
    if (method != &METHOD_STIFF)
        set->kernel = dispatch_flip_kernel(method == &METHOD_DAMPED,
                                           settings->tolerance >= TAYLOR_DRAFT_TOLERANCE);
    return set;
}

void flip_set_free(FlipSet *set)
{
    if (set)
        motion_free(set->motion);
    free(set);
}

FlipSearch flip_set_begin(const FlipSet *set, const PendulumState *start)
{
    FlipSearch search = {.outcome = FLIP_NEVER};
    if (!(model_energy(&set->settings.model, start) > set->barrier))
        return search;
    PendulumState scaled = *start;
    scaled.omega1 *= set->time_unit;
    scaled.omega2 *= set->time_unit;
    double variables[sizeof search.state / sizeof(double)];
    METHOD_TAYLOR.begin(&scaled, variables);
    memcpy(&search.state, variables, sizeof variables);
    search.outcome = FLIP_NOT_YET;
    return search;
}

static Motion *begin_stiff_motion(const FlipSet *set, const FlipSearch *search)
{
    Pose pose = taylor_pose(&search->state);
    PendulumState start = {atan2(pose.upper.sin, pose.upper.cos),
                           atan2(pose.lower.sin, pose.lower.cos), pose.omega1 / set->time_unit,
                           pose.omega2 / set->time_unit};
    PendulumIntegrator integrator = {.tolerance = set->settings.tolerance};
    Motion *motion = motion_new(&set->settings.model, &integrator, &start, NULL);
    if (motion && motion->method != &METHOD_STIFF) {
        motion->method = &METHOD_STIFF;
        motion_rewind(motion);
    }
    return motion;
}

/* An undecided search stays at its start, so a later set begins it again. */
static void advance_stiff_search(FlipSet *set)
{
    if (!set->motion) {
        set->search = flip_queue_pop(&set->queue);
        set->motion = set->search ? begin_stiff_motion(set, set->search) : NULL;
    }
    if (!set->motion)
        return;

    double flip_time = NAN;
    MotionRun run = motion_run_default(set->motion);
    run.until = set->settings.until;
    run.patience = INFINITY;
    run.steps = STIFF_STEPS_PER_SLICE;
    run.flip_time = &flip_time;
    motion_advance(&run, 1);
    if (!isnan(flip_time))
        *set->search = (FlipSearch){.time = flip_time / set->time_unit, .outcome = FLIP_FOUND};
    else if (model_energy(&set->settings.model, &motion_now(set->motion)->state) <= set->barrier)
        set->search->outcome = FLIP_NEVER;
    else if (run.outcome == PENDULUM_TOOK_STEPS)
        return;
    motion_free(set->motion);
    set->motion = NULL;
}

bool flip_set_work(FlipSet *set)
{
    if (set->kernel)
        set->kernel(&set->queue, STEPS_PER_SLICE);
    else
        advance_stiff_search(set);
    return set->motion || set->queue.paused_count > 0 || set->queue.begun < set->queue.count;
}

double flip_set_progress(const FlipSet *set)
{
    return set->queue.count > 0 ? (double)set->queue.begun / (double)set->queue.count : 1;
}

FlipOutcome flip_set_result(const FlipSet *set, size_t index, double *time)
{
    const FlipSearch *search = &set->queue.searches[index];
    if (search->outcome != FLIP_FOUND)
        return search->outcome;
    *time = search->time * set->time_unit;
    return search->time <= set->queue.until ? FLIP_FOUND : FLIP_NOT_YET;
}
