/* Saving and loading beside the main loop and the workers, for ThreadSanitizer to watch. */
#include "app/state/atlas/thumbnail.h"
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

static void count_thumbnail(GObject *source, GAsyncResult *result, gpointer count)
{
    cairo_surface_t *image = dp_thumbnail_finish(result);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 64);
    cairo_surface_destroy(image);
    ++*(int *)count;
}

static void test_draws_thumbnails_while_points_arrive(Fixture *f, gconstpointer data)
{
    fixture_seed(f, 0.1, 0.2);
    int drawn = 0;
    for (int i = 1; i <= 10; i++) {
        dp_thumbnail_make(NULL, fixture_map(f), &(DpThumbnailStyle){64, 64}, NULL, count_thumbnail,
                          &drawn);
        WAIT_UNTIL(f, drawn == i);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/autosave/saves-and-loads-while-points-arrive",
                           test_saves_and_loads_while_points_arrive);
    fixture_add_atlas_test("/autosave/thumbnails-while-points-arrive",
                           test_draws_thumbnails_while_points_arrive);
    return g_test_run();
}
