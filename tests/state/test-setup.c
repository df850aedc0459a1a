/* Changing the model live, named models, real time, and the zoom history that an atlas keeps. */
#include "app/state/systems/systems.h"
#include "atlas-fixture.h"

#include <math.h>
#include <stdio.h>

static void set_parameter(Fixture *fixture, int parameter, double value)
{
    Model model = *dp_selection_get_model(fixture->selection);
    model_set(&model, parameter, value);
    g_assert_true(dp_selection_adjust_model(fixture->selection, &model, NULL));
}

static double get_energy(Fixture *fixture)
{
    return dp_map_get_energy(fixture_map(fixture));
}

/* The largest potential energy is 2g((m1 + m2)l1 + m2 l2). */
static void test_energy_keeps_its_ratio(Fixture *fixture, gconstpointer data)
{
    dp_selection_set_energy(fixture->selection, 1.9, NULL);
    set_parameter(fixture, PARAMETER_mass2, 10);
    g_assert_cmpfloat_with_epsilon(get_energy(fixture), 1.9 * 42 / 6, 1e-12);
    set_parameter(fixture, PARAMETER_gravity, 0);
    g_assert_cmpfloat_with_epsilon(get_energy(fixture), 1.9 * 42 / 6, 1e-12);
    set_parameter(fixture, PARAMETER_gravity, 2);
    g_assert_cmpfloat_with_epsilon(get_energy(fixture), 1.9 * 84 / 6, 1e-12);

    g_settings_set_boolean(fixture->workspace->settings, "keep-energy-ratio", FALSE);
    PendulumState pose = fixture_frame(fixture)->state;
    set_parameter(fixture, PARAMETER_length1, 3);
    g_assert_cmpfloat(fixture_frame(fixture)->state.theta1, ==, pose.theta1);
}

static void test_sliders_lead_back_to_the_same_map(Fixture *fixture, gconstpointer data)
{
    static const PendulumState poses[] = {
        {1, -2}, {3.1, 0.1}, {0.1, 0.2, 3, -1}, {1e-4}, {0, 0, 1}};
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (size_t i = 0; i < G_N_ELEMENTS(poses); i++) {
        dp_selection_set_pose(fixture->selection, &poses[i], NULL);
        double energy = get_energy(fixture);
        for (int move = 0; move < 300; move++) {
            set_parameter(fixture, g_rand_int_range(random, 0, MODEL_BASIC_PARAMETER_COUNT),
                          pow(20, g_rand_double_range(random, -1, 1)));
            g_assert_cmpfloat_with_epsilon(fixture_frame(fixture)->energy / get_energy(fixture), 1,
                                           1e-12);
        }
        for (int parameter = 0; parameter < MODEL_BASIC_PARAMETER_COUNT; parameter++)
            set_parameter(fixture, parameter, 1);
        g_assert_cmpfloat(get_energy(fixture), ==, energy);
    }
}

static void test_named_models(Fixture *fixture, gconstpointer data)
{
    static const char name[] = "../<b>Ünal’s</b> 100% rig";
    Model model = {2, 0.5, 0.3, 0.2, 9.81, .friction1 = 1e-3};
    g_autofree char *unnamed =
        dp_model_library_describe(fixture->workspace->models, &(Model){1, 3, 1, 1, 1});
    g_assert_cmpstr(unnamed, ==, "Mass\u00a02\u00a0=\u00a03");
    g_assert_false(dp_model_library_save(fixture->workspace->models, "", &model, NULL));
    g_assert_true(dp_model_library_save(fixture->workspace->models, name, &model, NULL));

    fixture_restart(fixture);
    DpModelLibrary *models = fixture->workspace->models;
    Model damped = {1, 7, 1, 1, 1, .friction1 = 0.1}, its_map = model_without_friction(&damped);
    g_assert_true(dp_model_library_save(models, "Damped", &damped, NULL));
    g_autofree char *heading = dp_model_library_describe(models, &its_map);
    g_assert_cmpstr(heading, ==, "Damped");
    g_assert_null(dp_model_library_find(models, &its_map));
    g_assert_true(dp_model_library_delete(models, dp_model_library_find(models, &damped), NULL));

    model.section = PENDULUM_SECTION_THETA1;
    g_assert_cmpstr(dp_model_library_find(models, &model)->name, ==, name);
    guint count = dp_model_library_list(models)->len;
    model.mass1 = 3;
    g_assert_true(dp_model_library_save(models, name, &model, NULL));
    g_assert_cmpuint(dp_model_library_list(models)->len, ==, count);

    g_autofree char *folder = g_path_get_dirname(dp_model_library_find(models, &model)->path);
    g_autofree char *broken = g_build_filename(folder, "Broken.ini", NULL);
    g_assert_true(g_file_set_contents(broken, "mass1 = -1\n", -1, NULL));
    g_assert_true(dp_model_library_delete(models, dp_model_library_find(models, &model), NULL));
    g_assert_null(dp_model_library_find(models, &model));
    g_assert_nonnull(strstr(fixture->message, "“Broken” cannot be read: mass1 is -1"));
    g_assert_cmpint(remove(broken), ==, 0);
    g_assert_cmpint(remove(folder), ==, 0);
}

/* The pace of the default pendulum is about 3, so it would be further on. */
static void test_real_time(Fixture *fixture, gconstpointer data)
{
    DpWorkspace *workspace = fixture->workspace;
    g_autoptr(DpSystems) systems =
        dp_systems_new(fixture->selection, workspace->settings, workspace->notifier);
    g_settings_set_boolean(workspace->settings, "si-units", TRUE);
    dp_selection_toggle(fixture->selection);
    dp_player_tick(fixture->player, G_USEC_PER_SEC);
    for (int frame = 1; frame <= 20; frame++) {
        while (engine_job_count(dp_document_get_engine(fixture->document)) > 0)
            g_main_context_iteration(NULL, TRUE);
        dp_player_tick(fixture->player, G_USEC_PER_SEC + frame * G_USEC_PER_SEC / 20);
    }
    g_assert_cmpfloat_with_epsilon(fixture_frame(fixture)->time, 0.95, 1e-9);
}

static void test_zoom_history_is_kept(Fixture *fixture, gconstpointer data)
{
    static const Viewport views[] = {{-0.5, 0.5, -1, 1}, {0, 0.4, 0, 0.5}, {0.3, 0.35, 0.1, 0.2}};
    for (int energy = 1; energy <= 2; energy++) {
        dp_selection_set_energy(fixture->selection, energy, NULL);
        fixture_seed(fixture, 0, 0.5);
        for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
            dp_map_zoom_to(fixture_map(fixture), &views[i], TRUE);
    }
    fixture_restart(fixture);
    fixture_wait_for_loading(fixture);
    for (int energy = 2; energy >= 1; energy--) {
        dp_selection_set_energy(fixture->selection, energy, NULL);
        for (size_t i = G_N_ELEMENTS(views); i-- > 0;) {
            g_assert_true(viewport_equal(dp_map_get_viewport(fixture_map(fixture)), &views[i]));
            dp_map_zoom_back(fixture_map(fixture));
        }
        g_assert_false(dp_map_is_zoomed(fixture_map(fixture)));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/setup/energy-keeps-its-ratio", test_energy_keeps_its_ratio);
    fixture_add_test("/setup/sliders-lead-back", test_sliders_lead_back_to_the_same_map);
    fixture_add_atlas_test("/setup/named-models", test_named_models);
    fixture_add_test("/setup/real-time", test_real_time);
    fixture_add_atlas_test("/setup/zoom-history", test_zoom_history_is_kept);
    return g_test_run();
}
