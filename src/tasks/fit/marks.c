#include "tasks/fit/marks.h"

#include "base/failure.h"
#include "tasks/fit/least-squares.h"

#include <complex.h>

enum {
    SUBSET = 500, /* the most rows that a median is taken over */
    CIRCLE_TRIALS = 64,
    CIRCLE_ITERATIONS = 8,
    FIXED_PIVOT = -1, /* in place of a mark */
};

/* As shares of a rod's length: the scatter that rules out a rod, and the least miss of a stray. */
static const double MAX_SCATTER = 0.04, MIN_STRAY = 0.01;
static const double STRAY_SIGMAS = 6;

/* From one mark, or from a fixed pivot, to another. */
typedef struct {
    int from, to;
    double complex pivot;
    double length, scatter;
} MarkedRod;

static double complex mark_at(const MeasurementTable *table, guint row, int mark)
{
    const double *values = g_array_index(table->rows, MeasuredRow, row).values;
    return values[2 * mark] + I * values[2 * mark + 1];
}

static double complex rod_at(const MeasurementTable *table, guint row, const MarkedRod *rod)
{
    return mark_at(table, row, rod->to) -
           (rod->from == FIXED_PIVOT ? rod->pivot : mark_at(table, row, rod->from));
}

static MarkedRod measure_rod(const MeasurementTable *table, MarkedRod rod)
{
    double lengths[SUBSET];
    guint count = MIN(table->rows->len, SUBSET);
    for (guint i = 0; i < count; i++)
        lengths[i] = cabs(rod_at(table, (guint64)i * table->rows->len / count, &rod));
    rod.length = median_size(lengths, count);
    for (guint i = 0; i < count; i++)
        lengths[i] -= rod.length;
    rod.scatter = SIGMA_PER_MEDIAN * median_size(lengths, count);
    return rod;
}

static gboolean is_stray(const MarkedRod *rod, double complex vector)
{
    return fabs(cabs(vector) - rod->length) >
           fmax(STRAY_SIGMAS * rod->scatter, MIN_STRAY * rod->length);
}

/* Gauss-Newton on the distances from the circle, which unlike an algebraic fit suits a short arc.
 */
static MarkedRod refine_circle(const MeasurementTable *table, MarkedRod rod)
{
    for (int iteration = 0; iteration < CIRCLE_ITERATIONS; iteration++) {
        NormalEquations normal = {3};
        for (guint i = 0; i < table->rows->len; i++) {
            double complex vector = rod_at(table, i, &rod), unit = vector / cabs(vector);
            if (!is_stray(&rod, vector))
                normal_add(&normal, (double[]){creal(unit), cimag(unit), 1},
                           cabs(vector) - rod.length, 1);
        }
        double step[3];
        if (!normal_solve(&normal, step))
            break;
        rod.pivot += step[0] + I * step[1];
        rod = measure_rod(table, rod);
    }
    return rod;
}

/* Strays would spoil a fit to all the rows, so it starts from the best circle through three. */
static MarkedRod find_circle(const MeasurementTable *table, int mark)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    MarkedRod best = {FIXED_PIVOT, mark, .scatter = INFINITY};
    for (int trial = 0; trial < CIRCLE_TRIALS; trial++) {
        double complex points[3];
        for (int i = 0; i < 3; i++)
            points[i] = mark_at(table, g_rand_int_range(dice, 0, (gint32)table->rows->len), mark);
        double complex a = points[1] - points[0], b = points[2] - points[0];
        double area = cimag(conj(a) * b);
        if (area == 0)
            continue;
        double complex pivot = points[0] + a * b * conj(a - b) / (2 * I * area);
        MarkedRod rod = measure_rod(table, (MarkedRod){FIXED_PIVOT, mark, pivot});
        best = rod.scatter < best.scatter ? rod : best;
    }
    return isfinite(best.scatter) ? refine_circle(table, best) : best;
}

/* How far a mark moves: the median distance from where it is in the middle of the file. */
static double travel(const MeasurementTable *table, int mark)
{
    double complex middle = mark_at(table, table->rows->len / 2, mark);
    return measure_rod(table, (MarkedRod){FIXED_PIVOT, mark, middle}).length;
}

/* The marks come in any order. In a small swing the tip keeps nearly to a circle too, so the order
 * of the columns stands unless the other one is clearly better. */
static void find_rods(const MeasurementTable *table, MarkedRod *upper, MarkedRod *lower)
{
    MarkedRod first, second;
    if (table->marks == 2) {
        first = find_circle(table, 0);
        second = find_circle(table, 1);
    } else {
        int pivot = travel(table, 1) < travel(table, 0);
        pivot = travel(table, 2) < travel(table, pivot) ? 2 : pivot;
        first = measure_rod(table, (MarkedRod){pivot, pivot == 0 ? 1 : 0});
        second = measure_rod(table, (MarkedRod){pivot, pivot == 2 ? 1 : 2});
    }
    gboolean swapped = 2 * second.scatter < first.scatter ||
                       (second.scatter < 2 * first.scatter && second.length < first.length);
    *upper = swapped ? second : first;
    *lower = measure_rod(table, (MarkedRod){upper->to, swapped ? first.to : second.to});
}

static gboolean check_rods(const MeasurementTable *table, const MarkedRod *upper,
                           const MarkedRod *lower, GError **error)
{
    double moved = fmax(travel(table, upper->to), travel(table, lower->to));
    if (!(moved > fmax(STRAY_SIGMAS * lower->scatter, 1e-4 * lower->length)) &&
        lower->scatter <= MAX_SCATTER * lower->length)
        return fail(error, FAILURE_BAD_INPUT, "it holds no motion: the marks stand still");
    if (!(upper->scatter < MAX_SCATTER * upper->length))
        return fail(error, FAILURE_BAD_INPUT,
                    "this is not a double pendulum: no mark keeps to a circle, as the joint must. "
                    "If the columns are not %s, name them",
                    table->columns);
    return lower->scatter < MAX_SCATTER * lower->length ||
           fail(error, FAILURE_BAD_INPUT,
                "this is not a double pendulum: the distance between the marks varies by %.0f%%. "
                "One must be on the joint, and the other on the lower arm",
                100 * lower->scatter / fmax(lower->length, lower->scatter));
}

gboolean marks_to_angles(const MeasurementTable *table, Measurement *measurement, GError **error)
{
    MarkedRod rods[2];
    find_rods(table, &rods[0], &rods[1]);
    if (!check_rods(table, &rods[0], &rods[1], error))
        return FALSE;

    gboolean begins_trial = FALSE;
    for (guint i = 0; i < table->rows->len; i++) {
        const MeasuredRow *row = &g_array_index(table->rows, MeasuredRow, i);
        double complex upper = rod_at(table, i, &rods[0]), lower = rod_at(table, i, &rods[1]);
        begins_trial |= row->begins_trial;
        if (is_stray(&rods[0], upper) || is_stray(&rods[1], lower))
            continue;
        measurement->samples[measurement->count++] =
            (MeasuredSample){row->time, {carg(I * upper), carg(I * lower)}, begins_trial};
        begins_trial = FALSE;
    }

    GPtrArray *notes = measurement->notes;
    measurement->length_ratio = rods[1].length / rods[0].length;
    if (rods[0].from == FIXED_PIVOT) {
        measurement->pivot_noise = fmax(rods[0].scatter / rods[0].length, 1e-9);
        g_ptr_array_add(notes, g_strdup_printf("the pivot is at x = %.5g, y = %.5g",
                                               creal(rods[0].pivot), cimag(rods[0].pivot)));
    }
    g_ptr_array_add(notes, g_strdup_printf("point %d is the joint; in the file's units the arms "
                                           "are %.5g and %.5g long",
                                           rods[0].to + 1, rods[0].length, rods[1].length));
    if (measurement->count < table->rows->len)
        g_ptr_array_add(
            notes,
            g_strdup_printf("a mark is off its arm in %u of %u rows, which the fit leaves out",
                            table->rows->len - measurement->count, table->rows->len));
    return TRUE;
}
