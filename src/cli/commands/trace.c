#include "base/failure.h"
#include "base/series.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/output-options.h"
#include "cli/terminal.h"
#include "core/methods/sampler.h"

#include <math.h>
#include <string.h>

static const double MAX_ROWS = 1e12;

static const Option OPTIONS[] = {
    {"--state", "STATE", "The start, as listed below"},
    {"--until", "T", "The time at which to end"},
    {"--every", "DT", "The time between rows"},
    {"--system", "planar|simple|spherical", "The kind of pendulum (planar)"},
    {"--output", "FILE", "Write a .csv or .npy file"},
    {.include = MODEL_OPTIONS},
    {0},
};

/* The interval is a decimal fraction where it can be, so that the third tenth is 0.3 as typed. */
static Sampler sample_every(Motion *const *motion, double until, double every)
{
    Sampler sampler = sampler_default(motion, 1, 0, every, 0);
    double power = 1;
    for (int decimals = 0; decimals <= DBL_DIG; decimals++) {
        if (round(every * power) / power == every) {
            sampler.interval = round(every * power);
            sampler.divisor = power;
            break;
        }
        power *= 10;
    }
    /* 0.3 / 0.1 is a little under 3. */
    sampler.until = floor(until / every * (1 + 1e-15)) * sampler.interval / sampler.divisor;
    return sampler;
}

static gboolean read_times(const Options *options, Motion *const *motion, Sampler *sampler,
                           GError **error)
{
    double until, every;
    if (!option_require(options, "--until", error) || !option_require(options, "--every", error) ||
        !option_number(options, "--until", &until, error) ||
        !option_positive(options, "--every", &every, error))
        return FALSE;
    if (until < 0)
        return fail(error, FAILURE_BAD_INPUT, "--until is %g, but must be 0 or more", until);
    if (until / every > MAX_ROWS)
        return fail(error, FAILURE_BAD_INPUT,
                    "--until %g with --every %g makes more rows than the %g allowed", until, every,
                    MAX_ROWS);
    *sampler = sample_every(motion, until, every);
    return TRUE;
}

static const MotionKind *read_kind(const Options *options, GError **error)
{
    static const MotionKind *const KINDS[] = {&MOTION_PLANAR, &MOTION_SIMPLE, &MOTION_SPHERICAL};
    const char *names[G_N_ELEMENTS(KINDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        names[i] = KINDS[i]->name;
    int index = 0;
    return option_choice(options, "--system", names, &index, error) ? KINDS[index] : NULL;
}

static gboolean read_state(const Options *options, const MotionKind *kind, const Model *model,
                           double *values, GError **error)
{
    if (kind != &MOTION_PLANAR)
        return option_numbers(options, "--state", kind->variables, kind->angles, values, error);
    PendulumState state;
    if (!model_options_read_state(option_text(options, "--state"), model, &state, error))
        return FALSE;
    memcpy(values, (double[]){state.theta1, state.theta2, state.omega1, state.omega2},
           sizeof state);
    return TRUE;
}

static Motion *read_start(const Options *options, GError **error)
{
    const MotionKind *kind = read_kind(options, error);
    if (!kind)
        return NULL;
    if (kind->rods == 1 && (option_given(options, "--mass2") || option_given(options, "--length2")))
        terminal_message("warning: --mass2 and --length2 have no effect on the %s pendulum",
                         kind->name);

    Model model;
    PendulumIntegrator integrator;
    double state[MOTION_MAX_VALUES];
    if (!model_options_read_for_motion(options, kind, &model, &integrator, error) ||
        !option_require(options, "--state", error) ||
        !read_state(options, kind, &model, state, error))
        return NULL;
    PendulumError reason;
    Motion *motion = motion_new_of_kind(kind, &model, &integrator, state, &reason);
    if (!motion)
        fail_with_reason(error, &reason);
    else if (!motion_check_step(motion, &reason))
        terminal_message("warning: %s", reason.message);
    return motion;
}

/* The table borrows the names. */
static Table *open_table(const Options *options, char **names, GError **error)
{
    Column columns[1 + MOTION_MAX_VALUES];
    size_t count = 0;
    for (; names[count]; count++)
        columns[count] = (Column){names[count], COLUMN_REAL};
    return output_open_table(options, columns, count, error);
}

static gboolean add_row(Table *table, double time, const Motion *motion, GError **error)
{
    double values[MOTION_MAX_VALUES] = {0};
    motion_read(motion, values);
    Cell cells[1 + MOTION_MAX_VALUES] = {{.real = time}};
    for (int i = 0; i < MOTION_MAX_VALUES; i++)
        cells[1 + i].real = values[i];
    return table_add_row(table, 0, cells, error);
}

static gboolean trace(Sampler *sampler, Table *table, GError **error)
{
    const Motion *motion = sampler->motions[0];
    const PendulumCheckpoint *now = motion_now(motion);
    double worst_energy_error = 0;
    while (sampler_is_unfinished(sampler)) {
        /* With the shortest slices, the looks at the energy do not depend on the clock. */
        gboolean sampled = sampler_next(sampler, 0);
        double progress = sampler->until > 0 ? now->time / sampler->until : 1;
        if (!monitor_progress(&TERMINAL_MONITOR, progress, error) ||
            (sampled && !add_row(table, sampler->time, motion, error)))
            return FALSE;
        worst_energy_error = fmax(worst_energy_error, fabs(now->energy_error));
    }

    if (!output_commit_table(table, error))
        return FALSE;
    if (worst_energy_error > UNRELIABLE_ENERGY_ERROR)
        terminal_warn_unreliable("the trajectory", worst_energy_error);
    return sampler->outcome == PENDULUM_REACHED_TIME ||
           fail(error, FAILURE_FAILED, "the trajectory diverged before t = %g; use a smaller --dt",
                sampler_get_due(sampler));
}

static gboolean run(const Options *options, GError **error)
{
    g_autoptr(Motion) motion = read_start(options, error);
    Sampler sampler = {.motions = &motion};
    if (!motion || !read_times(options, &motion, &sampler, error))
        return FALSE;

    const MotionKind *kind = motion_kind(motion);
    g_autofree char *header =
        g_strjoin(",", "t", kind->variables, kind->derived,
                  model_has_friction(motion_model(motion)) ? kind->damped : NULL, NULL);
    g_auto(GStrv) names = g_strsplit(header, ",", -1);
    g_autoptr(Table) table = open_table(options, names, error);
    return table && trace(&sampler, table, error);
}

const Command COMMAND_TRACE = {
    .name = "trace",
    .usage = "--state STATE --until T --every DT",
    .summary = "List the state of one motion at regular times",
    .details = "The state of each system:\n"
               "  planar     theta1,theta2,omega1,omega2\n"
               "  simple     theta,omega (it has --mass1 and --length1)\n"
               "  spherical  x1,y1,z1,x2,y2,z2,vx1,vy1,vz1,vx2,vy2,vz2 (of the bobs, z up)\n\n"
               "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: t, the state, L1 and L2 if it is planar, and energy_error. Friction adds\n"
               "energy, and energy_error then counts its work.\n\n"
               "Examples:\n"
               "  pendulum trace --state 120deg,-10deg,0,0 --until 30 --every 0.01\n"
               "  pendulum trace --system simple --state 3,0 --until 20 --every 0.1",
    .syntax = {OPTIONS},
    .run = run,
};
