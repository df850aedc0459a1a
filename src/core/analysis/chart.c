#include "chart.h"
#include "../refuse.h"

bool chart_init(Chart *chart, const PendulumModel *model, double energy, PendulumError *error)
{
    if (!pendulum_model_check(model, error) || !pendulum_model_check_energy(model, energy, error))
        return false;
    PendulumRegion region = pendulum_region(model, energy);
    *chart = (Chart){*model, region, 2 * pendulum_region_max_angle(&region),
                     2 * pendulum_region_max_momentum(&region, 0)};
    return energy > 0 ||
           refuse(error, "the energy is 0, at which nothing moves; it must be greater than 0");
}
