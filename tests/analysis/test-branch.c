/* Orbits followed through energy. */
#include "core/methods/motion.h"
#include "find.h"

#include <math.h>

typedef struct {
    BranchEnd end;
    Orbit last;
    size_t change_count;
    Orbit first_change;
} Journey;

static Journey follow(Orbit start, double to_energy)
{
    Model model = model_default();
    Branch *branch = branch_new(&model, &start, to_energy, NULL);
    while (branch_work(branch))
        g_assert_cmpfloat(branch_progress(branch), <, 1);

    size_t count;
    const BranchStep *steps = branch_steps(branch, &count);
    Journey journey = {.end = branch_end(branch), .last = steps[count - 1].orbit};
    for (size_t i = 1; i < count; i++) {
        double stride = steps[i].orbit.energy - steps[i - 1].orbit.energy;
        g_assert_cmpfloat(stride * (to_energy - start.energy), >=, 0);
        if (steps[i].changes_stability && journey.change_count++ == 0)
            journey.first_change = steps[i].orbit;
    }
    branch_free(branch);
    return journey;
}

static void check_one_change(Journey journey, double energy, double trace)
{
    g_assert_cmpint(journey.end, ==, BRANCH_COMPLETE);
    g_assert_cmpuint(journey.change_count, ==, 1);
    g_assert_cmpfloat_with_epsilon(journey.first_change.energy, energy, 1e-6);
    g_assert_cmpfloat_with_epsilon(journey.first_change.trace, trace, 1e-6);
}

static void test_antiphase_orbit_splits(void)
{
    Journey up = follow(find_default_orbit(0.01, 0, -0.08, 1), 1.5);
    check_one_change(up, 1.430785, 2);
    g_assert_cmpfloat(find_distance(up.last.points[0], (PendulumPoint){0, -1.2906828248}), <,
                      1e-10);
    check_one_change(follow(up.last, 1e-12), 1.430785, 2);
}

/* The energy is confirmed by tests/reference/check_trace.py. */
static void test_in_phase_orbit_turns_unstable(void)
{
    Journey parent = follow(find_default_orbit(0.01, 0, 0.18, 1), 4.5);
    check_one_change(parent, 4.039365, 2);
    g_assert_cmpfloat_with_epsilon(parent.last.trace, 44.07142, 1e-5);
}

static void test_one_turn_orbit_turns_stable(void)
{
    Journey down = follow(find_default_orbit(8, 0, -0.4, 1), 4.5);
    check_one_change(down, 4.907540, -2);
    check_one_change(follow(down.last, 1e9), 4.907540, -2);
}

static void test_ends_where_orbits_merge(void)
{
    Journey split = follow(find_default_orbit(1.5, -0.33, -1.25, 1), 1);
    g_assert_cmpint(split.end, ==, BRANCH_FOLD);
    g_assert_cmpfloat_with_epsilon(split.last.energy, 1.430785, 1e-6);

    Journey doubled = follow(find_default_orbit(0.3, 0, -0.015, 2), 0.1);
    g_assert_cmpint(doubled.end, ==, BRANCH_FOLD);
    g_assert_cmpuint(doubled.change_count, ==, 0);
    g_assert_cmpint(doubled.last.period, ==, 2);
}

/* How near the orbit comes to θ2 = ω2 = 0, where the rod only touches the section. */
static double distance_from_grazing(const Orbit *orbit)
{
    const int samples = 20000;
    Model model = model_default();
    Motion *motion = motion_new_on_section(&model, &(PendulumIntegrator){0}, orbit->energy,
                                           orbit->points[0], NULL);
    double least = INFINITY;
    for (int i = 1; i <= samples; i++) {
        MotionRun run = motion_run_default(motion);
        run.until = orbit->duration * i / samples;
        motion_advance(&run, 1);
        const PendulumState *state = &motion_now(motion)->state;
        least = fmin(least, hypot(state->theta2, state->omega2));
    }
    motion_free(motion);
    return least;
}

static void test_ends_at_the_edge(void)
{
    Orbit start = find_default_orbit(1.2, 0.82, -0.325, 3);
    Journey journey = follow(start, 3.6);
    g_assert_cmpint(journey.end, ==, BRANCH_EDGE);
    g_assert_cmpfloat(distance_from_grazing(&start), >, 0.02);
    g_assert_cmpfloat(distance_from_grazing(&journey.last), <, 0.002);
}

static void test_polish(void)
{
    Model model = model_default();
    Orbit guess = find_default_orbit(1, 0, -0.96, 1);
    Orbit orbit;
    g_assert_true(orbit_polish(&model, &guess, 1.2, &orbit));
    g_assert_cmpfloat(orbit.energy, ==, 1.2);
    g_assert_cmpfloat_with_epsilon(orbit.points[0].momentum, -1.09242595, 1e-10);

    guess = find_default_orbit(0.3, 0, -0.015, 2);
    g_assert_false(orbit_polish(&model, &guess, 0.2, &orbit));
    g_assert_false(orbit_polish(&model, &guess, 0, &orbit));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/branch/antiphase-orbit-splits", test_antiphase_orbit_splits);
    g_test_add_func("/branch/in-phase-orbit-turns-unstable", test_in_phase_orbit_turns_unstable);
    g_test_add_func("/branch/one-turn-orbit-turns-stable", test_one_turn_orbit_turns_stable);
    g_test_add_func("/branch/ends-where-orbits-merge", test_ends_where_orbits_merge);
    g_test_add_func("/branch/ends-at-the-edge", test_ends_at_the_edge);
    g_test_add_func("/branch/polish", test_polish);
    return g_test_run();
}
