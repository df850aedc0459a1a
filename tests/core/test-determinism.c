/* A trajectory has the same bits however it is computed. */
#include "sample.h"

#include <math.h>
#include <string.h>

enum {
    CASES = 84,
    CROSSINGS = 12,
};

typedef struct {
    Motion *motion;
    PendulumCrossing expected[CROSSINGS], found[CROSSINGS];
    PendulumState end;
} Case;

typedef struct {
    GRand *dice;
    Case cases[CASES];
} Fixture;

/* Replaces the motion. A locked joint takes implicit steps. */
static Motion *with_friction(Motion *motion, bool locked)
{
    g_autoptr(Motion) old = motion;
    Model model = *motion_model(old);
    double unit = model_stretched_inertia(&model) * model_slowest_rate(&model, motion_energy(old));
    model.friction1 = 1e-4 * unit;
    model.friction2 = (locked ? 1e4 : 1e-6) * unit;
    return sample_from_state(model, *motion_integrator(old), *motion_start(old));
}

/* Mixed models, sections, methods and energies, first computed alone by the portable kernel. */
static void set_up(Fixture *fixture, const void *argument)
{
    static const Model MODELS[] = {
        {1, 1, 1, 1, 1},
        {0.2, 3, 0.3, 0.2, 9.81},
        {1, 1e-3, 1, 10, 1, PENDULUM_SECTION_THETA1},
        {1, 1, 1, 1, 1, PENDULUM_SECTION_THETA1},
        {1, 100, 1, 1, 1},
        {1, 2, 1, 0.7, 1, .shape = SHAPE_BARS},
        {1, 1, 1, 1, 1, PENDULUM_SECTION_THETA1, .center1 = -0.2, .inertia1 = 0.3},
    };
    static const PendulumIntegrator INTEGRATORS[] = {
        {0},
        {0},
        {0},
        {.tolerance = 1e-12},
        {.tolerance = 1e-7},
        {.tolerance = 1e-9},
        {PENDULUM_HEUN},
        {PENDULUM_LPA, 1e-3},
    };
    fixture->dice = g_rand_new_with_seed(5);
    g_setenv("PENDULUM_KERNEL", "scalar", true);

    for (size_t i = 0; i < CASES; i++) {
        Case *c = &fixture->cases[i];
        Model model = MODELS[i % G_N_ELEMENTS(MODELS)];
        double decade = i % 3 ? g_rand_double_range(fixture->dice, -1, 1) : -12 + i / 7.0;
        double energy = model_energy_unit(&model) * pow(10, decade);
        c->motion = sample_from_point(model, INTEGRATORS[i % G_N_ELEMENTS(INTEGRATORS)], energy,
                                      sample_random_point(fixture->dice, &model, energy));
        if (i % 5 == 4)
            c->motion = with_friction(c->motion, i % 10 == 4 && i % 8 < 6);
        sample_cross(c->motion, c->expected, CROSSINGS);
        c->end = motion_now(c->motion)->state;
    }
    g_unsetenv("PENDULUM_KERNEL");
}

static void tear_down(Fixture *fixture, const void *argument)
{
    for (size_t i = 0; i < CASES; i++)
        motion_free(fixture->cases[i].motion);
    g_rand_free(fixture->dice);
}

/* Shortens a run. */
typedef void Slicer(MotionRun *run, GRand *dice);

static void keep_whole(MotionRun *run, GRand *dice)
{
}

static void slice_by_steps(MotionRun *run, GRand *dice)
{
    run->steps = g_rand_int_range(dice, 0, 50);
}

static void slice_by_time(MotionRun *run, GRand *dice)
{
    const PendulumCheckpoint *now = motion_now(run->data);
    double span = g_rand_boolean(dice) ? now->step : motion_patience(run->data) * 1e-5;
    run->until = now->time + span * g_rand_double_range(dice, -0.1, 1);
}

static void slice_by_crossings(MotionRun *run, GRand *dice)
{
    run->capacity = MIN(run->capacity, 1);
}

/* Also wipes the trajectory, and brings it back from its checkpoint. */
static void slice_and_restore(MotionRun *run, GRand *dice)
{
    static Slicer *const SLICERS[] = {slice_by_steps, slice_by_time, slice_by_crossings};
    SLICERS[g_rand_int_range(dice, 0, G_N_ELEMENTS(SLICERS))](run, dice);

    PendulumCheckpoint checkpoint = *motion_now(run->data);
    motion_rewind(run->data);
    motion_restore(run->data, &checkpoint);
}

/* Returns whether any of the cases had crossings left to find. */
static bool advance_slice(Case *cases, size_t count, Slicer *slicer, GRand *dice)
{
    MotionRun runs[CASES];
    size_t busy = 0;
    for (Case *c = cases; c < cases + count; c++) {
        size_t done = motion_now(c->motion)->crossings;
        if (done < CROSSINGS) {
            runs[busy] = sample_run(c->motion, c->found + done, CROSSINGS - done);
            slicer(&runs[busy++], dice);
        }
    }
    motion_advance(runs, busy);
    for (size_t i = 0; i < busy; i++)
        g_assert_cmpint(runs[i].outcome, <, PENDULUM_NO_CROSSING);
    return busy > 0;
}

static void check_in_groups(Fixture *fixture, size_t group, Slicer *slicer)
{
    for (Case *c = fixture->cases; c < fixture->cases + CASES; c++) {
        motion_rewind(c->motion);
        memset(c->found, 0, sizeof c->found);
    }
    for (size_t first = 0; first < CASES; first += group) {
        size_t count = MIN(group, CASES - first);
        while (advance_slice(fixture->cases + first, count, slicer, fixture->dice)) {
        }
    }
    for (Case *c = fixture->cases; c < fixture->cases + CASES; c++) {
        g_assert_cmpmem(c->found, sizeof c->found, c->expected, sizeof c->expected);
        g_assert_cmpmem(&motion_now(c->motion)->state, sizeof c->end, &c->end, sizeof c->end);
    }
}

static void test_kernel(Fixture *fixture, const void *name)
{
    g_setenv("PENDULUM_KERNEL", name, true);
    if (!kernel_check(NULL)) {
        g_test_skip("this processor cannot run the kernel");
        return;
    }
    g_assert_cmpstr(pendulum_kernel_name(), ==, name);
    check_in_groups(fixture, 1, keep_whole);
    check_in_groups(fixture, 7, keep_whole);
    check_in_groups(fixture, CASES, keep_whole);
}

static void test_slices(Fixture *fixture, const void *argument)
{
    static Slicer *const SLICERS[] = {slice_by_steps, slice_by_time, slice_by_crossings,
                                      slice_and_restore};
    for (size_t i = 0; i < G_N_ELEMENTS(SLICERS); i++) {
        check_in_groups(fixture, 1, SLICERS[i]);
        check_in_groups(fixture, CASES, SLICERS[i]);
    }
}

/* A stop at the very time of a crossing includes it, and one just before leaves it for later. */
static void test_stop_on_crossing(Fixture *fixture, const void *argument)
{
    for (Case *c = fixture->cases; c < fixture->cases + CASES; c++) {
        motion_rewind(c->motion);
        for (size_t n = 0; n < CROSSINGS; n++) {
            sample_reach(c->motion, nextafter(c->expected[n].time, 0));
            g_assert_cmpuint(motion_now(c->motion)->crossings, ==, n);
            sample_reach(c->motion, c->expected[n].time);
            g_assert_cmpuint(motion_now(c->motion)->crossings, ==, n + 1);
        }
    }
}

/* Chaos turns any change in the arithmetic into a different time. These times are not the true
 * ones, but every machine and compiler must get them, or stored trajectories cannot be continued.
 */
static void test_pinned_bits(void)
{
    static const struct {
        PendulumIntegrator integrator;
        double time;
    } PINS[] = {
        {{PENDULUM_TAYLOR}, 0x1.5f2d684ccef71p+9},
        {{.tolerance = 1e-8}, 0x1.46950c909e0bep+9},
        {{PENDULUM_LPA, 1e-3}, 0x1.6515d92888fadp+9},
        {{PENDULUM_HEUN}, 0x1.2548e3e1d9d6ap+9},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PINS); i++) {
        g_autoptr(Motion) motion =
            sample_from_point(model_default(), PINS[i].integrator, 4.5, (PendulumPoint){0.2, 0.3});
        sample_cross(motion, NULL, 100);
        if (motion_now(motion)->time != PINS[i].time)
            g_test_fail_printf("pin %zu is now %a", i, motion_now(motion)->time);
    }
}

static void test_unknown_kernel(void)
{
    g_unsetenv("PENDULUM_KERNEL");
    const char *widest = pendulum_kernel_name();
    g_setenv("PENDULUM_KERNEL", "abacus", true);

    PendulumError error;
    g_assert_false(kernel_check(&error));
    g_assert_nonnull(strstr(error.message, "abacus"));
    g_assert_cmpstr(pendulum_kernel_name(), ==, widest);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/determinism/scalar", Fixture, "scalar", set_up, test_kernel, tear_down);
    g_test_add("/determinism/avx2", Fixture, "avx2", set_up, test_kernel, tear_down);
    g_test_add("/determinism/avx512", Fixture, "avx512", set_up, test_kernel, tear_down);
    g_test_add("/determinism/neon", Fixture, "neon", set_up, test_kernel, tear_down);
    g_test_add("/determinism/slices", Fixture, NULL, set_up, test_slices, tear_down);
    g_test_add("/determinism/stop-on-crossing", Fixture, NULL, set_up, test_stop_on_crossing,
               tear_down);
    g_test_add_func("/determinism/pinned-bits", test_pinned_bits);
    g_test_add_func("/determinism/unknown-kernel", test_unknown_kernel);
    return g_test_run();
}
