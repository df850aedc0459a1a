#include "recreate.h"
#include "data-private.h"
#include "refuse.h"

#include <math.h>

static const double ENERGY_AGREEMENT = 1e-6; /* relative */

PendulumData *pendulum_data_recreate(const PendulumModel *model,
                                     const PendulumIntegrator *integrator,
                                     const PendulumState *start, double energy,
                                     PendulumError *error)
{
    double own_energy = pendulum_energy(model, start);
    if (own_energy == energy) {
        PendulumData *data = pendulum_data_new(model, integrator, start, error);
        if (data)
            return data;
    }
    if (!(fabs(own_energy - energy) <= ENERGY_AGREEMENT * energy)) {
        refuse(error, "the start has energy %g, but must have %g", own_energy, energy);
        return NULL;
    }

    /* Nothing but the start differs between trajectories of one energy. */
    PendulumData *data =
        pendulum_data_new_on_section(model, integrator, energy, (PendulumPoint){0, 0}, error);
    if (data) {
        data->start = *start;
        pendulum_data_rewind(data);
    }
    return data;
}
