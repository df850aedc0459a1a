#include "app/ui/pendulum/pendulum-subject.h"

/* Samples. A longer trail would only lie on itself. */
static const size_t SIMPLE_TRAIL = 40;

DpPlayer *dp_subject_get_player(const DpSubject *self)
{
    return self->simple ? DP_PLAYER(self->simple)
                        : DP_PLAYER(dp_selection_get_playback(self->selection));
}

int dp_subject_count_rods(const DpSubject *self)
{
    return self->simple ? 1 : DP_ROD_COUNT;
}

DpFrame dp_subject_get_frame(const DpSubject *self)
{
    if (!self->simple)
        return *dp_playback_get_frame(dp_selection_get_playback(self->selection));
    DpSimpleSetup setup = dp_simple_get_setup(self->simple);
    return (DpFrame){
        .model = {.mass1 = 1, .length1 = setup.length, .gravity = setup.gravity},
        .state = {.theta1 = setup.state.theta, .omega1 = setup.state.omega},
        .pace = dp_chain_player_get_pace(DP_CHAIN_PLAYER(self->simple)),
        .previewing = dp_chain_player_get_previewing(DP_CHAIN_PLAYER(self->simple)),
    };
}

static DpVector *place_simple_trail(DpSimple *simple, const DpStage *stage, size_t *count)
{
    size_t kept;
    const DpChainSample *samples = dp_chain_player_get_samples(DP_CHAIN_PLAYER(simple), &kept);
    double radius = stage->scale * dp_simple_get_setup(simple).length;
    *count = MIN(kept, SIMPLE_TRAIL);
    DpVector *points = g_new(DpVector, *count);
    for (size_t i = 0; i < *count; i++)
        points[i] =
            stage->pivot + radius * dp_rod_direction(samples[kept - *count + i].simple.theta);
    return points;
}

DpVector *dp_subject_place_trail(const DpSubject *self, const DpStage *stage, size_t *count)
{
    if (self->simple)
        return place_simple_trail(self->simple, stage, count);
    DpPlayback *playback = dp_selection_get_playback(self->selection);
    const Model *model = &dp_playback_get_frame(playback)->model;
    const DpSample *samples = dp_playback_get_samples(playback, count);
    DpVector *points = g_new(DpVector, *count);
    for (size_t i = 0; i < *count; i++)
        points[i] = dp_chain_place(stage, model, &samples[i].state).links[DP_ROD_LOWER].bob;
    return points;
}

void dp_subject_toggle(const DpSubject *self)
{
    if (self->simple)
        dp_chain_player_toggle(DP_CHAIN_PLAYER(self->simple));
    else
        dp_selection_toggle(self->selection);
}

void dp_subject_pose(const DpSubject *self, const PendulumState *pose, double length,
                     gboolean new_step)
{
    if (!self->simple) {
        dp_selection_set_pose(self->selection, pose, NULL);
        return;
    }
    DpSimpleSetup setup = {
        length, dp_simple_get_setup(self->simple).gravity, {pose->theta1, pose->omega1}};
    dp_simple_set_setup(self->simple, &setup, new_step, NULL);
}
