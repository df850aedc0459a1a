#include "core/methods/chain-private.h"
#include "core/methods/motion-private.h"
#include "core/methods/roots.h"

#include <math.h>

enum {
    MAX_PASSAGES = 8 /* in one step */
};

/* A simple pendulum has no lower mass. */
static Model moving_model(ChainKind kind, const Model *model)
{
    Model moving = *model;
    if (kind == CHAIN_SIMPLE) {
        moving.mass2 = 0;
        moving.length2 = model->length1;
    }
    return moving;
}

/* 1 − cos θ, without cancellation at small angles. */
static double rise_of(ChainKind kind, const double rod[MAX_AXES])
{
    if (kind == CHAIN_SIMPLE)
        return direction_rise((Direction){rod[RIGHT], rod[DOWN]});
    return direction_rise((Direction){sqrt(rod[0] * rod[0] + rod[1] * rod[1]), rod[2]});
}

static double energy_of(ChainKind kind, const Model *model, const ChainRods *rods)
{
    const double masses[] = {model->mass1, model->mass2};
    const double lengths[] = {model->length1, model->length2};
    double energy = 0;
    double height = 0;
    double velocity[MAX_AXES] = {0};
    for (int r = 0; r < MAX_RODS; r++) {
        height += lengths[r] * rise_of(kind, rods->rod[r]);
        energy += masses[r] * model->gravity * height;
        for (int x = 0; x < MAX_AXES; x++) {
            velocity[x] += lengths[r] * rods->velocity[r][x];
            energy += masses[r] * velocity[x] * velocity[x] / 2;
        }
    }
    return energy;
}

static Scaled scaled_of(const Chain *chain)
{
    Model moving = moving_model(chain->kind, &chain->model);
    return motion_scale_units(&moving, chain->energy);
}

bool chain_start(Chain *chain, ChainKind kind, const Model *model, const ChainRods *rods,
                 double tolerance, PendulumError *error)
{
    Model moving = moving_model(kind, model);
    double energy = energy_of(kind, &moving, rods);
    if (!pendulum_integrator_check(&(PendulumIntegrator){.tolerance = tolerance}, error) ||
        !model_check_energy(model, isnan(energy) ? INFINITY : energy, error))
        return false;

    *chain = (Chain){
        .kind = kind,
        .model = *model,
        .energy = energy,
        .time_unit = motion_scale_units(&moving, energy).time_unit,
        /* One chain at a time can afford the best. */
        .tolerance = tolerance > 0 ? tolerance : TAYLOR_MIN_TOLERANCE,
        .start = *rods,
        .since_passage = NAN,
        .measured_period = NAN,
    };
    for (int r = 0; r < MAX_RODS; r++) {
        for (int x = 0; x < MAX_AXES; x++)
            chain->start.velocity[r][x] *= chain->time_unit;
    }
    chain->now = chain->step_start = chain->start;
    return true;
}

static ChainRods rods_at(const ChainStep *step, double fraction)
{
    ChainRods rods;
    for (int r = 0; r < MAX_RODS; r++) {
        for (int x = 0; x < MAX_AXES; x++) {
            double value = 0;
            double slope = 0;
            for (int k = step->order; k >= 0; k--) {
                slope = slope * fraction + value;
                value = value * fraction + step->rod[k][r][x];
            }
            rods.rod[r][x] = value;
            rods.velocity[r][x] = slope / step->duration;
        }
    }
    return rods;
}

/* Times the simple pendulum's passages through the bottom in the direction of its start, which is
 * the only one that a rotation has. Their own clock keeps its digits however long the run. */
static void time_passages(Chain *chain, const ChainStep *step)
{
    const double *rod = chain->start.rod[UPPER];
    const double *velocity = chain->start.velocity[UPPER];
    double sense = velocity[RIGHT] * rod[DOWN] < velocity[DOWN] * rod[RIGHT] ? -1 : 1;
    double sine[TAYLOR_MAX_ORDER + 1];
    for (int k = 0; k <= step->order; k++)
        sine[k] = sense * step->rod[k][UPPER][RIGHT];

    double roots[MAX_PASSAGES];
    int count =
        roots_rising(sine, step->order, sense * step->end.rod[UPPER][RIGHT], roots, MAX_PASSAGES);
    for (int i = 0; i < count; i++) {
        if (rods_at(step, roots[i]).rod[UPPER][DOWN] < 0) /* over the top */
            continue;
        double elapsed = roots[i] * step->duration * chain->time_unit;
        chain->measured_period = chain->since_passage + elapsed;
        chain->since_passage = -elapsed;
    }
    chain->since_passage += step->duration * chain->time_unit;
}

bool chain_advance(Chain *chain, double until, uint64_t steps)
{
    if (!(until > chain->time))
        return true;
    if (chain->energy == 0) {
        chain->time = until;
        return true;
    }

    Scaled scaled = scaled_of(chain);
    TaylorConstants constants = taylor_constants(&scaled.model, scaled.energy, chain->tolerance);
    ChainKernel *kernel = chain->kind == CHAIN_SIMPLE ? kernel_simple : kernel_spherical;
    for (; steps > 0; steps--) {
        ChainStep step;
        kernel(&constants, &chain->step_start, &step);
        double duration = step.duration * chain->time_unit;
        if (until < chain->step_start_time + duration) {
            chain->now = rods_at(&step, (until - chain->step_start_time) / duration);
            chain->time = until;
            return true;
        }
        if (chain->kind == CHAIN_SIMPLE)
            time_passages(chain, &step);
        chain->now = chain->step_start = step.end;
        chain->time = chain->step_start_time += duration;
        if (chain->time == until)
            return true;
    }
    return false;
}

double chain_energy_error(const Chain *chain)
{
    if (chain->energy == 0)
        return 0;
    Scaled scaled = scaled_of(chain);
    double start = energy_of(chain->kind, &scaled.model, &chain->start);
    return (energy_of(chain->kind, &scaled.model, &chain->now) - start) / start;
}
