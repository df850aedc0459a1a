#include "application.h"
#include "number.h"
#include "platform.h"
#include "signals.h"
#include "window.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

enum {
    EXIT_BAD_INPUT = 2,
    CARRY_ON = -1
};

struct _DpApplication {
    AdwApplication parent_instance;
    DpSession *session;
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
    g_autofree char *style = g_settings_get_string(dp_session_get_settings(self->session), "style");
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

    g_autoptr(GSettings) settings = dp_platform_open_settings();
    self->session = dp_session_new(settings);
    dp_observe(settings, "changed::style", apply_style, self);
    apply_style(self);
}

static void shut_down(GApplication *application)
{
    g_clear_object(&DP_APPLICATION(application)->session);
    G_APPLICATION_CLASS(dp_application_parent_class)->shutdown(application);
}

static void activate(GApplication *application)
{
    DpApplication *self = DP_APPLICATION(application);
    if (!get_window(self))
        dp_window_new(GTK_APPLICATION(self), self->session);
    gtk_window_present(get_window(self));
}

static int command_line(GApplication *application, GApplicationCommandLine *line)
{
    DpApplication *self = DP_APPLICATION(application);
    GVariantDict *options = g_application_command_line_get_options_dict(line);
    g_autoptr(GError) error = NULL;

    const char *text;
    double energy;
    if (g_variant_dict_lookup(options, "energy", "&s", &text) &&
        !(number_parse(text, "--energy", &energy, &error) &&
          dp_session_set_energy(self->session, energy, &error))) {
        g_application_command_line_printerr(line, "%s: %s\n", g_get_prgname(), error->message);
        return EXIT_BAD_INPUT;
    }
    g_application_activate(application);
    return EXIT_SUCCESS;
}

static int handle_local_options(GApplication *application, GVariantDict *options)
{
    PendulumError refusal;
    if (!pendulum_kernel_check(&refusal)) {
        g_printerr("%s: %s\n", g_get_prgname(), refusal.message);
        return EXIT_BAD_INPUT;
    }
    if (!g_variant_dict_contains(options, "version"))
        return CARRY_ON;
    g_print("%s %s, kernel %s\n", g_get_prgname(), PROJECT_VERSION, pendulum_kernel_name());
    return EXIT_SUCCESS;
}

static void dp_application_class_init(DpApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
    application_class->startup = startup;
    application_class->shutdown = shut_down;
    application_class->activate = activate;
    application_class->command_line = command_line;
    application_class->handle_local_options = handle_local_options;
}

static void dp_application_init(DpApplication *self)
{
    static const GOptionEntry options[] = {
        {"energy", .arg = G_OPTION_ARG_STRING, .description = N_("Show the map of this energy"),
         .arg_description = "E"},
        {"version", .arg = G_OPTION_ARG_NONE, .description = N_("Print the version")},
        {0},
    };
    g_application_add_main_option_entries(G_APPLICATION(self), options);
}

DpApplication *dp_application_new(void)
{
    return g_object_new(DP_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                        G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
