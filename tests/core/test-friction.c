/* Friction from a trace to a lock. test-arms.c holds it to the reference table. */
#include "sample.h"

#include <math.h>
#include <string.h>

static const PendulumState THROW = {2, -1, 0.5, 3};

static Model damped(double pivot, double joint)
{
    return (Model){1, 1, 1, 1, 1, .friction1 = pivot, .friction2 = joint};
}

/* Returns the steps that it took. */
static uint64_t run_to_rest(Motion *motion, uint64_t most)
{
    MotionRun run = motion_run_default(motion);
    run.patience = INFINITY;
    run.steps = most;
    motion_advance(&run, 1);
    g_test_message("k = %g, %g: %" G_GUINT64_FORMAT " steps to t = %g, dE %.1e",
                   motion_model(motion)->friction1, motion_model(motion)->friction2,
                   most - run.steps, motion_now(motion)->time, motion_now(motion)->energy_error);
    g_assert_cmpint(run.outcome, ==, PENDULUM_NO_CROSSING);
    g_assert_true(motion_is_at_rest(motion));
    return most - run.steps;
}

static void check_rest(Model model, PendulumIntegrator integrator, double energy_error)
{
    g_autoptr(Motion) motion = sample_from_state(model, integrator, THROW);
    run_to_rest(motion, 500000);
    g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), <, energy_error);
    g_assert_cmpfloat_with_epsilon(motion_heat(motion) / motion_energy(motion), 1, energy_error);

    PendulumState rest = motion_now(motion)->state, later = sample_reach(motion, 1e200);
    g_assert_cmpmem(&rest, sizeof rest, &later, sizeof later);
    g_assert_true(rest.omega1 == 0 && rest.omega2 == 0);
}

static void test_comes_to_rest(void)
{
    static const double STRENGTHS[] = {0.1, 3, 30, 100, 1e3, 1e6, 1e12, 1e25, 1e40};
    for (size_t i = 0; i < G_N_ELEMENTS(STRENGTHS); i++) {
        double k = STRENGTHS[i];
        check_rest(damped(k, k), TAYLOR, 1e-11);
        check_rest(damped(k, 1), TAYLOR, 1e-11);
        check_rest(damped(1, k), TAYLOR, 1e-11);
        check_rest(damped(k, k), (PendulumIntegrator){.tolerance = 1e-6}, 1e-3);
        /* No weights, and then one arm without. */
        check_rest((Model){1, 1, 1, 1, 0, .friction1 = k, .friction2 = k}, TAYLOR, 1e-11);
        check_rest((Model){1, 1, 1, 1, 1, .center1 = -1, .friction1 = k, .friction2 = k}, TAYLOR,
                   1e-11);
        check_rest(
            (Model){1, 1, 1, 1, 1, .center2 = -0.0, .inertia2 = 1, .friction1 = k, .friction2 = k},
            TAYLOR, 1e-11);
    }
    check_rest(damped(1, 1), (PendulumIntegrator){PENDULUM_HEUN}, 1e-3);
    check_rest(damped(2, 1), (PendulumIntegrator){PENDULUM_LPA, 1e-3}, 1e-2);
}

static void test_random_models_come_to_rest(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(6);
    for (int i = 0; i < (g_test_slow() ? 1000 : 30); i++) {
        Model model = sample_random_arms(dice);
        double unit = model_stretched_inertia(&model) * model_frequency(&model);
        model.friction1 = unit * pow(10, g_rand_double_range(dice, -1, i % 2 ? 4 : 20));
        model.friction2 = unit * pow(10, g_rand_double_range(dice, -1, i % 3 ? 4 : 20));
        check_rest(model, TAYLOR, 1e-10);
    }
}

static PendulumState moved(PendulumState state, PendulumState rate, double time)
{
    return (PendulumState){state.theta1 + rate.theta1 * time, state.theta2 + rate.theta2 * time,
                           state.omega1 + rate.omega1 * time, state.omega2 + rate.omega2 * time};
}

static PendulumState runge_kutta(const Model *model, PendulumState state, double until, int steps)
{
    static const double NODES[] = {0, 0.5, 0.5, 1}, WEIGHTS[] = {1, 2, 2, 1};
    for (int n = 0; n < steps; n++) {
        PendulumState from = state, rate = {0};
        for (int i = 0; i < 4; i++) {
            PendulumState at = moved(from, rate, NODES[i] * until / steps);
            PendulumPair alpha = model_accelerations(model, &at);
            rate = (PendulumState){at.omega1, at.omega2, alpha.upper, alpha.lower};
            state = moved(state, rate, WEIGHTS[i] * until / steps / 6);
        }
    }
    return state;
}

/* On both sides of the change to implicit steps. */
static void test_strong_friction(void)
{
    const Model models[] = {damped(20, 0), damped(500, 0), damped(0, 20), damped(0.1, 200),
                            damped(300, 100)};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(Motion) motion = sample_from_state(models[i], TAYLOR, THROW);
        PendulumState early = runge_kutta(&models[i], THROW, 0.01, 2000);
        PendulumState late = runge_kutta(&models[i], early, 3.99, 40000);
        g_assert_cmpfloat(sample_distance(sample_reach(motion, 0.01), early), <, 1e-9);
        g_assert_cmpfloat(sample_distance(sample_reach(motion, 4), late), <, 1e-9);
        g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), <, 1e-10);
    }
}

/* With the joint locked, k θ' = −(W1 + W2) sin θ; or without k, a swing of length (1 + 4) / 3. */
static void test_locked_joint(void)
{
    g_autoptr(Motion) creep = sample_from_state(damped(1e15, 1e35), TAYLOR, (PendulumState){3, 3});
    for (int n = 1; n <= 8; n++) {
        double wanted = 2 * atan(tan(1.5) * exp(-3 * n));
        g_assert_cmpfloat_with_epsilon(sample_reach(creep, n * 1e15).theta2 / wanted, 1, 1e-9);
    }

    g_autoptr(Motion) swing = sample_from_state(damped(0, 1e20), TAYLOR, (PendulumState){2, 2});
    g_autoptr(Motion) simple = motion_new_of_kind(&MOTION_SIMPLE, &(Model){1, 1, 5 / 3.0, 1, 1},
                                                  &TAYLOR, (double[]){2, 0}, NULL);
    PendulumCrossing crossings[10];
    sample_cross(swing, crossings, 10);
    g_assert_cmpfloat_with_epsilon(crossings[9].time, 9.75 * motion_exact_period(simple), 1e-9);
}

/* The step's tolerance follows the amplitude: a late swing is as exact as a fresh one. */
static void test_small_swings_stay_exact(void)
{
    g_autoptr(Motion) motion = sample_from_state(damped(0.5, 0.5), TAYLOR, THROW);
    PendulumState late = sample_reach(motion, 450), later = sample_reach(motion, 455);
    double size = sample_distance(late, (PendulumState){0});
    g_assert_true(size > 1e-12 && size < 1e-8);
    g_assert_cmpfloat(sample_distance(runge_kutta(motion_model(motion), late, 5, 20000), later), <,
                      1e-12 * size);
}

static void test_states_on_the_way(void)
{
    enum {
        COUNT = 50,
        MOTIONS = 5
    };
    const Model models[MOTIONS] = {damped(0, 0), damped(0.1, 0.1), damped(3, 3), damped(1e4, 1),
                                   damped(1, 1)};
    double times[COUNT];
    for (int n = 0; n < COUNT; n++)
        times[n] = 1e-5 * n * n * n * n * n / 4;

    PendulumState states[MOTIONS][COUNT];
    MotionRun runs[MOTIONS];
    for (int i = 0; i < MOTIONS; i++) {
        PendulumIntegrator integrator = {i == MOTIONS - 1 ? PENDULUM_HEUN : PENDULUM_TAYLOR};
        runs[i] = motion_run_default(sample_from_state(models[i], integrator, THROW));
        runs[i].until = times[COUNT - 1];
        runs[i].times = times;
        runs[i].states = states[i];
        runs[i].state_count = COUNT;
    }
    motion_advance(runs, MOTIONS);
    for (int i = 0; i < MOTIONS; i++) {
        g_autoptr(Motion) motion = runs[i].data;
        g_assert_cmpuint(runs[i].states_found, ==, COUNT);
        motion_rewind(motion);
        for (int n = 0; n < COUNT; n++)
            g_assert_cmpfloat(sample_distance(sample_reach(motion, times[n]), states[i][n]), ==, 0);
    }
}

static void test_refusals(void)
{
    PendulumError error;
    Model model = damped(0, 0.1);
    g_assert_null(motion_new_on_section(&model, &TAYLOR, 1, (PendulumPoint){0}, &error));
    g_assert_nonnull(strstr(error.message, "friction2 is 0.1, but a map"));
    model = model_without_friction(&model);
    g_assert_true(model_check_conservative(&model, NULL));

    model = damped(1e9, 0);
    g_assert_null(motion_new(&model, &(PendulumIntegrator){PENDULUM_HEUN}, &THROW, &error));
    g_assert_nonnull(strstr(error.message, "use taylor"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/friction/strong", test_strong_friction);
    g_test_add_func("/friction/locked-joint", test_locked_joint);
    g_test_add_func("/friction/small-swings-stay-exact", test_small_swings_stay_exact);
    g_test_add_func("/friction/states-on-the-way", test_states_on_the_way);
    g_test_add_func("/friction/refusals", test_refusals);
    g_test_add_func("/friction/comes-to-rest", test_comes_to_rest);
    g_test_add_func("/friction/random-models-come-to-rest", test_random_models_come_to_rest);
    return g_test_run();
}
