#include "app/ui/analysis/analysis-button.h"
#include "app/state/actions.h"
#include "app/state/signals.h"
#include "app/ui/analysis/analysis-panel.h"

static const char *const SWITCHES[] = {DP_MEASURE_CHAOS, DP_COLOR_BY_CHAOS, DP_HEAT_MAP};

G_DECLARE_FINAL_TYPE(DpAnalysisButton, dp_analysis_button, DP, ANALYSIS_BUTTON, AdwBin)

struct _DpAnalysisButton {
    AdwBin parent_instance;
    DpAnalysis *analysis;
    DpSelection *selection;
    GActionMap *actions;
    GtkWidget *panel;
};

G_DEFINE_FINAL_TYPE(DpAnalysisButton, dp_analysis_button, ADW_TYPE_BIN)

/* The analysis, for a command whose answer comes in the panel. */
static DpAnalysis *with_panel(DpAnalysisButton *self)
{
    gtk_widget_set_visible(self->panel, TRUE);
    return self->analysis;
}

static void aim(GSimpleAction *action, GVariant *state, gpointer self)
{
    dp_analysis_set_aiming(with_panel(self), g_variant_get_boolean(state));
}

static void find_orbit_at(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PendulumPoint point;
    g_variant_get(parameter, "(dd)", &point.angle, &point.momentum);
    dp_analysis_find_orbit(with_panel(self), point, 0);
}

static void follow_orbit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_analysis_follow_orbit(with_panel(self));
}

static void play_followed(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DpAnalysis *analysis = with_panel(self);
    Orbit orbit = *dp_analysis_get_followed(analysis);
    dp_analysis_play_orbit(analysis, &orbit);
}

static void forget_branch(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_analysis_forget_branch(with_panel(self));
}

static void show_manifolds(GSimpleAction *action, GVariant *state, gpointer self)
{
    dp_analysis_set_manifolds(with_panel(self), g_variant_get_boolean(state));
}

static void flip_switch(GSimpleAction *action, GVariant *state, gpointer data)
{
    DpAnalysisButton *self = data;
    gboolean on = g_variant_get_boolean(state);
    dp_analysis_set_switch(on ? with_panel(self) : self->analysis,
                           g_action_get_name(G_ACTION(action)), on);
}

static void measure_shares(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_analysis_measure_shares(with_panel(self));
}

static const GActionEntry ENTRIES[] = {
    {"find-orbit", .state = "false", .change_state = aim},
    {"find-orbit-at", find_orbit_at, "(dd)"},
    {"follow-orbit", follow_orbit},
    {"play-followed", play_followed},
    {"forget-followed", forget_branch},
    {"manifolds", .state = "false", .change_state = show_manifolds},
    {DP_MEASURE_CHAOS, .state = "false", .change_state = flip_switch},
    {DP_COLOR_BY_CHAOS, .state = "false", .change_state = flip_switch},
    {DP_HEAT_MAP, .state = "false", .change_state = flip_switch},
    {"chaotic-share", measure_shares},
};

static void set_state(DpAnalysisButton *self, const char *name, gboolean on)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, name)),
                              g_variant_new_boolean(on));
}

static void update_actions(DpAnalysisButton *self)
{
    DpAnalysis *analysis = self->analysis;
    Orbit orbit;
    gboolean has_orbit =
        dp_trajectory_get_orbit(dp_selection_get_trajectory(self->selection), &orbit);
    dp_action_enable(self->actions, "follow-orbit", has_orbit);
    dp_action_enable(self->actions, "manifolds", has_orbit && !orbit_is_stable(&orbit));
    dp_action_enable(self->actions, "play-followed", dp_analysis_get_followed(analysis) != NULL);

    gboolean active = dp_selection_get_active(self->selection);
    dp_action_enable(self->actions, "find-orbit", active);
    if (!active) {
        g_action_map_remove_action(self->actions, "analysis-panel");
    } else if (!g_action_map_lookup_action(self->actions, "analysis-panel")) {
        g_autoptr(GPropertyAction) toggle =
            g_property_action_new("analysis-panel", self->panel, "visible");
        g_action_map_add_action(self->actions, G_ACTION(toggle));
    }
    set_state(self, "find-orbit", dp_analysis_get_aiming(analysis));
    set_state(self, "manifolds", dp_analysis_get_manifolds(analysis));
    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        set_state(self, SWITCHES[i], dp_analysis_get_switch(analysis, SWITCHES[i]));
}

static gboolean stop_aiming(GtkWidget *window, GVariant *arguments, gpointer analysis)
{
    gboolean was_aiming = dp_analysis_get_aiming(analysis);
    dp_analysis_set_aiming(analysis, FALSE);
    return was_aiming;
}

/* The action that shows the panel keeps its bin alive for longer than the window. */
static void dispose(GObject *object)
{
    DpAnalysisButton *self = DP_ANALYSIS_BUTTON(object);
    if (self->panel)
        adw_bin_set_child(ADW_BIN(self->panel), NULL);
    g_clear_object(&self->panel);
    g_clear_object(&self->analysis);
    G_OBJECT_CLASS(dp_analysis_button_parent_class)->dispose(object);
}

static void dp_analysis_button_class_init(DpAnalysisButtonClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass),
                                                RESOURCE_PATH "/ui/analysis-button.ui");
}

static void dp_analysis_button_init(DpAnalysisButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_analysis_button_new(GtkApplicationWindow *window, DpWorkspace *workspace,
                                  AdwBin *panel)
{
    DpAnalysisButton *self = g_object_new(dp_analysis_button_get_type(), NULL);
    self->analysis = g_object_ref(workspace->analysis);
    self->selection = workspace->selection;
    self->actions = G_ACTION_MAP(window);
    self->panel = g_object_ref(GTK_WIDGET(panel));
    adw_bin_set_child(panel, dp_analysis_panel_new(self->analysis, self->selection));
    gtk_widget_set_visible(self->panel, FALSE);

    g_action_map_add_action_entries(self->actions, ENTRIES, G_N_ELEMENTS(ENTRIES), self);
    dp_observe(self->selection, "notify::active", update_actions, self);
    dp_observe(self->analysis, "changed", update_actions, self);
    update_actions(self);

    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(stop_aiming, self->analysis, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    return GTK_WIDGET(self);
}
