/* Starting and stopping: the Start button and the right click. */
#include "app/state/session/session-private.h"

#include <glib/gi18n.h>

enum {
    SEED_POINTS = 2000
};

void dp_session_explain_halt(DpSession *self, PendulumOutcome reason)
{
    DpTrajectory *trajectory = dp_session_get_selected(self);
    if (reason == PENDULUM_NO_CROSSING)
        dp_session_notify(self, _("No crossing within t = %.3g. Start goes on."),
                          motion_patience(dp_trajectory_get_data(trajectory)));
    else if (reason == PENDULUM_DIVERGED)
        dp_session_notify(self, _("The motion blew up, because dT is far too long"));
    else
        dp_session_notify(self, _("Paused at %'zu points. Start goes on."),
                          (size_t)dp_playback_get_frame(self->playback)->crossings);
}

static void on_scout(const EngineBatch *batch, gpointer user_data)
{
    DpSession *self = user_data;
    if (batch->outcome == PENDULUM_RUNNING)
        return;
    self->scout = NULL;
    if (batch->outcome != PENDULUM_NO_CROSSING)
        return;

    dp_trajectory_take_batch(dp_session_get_selected(self), batch);
    if (dp_playback_get_playing(self->playback))
        dp_playback_halt(self->playback, batch->outcome);
}

/* At 1× it would take hours to learn that a motion never crosses. */
static void scout_ahead(DpSession *self, const Motion *data)
{
    if (motion_integrator(data)->method == PENDULUM_LPA)
        return;
    EngineRun run = engine_run_default(data, 1);
    run.handler = on_scout;
    run.user_data = self;
    self->scout = engine_submit_run(self->engine, &run);
}

static gboolean has_head_start(DpSession *self, const Motion *data)
{
    return self->head_start && dp_trajectory_matches(self->head_start, data) &&
           model_equal(motion_model(dp_trajectory_get_data(self->head_start)), motion_model(data));
}

/* Takes `data`, and gives the points that were found while the button was held, if any. */
static DpTrajectory *make_or_claim(DpSession *self, Motion *data)
{
    g_autoptr(DpTrajectory) made = dp_session_make_trajectory(self, data);
    if (!has_head_start(self, data)) {
        g_clear_object(&self->head_start);
        return g_steal_pointer(&made);
    }
    dp_trajectory_set_name(self->head_start, dp_trajectory_get_name(made));
    dp_trajectory_set_color(self->head_start, dp_trajectory_get_color(made));
    return g_steal_pointer(&self->head_start);
}

/* Takes `start`, and plays it from the beginning. A start that the map has is not added twice. */
static void launch(DpSession *self, Motion *start, size_t points_at_once)
{
    g_autoptr(DpTrajectory) made =
        points_at_once > 0 ? make_or_claim(self, start) : dp_session_make_trajectory(self, start);
    const Motion *data = dp_trajectory_get_data(made);
    DpTrajectory *twin = dp_map_find_twin(self->map, data);
    DpTrajectory *trajectory = twin ? twin : made;

    if (dp_trajectory_get_target(trajectory) < points_at_once)
        dp_trajectory_extend(trajectory, self->engine, points_at_once, ENGINE_URGENT);
    if (twin)
        dp_trajectory_set_visible(twin, TRUE);
    else
        dp_session_add(self, &made, 1);

    dp_session_select(self, trajectory);
    dp_playback_rewind(self->playback);
    dp_playback_play(self->playback);
    if (!twin && dp_trajectory_get_count(made) == 0)
        scout_ahead(self, data);
}

static void start_from_pose(DpSession *self)
{
    const DpFrame *frame = dp_playback_get_frame(self->playback);
    if (frame->energy == 0) {
        dp_session_notify(self, _("The pendulum is at rest and never crosses. Drag a bob first."));
        return;
    }

    PendulumError refusal;
    Motion *data = motion_new(&frame->model, &self->integrator, &frame->state, &refusal);
    if (data)
        launch(self, data, 0);
    else
        dp_session_notify(self, _("Nothing started: %s"), refusal.message);
}

void dp_session_toggle(DpSession *self)
{
    dp_playback_preview(self->playback, NULL);
    if (dp_playback_get_playing(self->playback))
        dp_playback_stop(self->playback);
    else if (dp_session_get_selected(self))
        dp_playback_play(self->playback);
    else
        start_from_pose(self);
}

static gboolean is_classic(DpSession *self)
{
    return g_settings_get_boolean(self->settings, "classic");
}

static gboolean click_only_stops(DpSession *self)
{
    return is_classic(self) && dp_playback_get_playing(self->playback);
}

static gboolean seeds_at_once(DpSession *self)
{
    return self->integrator.method == PENDULUM_TAYLOR && !is_classic(self);
}

/* A click lasts about as long as its points take, so they are begun at the press. */
static void give_head_start(DpSession *self, PendulumPoint point)
{
    g_autoptr(Motion) data = motion_new_on_section(dp_map_get_model(self->map), &self->integrator,
                                                   dp_map_get_energy(self->map), point, NULL);
    if (!data || has_head_start(self, data))
        return;
    g_clear_object(&self->head_start);
    self->head_start = dp_trajectory_new(g_steal_pointer(&data), "", 0);
    dp_trajectory_extend(self->head_start, self->engine, SEED_POINTS, ENGINE_URGENT);
}

void dp_session_preview(DpSession *self, const PendulumPoint *point)
{
    PendulumState state;
    gboolean would_start = point && !click_only_stops(self) &&
                           model_section_state(dp_map_get_model(self->map),
                                               dp_map_get_energy(self->map), *point, &state, NULL);
    dp_playback_preview(self->playback, would_start ? &state : NULL);
    if (would_start && seeds_at_once(self))
        give_head_start(self, *point);
}

void dp_session_seed(DpSession *self, PendulumPoint point)
{
    gboolean only_stop = click_only_stops(self);
    dp_playback_preview(self->playback, NULL);
    dp_playback_stop(self->playback);
    if (only_stop)
        return;

    double energy = dp_map_get_energy(self->map);
    if (energy == 0) {
        dp_session_notify(self, _("Nothing started: at energy 0 the pendulum is at rest"));
        return;
    }

    PendulumError refusal;
    Motion *data = motion_new_on_section(dp_map_get_model(self->map), &self->integrator, energy,
                                         point, &refusal);
    if (data)
        launch(self, data, seeds_at_once(self) ? SEED_POINTS : 0);
    else
        dp_session_notify(self, _("Nothing started: %s"), refusal.message);
}
