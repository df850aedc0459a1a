/* Lagrange's equations are linear in the ratios. With c and s the cosine and sine of θ1 − θ2:
 *
 *     (A ω1 + C ω2 c)' + C ω1 ω2 s + W1 sin θ1 = 0
 *     (B ω2 + C ω1 c)' − C ω1 ω2 s + W2 sin θ2 = 0
 *
 * Each is integrated against a bump φ over a short window, and by parts, so that no second
 * derivative of noisy angles is needed. An unknown zero of an angle turns a sine into a sum of a
 * sine and a cosine, which is still linear. */
#include "tasks/fit/regression.h"

#include "tasks/fit/least-squares.h"

enum {
    MAX_WINDOWS = 400,
    MIN_NODES = 6,
    MAX_NODES = 24,
    REWEIGHTINGS = 6,
};

static const double WINDOW_SCALES = 3; /* its length, in time scales */

/* The terms of one equation. Those after COUPLING would be 0 if both zeros were right. */
typedef enum {
    TERM_WEIGHT,
    TERM_COUPLING,
    TERM_WEIGHT_ACROSS,
    TERM_COUPLING_ACROSS,
    TERM_INERTIA,
    TERM_COUNT,
} Term;

typedef struct {
    double terms[2][TERM_COUNT]; /* of each arm's equation */
} Window;

/* Adds the midpoint of the step between two samples. `place` runs from 0 to 1 over the window. */
static void add_step(Window *window, const MeasuredSample *from, const MeasuredSample *to,
                     const double zeros[2], double place, double duration)
{
    double step = to->time - from->time, theta[2], omega[2];
    for (int arm = 0; arm < 2; arm++) {
        double turn = pendulum_wrap_angle(to->angle[arm] - from->angle[arm]);
        theta[arm] = from->angle[arm] + turn / 2 - zeros[arm];
        omega[arm] = turn / step;
    }
    double bump = step * pow(sin(G_PI * place), 2);
    double slope = step * G_PI * sin(2 * G_PI * place) / duration;
    for (int arm = 0; arm < 2; arm++) {
        double c = cos(theta[arm] - theta[!arm]), s = sin(theta[arm] - theta[!arm]);
        double *terms = window->terms[arm];
        terms[TERM_INERTIA] -= slope * omega[arm];
        terms[TERM_WEIGHT] += bump * sin(theta[arm]);
        terms[TERM_WEIGHT_ACROSS] += bump * cos(theta[arm]);
        terms[TERM_COUPLING] += omega[!arm] * (bump * omega[arm] * s - slope * c);
        terms[TERM_COUPLING_ACROSS] -= omega[!arm] * (bump * omega[arm] * c + slope * s);
    }
}

/* Fails where there is a gap, or where the pendulum is held or at rest. */
static gboolean make_window(const Measurement *measurement, guint first, guint nodes, guint stride,
                            const double zeros[2], Window *window)
{
    const MeasuredSample *start = &measurement->samples[first], *end = start + nodes * stride;
    double moved = 0, duration = end->time - start->time;
    for (guint i = 1; i <= nodes * stride; i++) {
        if (measurement_has_gap(measurement, first + i))
            return FALSE;
    }
    *window = (Window){0};
    for (const MeasuredSample *from = start; from < end; from += stride) {
        double middle = (from->time + from[stride].time) / 2;
        add_step(window, from, from + stride, zeros, (middle - start->time) / duration, duration);
        for (int arm = 0; arm < 2; arm++)
            moved = fmax(moved, fabs(pendulum_wrap_angle(from->angle[arm] - start->angle[arm])));
    }
    return moved > 0.1 * measurement->amplitude;
}

static guint spread_windows(const Measurement *measurement, double scales, const double zeros[2],
                            Window *windows)
{
    double steps = scales * measurement->time_scale / measurement->time_step;
    guint stride = (guint)ceil(fmin(steps, measurement->count) / MAX_NODES);
    guint nodes = (guint)fmax(fmin(steps / stride, MAX_NODES), MIN_NODES), count = 0;
    if (measurement->count <= nodes * stride)
        return 0;
    guint starts = measurement->count - nodes * stride, tries = MIN(starts, MAX_WINDOWS);
    for (guint i = 0; i < tries; i++)
        count += make_window(measurement, (guint64)i * starts / tries, nodes, stride, zeros,
                             &windows[count]);
    return count;
}

/* Shorter ones, if too few fit between the gaps. */
static guint make_windows(const Measurement *measurement, const double zeros[2], Window *windows)
{
    guint count = 0;
    for (int halvings = 0; halvings < 3 && count < MIN(measurement->count, MAX_WINDOWS) / 4;
         halvings++)
        count = spread_windows(measurement, ldexp(WINDOW_SCALES, -halvings), zeros, windows);
    return count;
}

/* Explains one arm's inertia by the first `size` terms, and returns the misfit. Windows that hold a
 * stray sample or a push by hand lose their weight. */
static double regress(const Window *windows, guint count, int arm, int size, double *factors)
{
    double misses[MAX_WINDOWS] = {0}, sorted[MAX_WINDOWS], typical = 1;
    for (int round = 0; round < REWEIGHTINGS; round++) {
        NormalEquations normal = {size};
        for (guint i = 0; i < count; i++)
            normal_add(&normal, windows[i].terms[arm], -windows[i].terms[arm][TERM_INERTIA],
                       1 / (1 + pow(misses[i] / (3 * typical), 2)));
        /* Small swings leave the two couplings nearly alike. */
        for (int term = 0; term < size; term++)
            normal.matrix[term][term] *= 1 + 1e-9;
        if (!normal_solve(&normal, factors))
            return INFINITY;
        for (guint i = 0; i < count; i++) {
            misses[i] = windows[i].terms[arm][TERM_INERTIA];
            for (int term = 0; term < size; term++)
                misses[i] += factors[term] * windows[i].terms[arm][term];
            sorted[i] = misses[i];
        }
        typical = median_size(sorted, count) + 1e-30;
    }
    for (guint i = 0; i < count; i++)
        sorted[i] = windows[i].terms[arm][TERM_INERTIA];
    return typical / median_size(sorted, count);
}

gboolean regression_run(const Measurement *measurement, Regression *result)
{
    g_autofree Window *windows = g_new(Window, MAX_WINDOWS);
    double factors[2][TERM_COUNT] = {0}; /* over the arm's own inertia */
    *result = (Regression){0};
    guint count = make_windows(measurement, result->zeros, windows);
    for (int arm = 0; arm < 2; arm++) {
        regress(windows, count, arm, TERM_INERTIA, factors[arm]);
        result->zeros[arm] = atan2(-factors[arm][TERM_WEIGHT_ACROSS], factors[arm][TERM_WEIGHT]);
    }

    count = make_windows(measurement, result->zeros, windows);
    for (int arm = 0; arm < 2; arm++)
        result->misfit += regress(windows, count, arm, TERM_WEIGHT_ACROSS, factors[arm]) / 2;

    double *ratios = result->ratios;
    double upper = factors[0][TERM_COUPLING], lower = factors[1][TERM_COUPLING];
    ratios[RATIO_COUPLING] = upper;
    ratios[RATIO_INERTIA2] = upper / lower;
    ratios[RATIO_WEIGHT1] = factors[0][TERM_WEIGHT];
    ratios[RATIO_WEIGHT2] = factors[1][TERM_WEIGHT] * upper / lower;
    /* C² / A B is below 1, but a heavy tip brings it within the error of this guess. */
    if (upper * lower > 0.98)
        ratios[RATIO_INERTIA2] = upper * upper / 0.98;
    return result->misfit < 1 && upper > 0 && lower > 0 && upper * lower < 1.2 &&
           ratios[RATIO_WEIGHT1] > 0 && ratios[RATIO_WEIGHT2] > 0;
}
