/* Chooses the kernels for this processor, and sends each run to its method or to a lane. */
#include "core/methods/dispatch.h"
#include "core/methods/flips.h"
#include "core/model/error.h"

#include <stdlib.h>
#include <string.h>

/* The C library's own opinion decides which fma() it gives the scalar kernel. */
#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define HAS_FMA (CPU_FEATURE_ACTIVE(FMA) || CPU_FEATURE_ACTIVE(FMA4))
#elif defined(__x86_64__)
#define HAS_FMA __builtin_cpu_supports("fma")
#else
#define HAS_FMA true
#endif

typedef struct {
    size_t lanes;
    Kernel *exact, *draft;
} KernelPair;

typedef struct {
    FlipKernel *exact, *draft;
} FlipKernelPair;

typedef struct {
    const char *name;
    bool (*is_supported)(void);
    /* Widest first, and ending with NULL: a few trajectories are quicker without idle lanes. */
    const KernelPair *widths[FAMILY_COUNT][5];
    const FlipKernelPair *flips, *damped_flips;
} InstructionSet;

#define KERNEL_PAIR(pair, name, lanes)                   \
    Kernel kernel_##name##_exact, kernel_##name##_draft; \
    static const KernelPair pair = {lanes, kernel_##name##_exact, kernel_##name##_draft}

#define FLIP_KERNEL_PAIR(pair, name)                         \
    FlipKernel kernel_##name##_exact, kernel_##name##_draft; \
    static const FlipKernelPair pair = {kernel_##name##_exact, kernel_##name##_draft}

KERNEL_PAIR(SCALAR, scalar, 1);
KERNEL_PAIR(SCALAR_TANGENT, scalar_tangent, 1);
KERNEL_PAIR(SCALAR_DAMPED, scalar_damped, 1);
FLIP_KERNEL_PAIR(SCALAR_FLIPS, scalar_flips);
FLIP_KERNEL_PAIR(SCALAR_DAMPED_FLIPS, scalar_damped_flips);

static bool always(void)
{
    return true;
}

#ifdef __x86_64__
KERNEL_PAIR(PACKED, packed, 1);
KERNEL_PAIR(PACKED_TANGENT, packed_tangent, 1);
KERNEL_PAIR(HALF, half, 4);
KERNEL_PAIR(AVX2, avx2, 8);
KERNEL_PAIR(AVX2_TANGENT, avx2_tangent, 8);
KERNEL_PAIR(AVX2_DAMPED, avx2_damped, 8);
KERNEL_PAIR(AVX512, avx512, 16);
FLIP_KERNEL_PAIR(AVX2_FLIPS, avx2_flips);
FLIP_KERNEL_PAIR(AVX2_DAMPED_FLIPS, avx2_damped_flips);
FLIP_KERNEL_PAIR(AVX512_FLIPS, avx512_flips);

static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void)
{
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
}
#elif defined(__aarch64__)
KERNEL_PAIR(NEON, neon, 2);
KERNEL_PAIR(NEON_TANGENT, neon_tangent, 2);
KERNEL_PAIR(NEON_DAMPED, neon_damped, 2);
FLIP_KERNEL_PAIR(NEON_FLIPS, neon_flips);
FLIP_KERNEL_PAIR(NEON_DAMPED_FLIPS, neon_damped_flips);
#endif

/* Widest first. */
static const InstructionSet SETS[] = {
#ifdef __x86_64__
    {"avx512",
     has_avx512,
     {{&AVX512, &AVX2, &HALF, &PACKED}, {&AVX2_TANGENT, &PACKED_TANGENT}, {&AVX2_DAMPED}},
     &AVX512_FLIPS,
     &AVX2_DAMPED_FLIPS},
    {"avx2",
     has_avx2,
     {{&AVX2, &HALF, &PACKED}, {&AVX2_TANGENT, &PACKED_TANGENT}, {&AVX2_DAMPED}},
     &AVX2_FLIPS,
     &AVX2_DAMPED_FLIPS},
#elif defined(__aarch64__)
    {"neon",
     always,
     {{&NEON, &SCALAR}, {&NEON_TANGENT, &SCALAR_TANGENT}, {&NEON_DAMPED}},
     &NEON_FLIPS,
     &NEON_DAMPED_FLIPS},
#endif
    {"scalar",
     always,
     {{&SCALAR}, {&SCALAR_TANGENT}, {&SCALAR_DAMPED}},
     &SCALAR_FLIPS,
     &SCALAR_DAMPED_FLIPS},
};

static const char *requested_name(void)
{
    const char *name = getenv("PENDULUM_KERNEL");
    return name && *name ? name : NULL;
}

/* The first set that runs here and has this name, or any name if it is NULL. */
static const InstructionSet *find_supported(const char *name)
{
    for (size_t i = 0; i < sizeof SETS / sizeof *SETS; i++) {
        if (SETS[i].is_supported() && (!name || strcmp(name, SETS[i].name) == 0))
            return &SETS[i];
    }
    return NULL;
}

static const InstructionSet *kernels_select(void)
{
    const InstructionSet *set = find_supported(requested_name());
    return set ? set : find_supported(NULL);
}

const char *pendulum_kernel_name(void)
{
    return kernels_select()->name;
}

size_t kernel_lanes(void)
{
    return kernels_select()->widths[FAMILY_PLAIN][0]->lanes;
}

bool kernel_check(PendulumError *error)
{
    return find_supported(requested_name()) ||
           set_error(
               error,
               "PENDULUM_KERNEL is \"%.40s\", which this processor cannot run: the kernels are "
               "scalar, avx2, avx512 and neon, and the widest one here is %s",
               requested_name(), find_supported(NULL)->name);
}

bool kernel_check_speed(PendulumError *warning)
{
    return kernel_lanes() > 1 || HAS_FMA ||
           set_error(warning,
                     "this processor, or virtual machine, offers no fused multiply-add (FMA), so "
                     "computing is hundreds of times slower; the results are the same");
}

FlipKernel *dispatch_flip_kernel(bool damped, bool draft)
{
    const InstructionSet *set = kernels_select();
    const FlipKernelPair *pair = damped ? set->damped_flips : set->flips;
    return draft ? pair->draft : pair->exact;
}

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
        else if (run->data->kind->advance)
            run->data->kind->advance(run);
        else if (run->data->method->advance)
            run->data->method->advance(run);
        finished |= run->outcome != PENDULUM_RUNNING;
    }
    return finished;
}

static bool can_share_kernel(KernelFamily family, const MotionRun *a, const MotionRun *b)
{
    if (family == FAMILY_TANGENT &&
        ((const TangentRun *)a)->count != ((const TangentRun *)b)->count)
        return false;
    return a->data->method == b->data->method && is_draft(a) == is_draft(b) &&
           a->data->model.section == b->data->model.section;
}

static const KernelPair *narrowest(const KernelPair *const *widths, size_t lanes)
{
    while (widths[1] && widths[1]->lanes >= lanes)
        widths++;
    return *widths;
}

/* Advances the first run, and with it those that the same kernel serves. */
static void advance_lanes(const InstructionSet *set, KernelFamily family, MotionRun *const *runs,
                          size_t count)
{
    if (count == 0 || finish_scalar_runs(runs, count))
        return;
    if (runs[0]->data->method == &METHOD_DAMPED)
        family = FAMILY_DAMPED;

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
