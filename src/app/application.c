#include "app/application.h"
#include "app/state/atlas/autosave.h"
#include "app/state/signals.h"
#include "app/ui/platform/platform.h"
#include "app/ui/window/window.h"
#include "base/failure.h"
#include "base/number.h"
#include "core/methods/motion.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <math.h>

enum {
    EXIT_BAD_INPUT = 2,
    CARRY_ON = -1
};

struct _DpApplication {
    AdwApplication parent_instance;
    DpWorkspace *workspace;
    gboolean options_parsed;
};

G_DEFINE_FINAL_TYPE(DpApplication, dp_application, ADW_TYPE_APPLICATION)

static GtkWindow *get_window(DpApplication *self)
{
    return gtk_application_get_active_window(GTK_APPLICATION(self));
}

static gboolean close_window(gpointer application)
{
    if (get_window(application))
        gtk_window_close(get_window(application));
    return G_SOURCE_CONTINUE;
}

static void quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    close_window(application);
}

static void about(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    adw_show_about_window(
        get_window(application), "application-name", g_get_application_name(), "application-icon",
        APP_ID, "version", PROJECT_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
        _("A laboratory for the double pendulum and its Poincaré map, after the ideas of Wolfgang "
          "Foerster’s DoublePendulum and Martin Kraus’s LiveGraphics3D pendulums."),
        NULL);
}

static void apply_style(DpApplication *self)
{
    g_autofree char *style = g_settings_get_string(self->workspace->settings, "style");
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
    if (g_str_equal(style, "light"))
        scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
    else if (g_str_equal(style, "dark"))
        scheme = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

static void startup(GApplication *application)
{
    static const GActionEntry actions[] = {{"quit", quit}, {"about", about}};
    DpApplication *self = DP_APPLICATION(application);
    G_APPLICATION_CLASS(dp_application_parent_class)->startup(application);

    dp_platform_choose_renderer(gdk_display_get_default());
    gtk_window_set_default_icon_name(APP_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gtk_application_set_accels_for_action(GTK_APPLICATION(self), "app.quit",
                                          (const char *[]){"<Control>q", "<Control>w", NULL});
    g_unix_signal_add(SIGINT, close_window, self);
    g_unix_signal_add(SIGTERM, close_window, self);
    g_unix_signal_add(SIGHUP, close_window, self);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then a failed write, like a full disk */

    g_autoptr(GSettings) settings = dp_platform_open_settings();
    self->workspace = dp_workspace_new(settings);
    self->workspace->autosave = dp_autosave_new(
        self->workspace->selection, self->workspace->settings, self->workspace->notifier);
    dp_observe(settings, "changed::style", apply_style, self);
    apply_style(self);
}

static void shut_down(GApplication *application)
{
    DpApplication *self = DP_APPLICATION(application);
    dp_autosave_flush(self->workspace->autosave);
    g_clear_object(&self->workspace);
    G_APPLICATION_CLASS(dp_application_parent_class)->shutdown(application);
}

static void activate(GApplication *application)
{
    DpApplication *self = DP_APPLICATION(application);
    if (!dp_autosave_get_path(self->workspace->autosave))
        dp_autosave_resume(self->workspace->autosave);
    if (!get_window(self)) {
        dp_window_new(GTK_APPLICATION(self), self->workspace);
        PendulumError warning;
        if (!kernel_check_speed(&warning))
            dp_notify(self->workspace->notifier, _("Warning: %s"), warning.message);
    }
    gtk_window_present(get_window(self));
}

/* `energy` is NaN and `atlas` NULL if they are not given. */
static gboolean read_arguments(GVariantDict *options, double *energy, const char **atlas,
                               GError **error)
{
    g_autofree const char **paths = NULL;
    g_variant_dict_lookup(options, G_OPTION_REMAINING, "^a&ay", &paths);
    *atlas = paths ? paths[0] : NULL;
    *energy = NAN;
    if (*atlas && paths[1])
        return fail(error, FAILURE_BAD_INPUT, _("%u atlases were named, but the window shows one"),
                    g_strv_length((char **)paths));

    const char *text;
    return !g_variant_dict_lookup(options, "energy", "&s", &text) ||
           number_parse(text, "--energy", energy, error);
}

static gboolean apply_arguments(DpApplication *self, GApplicationCommandLine *line, GError **error)
{
    double energy;
    const char *atlas;
    if (!read_arguments(g_application_command_line_get_options_dict(line), &energy, &atlas, error))
        return FALSE;

    if (atlas) {
        g_autofree char *path =
            g_canonicalize_filename(atlas, g_application_command_line_get_cwd(line));
        if (!dp_autosave_open(self->workspace->autosave, path, error))
            return FALSE;
    } else if (!dp_autosave_get_path(self->workspace->autosave)) {
        dp_autosave_resume(self->workspace->autosave);
    }
    return isnan(energy) || dp_selection_set_energy(self->workspace->selection, energy, error);
}

static int command_line(GApplication *application, GApplicationCommandLine *line)
{
    g_autoptr(GError) error = NULL;
    if (!apply_arguments(DP_APPLICATION(application), line, &error)) {
        g_application_command_line_printerr(line, "%s: %s\n", g_get_prgname(), error->message);
        return EXIT_BAD_INPUT;
    }
    g_application_activate(application);
    if (g_variant_dict_contains(g_application_command_line_get_options_dict(line), "energy"))
        g_action_group_activate_action(G_ACTION_GROUP(get_window(DP_APPLICATION(application))),
                                       "system", g_variant_new_string("double"));
    return EXIT_SUCCESS;
}

/* All that can be found wrong without a display. The upper limit of the energy depends on the model
 * that the atlas turns out to show. */
static gboolean check_arguments(GVariantDict *options, GError **error)
{
    PendulumError reason;
    if (!kernel_check(&reason))
        return fail_with_reason(error, &reason);

    double energy;
    const char *path;
    if (!read_arguments(options, &energy, &path, error))
        return FALSE;
    if (energy < 0)
        return fail(error, FAILURE_BAD_INPUT, _("--energy is %g, but must be 0 or more"), energy);
    g_autoptr(Atlas) atlas = path ? atlas_open(path, ATLAS_READ, error) : NULL;
    return atlas || !path;
}

static int handle_local_options(GApplication *application, GVariantDict *options)
{
    DP_APPLICATION(application)->options_parsed = TRUE;
    g_autoptr(GError) error = NULL;
    if (!check_arguments(options, &error)) {
        g_printerr("%s: %s\n", g_get_prgname(), error->message);
        return EXIT_BAD_INPUT;
    }
    if (!g_variant_dict_contains(options, "version"))
        return CARRY_ON;
    g_print("%s %s, kernel %s\n", g_get_prgname(), PROJECT_VERSION, pendulum_kernel_name());
    return EXIT_SUCCESS;
}

/* GApplication's own status for an unknown option is 1. */
static gboolean local_command_line(GApplication *application, char ***arguments, int *status)
{
    gboolean handled = G_APPLICATION_CLASS(dp_application_parent_class)
                           ->local_command_line(application, arguments, status);
    if (!DP_APPLICATION(application)->options_parsed)
        *status = EXIT_BAD_INPUT;
    return handled;
}

static void dp_application_class_init(DpApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
    application_class->startup = startup;
    application_class->shutdown = shut_down;
    application_class->activate = activate;
    application_class->command_line = command_line;
    application_class->local_command_line = local_command_line;
    application_class->handle_local_options = handle_local_options;
}

static void dp_application_init(DpApplication *self)
{
    static const GOptionEntry options[] = {
        {"energy", .arg = G_OPTION_ARG_STRING, .description = N_("Show the map of this energy"),
         .arg_description = "E"},
        {"version", .arg = G_OPTION_ARG_NONE, .description = N_("Print the version")},
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_description = N_("[ATLAS]")},
        {0},
    };
    g_application_add_main_option_entries(G_APPLICATION(self), options);
}

DpWorkspace *dp_application_get_workspace(DpApplication *self)
{
    return self->workspace;
}

DpApplication *dp_application_new(void)
{
    return g_object_new(DP_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                        G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
