#include "app/state/systems/spherical.h"
#include "base/failure.h"

typedef struct {
    Model model;
    SphericalPreset preset;
    SphericalPose pose; /* follows from the preset, if there is one */
} Setup;

struct _DpSpherical {
    DpSetup parent_instance;
    Setup setup;
};

G_DEFINE_FINAL_TYPE(DpSpherical, dp_spherical, DP_TYPE_SETUP)

static gboolean take_setup(DpSpherical *self, Setup setup, GError **error)
{
    PendulumError reason;
    if (!model_check(&setup.model, &reason))
        return fail_with_reason(error, &reason);
    if (setup.preset != PRESET_NONE)
        setup.pose = spherical_pose_for_preset(setup.preset, &setup.model);

    SphericalState state = spherical_pose_to_state(&setup.pose, &setup.model);
    Motion *motion = motion_new_spherical(&setup.model, &state, &reason);
    if (!motion)
        return fail_with_reason(error, &reason);
    self->setup = setup;
    dp_player_set_motion(dp_setup_get_player(self), motion);
    return TRUE;
}

static gboolean change(DpSpherical *self, Setup setup, gboolean new_step, GError **error)
{
    if (!take_setup(self, setup, error))
        return FALSE;
    dp_setup_commit(self, new_step);
    return TRUE;
}

const Model *dp_spherical_get_model(DpSpherical *self)
{
    return &self->setup.model;
}

SphericalPose dp_spherical_get_pose(DpSpherical *self)
{
    const DpFrame *frame = dp_player_get_frame(dp_setup_get_player(self));
    /* The vectors would lose the bearing of a vertical rod. */
    if (frame->time == 0)
        return self->setup.pose;
    SphericalState state = motion_spherical_state(frame->motion);
    return spherical_pose_from_state(&state, &self->setup.model);
}

SphericalPreset dp_spherical_get_preset(DpSpherical *self)
{
    return self->setup.preset;
}

gboolean dp_spherical_set_pose(DpSpherical *self, const SphericalPose *pose, gboolean new_step,
                               GError **error)
{
    return change(self, (Setup){self->setup.model, PRESET_NONE, *pose}, new_step, error);
}

gboolean dp_spherical_set_preset(DpSpherical *self, SphericalPreset preset, GError **error)
{
    return change(self, (Setup){self->setup.model, preset, self->setup.pose}, TRUE, error);
}

gboolean dp_spherical_set_model(DpSpherical *self, const Model *model, GError **error)
{
    return change(self, (Setup){*model, self->setup.preset, dp_spherical_get_pose(self)}, TRUE,
                  error);
}

static GVariant *save_rod(const RodPose *rod)
{
    return g_variant_new("(dddd)", rod->tilt, rod->bearing, rod->swing, rod->sweep);
}

static GVariant *save(DpSetup *base)
{
    const Setup *setup = &DP_SPHERICAL(base)->setup;
    GVariant *model[MODEL_BASIC_PARAMETER_COUNT];
    for (int i = 0; i < MODEL_BASIC_PARAMETER_COUNT; i++)
        model[i] = g_variant_new_double(model_get(&setup->model, i));
    return g_variant_new("(@(dddd)@(dddd)@(ddddd)u)", save_rod(&setup->pose.rods[0]),
                         save_rod(&setup->pose.rods[1]),
                         g_variant_new_tuple(model, G_N_ELEMENTS(model)), setup->preset);
}

static gboolean load(DpSetup *base, GVariant *value)
{
    Setup setup = {model_default()};
    for (int i = 0; i < 2; i++) {
        RodPose *rod = &setup.pose.rods[i];
        g_variant_get_child(value, i, "(dddd)", &rod->tilt, &rod->bearing, &rod->swing,
                            &rod->sweep);
    }
    g_autoptr(GVariant) model = g_variant_get_child_value(value, 2);
    for (int i = 0; i < MODEL_BASIC_PARAMETER_COUNT; i++) {
        double parameter;
        g_variant_get_child(model, i, "d", &parameter);
        model_set(&setup.model, i, parameter);
    }
    guint preset;
    g_variant_get_child(value, 3, "u", &preset);
    setup.preset = MIN(preset, PRESET_NONE);
    return take_setup(DP_SPHERICAL(base), setup, NULL);
}

static void dp_spherical_class_init(DpSphericalClass *klass)
{
    DpSetupClass *setup_class = DP_SETUP_CLASS(klass);
    setup_class->settings_key = "spherical";
    setup_class->save = save;
    setup_class->load = load;
}

static void dp_spherical_init(DpSpherical *self)
{
}

DpSpherical *dp_spherical_new(Engine *engine, GSettings *settings, DpNotifier *notifier)
{
    return dp_setup_new(DP_TYPE_SPHERICAL, engine, settings, notifier);
}
