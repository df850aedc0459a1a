/* The backdrop, Fill and the slider's stops. */
#include "app/state/live/backdrop.h"
#include "app/state/live/filler.h"
#include "app/state/round-numbers.h"
#include "app/state/view-text.h"
#include "fixture.h"

#include <math.h>

static guint count_jobs(Fixture *fixture)
{
    return engine_job_count(dp_document_get_engine(fixture->document));
}

static double layer_energy(DpBackdrop *backdrop)
{
    const BackdropLayer *backdrop_layer = dp_backdrop_get_layer(backdrop);
    return backdrop_layer ? backdrop_layer_get_region(backdrop_layer)->energy : -1;
}

static void test_backdrop_refines_and_rests(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpBackdrop) backdrop =
        dp_backdrop_new(fixture->selection, fixture->workspace->settings);
    g_assert_cmpuint(count_jobs(fixture), ==, 0);
    dp_backdrop_set_visible(backdrop, TRUE);
    WAIT_UNTIL(fixture, layer_energy(backdrop) == 1);
    size_t coarse = backdrop_layer_count_points(dp_backdrop_get_layer(backdrop));
    g_assert_cmpuint(coarse, >, 3000);

    WAIT_UNTIL(fixture, !dp_backdrop_is_busy(backdrop));
    g_assert_cmpuint(backdrop_layer_count_points(dp_backdrop_get_layer(backdrop)), >, 5 * coarse);
    g_assert_cmpuint(count_jobs(fixture), ==, 0);
    g_autoptr(Scene) exported = dp_workspace_make_scene(fixture->workspace);
    g_assert_null(backdrop_layer_find_beneath(exported));

    dp_backdrop_set_visible(backdrop, FALSE);
    dp_backdrop_set_visible(backdrop, TRUE);
    g_assert_false(dp_backdrop_is_busy(backdrop));
    g_settings_set_boolean(fixture->workspace->settings, "backdrop", FALSE);
    WAIT_UNTIL(fixture, !dp_backdrop_get_layer(backdrop));
    dp_selection_set_energy(fixture->selection, 2, NULL);
    g_assert_cmpuint(count_jobs(fixture), ==, 0);
}

static void test_backdrop_follows_a_steady_drag(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpBackdrop) backdrop =
        dp_backdrop_new(fixture->selection, fixture->workspace->settings);
    dp_backdrop_set_visible(backdrop, TRUE);
    double energy = 1, shown = -1;
    for (guint layers = 0; layers < 5; fixture_spin(fixture)) {
        dp_selection_set_energy(fixture->selection, energy += 1e-5, NULL);
        g_assert_cmpuint(count_jobs(fixture), ==, 0);
        g_assert_cmpfloat(layer_energy(backdrop), >=, shown);
        layers += layer_energy(backdrop) > shown;
        shown = layer_energy(backdrop);
    }
    WAIT_UNTIL(fixture, layer_energy(backdrop) == energy);
}

static void test_backdrop_remembers_views(Fixture *fixture, gconstpointer data)
{
    DpBackdrop *backdrop = fixture->workspace->backdrop;
    dp_selection_set_energy(fixture->selection, 0.05, NULL);
    dp_backdrop_set_visible(backdrop, TRUE);
    WAIT_UNTIL(fixture, !dp_backdrop_is_busy(backdrop));
    g_autoptr(BackdropLayer) whole = backdrop_layer_ref(dp_backdrop_get_layer(backdrop));

    dp_map_zoom_to(fixture_map(fixture), &(Viewport){0.05, 0.056, 0.1, 0.111}, TRUE);
    g_assert_true(dp_backdrop_get_layer(backdrop) == whole);
    g_assert_true(dp_backdrop_is_busy(backdrop));
    WAIT_UNTIL(fixture, dp_backdrop_get_layer(backdrop) != whole);
    g_assert_true(dp_backdrop_get_overview(backdrop) == whole);

    dp_map_zoom_back(fixture_map(fixture));
    g_assert_true(dp_backdrop_get_layer(backdrop) == whole);
    g_assert_cmpuint(count_jobs(fixture), ==, 0);

    dp_map_zoom_to(fixture_map(fixture), &(Viewport){0, 1e-11, 0, 1e-11}, TRUE);
    g_assert_null(dp_backdrop_get_layer(backdrop));
    g_assert_cmpuint(count_jobs(fixture), ==, 0);
}

static void test_typed_views(Fixture *fixture, gconstpointer data)
{
    static const char *const SAME[] = {"0.25,0.5,-1,1.5", " 0,25; 0,5; -1; 1,5",
                                       "1/4, 1/2, -1, 3/2"};
    Viewport view;
    for (size_t i = 0; i < G_N_ELEMENTS(SAME); i++) {
        g_assert_true(dp_view_parse(SAME[i], &view, NULL));
        g_assert_true(viewport_equal(&view, &(Viewport){0.25, 0.5, -1, 1.5}));
    }
    g_assert_false(dp_view_parse("0,25,0,5,-1,1,5", &view, NULL));
    g_assert_false(dp_view_parse("0,1,x,1", &view, NULL));
    g_autofree char *deep = dp_view_format(&(Viewport){0.4805812345, 0.4805812456, -1, 1});
    g_assert_cmpstr(deep, ==, "0.4805812345,0.4805812456,-1,1");

    DpNamedViews *views = fixture->workspace->named_views;
    const Viewport bad[] = {{1, 0, 0, 1}, {5, 6, 0, 1}, {0, NAN, 0, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(dp_named_views_zoom_to(views, &bad[i], NULL));
    g_assert_false(dp_map_is_zoomed(fixture_map(fixture)));
    g_assert_true(dp_named_views_zoom_to(views, &(Viewport){0, 99, 0, 1}, NULL));
    g_assert_cmpfloat(dp_map_get_viewport(fixture_map(fixture))->x_min, ==, 0);
    g_assert_cmpfloat(dp_map_get_viewport(fixture_map(fixture))->x_max, <, 2);
}

static void test_named_views(Fixture *fixture, gconstpointer data)
{
    DpNamedViews *views = fixture->workspace->named_views;
    const Viewport view = {0.1, 0.2, 0.3, 0.4};
    Model heavy = model_default(), usual = model_default();
    model_set(&heavy, model_find_parameter("inertia2"), 0.3);
    dp_selection_set_model(fixture->selection, &heavy, NULL);
    dp_selection_set_energy(fixture->selection, 3, NULL);
    dp_named_views_keep(views, "it's <b>");
    dp_named_views_zoom_to(views, &view, NULL);
    dp_named_views_keep(views, "it's <b>");
    dp_selection_set_model(fixture->selection, &usual, NULL);
    dp_named_views_keep(views, "other");
    g_assert_cmpuint(dp_named_views_get_all(views)->len, ==, 2);

    /* The atlas keeps the note's text. */
    DpNotes *notes = dp_document_get_notes(fixture->document);
    g_autofree char *text = g_strdup(dp_notes_get(notes, "views"));
    dp_notes_set(notes, "views", "[('damaged', 3)]");
    g_assert_cmpuint(dp_named_views_get_all(views)->len, ==, 0);
    dp_notes_set(notes, "views", text);

    dp_named_views_visit(views, 0);
    g_assert_true(dp_map_matches(fixture_map(fixture), &heavy, 3));
    g_assert_true(viewport_equal(dp_map_get_viewport(fixture_map(fixture)), &view));
    dp_named_views_forget(views, 0);
    g_assert_cmpuint(dp_named_views_get_all(views)->len, ==, 1);
    g_assert_cmpstr(g_array_index(dp_named_views_get_all(views), NamedView, 0).name, ==, "other");
}

static guint fill(Fixture *fixture)
{
    DpFiller *filler = fixture->workspace->filler;
    dp_filler_start(filler);
    WAIT_UNTIL(fixture, !dp_filler_is_busy(filler));
    return dp_map_get_size(fixture_map(fixture));
}

static void test_fill_is_one_step_and_minds_the_map(Fixture *fixture, gconstpointer data)
{
    dp_selection_set_energy(fixture->selection, 0.01, NULL);
    DpMap *map = fixture_map(fixture);
    guint size = fill(fixture);
    g_assert_cmpuint(size, >, 30);
    g_assert_cmpuint(dp_map_count_points(map), ==, (size_t)2000 * size);
    g_autofree char *last_name = g_strdup_printf("%u", size);
    g_assert_cmpstr(dp_trajectory_get_name(dp_map_get(map, size - 1)), ==, last_name);

    /* Blind to the first, a second Fill would choose the same starts and add none. */
    g_assert_cmpuint(fill(fixture), >, size + 10);
    dp_history_undo(dp_document_get_history(fixture->document));
    g_assert_cmpuint(dp_map_get_size(map), ==, size);
    dp_history_undo(dp_document_get_history(fixture->document));
    g_assert_cmpuint(dp_map_get_size(map), ==, 0);
}

static void test_fill_after_a_zoom_then_cancel(Fixture *fixture, gconstpointer data)
{
    dp_selection_set_energy(fixture->selection, 0.01, NULL);
    DpMap *map = fixture_map(fixture);
    Viewport view = {0.01, 0.04, 0, 0.1};
    dp_map_zoom_to(map, &view, TRUE);
    DpFiller *filler = fixture->workspace->filler;
    dp_filler_start(filler);
    WAIT_UNTIL(fixture, dp_map_get_size(map) > 0);

    for (guint i = 0; i < dp_map_get_size(map); i++) {
        PendulumPoint start;
        motion_start_point(dp_trajectory_get_motion(dp_map_get(map, i)), &start);
        g_assert_true(viewport_contains(&view, start));
    }
    g_assert_cmpuint(dp_trajectory_get_target(dp_map_get(map, 0)), >, 4000);
    dp_filler_cancel(filler);
    g_assert_false(dp_filler_is_busy(filler));
    g_assert_cmpuint(count_jobs(fixture), ==, 0);
}

static void test_fill_that_adds_nothing(Fixture *fixture, gconstpointer data)
{
    DpFiller *filler = fixture->workspace->filler;
    dp_filler_start(filler);
    dp_selection_set_energy(fixture->selection, 0, NULL);
    g_assert_cmpuint(count_jobs(fixture), ==, 0);
    g_assert_cmpuint(fill(fixture), ==, 0);
    g_assert_nonnull(strstr(fixture->message, "at rest"));

    dp_selection_set_energy(fixture->selection, 1, NULL);
    dp_map_zoom_to(fixture_map(fixture), &(Viewport){1, 1.05, 1.9, 2}, TRUE);
    g_assert_cmpuint(fill(fixture), ==, 0);
    g_assert_nonnull(strstr(fixture->message, "no gaps"));
    g_assert_false(dp_history_can_undo(dp_document_get_history(fixture->document)));
    dp_filler_start(filler); /* to be under way when the workspace ends */
}

static void test_stops(void)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(marks, &(double){1.4307}, 1);
    g_assert_cmpfloat(dp_nearest_stop(0.00333, marks, 0.05), ==, 0.0033);
    g_assert_cmpfloat(dp_nearest_stop(9.6, marks, 0.05), ==, 10);
    g_assert_cmpfloat(dp_nearest_stop(9.68, marks, 0), ==, 9.7);
    g_assert_cmpfloat(dp_nearest_stop(1.33, marks, 0.05), ==, 1.4307);
    g_assert_cmpfloat(dp_next_stop(1, marks, -1, FALSE), ==, 0.99);
    g_assert_cmpfloat(dp_next_stop(1.4, marks, 1, FALSE), ==, 1.4307);
    g_assert_cmpfloat(dp_next_stop(1.4307, marks, 1, TRUE), ==, 2);
    g_assert_cmpfloat(dp_next_stop(50000, marks, 1, TRUE), ==, 1e5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/backdrop/refines-and-rests", test_backdrop_refines_and_rests);
    fixture_add_test("/backdrop/steady-drag", test_backdrop_follows_a_steady_drag);
    fixture_add_test("/backdrop/remembers", test_backdrop_remembers_views);
    fixture_add_test("/views/typed", test_typed_views);
    fixture_add_test("/views/named", test_named_views);
    fixture_add_test("/fill/one-step", test_fill_is_one_step_and_minds_the_map);
    fixture_add_test("/fill/zoom-and-cancel", test_fill_after_a_zoom_then_cancel);
    fixture_add_test("/fill/nothing", test_fill_that_adds_nothing);
    g_test_add_func("/slider/stops", test_stops);
    return g_test_run();
}
