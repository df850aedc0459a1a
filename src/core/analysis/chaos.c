/* The chaotic share of a section, from samples spread evenly over its area. */
#include "core/analysis/lyapunov-private.h"
#include "core/analysis/sort.h"
#include "core/model/error.h"

#include <math.h>

enum {
    STRIPS = 256
};

/* The powers −1 and −2 of the plastic number: their multiples fill a square very evenly. */
static const double ANGLE_STEP = 0.7548776662466927, MOMENTUM_STEP = 0.5698402909980532;
static const double MIN_SEA_SHARE = 0.02;

/* From −1 to 1. */
static double sequence_term(size_t index, double step)
{
    return 2 * fmod(0.5 + (double)(index + 1) * step, 1) - 1;
}

/* The angle up to which the region's right half has this share of its area. */
static double angle_enclosing(const PendulumRegion *region, double share)
{
    double strip = pendulum_region_max_angle(region) / STRIPS;
    double heights[STRIPS];
    double area = 0;
    for (int i = 0; i < STRIPS; i++) {
        heights[i] = pendulum_region_max_momentum(region, (i + 0.5) * strip);
        area += heights[i];
    }

    double left = share * area;
    int i = 0;
    for (; i < STRIPS - 1 && left > heights[i]; i++)
        left -= heights[i];
    return area > 0 ? (i + fmin(left / heights[i], 1)) * strip : 0;
}

PendulumPoint chaos_sample(const PendulumRegion *region, size_t index)
{
    double across = sequence_term(index, ANGLE_STEP);
    double angle = copysign(angle_enclosing(region, fabs(across)), across);
    return (PendulumPoint){angle, sequence_term(index, MOMENTUM_STEP) *
                                      pendulum_region_max_momentum(region, angle)};
}

LyapunovSet *chaos_samples_new(const Model *model, double energy, size_t first, size_t count,
                               PendulumError *error)
{
    PendulumState *starts = calloc(count + 1, sizeof *starts);
    bool ready = (starts || set_error(error, "out of memory")) && model_check(model, error) &&
                 model_check_energy(model, energy, error);
    PendulumRegion region = model_region(model, energy);
    for (size_t i = 0; ready && i < count; i++)
        ready =
            model_section_state(model, energy, chaos_sample(&region, first + i), &starts[i], error);

    LyapunovSet *set = ready ? lyapunov_set_new(model, starts, count, NULL, error) : NULL;
    if (set)
        lyapunov_set_make_samples(set, first);
    free(starts);
    return set;
}

static double median_exponent(const LyapunovResult *results, size_t count)
{
    double *exponents = calloc(count + 1, sizeof *exponents);
    if (!exponents)
        return NAN;
    size_t n = 0;
    for (size_t i = 0; i < count; i++) {
        if (results[i].finished && !results[i].stopped_early &&
            results[i].verdict == VERDICT_CHAOTIC)
            exponents[n++] = results[i].exponent;
    }
    sort_ascending(exponents, n);
    double median = n > 0 ? (exponents[(n - 1) / 2] + exponents[n / 2]) / 2 : NAN;
    free(exponents);
    return median;
}

ChaosSummary chaos_summarize(const LyapunovResult *results, size_t count)
{
    size_t finished = 0, chaotic = 0;
    for (size_t i = 0; i < count; i++) {
        finished += results[i].finished;
        chaotic += results[i].finished && results[i].verdict == VERDICT_CHAOTIC;
    }
    double share = finished > 0 ? (double)chaotic / (double)finished : 0;
    return (ChaosSummary){share, share >= MIN_SEA_SHARE ? median_exponent(results, count) : NAN,
                          finished};
}
