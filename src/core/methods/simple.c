#include "core/methods/chain-private.h"
#include "core/model/direction.h"
#include "core/model/error.h"

#include <math.h>

/* Each round doubles the digits once the two are close; a ratio of 1e300 needs 14. */
static double arithmetic_geometric_mean(double a, double b)
{
    for (int round = 0; round < 16; round++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return a;
}

/* With k² = E / 2mgl, a swing takes 4 K(k) √(l/g) and a turn 2 K(1/k) √(l/g) / k, where
 * K(k) = π / 2 AGM(1, √(1 − k²)). `margin` is (1 − k²) g/l, in a form that is precise near the top.
 */
static double exact_period(const Model *model, const SimpleState *state)
{
    double stiffness = model->gravity / model->length1;
    double half_cosine = direction_of(state->theta / 2).cos;
    double margin = stiffness * half_cosine * half_cosine - state->omega * state->omega / 4;
    if (margin > 0)
        return 2 * M_PI / arithmetic_geometric_mean(sqrt(stiffness), sqrt(margin));
    if (margin < 0)
        return M_PI / arithmetic_geometric_mean(sqrt(stiffness - margin), sqrt(-margin));
    return INFINITY;
}

bool chain_init_simple(Chain *chain, const Model *model, const SimpleState *state, double tolerance,
                       PendulumError *error)
{
    /* The lower bob's values are not this pendulum's concern. */
    Model twin = {model->mass1, model->mass1, model->length1, model->length1, model->gravity};
    if (!model_check(&twin, error) || !check_angle("theta", state->theta, error) ||
        !check_finite("omega", state->omega, error))
        return false;

    SimpleState wrapped = {pendulum_wrap_angle(state->theta), state->omega};
    Direction rod = direction_of(wrapped.theta);
    ChainRods rods = {
        .rod = {{rod.sin, rod.cos}},
        .velocity = {{state->omega * rod.cos, -state->omega * rod.sin}},
    };
    if (!chain_start(chain, CHAIN_SIMPLE, model, &rods, tolerance, error))
        return false;
    chain->exact_period = exact_period(model, &wrapped);
    return true;
}

SimpleState chain_simple_state(const Chain *chain)
{
    const double *rod = chain->now.rod[UPPER];
    const double *velocity = chain->now.velocity[UPPER];
    return (SimpleState){
        pendulum_wrap_angle(atan2(rod[RIGHT], rod[DOWN])),
        (velocity[RIGHT] * rod[DOWN] - velocity[DOWN] * rod[RIGHT]) / chain->time_unit + 0.0,
    };
}

double chain_measured_period(const Chain *chain)
{
    return chain->measured_period;
}

double chain_exact_period(const Chain *chain)
{
    return chain->exact_period;
}
