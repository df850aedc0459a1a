/* Orbits followed through energy and parameters. */
#include "core/analysis/branch.h"
#include "find.h"

#include <math.h>

/* Its steps last until the end of the test. */
typedef struct {
    BranchEnd end;
    const BranchStep *steps, *last;
    size_t event_count;
    const BranchStep *events[4];
} Journey;

static Journey finish(Branch *branch)
{
    g_assert_nonnull(branch);
    g_test_queue_destroy((GDestroyNotify)branch_free, branch);
    while (branch_work(branch))
        g_assert_cmpfloat(branch_progress(branch), <, 1);

    size_t count;
    Journey journey = {branch_end(branch), branch_steps(branch, &count)};
    journey.last = &journey.steps[count - 1];
    for (const BranchStep *step = journey.steps; step <= journey.last; step++) {
        if (step->event && journey.event_count < G_N_ELEMENTS(journey.events))
            journey.events[journey.event_count++] = step;
    }
    return journey;
}

static Journey follow(const Orbit *start, double energy)
{
    Model model = model_default();
    BranchRange range = {ORBIT_ENERGY, fmin(start->energy, energy), fmax(start->energy, energy)};
    Journey journey = finish(branch_new(&model, start, &range, energy > start->energy, NULL));
    for (const BranchStep *step = journey.steps + 1; step <= journey.last; step++)
        g_assert_cmpfloat((step->value - step[-1].value) * (energy - start->energy), >=, 0);
    return journey;
}

static void check_one_change(Journey journey, double energy, double trace)
{
    g_assert_cmpint(journey.end, ==, BRANCH_COMPLETE);
    g_assert_cmpuint(journey.event_count, ==, 1);
    const BranchStep *step = journey.events[0];
    g_assert_cmpint(step->event, ==, trace > 0 ? BRANCH_PITCHFORK : BRANCH_PERIOD_DOUBLING);
    g_assert_cmpfloat_with_epsilon(step->orbit->energy, energy, 1e-6);
    g_assert_cmpfloat_with_epsilon(step->orbit->trace, trace, 1e-6);
}

/* By the plain integrator. */
static void check_closes(const Model *model, const Orbit *orbit)
{
    PendulumPoint image = find_image(model, orbit->energy, orbit->points[0], orbit->period);
    g_assert_cmpfloat(find_distance(image, orbit->points[0]), <,
                      1e-10 * fmax(10, fabs(orbit->trace)));
}

static void test_antiphase_orbit_splits(void)
{
    Journey up = follow(find_default_orbit(0.01, 0, -0.08, 1), 1.5);
    check_one_change(up, 1.430785, 2);
    g_assert_cmpfloat(find_distance(up.last->orbit->points[0], (PendulumPoint){0, -1.2906828248}),
                      <, 1e-10);
    check_one_change(follow(up.last->orbit, 1e-12), 1.430785, 2);
}

/* The energy is confirmed by tests/reference/check_trace.py. */
static void test_in_phase_orbit_turns_unstable(void)
{
    Journey parent = follow(find_default_orbit(0.01, 0, 0.18, 1), 4.5);
    check_one_change(parent, 4.039365, 2);
    g_assert_cmpfloat_with_epsilon(parent.last->orbit->trace, 44.07142, 1e-5);
}

static void test_one_turn_orbit_turns_stable(void)
{
    Journey down = follow(find_default_orbit(8, 0, -0.4, 1), 4.5);
    check_one_change(down, 4.907540, -2);
    check_one_change(follow(down.last->orbit, 1e9), 4.907540, -2);
}

static void test_ends_where_orbits_merge(void)
{
    Journey split = follow(find_default_orbit(1.5, -0.33, -1.25, 1), 1);
    g_assert_cmpint(split.end, ==, BRANCH_MERGED);
    g_assert_cmpfloat_with_epsilon(split.last->value, 1.430785, 1e-6);
    g_assert_cmpint(split.last->event, ==, BRANCH_PITCHFORK);

    Journey doubled = follow(find_default_orbit(0.3, 0, -0.015, 2), 0.1);
    g_assert_cmpint(doubled.end, ==, BRANCH_MERGED);
    g_assert_cmpuint(doubled.event_count, ==, 1);
    g_assert_cmpint(doubled.last->event, ==, BRANCH_PERIOD_DOUBLING);
    g_assert_cmpint(doubled.last->orbit->period, ==, 2);
}

static void test_gains_a_crossing_at_the_edge(void)
{
    Model model = model_default();
    Journey journey = follow(find_default_orbit(1.2, 0.82, -0.325, 3), 3.6);
    g_assert_cmpint(journey.end, ==, BRANCH_COMPLETE);
    g_assert_cmpint(journey.last->orbit->period, ==, 4);
    check_closes(&model, journey.last->orbit);
}

static void test_daughters_are_mirror_images(void)
{
    Model model = model_default();
    const BranchStep *event = follow(find_default_orbit(1, 0, -1, 1), 1.9).events[0];
    PendulumPoint points[2];
    for (int i = 0; i < 2; i++) {
        Journey daughter = finish(
            branch_new_daughter(&model, event, &(BranchRange){ORBIT_ENERGY, 1, 1.9}, i, NULL));
        points[i] = daughter.last->orbit->points[0];
        g_assert_cmpfloat_with_epsilon(fabs(points[i].angle), 0.845, 1e-3);
        check_closes(&model, daughter.last->orbit);
    }
    points[1].angle *= -1;
    g_assert_cmpfloat(find_distance(points[0], points[1]), <, 1e-11);
}

/* Here a granddaughter sets off backwards, and turns stable in a fold. */
static void test_goes_round_a_fold(void)
{
    Model model = model_default();
    model.mass2 = 3;
    model.length2 = 0.5;
    model.section = PENDULUM_SECTION_THETA1;
    BranchRange range = {ORBIT_ENERGY, 1, 3.95, true};
    const Orbit *start = find_orbit(&model, (OrbitQuery){1, {0, -0.5}, 1});
    Journey root = finish(branch_new(&model, start, &range, true, NULL));
    Journey daughter = finish(branch_new_daughter(&model, root.events[0], &range, 0, NULL));
    Journey folded = finish(branch_new_daughter(&model, daughter.events[0], &range, 0, NULL));
    const BranchStep *fold = folded.events[0];
    g_assert_cmpint(fold->event, ==, BRANCH_FOLD);
    g_assert_cmpfloat(fold->value, <, fmin(fold[-1].value, fold[1].value));
    g_assert_true(!orbit_is_stable(fold[-1].orbit) && orbit_is_stable(fold[1].orbit));
    g_assert_cmpfloat(folded.last->value, ==, range.high);
    for (const BranchStep *step = folded.steps; step <= folded.last; step++)
        check_closes(&model, step->orbit);

    range.round_folds = false;
    Journey back = finish(branch_new(&model, folded.last->orbit, &range, false, NULL));
    g_assert_cmpint(back.end, ==, BRANCH_TURNED);
    g_assert_cmpfloat_with_epsilon(back.last->value, fold->value, 1e-9);
}

static void test_varies_a_parameter(void)
{
    static const struct {
        const char *name;
        double energy, momentum, to;
    } CASES[] = {{"mass2", 1, -1, 3},
                 {"length1", 1, -1, 0.4},
                 {"gravity", 60, 14.7, 0},
                 {"inertia2", 1, -1, 0.5}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Model model = model_default();
        int parameter = model_find_parameter(CASES[i].name);
        double from = model_get(&model, parameter), to = CASES[i].to;
        BranchRange range = {parameter, fmin(from, to), fmax(from, to)};
        const Orbit *start = find_default_orbit(CASES[i].energy, 0, CASES[i].momentum, 1);
        Journey journey = finish(branch_new(&model, start, &range, to > from, NULL));
        g_assert_cmpint(journey.end, ==, BRANCH_COMPLETE);
        g_assert_cmpfloat(journey.last->value, ==, to);
        g_assert_cmpfloat(journey.last->orbit->energy, ==, start->energy);
        model_set(&model, parameter, to);
        check_closes(&model, journey.last->orbit);
    }
}

/* Only E / g matters, so weaker gravity meets the pitchfork that a higher energy does. */
static void test_gravity_mirrors_energy(void)
{
    Model model = model_default();
    BranchRange range = {model_find_parameter("gravity"), 0.6, 1};
    Journey journey =
        finish(branch_new(&model, find_default_orbit(1, 0, -1, 1), &range, false, NULL));
    g_assert(journey.events[0]);
    g_assert_cmpfloat_with_epsilon(1 / journey.events[0]->value, 1.430785, 1e-6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/branch/antiphase-orbit-splits", test_antiphase_orbit_splits);
    g_test_add_func("/branch/in-phase-orbit-turns-unstable", test_in_phase_orbit_turns_unstable);
    g_test_add_func("/branch/one-turn-orbit-turns-stable", test_one_turn_orbit_turns_stable);
    g_test_add_func("/branch/ends-where-orbits-merge", test_ends_where_orbits_merge);
    g_test_add_func("/branch/gains-a-crossing-at-the-edge", test_gains_a_crossing_at_the_edge);
    g_test_add_func("/branch/daughters-are-mirror-images", test_daughters_are_mirror_images);
    g_test_add_func("/branch/goes-round-a-fold", test_goes_round_a_fold);
    g_test_add_func("/branch/varies-a-parameter", test_varies_a_parameter);
    g_test_add_func("/branch/gravity-mirrors-energy", test_gravity_mirrors_energy);
    return g_test_run();
}
