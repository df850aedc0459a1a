#include "tasks/fit/measurement.h"

#include "base/failure.h"
#include "base/shared.h"
#include "store/input.h"
#include "tasks/fit/least-squares.h"
#include "tasks/fit/marks.h"
#include "tasks/fit/regression.h"

#include <complex.h>
#include <string.h>

enum {
    CONVENTION_COUNT = 8,
    SUBSET = 2000, /* the most samples that an average is taken over */
};

static const double MIN_AMPLITUDE = 1e-4; /* rad */
static const double MIN_SCALES = 10;      /* the shortest motion, in time scales */
static const double MAX_MISFIT = 0.5;
/* Small swings obey the equations under several conventions. One that is less usual must leave no
 * more than this share of the misfit of a more usual one. */
static const double CLEARLY_BETTER = 0.5;

/* How a file's angles become ours. */
typedef struct {
    gboolean in_degrees;
    gboolean relative; /* the lower one is measured from the upper arm */
    gboolean reversed; /* the lower one is counted the other way round */
} Convention;

/* Scales */

/* The mean square distance between an arm's directions `lag` samples apart, or with a lag of 0 from
 * their mean. For a swing of frequency ω, the first is 2 (1 − cos ω t) times the second. */
static double spread(const Measurement *measurement, int arm, guint lag)
{
    guint range = measurement->count - lag, count = MIN(range, SUBSET);
    double complex sum = 0;
    double squares = 0, used = 0;
    for (guint i = 0; i < count; i++) {
        const MeasuredSample *sample = &measurement->samples[(guint64)i * range / count];
        if (used > 0 && sample[lag].time - sample->time > 2.1 * lag * measurement->time_step)
            continue; /* a gap lies between them */
        used++;
        double other = lag ? sample[lag].angle[arm] : measurement->samples->angle[arm];
        double complex chord = cexp(I * (sample->angle[arm] - other)) - 1;
        sum += chord;
        squares += creal(chord * conj(chord));
    }
    return fmax(squares / used - (lag ? 0 : pow(cabs(sum) / used, 2)), 0);
}

/* Samples to a radian of phase, from a lag that is long enough to outweigh the noise. */
static double samples_per_radian(const Measurement *measurement, int arm, double variance)
{
    guint lag = 1;
    while (4 * lag < measurement->count && spread(measurement, arm, lag) < 0.4 * variance)
        lag += 1 + lag / 2;
    return lag / sqrt(spread(measurement, arm, lag) / variance);
}

static double median_step(const Measurement *measurement)
{
    double steps[SUBSET];
    guint count = MIN(measurement->count - 1, SUBSET);
    for (guint i = 0; i < count; i++) {
        const MeasuredSample *sample =
            &measurement->samples[(guint64)i * (measurement->count - 1) / count];
        steps[i] = sample[1].time - sample->time;
    }
    return median_size(steps, count);
}

static gboolean measure_scales(Measurement *measurement, GError **error)
{
    measurement->time_step = median_step(measurement);
    double variances[] = {spread(measurement, 0, 0), spread(measurement, 1, 0)};
    double samples = INFINITY;
    measurement->amplitude = sqrt(fmax(variances[0], variances[1]));
    for (int arm = 0; arm < 2 && measurement->amplitude > MIN_AMPLITUDE; arm++) {
        double own = samples_per_radian(measurement, arm, variances[arm]);
        if (!(own > 1) && variances[arm] < 1e-3 * variances[!arm])
            return fail(error, FAILURE_BAD_INPUT,
                        "this is not a double pendulum: the %s arm does not move",
                        arm ? "lower" : "upper");
        samples = fmin(samples, own);
    }
    if (isinf(samples) || (samples <= 1 && measurement->amplitude < 0.05))
        return fail(error, FAILURE_BAD_INPUT, "it holds no motion, or none that exceeds its noise");
    if (samples <= 1)
        return fail(error, FAILURE_BAD_INPUT,
                    "the angles jump from one sample to the next: a fit needs ten samples or more "
                    "for each swing");

    measurement->time_scale = samples * measurement->time_step;
    return measurement->count >= MIN_SCALES * samples ||
           fail(error, FAILURE_BAD_INPUT,
                "it is too short: it lasts %.3g s, but a fit needs two swings or more",
                measurement->count * measurement->time_step);
}

/* Conventions */

static void apply_convention(Measurement *measurement, const MeasurementTable *table,
                             Convention convention)
{
    double unit = convention.in_degrees ? G_PI / 180 : 1;
    measurement->count = table->rows->len;
    for (guint i = 0; i < measurement->count; i++) {
        const MeasuredRow *row = &g_array_index(table->rows, MeasuredRow, i);
        double upper = unit * row->values[0];
        double lower = (convention.reversed ? -unit : unit) * row->values[1];
        measurement->samples[i] = (MeasuredSample){
            row->time, {upper, lower + convention.relative * upper}, row->begins_trial};
    }
}

static gboolean is_allowed(const MeasurementTable *table, Convention convention)
{
    return (table->in_degrees == STATED_NOTHING || !convention.in_degrees) &&
           (table->relative == STATED_NOTHING ||
            (convention.relative == (table->relative == STATED_YES) && !convention.reversed));
}

static Convention convention_at(int index)
{
    return (Convention){
        .in_degrees = index & 1, .relative = index >> 1 & 1, .reversed = index >> 2};
}

/* If none fits, it is the one with the smoothest angles, so that the checks that follow name the
 * true cause. Returns whether another comes near enough to be a rival. */
static gboolean choose_convention(Measurement *scratch, const MeasurementTable *table,
                                  Convention *best, Convention *rival)
{
    double misfits[CONVENTION_COUNT];
    int first = 0;
    for (int i = 0; i < CONVENTION_COUNT; i++) {
        Regression regression;
        misfits[i] = INFINITY;
        if (!is_allowed(table, convention_at(i)))
            continue;
        apply_convention(scratch, table, convention_at(i));
        if (measure_scales(scratch, NULL) && regression_run(scratch, &regression) &&
            regression.misfit < MAX_MISFIT)
            misfits[i] = regression.misfit;
        first = misfits[i] < CLEARLY_BETTER * misfits[first] ? i : first;
    }
    *best = convention_at(first);
    if (isinf(misfits[first])) {
        best->relative = table->relative == STATED_YES;
        apply_convention(scratch, table, *best);
        best->in_degrees = table->in_degrees == STATED_NOTHING && !measure_scales(scratch, NULL) &&
                           scratch->amplitude > 0.5;
    }

    double limit = misfits[first] / CLEARLY_BETTER, least = limit;
    for (int i = 0; i < CONVENTION_COUNT; i++) {
        if (i != first && convention_at(i).in_degrees == best->in_degrees && misfits[i] < least) {
            least = misfits[i];
            *rival = convention_at(i);
        }
    }
    return least < limit;
}

static void note_convention(Measurement *measurement, const MeasurementTable *table,
                            Convention convention)
{
    g_ptr_array_add(
        measurement->notes,
        g_strdup_printf("the angles are in %s, and the lower one is measured from the %s%s",
                        convention.in_degrees || table->in_degrees == STATED_YES ? "degrees"
                                                                                 : "radians",
                        convention.relative ? "upper arm" : "vertical",
                        convention.reversed ? ", the other way round" : ""));
}

/* Positions hang along one of the four directions of their axes, and angles mostly at a multiple of
 * a right angle too. Whatever is left is a tilt, which the fit will refine. */
static void apply_zeros(Measurement *measurement, const double zeros[2], gboolean from_marks)
{
    static const char *const DOWN[] = {"−y", "+x", "+y", "−x"};
    int quarter = (int)lround(zeros[0] / G_PI_2) & 3;
    /* Where y points down, x still points to the right. */
    double sense = from_marks && quarter == 2 ? -1 : 1;
    for (guint i = 0; i < measurement->count; i++) {
        double *angle = measurement->samples[i].angle;
        for (int arm = 0; arm < 2; arm++)
            angle[arm] = pendulum_wrap_angle(sense * (angle[arm] - zeros[arm]));
    }

    double degrees = 180 / G_PI;
    if (from_marks)
        g_ptr_array_add(
            measurement->notes,
            g_strdup_printf("gravity points along %s, with a tilt of about %.1f°", DOWN[quarter],
                            fabs(pendulum_wrap_angle(zeros[0] - quarter * G_PI_2)) * degrees));
    else if (fmax(fabs(zeros[0]), fabs(zeros[1])) > 0.05)
        g_ptr_array_add(measurement->notes,
                        g_strdup_printf("the arms hang at about %.0f° and %.0f°, not at 0",
                                        round(zeros[0] * degrees) + 0.0,
                                        round(zeros[1] * degrees) + 0.0));
}

static gboolean check_count(guint count, GError **error)
{
    return count >= MEASUREMENT_MIN_ROWS ||
           fail(error, FAILURE_BAD_INPUT,
                "it is too short: it has %u usable samples, but a fit needs %d or more", count,
                MEASUREMENT_MIN_ROWS);
}

static gboolean check_bending(const Measurement *measurement, GError **error)
{
    double complex sum = 0;
    for (guint i = 0; i < measurement->count; i++)
        sum += cexp(I * (measurement->samples[i].angle[0] - measurement->samples[i].angle[1]));
    double variance = 1 - pow(cabs(sum) / measurement->count, 2);
    return variance > pow(0.03 * measurement->amplitude, 2) ||
           fail(error, FAILURE_BAD_INPUT,
                "this is not a double pendulum: the arms move as one rigid body");
}

static gboolean interpret(Measurement *measurement, const MeasurementTable *table,
                          Convention convention, GError **error)
{
    if (table->marks == 0) {
        apply_convention(measurement, table, convention);
        note_convention(measurement, table, convention);
    } else if (!marks_to_angles(table, measurement, error)) {
        return FALSE;
    }
    if (!check_count(measurement->count, error) || !measure_scales(measurement, error) ||
        !check_bending(measurement, error))
        return FALSE;

    Regression regression;
    if (!regression_run(measurement, &regression) || regression.misfit > MAX_MISFIT)
        return fail(error, FAILURE_BAD_INPUT,
                    "this is not a freely swinging double pendulum, or not enough of its motion: "
                    "no masses and lengths explain the columns %s",
                    table->columns);
    memcpy(measurement->guess, regression.ratios, sizeof measurement->guess);
    apply_zeros(measurement, regression.zeros, table->marks > 0);
    const MeasuredSample *first = measurement->samples, *last = first + measurement->count - 1;
    g_ptr_array_insert(measurement->notes, 0,
                       g_strdup_printf("%u samples over %.5g s, in the columns %s",
                                       measurement->count, last->time - first->time,
                                       table->columns));
    return TRUE;
}

static Measurement *measurement_new(const MeasurementTable *table)
{
    Measurement *measurement = g_atomic_rc_box_new0(Measurement);
    measurement->samples = g_new(MeasuredSample, table->rows->len);
    measurement->columns = g_strdup(table->columns);
    measurement->notes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < table->notes->len; i++)
        g_ptr_array_add(measurement->notes, g_strdup(table->notes->pdata[i]));
    return measurement;
}

Measurement *measurement_parse(GBytes *file, const MeasurementFormat *format, GError **error)
{
    g_auto(MeasurementTable) table = {0};
    if (!measurement_table_parse(&table, file, format, error) ||
        !check_count(table.rows->len, error))
        return NULL;

    g_autoptr(Measurement) measurement = measurement_new(&table);
    Convention best = {0}, other = {0};
    gboolean has_rival = table.marks == 0 && choose_convention(measurement, &table, &best, &other);
    if (!interpret(measurement, &table, best, error))
        return NULL;
    g_autoptr(Measurement) rival = has_rival ? measurement_new(&table) : NULL;
    if (rival && interpret(rival, &table, other, NULL))
        measurement->rival = g_steal_pointer(&rival);
    return g_steal_pointer(&measurement);
}

Measurement *measurement_read(const char *path, const MeasurementFormat *format, GError **error)
{
    g_autoptr(GBytes) file = input_read(path, error);
    Measurement *measurement = file ? measurement_parse(file, format, error) : NULL;
    if (file && !measurement) {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", name);
    }
    return measurement;
}

Measurement *measurement_ref(Measurement *measurement)
{
    return g_atomic_rc_box_acquire(measurement);
}

static void clear(gpointer data)
{
    SHARED_BEFORE_CLEAR(data);
    Measurement *measurement = data;
    g_clear_pointer(&measurement->rival, measurement_unref);
    g_free(measurement->samples);
    g_free(measurement->columns);
    g_ptr_array_unref(measurement->notes);
}

void measurement_unref(Measurement *measurement)
{
    SHARED_BEFORE_RELEASE(measurement);
    g_atomic_rc_box_release_full(measurement, clear);
}

guint measurement_find(const Measurement *measurement, double time)
{
    guint low = 0, high = measurement->count;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        *(measurement->samples[middle].time <= time ? &low : &high) = middle;
    }
    return low;
}
