#include "app/ui/window/shortcuts.h"
#include "app/state/systems/systems.h"

/* Unlike an application's accelerators, these leave a key to the text field that wants it. */
static const struct {
    const char *trigger, *action;
} SHORTCUTS[] = {
    {"F5|<Control>space", "win.play"},
    {"<Control>r", "win.reset"},
    {"period|greater", "win.faster"},
    {"comma|less", "win.slower"},
    {"<Control>z", "win.undo"},
    {"<Control><Shift>z|<Control>y", "win.redo"},
    {"Delete", "win.remove"},
    {"<Control>m", "win.mirror"},
    {"<Control>p", "win.more-points"},
    {"<Control>b", "win.backdrop"},
    {"<Control>f", "win.fill"},
    {"<Control>n", "win.new-atlas"},
    {"<Control>o", "win.open-atlas"},
    {"<Control><Shift>s", "win.save-copy"},
    {"<Control>e", "win.export-figure"},
    {"<Control><Shift>e", "win.export-points"},
    {"<Control><Shift>f", "win.export-film"},
    {"<Control>c", "win.copy-picture"},
    {"<Control><Shift>c", "win.copy-command"},
    {"<Control>i", "win.find-orbit"},
    {"F9", "win.analysis-panel"},
    {"F1", "app.tour"},
};

static gboolean wants_space(GtkWidget *focus)
{
    return focus && (GTK_IS_EDITABLE(focus) || GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus) ||
                     GTK_IS_SWITCH(focus) || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER));
}

static gboolean on_space(GtkWidget *window, GVariant *arguments, gpointer user_data)
{
    /* A view that plays something of its own has the action "view.play". */
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    return !wants_space(focus) &&
           ((focus && gtk_widget_activate_action(focus, "view.play", NULL)) ||
            gtk_widget_activate_action(window, "win.play", NULL));
}

static void add_shortcut(GtkEventController *keys, const char *trigger, GtkShortcutAction *action)
{
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), action));
}

void dp_shortcuts_add(GtkWindow *window)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++)
        add_shortcut(keys, SHORTCUTS[i].trigger, gtk_named_action_new(SHORTCUTS[i].action));
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new_with_arguments(
                gtk_keyval_trigger_new(GDK_KEY_1 + system, GDK_CONTROL_MASK),
                gtk_named_action_new("win.system"), "s", dp_system_name(system)));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);

    /* Captured, or a row of the list would take it. */
    GtkEventController *space = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(space, GTK_PHASE_CAPTURE);
    add_shortcut(space, "space", gtk_callback_action_new(on_space, NULL, NULL));
    gtk_widget_add_controller(GTK_WIDGET(window), space);
}
