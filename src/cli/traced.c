#include "cli/traced.h"
#include "base/failure.h"
#include "cli/option.h"

#include <math.h>
#include <string.h>

static const uint64_t STEPS_AT_ONCE = 1 << 12;

static void fill(Cell *cells, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cells[i].real = values[i];
}

static gboolean start_planar(Traced *traced, const Model *model,
                             const PendulumIntegrator *integrator, const double *state,
                             GError **error)
{
    PendulumError refusal;
    traced->planar = motion_new(model, integrator,
                                &(PendulumState){state[0], state[1], state[2], state[3]}, &refusal);
    return traced->planar || fail_with_reason(error, &refusal);
}

static void read_planar(const Traced *traced, Cell *cells)
{
    const PendulumState *state = &motion_now(traced->planar)->state;
    PendulumPair momenta = model_momenta(motion_model(traced->planar), state);
    const double values[] = {state->theta1,
                             state->theta2,
                             state->omega1,
                             state->omega2,
                             momenta.upper,
                             momenta.lower,
                             traced_energy_error(traced)};
    fill(cells, values, G_N_ELEMENTS(values));
}

static gboolean require_taylor(const PendulumIntegrator *integrator, GError **error)
{
    return integrator->method == PENDULUM_TAYLOR ||
           fail(error, FAILURE_BAD_INPUT,
                "--method is %s, but the simple and the spherical pendulum have only taylor",
                pendulum_method_name(integrator->method));
}

static gboolean start_simple(Traced *traced, const Model *model,
                             const PendulumIntegrator *integrator, const double *state,
                             GError **error)
{
    PendulumError refusal;
    return require_taylor(integrator, error) &&
           (chain_init_simple(&traced->chain, model, &(SimpleState){state[0], state[1]},
                              integrator->tolerance, &refusal) ||
            fail_with_reason(error, &refusal));
}

static void read_simple(const Traced *traced, Cell *cells)
{
    SimpleState state = chain_simple_state(&traced->chain);
    const double values[] = {state.theta, state.omega, traced_energy_error(traced)};
    fill(cells, values, G_N_ELEMENTS(values));
}

static gboolean start_spherical(Traced *traced, const Model *model,
                                const PendulumIntegrator *integrator, const double *state,
                                GError **error)
{
    SphericalState start;
    memcpy(&start, state, sizeof start);
    PendulumError refusal;
    return require_taylor(integrator, error) &&
           (chain_init_spherical(&traced->chain, model, &start, integrator->tolerance, &refusal) ||
            fail_with_reason(error, &refusal));
}

static void read_spherical(const Traced *traced, Cell *cells)
{
    SphericalState state = chain_spherical_state(&traced->chain);
    double values[13] = {[12] = traced_energy_error(traced)};
    memcpy(values, &state, sizeof state);
    fill(cells, values, G_N_ELEMENTS(values));
}

static const TracedSystem SYSTEMS[] = {
    {"planar", "theta1,theta2,omega1,omega2", 2, "L1,L2,energy_error", start_planar, read_planar},
    {"simple", "theta,omega", 1, "energy_error", start_simple, read_simple, .has_one_bob = TRUE},
    {"spherical", "x1,y1,z1,x2,y2,z2,vx1,vy1,vz1,vx2,vy2,vz2", 0, "energy_error", start_spherical,
     read_spherical},
};

const TracedSystem *traced_system_find(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(SYSTEMS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SYSTEMS); i++)
        names[i] = SYSTEMS[i].name;
    int index = 0;
    return option_choice("--system", name, names, &index, error) ? &SYSTEMS[index] : NULL;
}

void traced_clear(Traced *traced)
{
    motion_free(traced->planar);
}

PendulumOutcome traced_advance(Traced *traced, double time)
{
    if (!traced->planar)
        return chain_advance(&traced->chain, time, STEPS_AT_ONCE) ? PENDULUM_REACHED_TIME
                                                                  : PENDULUM_TOOK_STEPS;
    if (time <= traced_time(traced) || motion_energy(traced->planar) == 0)
        return PENDULUM_REACHED_TIME;
    MotionRun run = motion_run_default(traced->planar);
    run.until = time;
    run.patience = INFINITY;
    run.steps = STEPS_AT_ONCE;
    motion_advance(&run, 1);
    return run.outcome;
}

double traced_time(const Traced *traced)
{
    return traced->planar ? motion_now(traced->planar)->time : traced->chain.time;
}

double traced_energy_error(const Traced *traced)
{
    return traced->planar ? motion_now(traced->planar)->energy_error
                          : chain_energy_error(&traced->chain);
}
