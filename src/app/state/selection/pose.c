#include "app/state/selection/pose.h"

#include <glib.h>
#include <math.h>

PendulumState dp_pose_of_energy(const Model *model, double energy)
{
    double upright = model_upright_energy(model);
    if (energy < 0.95 * upright) {
        double angle = 2 * asin(sqrt(energy / upright));
        return (PendulumState){angle, angle, 0, 0};
    }

    PendulumRegion region = model_region(model, energy);
    PendulumPoint point = {0, pendulum_region_max_momentum(&region, 0) / 2};
    PendulumState state = {0};
    model_section_state(model, energy, point, &state, NULL);
    return state;
}

PendulumState dp_pose_scale(const Model *model, PendulumState pose, double energy)
{
    double potential = model_energy(model, &(PendulumState){pose.theta1, pose.theta2});
    double kinetic = model_energy(model, &pose) - potential;
    if (kinetic > 1e-3 * energy && potential <= energy) {
        double factor = sqrt((energy - potential) / kinetic);
        return (PendulumState){pose.theta1, pose.theta2, factor * pose.omega1,
                               factor * pose.omega2};
    }

    double low = 0;
    double high = G_PI / fmax(fabs(pose.theta1), fabs(pose.theta2));
    for (int i = 0; i < 200 && isfinite(high); i++) {
        double factor = (low + high) / 2;
        PendulumState still = {factor * pose.theta1, factor * pose.theta2};
        double excess = model_energy(model, &still) - energy;
        if (fabs(excess) <= 1e-15 * energy)
            return still;
        *(excess < 0 ? &low : &high) = factor;
    }
    return dp_pose_of_energy(model, energy);
}
