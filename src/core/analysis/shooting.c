/* Multiple shooting: every point of the orbit is an unknown, and is followed for one crossing only.
 * That fills the vector lanes, and keeps all points accurate however unstable the orbit is. */
#include "core/analysis/shooting.h"
#include "core/analysis/return-map.h"

#include <assert.h>

enum {
    MAX_ITERATIONS = 24,
    MAX_SETBACKS = 3, /* iterations that leave the gap wider than the narrowest so far */
    MAX_HALVINGS = 6,
};

static const double MAX_MOVE = 0.05;
static const double CONVERGED_MOVE = 1e-13;
/* Where the trace is near 2, rounding keeps the moves long although the orbit has closed. */
static const double CLOSED_GAP = 1e-15, NEARLY_CLOSED_GAP = 1e-13;
static const double SAME_POINT = 1e-8;

typedef struct {
    Offset moves[ORBIT_MAX_PERIOD];
    double longest_move;
    double widest_gap; /* between the image of a point and the next point */
    Matrix monodromy;
    double duration;
} Correction;

/* Solves move[k + 1] = J[k] move[k] + gap[k] around the cycle. */
static bool find_correction(const Chart *chart, const Orbit *orbit, Correction *correction)
{
    Passage passages[ORBIT_MAX_PERIOD];
    if (!return_map(chart, orbit->points, (size_t)orbit->period, passages))
        return false;

    *correction = (Correction){.monodromy = MATRIX_IDENTITY};
    Offset gaps[ORBIT_MAX_PERIOD];
    Offset drift = {0, 0};
    for (int k = 0; k < orbit->period; k++) {
        gaps[k] = chart_offset(chart, orbit->points[(k + 1) % orbit->period], passages[k].image);
        drift = offset_sum(matrix_apply(passages[k].jacobian, drift), gaps[k]);
        correction->monodromy = matrix_product(passages[k].jacobian, correction->monodromy);
        correction->widest_gap = fmax(correction->widest_gap, offset_length(gaps[k]));
        correction->duration += passages[k].duration;
    }

    Offset move = matrix_fixed_point(correction->monodromy, drift);
    for (int k = 0; k < orbit->period; k++) {
        correction->moves[k] = move;
        correction->longest_move = fmax(correction->longest_move, offset_length(move));
        move = offset_sum(matrix_apply(passages[k].jacobian, move), gaps[k]);
    }
    return isfinite(offset_length(move));
}

static bool move_within_region(const Chart *chart, Orbit *orbit, const Correction *correction)
{
    double share = fmin(1, MAX_MOVE / correction->longest_move);
    for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
        Orbit moved = *orbit;
        bool inside = true;
        for (int k = 0; k < orbit->period; k++) {
            moved.points[k] = chart_move(chart, orbit->points[k], correction->moves[k], share);
            inside = inside && pendulum_region_contains(&chart->region, moved.points[k]);
        }
        if (inside) {
            *orbit = moved;
            return true;
        }
        share /= 2;
    }
    return false;
}

static void record_figures(const Chart *chart, Orbit *orbit, const Correction *correction)
{
    Matrix m = correction->monodromy;
    orbit->energy = chart->region.energy;
    orbit->duration = correction->duration;
    orbit->trace = m.a + m.d;
    orbit->jacobian[0][0] = m.a;
    orbit->jacobian[0][1] = m.b * chart->width / chart->height;
    orbit->jacobian[1][0] = m.c * chart->height / chart->width;
    orbit->jacobian[1][1] = m.d;
}

Matrix shooting_monodromy(const Chart *chart, const Orbit *orbit)
{
    return (Matrix){orbit->jacobian[0][0], orbit->jacobian[0][1] * chart->height / chart->width,
                    orbit->jacobian[1][0] * chart->width / chart->height, orbit->jacobian[1][1]};
}

static bool close_orbit(const Chart *chart, Orbit *orbit, double max_shift)
{
    PendulumPoint origin = orbit->points[0];
    double least_gap = INFINITY;
    int setbacks = 0;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        Correction correction;
        if (!find_correction(chart, orbit, &correction))
            return false;

        double gap = correction.widest_gap;
        double noise = NEARLY_CLOSED_GAP * fmax(1, matrix_norm(correction.monodromy) / 100);
        if (correction.longest_move < CONVERGED_MOVE || gap < CLOSED_GAP ||
            (gap < fmin(noise, SAME_POINT / 100) && gap > least_gap / 2)) {
            record_figures(chart, orbit, &correction);
            return true;
        }
        setbacks += gap > least_gap;
        if (setbacks > MAX_SETBACKS || !move_within_region(chart, orbit, &correction) ||
            chart_distance(chart, origin, orbit->points[0]) > max_shift)
            return false;
        least_gap = fmin(least_gap, gap);
    }
    return false;
}

static int least_period(const Chart *chart, const Orbit *orbit)
{
    for (int period = 1; period < orbit->period; period++) {
        if (orbit->period % period == 0 &&
            chart_distance(chart, orbit->points[0], orbit->points[period]) < SAME_POINT)
            return period;
    }
    return orbit->period;
}

bool shooting_converge(const Chart *chart, Orbit *orbit, double max_shift)
{
    assert(orbit->period >= 1 && orbit->period <= ORBIT_MAX_PERIOD);
    if (!close_orbit(chart, orbit, max_shift))
        return false;
    int period = least_period(chart, orbit);
    if (period < orbit->period) {
        orbit->period = period;
        if (!close_orbit(chart, orbit, max_shift))
            return false;
    }
    return orbit_measure_motion(&chart->model, orbit);
}
