#include "app/ui/export/command-line.h"
#include "base/series.h"

#include <math.h>
#include <string.h>

static void assert_command(Motion *made, guint64 crossings, const char *expected)
{
    g_autoptr(Motion) data = made;
    g_autofree char *command = dp_section_command(data, crossings);
    g_assert_cmpstr(command, ==, expected);
}

static void test_reads_as_typed(void)
{
    Model model = model_default();
    PendulumIntegrator usual = {0};
    assert_command(motion_new_on_section(&model, &usual, 1, (PendulumPoint){-0.3, 0.1}, NULL), 50,
                   "pendulum section --energy 1 --start -0.3,0.1 --crossings 50");
    assert_command(motion_new_on_section(&model, &(PendulumIntegrator){.tolerance = 0.0001}, 0.8,
                                         (PendulumPoint){0.7, 0}, NULL),
                   0, "pendulum section --tolerance 0.0001 --energy 0.8 --start 0.7,0");

    model = (Model){2, 3, 4, 5, 0, PENDULUM_SECTION_THETA1};
    assert_command(motion_new(&model, &(PendulumIntegrator){PENDULUM_HEUN, 0.01},
                              &(PendulumState){1, -2, 0.5, 0}, NULL),
                   0,
                   "pendulum section --mass1 2 --mass2 3 --length1 4 --length2 5 --gravity 0 "
                   "--section theta1 --method heun --dt 0.01 --state 1,-2,0.5,0");
}

static void assert_same_start(const Model *model, double energy, PendulumPoint point)
{
    g_autoptr(Motion) data =
        motion_new_on_section(model, &(PendulumIntegrator){0}, energy, point, NULL);
    g_autofree char *command = dp_section_command(data, 0);
    char *at = strstr(command, "--start ");
    g_assert_nonnull(at);
    point.angle = g_ascii_strtod(at + strlen("--start "), &at);
    point.momentum = g_ascii_strtod(at + 1, NULL);

    PendulumState state;
    const PendulumState *start = motion_start(data);
    g_assert_true(model_section_state(model, energy, point, &state, NULL));
    g_assert_true(state.theta1 == start->theta1 && state.theta2 == start->theta2 &&
                  state.omega1 == start->omega1 && state.omega2 == start->omega2);
}

static void test_any_point_is_found_again(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < 20000; i++) {
        double sizes[5];
        for (size_t k = 0; k < G_N_ELEMENTS(sizes); k++)
            sizes[k] = pow(10, g_rand_double_range(random, -1.4, 1.4));
        Model model = {sizes[0], sizes[1], sizes[2], sizes[3], sizes[4], i % 2};
        double energy = model_energy_unit(&model) * pow(10, g_rand_double_range(random, -9, 6));
        PendulumRegion region = model_region(&model, energy);
        double angle = g_rand_double_range(random, -1, 1) * pendulum_region_max_angle(&region);
        /* Anywhere, on the outline, and where L is lost among the terms that make it. */
        const double parts[] = {g_rand_double_range(random, -1, 1), -1, 1e-14};
        double momentum = parts[i % 3] * pendulum_region_max_momentum(&region, angle);
        assert_same_start(&model, energy, (PendulumPoint){angle, momentum});
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/command/reads-as-typed", test_reads_as_typed);
    g_test_add_func("/command/any-point-is-found-again", test_any_point_is_found_again);
    return g_test_run();
}
