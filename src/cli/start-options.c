#include "start-options.h"
#include "failure.h"
#include "option.h"

void start_options_add(StartOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXTS("energy", &options->energies, "Energy of every --start; 0 is rest", "E"),
        OPTION_TEXTS("start", &options->points, "Start at this point of the map; repeatable",
                     "THETA1,L1"),
        OPTION_TEXTS("state", &options->states,
                     "Start from THETA1,THETA2,OMEGA1,OMEGA2; repeatable", "STATE"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    model_options_add(&options->model, context);
}

void start_options_clear(StartOptions *options)
{
    model_options_clear(&options->model);
    g_strfreev(options->energies);
    g_strfreev(options->points);
    g_strfreev(options->states);
}

gboolean start_options_read_state(const char *text, PendulumState *state, GError **error)
{
    double values[4] = {0};
    if (!option_numbers("--state", text, "theta1,theta2,omega1,omega2", 2, values, error))
        return FALSE;
    *state = (PendulumState){values[0], values[1], values[2], values[3]};
    return TRUE;
}

static gboolean add_start(Starts *starts, const Start *start, const char *text, GError **error)
{
    if (starts_add(starts, start, error))
        return TRUE;
    g_prefix_error(error, "%s %s: ", start->on_section ? "--start" : "--state", text);
    return FALSE;
}

static gboolean add_states(Starts *starts, const StartOptions *options, GError **error)
{
    if (options->energies || options->points)
        return fail(error, FAILURE_BAD_INPUT,
                    "--state has its own energy, so it cannot go with --energy or --start");
    for (char **text = options->states; *text; text++) {
        Start start = {.on_section = FALSE};
        if (!start_options_read_state(*text, &start.state, error) ||
            !add_start(starts, &start, *text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_energy(char **texts, const PendulumModel *model, double *energy,
                            GError **error)
{
    if (!texts)
        return fail(error, FAILURE_BAD_INPUT, "--start needs --energy");
    if (texts[1])
        return fail(error, FAILURE_BAD_INPUT,
                    "--energy is given as %s and as %s, but every --start shares one energy",
                    texts[0], texts[1]);

    PendulumError refusal;
    return option_number("--energy", texts[0], energy, error) &&
           (pendulum_model_check_energy(model, *energy, &refusal) ||
            fail_with_refusal(error, &refusal));
}

static gboolean add_points(Starts *starts, const StartOptions *options, GError **error)
{
    const PendulumModel *model = starts_model(starts);
    const char *fields = model->section == PENDULUM_SECTION_THETA1 ? "theta2,L2" : "theta1,L1";
    Start start = {.on_section = TRUE};
    if (!read_energy(options->energies, model, &start.energy, error))
        return FALSE;

    for (char **text = options->points; *text; text++) {
        double values[2];
        if (!option_numbers("--start", *text, fields, 1, values, error))
            return FALSE;
        start.point = (PendulumPoint){values[0], values[1]};
        if (!add_start(starts, &start, *text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_starts(Starts *starts, const StartOptions *options, GError **error)
{
    if (options->states)
        return add_states(starts, options, error);
    if (options->points)
        return add_points(starts, options, error);
    return fail(error, FAILURE_BAD_INPUT,
                "there is no start: give --energy E --start THETA1,L1, "
                "or --state THETA1,THETA2,OMEGA1,OMEGA2");
}

Starts *start_options_read(const StartOptions *options, GError **error)
{
    PendulumModel model;
    PendulumIntegrator integrator;
    if (!model_options_read(&options->model, &model, &integrator, error))
        return NULL;
    g_autoptr(Starts) starts = starts_new(&model, &integrator);
    return add_starts(starts, options, error) ? g_steal_pointer(&starts) : NULL;
}
