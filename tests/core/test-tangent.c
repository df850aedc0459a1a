/* Tangent vectors are the derivative of the flow. */
#include "core/methods/tangent.h"
#include "sample.h"

#include <math.h>
#include <string.h>

typedef struct {
    Model model;
    PendulumState state;
    double time;
} Start;

static const Start STARTS[] = {
    {{1, 1, 1, 1, 1}, {0.3, -0.2, 0.1, 0.4}, 20},
    {{1, 1, 1, 1, 1}, {2, 3, 0, 0}, 5},
    {{1, 1, 1, 1, 0}, {1, 0, 3, -5}, 3},
    {{0.2, 3, 0.3, 0.2, 9.81, PENDULUM_SECTION_THETA1}, {1, -2, 4, 1}, 0.7},
    {{1, 1e-3, 1, 10, 1}, {1, 2, 0, 0.3}, 10},
};
static const PendulumState VECTORS[] = {{0.3, -1, 0.5, 2}, {-4, 1, 3, 0.25}};

static PendulumState moved(PendulumState state, const PendulumState *v, double by)
{
    return (PendulumState){state.theta1 + by * v->theta1, state.theta2 + by * v->theta2,
                           state.omega1 + by * v->omega1, state.omega2 + by * v->omega2};
}

static TangentRun run_until(Motion *motion, const PendulumState *vectors, int count, double time)
{
    TangentRun run = tangent_run_default(motion, vectors, count);
    run.run.until = time;
    run.run.patience = INFINITY;
    tangent_advance(&run, 1);
    g_assert_cmpint(run.run.outcome, ==, PENDULUM_REACHED_TIME);
    return run;
}

static void assert_matches_difference(const Start *start, const TangentRun *run, double tolerance)
{
    const double h = 1e-7;
    double time = motion_now(run->run.data)->time;
    for (int t = 0; t < run->count; t++) {
        PendulumState ends[2];
        for (int side = 0; side < 2; side++) {
            g_autoptr(Motion) motion = sample_from_state(
                start->model, TAYLOR, moved(start->state, &VECTORS[t], side ? h : -h));
            ends[side] = sample_reach(motion, time);
        }
        PendulumState vector = tangent_vector(&run->tangents[t]);
        g_assert_cmpfloat(sample_distance(moved(ends[0], &vector, 2 * h), ends[1]) / (2 * h), <,
                          tolerance * exp(run->tangents[t].log_growth));
    }
}

static void test_differences(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        const Start *start = &STARTS[i];
        g_autoptr(Motion) motion = sample_from_state(start->model, TAYLOR, start->state);
        TangentRun run = run_until(motion, VECTORS, 2, start->time);
        assert_matches_difference(start, &run, 1e-7);

        g_autoptr(Motion) draft =
            sample_from_state(start->model, (PendulumIntegrator){.tolerance = 1e-9}, start->state);
        run = run_until(draft, VECTORS, 1, start->time);
        assert_matches_difference(start, &run, 1e-4);
    }
}

static void test_at_crossing(void)
{
    g_autoptr(Motion) motion = sample_from_state(STARTS[0].model, TAYLOR, STARTS[0].state);
    TangentRun run = tangent_run_default(motion, VECTORS, 2);
    run.run.capacity = 3;
    tangent_advance(&run, 1);
    g_assert_cmpint(run.run.outcome, ==, PENDULUM_FOUND_ALL);
    g_assert_cmpfloat(fabs(motion_now(motion)->state.theta2), <, 1e-14);
    assert_matches_difference(&STARTS[0], &run, 1e-7);
}

/* δθ·δ′L − δ′θ·δL. The momenta are linear in ω, and depend on the angles through cos(θ1 − θ2). */
static double symplectic_area(const Model *m, PendulumState at, const PendulumState v[2])
{
    double twist = -m->mass2 * m->length1 * m->length2 * sin(at.theta1 - at.theta2);
    double area = 0;
    for (int i = 0; i < 2; i++) {
        PendulumPair change =
            model_momenta(m, &(PendulumState){at.theta1, at.theta2, v[i].omega1, v[i].omega2});
        double bend = twist * (v[i].theta1 - v[i].theta2);
        area += (i ? 1 : -1) * (v[!i].theta1 * (change.upper + bend * at.omega2) +
                                v[!i].theta2 * (change.lower + bend * at.omega1));
    }
    return area;
}

static void test_symplectic(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        const Start *start = &STARTS[i];
        g_autoptr(Motion) motion = sample_from_state(start->model, TAYLOR, start->state);
        TangentRun run = run_until(motion, VECTORS, 2, start->time);
        PendulumState ends[] = {tangent_vector(&run.tangents[0]), tangent_vector(&run.tangents[1])};
        g_assert_cmpfloat_with_epsilon(
            symplectic_area(&start->model, motion_now(motion)->state, ends),
            symplectic_area(&start->model, start->state, VECTORS),
            1e-13 * exp(run.tangents[0].log_growth + run.tangents[1].log_growth));
    }
}

/* At rest the motion says nothing about the step. The fast mode has ω² = 2 + √2. */
static void test_at_rest(void)
{
    g_autoptr(Motion) motion = sample_from_state(model_default(), TAYLOR, (PendulumState){0});
    TangentRun run = run_until(motion, &(PendulumState){1, -M_SQRT2}, 1, 100);
    g_assert_cmpfloat_with_epsilon(tangent_vector(&run.tangents[0]).theta1,
                                   cos(100 * sqrt(2 + M_SQRT2)), 1e-11);
}

static void test_growth_beyond_doubles(void)
{
    g_autoptr(Motion) motion = sample_from_state(
        STARTS[1].model, (PendulumIntegrator){.tolerance = 1e-9}, STARTS[1].state);
    TangentRun run = run_until(motion, VECTORS, 1, 5000);
    g_assert_cmpfloat(run.tangents[0].log_growth, >, log(DBL_MAX));
    g_assert_cmpfloat(run.tangents[0].log_growth, <, 5000);
}

static void test_turns(void)
{
    for (int decade = 4; decade <= 16; decade++) {
        PendulumIntegrator integrator = {.tolerance = pow(10, -decade) * 0.99};
        g_autoptr(Motion) motion =
            sample_from_state(STARTS[2].model, integrator, (PendulumState){3, 3, -7, -7});
        TangentRun run = run_until(motion, VECTORS, 1, 100);
        g_assert_cmpfloat_with_epsilon(run.turns.upper, -700 / (2 * M_PI), 0.4);
        g_assert_cmpfloat_with_epsilon(run.turns.lower, -700 / (2 * M_PI), 0.4);
    }

    g_autoptr(Motion) motion = sample_from_state(STARTS[1].model, TAYLOR, STARTS[1].state);
    TangentRun run = tangent_run_default(motion, VECTORS, 1);
    PendulumState before = STARTS[1].state;
    PendulumPair angles = {0};
    for (int i = 1; i <= 3000; i++) {
        run.run.until = i * 0.05;
        tangent_advance(&run, 1);
        PendulumState now = motion_now(motion)->state;
        angles.upper += pendulum_wrap_angle(now.theta1 - before.theta1);
        angles.lower += pendulum_wrap_angle(now.theta2 - before.theta2);
        before = now;
        g_assert_cmpfloat_with_epsilon(run.turns.upper * 2 * M_PI, angles.upper, 1e-9);
        g_assert_cmpfloat_with_epsilon(run.turns.lower * 2 * M_PI, angles.lower, 1e-9);
    }
}

enum {
    RUNS = 40
};

/* Mixed runs, all at once, in `slices` stretches. */
static void advance_mixed(const char *kernel, int slices, TangentRun runs[RUNS])
{
    g_setenv("PENDULUM_KERNEL", kernel, true);
    for (int i = 0; i < RUNS; i++) {
        const Start *start = &STARTS[i % G_N_ELEMENTS(STARTS)];
        PendulumIntegrator integrator = {.tolerance = i % 3 ? 0 : 1e-8};
        PendulumState state = moved(start->state, VECTORS, i * 0.01);
        runs[i] = tangent_run_default(sample_from_state(start->model, integrator, state), VECTORS,
                                      1 + i % 2);
    }
    for (int slice = 1; slice <= slices; slice++) {
        for (int i = 0; i < RUNS; i++) {
            runs[i].run.until = STARTS[i % G_N_ELEMENTS(STARTS)].time * ((double)slice / slices);
            runs[i].run.steps = slice < slices ? 1 + (uint64_t)i : UINT64_MAX;
        }
        tangent_advance(runs, RUNS);
    }
    for (int i = 0; i < RUNS; i++)
        motion_free(runs[i].run.data);
    g_unsetenv("PENDULUM_KERNEL");
}

static void test_same_bits(void)
{
    static const char *const KERNELS[] = {"scalar", "avx2", "avx512", "neon"};
    TangentRun expected[RUNS], found[RUNS];
    advance_mixed("scalar", 1, expected);
    for (size_t k = 0; k < G_N_ELEMENTS(KERNELS); k++) {
        advance_mixed(KERNELS[k], 7, found);
        for (int i = 0; i < RUNS; i++) {
            g_assert_cmpmem(found[i].tangents, sizeof found[i].tangents, expected[i].tangents,
                            sizeof expected[i].tangents);
            g_assert_cmpfloat(found[i].turns.upper, ==, expected[i].turns.upper);
            g_assert_cmpfloat(found[i].turns.lower, ==, expected[i].turns.lower);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tangent/differences", test_differences);
    g_test_add_func("/tangent/at-crossing", test_at_crossing);
    g_test_add_func("/tangent/symplectic", test_symplectic);
    g_test_add_func("/tangent/at-rest", test_at_rest);
    g_test_add_func("/tangent/growth-beyond-doubles", test_growth_beyond_doubles);
    g_test_add_func("/tangent/turns", test_turns);
    g_test_add_func("/tangent/same-bits", test_same_bits);
    return g_test_run();
}
