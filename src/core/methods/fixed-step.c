#include "core/methods/fixed-step.h"
#include "core/methods/run.h"

#include <math.h>
#include <string.h>

typedef struct {
    Step step;
    const Scaled *system;
    const FixedStepRule *rule;
    PendulumState from, to;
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
    if (line->rule->correct)
        line->rule->correct(line->system, &state);
    return pose_of(&state);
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

void fixed_step_begin(const PendulumState *state, double *variables)
{
    memcpy(variables, state, sizeof *state);
}

void fixed_step_advance(MotionRun *run, const FixedStepRule *rule)
{
    /* No motion within the limits turns this fast, in scaled units. */
    const double runaway = 1e12;

    Motion *data = run->data;
    double unit = data->scaled.time_unit;
    double dt = data->integrator.step / unit;
    LinearStep line = {
        .step = {.start = data->now.step_start_time / unit, .duration = dt, .pose_at = interpolate},
        .system = &data->scaled,
        .rule = rule,
    };
    memcpy(&line.from, data->now.step_variables, sizeof line.from);

    /* Counting steps keeps the clock exact where summing a tiny dT would drift. */
    double index = round(line.step.start / dt);
    double deadline = run_deadline(run);
    uint64_t taken = 0;
    for (; taken < run->steps; taken++) {
        line.to = rule->step(line.system, &line.from, dt);
        if (rule->correct)
            rule->correct(line.system, &line.to);
        if (!(fabs(line.to.omega1) + fabs(line.to.omega2) < runaway)) {
            run->outcome = PENDULUM_DIVERGED;
            break;
        }

        find_root(&line, data->model.section);
        if (line.step.root_count || deadline < line.step.start + dt) {
            if (run_visit_step(run, &line.step))
                break;
            deadline = run_deadline(run);
        }

        line.from = line.to;
        line.from.theta1 = keep_wrapped(line.to.theta1);
        line.from.theta2 = keep_wrapped(line.to.theta2);
        line.step.start = ++index * dt;
    }

    fixed_step_begin(&line.from, data->now.step_variables);
    if (run->outcome == PENDULUM_RUNNING) {
        Pose pose = pose_of(&line.from);
        run_pause(run, &pose, line.step.start, dt, taken);
    } else {
        data->now.step_start_time = line.step.start * unit;
        run->steps -= taken;
    }
}
