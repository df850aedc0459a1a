/* Exponents, verdicts and chaotic shares. `-m slow` takes every energy of the reference table. */
#include "core/analysis/chaos.h"
#include "find.h"
#include "table.h"

#include <math.h>
#include <time.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LyapunovSet, lyapunov_set_free)

enum {
    SAMPLES = 512
};

static const PendulumState WILD = {2, 2, 0, 0}, CALM = {0.2, 0.1, 0, 0};

static LyapunovSet *finish(LyapunovSet *set)
{
    g_assert_nonnull(set);
    while (lyapunov_set_work(set))
        g_assert_cmpfloat(lyapunov_set_progress(set), <, 1);
    g_assert_cmpfloat(lyapunov_set_progress(set), ==, 1);
    return set;
}

static LyapunovResult measure(Model model, PendulumState start, LyapunovSettings settings)
{
    g_autoptr(LyapunovSet) set = finish(lyapunov_set_new(&model, &start, 1, &settings, NULL));
    return lyapunov_set_results(set)[0];
}

static Verdict verdict_after(PendulumState start, double time)
{
    return measure(model_default(), start, (LyapunovSettings){.time = time}).verdict;
}

static void test_short_and_long_times(void)
{
    g_assert_cmpint(verdict_after(WILD, 1e-300), ==, VERDICT_UNDECIDED);
    g_assert_cmpint(verdict_after(WILD, 5), ==, VERDICT_UNDECIDED);
    g_assert_cmpint(verdict_after(CALM, 5), ==, VERDICT_UNDECIDED);
    for (int time = 300; time <= 30000; time *= 10) {
        g_assert_cmpint(verdict_after(WILD, time), ==, VERDICT_CHAOTIC);
        g_assert_cmpint(verdict_after(CALM, time), ==,
                        time < VERDICT_REGULAR_AGE ? VERDICT_UNDECIDED : VERDICT_REGULAR);
    }
    g_assert_cmpint(verdict_after((PendulumState){0}, 0), ==, VERDICT_REGULAR);
}

/* For as long as the motion stays on it, an unstable orbit has the exponent of its multiplier. */
static void test_exponent_of_an_orbit(void)
{
    Model model = model_default();
    const Orbit *orbit = find_default_orbit(4.5, 0, 3.4956, 1);
    PendulumState start;
    g_assert_true(model_section_state(&model, orbit->energy, orbit->points[0], &start, NULL));
    double four = measure(model, start, (LyapunovSettings){.time = 4 * orbit->duration}).exponent;
    double five = measure(model, start, (LyapunovSettings){.time = 5 * orbit->duration}).exponent;
    g_assert_cmpfloat_with_epsilon((5 * five - 4 * four) * orbit->duration, acosh(orbit->trace / 2),
                                   1e-3);
}

static void test_time_scales(void)
{
    for (int power = -12; power <= 12; power += 12) {
        double rate = pow(10, power);
        Model model = model_default();
        model.gravity = rate * rate;
        LyapunovResult wild = measure(model, WILD, (LyapunovSettings){.rough = true});
        g_assert_cmpint(wild.verdict, ==, VERDICT_CHAOTIC);
        g_assert_cmpfloat_with_epsilon(wild.exponent / rate, 0.45, 0.15);
        g_assert_cmpint(measure(model, CALM, (LyapunovSettings){0}).verdict, ==, VERDICT_REGULAR);
    }
}

static void test_no_gravity(void)
{
    Model model = model_default();
    model.gravity = 0;
    LyapunovResult result = measure(model, (PendulumState){1, 0, 2, -3}, (LyapunovSettings){0});
    g_assert_cmpint(result.verdict, ==, VERDICT_REGULAR);
    g_assert_cmpfloat(result.exponent * result.time, <, 15);
}

static void test_sets_do_not_matter(void)
{
    Model model = model_default();
    LyapunovSettings settings = {.time = 200};
    PendulumState starts[LYAPUNOV_SET_SIZE + 5];
    size_t last = G_N_ELEMENTS(starts) - 1;
    for (size_t i = 0; i <= last; i++)
        starts[i] = (PendulumState){0.04 * (double)i, 1, 0, 0};
    g_autoptr(LyapunovSet) set =
        finish(lyapunov_set_new(&model, starts, last + 1, &settings, NULL));

    for (size_t i = 0; i <= last; i += 17) {
        double alone = measure(model, starts[i], settings).exponent;
        const LyapunovRecord *record = lyapunov_set_record(set, i);
        g_assert_cmpfloat(lyapunov_set_results(set)[i].exponent, ==, alone);
        g_assert_cmpuint(record->count, ==, LYAPUNOV_RECORD_SIZE);
        g_assert_cmpfloat(record->times[record->count - 1], ==, settings.time);
        g_assert_cmpfloat(record->exponents[record->count - 1], ==, alone);
    }
}

/* A small region is an ellipse, and the one of half the size has a quarter of its area. */
static void test_samples_are_even(void)
{
    Model model = model_default();
    PendulumRegion region = model_region(&model, 4e-6), inner = model_region(&model, 1e-6);
    int inside = 0;
    for (size_t i = 0; i < 4000; i++) {
        PendulumPoint point = chaos_sample(&region, i);
        g_assert_true(pendulum_region_contains(&region, point));
        inside += pendulum_region_contains(&inner, point);
    }
    g_assert_cmpfloat_with_epsilon(inside, 1000, 15);
}

static ChaosSummary measure_share(double energy)
{
    Model model = model_default();
    g_autoptr(LyapunovSet) set = finish(chaos_samples_new(&model, energy, 0, SAMPLES, NULL));
    return chaos_summarize(lyapunov_set_results(set), SAMPLES);
}

/* The error claimed for few samples covers the scatter between stretches of the sequence. */
static void test_sampling_error(void)
{
    const size_t stretches = 8, size = 16;
    Model model = model_default();
    g_autoptr(LyapunovSet) set = finish(chaos_samples_new(&model, 1.5, 0, stretches * size, NULL));
    ChaosSummary all = chaos_summarize(lyapunov_set_results(set), stretches * size);
    double squares = 0;
    for (size_t i = 0; i < stretches; i++) {
        ChaosSummary part = chaos_summarize(lyapunov_set_results(set) + i * size, size);
        squares += pow((part.share - all.share) / part.share_error, 2);
    }
    g_assert_cmpfloat_with_epsilon(sqrt(squares / (double)stretches), 0.8, 0.5);
}

static void test_reference(void)
{
    g_autoptr(Table) table = table_read("chaos.csv");
    for (size_t row = 0; row < table_rows(table); row++) {
        double energy = table_number(table, row, "energy");
        if (!g_test_slow() && energy != 0.1 && energy != 1.5 && energy != 2.3)
            continue;
        clock_t start = clock();
        ChaosSummary summary = measure_share(energy);
        g_test_message("energy %g: share %.3f, %zu undecided, exponent %.4f, %.1f s", energy,
                       summary.share, summary.undecided, summary.exponent,
                       (double)(clock() - start) / CLOCKS_PER_SEC);

        double exponent = table_number(table, row, "lyapunov");
        g_assert_cmpfloat_with_epsilon(summary.share, table_number(table, row, "chaotic_share"),
                                       0.04);
        if (!isnan(exponent))
            g_assert_cmpfloat_with_epsilon(summary.exponent / exponent, 1, 0.03);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lyapunov/short-and-long-times", test_short_and_long_times);
    g_test_add_func("/lyapunov/exponent-of-an-orbit", test_exponent_of_an_orbit);
    g_test_add_func("/lyapunov/time-scales", test_time_scales);
    g_test_add_func("/lyapunov/no-gravity", test_no_gravity);
    g_test_add_func("/lyapunov/sets-do-not-matter", test_sets_do_not_matter);
    g_test_add_func("/lyapunov/samples-are-even", test_samples_are_even);
    g_test_add_func("/lyapunov/sampling-error", test_sampling_error);
    g_test_add_func("/lyapunov/reference", test_reference);
    return g_test_run();
}
