#include "cli/start-options.h"
#include "base/failure.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "store/output.h"
#include "store/tables/crossing-table.h"
#include "store/tables/starts-file.h"
#include "tasks/fill/fill.h"

#include <math.h>

const Option START_OPTIONS[] = {
    {"--energy", "E", "Energy of every --start, or a list for --fill", OPTION_REPEATABLE},
    {"--start", "THETA1,L1", "Start at this point of the map; repeatable", OPTION_REPEATABLE},
    {"--state", "STATE", "Start from THETA1,THETA2,OMEGA1,OMEGA2; repeatable", OPTION_REPEATABLE},
    {"--starts", "FILE.csv", "Read the starts from a table", OPTION_REPEATABLE},
    {"--fill", "N", "Choose N starts that fill the map of each energy"},
    {"--within", "RANGE", "Fill only LEFT,RIGHT,BOTTOM,TOP of the map"},
    {.include = MODEL_OPTIONS},
    {0},
};

static gboolean add_start(Starts *starts, const Start *start, const char *text, GError **error)
{
    if (starts_add(starts, start, error))
        return TRUE;
    g_prefix_error(error, "%s %s: ", start->on_section ? "--start" : "--state", text);
    return FALSE;
}

static gboolean add_states(Starts *starts, const Options *options, GError **error)
{
    if (option_given(options, "--energy") || option_given(options, "--start"))
        return fail(error, FAILURE_BAD_INPUT,
                    "--state has its own energy, so it cannot go with --energy or --start");
    for (char **text = option_texts(options, "--state"); *text; text++) {
        Start start = {.on_section = FALSE};
        if (!model_options_read_state(*text, starts_model(starts), &start.state, error) ||
            !add_start(starts, &start, *text, error))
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

static gboolean add_points(Starts *starts, const Options *options, GError **error)
{
    const Model *model = starts_model(starts);
    const char *fields = section_names(model->section).point;
    Start start = {.on_section = TRUE};
    char **energies = option_texts(options, "--energy");
    if (!check_one_energy(energies, error) ||
        !model_options_read_energy(energies[0], model, &start.energy, error))
        return FALSE;

    for (char **text = option_texts(options, "--start"); *text; text++) {
        double values[2];
        if (!parse_numbers("--start", *text, fields, 1, values, error))
            return FALSE;
        start.point = (PendulumPoint){values[0], values[1]};
        if (!add_start(starts, &start, *text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_file(Starts *starts, const Options *options, const StartsUse *use,
                         GError **error)
{
    if (option_given(options, "--energy") || option_given(options, "--start") ||
        option_given(options, "--state") || option_given(options, "--fill"))
        return fail(error, FAILURE_BAD_INPUT,
                    "--starts cannot go with --energy, --start, --state or --fill");
    char **files = option_texts(options, "--starts");
    const char *path = files[0];
    if (files[1])
        return fail(error, FAILURE_BAD_INPUT,
                    "--starts is given as %s and as %s, but takes one file; join them with cat",
                    path, files[1]);
    if (output_is_same_file(use->output, path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output %s would replace the starts; give it another name", use->output);

    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) rows = starts_file_read(path, starts_model(starts), warnings, error);
    for (guint i = 0; i < warnings->len; i++)
        terminal_message("warning: %s", (char *)warnings->pdata[i]);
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

static gboolean fill_map(Starts *starts, const MapPart *part, size_t count, gboolean sets_crossings,
                         GError **error)
{
    g_autofree FillStart *chosen = g_new(FillStart, count);
    fill_choose_starts(part, chosen, count);
    gboolean done = TRUE;
    for (size_t i = 0; done && i < count; i++) {
        Start start = {.on_section = TRUE, .energy = part->energy, .point = chosen[i].point};
        if (chosen[i].verdict != VERDICT_REGULAR)
            start.color = fill_color(chosen[i].verdict, 1);
        if (sets_crossings)
            start.crossings = chosen[i].crossings;
        done = starts_add(starts, &start, error);
    }
    return done;
}

static gboolean fill_maps(Starts *starts, const Options *options, const GArray *energies,
                          size_t count, const StartsUse *use, GError **error)
{
    Viewport within = {-INFINITY, INFINITY, -INFINITY, INFINITY};
    if (!option_viewport(options, "--within", &within, error))
        return FALSE;
    MapPart part = map_part_of_view(starts_model(starts), 0, &within, TRUE);
    for (guint i = 0; i < energies->len; i++) {
        part.energy = g_array_index(energies, double, i);
        if (!map_part_check(&part, "--within", error))
            return FALSE;
    }

    gboolean sets_crossings = use->lacks_crossings && option_given(options, "--within");
    gboolean done = use->try_output(use->output, error);
    for (guint i = 0; done && i < energies->len; i++) {
        part.energy = g_array_index(energies, double, i);
        done = fill_map(starts, &part, count, sets_crossings, error);
    }
    return done;
}

static gboolean check_fill_energies(const Model *model, const GArray *energies,
                                    const StartsUse *use, GError **error)
{
    for (guint i = 0; i < energies->len; i++) {
        if (g_array_index(energies, double, i) == 0)
            return fail(error, FAILURE_BAD_INPUT,
                        "--energy holds 0, where there is no map to fill; commas part energies, "
                        "and the decimal mark is a point");
    }
    return !use->check_energies || use->check_energies(model, energies, use->user_data, error);
}

static gboolean add_fills(Starts *starts, const Options *options, const StartsUse *use,
                          GError **error)
{
    if (option_given(options, "--start") || option_given(options, "--state"))
        return fail(error, FAILURE_BAD_INPUT, "--fill cannot go with --start or --state");
    if (!option_given(options, "--energy"))
        return fail(error, FAILURE_BAD_INPUT, "--fill needs --energy");
    g_autoptr(GArray) energies = model_options_read_energies(options, starts_model(starts), error);
    guint64 count = 0;
    return energies && check_fill_energies(starts_model(starts), energies, use, error) &&
           option_count(options, "--fill", MAX_STARTS / energies->len, &count, error) &&
           fill_maps(starts, options, energies, count, use, error);
}

static gboolean add_starts(Starts *starts, const Options *options, const StartsUse *use,
                           GError **error)
{
    if (option_given(options, "--within") && !option_given(options, "--fill"))
        return fail(error, FAILURE_BAD_INPUT, "--within needs --fill");
    if (option_given(options, "--starts"))
        return add_file(starts, options, use, error);
    if (option_given(options, "--fill"))
        return add_fills(starts, options, use, error);
    if (option_given(options, "--state"))
        return add_states(starts, options, error);
    if (option_given(options, "--start"))
        return add_points(starts, options, error);
    return fail(error, FAILURE_BAD_INPUT,
                "there is no start: give --energy E --start THETA1,L1, "
                "--state THETA1,THETA2,OMEGA1,OMEGA2, --starts FILE.csv or --energy E --fill N");
}

Starts *start_options_read(const Options *options, const StartsUse *use, GError **error)
{
    Model model;
    PendulumIntegrator integrator;
    if (!model_options_read(options, &model, &integrator, error))
        return NULL;
    g_autoptr(Starts) starts = starts_new(&model, &integrator);
    return add_starts(starts, options, use, error) ? g_steal_pointer(&starts) : NULL;
}
