/* Saving and loading beside the main loop and the workers, for ThreadSanitizer to watch. */
#include "atlas-fixture.h"

enum {
    TRAJECTORIES = 3,
    STORED = 2500, /* more than the first slice that is loaded */
    WANTED = 3000
};

static void extend_all(Fixture *f, size_t count)
{
    for (guint i = 0; i < TRAJECTORIES; i++)
        dp_trajectory_extend(dp_map_get(fixture_map(f), i), dp_document_get_engine(f->document),
                             count, ENGINE_NORMAL);
}

/* Reads each trajectory's latest point, as a redraw would, and saves meanwhile. */
static void run_until(Fixture *f, size_t count)
{
    for (size_t total = 0; total < TRAJECTORIES * count; fixture_spin(f)) {
        total = 0;
        for (guint i = 0; i < TRAJECTORIES; i++) {
            const Series *series = dp_trajectory_get_series(dp_map_get(fixture_map(f), i));
            size_t loaded = series_count(series);
            if (loaded > 0)
                g_assert_cmpfloat(series_get(series, loaded - 1).time, >, 0);
            total += loaded;
        }
        dp_autosave_retry(fixture_autosave(f));
    }
}

static void test_saves_and_loads_while_points_arrive(Fixture *f, gconstpointer data)
{
    for (int i = 0; i < TRAJECTORIES; i++)
        fixture_seed(f, 0.1, 0.2 * (i + 1));
    dp_player_stop(f->player);
    extend_all(f, STORED);
    run_until(f, STORED);

    fixture_restart(f);
    fixture_restart(f); /* with requests still in the queue */
    g_assert_true(dp_map_is_loading(fixture_map(f)));
    extend_all(f, WANTED);
    run_until(f, WANTED);
    dp_autosave_save_copy(fixture_autosave(f), data_path("copy.atlas"));
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_assert_cmpuint(count_saved_points(data_path("copy.atlas")), ==,
                     (guint64)TRAJECTORIES * WANTED);
    assert_points_exact(dp_map_get(fixture_map(f), 0), WANTED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/autosave/saves-and-loads-while-points-arrive",
                           test_saves_and_loads_while_points_arrive);
    return g_test_run();
}
