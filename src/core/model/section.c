#include "core/model/direction.h"
#include "core/model/error.h"

#include <float.h>
#include <math.h>

PendulumRegion model_region(const Model *model, double energy)
{
    ModelConstants k = model_constants(model);
    if (model->section == PENDULUM_SECTION_THETA1)
        return (PendulumRegion){energy, k.inertia2, k.weight2};
    return (PendulumRegion){energy, k.inertia1, k.weight1};
}

double pendulum_region_max_angle(const PendulumRegion *region)
{
    if (region->energy >= 2 * region->weight)
        return M_PI;
    return 2 * asin(sqrt(region->energy / (2 * region->weight)));
}

static double kinetic_energy_at(const PendulumRegion *region, double angle)
{
    return region->energy - region->weight * direction_rise(direction_of(angle));
}

/* What is left for the section's rod once the point's angle and momentum are paid for. */
static double spare_energy(const PendulumRegion *region, PendulumPoint point)
{
    return kinetic_energy_at(region, point.angle) -
           point.momentum * point.momentum / (2 * region->inertia);
}

double pendulum_region_max_momentum(const PendulumRegion *region, double angle)
{
    return sqrt(2 * region->inertia * fmax(kinetic_energy_at(region, angle), 0));
}

bool pendulum_region_contains(const PendulumRegion *region, PendulumPoint point)
{
    /* The outline belongs to the region, whichever way it was rounded. */
    return spare_energy(region, point) >= -16 * DBL_EPSILON * region->energy;
}

static bool set_outside_error(const PendulumRegion *region, int rod, PendulumPoint point,
                              PendulumError *error)
{
    if (kinetic_energy_at(region, point.angle) < 0)
        return set_error(error,
                         "theta%d = %g is outside the allowed region: "
                         "at energy %g, |theta%d| is at most %g",
                         rod, point.angle, region->energy, rod, pendulum_region_max_angle(region));
    return set_error(error,
                     "L%d = %g is outside the allowed region: "
                     "at energy %g and theta%d = %g, |L%d| is at most %g",
                     rod, point.momentum, region->energy, rod, point.angle, rod,
                     pendulum_region_max_momentum(region, point.angle));
}

/* With θ, ω and L of the plotted rod, and v the speed that the section's rod gives its own bob:
 *     spare = v² (m1 + m2 sin²θ) / 2, times m2 / M on the section θ2 = 0
 *     ω     = (L − m2 l v cos θ) / inertia */
static PendulumState state_at(const Model *model, const PendulumRegion *region, PendulumPoint point)
{
    bool plots_lower = model->section == PENDULUM_SECTION_THETA1;
    Direction rod = direction_of(point.angle);
    double mass = model->mass1 + model->mass2 * rod.sin * rod.sin;
    if (!plots_lower)
        mass *= model->mass2 / (model->mass1 + model->mass2);

    double speed = sqrt(2 * fmax(spare_energy(region, point), 0) / mass);
    double length = plots_lower ? model->length2 : model->length1;
    double omega = (point.momentum - model->mass2 * length * speed * rod.cos) / region->inertia;
    if (plots_lower)
        return (PendulumState){0, point.angle, speed / model->length1, omega};
    return (PendulumState){point.angle, 0, omega, speed / model->length2};
}

bool model_section_state(const Model *model, double energy, PendulumPoint point,
                         PendulumState *state, PendulumError *error)
{
    if (!model_check(model, error) || !model_check_energy(model, energy, error))
        return false;
    if (!isfinite(point.angle) || !isfinite(point.momentum))
        return set_error(error, "the start (%g, %g) must be two finite numbers", point.angle,
                         point.momentum);

    point.angle = pendulum_wrap_angle(point.angle);
    PendulumRegion region = model_region(model, energy);
    if (!pendulum_region_contains(&region, point))
        return set_outside_error(&region, model->section == PENDULUM_SECTION_THETA1 ? 2 : 1, point,
                                 error);
    *state = state_at(model, &region, point);
    return true;
}
