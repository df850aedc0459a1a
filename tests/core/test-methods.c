/* The fixed-step methods, and the Taylor method at other tolerances. */
#include "sample.h"

#include <math.h>

static Motion *start(PendulumSection section, PendulumIntegrator integrator, double energy)
{
    Model model = model_default();
    model.section = section;
    return sample_from_point(model, integrator, energy, (PendulumPoint){0.2, 0.3});
}

/* The largest distance of the first crossings from those of the default method. */
static double crossing_error(PendulumSection section, PendulumIntegrator integrator, double energy)
{
    g_autoptr(Motion) exact = start(section, TAYLOR, energy);
    g_autoptr(Motion) motion = start(section, integrator, energy);
    double worst = 0;
    for (int n = 0; n < 3; n++) {
        PendulumCrossing a;
        PendulumCrossing b;
        sample_cross(exact, &a, 1);
        sample_cross(motion, &b, 1);
        double error = hypot(hypot(a.time - b.time, pendulum_wrap_angle(a.angle - b.angle)),
                             a.momentum - b.momentum);
        g_assert_true(isfinite(error));
        worst = fmax(worst, error);
    }
    return worst;
}

/* Both on swings and on rotations, a tenth of the step must gain `order` digits. */
static void check_order(PendulumMethod method, double step, int order)
{
    static const double ENERGIES[] = {0.5, 200};
    for (PendulumSection section = 0; section <= PENDULUM_SECTION_THETA1; section++) {
        for (size_t i = 0; i < G_N_ELEMENTS(ENERGIES); i++) {
            double energy = ENERGIES[i];
            double dt = step / (sqrt(energy) + 1);
            double coarse = crossing_error(section, (PendulumIntegrator){method, dt}, energy);
            double fine = crossing_error(section, (PendulumIntegrator){method, dt / 10}, energy);
            g_test_message("E = %g: %.1e at dT = %.1e, %.1e at a tenth", energy, coarse, dt, fine);
            g_assert_cmpfloat_with_epsilon(log10(coarse / fine), order, 0.25);
        }
    }
}

static void test_lpa_converges(void)
{
    check_order(PENDULUM_LPA, 2e-4, 1);
}

static void test_heun_converges(void)
{
    check_order(PENDULUM_HEUN, 4e-3, 2);
}

static void test_default_steps(void)
{
    g_autoptr(Motion) lpa = start(0, (PendulumIntegrator){PENDULUM_LPA}, 1);
    g_autoptr(Motion) heun = start(0, (PendulumIntegrator){PENDULUM_HEUN}, 9);
    g_assert_cmpfloat(motion_integrator(lpa)->step, ==, 1e-6);
    g_assert_cmpfloat(motion_integrator(heun)->step, ==, 0.01);
}

static void test_default_steps_follow_the_fastest_mode(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    Model model = {1, 1, 1, 0.01, 1};
    PendulumPoint point = {0.05, 0.5};
    double energy = 1;
    for (int i = 0; i < 40; i++) {
        g_autoptr(Motion) exact = sample_from_point(model, TAYLOR, energy, point);
        g_autoptr(Motion) heun =
            sample_from_point(model, (PendulumIntegrator){PENDULUM_HEUN}, energy, point);
        g_autoptr(Motion) lpa =
            sample_from_point(model, (PendulumIntegrator){PENDULUM_LPA}, energy, point);
        g_assert_true(motion_check_step(heun, NULL) && motion_check_step(lpa, NULL));
        sample_cross(exact, NULL, 3);
        sample_cross(heun, NULL, 3);
        g_assert_cmpfloat_with_epsilon(motion_now(heun)->time / motion_now(exact)->time, 1, 0.02);

        model.mass2 = pow(10, g_rand_double_range(dice, -3, 3));
        model.length2 = pow(10, g_rand_double_range(dice, -3, 0));
        energy = pow(10, g_rand_double_range(dice, -2, 3));
        point = sample_random_point(dice, &model, energy);
    }

    g_autoptr(Motion) coarse =
        sample_from_point((Model){1, 1, 1, 0.01, 1}, (PendulumIntegrator){PENDULUM_HEUN, 0.02}, 1,
                          (PendulumPoint){0});
    g_assert_false(motion_check_step(coarse, NULL));
}

static void test_heun_keeps_energy(void)
{
    PendulumIntegrator heun = {PENDULUM_HEUN};
    g_autoptr(Motion) motion = start(0, heun, 1);
    sample_cross(motion, NULL, 100);
    g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), <, 1e-14);
    g_assert_cmpfloat(crossing_error(0, heun, 1), >, 1e-5);
}

static void test_divergence(void)
{
    g_autoptr(Motion) motion = start(0, (PendulumIntegrator){PENDULUM_LPA, 2}, 9);
    MotionRun run = motion_run_default(motion);
    run.steps = 10000;
    motion_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_DIVERGED);
    g_assert_true(isfinite(motion_now(motion)->energy_error));
}

static void test_tolerances(void)
{
    for (int digits = 4; digits <= 14; digits++) {
        PendulumIntegrator integrator = {.tolerance = pow(10, -digits)};
        double error = crossing_error(0, integrator, 0.5);
        g_test_message("tolerance %g: %.1e", integrator.tolerance, error);
        g_assert_cmpfloat(error, <, 1000 * integrator.tolerance);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/methods/lpa-converges", test_lpa_converges);
    g_test_add_func("/methods/heun-converges", test_heun_converges);
    g_test_add_func("/methods/default-steps", test_default_steps);
    g_test_add_func("/methods/fastest-mode", test_default_steps_follow_the_fastest_mode);
    g_test_add_func("/methods/heun-keeps-energy", test_heun_keeps_energy);
    g_test_add_func("/methods/divergence", test_divergence);
    g_test_add_func("/methods/tolerances", test_tolerances);
    return g_test_run();
}
