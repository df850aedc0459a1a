#include "core/model/conventions.h"
#include "core/model/direction.h"
#include "core/model/error.h"

#include <math.h>

/* With c = cos(θ1 − θ2):  L1 = A ω1 + C c ω2,  L2 = C c ω1 + B ω2 */
PendulumState model_state_of_momenta(const Model *model, double theta1, double theta2,
                                     PendulumPair momenta)
{
    ModelConstants k = model_constants(model);
    double mixed = k.coupling * direction_of(pendulum_wrap_angle(theta1 - theta2)).cos;
    double determinant = k.inertia1 * k.inertia2 - mixed * mixed;
    return (PendulumState){theta1, theta2,
                           (k.inertia2 * momenta.upper - mixed * momenta.lower) / determinant,
                           (k.inertia1 * momenta.lower - mixed * momenta.upper) / determinant};
}

/* From the pivot, the potential energy is −W1 cos θ1 − W2 cos θ2. */
bool model_check_above_rest(const Model *model, double energy, PendulumError *error)
{
    ModelConstants k = model_constants(model);
    double depth = k.weight1 + k.weight2;
    if (!isfinite(energy) || energy > 0 || depth <= 0)
        return true;
    if (energy + depth < 0)
        return set_error(error,
                         "the energy is %g, but ours is 0 at rest and never less; to one measured "
                         "from the pivot, add %.10g, which is still too little",
                         energy, depth);
    return set_error(error,
                     "the energy is %g, %s ours is 0 at rest; if yours is measured from the pivot, "
                     "add %.10g, which gives %.10g",
                     energy, energy < 0 ? "but" : "and", depth, energy + depth);
}
