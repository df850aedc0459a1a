/* Every flip kernel gives the bits of the scalar one. tests/cli checks the times themselves. */
#include "core/methods/flips.h"
#include "sample.h"

enum {
    STARTS = 75 /* the widest kernel refills its lanes, and ends with some idle */
};

static const double LIMIT = 15;

/* The time of each flip, −1 for none yet, or −2 for never. With `legs` above 1 the searches pause
 * at shorter limits first. */
static void find_flips(double friction, double tolerance, int legs, double times[STARTS])
{
    Model model = model_default();
    model_set(&model, PARAMETER_friction2, friction);
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    FlipSearch searches[STARTS];
    for (int leg = 1; leg <= legs; leg++) {
        FlipSettings settings = {model, 6, tolerance, LIMIT * leg / legs};
        FlipSet *set = flip_set_new(&settings, searches, STARTS, NULL);
        for (int i = 0; leg == 1 && i < STARTS; i++) {
            PendulumState start = {g_rand_double_range(dice, 0, 3)};
            start.theta2 = g_rand_double_range(dice, -3, 3);
            searches[i] = flip_set_begin(set, &start);
        }
        while (flip_set_work(set))
            continue;
        for (int i = 0; i < STARTS; i++) {
            FlipOutcome outcome = flip_set_result(set, i, &times[i]);
            if (outcome != FLIP_FOUND)
                times[i] = outcome == FLIP_NOT_YET ? -1 : -2;
        }
        flip_set_free(set);
    }
}

static void compare_with_scalar(const char *kernel, double friction, double tolerance)
{
    double expected[STARTS], found[STARTS];
    g_setenv("PENDULUM_KERNEL", "scalar", true);
    find_flips(friction, tolerance, 1, expected);
    int flipped = 0, undecided = 0;
    for (int i = 0; i < STARTS; i++) {
        flipped += expected[i] > 0;
        undecided += expected[i] == -1;
    }
    g_assert_cmpint(flipped, >, STARTS / 4);
    g_assert_cmpint(undecided, >, 0);

    g_setenv("PENDULUM_KERNEL", kernel, true);
    for (int legs = 1; legs <= 3; legs += 2) {
        find_flips(friction, tolerance, legs, found);
        g_assert_cmpmem(found, sizeof found, expected, sizeof expected);
    }
}

static void test_kernel(gconstpointer kernel)
{
    g_setenv("PENDULUM_KERNEL", kernel, true);
    if (!kernel_check(NULL)) {
        g_test_skip("this processor cannot run the kernel");
        return;
    }
    for (int damped = 0; damped < 2; damped++) {
        compare_with_scalar(kernel, damped * 0.02, TAYLOR_DRAFT_TOLERANCE);
        compare_with_scalar(kernel, damped * 0.02, TAYLOR_DEFAULT_TOLERANCE);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/flips/scalar", "scalar", test_kernel);
    g_test_add_data_func("/flips/avx2", "avx2", test_kernel);
    g_test_add_data_func("/flips/avx512", "avx512", test_kernel);
    g_test_add_data_func("/flips/neon", "neon", test_kernel);
    return g_test_run();
}
