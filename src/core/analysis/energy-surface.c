/* With q = a θ and p = b L for each rod, and n the unit gradient of the energy in (q1, q2, p1, p2):
 *
 *     flow = (n2,  n3, −n0, −n1) |∇E| a b
 *     x    = (n1, −n0, −n3,  n2)
 *     y    = (n3, −n2,  n1, −n0)
 *
 * These are n times the three unit quaternions, so they are orthonormal everywhere. */
#include "core/analysis/energy-surface.h"

#include <float.h>

enum {
    MAX_PROJECTIONS = 12
};

/* Each rod is scaled as an oscillator of its own rate, so that a fast one is no thin ellipse. */
bool energy_surface_init(EnergySurface *surface, const Model *model, double energy)
{
    if (!model_check(model, NULL) || !model_check_energy(model, energy, NULL) || energy <= 0)
        return false;
    ModelConstants k = model_constants(model);
    const double inertias[] = {k.inertia1, k.inertia2};
    const double rates[] = {sqrt((k.weight1 + energy / 2) / k.inertia1),
                            sqrt((k.weight2 + energy / 2) / k.inertia2)};
    *surface = (EnergySurface){*model, energy, k, .action = 2 * energy / sqrt(rates[0] * rates[1])};
    for (int rod = 0; rod < 2; rod++) {
        surface->angle_scale[rod] = sqrt(inertias[rod] * rates[rod] / surface->action);
        surface->momentum_scale[rod] = 1 / (surface->angle_scale[rod] * surface->action);
    }
    return true;
}

static double dot(const double a[4], const double b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* ∂E/∂θ1 = W1 sin θ1 + C ω1 ω2 s,  ∂E/∂θ2 = W2 sin θ2 − C ω1 ω2 s,  ∂E/∂L = ω */
FlowFrame flow_frame(const EnergySurface *surface, const PendulumState *state)
{
    const ModelConstants *k = &surface->constants;
    double bend = state->theta1 - state->theta2;
    FlowFrame frame = {surface, *state, .coupling = k->coupling * cos(bend),
                       .twist = k->coupling * sin(bend)};
    double exchange = frame.twist * state->omega1 * state->omega2;
    const double gradient[] = {
        (k->weight1 * sin(state->theta1) + exchange) / surface->angle_scale[0],
        (k->weight2 * sin(state->theta2) - exchange) / surface->angle_scale[1],
        state->omega1 / surface->momentum_scale[0],
        state->omega2 / surface->momentum_scale[1],
    };
    frame.slope = hypot(hypot(gradient[0], gradient[1]), hypot(gradient[2], gradient[3]));
    for (int i = 0; i < 4; i++)
        frame.normal[i] = gradient[i] / frame.slope;
    return frame;
}

/* δL1 = A δω1 + C c δω2 − C s ω2 (δθ1 − δθ2), and δL2 likewise */
static void scale(const FlowFrame *frame, const PendulumState *d, double scaled[4])
{
    const EnergySurface *surface = frame->surface;
    const ModelConstants *k = &surface->constants;
    double turn = frame->twist * (d->theta1 - d->theta2);
    scaled[0] = surface->angle_scale[0] * d->theta1;
    scaled[1] = surface->angle_scale[1] * d->theta2;
    scaled[2] =
        surface->momentum_scale[0] *
        (k->inertia1 * d->omega1 + frame->coupling * d->omega2 - turn * frame->state.omega2);
    scaled[3] =
        surface->momentum_scale[1] *
        (k->inertia2 * d->omega2 + frame->coupling * d->omega1 - turn * frame->state.omega1);
}

static PendulumState unscale(const FlowFrame *frame, const double scaled[4])
{
    const EnergySurface *surface = frame->surface;
    const ModelConstants *k = &surface->constants;
    PendulumState d = {.theta1 = scaled[0] / surface->angle_scale[0],
                       .theta2 = scaled[1] / surface->angle_scale[1]};
    double turn = frame->twist * (d.theta1 - d.theta2);
    double upper = scaled[2] / surface->momentum_scale[0] + turn * frame->state.omega2;
    double lower = scaled[3] / surface->momentum_scale[1] + turn * frame->state.omega1;
    double share = frame->coupling / k->inertia2;
    d.omega1 = (upper - share * lower) / (k->inertia1 - share * frame->coupling);
    d.omega2 = lower / k->inertia2 - share * d.omega1;
    return d;
}

PendulumState flow_frame_displacement(const FlowFrame *frame, Offset across)
{
    const double *n = frame->normal;
    double x = across.x, y = across.y;
    return unscale(frame, (double[]){x * n[1] + y * n[3], -x * n[0] - y * n[2],
                                     -x * n[3] + y * n[1], x * n[2] - y * n[0]});
}

FlowOffset flow_frame_offset(const FlowFrame *frame, const PendulumState *displacement)
{
    const double *n = frame->normal;
    double d[4];
    scale(frame, displacement, d);
    double along = dot(d, (double[]){n[2], n[3], -n[0], -n[1]});
    return (FlowOffset){
        {dot(d, (double[]){n[1], -n[0], -n[3], n[2]}),
         dot(d, (double[]){n[3], -n[2], n[1], -n[0]})},
        along * frame->surface->action / frame->slope,
    };
}

bool energy_surface_project(const EnergySurface *surface, PendulumState *state)
{
    double lack = INFINITY;
    for (int i = 0; i < MAX_PROJECTIONS; i++) {
        double before = lack;
        lack = surface->energy - model_energy(&surface->model, state);
        bool only_rounding = fabs(lack) < 1e-12 * surface->energy && fabs(lack) >= fabs(before) / 2;
        if (only_rounding || fabs(lack) <= DBL_EPSILON * surface->energy)
            return true;
        FlowFrame frame = flow_frame(surface, state);
        PendulumState uphill = unscale(&frame, frame.normal);
        *state = state_move(state, &uphill, lack / frame.slope);
    }
    return false;
}

PendulumState state_difference(const PendulumState *from, const PendulumState *to)
{
    return (PendulumState){pendulum_wrap_angle(to->theta1 - from->theta1),
                           pendulum_wrap_angle(to->theta2 - from->theta2),
                           to->omega1 - from->omega1, to->omega2 - from->omega2};
}

PendulumState state_move(const PendulumState *from, const PendulumState *by, double times)
{
    return (PendulumState){pendulum_wrap_angle(from->theta1 + times * by->theta1),
                           pendulum_wrap_angle(from->theta2 + times * by->theta2),
                           from->omega1 + times * by->omega1, from->omega2 + times * by->omega2};
}
