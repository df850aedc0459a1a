#include "fixture.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

static GSettings *open_default_settings(void)
{
    GSettingsSchemaSource *source =
        g_settings_schema_source_new_from_directory(SCHEMA_DIR, NULL, TRUE, NULL);
    g_autoptr(GSettingsSchema) schema =
        g_settings_schema_source_lookup(source, "org.doublependulum.Explorer", FALSE);
    g_settings_schema_source_unref(source);
    g_autoptr(GSettingsBackend) backend = g_memory_settings_backend_new();
    return g_settings_new_full(schema, backend, NULL);
}

static void keep_message(Fixture *fixture, const char *message)
{
    g_free(fixture->message);
    fixture->message = g_strdup(message);
}

static void start_workspace(Fixture *fixture, GSettings *settings)
{
    fixture->workspace = dp_workspace_new(settings);
    fixture->document = fixture->workspace->document;
    fixture->selection = fixture->workspace->selection;
    fixture->player = dp_selection_get_player(fixture->selection);
    g_signal_connect_swapped(fixture->workspace->notifier, "message", G_CALLBACK(keep_message),
                             fixture);
}

void fixture_renew_workspace(Fixture *fixture)
{
    g_autoptr(GSettings) settings = g_object_ref(fixture->workspace->settings);
    g_assert_finalize_object(fixture->workspace);
    start_workspace(fixture, settings);
}

static void set_up(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GSettings) settings = open_default_settings();
    start_workspace(fixture, settings);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    g_assert_finalize_object(fixture->workspace);
    g_free(fixture->message);
}

void fixture_add_data_test(const char *path, FixtureTest *test, gconstpointer data)
{
    g_test_add(path, Fixture, data, set_up, test, tear_down);
}

void fixture_add_test(const char *path, FixtureTest *test)
{
    fixture_add_data_test(path, test, NULL);
}

void fixture_spin(Fixture *fixture)
{
    fixture->clock += G_USEC_PER_SEC / 60;
    dp_player_tick(fixture->player, fixture->clock);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(100);
}

DpMap *fixture_map(Fixture *fixture)
{
    return dp_selection_get_map(fixture->selection);
}

const DpFrame *fixture_frame(Fixture *fixture)
{
    return dp_player_get_frame(fixture->player);
}

DpTrajectory *fixture_seed(Fixture *fixture, double angle, double momentum)
{
    dp_selection_seed(fixture->selection, (PendulumPoint){angle, momentum});
    DpTrajectory *trajectory = dp_selection_get_trajectory(fixture->selection);
    WAIT_UNTIL(fixture, !dp_trajectory_is_computing(trajectory));
    return trajectory;
}
