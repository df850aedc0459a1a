/* A made-up measurement, from its file to the fitted model's map. */
#include "app/state/atlas/importer.h"
#include "atlas-fixture.h"
#include "base/series.h"

#include <string.h>

static const Model TRUTH = {0.3, 0.2, 0.25, 0.22, STANDARD_GRAVITY, .shape = SHAPE_BARS};
static const double RATE = 100;

/* Each trial lasts `seconds`, and has the columns t, theta1, theta2, omega1 and omega2. */
static const char *record(const char *name, const char *header, double seconds, int trials)
{
    g_autoptr(GString) text = g_string_new(header);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(Motion) motion =
            motion_new(&TRUTH, &(PendulumIntegrator){0}, &(PendulumState){1.9 - trial, 2.4}, NULL);
        for (int row = 0; row < RATE * seconds; row++) {
            MotionRun run = motion_run_default(motion);
            run.until = row / RATE;
            run.patience = INFINITY;
            motion_advance(&run, 1);
            const PendulumState *state = &motion_now(motion)->state;
            double noise1 = g_rand_double_range(dice, -2e-3, 2e-3);
            double noise2 = g_rand_double_range(dice, -2e-3, 2e-3);
            g_string_append_printf(text, "%g,%g,%g,%g,%g\n", run.until, state->theta1 + noise1,
                                   state->theta2 + noise2, state->omega1, state->omega2);
        }
    }
    g_assert_true(g_file_set_contents(data_path(name), text->str, -1, NULL));
    return data_path(name);
}

#define HEADER "t,theta1,theta2,omega1,omega2\n"

static DpMeasurementStage settle(Fixture *f)
{
    DpMeasurement *measurement = f->workspace->measurement;
    WAIT_UNTIL(f, dp_measurement_get_stage(measurement) != DP_MEASUREMENT_READING &&
                      dp_measurement_get_stage(measurement) != DP_MEASUREMENT_FITTING);
    if (dp_measurement_get_stage(measurement) == DP_MEASUREMENT_FITTED)
        WAIT_UNTIL(f, dp_replay_get_prediction(dp_measurement_get_replay(measurement)));
    return dp_measurement_get_stage(measurement);
}

static DpMeasurement *open_and_fit(Fixture *f, const char *path)
{
    DpMeasurement *measurement = f->workspace->measurement;
    dp_measurement_open(measurement, path);
    g_assert_cmpint(dp_measurement_get_stage(measurement), ==, DP_MEASUREMENT_READING);
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_READ);
    dp_measurement_fit(measurement);
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_FITTED);
    return measurement;
}

static guint count_drawings(Fixture *f)
{
    g_autoptr(Scene) scene = dp_workspace_make_scene(f->workspace);
    return scene->drawings->len;
}

static void test_fit_becomes_the_model(Fixture *f, gconstpointer data)
{
    DpMeasurement *measurement = open_and_fit(f, record("swing.csv", HEADER, 6, 1));
    g_assert_cmpfloat_with_epsilon(dp_selection_get_model(f->selection)->length1, 0.25, 0.002);
    g_assert_true(g_settings_get_boolean(f->workspace->settings, "si-units"));
    g_assert_cmpfloat_with_epsilon(fixture_frame(f)->state.theta1, 1.9, 0.01);
    g_assert_cmpuint(count_drawings(f), ==, 1);

    /* The crossings belong to the fitted model alone. */
    Model other = model_default();
    dp_selection_set_model(f->selection, &other, NULL);
    g_assert_null(dp_measurement_get_current_fit(measurement));
    g_assert_cmpuint(count_drawings(f), ==, 0);
    dp_replay_choose(dp_measurement_get_replay(measurement), 2);
    settle(f);
    g_assert_true(model_equal(dp_selection_get_model(f->selection), &other));

    dp_measurement_adopt_model(measurement);
    g_assert_cmpuint(count_drawings(f), ==, 1);
    dp_measurement_close(measurement);
    g_assert_cmpuint(count_drawings(f), ==, 0);
}

static double distance_apart(DpReplay *replay)
{
    PendulumState measured = dp_replay_get_measured(replay), modelled;
    g_assert_true(dp_replay_get_modelled(replay, &modelled));
    return fmax(fabs(pendulum_wrap_angle(measured.theta1 - modelled.theta1)),
                fabs(pendulum_wrap_angle(measured.theta2 - modelled.theta2)));
}

static void test_replay(Fixture *f, gconstpointer data)
{
    DpReplay *replay = dp_measurement_get_replay(open_and_fit(f, record("two.csv", HEADER, 12, 2)));
    dp_replay_choose(replay, 1.004);
    settle(f);
    const Prediction *prediction = dp_replay_get_prediction(replay);
    g_assert_cmpuint(prediction->first, ==, 100);
    g_assert_true(prediction->parts);

    /* The pendulums part when the prediction says. */
    double tolerance = prediction_tolerance(dp_replay_get_measurement(replay));
    dp_replay_set_playing(replay, TRUE);
    dp_replay_advance(replay, prediction->keeps_up);
    g_assert_cmpfloat(distance_apart(replay), <=, tolerance);
    dp_replay_advance(replay, 2 / RATE);
    g_assert_cmpfloat(distance_apart(replay), >, tolerance);

    dp_replay_advance(replay, 100);
    settle(f);
    g_assert_cmpfloat_with_epsilon(dp_replay_get_chosen(replay), 12, 1e-6);
    g_assert_cmpfloat(distance_apart(replay), <, 0.01);
    dp_replay_advance(replay, 100);
    g_assert_false(dp_replay_get_playing(replay));
    dp_replay_rewind(replay);
    g_assert_cmpfloat_with_epsilon(dp_replay_get_time(replay), 12, 1e-6);
    dp_replay_rewind(replay);
    g_assert_cmpfloat(dp_replay_get_time(replay), ==, 0);
}

static void test_correct(Fixture *f, gconstpointer data)
{
    DpMeasurement *measurement = f->workspace->measurement;
    const DpMeasurementInfo *info = dp_measurement_get_info(measurement);
    dp_measurement_open(measurement, record("bare.csv", "", 6, 1));
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_REFUSED);
    g_assert_true(g_str_has_prefix(info->first_lines, "0,1."));

    dp_measurement_correct(measurement, &(MeasurementFormat){"t,theta1,theta2,-,-"}, 1);
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_READ);
    g_assert_null(info->refusal);
    dp_measurement_fit(measurement);
    dp_measurement_cancel(measurement);
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_READ);
    g_assert_cmpfloat(dp_selection_get_model(f->selection)->length1, ==, 1);

    /* Half the rate makes a pendulum four times as long. */
    dp_measurement_fit(measurement);
    settle(f);
    dp_measurement_correct(measurement, &(MeasurementFormat){info->columns, RATE / 2},
                           2 * STANDARD_GRAVITY);
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_FITTED);
    g_assert_cmpfloat_with_epsilon(dp_selection_get_model(f->selection)->length1, 2, 0.02);
}

/* Its parts may still be on the workers. */
static void test_close_while_fitting(Fixture *f, gconstpointer data)
{
    DpMeasurement *measurement = f->workspace->measurement;
    dp_measurement_open(measurement, record("swing.csv", HEADER, 30, 1));
    g_assert_cmpint(settle(f), ==, DP_MEASUREMENT_READ);
    dp_measurement_fit(measurement);
    WAIT_UNTIL(f, batch_get_progress(((DpAnalysis *)measurement)->batch) > 0.1);
    dp_measurement_close(measurement);
    g_assert_cmpint(dp_measurement_get_stage(measurement), ==, DP_MEASUREMENT_NONE);
    open_and_fit(f, record("short.csv", HEADER, 6, 1));
}

static void note_measurement(gpointer opened, const char *path)
{
    *(gboolean *)opened = TRUE;
}

static gboolean is_opened(Fixture *f, void (*add)(DpImporter *, const char *const *),
                          const char *path)
{
    gboolean opened = FALSE;
    g_clear_pointer(&f->message, g_free);
    dp_autosave_set_notice(fixture_autosave(f), NULL);
    DpImporter *importer =
        dp_importer_new(f->selection, f->workspace->autosave, f->workspace->notifier);
    dp_importer_pass_measurements(importer, note_measurement, &opened);
    add(importer, (const char *[]){path, NULL});
    WAIT_UNTIL(f, opened || f->message || dp_autosave_get_notice(fixture_autosave(f)));
    dp_importer_free(importer);
    return opened;
}

static void test_starts_or_measurement(Fixture *f, gconstpointer data)
{
    g_assert_true(is_opened(f, dp_importer_add_dropped, record("a.csv", HEADER, 0.4, 1)));
    g_assert_true(is_opened(f, dp_importer_add_dropped, record("b.csv", "", 0.4, 1)));
    g_assert_true(is_opened(f, dp_importer_add, record("c.csv", "t,x,y,x,y\n", 0.1, 1)));
    g_assert_false(is_opened(f, dp_importer_add, record("d.csv", "", 0.1, 1)));
    g_assert_nonnull(dp_autosave_get_notice(fixture_autosave(f)));

    g_assert_false(is_opened(f, dp_importer_add_dropped, record("e.csv", HEADER, 0.03, 1)));
    g_assert_cmpstr(f->message, ==, "Imported 3 trajectories.");
    g_assert_false(is_opened(f, dp_importer_add, data_path("a.csv")));
    g_assert_nonnull(strstr(f->message, "Imported 37"));

    static const char *const HEADERS[] = {"a,theta1,theta2,omega1,omega2\n",
                                          "t,theta1,theta2,energy,L1\n",
                                          "time,theta1,theta2,trajectory,b\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
        g_autoptr(GMappedFile) mapped =
            g_mapped_file_new(record("f.csv", HEADERS[i], 1, 1), FALSE, NULL);
        g_autoptr(GBytes) file = g_mapped_file_get_bytes(mapped);
        g_assert_cmpint(measurement_file_resemblance(file), ==, RESEMBLES_NOTHING);
    }
}

/* A single stray among a million samples must stay in sight. */
static void test_thinning(void)
{
    Measurement measurement = {.count = 1000000, .time_step = 1, .time_scale = 10};
    g_autofree MeasuredSample *samples = g_new0(MeasuredSample, measurement.count);
    measurement.samples = samples;
    for (guint i = 0; i < measurement.count; i++)
        samples[i].time = i;
    samples[654321].angle[1] = 2;
    g_autoptr(Graph) graph = comparison_graph_angles(&measurement, NULL, FALSE);
    Viewport view = graph_fit(graph);
    PlotArea area = graph_place(graph, &(PlotCanvas){600, 400, 1}, &view);
    GraphReading stray =
        graph_read(graph, &area, plot_area_project(&area, (PendulumPoint){654321, 2}));
    g_assert_cmpfloat(stray.point.x, ==, 654321);
    g_assert_cmpfloat(stray.point.y, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/measurement/fit-becomes-the-model", test_fit_becomes_the_model);
    fixture_add_atlas_test("/measurement/replay", test_replay);
    fixture_add_atlas_test("/measurement/correct", test_correct);
    fixture_add_atlas_test("/measurement/close-while-fitting", test_close_while_fitting);
    fixture_add_atlas_test("/measurement/starts-or-measurement", test_starts_or_measurement);
    g_test_add_func("/measurement/thinning", test_thinning);
    return g_test_run();
}
