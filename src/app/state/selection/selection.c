#include "app/state/round-numbers.h"
#include "app/state/selection/pose.h"
#include "app/state/selection/selection-private.h"
#include "app/state/signals.h"
#include "base/failure.h"

enum {
    SAMPLES_PER_SECOND = 120, /* of the trail */
};

G_DEFINE_FINAL_TYPE(DpSelection, dp_selection, G_TYPE_OBJECT)

enum {
    PROP_MAP = 1,
    PROP_MODEL,
    PROP_TRAJECTORY,
    PROP_INTEGRATOR,
    PROP_ACTIVE,
    PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];

DpDocument *dp_selection_get_document(DpSelection *self)
{
    return self->document;
}

DpPlayer *dp_selection_get_player(DpSelection *self)
{
    return self->player;
}

DpMap *dp_selection_get_map(DpSelection *self)
{
    return self->map;
}

const Model *dp_selection_get_model(DpSelection *self)
{
    return &self->model;
}

DpTrajectory *dp_selection_get_trajectory(DpSelection *self)
{
    return dp_player_get_trajectory(self->player);
}

const PendulumIntegrator *dp_selection_get_integrator(DpSelection *self)
{
    return &self->integrator;
}

gboolean dp_selection_get_active(DpSelection *self)
{
    return self->active;
}

void dp_selection_set_active(DpSelection *self, gboolean active)
{
    self->active = active;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_ACTIVE]);
}

static void show_pose(DpSelection *self, const PendulumState *pose)
{
    gboolean had_selection = dp_selection_get_trajectory(self) != NULL;
    g_clear_pointer(&self->lookahead, engine_job_cancel);
    dp_player_show_pose(self->player, &self->model, pose);
    if (had_selection)
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_TRAJECTORY]);
}

PendulumState dp_selection_get_starting_pose(DpSelection *self)
{
    DpTrajectory *selected = dp_selection_get_trajectory(self);
    if (dp_player_get_damped(self->player))
        return *motion_start(dp_player_get_damped(self->player));
    return selected ? *motion_start(dp_trajectory_get_motion(selected))
                    : dp_player_get_held_frame(self->player)->state;
}

static void show_with_own_map(DpSelection *self, const PendulumState *pose);

static void deselect(DpSelection *self)
{
    PendulumState pose = dp_selection_get_starting_pose(self);
    if (dp_player_get_damped(self->player))
        show_with_own_map(self, &pose);
    else
        show_pose(self, &pose);
}

static void check_selection(DpSelection *self)
{
    DpTrajectory *selected = dp_selection_get_trajectory(self);
    if (selected && !dp_map_find(self->map, selected, NULL))
        deselect(self);
}

/* Leaves the player alone. */
static void switch_map(DpSelection *self, DpMap *map)
{
    if (map == self->map)
        return;
    if (self->map)
        g_signal_handlers_disconnect_by_func(self->map, check_selection, self);
    g_set_object(&self->map, map);
    self->energy_ratio = 0;
    /* After the lists, which must know of a removal before they learn the selection. */
    g_signal_connect_object(map, "items-changed", G_CALLBACK(check_selection), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MAP]);
}

void dp_selection_set_map_and_pose(DpSelection *self, DpMap *map, const PendulumState *pose)
{
    g_object_freeze_notify(G_OBJECT(self));
    Model model = model_with_friction_of(dp_map_get_model(map), &self->model);
    if (!model_equal(&model, &self->model)) {
        self->model = model_infer_shape(&model);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODEL]);
    }
    switch_map(self, map);
    show_pose(self, pose);
    g_object_thaw_notify(G_OBJECT(self));
}

void dp_selection_set_map(DpSelection *self, DpMap *map)
{
    if (map == self->map)
        return;
    PendulumState pose = dp_pose_of_energy(dp_map_get_model(map), dp_map_get_energy(map));
    dp_selection_set_map_and_pose(self, map, &pose);
}

static void show_with_own_map(DpSelection *self, const PendulumState *pose)
{
    Model model = model_without_friction(&self->model);
    g_autoptr(DpMap) map = dp_document_ensure_map_for_pose(self->document, &model, pose);
    dp_selection_set_map_and_pose(self, map, pose);
}

/* A damped motion passes through the maps of ever lower energies. They are those at which the
 * slider stops, so that each stays long enough to be drawn. */
static void follow_damped_energy(DpSelection *self)
{
    const Motion *motion = dp_player_get_damped(self->player);
    if (!motion)
        return;
    const Model *model = dp_map_get_model(self->map);
    g_autoptr(DpMap) map = NULL;
    if (motion_now(motion)->time == 0) {
        map = dp_document_ensure_map_for_pose(self->document, model, motion_start(motion));
    } else {
        g_autoptr(GArray) no_marks = g_array_new(FALSE, FALSE, sizeof(double));
        double energy = model_energy(model, &motion_now(motion)->state);
        double stop = energy > 0 ? dp_next_stop(energy, no_marks, 1, FALSE) : 0;
        if (stop >= dp_map_get_energy(self->map) || !model_check_energy(model, stop, NULL))
            return;
        map = dp_document_ensure_map(self->document, model, stop);
    }
    switch_map(self, map);
}

gboolean dp_selection_set_pose(DpSelection *self, const PendulumState *pose, GError **error)
{
    PendulumError reason;
    if (!model_check_state(&self->model, pose, &reason))
        return fail_with_reason(error, &reason);

    PendulumState wrapped = {pendulum_wrap_angle(pose->theta1), pendulum_wrap_angle(pose->theta2),
                             pose->omega1, pose->omega2};
    show_with_own_map(self, &wrapped);
    return TRUE;
}

gboolean dp_selection_set_energy(DpSelection *self, double energy, GError **error)
{
    const Model *model = dp_map_get_model(self->map);
    PendulumError reason;
    if (!model_check_energy(model, energy, &reason))
        return fail_with_reason(error, &reason);

    g_autoptr(DpMap) map = dp_document_ensure_map(self->document, model, energy);
    dp_selection_set_map(self, map);
    return TRUE;
}

/* The pose stays, unless it would no longer move, as when gravity is turned off. */
static void show_in_new_model(DpSelection *self)
{
    PendulumState pose = dp_selection_get_starting_pose(self);
    Model model = model_without_friction(&self->model);
    if (model_energy(&model, &pose) == 0 || !model_check_state(&model, &pose, NULL))
        pose = dp_pose_of_energy(&model, model_energy_unit(&model));
    show_with_own_map(self, &pose);
}

gboolean dp_selection_set_model(DpSelection *self, const Model *model, GError **error)
{
    PendulumError reason;
    if (!model_check(model, &reason))
        return fail_with_reason(error, &reason);

    gboolean same = model_equal(model, &self->model);
    self->model = *model;
    g_object_freeze_notify(G_OBJECT(self));
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODEL]);
    if (!same)
        show_in_new_model(self);
    g_object_thaw_notify(G_OBJECT(self));
    return TRUE;
}

gboolean dp_selection_adjust_model(DpSelection *self, const Model *model, GError **error)
{
    const Model *before = dp_map_get_model(self->map);
    double energy = dp_map_get_energy(self->map);
    Model frictionless = model_without_friction(model);
    if (!g_settings_get_boolean(self->settings, "keep-energy-ratio") || energy == 0 ||
        !model_check(model, NULL) || model_equal(&frictionless, before))
        return dp_selection_set_model(self, model, error);

    /* Without gravity there is no ratio, and the energy stays. */
    double ratio = self->energy_ratio;
    if (ratio == 0 && model_upright_energy(before) > 0)
        ratio = energy / model_upright_energy(before);
    if (ratio > 0 && model_upright_energy(model) > 0)
        energy = ratio * model_upright_energy(model);
    PendulumError reason;
    if (!model_check_energy(model, energy, &reason))
        return fail_with_reason(error, &reason);

    PendulumState pose = dp_pose_scale(&frictionless, dp_selection_get_starting_pose(self), energy);
    self->model = *model;
    show_with_own_map(self, &pose);
    self->energy_ratio = ratio;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODEL]);
    return TRUE;
}

gboolean dp_selection_set_integrator(DpSelection *self, const PendulumIntegrator *integrator,
                                     GError **error)
{
    PendulumState pose = dp_selection_get_starting_pose(self);
    PendulumError reason;
    g_autoptr(Motion) trial = motion_new(&self->model, integrator, &pose, &reason);
    if (!trial)
        return fail_with_reason(error, &reason);

    self->integrator = *integrator;
    deselect(self); /* so that Start runs the same start with the new method */
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_INTEGRATOR]);
    return TRUE;
}

void dp_selection_set_trajectory(DpSelection *self, DpTrajectory *trajectory)
{
    gboolean playing = dp_player_get_playing(self->player);
    if (trajectory == dp_selection_get_trajectory(self) || (!trajectory && playing))
        return;
    if (!trajectory) {
        deselect(self);
        return;
    }

    g_assert(dp_map_find(self->map, trajectory, NULL));
    g_clear_pointer(&self->lookahead, engine_job_cancel);
    dp_player_set_trajectory(self->player, trajectory);
    if (playing)
        dp_player_play(self->player);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_TRAJECTORY]);
}

static void on_clearing(DpSelection *self)
{
    g_clear_object(&self->prefetched);
    deselect(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    DpSelection *self = DP_SELECTION(object);
    if (id == PROP_MAP)
        g_value_set_object(value, self->map);
    else if (id == PROP_MODEL)
        g_value_set_pointer(value, &self->model);
    else if (id == PROP_TRAJECTORY)
        g_value_set_object(value, dp_selection_get_trajectory(self));
    else if (id == PROP_INTEGRATOR)
        g_value_set_pointer(value, &self->integrator);
    else
        g_value_set_boolean(value, self->active);
}

static void finalize(GObject *object)
{
    DpSelection *self = DP_SELECTION(object);
    g_clear_pointer(&self->lookahead, engine_job_cancel);
    g_clear_object(&self->prefetched);
    dp_player_stop(self->player); /* views may hold it for longer than the engine lasts */
    g_object_unref(self->player);
    g_object_unref(self->map);
    g_object_unref(self->document);
    g_object_unref(self->settings);
    g_object_unref(self->notifier);
    G_OBJECT_CLASS(dp_selection_parent_class)->finalize(object);
}

static void dp_selection_class_init(DpSelectionClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->finalize = finalize;

    properties[PROP_MAP] = g_param_spec_object("map", NULL, NULL, DP_TYPE_MAP, DP_PARAM_READ);
    properties[PROP_MODEL] = g_param_spec_pointer("model", NULL, NULL, DP_PARAM_READ);
    properties[PROP_TRAJECTORY] =
        g_param_spec_object("trajectory", NULL, NULL, DP_TYPE_TRAJECTORY, DP_PARAM_READ);
    properties[PROP_INTEGRATOR] = g_param_spec_pointer("integrator", NULL, NULL, DP_PARAM_READ);
    properties[PROP_ACTIVE] = g_param_spec_boolean("active", NULL, NULL, TRUE, DP_PARAM_READ);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);
}

static void dp_selection_init(DpSelection *self)
{
    self->active = TRUE;
}

DpSelection *dp_selection_new(DpDocument *document, GSettings *settings, DpNotifier *notifier)
{
    DpSelection *self = g_object_new(DP_TYPE_SELECTION, NULL);
    self->document = g_object_ref(document);
    self->settings = g_object_ref(settings);
    self->notifier = g_object_ref(notifier);
    self->player = dp_player_new(dp_document_get_engine(document), SAMPLES_PER_SECOND);
    dp_selection_serve_player(self);
    dp_observe(self->player, "moved", follow_damped_energy, self);
    dp_observe(document, "editing", dp_selection_set_map, self);
    dp_observe(document, "clearing", on_clearing, self);

    Model model = model_default();
    g_autoptr(DpMap) map = dp_document_ensure_map(document, &model, 1);
    dp_selection_set_map(self, map);
    return self;
}
