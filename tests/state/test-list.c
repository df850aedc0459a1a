/* The rows of the list of trajectories, Fill's groups, and what the rows say of their motions. */
#include "app/state/list/classifier.h"
#include "app/state/list/rows.h"
#include "atlas-fixture.h"

static guint count_rows(DpRows *rows)
{
    while (g_main_context_iteration(NULL, FALSE))
        ;
    return g_list_model_get_n_items(G_LIST_MODEL(rows));
}

static DpGroup *get_group(DpRows *rows, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(rows), position);
    g_assert_true(DP_IS_GROUP(item));
    return DP_GROUP(item);
}

static void add_group(Fixture *fixture, double angle)
{
    DpMap *map = fixture_map(fixture);
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_object_unref);
    for (int i = 0; i < 8; i++) {
        Motion *motion = motion_new_on_section(
            dp_map_get_model(map), dp_selection_get_integrator(fixture->selection),
            dp_map_get_energy(map), (PendulumPoint){angle, 0.1 * i}, NULL);
        g_ptr_array_add(members, dp_trajectory_new_numbered(motion, dp_map_next_number(map) + i));
    }
    dp_group_form(map, (DpTrajectory **)members->pdata, members->len);
    dp_document_add(fixture->document, map, (DpTrajectory **)members->pdata, members->len);
}

static void check_folding_and_removal(Fixture *fixture)
{
    g_autoptr(DpRows) rows = dp_rows_new(fixture->selection);
    DpMap *map = fixture_map(fixture);
    guint size = dp_map_get_size(map);
    g_assert_cmpuint(count_rows(rows), ==, 2);
    g_assert_cmpuint(get_group(rows, 1)->members->len, ==, size - 1);

    dp_selection_set_trajectory(fixture->selection, dp_map_get(map, 5));
    g_assert_cmpuint(count_rows(rows), ==, 3);

    dp_document_remove_group(fixture->document, map, get_group(rows, 1));
    g_assert_cmpuint(dp_map_get_size(map), ==, 1);
    g_assert_cmpuint(count_rows(rows), ==, 1);
    dp_history_undo(dp_document_get_history(fixture->document));
    g_assert_cmpuint(dp_map_get_size(map), ==, size);
    g_assert_cmpuint(count_rows(rows), ==, 2);

    dp_group_set_visible(get_group(rows, 1), FALSE);
    for (guint i = 0; i < size; i++)
        g_assert_cmpint(dp_map_shows(map, dp_map_get(map, i)), ==, i == 0);
    dp_rows_set_open(rows, get_group(rows, 1), TRUE);
    g_assert_cmpuint(count_rows(rows), ==, size + 1);
}

static void test_groups(Fixture *fixture, gconstpointer data)
{
    fixture_seed(fixture, 0, 0.5);
    dp_player_stop(fixture->player);
    add_group(fixture, 0.1);
    check_folding_and_removal(fixture);

    guint size = dp_map_get_size(fixture_map(fixture));
    fixture_restart(fixture);
    fixture_wait_for_loading(fixture);
    g_autoptr(DpRows) rows = dp_rows_new(fixture->selection);
    g_assert_cmpuint(count_rows(rows), ==, size + 1);
    g_assert_false(dp_group_is_visible(get_group(rows, 1)));
    add_group(fixture, 0.2);
    g_assert_cmpuint(count_rows(rows), ==, size + 2);
    g_assert_cmpuint(get_group(rows, size + 1)->number, ==, 2);
}

static void test_kinds(Fixture *fixture, gconstpointer data)
{
    static const struct {
        double energy, angle, momentum;
        const char *kind;
    } cases[] = {
        {1, 0, -0.5, "regular"},    {1, 0.33, 0.17, "regular, island of 5"},
        {1, 0, 1, "chaotic"},       {9.7, 3.05, -2.7, "regular, island of 2"},
        {4.5, 0.5, 0.5, "chaotic"},
    };
    g_autoptr(DpClassifier) classifier = dp_classifier_new(fixture->selection);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        dp_selection_set_energy(fixture->selection, cases[i].energy, NULL);
        DpTrajectory *trajectory = fixture_seed(fixture, cases[i].angle, cases[i].momentum);
        g_autofree char *kind = NULL;
        WAIT_UNTIL(fixture, (kind = dp_classifier_describe(classifier, trajectory)));
        g_assert_cmpstr(kind, ==, cases[i].kind);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/list/groups", test_groups);
    fixture_add_test("/list/kinds", test_kinds);
    return g_test_run();
}
