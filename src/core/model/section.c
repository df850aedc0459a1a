#include "core/model/error.h"
#include "core/model/mechanics.h"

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

/* With θ, ω and L of the plotted arm, I its inertia (A or B), and Ω the speed of the section's arm:
 *     spare = Ω² (A B − C² cos²θ) / 2 I
 *     ω     = (L − C Ω cos θ) / I
 * `speed` is Ω times the length that Mechanics gives the section's arm. */
static PendulumState state_at(const Model *model, const PendulumRegion *region, PendulumPoint point)
{
    Mechanics m = model_mechanics(model);
    bool plots_lower = model->section == PENDULUM_SECTION_THETA1;
    Direction rod = direction_of(point.angle);
    double mass = mechanics_joint_mass(&m, rod.sin);
    if (!plots_lower)
        mass *= m.mass2 / (m.mass1 + m.mass2);

    double speed = sqrt(2 * fmax(spare_energy(region, point), 0) / mass);
    double lever = m.leverage * (plots_lower ? m.length2 : m.length1);
    double omega = (point.momentum - m.mass2 * lever * speed * rod.cos) / region->inertia;
    if (plots_lower)
        return (PendulumState){0, point.angle, speed / m.length1, omega};
    return (PendulumState){point.angle, 0, omega, speed / m.length2};
}

bool model_section_state(const Model *model, double energy, PendulumPoint point,
                         PendulumState *state, PendulumError *error)
{
    if (!model_check_conservative(model, error) || !model_check_energy(model, energy, error))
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
