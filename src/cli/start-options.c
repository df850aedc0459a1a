#include "cli/start-options.h"
#include "base/failure.h"
#include "cli/option.h"
#include "store/output.h"
#include "store/tables/starts-file.h"
#include "tasks/fill/fill.h"

void start_options_add(StartOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXTS("energy", &options->energies, "Energy of every --start, or a list for --fill",
                     "E"),
        OPTION_TEXTS("start", &options->points, "Start at this point of the map; repeatable",
                     "THETA1,L1"),
        OPTION_TEXTS("state", &options->states,
                     "Start from THETA1,THETA2,OMEGA1,OMEGA2; repeatable", "STATE"),
        OPTION_TEXTS("starts", &options->files, "Read the starts from a table", "FILE.csv"),
        OPTION_TEXT("fill", &options->fill, "Choose N starts that fill the map of each energy",
                    "N"),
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
    g_strfreev(options->files);
    g_free(options->fill);
}

static gboolean read_state(const char *text, PendulumState *state, GError **error)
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
        if (!read_state(*text, &start.state, error) || !add_start(starts, &start, *text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_one_energy(char **texts, GError **error)
{
    if (!texts)
        return fail(error, FAILURE_BAD_INPUT, "--start needs --energy");
    return !texts[1] ||
           fail(error, FAILURE_BAD_INPUT,
                "--energy is given as %s and as %s, but every --start shares one energy", texts[0],
                texts[1]);
}

static gboolean add_points(Starts *starts, const StartOptions *options, GError **error)
{
    const Model *model = starts_model(starts);
    const char *fields = model->section == PENDULUM_SECTION_THETA1 ? "theta2,L2" : "theta1,L1";
    Start start = {.on_section = TRUE};
    if (!check_one_energy(options->energies, error) ||
        !model_options_read_energy(options->energies[0], model, &start.energy, error))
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

static gboolean add_file(Starts *starts, const StartOptions *options, const StartsUse *use,
                         GError **error)
{
    if (options->energies || options->points || options->states || options->fill)
        return fail(error, FAILURE_BAD_INPUT,
                    "--starts cannot go with --energy, --start, --state or --fill");
    const char *path = options->files[0];
    if (options->files[1])
        return fail(error, FAILURE_BAD_INPUT,
                    "--starts is given as %s and as %s, but takes one file; join them with cat",
                    path, options->files[1]);
    if (output_would_replace(use->output, path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output %s would replace the starts; give it another name", use->output);

    g_autoptr(GArray) rows = starts_file_read(path, starts_model(starts)->section, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const StartsRow *row = &g_array_index(rows, StartsRow, i);
        Start start = {.on_section = row->on_section, .crossings = row->crossings};
        if (row->on_section) {
            start.energy = row->energy;
            start.point = row->point;
        } else {
            start.state = row->state;
        }
        if (!starts_add(starts, &start, error)) {
            g_prefix_error(error, "%s, line %u: ", path, row->line);
            return FALSE;
        }
    }
    return rows != NULL;
}

static gboolean fill_map(Starts *starts, double energy, size_t count, GError **error)
{
    g_autofree FillStart *chosen = g_new(FillStart, count);
    gboolean done = fill_choose_starts(starts_model(starts), energy, chosen, count, error);
    for (size_t i = 0; done && i < count; i++) {
        Start start = {.on_section = TRUE,
                       .energy = energy,
                       .point = chosen[i].point,
                       .in_sea = chosen[i].chaotic};
        done = starts_add(starts, &start, error);
    }
    return done;
}

static gboolean check_fill_energies(const GArray *energies, const StartsUse *use, GError **error)
{
    for (guint i = 0; i < energies->len; i++) {
        double energy = g_array_index(energies, double, i),
               first = g_array_index(energies, double, 0);
        if (energy == 0)
            return fail(error, FAILURE_BAD_INPUT,
                        "--energy holds 0, where there is no map to fill; commas part energies, "
                        "and the decimal mark is a point");
        if (use->is_picture && energy != first)
            return fail(error, FAILURE_BAD_INPUT,
                        "--energy holds %.10g and %.10g, but a picture shows one energy", first,
                        energy);
    }
    return TRUE;
}

static gboolean add_fills(Starts *starts, const StartOptions *options, const StartsUse *use,
                          GError **error)
{
    if (options->points || options->states)
        return fail(error, FAILURE_BAD_INPUT, "--fill cannot go with --start or --state");
    if (!options->energies)
        return fail(error, FAILURE_BAD_INPUT, "--fill needs --energy");
    g_autoptr(GArray) energies =
        model_options_read_energies(options->energies, starts_model(starts), error);
    guint64 count = 0;
    gboolean done =
        energies && check_fill_energies(energies, use, error) &&
        option_count("--fill", options->fill, MAX_STARTS / energies->len, &count, error) &&
        use->try_output(use->output, error);
    for (guint i = 0; done && i < energies->len; i++)
        done = fill_map(starts, g_array_index(energies, double, i), count, error);
    return done;
}

static gboolean add_starts(Starts *starts, const StartOptions *options, const StartsUse *use,
                           GError **error)
{
    if (options->files)
        return add_file(starts, options, use, error);
    if (options->fill)
        return add_fills(starts, options, use, error);
    if (options->states)
        return add_states(starts, options, error);
    if (options->points)
        return add_points(starts, options, error);
    return fail(error, FAILURE_BAD_INPUT,
                "there is no start: give --energy E --start THETA1,L1, "
                "--state THETA1,THETA2,OMEGA1,OMEGA2, --starts FILE.csv or --energy E --fill N");
}

Starts *start_options_read(const StartOptions *options, const StartsUse *use, GError **error)
{
    Model model;
    PendulumIntegrator integrator;
    if (!model_options_read(&options->model, &model, &integrator, error))
        return NULL;
    g_autoptr(Starts) starts = starts_new(&model, &integrator);
    return add_starts(starts, options, use, error) ? g_steal_pointer(&starts) : NULL;
}
