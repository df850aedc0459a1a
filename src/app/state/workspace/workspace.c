#include "app/state/workspace/workspace.h"
#include "app/state/actions.h"
#include "app/state/document/orbit-note.h"
#include "app/state/signals.h"
#include "app/state/workspace/zoom-history.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(DpWorkspace, dp_workspace, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    DpWorkspace *self = DP_WORKSPACE(object);
    g_clear_weak_pointer(&self->window);
    g_clear_object(&self->actions);
    g_clear_object(&self->autosave);
    g_ptr_array_unref(self->analyses);
    g_object_unref(self->named_views);
    g_object_unref(self->zoom_history);
    g_object_unref(self->models);
    g_object_unref(self->filler);
    g_object_unref(self->fractal);
    g_object_unref(self->backdrop);
    g_object_unref(self->selection);
    g_object_unref(self->document);
    g_object_unref(self->notifier);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(dp_workspace_parent_class)->finalize(object);
}

static void dp_workspace_class_init(DpWorkspaceClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_workspace_init(DpWorkspace *self)
{
}

static void add_analyses(DpWorkspace *self, DpSelection *selection, DpNotifier *notifier)
{
    self->heat_map = dp_analysis_new(DP_TYPE_HEAT_MAP, selection, notifier);
    self->orbit_finder = dp_analysis_new(DP_TYPE_ORBIT_FINDER, selection, notifier);
    self->followed_orbit = dp_followed_orbit_new(selection, notifier);
    self->chaotic_share = dp_analysis_new(DP_TYPE_CHAOTIC_SHARE, selection, notifier);
    self->measurement = dp_measurement_new(selection, self->settings, notifier);

    self->analyses = g_ptr_array_new_with_free_func(g_object_unref);
    g_ptr_array_add(self->analyses, self->measurement);
    g_ptr_array_add(self->analyses, self->orbit_finder);
    g_ptr_array_add(self->analyses, self->followed_orbit);
    g_ptr_array_add(self->analyses, dp_analysis_new(DP_TYPE_ORBIT_MANIFOLDS, selection, notifier));
    g_ptr_array_add(self->analyses, dp_exponents_new(selection, notifier, self->heat_map));
    g_ptr_array_add(self->analyses, self->heat_map);
    g_ptr_array_add(self->analyses, self->chaotic_share);
}

DpWorkspace *dp_workspace_new(GSettings *settings)
{
    DpWorkspace *self = g_object_new(DP_TYPE_WORKSPACE, NULL);
    self->settings = g_object_ref(settings);
    self->notifier = g_object_new(DP_TYPE_NOTIFIER, NULL);
    self->document = dp_document_new(self->notifier);
    self->selection = dp_selection_new(self->document, settings, self->notifier);
    self->backdrop = dp_backdrop_new(self->selection, settings);
    self->fractal = dp_fractal_new(self->selection, settings);
    self->named_views = dp_named_views_new(self->selection, self->fractal, self->notifier);
    self->filler = dp_filler_new(self->selection, settings, self->notifier);
    g_autofree char *folder =
        g_build_filename(g_get_user_data_dir(), "double-pendulum", "models", NULL);
    self->models = dp_model_library_new(folder, self->notifier);
    self->zoom_history = dp_zoom_history_new(self->selection);
    add_analyses(self, self->selection, self->notifier);
    return self;
}

Scene *dp_workspace_make_scene(DpWorkspace *self)
{
    Scene *scene = dp_map_make_scene(dp_selection_get_map(self->selection),
                                     dp_selection_get_trajectory(self->selection));
    scene->mirror = g_settings_get_boolean(self->settings, "mirror");
    for (guint i = self->analyses->len; i-- > 0;)
        dp_analysis_draw(g_ptr_array_index(self->analyses, i), scene);
    return scene;
}

static void set_energy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpWorkspace *self = data;
    g_autoptr(GError) error = NULL;
    if (!dp_selection_set_energy(self->selection, g_variant_get_double(parameter), &error))
        dp_notify(self->notifier, "%s", error->message);
}

static void set_parameter(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpWorkspace *self = data;
    const char *name;
    double value;
    g_variant_get(parameter, "(&sd)", &name, &value);
    int index = model_find_parameter(name);
    if (index < 0) {
        dp_notify(self->notifier, _("The model has no parameter “%s”"), name);
        return;
    }

    Model model = *dp_selection_get_model(self->selection);
    model_set(&model, index, value);
    g_autoptr(GError) error = NULL;
    if (!dp_selection_adjust_model(self->selection, &model, &error))
        dp_notify(self->notifier, "%s", error->message);
}

static void set_pose(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpWorkspace *self = data;
    PendulumState pose;
    g_variant_get(parameter, "(dddd)", &pose.theta1, &pose.theta2, &pose.omega1, &pose.omega2);
    g_autoptr(GError) error = NULL;
    if (!dp_selection_set_pose(self->selection, &pose, &error))
        dp_notify(self->notifier, "%s", error->message);
}

static void seed(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpWorkspace *self = data;
    PendulumPoint point;
    g_variant_get(parameter, "(dd)", &point.angle, &point.momentum);
    dp_selection_seed(self->selection, point);
}

static void more_points(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpWorkspace *self = data;
    DpMap *map = dp_selection_get_map(self->selection);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (dp_map_shows(map, trajectory) && !dp_trajectory_get_orbit(trajectory))
            dp_document_compute_more(self->document, trajectory);
    }
}

static void add_preference(DpWorkspace *self, const char *key)
{
    g_autoptr(GAction) action = g_settings_create_action(self->settings, key);
    g_action_map_add_action(self->window, action);
}

static void update_actions(DpWorkspace *self)
{
    static const char *const map_preferences[] = {"mirror", "classic"};
    gboolean active = dp_selection_get_active(self->selection);
    dp_action_enable(self->actions, "energy", active);
    dp_action_enable(self->actions, "set-parameter", active);
    dp_action_enable(self->actions, "pose", active);
    dp_action_enable(self->actions, "seed", active);
    dp_action_enable(self->actions, "more-points",
                     active && dp_map_get_size(dp_selection_get_map(self->selection)) > 0);

    /* The action of a preference cannot be disabled, only removed. */
    for (size_t i = 0; self->window && i < G_N_ELEMENTS(map_preferences); i++) {
        if (!active)
            g_action_map_remove_action(self->window, map_preferences[i]);
        else if (!g_action_map_lookup_action(self->window, map_preferences[i]))
            add_preference(self, map_preferences[i]);
    }
}

void dp_workspace_add_actions(DpWorkspace *self, GActionMap *window)
{
    static const GActionEntry entries[] = {
        {"energy", set_energy, "d"},  {"set-parameter", set_parameter, "(sd)"},
        {"pose", set_pose, "(dddd)"}, {"seed", seed, "(dd)"},
        {"more-points", more_points},
    };
    static const char *const preferences[] = {
        "backdrop", "degrees", "show-velocity", "show-acceleration", "show-trail", "style",
    };
    g_assert(!self->actions);
    g_set_weak_pointer(&self->window, window);
    self->actions = dp_actions_new(window, entries, G_N_ELEMENTS(entries), self);
    for (size_t i = 0; i < G_N_ELEMENTS(preferences); i++)
        add_preference(self, preferences[i]);
    dp_observe(self->selection, "notify", update_actions, self);
    dp_observe(dp_document_get_maps(self->document), "items-changed", update_actions, self);
    update_actions(self);

    dp_filler_add_actions(self->filler, window);
    dp_named_views_add_actions(self->named_views, window);
    for (guint i = 0; i < self->analyses->len; i++)
        dp_analysis_add_actions(g_ptr_array_index(self->analyses, i), window);
}
