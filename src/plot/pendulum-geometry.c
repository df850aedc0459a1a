#include "plot/pendulum-geometry.h"

#include <math.h>

static const double MARGIN = 8;          /* pixels between the lowest bob and the edge */
static const double SMALLEST_BOB = 0.4;  /* of the heaviest one's radius, so that it can be held */
static const double THINNEST_BAR = 0.55; /* of the ball that has its mass */

Stage stage_fit(double width, double height, double length)
{
    double room = fmin(width, height) / 2;
    double bob_radius = 4 + room * 0.05;
    double reach = fmax(room - bob_radius - MARGIN, 1);
    return (Stage){width, height, (width + height * I) / 2, reach, reach / length, bob_radius};
}

StageVector stage_confine(const Stage *stage, StageVector place, StageVector margin)
{
    double x = fmax(creal(margin), fmin(creal(place), stage->width - creal(margin)));
    double y = fmax(cimag(margin), fmin(cimag(place), stage->height - cimag(margin)));
    return x + y * I;
}

StageVector rod_direction(double angle)
{
    return sin(angle) + cos(angle) * I;
}

StageVector rod_tangent(double angle)
{
    return cos(angle) - sin(angle) * I;
}

double rod_angle_towards(StageVector hinge, StageVector place)
{
    return atan2(creal(place - hinge), cimag(place - hinge));
}

double *state_angle(PendulumState *state, RodIndex rod)
{
    return rod == ROD_UPPER ? &state->theta1 : &state->theta2;
}

double *state_velocity(PendulumState *state, RodIndex rod)
{
    return rod == ROD_UPPER ? &state->omega1 : &state->omega2;
}

ArmOutline arm_outline(const Model *model, RodIndex rod)
{
    Arm arm = model_arm(model, (int)rod + 1);
    double half_length = arm.inertia > 0 ? sqrt(3 * arm.inertia / arm.mass) : 0;
    /* A flywheel must not dwarf the pendulum. */
    half_length = fmin(half_length, fmax(arm.length, fabs(arm.center)));
    return (ArmOutline){arm.length,
                        arm.center,
                        half_length,
                        fmin(0, arm.center),
                        fmax(arm.length, arm.center),
                        arm.inertia == 0 && arm.center == arm.length};
}

double linkage_reach(const Model *model)
{
    double reaches[ROD_COUNT];
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++) {
        ArmOutline arm = arm_outline(model, rod);
        reaches[rod] = fmax(arm.length, fabs(arm.center) + arm.half_length);
    }
    return fmax(reaches[ROD_UPPER], model->length1 + reaches[ROD_LOWER]);
}

/* Balls of one material, which get thinner as they are drawn out. */
static StageLink place_link(const Stage *stage, const Model *model, RodIndex rod, StageVector hinge,
                            double angle)
{
    ArmOutline arm = arm_outline(model, rod);
    double share = model_arm(model, (int)rod + 1).mass / fmax(model->mass1, model->mass2);
    double ball = stage->bob_radius * fmax(cbrt(share), SMALLEST_BOB);
    StageVector along = stage->scale * rod_direction(angle);
    return (StageLink){
        .hinge = hinge,
        .bob = hinge + arm.length * along,
        .radius = ball * fmax(1 / (1 + stage->scale * arm.half_length / ball), THINNEST_BAR),
        .rod = {hinge + arm.rod_from * along, hinge + arm.rod_to * along},
        .body = {hinge + (arm.center - arm.half_length) * along,
                 hinge + (arm.center + arm.half_length) * along},
        .center = hinge + arm.center * along,
        .is_bob = arm.is_bob,
    };
}

Linkage linkage_place(const Stage *stage, const Model *model, const PendulumState *state)
{
    StageLink upper = place_link(stage, model, ROD_UPPER, stage->pivot, state->theta1);
    return (Linkage){model->length2 > 0 ? ROD_COUNT : 1,
                     {upper, place_link(stage, model, ROD_LOWER, upper.bob, state->theta2)}};
}

RodIndex linkage_layer(const Linkage *linkage, int layer)
{
    bool lower_behind = linkage->count == ROD_COUNT &&
                        linkage->links[ROD_LOWER].radius > linkage->links[ROD_UPPER].radius;
    return lower_behind ? ROD_LOWER - layer : layer;
}

/* v = l ω t and a = l (α t − ω² r), with r along the rod and t across it. */
static BobMotion motion_about_hinge(double length, double theta, double omega, double alpha)
{
    StageVector along = length * rod_direction(theta), across = length * rod_tangent(theta);
    return (BobMotion){omega * across, alpha * across - omega * omega * along};
}

void bob_motions(const Model *model, const PendulumState *state, BobMotion motions[ROD_COUNT])
{
    PendulumPair alpha =
        model->length2 > 0 ? model_accelerations(model, state)
                           : (PendulumPair){-model->gravity / model->length1 * sin(state->theta1)};
    BobMotion upper = motion_about_hinge(model->length1, state->theta1, state->omega1, alpha.upper);
    BobMotion lower = motion_about_hinge(model->length2, state->theta2, state->omega2, alpha.lower);
    motions[ROD_UPPER] = upper;
    motions[ROD_LOWER] =
        (BobMotion){upper.velocity + lower.velocity, upper.acceleration + lower.acceleration};
}
