#include "app/ui/pendulum/pendulum-geometry.h"

#include <math.h>

static const double MARGIN = 8;         /* pixels between the lowest bob and the edge */
static const double SMALLEST_BOB = 0.4; /* of the heaviest one's radius, so that it can be held */

DpStage dp_stage_fit(double width, double height, double length)
{
    double room = fmin(width, height) / 2;
    double bob_radius = 4 + room * 0.05;
    double reach = fmax(room - bob_radius - MARGIN, 1);
    return (DpStage){width, height, (width + height * I) / 2, reach, reach / length, bob_radius};
}

DpVector dp_stage_confine(const DpStage *stage, DpVector place, DpVector margin)
{
    double x = fmax(creal(margin), fmin(creal(place), stage->width - creal(margin)));
    double y = fmax(cimag(margin), fmin(cimag(place), stage->height - cimag(margin)));
    return x + y * I;
}

DpVector dp_rod_direction(double angle)
{
    return sin(angle) + cos(angle) * I;
}

DpVector dp_rod_tangent(double angle)
{
    return cos(angle) - sin(angle) * I;
}

double dp_rod_angle_towards(DpVector hinge, DpVector place)
{
    return atan2(creal(place - hinge), cimag(place - hinge));
}

double *dp_state_angle(PendulumState *state, DpRod rod)
{
    return rod == DP_ROD_UPPER ? &state->theta1 : &state->theta2;
}

double *dp_state_velocity(PendulumState *state, DpRod rod)
{
    return rod == DP_ROD_UPPER ? &state->omega1 : &state->omega2;
}

/* Balls of one material. */
static double radius_for(const DpStage *stage, const Model *model, double mass)
{
    return stage->bob_radius * fmax(cbrt(mass / fmax(model->mass1, model->mass2)), SMALLEST_BOB);
}

DpChain dp_chain_place(const DpStage *stage, const Model *model, const PendulumState *state)
{
    DpVector upper = stage->pivot + stage->scale * model->length1 * dp_rod_direction(state->theta1);
    DpVector lower = upper + stage->scale * model->length2 * dp_rod_direction(state->theta2);
    return (DpChain){model->length2 > 0 ? DP_ROD_COUNT : 1,
                     {{stage->pivot, upper, radius_for(stage, model, model->mass1)},
                      {upper, lower, radius_for(stage, model, model->mass2)}}};
}

DpRod dp_chain_layer(const DpChain *chain, int layer)
{
    bool lower_behind = chain->count == DP_ROD_COUNT &&
                        chain->links[DP_ROD_LOWER].radius > chain->links[DP_ROD_UPPER].radius;
    return lower_behind ? DP_ROD_LOWER - layer : layer;
}

/* v = l ω t and a = l (α t − ω² r), with r along the rod and t across it. */
static DpBobMotion motion_about_hinge(double length, double theta, double omega, double alpha)
{
    DpVector along = length * dp_rod_direction(theta), across = length * dp_rod_tangent(theta);
    return (DpBobMotion){omega * across, alpha * across - omega * omega * along};
}

void dp_bob_motions(const Model *model, const PendulumState *state,
                    DpBobMotion motions[DP_ROD_COUNT])
{
    PendulumPair alpha =
        model->length2 > 0 ? model_accelerations(model, state)
                           : (PendulumPair){-model->gravity / model->length1 * sin(state->theta1)};
    DpBobMotion upper =
        motion_about_hinge(model->length1, state->theta1, state->omega1, alpha.upper);
    DpBobMotion lower =
        motion_about_hinge(model->length2, state->theta2, state->omega2, alpha.lower);
    motions[DP_ROD_UPPER] = upper;
    motions[DP_ROD_LOWER] =
        (DpBobMotion){upper.velocity + lower.velocity, upper.acceleration + lower.acceleration};
}
