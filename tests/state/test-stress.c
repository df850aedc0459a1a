/* Starts, stops, zooms, fills and changes the energy at random. */
#include "app/state/live/backdrop.h"
#include "app/state/live/filler.h"
#include "fixture.h"

static const double DURATION = 12; /* seconds */

enum {
    SEED = 1993,
    CHECKED_POINTS = 300,
    SINGLE_JOBS = 4, /* the player's, the lookahead's, the backdrop's and Fill's */
};

static const double ENERGIES[] = {0, 0.01, 0.8, 1.2, 4.5, 13};

typedef enum {
    SEED_START,
    TOGGLE,
    CHANGE_SPEED,
    CHANGE_ENERGY,
    DRAG_BOB,
    ZOOM,
    ZOOM_BACK,
    FILL,
    CANCEL_FILL,
    UNDO,
    REDO,
    MORE_POINTS,
    HIDE_BACKDROP,
    MOVE_COUNT,
} Move;

static PendulumPoint random_point(GRand *random, const Viewport *view)
{
    double angle = g_rand_double_range(random, view->x_min, view->x_max);
    return (PendulumPoint){angle, g_rand_double_range(random, view->y_min, view->y_max)};
}

static void make_move(Fixture *fixture, DpBackdrop *backdrop, GRand *random)
{
    DpWorkspace *workspace = fixture->workspace;
    DpMap *map = fixture_map(fixture);
    PendulumPoint point = random_point(random, dp_map_get_viewport(map));
    Viewport closer = viewport_zoom(dp_map_get_viewport(map), point, 3);
    int choice = g_rand_int_range(random, 0, G_N_ELEMENTS(ENERGIES));

    switch ((Move)g_rand_int_range(random, 0, MOVE_COUNT)) {
    case SEED_START:
        dp_selection_seed(workspace->selection, point);
        break;
    case TOGGLE:
        dp_selection_toggle(workspace->selection);
        break;
    case CHANGE_SPEED:
        dp_player_shift_speed(fixture->player, choice - 2);
        break;
    case CHANGE_ENERGY:
        dp_selection_set_energy(workspace->selection, ENERGIES[choice], NULL);
        break;
    case DRAG_BOB:
        dp_selection_set_pose(workspace->selection, &(PendulumState){point.angle, choice}, NULL);
        break;
    case ZOOM:
        dp_map_zoom_to(map, &closer, TRUE);
        break;
    case ZOOM_BACK:
        dp_map_zoom_back(map);
        break;
    case FILL:
        dp_filler_start(workspace->filler);
        break;
    case CANCEL_FILL:
        dp_filler_cancel(workspace->filler);
        break;
    case UNDO:
        dp_history_undo(dp_document_get_history(workspace->document));
        break;
    case REDO:
        dp_history_redo(dp_document_get_history(workspace->document));
        break;
    case MORE_POINTS:
        if (dp_selection_get_trajectory(workspace->selection))
            dp_document_compute_more(workspace->document,
                                     dp_selection_get_trajectory(workspace->selection));
        break;
    default:
        dp_backdrop_set_visible(backdrop, choice > 0);
    }
}

static GPtrArray *list_maps(Fixture *fixture)
{
    GListModel *listed = dp_document_get_maps(fixture->document);
    GPtrArray *maps = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(listed); i++)
        g_ptr_array_add(maps, g_list_model_get_item(listed, i));
    return maps;
}

static void check_no_job_is_left_over(Fixture *fixture)
{
    g_autoptr(GPtrArray) maps = list_maps(fixture);
    guint computing = 0;
    for (guint i = 0; i < maps->len; i++) {
        for (guint j = 0; j < dp_map_get_size(maps->pdata[i]); j++)
            computing += dp_trajectory_is_computing(dp_map_get(maps->pdata[i], j));
    }
    g_assert_cmpuint(engine_job_count(dp_document_get_engine(fixture->document)), <=,
                     computing + SINGLE_JOBS);
}

/* Its first points are those of an undisturbed run, and the rest follow on without a seam. */
static void check_points(DpMap *map, DpTrajectory *trajectory)
{
    g_autoptr(Motion) motion = motion_copy(dp_trajectory_get_motion(trajectory));
    const Series *series = dp_trajectory_get_series(trajectory);
    size_t count = series_count(series);
    g_assert_true(dp_map_matches(map, motion_model(motion), motion_energy(motion)));
    g_assert_cmpuint(motion_now(motion)->crossings, ==, count);

    PendulumCrossing expected[CHECKED_POINTS];
    motion_rewind(motion);
    MotionRun run = motion_run_default(motion);
    run.crossings = expected;
    run.capacity = MIN(count, CHECKED_POINTS);
    motion_advance(&run, 1);

    double time = 0;
    for (size_t i = 0; i < count; i++) {
        PendulumCrossing stored = series_get(series, i);
        if (i < CHECKED_POINTS)
            g_assert_cmpmem(&stored, sizeof stored, &expected[i], sizeof stored);
        g_assert_cmpfloat(stored.time, >, time);
        time = stored.time;
    }
}

static void check_all_points(Fixture *fixture)
{
    g_autoptr(GPtrArray) maps = list_maps(fixture);
    g_assert_cmpuint(maps->len, >, 0);
    for (guint i = 0; i < maps->len; i++) {
        for (guint j = 0; j < dp_map_get_size(maps->pdata[i]); j++) {
            dp_trajectory_pause(dp_map_get(maps->pdata[i], j));
            check_points(maps->pdata[i], dp_map_get(maps->pdata[i], j));
        }
    }
}

static void test_random_use(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(DpBackdrop) backdrop =
        dp_backdrop_new(fixture->selection, fixture->workspace->settings);
    dp_backdrop_set_visible(backdrop, TRUE);

    /* Random moves seldom leave a Fill alone for long enough, so one is seen through first. */
    dp_filler_start(fixture->workspace->filler);
    WAIT_UNTIL(fixture, dp_map_get_size(fixture_map(fixture)) > 0);
    fixture_seed(fixture, 0.1, 0.7);

    for (g_test_timer_start(); g_test_timer_elapsed() < DURATION;) {
        make_move(fixture, backdrop, random);
        check_no_job_is_left_over(fixture);
        for (int spins = 1 << g_rand_int_range(random, 0, 10); spins > 1; spins--)
            fixture_spin(fixture);
    }

    dp_filler_cancel(fixture->workspace->filler);
    dp_selection_set_energy(fixture->selection, 0.02, NULL);
    fixture_seed(fixture, 0, 0.1);
    dp_player_stop(fixture->player);
    check_all_points(fixture);

    dp_backdrop_set_visible(backdrop, TRUE);
    WAIT_UNTIL(fixture, !dp_backdrop_is_busy(backdrop));
    WAIT_UNTIL(fixture, engine_job_count(dp_document_get_engine(fixture->document)) == 0);
    g_assert_cmpfloat(backdrop_layer_get_region(dp_backdrop_get_layer(backdrop))->energy, ==, 0.02);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/stress/random-use", test_random_use);
    return g_test_run();
}
