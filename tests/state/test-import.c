#include "app/state/atlas/importer.h"
#include "atlas-fixture.h"

#include <math.h>

enum {
    POINTS = 40
};

static void put_doubles(GByteArray *file, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint64 bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = GUINT64_TO_LE(bits);
        g_byte_array_append(file, (const guint8 *)&bits, sizeof bits);
    }
}

/* Version 105, hidden and orange: POINTS valid points that no motion joins, and a damaged one. */
static void write_legacy(const char *name, double energy)
{
    Model model = model_default();
    PendulumState state;
    model_section_state(&model, energy, (PendulumPoint){0.1, 0.5}, &state, NULL);
    double head[21] = {state.theta1, state.theta2, state.omega1, state.omega2, [14] = energy};

    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8[]){105, 0, 0, 0, 0}, 5);
    put_doubles(file, head, G_N_ELEMENTS(head));
    g_byte_array_append(file, (const guint8[]){0xFF, 0x80, 0, 0, 0x02}, 5);
    for (int i = 0; i < POINTS; i++) {
        model_section_state(&model, energy, (PendulumPoint){0.01 * i, 0.2}, &state, NULL);
        put_doubles(file, (double[]){state.theta1, state.omega1, state.omega2}, 3);
    }
    put_doubles(file, (double[]){NAN, 0, 1}, 3);
    g_assert_true(g_file_set_contents(data_path(name), (const char *)file->data, file->len, NULL));
}

static void import(Fixture *f, const char *name)
{
    g_clear_pointer(&f->message, g_free);
    dp_autosave_set_notice(fixture_autosave(f), NULL);
    DpImporter *importer =
        dp_importer_new(f->selection, f->workspace->autosave, f->workspace->notifier);
    dp_importer_add(importer, (const char *[]){data_path(name), NULL});
    WAIT_UNTIL(f, f->message || dp_autosave_get_notice(fixture_autosave(f)));
    dp_importer_free(importer);
}

static void test_folder_comes_in_once_and_stays(Fixture *f, gconstpointer data)
{
    write_legacy("0.8.000", 0.8);
    write_legacy("2.5.000", 2.5);
    g_file_set_contents(data_path("0.8.001"), "i", 1, NULL);
    import(f, "");
    g_assert_cmpstr(f->message, ==, "Imported 2 trajectories. Skipped 2 damaged points.");
    g_assert_nonnull(strstr(dp_autosave_get_notice(fixture_autosave(f)), "0.8.001"));
    dp_history_undo(dp_document_get_history(f->document));
    g_assert_cmpuint(g_list_model_get_n_items(dp_document_get_maps(f->document)), ==, 0);
    dp_history_redo(dp_document_get_history(f->document));

    fixture_restart(f);
    import(f, "");
    g_assert_cmpstr(f->message, ==, "Imported 0 trajectories. 2 were here already.");
    fixture_wait_for_loading(f);
    DpTrajectory *imported = dp_map_get(fixture_map(f), 0);
    g_assert_cmpfloat(dp_map_get_energy(fixture_map(f)), ==, 0.8);
    g_assert_true(dp_trajectory_is_imported(imported));
    g_assert_false(dp_trajectory_get_visible(imported));
    g_assert_cmphex(dp_trajectory_get_color(imported), ==, 0xFF8000);
    g_assert_cmpuint(dp_trajectory_get_count(imported), ==, POINTS);
    g_assert_cmpuint(dp_trajectory_count_damaged(imported), ==, 1);
}

static void test_imports_never_grow(Fixture *f, gconstpointer data)
{
    write_legacy("0.8.000", 0.8);
    import(f, "0.8.000");
    DpTrajectory *imported = dp_map_get(fixture_map(f), 0);
    dp_document_compute_more(f->document, imported);
    g_assert_false(dp_trajectory_is_computing(imported));

    dp_selection_set_trajectory(f->selection, imported);
    dp_player_shift_speed(f->player, 6);
    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, fixture_frame(f)->crossings > POINTS);
    g_assert_true(fixture_seed(f, 0.1, 0.5) != imported);
    g_assert_cmpuint(dp_trajectory_get_count(imported), ==, POINTS);
}

static void test_recompute_and_undo(Fixture *f, gconstpointer data)
{
    write_legacy("0.8.000", 0.8);
    import(f, "0.8.000");
    fixture_seed(f, 0, 0.3);
    dp_document_recompute(f->document, dp_selection_get_map(f->selection), NULL);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(dp_map_get(fixture_map(f), 0)));
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    dp_history_undo(dp_document_get_history(f->document));
    fixture_restart(f);
    g_assert_true(dp_trajectory_is_imported(dp_map_get(fixture_map(f), 0)));

    dp_document_recompute(f->document, dp_selection_get_map(f->selection),
                          dp_map_get(fixture_map(f), 0));
    fixture_restart(f);
    DpTrajectory *own = dp_map_get(fixture_map(f), 0);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(own));
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 2);
    g_assert_false(dp_map_has_imports(fixture_map(f)));
    g_assert_cmphex(dp_trajectory_get_color(own), ==, 0xFF8000);
    assert_points_exact(own, POINTS + 1); /* the damaged point was a crossing too */
}

static void test_starts_come_whole_or_not_at_all(Fixture *f, gconstpointer data)
{
    g_file_set_contents(data_path("bad.csv"), "energy,theta1,L1\n1,0,0.5\n1,0,99\n", -1, NULL);
    import(f, "bad.csv");
    g_assert_nonnull(strstr(dp_autosave_get_notice(fixture_autosave(f)), "line 3"));
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 0);

    g_file_set_contents(data_path("good.csv"),
                        "energy,theta1,L1,crossings\n3,0,0.5,70\n2,0,1,30\n2,0,1,30\n", -1, NULL);
    import(f, "good.csv");
    g_assert_cmpstr(f->message, ==, "Imported 2 trajectories. 1 was here already.");
    WAIT_UNTIL(f, count_saved_points(default_atlas_path()) == 100);
    assert_points_exact(dp_map_get(fixture_map(f), 0), 70);
}

static void test_warnings_about_starts_show(Fixture *f, gconstpointer data)
{
    g_file_set_contents(data_path("other.csv"),
                        "theta1,theta2,p1,p2,mass2,crossings\npi/2,0,0,0,3,1\nTotal\n", -1, NULL);
    import(f, "other.csv");
    g_assert_cmpstr(f->message, ==, "Imported 1 trajectory.");
    g_assert_true(g_pattern_match_simple("*line 2: *--mass2 3\n*line 3: *Total*",
                                         dp_autosave_get_notice(fixture_autosave(f))));
}

static void test_imports_take_turns(Fixture *f, gconstpointer data)
{
    write_legacy("0.8.000", 0.8);
    write_legacy("2.5.000", 2.5);
    DpImporter *importer =
        dp_importer_new(f->selection, fixture_autosave(f), f->workspace->notifier);
    dp_importer_add(importer, (const char *[]){data_path("0.8.000"), NULL});
    dp_importer_add(importer, (const char *[]){data_path("2.5.000"), NULL});
    WAIT_UNTIL(f, g_list_model_get_n_items(dp_document_get_maps(f->document)) == 2);
    g_assert_cmpfloat(dp_map_get_energy(fixture_map(f)), ==, 2.5);

    /* One is under way, and one waits. */
    dp_importer_add(importer, (const char *[]){data_path(""), NULL});
    dp_importer_add(importer, (const char *[]){data_path(""), NULL});
    dp_importer_free(importer);
}

static void count_change(guint *count)
{
    ++*count;
}

/* Each release has an energy, and so a map, of its own. Lists learn of them all at once. */
static void test_a_grid_of_releases(Fixture *f, gconstpointer data)
{
    const guint side = 50;
    g_autoptr(GString) text = g_string_new("theta1,theta2,omega1,omega2,crossings\n");
    for (guint i = 0; i < side * side; i++)
        g_string_append_printf(text, "%ue-2,%ue-3,0,0,1\n", 1 + i / side, 301 + 7 * (i % side));
    g_file_set_contents(data_path("grid.csv"), text->str, -1, NULL);
    GListModel *maps = dp_document_get_maps(f->document);
    guint changes = 0;
    g_signal_connect_swapped(maps, "items-changed", G_CALLBACK(count_change), &changes);
    import(f, "grid.csv");
    g_assert_cmpuint(changes, ==, 1);
    g_signal_handlers_disconnect_by_data(maps, &changes);
    WAIT_UNTIL(f, engine_job_count(dp_document_get_engine(f->document)) == 0);
    dp_map_set_solo(fixture_map(f), dp_map_get(fixture_map(f), 0));

    fixture_restart(f);
    maps = dp_document_get_maps(f->document);
    g_assert_cmpuint(g_list_model_get_n_items(maps), ==, 0); /* the main loop has not waited */
    g_assert_false(dp_map_require_points(fixture_map(f), f->workspace->notifier));
    import(f, "grid.csv");
    g_assert_true(g_str_has_prefix(f->message, "Imported 0 "));
    g_assert_nonnull(dp_map_get_solo(fixture_map(f)));
    g_assert_cmpuint(g_list_model_get_n_items(maps), ==, (guint64)side * side);
    double energy = 0;
    for (guint i = 0; i < side * side; i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        g_assert_cmpfloat(dp_map_get_energy(map), >, energy);
        energy = dp_map_get_energy(map);
        g_assert_cmpuint(dp_map_count_points(map), ==, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/import/folder-comes-in-once-and-stays",
                           test_folder_comes_in_once_and_stays);
    fixture_add_atlas_test("/import/imports-never-grow", test_imports_never_grow);
    fixture_add_atlas_test("/import/recompute-and-undo", test_recompute_and_undo);
    fixture_add_atlas_test("/import/starts-come-whole-or-not-at-all",
                           test_starts_come_whole_or_not_at_all);
    fixture_add_atlas_test("/import/warnings-about-starts-show", test_warnings_about_starts_show);
    fixture_add_atlas_test("/import/imports-take-turns", test_imports_take_turns);
    fixture_add_atlas_test("/import/a-grid-of-releases", test_a_grid_of_releases);
    return g_test_run();
}
