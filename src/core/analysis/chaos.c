#include "core/analysis/chaos.h"
#include "core/analysis/sort.h"
#include "core/model/error.h"

#include <assert.h>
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
    assert(first % LYAPUNOV_FULL_RUN_EVERY == 0);
    PendulumState *starts = calloc(count + 1, sizeof *starts);
    bool ready = (starts || set_error(error, "out of memory")) && model_check(model, error) &&
                 model_check_energy(model, energy, error);
    PendulumRegion region = model_region(model, energy);
    for (size_t i = 0; ready && i < count; i++)
        ready =
            model_section_state(model, energy, chaos_sample(&region, first + i), &starts[i], error);

    LyapunovSettings settings = {.for_share = true};
    LyapunovSet *set = ready ? lyapunov_set_new(model, starts, count, &settings, error) : NULL;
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

/* By the rule of succession, so that a share of 0 or 1 is not claimed to be exact. */
double chaos_share_error(double chaotic, double samples)
{
    double share = (chaotic + 1) / (samples + 2);
    return sqrt(share * (1 - share) / (samples + 3));
}

ChaosSummary chaos_summarize(const LyapunovResult *results, size_t count)
{
    size_t counts[VERDICT_CHAOTIC + 1] = {0}, finished = 0;
    for (size_t i = 0; i < count; i++) {
        finished += results[i].finished;
        counts[results[i].verdict] += results[i].finished;
    }
    double share = finished > 0 ? (double)counts[VERDICT_CHAOTIC] / (double)finished : 0;
    return (ChaosSummary){
        .share = share,
        .share_error = chaos_share_error((double)counts[VERDICT_CHAOTIC], (double)finished),
        .exponent = share >= MIN_SEA_SHARE ? median_exponent(results, count) : NAN,
        .samples = finished,
        .undecided = counts[VERDICT_UNDECIDED],
    };
}
