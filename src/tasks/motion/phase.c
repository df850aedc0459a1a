#include "tasks/motion/phase.h"

#include <math.h>

double motion_pace(const Model *model, double energy)
{
    double rate_squared = model_rate_squared(model, energy);
    return sqrt(EARTH_GRAVITY / (rate_squared > 0 ? rate_squared : 1));
}

const char *coordinate_name(Coordinate coordinate)
{
    static const char *const names[] = {"θ1", "θ2", "L1", "L2"};
    return names[coordinate];
}

static gboolean is_angle(Coordinate coordinate)
{
    return coordinate <= COORDINATE_THETA2;
}

/* A rod gets farthest, and fastest, with the other one hanging down. */
static PendulumRegion region_of(Coordinate coordinate, const Model *model, double energy)
{
    Model cut = *model;
    gboolean upper = coordinate == COORDINATE_THETA1 || coordinate == COORDINATE_MOMENTUM1;
    cut.section = upper ? PENDULUM_SECTION_THETA2 : PENDULUM_SECTION_THETA1;
    return model_region(&cut, energy);
}

double coordinate_extent(Coordinate coordinate, const Model *model, double energy)
{
    PendulumRegion region = region_of(coordinate, model, energy);
    double extent = is_angle(coordinate) ? pendulum_region_max_angle(&region)
                                         : pendulum_region_max_momentum(&region, 0);
    return extent > 0 ? extent : 1;
}

PhasePoint phase_point(const Model *model, const MotionSample *sample)
{
    const PendulumState *state = &sample->state;
    PendulumPair momenta = model_momenta(model, state);
    return (PhasePoint){sample->time,
                        {pendulum_wrap_angle(state->theta1), pendulum_wrap_angle(state->theta2),
                         momenta.upper, momenta.lower}};
}

double phase_separation(const PendulumState *a, const PendulumState *b, double time_unit)
{
    double angles = hypot(pendulum_wrap_angle(a->theta1 - b->theta1),
                          pendulum_wrap_angle(a->theta2 - b->theta2));
    return hypot(angles, time_unit * hypot(a->omega1 - b->omega1, a->omega2 - b->omega2));
}

/* Angles go the short way round, and may end up past ±π. */
static PhasePoint between(const PhasePoint *from, const PhasePoint *to, double share)
{
    PhasePoint point = {from->time + share * (to->time - from->time)};
    for (Coordinate i = 0; i < COORDINATE_COUNT; i++) {
        double change = to->values[i] - from->values[i];
        point.values[i] =
            from->values[i] + share * (is_angle(i) ? pendulum_wrap_angle(change) : change);
    }
    return point;
}

/* The share of the way at which a coordinate wraps, or INFINITY. */
static double wrap_share(const PhasePoint *from, const PhasePoint *to, Coordinate coordinate)
{
    double before = from->values[coordinate];
    double after = to->values[coordinate];
    if (!is_angle(coordinate) || !(fabs(after - before) > G_PI))
        return INFINITY;
    return (G_PI - fabs(before)) / fmax(2 * G_PI - fabs(after - before), DBL_MIN);
}

static void add_wraps(GArray *curve, PhasePoint from, const PhasePoint *to, const Coordinate *shown,
                      size_t shown_count)
{
    for (size_t wraps = 0; wraps < shown_count; wraps++) {
        Coordinate first = shown[0];
        for (size_t i = 1; i < shown_count; i++)
            if (wrap_share(&from, to, shown[i]) < wrap_share(&from, to, first))
                first = shown[i];
        double share = wrap_share(&from, to, first);
        if (isinf(share))
            return;

        PhasePoint edge = between(&from, to, share);
        edge.values[first] = copysign(G_PI, from.values[first]);
        from = edge;
        from.values[first] *= -1;
        const PhasePoint gap[] = {edge, {NAN, {NAN, NAN, NAN, NAN}}, from};
        g_array_append_vals(curve, gap, G_N_ELEMENTS(gap));
    }
}

GArray *phase_curve(const Model *model, const MotionSample *samples, size_t count,
                    const Coordinate *shown, size_t shown_count)
{
    GArray *curve = g_array_sized_new(FALSE, FALSE, sizeof(PhasePoint), count);
    for (size_t i = 0; i < count; i++) {
        PhasePoint point = phase_point(model, &samples[i]);
        if (i > 0)
            add_wraps(curve, g_array_index(curve, PhasePoint, curve->len - 1), &point, shown,
                      shown_count);
        g_array_append_val(curve, point);
    }
    return curve;
}

const Coordinate *shell_coordinates(const Model *model)
{
    static const Coordinate coordinates[][3] = {
        [PENDULUM_SECTION_THETA2] = {COORDINATE_THETA1, COORDINATE_MOMENTUM1, COORDINATE_MOMENTUM2},
        [PENDULUM_SECTION_THETA1] = {COORDINATE_THETA2, COORDINATE_MOMENTUM2, COORDINATE_MOMENTUM1},
    };
    return coordinates[model->section];
}

/* With the mass matrix ((A, C), (C, B)), the momenta of kinetic energy T lie on the ellipse
 *     L = √(2TA) cos φ,   L' = √(2TA) (C cos φ + √(AB − C²) sin φ) / A. */
void shell_point(const Model *model, double energy, double angle, double turn, double values[3])
{
    PendulumRegion region = model_region(model, energy);
    double a = region.inertia;
    double b = region_of(shell_coordinates(model)[2], model, energy).inertia;
    double c = model_constants(model).coupling * cos(angle);
    double reach = pendulum_region_max_momentum(&region, angle);
    values[0] = angle;
    values[1] = reach * cos(turn);
    values[2] = reach * (c / a * cos(turn) + sqrt(b / a - c / a * (c / a)) * sin(turn));
}
