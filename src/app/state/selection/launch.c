/* The selection's commands that start motions: Start, a right click and a release. */
#include "app/state/selection/selection-private.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

enum {
    SEED_POINTS = 2000
};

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
        dp_map_reveal(self->map, existing);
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

void dp_selection_serve_player(DpSelection *self)
{
    dp_observe(self->player, "start-requested", on_start_requested, self);
    dp_observe(self->player, "pose-requested", on_pose_requested, self);
    dp_observe(self->player, "halted", explain_halt, self);
}
