#include "core/model/spherical.h"

#include <math.h>

static const double CONE_TILT = M_PI / 3; /* of the lower rod */

RodAxes rod_pose_axes(const RodPose *rod)
{
    double out = sin(rod->tilt), down = cos(rod->tilt);
    double x = cos(rod->bearing), y = sin(rod->bearing);
    return (RodAxes){{out * x, out * y, -down}, {down * x, down * y, out}, {-y, x, 0}};
}

RodPose rod_pose_along(const double direction[3])
{
    return (RodPose){atan2(hypot(direction[0], direction[1]), -direction[2]),
                     atan2(direction[1], direction[0])};
}

void rod_pose_push(RodPose *rod, const double velocity[3])
{
    RodAxes axes = rod_pose_axes(rod);
    rod->swing = rod->sweep = 0;
    for (int axis = 0; axis < 3; axis++) {
        rod->swing += velocity[axis] * axes.swing[axis];
        rod->sweep += velocity[axis] * axes.sweep[axis];
    }
}

static double rod_length(const Model *model, int rod)
{
    return rod == 0 ? model->length1 : model->length2;
}

SphericalState spherical_pose_to_state(const SphericalPose *pose, const Model *model)
{
    SphericalState state = {0};
    for (int i = 0; i < 2; i++) {
        const RodPose *rod = &pose->rods[i];
        RodAxes axes = rod_pose_axes(rod);
        /* A rod carries every mass below it. */
        for (int mass = i; mass < 2; mass++) {
            for (int axis = 0; axis < 3; axis++) {
                double turning = rod->swing * axes.swing[axis] + rod->sweep * axes.sweep[axis];
                state.position[mass][axis] += rod_length(model, i) * axes.along[axis];
                state.velocity[mass][axis] += rod_length(model, i) * turning;
            }
        }
    }
    return state;
}

SphericalPose spherical_pose_from_state(const SphericalState *state, const Model *model)
{
    SphericalPose pose;
    for (int i = 0; i < 2; i++) {
        double along[3], turning[3];
        for (int axis = 0; axis < 3; axis++) {
            along[axis] = state->position[i][axis] - (i ? state->position[0][axis] : 0);
            turning[axis] = (state->velocity[i][axis] - (i ? state->velocity[0][axis] : 0)) /
                            rod_length(model, i);
        }
        pose.rods[i] = rod_pose_along(along);
        rod_pose_push(&pose.rods[i], turning);
    }
    return pose;
}

/* Both rods circle at one rate Ω, at tilts a and b, with the masses at r1 and r2 from the axis.
 * Each rod points along the force that it carries:
 *
 *   tan a = Ω² (m1 r1 + m2 r2) / ((m1 + m2) g)      tan b = Ω² r2 / g
 *
 * Their ratio leaves one equation for a, with a root between 0 and b. */
static SphericalPose cone(const Model *model)
{
    if (model->gravity == 0)
        return (SphericalPose){{{M_PI_2, .sweep = 1}, {M_PI_2, .sweep = 1}}};

    double low = 0, high = CONE_TILT, tilt = high / 2, outer = 0;
    while (low < tilt && tilt < high) {
        double inner = model->length1 * sin(tilt);
        outer = inner + model->length2 * sin(CONE_TILT);
        double mean = (model->mass1 * inner + model->mass2 * outer) / (model->mass1 + model->mass2);
        *(tan(tilt) * outer < tan(CONE_TILT) * mean ? &low : &high) = tilt;
        tilt = (low + high) / 2;
    }
    double rate = sqrt(model->gravity * tan(CONE_TILT) / outer);
    return (SphericalPose){
        {{tilt, .sweep = rate * sin(tilt)}, {CONE_TILT, .sweep = rate * sin(CONE_TILT)}}};
}

SphericalPose spherical_pose_for_preset(SphericalPreset preset, const Model *model)
{
    double rate = model_frequency(model);
    if (preset == PRESET_CONICAL)
        return cone(model);
    if (preset == PRESET_PLANAR) /* without gravity, only a push would move it */
        return (SphericalPose){{{M_PI / 3}, {2 * M_PI / 3, .swing = model->gravity == 0}}};
    return (SphericalPose){
        {{M_PI_2, .sweep = -0.4 * rate}, {2 * M_PI / 3, -M_PI / 3, .sweep = 0.6 * rate}}};
}
