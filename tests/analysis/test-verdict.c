/* The rule on made-up growths, on hard cases, and against long, tight runs of random models.
 * `-m slow` tries many more models, out to the limits of the ratios. */
#include "core/analysis/chaos.h"
#include "core/methods/tangent.h"

#include <glib.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LyapunovSet, lyapunov_set_free)

enum {
    STARTS = 8, /* of each model */
    VERDICTS = VERDICT_CHAOTIC + 1,
};

/* The growth is e^shear · sinh(exponent · age) / exponent, and it flickers by a factor of 20. */
static Verdict judge_curve(double shear, double exponent, double drift_rate, double end,
                           Doubt *doubt)
{
    Model model = model_default();
    Growth growth = growth_new(&model, 1);
    for (int age = 3; age <= end; age += 3) {
        double rise = exponent * age;
        double linear = rise > 0 ? -expm1(-2 * rise) / (2 * exponent) : age;
        growth_add(&growth, age, shear + rise + log(linear) + 1.5 * sin(age), drift_rate * age);
    }
    return growth_verdict(&growth, doubt);
}

static void assert_doubt(double shear, double exponent, double drift_rate, double end, Doubt wanted)
{
    Doubt doubt;
    g_assert_cmpint(judge_curve(shear, exponent, drift_rate, end, &doubt), ==, VERDICT_UNDECIDED);
    g_assert_cmpint(doubt, ==, wanted);
    g_assert_nonnull(doubt_text(doubt));
}

static void test_any_shear(void)
{
    for (int shear = -4; shear <= 16; shear += 4) {
        g_assert_cmpint(judge_curve(shear, 0, 0, 6000, NULL), ==, VERDICT_REGULAR);
        g_assert_cmpint(judge_curve(shear, 0.005, 0, 6000, NULL), ==, VERDICT_CHAOTIC);
        g_assert_cmpint(judge_curve(shear, 30, 0, 30, NULL), ==, VERDICT_CHAOTIC);
        assert_doubt(shear, 0, 0, 1000, DOUBT_TOO_SHORT);
        assert_doubt(shear, 0.001, 0, 6000, DOUBT_UNSTEADY);
    }
}

static void test_errors_are_not_chaos(void)
{
    double shear = 6, drift_rate = 1e-6;
    assert_doubt(shear, sqrt(exp(shear) * drift_rate), drift_rate, 6000, DOUBT_INACCURATE);
    assert_doubt(shear, 0, drift_rate, 6000, DOUBT_INACCURATE);
    g_assert_cmpint(judge_curve(0, 0.3, drift_rate, 100, NULL), ==, VERDICT_CHAOTIC);
}

static void test_one_separatrix_is_not_chaos(void)
{
    Model model = model_default();
    Growth growth = growth_new(&model, 1);
    for (int age = 5; age <= 20000; age += 5)
        growth_add(&growth, age, log(age) + (age < 2000 ? 6 : 15), 0);
    g_assert_cmpint(growth_verdict(&growth, NULL), ==, VERDICT_REGULAR);
}

static LyapunovSet *measure(const Model *model, const PendulumState *starts,
                            LyapunovSettings settings)
{
    LyapunovSet *set = lyapunov_set_new(model, starts, STARTS, &settings, NULL);
    g_assert_nonnull(set);
    while (lyapunov_set_work(set))
        continue;
    return set;
}

static void choose_starts(const Model *model, double energy, size_t first, PendulumState *starts)
{
    PendulumRegion region = model_region(model, energy);
    for (size_t i = 0; i < STARTS; i++)
        g_assert_true(
            model_section_state(model, energy, chaos_sample(&region, first + i), &starts[i], NULL));
}

/* At its first tolerance, all of these starts grow by e^80 or so. */
static void test_heat_of_a_regular_map(void)
{
    Model model = model_default();
    model.mass2 = 1000;
    PendulumState starts[STARTS];
    choose_starts(&model, 1e6, 0, starts);
    g_autoptr(LyapunovSet) set = measure(&model, starts, (LyapunovSettings){.rough = true});
    for (size_t i = 0; i < STARTS; i++) {
        const LyapunovResult *result = &lyapunov_set_results(set)[i];
        g_assert_cmpint(result->verdict, ==, VERDICT_UNDECIDED);
        g_assert_cmpfloat(result->excess_exponent * result->time, <, 4);
    }
}

static double random_power(GRand *random, double low, double high)
{
    return pow(10, g_rand_double_range(random, low, high));
}

/* In any units. Most energies lie where chaos and order mix. */
static Model random_model(GRand *random, double decades, double *energy)
{
    Model model = model_default();
    model.mass1 = random_power(random, -6, 6);
    model.length1 = random_power(random, -6, 6);
    model.gravity = random_power(random, -6, 6);
    model.mass2 = model.mass1 * random_power(random, -decades, decades);
    model.length2 = model.length1 * random_power(random, -decades, decades);
    model.section = g_rand_boolean(random) ? PENDULUM_SECTION_THETA1 : PENDULUM_SECTION_THETA2;

    ModelConstants k = model_constants(&model);
    bool extreme = g_rand_int_range(random, 0, 4) == 0;
    *energy = (k.weight1 + k.weight2) *
              (extreme ? random_power(random, -8, 8) : random_power(random, -1, 1.3));
    *energy = fmin(*energy, 1e8 * model_energy_unit(&model));
    return model;
}

static TangentRun begin_tight_run(const Model *model, const PendulumState *start, double rate)
{
    Motion *motion = motion_new(model, &(PendulumIntegrator){.tolerance = 1e-18}, start, NULL);
    g_assert_nonnull(motion);
    TangentRun run =
        tangent_run_default(motion, &(PendulumState){0.7, 0.1, -rate / 2, rate / 2}, 1);
    run.run.patience = INFINITY;
    return run;
}

/* How far a tight run of the costliest start comes in so many steps. */
static double affordable_time(const Model *model, const PendulumState *starts, double rate,
                              double steps)
{
    const uint64_t trial = 2000;
    double time = INFINITY;
    for (size_t i = 0; i < STARTS; i++) {
        TangentRun run = begin_tight_run(model, &starts[i], rate);
        run.run.steps = trial;
        tangent_advance(&run, 1);
        time = fmin(time, motion_now(run.run.data)->time * steps / (double)trial);
        motion_free(run.run.data);
    }
    return time;
}

/* Shares nothing with the rule: it compares the peaks of another tangent in the first and the last
 * quarter of the run. Linear growth gains ln 4 between them. */
static void judge_tightly(const Model *model, const PendulumState *starts, double rate, double time,
                          Verdict *verdicts)
{
    const int looks = 800;
    TangentRun runs[STARTS];
    double peaks[STARTS][4] = {0};
    for (size_t i = 0; i < STARTS; i++)
        runs[i] = begin_tight_run(model, &starts[i], rate);
    for (int look = 0; look < looks; look++) {
        for (size_t i = 0; i < STARTS; i++)
            runs[i].run.until = time * (look + 1) / looks;
        tangent_advance(runs, STARTS);
        for (size_t i = 0; i < STARTS; i++) {
            const Tangent *tangent = &runs[i].tangents[0];
            double *peak = &peaks[i][4 * look / looks];
            *peak = fmax(*peak, tangent->log_growth + log(hypot(tangent->direction.theta1,
                                                                tangent->direction.theta2)));
        }
    }
    for (size_t i = 0; i < STARTS; i++) {
        double gain = peaks[i][3] - peaks[i][0];
        bool linear = gain < log(4) + 3 && peaks[i][3] < 30;
        verdicts[i] = linear ? VERDICT_REGULAR : gain > 15 ? VERDICT_CHAOTIC : VERDICT_UNDECIDED;
        motion_free(runs[i].run.data);
    }
}

typedef struct {
    const char *name;
    LyapunovSettings settings;
    double age;
    int counts[VERDICTS][VERDICTS]; /* by the long run's verdict, then by the rule's */
} Trial;

static void try_model(GRand *random, double decades, double longer, Trial *trials, size_t count)
{
    double energy;
    Model model = random_model(random, decades, &energy);
    PendulumState starts[STARTS];
    choose_starts(&model, energy, (size_t)g_rand_int_range(random, 0, 10000), starts);
    double rate = verdict_rate(&model, energy);
    double time = fmin(VERDICT_FULL_AGE / rate, affordable_time(&model, starts, rate, 5e4));
    Verdict truths[STARTS];
    judge_tightly(&model, starts, rate, longer * time, truths);

    for (Trial *trial = trials; trial < trials + count; trial++) {
        trial->settings.time = fmin(trial->age / rate, time);
        g_autoptr(LyapunovSet) set = measure(&model, starts, trial->settings);
        for (size_t i = 0; i < STARTS; i++) {
            Verdict verdict = lyapunov_set_results(set)[i].verdict;
            trial->counts[truths[i]][verdict]++;
            if (verdict != truths[i] && verdict != VERDICT_UNDECIDED)
                g_test_message("%s: %s, but %s in the long run: m2/m1 %g, l2/l1 %g, energy %g",
                               trial->name, verdict_name(verdict), verdict_name(truths[i]),
                               model.mass2 / model.mass1, model.length2 / model.length1,
                               energy / model_energy_unit(&model));
        }
    }
}

/* Of the mass and length ratios, either way. */
static const double DECADES[] = {0.3, 0.5, 1, 3};

static void test_random_models(void)
{
    Trial trials[] = {
        {"default", {0}, VERDICT_FULL_AGE},
        {"share", {.for_share = true}, VERDICT_FULL_AGE},
        {"short", {0}, 1.01 * VERDICT_REGULAR_AGE},
        {"rough", {.rough = true}, VERDICT_FULL_AGE / 10},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int models = g_test_slow() ? 80 : 8;
    for (int i = 0; i < models; i++)
        try_model(random, DECADES[i % G_N_ELEMENTS(DECADES)], g_test_slow() ? 5 : 3, trials,
                  G_N_ELEMENTS(trials));

    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        for (Verdict truth = 0; truth <= VERDICT_CHAOTIC; truth++) {
            const int *counts = trials[i].counts[truth];
            g_test_message("%s, %s in the long run: %d regular, %d chaotic, %d undecided",
                           trials[i].name, verdict_name(truth), counts[VERDICT_REGULAR],
                           counts[VERDICT_CHAOTIC], counts[VERDICT_UNDECIDED]);
        }
    }
    /* Chaos can cling to an island for any time, so among thousands of starts a few outlast any
     * run. None of the quick trial's may. */
    int most_clinging = g_test_slow() ? models * STARTS / 200 : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_assert_cmpint(trials[i].counts[VERDICT_REGULAR][VERDICT_CHAOTIC], ==, 0);
        g_assert_cmpint(trials[i].counts[VERDICT_CHAOTIC][VERDICT_REGULAR], <=, most_clinging);
    }
    g_assert_cmpint(trials[0].counts[VERDICT_REGULAR][VERDICT_REGULAR], >, 2 * models);
    g_assert_cmpint(trials[0].counts[VERDICT_CHAOTIC][VERDICT_CHAOTIC], >, models);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdict/any-shear", test_any_shear);
    g_test_add_func("/verdict/errors-are-not-chaos", test_errors_are_not_chaos);
    g_test_add_func("/verdict/one-separatrix-is-not-chaos", test_one_separatrix_is_not_chaos);
    g_test_add_func("/verdict/heat-of-a-regular-map", test_heat_of_a_regular_map);
    g_test_add_func("/verdict/random-models", test_random_models);
    return g_test_run();
}
