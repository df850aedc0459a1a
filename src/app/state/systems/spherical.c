#include "app/state/systems/spherical.h"
#include "base/failure.h"

typedef struct {
    Model model;
    DpPreset preset;
    DpSphericalPose pose; /* follows from the preset, if there is one */
} Setup;

struct _DpSpherical {
    DpChainPlayer parent_instance;
    Setup setup;
};

G_DEFINE_FINAL_TYPE(DpSpherical, dp_spherical, DP_TYPE_CHAIN_PLAYER)

static gboolean take_setup(DpSpherical *self, Setup setup, GError **error)
{
    PendulumError refusal;
    if (!model_check(&setup.model, &refusal))
        return fail_with_reason(error, &refusal);
    if (setup.preset != DP_PRESET_NONE)
        setup.pose = dp_spherical_pose_for_preset(setup.preset, &setup.model);

    Chain chain;
    SphericalState state = dp_spherical_pose_to_state(&setup.pose, &setup.model);
    if (!chain_init_spherical(&chain, &setup.model, &state, 0, &refusal))
        return fail_with_reason(error, &refusal);
    self->setup = setup;
    dp_chain_player_set_start(DP_CHAIN_PLAYER(self), &chain);
    return TRUE;
}

static gboolean change(DpSpherical *self, Setup setup, gboolean new_step, GError **error)
{
    if (!take_setup(self, setup, error))
        return FALSE;
    dp_chain_player_commit(DP_CHAIN_PLAYER(self), new_step);
    return TRUE;
}

const Model *dp_spherical_get_model(DpSpherical *self)
{
    return &self->setup.model;
}

DpSphericalPose dp_spherical_get_pose(DpSpherical *self)
{
    const Chain *chain = dp_chain_player_get_chain(DP_CHAIN_PLAYER(self));
    /* The vectors would lose the bearing of a vertical rod. */
    if (chain->time == 0)
        return self->setup.pose;
    SphericalState state = chain_spherical_state(chain);
    return dp_spherical_pose_from_state(&state, &self->setup.model);
}

DpPreset dp_spherical_get_preset(DpSpherical *self)
{
    return self->setup.preset;
}

gboolean dp_spherical_set_pose(DpSpherical *self, const DpSphericalPose *pose, gboolean new_step,
                               GError **error)
{
    return change(self, (Setup){self->setup.model, DP_PRESET_NONE, *pose}, new_step, error);
}

gboolean dp_spherical_set_preset(DpSpherical *self, DpPreset preset, GError **error)
{
    return change(self, (Setup){self->setup.model, preset, self->setup.pose}, TRUE, error);
}

gboolean dp_spherical_set_model(DpSpherical *self, const Model *model, GError **error)
{
    return change(self, (Setup){*model, self->setup.preset, dp_spherical_get_pose(self)}, TRUE,
                  error);
}

static GVariant *save_rod(const DpRodPose *rod)
{
    return g_variant_new("(dddd)", rod->tilt, rod->bearing, rod->swing, rod->sweep);
}

static GVariant *save(DpChainPlayer *player)
{
    const Setup *setup = &DP_SPHERICAL(player)->setup;
    const Model *model = &setup->model;
    return g_variant_new("(@(dddd)@(dddd)(ddddd)u)", save_rod(&setup->pose.rods[0]),
                         save_rod(&setup->pose.rods[1]), model->mass1, model->mass2, model->length1,
                         model->length2, model->gravity, setup->preset);
}

static gboolean load(DpChainPlayer *player, GVariant *value)
{
    Setup setup = {0};
    for (int i = 0; i < 2; i++) {
        DpRodPose *rod = &setup.pose.rods[i];
        g_variant_get_child(value, i, "(dddd)", &rod->tilt, &rod->bearing, &rod->swing,
                            &rod->sweep);
    }
    Model *model = &setup.model;
    guint preset;
    g_variant_get_child(value, 2, "(ddddd)", &model->mass1, &model->mass2, &model->length1,
                        &model->length2, &model->gravity);
    g_variant_get_child(value, 3, "u", &preset);
    setup.preset = MIN(preset, DP_PRESET_NONE);
    return take_setup(DP_SPHERICAL(player), setup, NULL);
}

static void dp_spherical_class_init(DpSphericalClass *klass)
{
    DpChainPlayerClass *player_class = DP_CHAIN_PLAYER_CLASS(klass);
    player_class->settings_key = "spherical";
    player_class->save = save;
    player_class->load = load;
}

static void dp_spherical_init(DpSpherical *self)
{
}

DpSpherical *dp_spherical_new(DpDocument *document, GSettings *preferences, DpNotifier *notifier,
                              GSettings *settings)
{
    DpSpherical *self = g_object_new(DP_TYPE_SPHERICAL, NULL);
    dp_chain_player_open(DP_CHAIN_PLAYER(self), document, preferences, notifier, settings);
    return self;
}
