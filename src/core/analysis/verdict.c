/* With G the logarithm of the growth, the shear is G − ln(age). It levels off in regular motion, at
 * a height that depends on the model, and rises without end in chaos. So only its rise is judged.
 * A vector's length flickers along the motion, so shears are averaged over spans of age, four to
 * each doubling. */
#include "core/analysis/verdict.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    SPANS_PER_DOUBLING = 4
};

static const double LEAST_AGE = 1e-6; /* far below a step of the fastest model */

/* Passing a separatrix at a distance δ multiplies a regular motion's shear by 1 / δ, once. So chaos
 * must show a rise, and a growth in all, that only a start within 1e-5 of one could match. */
static const double CHAOTIC_RISE = 11, CHAOTIC_GROWTH = 19;

/* The rise that regular motion is allowed at VERDICT_FULL_AGE. Chaos that clings to an island shows
 * less in a shorter run, which is allowed less. Means over a young run wander by themselves. */
static const double REGULAR_RISE = 0.3, YOUNG_RISE = 2;

/* Errors that drift a motion across its neighbours turn linear growth e^G into exponential growth,
 * with a false rise of about √(e^G · drift). Up to 37 times that has been seen, so a rise counts
 * beyond ERROR_MARGIN times. Errors can also hide a true rise, which MAX_ERROR_RISE limits. */
static const double ERROR_MARGIN = 80, MAX_ERROR_RISE = 2;
/* No model shears more. A higher figure is chaos that was under way at the first observation. */
static const double MAX_SHEAR = 18;

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_UNDECIDED] = "undecided",
        [VERDICT_REGULAR] = "regular",
        [VERDICT_CHAOTIC] = "chaotic",
    };
    return names[verdict];
}

const char *doubt_text(Doubt doubt)
{
    static const char *const texts[] = {
        [DOUBT_TOO_SHORT] = TRANSLATABLE("the run is too short to tell"),
        [DOUBT_UNSTEADY] = TRANSLATABLE("the growth is neither linear nor clearly exponential"),
        [DOUBT_INACCURATE] = TRANSLATABLE("errors of integration could explain the growth"),
    };
    assert(doubt != DOUBT_NONE);
    return texts[doubt];
}

/* The squared periods of the two normal modes add up to (2π)² (A / W1 + B / W2). For the default
 * pendulum the rate is √(1 + E/6). */
double verdict_rate(const Model *model, double energy)
{
    ModelConstants k = model_constants(model);
    bool swings = k.weight1 > 0 && k.weight2 > 0;
    double swing = swings ? 2 / (k.inertia1 / k.weight1 + k.inertia2 / k.weight2) : 0;
    double rate = sqrt(swing + 5 * energy / (6 * model_stretched_inertia(model)));
    return rate > 0 ? rate : 1;
}

/* A second conserved quantity leaves no room for chaos: L1 + L2 without gravity, and each arm's own
 * energy without coupling. */
Growth growth_new(const Model *model, double energy)
{
    ModelConstants k = model_constants(model);
    bool weightless = k.weight1 == 0 && k.weight2 == 0;
    return (Growth){.integrable = weightless || k.coupling == 0 || energy == 0};
}

/* Of `count` spans from the `first` newest; NaN if they hold no observation. */
static double mean_shear(const Growth *growth, int first, int count)
{
    assert(first + count <= GROWTH_SPANS);
    double sum = 0, observations = 0;
    for (int i = first; i < first + count; i++) {
        sum += growth->spans[i].sum;
        observations += growth->spans[i].count;
    }
    return observations > 0 ? sum / observations : NAN;
}

/* The lowest mean of the latest doublings of the age. */
static double least_shear(const Growth *growth, int doublings)
{
    double least = NAN;
    for (int i = 0; i < doublings; i++)
        least = fmin(least, mean_shear(growth, i * SPANS_PER_DOUBLING, SPANS_PER_DOUBLING));
    return least;
}

static double base_shear(const Growth *growth)
{
    return least_shear(growth, GROWTH_SPANS / SPANS_PER_DOUBLING);
}

/* The least over whole swings, since it spikes whenever a rod whips round or grazes the section. */
static double present_shear(const Growth *growth)
{
    double shear = INFINITY;
    for (int i = 0; i < GROWTH_SWINGS; i++)
        shear = fmin(shear, growth->swings[i]);
    return shear;
}

static double error_rise(const Growth *growth)
{
    double shear = fmin(base_shear(growth), MAX_SHEAR);
    return sqrt(exp(shear) * growth->age * growth->drift);
}

double growth_excess(const Growth *growth)
{
    return growth->integrable ? 0 : fmax(present_shear(growth) - base_shear(growth), 0);
}

static void add_to_spans(Growth *growth, double age, double shear)
{
    int span = (int)(SPANS_PER_DOUBLING * log2(age / LEAST_AGE));
    for (; growth->span < span; growth->span++) {
        memmove(growth->spans + 1, growth->spans, sizeof growth->spans - sizeof growth->spans[0]);
        growth->spans[0].sum = growth->spans[0].count = 0;
    }
    growth->spans[0].sum += shear;
    growth->spans[0].count++;
}

static void add_to_swings(Growth *growth, double age, double shear)
{
    if (floor(age / (2 * M_PI)) > floor(growth->age / (2 * M_PI))) {
        memmove(growth->swings + 1, growth->swings, sizeof growth->swings - sizeof shear);
        growth->swings[0] = shear;
    }
    growth->swings[0] = fmin(growth->swings[0], shear);
}

void growth_add(Growth *growth, double age, double log_growth, double drift)
{
    assert(age >= growth->age && isfinite(age));
    if (age < LEAST_AGE)
        return;
    double shear = log_growth - log(age);
    add_to_spans(growth, age, shear);
    add_to_swings(growth, age, shear);
    growth->age = age;
    growth->drift = fmax(growth->drift, drift);

    if (!growth_is_final(growth) && present_shear(growth) + log(age) > CHAOTIC_GROWTH)
        growth->chaotic =
            growth_excess(growth) > fmax(CHAOTIC_RISE, ERROR_MARGIN * error_rise(growth));
}

bool growth_is_final(const Growth *growth)
{
    return growth->integrable || growth->chaotic;
}

/* Over the latest three doublings. An escape from an island near the end barely moves the mean of a
 * whole doubling, so the newest spans are looked at too, with twice the allowance. */
static double recent_rise(const Growth *growth)
{
    double least = least_shear(growth, 3);
    return fmax(mean_shear(growth, 0, SPANS_PER_DOUBLING) - least,
                (mean_shear(growth, 0, 2) - least) / 2);
}

static Doubt find_doubt(const Growth *growth)
{
    if (growth_is_final(growth))
        return DOUBT_NONE;
    double rise = recent_rise(growth), error = error_rise(growth);
    bool young = growth->age < VERDICT_REGULAR_AGE;
    double allowed =
        young ? YOUNG_RISE : REGULAR_RISE * sqrt(fmin(growth->age / VERDICT_FULL_AGE, 1));
    if (rise > allowed && fmax(rise, growth_excess(growth)) < ERROR_MARGIN * error)
        return DOUBT_INACCURATE;
    if (young)
        return DOUBT_TOO_SHORT;
    if (error > MAX_ERROR_RISE)
        return DOUBT_INACCURATE;
    return rise <= allowed ? DOUBT_NONE : DOUBT_UNSTEADY;
}

Verdict growth_verdict(const Growth *growth, Doubt *doubt)
{
    Doubt found = find_doubt(growth);
    if (doubt)
        *doubt = found;
    if (found != DOUBT_NONE)
        return VERDICT_UNDECIDED;
    return growth->chaotic ? VERDICT_CHAOTIC : VERDICT_REGULAR;
}
