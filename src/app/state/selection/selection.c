#include "app/state/selection/selection.h"
#include "app/state/round-numbers.h"
#include "app/state/signals.h"
#include "base/failure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SEED_POINTS = 2000,
    SAMPLES_PER_SECOND = 120, /* of the trail */
};

struct _DpSelection {
    GObject parent_instance;
    DpDocument *document;
    GSettings *settings;
    DpNotifier *notifier;
    DpPlayer *player; /* holds the selected trajectory, or the pose */

    DpMap *map;
    Model model; /* the map's, but with friction, and with its shape as it was chosen */
    PendulumIntegrator integrator;
    gboolean active;
    /* That dp_selection_adjust_model() keeps, or 0 if the map was chosen otherwise. Taking it anew
     * from each rounded energy would not lead back to the same map. */
    double energy_ratio;
    EngineJob *lookahead;     /* looks for the selected trajectory's first crossing */
    DpTrajectory *prefetched; /* of the latest preview; on no map */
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

static double largest_potential(const Model *model)
{
    return model_energy(model, &(PendulumState){G_PI, G_PI, 0, 0});
}

/* The stretched pendulum held out to one side, if it can be held high enough for this energy. */
static PendulumState pose_of_energy(const Model *model, double energy)
{
    double upright = largest_potential(model);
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

void dp_selection_set_map(DpSelection *self, DpMap *map)
{
    if (map == self->map)
        return;
    PendulumState pose = pose_of_energy(dp_map_get_model(map), dp_map_get_energy(map));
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
        pose = pose_of_energy(&model, model_energy_unit(&model));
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

/* A pose like this one that has the energy: faster or slower, or else at rest and higher or lower.
 */
static PendulumState scale_pose(const Model *model, PendulumState pose, double energy)
{
    double potential = model_energy(model, &(PendulumState){pose.theta1, pose.theta2});
    double kinetic = model_energy(model, &pose) - potential;
    if (kinetic > 1e-3 * energy && potential <= energy) {
        double factor = sqrt((energy - potential) / kinetic);
        return (PendulumState){pose.theta1, pose.theta2, factor * pose.omega1,
                               factor * pose.omega2};
    }

    double low = 0;
    double high = G_PI / fmax(fabs(pose.theta1), fabs(pose.theta2));
    for (int i = 0; i < 200 && isfinite(high); i++) {
        double factor = (low + high) / 2;
        PendulumState still = {factor * pose.theta1, factor * pose.theta2};
        double excess = model_energy(model, &still) - energy;
        if (fabs(excess) <= 1e-15 * energy)
            return still;
        *(excess < 0 ? &low : &high) = factor;
    }
    return pose_of_energy(model, energy);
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
    if (ratio == 0 && largest_potential(before) > 0)
        ratio = energy / largest_potential(before);
    if (ratio > 0 && largest_potential(model) > 0)
        energy = ratio * largest_potential(model);
    PendulumError reason;
    if (!model_check_energy(model, energy, &reason))
        return fail_with_reason(error, &reason);

    PendulumState pose = scale_pose(&frictionless, dp_selection_get_starting_pose(self), energy);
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

static void explain_halt(DpSelection *self, PendulumOutcome reason)
{
    DpTrajectory *trajectory = dp_selection_get_trajectory(self);
    if (reason == PENDULUM_NO_CROSSING && !trajectory)
        dp_notify(self->notifier, _("Friction has brought the pendulum to rest"));
    else if (reason == PENDULUM_NO_CROSSING)
        dp_notify(self->notifier,
                  _("No crossing within t = %.3g. Start goes on, or try the other section."),
                  motion_patience(dp_trajectory_get_motion(trajectory)));
    else if (reason == PENDULUM_DIVERGED)
        dp_notify(self->notifier, _("The motion blew up, because dT is far too long"));
    else
        dp_notify(self->notifier, _("Paused at %'zu points. Start goes on."),
                  (size_t)dp_player_get_frame(self->player)->crossings);
}

static void on_lookahead(const Delivery *delivery, gpointer user_data)
{
    DpSelection *self = user_data;
    if (delivery->outcome == PENDULUM_RUNNING)
        return;
    self->lookahead = NULL;
    if (delivery->outcome != PENDULUM_NO_CROSSING)
        return;

    dp_trajectory_take_delivery(dp_selection_get_trajectory(self), delivery);
    if (dp_player_get_playing(self->player))
        dp_player_halt(self->player, delivery->outcome);
}

/* At 1× it would take hours to learn that a motion never crosses. */
static void start_lookahead(DpSelection *self, const Motion *motion)
{
    if (motion_integrator(motion)->method == PENDULUM_LPA)
        return;
    g_assert(!self->lookahead);
    EngineRun run = engine_run_default(motion, 1);
    run.handler = on_lookahead;
    run.user_data = self;
    self->lookahead = engine_submit_run(dp_document_get_engine(self->document), &run);
}

static gboolean is_prefetched(DpSelection *self, const Motion *motion)
{
    return self->prefetched && dp_trajectory_matches(self->prefetched, motion) &&
           model_equal(motion_model(dp_trajectory_get_motion(self->prefetched)),
                       motion_model(motion));
}

/* Takes `motion`, and gives the points that were found while the button was held, if any. */
static DpTrajectory *make_or_claim(DpSelection *self, Motion *motion)
{
    g_autoptr(DpTrajectory) made =
        dp_trajectory_new_numbered(motion, dp_map_next_number(self->map));
    if (!is_prefetched(self, motion)) {
        g_clear_object(&self->prefetched);
        return g_steal_pointer(&made);
    }
    dp_trajectory_set_name(self->prefetched, dp_trajectory_get_name(made));
    dp_trajectory_set_color(self->prefetched, dp_trajectory_get_color(made));
    return g_steal_pointer(&self->prefetched);
}

static void warn_of_step(DpSelection *self, const Motion *motion)
{
    PendulumError warning;
    if (!motion_check_step(motion, &warning))
        dp_notify(self->notifier, "%s", warning.message);
}

/* Takes `start`, and plays it from the beginning. A start that the map has is not added twice. */
static void launch(DpSelection *self, Motion *start, size_t points_at_once)
{
    warn_of_step(self, start);
    g_autoptr(DpTrajectory) made =
        points_at_once > 0 ? make_or_claim(self, start)
                           : dp_trajectory_new_numbered(start, dp_map_next_number(self->map));
    const Motion *motion = dp_trajectory_get_motion(made);
    DpTrajectory *existing = dp_map_find_motion(self->map, motion);
    DpTrajectory *trajectory = existing ? existing : made;

    if (dp_trajectory_get_target(trajectory) < points_at_once)
        dp_trajectory_extend(trajectory, dp_document_get_engine(self->document), points_at_once,
                             ENGINE_URGENT);
    if (existing)
        dp_trajectory_set_visible(existing, TRUE);
    else
        dp_document_add(self->document, self->map, &made, 1);

    dp_selection_set_trajectory(self, trajectory);
    dp_player_rewind(self->player);
    dp_player_play(self->player);
    if (!existing && dp_trajectory_get_count(made) == 0)
        start_lookahead(self, motion);
}

static void start_from_pose(DpSelection *self, size_t points_at_once)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    if (frame->energy == 0) {
        dp_notify(self->notifier,
                  _("The pendulum is at rest and never crosses. Drag a bob first."));
        return;
    }

    PendulumError reason;
    Motion *motion = motion_new(&frame->model, &self->integrator, &frame->state, &reason);
    if (!motion) {
        dp_notify(self->notifier, _("Nothing started: %s"), reason.message);
    } else if (model_has_friction(&frame->model)) {
        warn_of_step(self, motion);
        dp_player_set_motion(self->player, motion);
        dp_player_play(self->player);
    } else {
        launch(self, motion, points_at_once);
    }
}

static void on_start_requested(DpSelection *self)
{
    dp_player_preview(self->player, NULL);
    const Motion *damped = dp_player_get_damped(self->player);
    if (damped && motion_is_at_rest(damped))
        dp_player_rewind(self->player);
    if (damped || dp_selection_get_trajectory(self))
        dp_player_play(self->player);
    else
        start_from_pose(self, 0);
}

static void on_pose_requested(DpSelection *self, const DpPoseRequest *request)
{
    dp_selection_set_pose(self, &request->state, NULL);
}

void dp_selection_toggle(DpSelection *self)
{
    dp_player_toggle(self->player);
}

static gboolean is_classic(DpSelection *self)
{
    return g_settings_get_boolean(self->settings, "classic");
}

static gboolean click_only_stops(DpSelection *self)
{
    return is_classic(self) && dp_player_get_playing(self->player);
}

static gboolean seeds_at_once(DpSelection *self)
{
    return self->integrator.method == PENDULUM_TAYLOR && !is_classic(self);
}

/* A click lasts about as long as its points take, so they are begun at the press. */
static void prefetch(DpSelection *self, PendulumPoint point)
{
    g_autoptr(Motion) motion = motion_new_on_section(dp_map_get_model(self->map), &self->integrator,
                                                     dp_map_get_energy(self->map), point, NULL);
    if (!motion || is_prefetched(self, motion))
        return;
    g_clear_object(&self->prefetched);
    self->prefetched = dp_trajectory_new(g_steal_pointer(&motion), "", 0);
    dp_trajectory_extend(self->prefetched, dp_document_get_engine(self->document), SEED_POINTS,
                         ENGINE_URGENT);
}

void dp_selection_preview(DpSelection *self, const PendulumPoint *point)
{
    PendulumState state;
    gboolean would_start = point && !click_only_stops(self) &&
                           model_section_state(dp_map_get_model(self->map),
                                               dp_map_get_energy(self->map), *point, &state, NULL);
    dp_player_preview(self->player, would_start ? &state : NULL);
    if (would_start && seeds_at_once(self))
        prefetch(self, *point);
}

void dp_selection_seed(DpSelection *self, PendulumPoint point)
{
    gboolean only_stop = click_only_stops(self);
    dp_player_preview(self->player, NULL);
    dp_player_stop(self->player);
    if (only_stop)
        return;

    double energy = dp_map_get_energy(self->map);
    if (energy == 0) {
        dp_notify(self->notifier, _("Nothing started: at energy 0 the pendulum is at rest"));
        return;
    }

    PendulumError reason;
    Motion *motion = motion_new_on_section(dp_map_get_model(self->map), &self->integrator, energy,
                                           point, &reason);
    if (motion)
        launch(self, motion, seeds_at_once(self) ? SEED_POINTS : 0);
    else
        dp_notify(self->notifier, _("Nothing started: %s"), reason.message);
}

void dp_selection_release(DpSelection *self, const PendulumState *pose)
{
    dp_player_preview(self->player, NULL);
    g_autoptr(GError) error = NULL;
    if (dp_selection_set_pose(self, pose, &error))
        start_from_pose(self, seeds_at_once(self) ? SEED_POINTS : 0);
    else
        dp_notify(self->notifier, _("Nothing started: %s"), error->message);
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
    dp_observe(self->player, "start-requested", on_start_requested, self);
    dp_observe(self->player, "pose-requested", on_pose_requested, self);
    dp_observe(self->player, "moved", follow_damped_energy, self);
    dp_observe(self->player, "halted", explain_halt, self);
    dp_observe(document, "editing", dp_selection_set_map, self);
    dp_observe(document, "clearing", on_clearing, self);

    Model model = model_default();
    g_autoptr(DpMap) map = dp_document_ensure_map(document, &model, 1);
    dp_selection_set_map(self, map);
    return self;
}
