/* The fixed-step methods, lpa and heun. They work in angles, in scaled units. */
#include "core/methods/method.h"

#include <math.h>
#include <string.h>

typedef struct {
    /* The state one dT later. Its angles need not be wrapped. */
    PendulumState (*step)(const Scaled *system, const PendulumState *state, double dt);
    /* Applied to every state, also one interpolated inside a step, unless there is friction. May be
     * NULL. */
    void (*correct)(const Scaled *system, PendulumState *state);
} FixedStepRule;

typedef struct {
    Step step;
    const Scaled *system;
    FixedStepRule rule;
    PendulumState from, to;
    double heat_from, heat_to;
} LinearStep;

static double between(double from, double to, double fraction)
{
    return from + fraction * (to - from);
}

static Pose interpolate(const Step *step, double fraction)
{
    const LinearStep *line = (const LinearStep *)step;
    PendulumState state = {
        between(line->from.theta1, line->to.theta1, fraction),
        between(line->from.theta2, line->to.theta2, fraction),
        between(line->from.omega1, line->to.omega1, fraction),
        between(line->from.omega2, line->to.omega2, fraction),
    };
    if (line->rule.correct)
        line->rule.correct(line->system, &state);
    Pose pose = pose_of(&state);
    pose.heat = between(line->heat_from, line->heat_to, fraction);
    return pose;
}

/* The angle starts in (−π, π], so the next zero above it is 0 or 2π. */
static void find_root(LinearStep *line, PendulumSection section)
{
    double from = section == PENDULUM_SECTION_THETA1 ? line->from.theta1 : line->from.theta2;
    double to = section == PENDULUM_SECTION_THETA1 ? line->to.theta1 : line->to.theta2;
    double zero = from < 0 ? 0 : 2 * M_PI;
    line->step.root_count = to >= zero;
    if (line->step.root_count)
        line->step.roots[0] = (zero - from) / (to - from);
}

static double keep_wrapped(double angle)
{
    return fabs(angle) < M_PI ? angle : pendulum_wrap_angle(angle);
}

/* A checkpoint's step variables are the state, and then the heat. */
enum {
    HEAT = sizeof(PendulumState) / sizeof(double)
};

static void fixed_step_begin(const PendulumState *state, double *variables)
{
    memcpy(variables, state, sizeof *state);
}

static Pose start_pose(const LinearStep *line)
{
    Pose pose = pose_of(&line->from);
    pose.heat = line->heat_from;
    return pose;
}

static double power_at(const Scaled *system, const PendulumState *state)
{
    return mechanics_power(&system->model, state->omega1, state->omega2 - state->omega1);
}

/* Adds the step's heat, by the trapezoidal rule. Returns false if the run has ended at rest. */
static bool add_heat(MotionRun *run, LinearStep *line)
{
    double power = (power_at(line->system, &line->from) + power_at(line->system, &line->to)) / 2;
    line->heat_to = line->heat_from + power * line->step.duration;
    /* Most steps are spared the energy's sines. */
    if (fabs(line->from.omega1) + fabs(line->from.omega2) > 1e-6)
        return true;
    Pose pose = start_pose(line);
    return !run_end_at_rest(run, &pose, line->step.start);
}

static void fixed_step_advance(MotionRun *run, const FixedStepRule *rule)
{
    /* No motion within the limits turns this fast, in scaled units. */
    const double runaway = 1e12;

    Motion *motion = run->data;
    double unit = motion->scaled.time_unit;
    double dt = motion->integrator.step / unit;
    LinearStep line = {
        .step = {.start = motion->now.step_start_time / unit,
                 .duration = dt,
                 .pose_at = interpolate},
        .system = &motion->scaled,
        .rule = *rule,
        .heat_from = motion->now.step_variables[HEAT],
    };
    bool damped = mechanics_has_friction(&motion->scaled.model);
    if (damped)
        line.rule.correct = NULL;
    memcpy(&line.from, motion->now.step_variables, sizeof line.from);

    /* Counting steps keeps the clock exact where summing a tiny dT would drift. */
    double index = round(line.step.start / dt);
    double deadline = run_deadline(run);
    uint64_t taken = 0;
    for (; taken < run->steps; taken++) {
        line.to = rule->step(line.system, &line.from, dt);
        if (line.rule.correct)
            line.rule.correct(line.system, &line.to);
        if (!(fabs(line.to.omega1) + fabs(line.to.omega2) < runaway)) {
            run->outcome = PENDULUM_DIVERGED;
            break;
        }
        if (damped && !add_heat(run, &line))
            break;

        find_root(&line, motion->model.section);
        if (line.step.root_count || deadline < line.step.start + dt) {
            if (run_visit_step(run, &line.step))
                break;
            deadline = run_deadline(run);
        }

        line.from = line.to;
        line.heat_from = line.heat_to;
        line.from.theta1 = keep_wrapped(line.to.theta1);
        line.from.theta2 = keep_wrapped(line.to.theta2);
        line.step.start = ++index * dt;
    }

    fixed_step_begin(&line.from, motion->now.step_variables);
    motion->now.step_variables[HEAT] = line.heat_from;
    if (run->outcome == PENDULUM_RUNNING) {
        Pose pose = start_pose(&line);
        run_pause(run, &pose, line.step.start, dt, taken);
    } else {
        motion->now.step_start_time = line.step.start * unit;
        run->steps -= taken;
    }
}

/* The last point approximation: ω += a·dT, then θ += ω·dT with the new ω. */
static PendulumState lpa_step(const Scaled *system, const PendulumState *state, double dt)
{
    Pose pose = pose_of(state);
    PendulumPair acceleration = pose_accelerations(&system->model, &pose);
    double omega1 = state->omega1 + acceleration.upper * dt;
    double omega2 = state->omega2 + acceleration.lower * dt;
    return (PendulumState){state->theta1 + omega1 * dt, state->theta2 + omega2 * dt, omega1,
                           omega2};
}

static void lpa_advance(MotionRun *run)
{
    fixed_step_advance(run, &(FixedStepRule){.step = lpa_step, .correct = NULL});
}

const Method METHOD_LPA = {
    .name = "lpa",
    .step_factor = 2e-6,
    .longest_phase = 1e-2,
    .short_phase = 1e-3,
    .patience = 1e3, /* a billion steps */
    .begin = fixed_step_begin,
    .advance = lpa_advance,
};

static PendulumState accelerate(const PendulumState *state, PendulumPair acceleration, double dt)
{
    return (PendulumState){
        state->theta1 + (state->omega1 + acceleration.upper * dt / 2) * dt,
        state->theta2 + (state->omega2 + acceleration.lower * dt / 2) * dt,
        state->omega1 + acceleration.upper * dt,
        state->omega2 + acceleration.lower * dt,
    };
}

/* Estimate the next state, then step with the mean of the accelerations here and there. */
static PendulumState heun_step(const Scaled *system, const PendulumState *state, double dt)
{
    Pose pose = pose_of(state);
    PendulumPair here = pose_accelerations(&system->model, &pose);
    PendulumState estimate = accelerate(state, here, dt);

    pose = pose_of(&estimate);
    PendulumPair there = pose_accelerations(&system->model, &pose);
    PendulumPair mean = {(here.upper + there.upper) / 2, (here.lower + there.lower) / 2};
    return accelerate(state, mean, dt);
}

static void restore_energy(const Scaled *system, PendulumState *state)
{
    Pose pose = pose_of(state);
    double kinetic = pose_kinetic_energy(&system->model, &pose);
    double wanted = system->energy - pose_potential_energy(&system->model, &pose);

    /* At a turning point the bobs may stand too high for any velocity to mend it. */
    if (kinetic > 0 && wanted > 0) {
        double factor = sqrt(wanted / kinetic);
        state->omega1 *= factor;
        state->omega2 *= factor;
    }
}

static void heun_advance(MotionRun *run)
{
    fixed_step_advance(run, &(FixedStepRule){.step = heun_step, .correct = restore_energy});
}

const Method METHOD_HEUN = {
    .name = "heun",
    .step_factor = 0.04,
    .longest_phase = 0.5,
    .short_phase = 0.1,
    .patience = 5e4,
    .begin = fixed_step_begin,
    .advance = heun_advance,
};
