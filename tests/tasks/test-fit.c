/* Fits to made-up measurements, whose truth is known. */
#include "base/series.h"
#include "tasks/fit/comparison.h"
#include "tasks/fit/ratios.h"

#include <string.h>

static const double GRAVITY = 9.81;

typedef struct {
    Model model;
    PendulumState start;
    double rate, duration;
    double noise; /* rad, or as a share of l1 */
    guint32 seed;
} Experiment;

/* Writes a row, given the noisy angles and the noisy positions of joint and tip (y up). */
typedef void RowWriter(GString *text, guint row, double t, const double *angle, const double *xy);

static double gaussian(GRand *dice)
{
    return sqrt(-2 * log(1 - g_rand_double(dice))) * cos(2 * G_PI * g_rand_double(dice));
}

static Experiment bench(void)
{
    Model model = {0.3, 0.2, 0.25, 0.22, GRAVITY, .shape = SHAPE_BARS};
    model_set(&model, PARAMETER_friction1, 4e-4);
    model_set(&model, PARAMETER_friction2, 1e-4);
    return (Experiment){model, {1.9, 2.4, 0, 0}, 100, 8, 0.002, 1};
}

/* The angles run on through the turns. */
static GString *record(const Experiment *experiment, const char *header, RowWriter *write)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(experiment->seed);
    g_autoptr(Motion) motion =
        motion_new(&experiment->model, &(PendulumIntegrator){0}, &experiment->start, NULL);
    GString *text = g_string_new(header);
    double exact[2] = {0};
    for (guint row = 0; row < experiment->rate * experiment->duration; row++) {
        MotionRun run = motion_run_default(motion);
        run.until = row / experiment->rate;
        run.patience = INFINITY;
        motion_advance(&run, 1);
        MotionSample sample = motion_sample(motion);
        exact[0] += pendulum_wrap_angle(sample.state.theta1 - exact[0]);
        exact[1] += pendulum_wrap_angle(sample.state.theta2 - exact[1]);
        double angle[2], xy[4];
        for (int i = 0; i < 4; i++) {
            angle[i / 2] = exact[i / 2] + experiment->noise * gaussian(dice);
            xy[i] = sample.bobs.position[i / 2][2 * (i % 2)] +
                    experiment->noise * experiment->model.length1 * gaussian(dice);
        }
        write(text, row, run.until, angle, xy);
    }
    return text;
}

static Fit *fit_text(GString *text, MeasurementFormat format, guint threads, GError **error)
{
    g_autoptr(GBytes) file = g_string_free_to_bytes(text);
    g_autoptr(Measurement) measurement = measurement_parse(file, &format, error);
    return measurement ? fit_run(measurement, GRAVITY, threads, NULL, error) : NULL;
}

static double true_ratio(const Model *model, Ratio ratio)
{
    ModelConstants k = model_constants(model);
    const double values[] = {k.coupling,
                             k.inertia2,
                             k.weight1,
                             k.weight2,
                             model_get(model, PARAMETER_friction1),
                             model_get(model, PARAMETER_friction2)};
    return values[ratio] / k.inertia1;
}

static void assert_near(const Fit *fit, const Model *truth, double tolerance)
{
    for (Ratio i = 0; i < RATIO_FRICTION1; i++) {
        g_assert_cmpfloat_with_epsilon(fit->ratios[i].value / true_ratio(truth, i), 1, tolerance);
        g_assert_cmpfloat_with_epsilon(true_ratio(&fit->model, i) / fit->ratios[i].value, 1, 1e-9);
    }
    g_assert_cmpfloat_with_epsilon(fit->length1.value / truth->length1, 1, 2 * tolerance);
}

static void plain(GString *text, guint row, double t, const double *angle, const double *xy)
{
    g_string_append_printf(text, "%.9g,%.12g,%.12g\n", t, angle[0], angle[1]);
}

static void test_exact_data(void)
{
    Experiment experiment = bench();
    experiment.noise = 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(Fit) fit = fit_text(record(&experiment, "t,theta1,theta2\n", plain),
                                  (MeasurementFormat){0}, 1, &error);
    g_assert_no_error(error);
    assert_near(fit, &experiment.model, 1e-7);
    for (Ratio i = RATIO_FRICTION1; i < RATIO_COUNT; i++)
        g_assert_cmpfloat_with_epsilon(fit->ratios[i].value / true_ratio(&experiment.model, i), 1,
                                       1e-4);
    g_assert_cmpfloat(fit->rms, <, 1e-8);

    g_autoptr(Motion) motion =
        motion_new(&experiment.model, &(PendulumIntegrator){0}, &experiment.start, NULL);
    PendulumCrossing expected[64];
    MotionRun run = motion_run_default(motion);
    run.crossings = expected;
    run.capacity = G_N_ELEMENTS(expected);
    run.until = experiment.duration - 1 / experiment.rate;
    motion_advance(&run, 1);
    g_autoptr(GArray) crossings = comparison_find_crossings(fit, PENDULUM_SECTION_THETA2);
    g_assert_cmpuint(run.found, >, 5);
    g_assert_cmpuint(crossings->len, ==, run.found);
    for (guint i = 0; i < crossings->len; i++) {
        const MeasuredCrossing *found = &g_array_index(crossings, MeasuredCrossing, i);
        g_assert_cmpfloat_with_epsilon(found->time, expected[i].time, 1e-6);
        g_assert_cmpfloat_with_epsilon(found->point.angle, expected[i].angle, 1e-6);
    }
}

/* Files as they come */

static void degrees_wrapped(GString *text, guint row, double t, const double *a, const double *xy)
{
    g_string_append_printf(text, "%.3f;%.3f;%.3f\n", t, fmod(a[0] * 180 / G_PI + 36000, 360),
                           fmod(a[1] * 180 / G_PI + 36000, 360));
}

static void encoders(GString *text, guint row, double t, const double *a, const double *xy)
{
    if (row % 150 < 130)
        g_string_append_printf(text, "%.0f %.4f %.4f\n", t * 1000, a[0] + G_PI, a[1] - a[0]);
}

static void uneven(GString *text, guint row, double t, const double *a, const double *xy)
{
    if (row * 2654435761U % 100 < 65)
        plain(text, row, t, a, xy);
}

static void two_trials(GString *text, guint row, double t, const double *a, const double *xy)
{
    if (row == 500)
        g_string_append(text, "t,theta1,theta2\n");
    if (row < 300 || row >= 500)
        plain(text, row, row < 300 ? t : t - 5, a, xy);
}

static void glitches(GString *text, guint row, double t, const double *a, const double *xy)
{
    plain(text, row, t, (double[]){a[0], a[1] + (row % 97 == 50)}, xy);
}

static void held_first(GString *text, guint row, double t, const double *a, const double *xy)
{
    for (int i = -300; row == 0 && i < 0; i++)
        plain(text, row, i / 100.0, (double[]){a[0] + 0.002 * sin(i * i), a[1]}, xy);
    plain(text, row, t, a, xy);
}

static void tracker(GString *text, guint row, double t, const double *a, const double *xy)
{
    double c = cos(0.05), s = sin(0.05), seen[4];
    for (int i = 0; i < 4; i += 2) {
        seen[i] = 412 + 1000 * (c * xy[i] - s * xy[i + 1]);
        seen[i + 1] = -87 + 1000 * (s * xy[i] + c * xy[i + 1]);
    }
    if (row % 61 == 7)
        g_string_append_printf(text, "%E\t%E\t%E\t\t\t\n", t, seen[0], seen[1]);
    else
        g_string_append_printf(text, "%E\t%E\t%E\t%E\t%E\t\n", t, seen[0] + 90 * (row == 333),
                               seen[1], seen[2], seen[3]);
}

static void tip_first(GString *text, guint row, double t, const double *a, const double *xy)
{
    g_string_append_printf(text, "%.4f,%.4f,0.5,%.2f,%.4f,%.4f\n", xy[3], xy[2], t, xy[1], xy[0]);
}

static void pixels(GString *text, guint row, double t, const double *a, const double *xy)
{
    gboolean lost = row % 83 == 11;
    g_string_append_printf(text, "640,360,%.1f,%.1f,%.1f,%.1f\n", 640 + 700 * xy[0],
                           360 - 700 * xy[1], lost ? 0 : 640 + 700 * xy[2],
                           lost ? 0 : 360 - 700 * xy[3]);
}

static const struct {
    const char *name, *header;
    RowWriter *write;
    MeasurementFormat format;
    const char *note;
} FILES[] = {
    {"degrees", "Zeit;Winkel 1;Winkel 2\n", degrees_wrapped, {0}, "in degrees"},
    {"stated-degrees", "t (s);θ₁ (°);θ₂ (°)\n", degrees_wrapped, {0}, "in degrees"},
    {"encoders", "time_ms angle1 angle2\n", encoders, {0}, "from the upper arm"},
    {"unit-after-slash", "t/s,theta1/rad,theta2/rad\n", plain, {0}, "in radians"},
    {"spelt-unit", "Time(msec) angle1 angle2\n", encoders, {0}, "from the upper arm"},
    {"named", "a b c\n", encoders, {"t(ms),theta1,theta2(rel)"}, "180°"},
    {"uneven", "t,theta1,theta2\n", uneven, {0}, "in radians"},
    {"trials", "t,theta1,theta2\n", two_trials, {0}, "2 trials"},
    {"glitches", "", glitches, {0}, "guessed"},
    {"held", "t,theta1,theta2\n", held_first, {0}, "1100 samples"},
    {"tracker", "#multi:\n\tMasse A\t\tMasse B\t\t\nt\tx\ty\tx\ty\t\n", tracker, {0}, "2.9°"},
    {"tip-first", "y,x,v_{x},t,y,x\n", tip_first, {0}, "point 2 is the joint"},
    {"pixels", "", pixels, {.rate = 100}, "along +y"},
    {"named-pixels", "", pixels, {"-,-,x1,y1,x2,y2", 100}, "off its arm"},
};

static void test_file(gconstpointer data)
{
    size_t i = GPOINTER_TO_SIZE(data);
    Experiment experiment = bench();
    g_autoptr(GError) error = NULL;
    g_autoptr(Fit) fit =
        fit_text(record(&experiment, FILES[i].header, FILES[i].write), FILES[i].format, 1, &error);
    g_assert_no_error(error);
    assert_near(fit, &experiment.model, 0.01);
    g_assert_cmpfloat(fit->rms, <, 2 * experiment.noise);

    g_autoptr(GString) notes = g_string_new(NULL);
    for (guint n = 0; n < fit->measurement->notes->len; n++)
        g_string_append_printf(notes, "%s\n", (char *)fit->measurement->notes->pdata[n]);
    g_test_message("%s", notes->str);
    g_assert_nonnull(strstr(notes->str, FILES[i].note));
    /* Neither mirrored nor turned. */
    g_assert_cmpfloat_with_epsilon(fit->measurement->samples->angle[0], 1.9, 0.05);
}

/* What must not be fitted */

static void still(GString *text, guint row, double t, const double *a, const double *xy)
{
    plain(text, row, t, (double[]){0.3 + 0.001 * sin(row * row), 0.001 * cos(row * row)}, xy);
}

static void still_marks(GString *text, guint row, double t, const double *a, const double *xy)
{
    g_string_append_printf(text, "%g,%g,%g,3,-400\n", t, sin(row * row), cos(3 * row * row) - 200);
}

static void rigid(GString *text, guint row, double t, const double *a, const double *xy)
{
    plain(text, row, t, (double[]){sin(5 * t), sin(5 * t) + 0.002 * sin(row * row)}, xy);
}

static void sines(GString *text, guint row, double t, const double *a, const double *xy)
{
    plain(text, row, t, (double[]){sin(5 * t) + 0.4 * sin(13 * t), 2 * cos(7.3 * t)}, xy);
}

static void other_times(GString *text, guint row, double t, const double *a, const double *xy)
{
    plain(text, row, t + 0.15 * sin(3 * t), a, xy);
}

static void spring(GString *text, guint row, double t, const double *a, const double *xy)
{
    g_string_append_printf(text, "%g,%g,%g,%g,%g\n", t, xy[0], xy[1], xy[2],
                           xy[3] + 0.1 * sin(20 * t));
}

static void few(GString *text, guint row, double t, const double *a, const double *xy)
{
    if (row < 12)
        plain(text, row, t, a, xy);
}

static void brief(GString *text, guint row, double t, const double *a, const double *xy)
{
    if (row < 45)
        plain(text, row, t, a, xy);
}

static void sparse(GString *text, guint row, double t, const double *a, const double *xy)
{
    if (row % 19 == 0)
        plain(text, row, t, a, xy);
}

static void late_mark(GString *text, guint row, double t, const double *a, const double *xy)
{
    g_string_append_printf(text, "%g,%g,%g", t, xy[0], xy[1]);
    g_string_append_printf(text, row == 0 ? "\n" : ",%g,%g\n", xy[2], xy[3]);
}

static void test_refusals(void)
{
    static const struct {
        const char *header;
        RowWriter *write;
        const char *cause;
    } CASES[] = {
        {"", still, "no motion"},
        {"", still_marks, "no motion"},
        {"", rigid, "one rigid body"},
        {"", sines, "freely swinging double pendulum"},
        {"", other_times, "freely swinging double pendulum"},
        {"", spring, "distance between the marks varies"},
        {"", few, "too short"},
        {"", brief, "too short"},
        {"", sparse, "samples or more for each swing"},
        {"", late_mark, "more numbers than the first"},
        {"", pixels, "give the rate"},
        {"t,x,y\n", plain, "follow one point"},
        {"t,theta1 (deg),theta2\n", plain, "only one angle has a unit"},
    };
    Experiment experiment = bench();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Fit) fit = fit_text(record(&experiment, CASES[i].header, CASES[i].write),
                                      (MeasurementFormat){0}, 1, &error);
        const char *message = error ? error->message : "fitted";
        g_test_message("case %zu: %s", i, message);
        g_assert_null(fit);
        g_assert_nonnull(strstr(message, CASES[i].cause));
    }
}

/* Uncertainties */

static void marks(GString *text, guint row, double t, const double *a, const double *xy)
{
    g_string_append_printf(text, "%.9g,%.9g,%.9g,%.9g,%.9g\n", t, xy[0], xy[1], xy[2], xy[3]);
}

/* By turns: gentle swings, large ones, and throws that flip both arms again and again. */
static Experiment random_experiment(GRand *dice, guint number)
{
    Model model = {1,
                   g_rand_double_range(dice, 0.3, 2),
                   g_rand_double_range(dice, 0.15, 0.5),
                   g_rand_double_range(dice, 0.15, 0.4),
                   GRAVITY,
                   .shape = SHAPE_BARS};
    model_set(&model, PARAMETER_center2, g_rand_double_range(dice, 0.3, 0.9) * model.length2);
    model_set(&model, PARAMETER_friction1, number % 5 ? g_rand_double_range(dice, 0, 3e-3) : 0);
    model_set(&model, PARAMETER_friction2, number % 7 ? g_rand_double_range(dice, 0, 3e-4) : 0);
    const PendulumState starts[] = {{0.5, -0.3}, {1.7, 1.2}, {3, 2.5, 3, -6}};
    PendulumState start = starts[number % 3];
    start.theta2 += g_rand_double_range(dice, -0.2, 0.2);
    return (Experiment){model,
                        start,
                        g_rand_double_range(dice, 60, 150),
                        6,
                        g_rand_double_range(dice, 0.001, 0.01),
                        g_rand_int(dice)};
}

static void test_intervals_hold_the_truth(void)
{
    const guint runs = g_test_thorough() ? 1000 : 100;
    g_autoptr(GRand) dice = g_rand_new_with_seed(2024);
    guint held[RATIO_COUNT] = {0}, close[RATIO_COUNT] = {0};
    for (guint run = 0; run < runs; run++) {
        Experiment experiment = random_experiment(dice, run);
        g_autoptr(GError) error = NULL;
        g_autoptr(Fit) fit = fit_text(record(&experiment, "", run % 2 ? marks : plain),
                                      (MeasurementFormat){0}, 1, &error);
        if (!fit)
            g_test_message("run %u: %s", run, error->message);
        for (Ratio i = 0; fit && i < RATIO_COUNT; i++) {
            double miss = fabs(fit->ratios[i].value - true_ratio(&experiment.model, i));
            held[i] += miss <= fit->ratios[i].uncertainty;
            close[i] += miss <= fit->ratios[i].uncertainty / 4;
        }
    }
    for (Ratio i = 0; i < RATIO_COUNT; i++)
        g_test_message("%s: %u of %u, and %u within a quarter", RATIO_NAMES[i], held[i], runs,
                       close[i]);
    for (Ratio i = 0; i < RATIO_COUNT; i++) {
        g_assert_cmpuint(held[i], >=, 0.85 * runs);
        /* Intervals of the right width have 38% that close, and wide ones would have all. */
        g_assert_cmpuint(close[i], <=, 0.65 * runs);
    }
}

static void test_small_swings_are_uncertain(void)
{
    Experiment experiment = bench();
    g_autoptr(Fit) large =
        fit_text(record(&experiment, "", plain), (MeasurementFormat){0}, 1, NULL);
    experiment.start = (PendulumState){0.06, -0.04};
    g_autoptr(Fit) small =
        fit_text(record(&experiment, "", plain), (MeasurementFormat){0}, 1, NULL);
    for (Ratio i = 0; i < RATIO_FRICTION1; i++) {
        g_assert_cmpfloat(small->ratios[i].uncertainty, >, 10 * large->ratios[i].uncertainty);
        g_assert_cmpfloat_with_epsilon(small->ratios[i].value, true_ratio(&experiment.model, i),
                                       2 * small->ratios[i].uncertainty);
    }
}

static void relative(GString *text, guint row, double t, const double *a, const double *xy)
{
    plain(text, row, t, (double[]){a[0], a[1] - a[0]}, xy);
}

/* Linear swings fit some pendulum however the lower angle is read. */
static void test_a_doubtful_reading_is_never_silent(void)
{
    guint corrected = 0, warned = 0;
    for (int step = 0; step < 5; step++) {
        Experiment experiment = bench();
        experiment.start = (PendulumState){0.02 * (1 << step), -0.01 * (1 << step)};
        experiment.noise = 5e-4;
        g_autoptr(Fit) fit =
            fit_text(record(&experiment, "", relative), (MeasurementFormat){0}, 1, NULL);
        const Fitted *coupling = &fit->ratios[RATIO_COUPLING];
        if (fabs(coupling->value - true_ratio(&experiment.model, RATIO_COUPLING)) <
            2 * coupling->uncertainty) {
            corrected++;
        } else {
            g_assert_cmpuint(fit->warnings->len, >, 0);
            g_assert_nonnull(strstr(fit->warnings->pdata[fit->warnings->len - 1], "theta2(rel)"));
            warned++;
        }
    }
    g_assert_cmpuint(corrected, >, 0);
    g_assert_cmpuint(warned, >, 0);
}

static void test_threads_change_nothing(void)
{
    Experiment experiment = bench();
    experiment.duration = 30;
    g_autoptr(Fit) one = fit_text(record(&experiment, "", plain), (MeasurementFormat){0}, 1, NULL);
    g_autoptr(Fit) three =
        fit_text(record(&experiment, "", plain), (MeasurementFormat){0}, 3, NULL);
    g_assert_cmpmem(one->ratios, sizeof one->ratios, three->ratios, sizeof three->ratios);
}

static void test_prediction(void)
{
    Experiment experiment = bench();
    experiment.start = (PendulumState){3, 2.5, 3, -6};
    g_autoptr(Fit) wild = fit_text(record(&experiment, "", plain), (MeasurementFormat){0}, 1, NULL);
    g_autoptr(Prediction) lost = prediction_new(wild, 1);
    g_assert_cmpuint(lost->first, ==, 100);
    g_assert_true(lost->parts);
    g_assert_cmpfloat(lost->keeps_up, >, 0.5);
    g_assert_cmpfloat(lost->keeps_up, <, 6);

    experiment.start = (PendulumState){0.6, 0};
    g_autoptr(Fit) calm = fit_text(record(&experiment, "", plain), (MeasurementFormat){0}, 1, NULL);
    g_autoptr(Prediction) kept = prediction_new(calm, 1);
    g_assert_false(kept->parts);
    g_assert_cmpfloat_with_epsilon(kept->keeps_up, 6.99, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fit/exact-data", test_exact_data);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = g_strconcat("/fit/file/", FILES[i].name, NULL);
        g_test_add_data_func(path, GSIZE_TO_POINTER(i), test_file);
    }
    g_test_add_func("/fit/refusals", test_refusals);
    g_test_add_func("/fit/intervals", test_intervals_hold_the_truth);
    g_test_add_func("/fit/small-swings", test_small_swings_are_uncertain);
    g_test_add_func("/fit/doubtful-reading", test_a_doubtful_reading_is_never_silent);
    g_test_add_func("/fit/threads", test_threads_change_nothing);
    g_test_add_func("/fit/prediction", test_prediction);
    return g_test_run();
}
