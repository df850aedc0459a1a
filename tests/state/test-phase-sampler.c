/* Curves in phase space, the energy shell, and the phase sampler that follows the player. */
#include "app/state/views/phase-sampler.h"
#include "fixture.h"
#include "tasks/motion/phase.h"

#include <math.h>

static const Coordinate ANGLES[] = {COORDINATE_THETA1, COORDINATE_THETA2};

static double last_time(DpPhaseSampler *phase_sampler)
{
    size_t count = 0;
    const MotionSample *samples = dp_phase_sampler_get_samples(phase_sampler, &count);
    return count > 0 ? samples[count - 1].time : -1;
}

static DpPhaseSampler *start(Fixture *f, PendulumState pose, int notches)
{
    DpPhaseSampler *phase_sampler =
        dp_phase_sampler_new(f->player, dp_document_get_engine(f->document));
    g_assert_true(dp_selection_set_pose(f->selection, &pose, NULL));
    dp_player_shift_speed(f->player, notches);
    dp_selection_toggle(f->selection);
    return phase_sampler;
}

/* Stops, and checks that the curve ends on the very state that the pendulum shows. */
static void assert_arrives(Fixture *f, DpPhaseSampler *phase_sampler)
{
    dp_player_stop(f->player);
    WAIT_UNTIL(f, last_time(phase_sampler) == fixture_frame(f)->time);
    size_t count = 0;
    const MotionSample *samples = dp_phase_sampler_get_samples(phase_sampler, &count);
    g_assert_cmpuint(count, <=, DP_PHASE_SAMPLER_CAPACITY);
    g_assert_cmpmem(&samples[count - 1].state, sizeof(PendulumState), &fixture_frame(f)->state,
                    sizeof(PendulumState));
    g_assert_false(dp_phase_sampler_is_behind(phase_sampler));
}

/* Returns the number of gaps. */
static int assert_no_false_line(const GArray *curve, double longest)
{
    int gaps = 0;
    for (guint i = 1; i < curve->len; i++) {
        const PhasePoint *point = &g_array_index(curve, PhasePoint, i);
        if (isnan(point->time)) {
            gaps++;
            int angle = fabs(point[-1].values[COORDINATE_THETA1]) == G_PI ? COORDINATE_THETA1
                                                                          : COORDINATE_THETA2;
            g_assert_cmpfloat(fabs(point[-1].values[angle]), ==, G_PI);
            g_assert_cmpfloat(point[1].values[angle], ==, -point[-1].values[angle]);
        } else if (!isnan(point[-1].time)) {
            g_assert_cmpfloat(point->time, >=, point[-1].time);
            for (size_t j = 0; j < G_N_ELEMENTS(ANGLES); j++)
                g_assert_cmpfloat(fabs(point->values[j] - point[-1].values[j]), <, longest);
        }
    }
    return gaps;
}

static void test_both_angles_wrap_in_one_step(void)
{
    Model model = model_default();
    const MotionSample samples[] = {{0, {G_PI - 0.3, 0.1 - G_PI}}, {1, {0.1 - G_PI, G_PI - 0.3}}};
    g_autoptr(GArray) curve = phase_curve(&model, samples, 2, ANGLES, 2);
    g_assert_cmpint(assert_no_false_line(curve, 0.21), ==, 2);
    g_assert_cmpfloat_with_epsilon(g_array_index(curve, PhasePoint, 1).time, 0.25, 1e-12);
    g_assert_cmpfloat_with_epsilon(g_array_index(curve, PhasePoint, 4).time, 0.75, 1e-12);

    g_autoptr(GArray) unbroken =
        phase_curve(&model, samples, 2, &(Coordinate){COORDINATE_MOMENTUM1}, 1);
    g_assert_cmpuint(unbroken->len, ==, 2);
}

static void test_shell_holds_the_section(void)
{
    const double energy = 5;
    for (PendulumSection section = 0; section <= PENDULUM_SECTION_THETA1; section++) {
        const Model model = {0.7, 2.5, 1.3, 0.6, 3, section};
        const Coordinate *coordinates = shell_coordinates(&model);
        double extent = coordinate_extent(coordinates[0], &model, energy);
        for (int i = 1; i < 20; i++) {
            double values[3];
            shell_point(&model, energy, extent * (i / 10.0 - 1), G_PI * (i * 7 % 20) / 20, values);
            MotionSample sample = {0};
            g_assert_true(model_section_state(&model, energy, (PendulumPoint){values[0], values[1]},
                                              &sample.state, NULL));
            PhasePoint point = phase_point(&model, &sample);
            for (int axis = 0; axis < 3; axis++) {
                g_assert_cmpfloat_with_epsilon(point.values[coordinates[axis]], values[axis],
                                               1e-12);
                g_assert_cmpfloat(fabs(values[axis]), <=,
                                  coordinate_extent(coordinates[axis], &model, energy));
            }
        }
    }
}

static void test_follows_without_false_lines(Fixture *f, gconstpointer data)
{
    g_autoptr(DpPhaseSampler) phase_sampler = start(f, (PendulumState){2, 2.5, 1, 3}, 3);
    dp_phase_sampler_set_active(phase_sampler, TRUE);
    WAIT_UNTIL(f, fixture_frame(f)->time > 60);
    assert_arrives(f, phase_sampler);

    size_t count = 0;
    const MotionSample *samples = dp_phase_sampler_get_samples(phase_sampler, &count);
    g_assert_cmpfloat(samples[0].time, ==, 0);
    g_autoptr(GArray) curve = phase_curve(&fixture_frame(f)->model, samples, count, ANGLES, 2);
    g_assert_cmpint(assert_no_false_line(curve, 0.25), >, 5);

    dp_player_rewind(f->player);
    g_assert_cmpfloat(last_time(phase_sampler), <, 0);
}

static void test_idles_and_catches_up(Fixture *f, gconstpointer data)
{
    g_autoptr(DpPhaseSampler) phase_sampler = start(f, (PendulumState){2, 2.5}, 7);
    WAIT_UNTIL(f, fixture_frame(f)->time > 3000);
    g_assert_cmpfloat(last_time(phase_sampler), <, 0);
    dp_player_stop(f->player);
    dp_phase_sampler_set_active(phase_sampler, TRUE);
    g_assert_true(dp_phase_sampler_is_behind(phase_sampler));
    assert_arrives(f, phase_sampler);
}

static void test_skips_at_full_speed(Fixture *f, gconstpointer data)
{
    g_autoptr(DpPhaseSampler) phase_sampler = start(f, (PendulumState){2, 2.5}, 8);
    dp_phase_sampler_set_active(phase_sampler, TRUE);
    WAIT_UNTIL(f, last_time(phase_sampler) > 20000);
    assert_arrives(f, phase_sampler);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/phase/both-angles-wrap-in-one-step", test_both_angles_wrap_in_one_step);
    g_test_add_func("/phase/shell-holds-the-section", test_shell_holds_the_section);
    fixture_add_test("/tracer/follows-without-false-lines", test_follows_without_false_lines);
    fixture_add_test("/tracer/idles-and-catches-up", test_idles_and_catches_up);
    fixture_add_test("/tracer/skips-at-full-speed", test_skips_at_full_speed);
    return g_test_run();
}
