#include "core/analysis/chart.h"
#include "core/model/error.h"

bool chart_init(Chart *chart, const Model *model, double energy, PendulumError *error)
{
    if (!model_check_conservative(model, error) || !model_check_energy(model, energy, error))
        return false;
    PendulumRegion region = model_region(model, energy);
    *chart = (Chart){*model, region, 2 * pendulum_region_max_angle(&region),
                     2 * pendulum_region_max_momentum(&region, 0)};
    return energy > 0 ||
           set_error(error, "the energy is 0, at which nothing moves; it must be greater than 0");
}

int chart_nearest(const Chart *chart, const PendulumPoint *points, int count, PendulumPoint to)
{
    int nearest = 0;
    double least = INFINITY;
    for (int k = 0; k < count; k++) {
        double distance = chart_distance(chart, points[k], to);
        nearest = distance < least ? k : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}
