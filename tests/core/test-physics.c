/* What mechanics says that the motion must do. */
#include "sample.h"

#include <math.h>

static const PendulumState CHAOTIC = {2, -1, 0.5, 1};

/* Small swings with θ2 = ±√2 θ1 are harmonic, with ω² = 2 ∓ √2. */
static void test_normal_modes(void)
{
    const double amplitude = 1e-6;
    for (int sign = -1; sign <= 1; sign += 2) {
        double shape = sign * M_SQRT2;
        double period = 2 * M_PI / sqrt(2 - shape);
        g_autoptr(Motion) motion = sample_from_state(model_default(), TAYLOR,
                                                     (PendulumState){amplitude / shape, amplitude});

        PendulumCrossing crossings[20];
        sample_cross(motion, crossings, G_N_ELEMENTS(crossings));
        for (size_t n = 0; n < G_N_ELEMENTS(crossings); n++) {
            g_assert_cmpfloat_with_epsilon(crossings[n].time / period, n + 0.75, 1e-10);
            g_assert_cmpfloat_with_epsilon(crossings[n].angle / amplitude, 0, 1e-10);
        }
    }
}

static PendulumState reversed(PendulumState state)
{
    return (PendulumState){state.theta1, state.theta2, -state.omega1, -state.omega2};
}

static void test_time_reversal(void)
{
    Model model = {2, 0.5, 1, 1.5, 1};
    g_autoptr(Motion) out = sample_from_state(model, TAYLOR, CHAOTIC);
    PendulumState turn = sample_reach(out, 20);
    g_assert_cmpfloat(sample_distance(turn, CHAOTIC), >, 0.1);

    g_autoptr(Motion) back = sample_from_state(model, TAYLOR, reversed(turn));
    g_assert_cmpfloat(sample_distance(reversed(sample_reach(back, 20)), CHAOTIC), <, 1e-10);
}

/* The mirror image of a crossing leads to the mirror image of the one before. */
static void test_mirror(void)
{
    Model model = model_default();
    g_autoptr(Motion) motion = sample_from_point(model, TAYLOR, 1, (PendulumPoint){0.3, 0.4});
    PendulumCrossing next;
    sample_cross(motion, &next, 1);

    g_autoptr(Motion) mirrored =
        sample_from_point(model, TAYLOR, 1, (PendulumPoint){-next.angle, next.momentum});
    sample_cross(mirrored, &next, 1);
    g_assert_cmpfloat_with_epsilon(next.angle, -0.3, 1e-13);
    g_assert_cmpfloat_with_epsilon(next.momentum, 0.4, 1e-13);
}

static void test_momentum_without_gravity(void)
{
    Model model = {2, 0.5, 1, 1.5, 0};
    PendulumPair start = model_momenta(&model, &CHAOTIC);
    g_autoptr(Motion) motion = sample_from_state(model, TAYLOR, CHAOTIC);

    static PendulumCrossing crossings[1000];
    sample_cross(motion, crossings, G_N_ELEMENTS(crossings));
    for (size_t n = 0; n < G_N_ELEMENTS(crossings); n++)
        g_assert_cmpfloat_with_epsilon(crossings[n].momentum + crossings[n].other_momentum,
                                       start.upper + start.lower, 1e-11);
}

static void test_accelerations(void)
{
    const double dt = 1e-5;
    Model model = {2, 0.5, 0.7, 1.5, 9.81};
    g_autoptr(Motion) motion = sample_from_state(model, TAYLOR, CHAOTIC);
    PendulumState before = sample_reach(motion, 1 - dt);
    PendulumState state = sample_reach(motion, 1);
    PendulumState after = sample_reach(motion, 1 + dt);

    PendulumPair expected = model_accelerations(&model, &state);
    g_assert_cmpfloat_with_epsilon((after.omega1 - before.omega1) / (2 * dt), expected.upper, 1e-6);
    g_assert_cmpfloat_with_epsilon((after.omega2 - before.omega2) / (2 * dt), expected.lower, 1e-6);
}

/* Any masses, lengths and gravity in the default proportions give the default orbit. */
static void test_units(void)
{
    static const double UNITS[][3] = {
        {1, 0.01, 9.81},    {1e-40, 1e-40, 1e40},  {1e40, 1e40, 1e-40},
        {1e40, 1e40, 1e40}, {1e-40, 1e-40, 1e-40},
    };
    PendulumCrossing expected[20];
    g_autoptr(Motion) plain =
        sample_from_point(model_default(), TAYLOR, 0.5, (PendulumPoint){0.2, 0.3});
    sample_cross(plain, expected, G_N_ELEMENTS(expected));

    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        Model model = {UNITS[i][0], UNITS[i][0], UNITS[i][1], UNITS[i][1], UNITS[i][2]};
        double time = sqrt(model.length1 / model.gravity);
        double energy = model_energy_unit(&model);
        g_autoptr(Motion) motion = sample_from_point(model, TAYLOR, 0.5 * energy,
                                                     (PendulumPoint){0.2, 0.3 * energy * time});
        for (size_t n = 0; n < G_N_ELEMENTS(expected); n++) {
            PendulumCrossing found;
            sample_cross(motion, &found, 1);
            g_assert_cmpfloat_with_epsilon(found.time / time, expected[n].time, 1e-11);
            g_assert_cmpfloat_with_epsilon(found.angle, expected[n].angle, 1e-11);
            g_assert_cmpfloat_with_epsilon(found.momentum / (energy * time), expected[n].momentum,
                                           1e-11);
        }
    }
}

static void test_rotation(void)
{
    g_autoptr(Motion) motion =
        sample_from_state(model_default(), TAYLOR, (PendulumState){0, 0, 6, 6});
    sample_reach(motion, 20);
    g_assert_cmpuint(motion_now(motion)->crossings, ==, 18);
}

static void check_never_crosses(Model model, PendulumMethod method, PendulumState state)
{
    g_autoptr(Motion) motion = sample_from_state(model, (PendulumIntegrator){method}, state);
    MotionRun run = motion_run_default(motion);
    motion_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_NO_CROSSING);
    g_assert_cmpuint(run.found, ==, 0);
    g_assert_cmpfloat(motion_now(motion)->time, ==, motion_patience(motion));
}

static void test_no_crossing(void)
{
    check_never_crosses(model_default(), PENDULUM_TAYLOR, (PendulumState){0, 0, -6, -6});
    for (PendulumMethod method = 0; method < METHOD_COUNT; method++) {
        check_never_crosses(model_default(), method, (PendulumState){0});
        check_never_crosses((Model){1, 1, 1, 1, 0}, method, (PendulumState){1, -2});
    }
}

static void test_rest(void)
{
    g_autoptr(Motion) motion = sample_from_state(model_default(), TAYLOR, (PendulumState){0});
    g_assert_cmpfloat(sample_distance(sample_reach(motion, 1000), (PendulumState){0}), ==, 0);
    g_assert_cmpfloat(motion_now(motion)->energy_error, ==, 0);
}

/* No double is π, so a bob set upright falls in the end. */
static void test_upright(void)
{
    static const PendulumState STARTS[] = {{0, M_PI}, {M_PI, 0}, {M_PI, M_PI}};
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        g_autoptr(Motion) motion = sample_from_state(model_default(), TAYLOR, STARTS[i]);
        g_assert_cmpfloat_with_epsilon(motion_energy(motion), 2 * (i + 1.0), 1e-15);
        g_assert_cmpfloat(sample_distance(sample_reach(motion, 5), STARTS[i]), <, 1e-9);
        g_assert_cmpfloat(sample_distance(sample_reach(motion, 100), STARTS[i]), >, 1e-3);
        g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), <, 1e-12);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/physics/normal-modes", test_normal_modes);
    g_test_add_func("/physics/time-reversal", test_time_reversal);
    g_test_add_func("/physics/mirror", test_mirror);
    g_test_add_func("/physics/momentum-without-gravity", test_momentum_without_gravity);
    g_test_add_func("/physics/accelerations", test_accelerations);
    g_test_add_func("/physics/units", test_units);
    g_test_add_func("/physics/rotation", test_rotation);
    g_test_add_func("/physics/no-crossing", test_no_crossing);
    g_test_add_func("/physics/rest", test_rest);
    g_test_add_func("/physics/upright", test_upright);
    return g_test_run();
}
