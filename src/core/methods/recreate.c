#include "core/methods/recreate.h"
#include "core/methods/motion-private.h"
#include "core/model/error.h"

#include <math.h>

static const double ENERGY_AGREEMENT = 1e-6; /* relative */

Motion *motion_recreate(const Model *model, const PendulumIntegrator *integrator,
                        const PendulumState *start, double energy, PendulumError *error)
{
    double own_energy = model_energy(model, start);
    if (own_energy == energy) {
        Motion *data = motion_new(model, integrator, start, error);
        if (data)
            return data;
    }
    if (!(fabs(own_energy - energy) <= ENERGY_AGREEMENT * energy)) {
        set_error(error, "the start has energy %g, but must have %g", own_energy, energy);
        return NULL;
    }

    /* Nothing but the start differs between trajectories of one energy. */
    Motion *data = motion_new_on_section(model, integrator, energy, (PendulumPoint){0, 0}, error);
    if (data) {
        data->start = *start;
        motion_rewind(data);
    }
    return data;
}
