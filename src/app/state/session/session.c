#include "app/state/session/session-private.h"
#include "app/state/signals.h"
#include "base/failure.h"

#include <glib/gi18n.h>
#include <math.h>

G_DEFINE_FINAL_TYPE(DpSession, dp_session, G_TYPE_OBJECT)

enum {
    PROP_MAP = 1,
    PROP_SELECTED,
    PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];
static guint message_signal, integrator_signal, emptied_signal, decorate_signal;

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    DpSession *self = DP_SESSION(object);
    if (id == PROP_MAP)
        g_value_set_object(value, self->map);
    else
        g_value_set_object(value, dp_session_get_selected(self));
}

/* Views may hold on to maps and trajectories for longer than the engine lasts. */
static void pause_everything(DpSession *self)
{
    GListModel *maps = dp_session_get_maps(self);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        for (guint j = 0; j < dp_map_get_size(map); j++)
            dp_trajectory_pause(dp_map_get(map, j));
    }
    g_clear_pointer(&self->scout, engine_job_cancel);
    g_clear_object(&self->head_start);
    dp_playback_stop(self->playback);
}

static void finalize(GObject *object)
{
    DpSession *self = DP_SESSION(object);
    pause_everything(self);
    g_object_unref(self->playback);
    g_object_unref(self->history);
    g_object_unref(self->notes);
    g_object_unref(self->map);
    dp_map_registry_free(self->map_registry);
    engine_free(self->engine);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(dp_session_parent_class)->finalize(object);
}

static void dp_session_class_init(DpSessionClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->finalize = finalize;

    properties[PROP_MAP] = g_param_spec_object("map", NULL, NULL, DP_TYPE_MAP, DP_PARAM_READ);
    properties[PROP_SELECTED] =
        g_param_spec_object("selected", NULL, NULL, DP_TYPE_TRAJECTORY, DP_PARAM_READ);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    message_signal = g_signal_new("message", DP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
    integrator_signal = dp_signal_new(klass, "integrator-changed");
    emptied_signal = dp_signal_new(klass, "emptied");
    decorate_signal = g_signal_new("decorate", DP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    dp_signal_new(klass, "redecorate");
    g_signal_new("pointed", DP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                 g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
}

static void dp_session_init(DpSession *self)
{
    self->engine = engine_new(0);
    self->playback = dp_playback_new(self->engine);
    self->history = dp_history_new(self->engine);
    self->map_registry = dp_map_registry_new();
    self->notes = dp_notes_new();
    dp_observe(self->playback, "halted", dp_session_explain_halt, self);
    dp_observe(self->history, "applying", dp_session_show_map, self);
}

DpSession *dp_session_new(GSettings *settings)
{
    DpSession *self = g_object_new(DP_TYPE_SESSION, NULL);
    self->settings = g_object_ref(settings);

    Model model = model_default();
    g_autoptr(DpMap) map = dp_map_registry_get_map(self->map_registry, &model, 1);
    dp_session_show_map(self, map);
    return self;
}

GSettings *dp_session_get_settings(DpSession *self)
{
    return self->settings;
}

Engine *dp_session_get_engine(DpSession *self)
{
    return self->engine;
}

DpPlayback *dp_session_get_playback(DpSession *self)
{
    return self->playback;
}

DpHistory *dp_session_get_history(DpSession *self)
{
    return self->history;
}

DpNotes *dp_session_get_notes(DpSession *self)
{
    return self->notes;
}

Scene *dp_session_make_scene(DpSession *self)
{
    Scene *scene = dp_map_make_scene(self->map, dp_session_get_selected(self));
    scene->mirror = g_settings_get_boolean(self->settings, "mirror");
    g_signal_emit(self, decorate_signal, 0, scene);
    return scene;
}

GListModel *dp_session_get_maps(DpSession *self)
{
    return dp_map_registry_get_list(self->map_registry);
}

DpMap *dp_session_get_map(DpSession *self)
{
    return self->map;
}

DpTrajectory *dp_session_get_selected(DpSession *self)
{
    return dp_playback_get_trajectory(self->playback);
}

const PendulumIntegrator *dp_session_get_integrator(DpSession *self)
{
    return &self->integrator;
}

void dp_session_notify(DpSession *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, message_signal, 0, message, FALSE);
}

void dp_session_notify_undoable(DpSession *self, const char *message)
{
    g_signal_emit(self, message_signal, 0, message, TRUE);
}

gboolean dp_session_require_points(DpSession *self)
{
    for (guint i = 0; i < dp_map_get_size(self->map); i++) {
        DpTrajectory *trajectory = dp_map_get(self->map, i);
        if (!dp_trajectory_is_loading(trajectory) ||
            !(dp_trajectory_get_visible(trajectory) || dp_map_shows(self->map, trajectory)))
            continue;
        if (dp_trajectory_is_unreadable(trajectory))
            dp_session_notify(self,
                              _("Some points of “%s” cannot be read. Hide or remove it first."),
                              dp_trajectory_get_name(trajectory));
        else
            dp_session_notify(self, _("The map is still loading. Try again in a moment."));
        return FALSE;
    }
    return TRUE;
}

static void show_pose(DpSession *self, const Model *model, const PendulumState *pose)
{
    gboolean had_selection = dp_session_get_selected(self) != NULL;
    g_clear_pointer(&self->scout, engine_job_cancel);
    dp_playback_show_pose(self->playback, model, pose);
    if (had_selection)
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SELECTED]);
}

PendulumState dp_session_get_starting_pose(DpSession *self)
{
    DpTrajectory *selected = dp_session_get_selected(self);
    return selected ? *motion_start(dp_trajectory_get_data(selected))
                    : dp_playback_get_frame(self->playback)->state;
}

static void deselect(DpSession *self)
{
    PendulumState pose = dp_session_get_starting_pose(self);
    show_pose(self, dp_map_get_model(self->map), &pose);
}

static void check_selection(DpSession *self)
{
    DpTrajectory *selected = dp_session_get_selected(self);
    if (selected && !dp_map_find(self->map, selected, NULL))
        deselect(self);
}

void dp_session_show_pose(DpSession *self, DpMap *map, const PendulumState *pose)
{
    g_object_freeze_notify(G_OBJECT(self));
    if (map != self->map) {
        if (self->map)
            g_signal_handlers_disconnect_by_func(self->map, check_selection, self);
        g_set_object(&self->map, map);
        /* After the lists, which must know of a removal before they are told the selection. */
        g_signal_connect_object(map, "items-changed", G_CALLBACK(check_selection), self,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MAP]);
    }
    show_pose(self, dp_map_get_model(map), pose);
    g_object_thaw_notify(G_OBJECT(self));
}

void dp_session_forget_all(DpSession *self)
{
    pause_everything(self);
    deselect(self);
    dp_history_clear(self->history);
    dp_map_registry_clear(self->map_registry);
    dp_notes_clear(self->notes);
    g_signal_emit(self, emptied_signal, 0);
}

/* The stretched pendulum held out to one side, if it can be held high enough for this energy. */
static PendulumState pose_of_energy(const Model *model, double energy)
{
    double upright = model_energy(model, &(PendulumState){G_PI, G_PI, 0, 0});
    if (energy < 0.95 * upright) {
        double angle = 2 * asin(sqrt(energy / upright));
        return (PendulumState){angle, angle, 0, 0};
    }

    PendulumRegion region = model_region(model, energy);
    PendulumPoint point = {0, pendulum_region_max_momentum(&region, 0) / 2};
    PendulumState state = {0};
    model_section_state(model, energy, point, &state, NULL);
    return state;
}

void dp_session_show_map(DpSession *self, DpMap *map)
{
    if (map == self->map)
        return;
    PendulumState pose = pose_of_energy(dp_map_get_model(map), dp_map_get_energy(map));
    dp_session_show_pose(self, map, &pose);
}

/* A horizontal rod gives a map of energy 2, not of 1.9999999999999998. */
static double without_rounding_noise(double energy)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.14g", energy), NULL);
}

DpMap *dp_session_get_map_for(DpSession *self, const AtlasTrajectory *record)
{
    double energy = record->has_point ? record->energy : without_rounding_noise(record->energy);
    return dp_map_registry_get_map(self->map_registry, &record->model, energy);
}

static void show_with_own_map(DpSession *self, const Model *model, const PendulumState *pose)
{
    double energy = without_rounding_noise(model_energy(model, pose));
    g_autoptr(DpMap) map = dp_map_registry_get_map(self->map_registry, model, energy);
    dp_session_show_pose(self, map, pose);
}

gboolean dp_session_set_pose(DpSession *self, const PendulumState *pose, GError **error)
{
    Model model = *dp_map_get_model(self->map);
    PendulumError refusal;
    if (!model_check_state(&model, pose, &refusal))
        return fail_with_reason(error, &refusal);

    PendulumState wrapped = {pendulum_wrap_angle(pose->theta1), pendulum_wrap_angle(pose->theta2),
                             pose->omega1, pose->omega2};
    show_with_own_map(self, &model, &wrapped);
    return TRUE;
}

gboolean dp_session_set_energy(DpSession *self, double energy, GError **error)
{
    const Model *model = dp_map_get_model(self->map);
    PendulumError refusal;
    if (!model_check_energy(model, energy, &refusal))
        return fail_with_reason(error, &refusal);

    g_autoptr(DpMap) map = dp_map_registry_get_map(self->map_registry, model, energy);
    dp_session_show_map(self, map);
    return TRUE;
}

gboolean dp_session_set_model(DpSession *self, const Model *model, GError **error)
{
    PendulumError refusal;
    if (!model_check(model, &refusal))
        return fail_with_reason(error, &refusal);
    if (model_equal(model, dp_map_get_model(self->map)))
        return TRUE;

    /* The pose stays, unless it would no longer move, as when gravity is turned off. */
    PendulumState pose = dp_session_get_starting_pose(self);
    if (model_energy(model, &pose) == 0 || !model_check_state(model, &pose, NULL))
        pose = pose_of_energy(model, model_energy_unit(model));
    show_with_own_map(self, model, &pose);
    return TRUE;
}

gboolean dp_session_set_integrator(DpSession *self, const PendulumIntegrator *integrator,
                                   GError **error)
{
    PendulumState pose = dp_session_get_starting_pose(self);
    PendulumError refusal;
    g_autoptr(Motion) trial = motion_new(dp_map_get_model(self->map), integrator, &pose, &refusal);
    if (!trial)
        return fail_with_reason(error, &refusal);

    self->integrator = *integrator;
    deselect(self); /* so that Start runs the same start with the new method */
    g_signal_emit(self, integrator_signal, 0);
    return TRUE;
}

void dp_session_select(DpSession *self, DpTrajectory *trajectory)
{
    gboolean playing = dp_playback_get_playing(self->playback);
    if (trajectory == dp_session_get_selected(self) || (!trajectory && playing))
        return;
    if (!trajectory) {
        deselect(self);
        return;
    }

    g_clear_pointer(&self->scout, engine_job_cancel);
    dp_playback_watch(self->playback, trajectory);
    if (playing)
        dp_playback_play(self->playback);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SELECTED]);
}
