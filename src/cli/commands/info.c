#include "cli/command.h"
#include "cli/output-options.h"
#include "cli/selection.h"
#include "cli/terminal.h"

#include <math.h>

static const Option OPTIONS[] = {
    {"--trajectories", NULL, "List trajectories instead of maps"},
    {"--output", "FILE", "Write a .csv or .npy file"},
    {.include = SELECTION_OPTIONS},
    {0},
};

enum {
    WORD_WIDTH = 8, /* of "imported", and so of every text but a name */
    MAX_COLUMNS = 20 + MODEL_PARAMETER_COUNT,
    SECTION = -1, /* among the indices of parameters */
};

/* A table whose last columns are a model's: its basic parameters, its section, and then the
 * parameters that any of the maps lists. */
typedef struct {
    Table *table;
    int parameters[MODEL_PARAMETER_COUNT + 1];
    size_t parameter_count;
} Listing;

static void listing_clear(Listing *listing)
{
    g_clear_pointer(&listing->table, table_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

static gboolean listing_open(Listing *listing, const Selection *selection, const Options *options,
                             const Column *first, size_t count, GError **error)
{
    g_assert(count + G_N_ELEMENTS(listing->parameters) <= MAX_COLUMNS);
    Column columns[MAX_COLUMNS];
    memcpy(columns, first, count * sizeof *first);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        gboolean listed = i < MODEL_BASIC_PARAMETER_COUNT;
        for (guint map = 0; !listed && map < selection->maps->len; map++)
            listed = model_lists_parameter(&selection_map(selection, map)->model, i);
        if (listed) {
            listing->parameters[listing->parameter_count++] = i;
            columns[count++] = (Column){MODEL_PARAMETERS[i].name, COLUMN_REAL};
        }
        if (i == MODEL_BASIC_PARAMETER_COUNT - 1) {
            listing->parameters[listing->parameter_count++] = SECTION;
            columns[count++] = (Column){"section", COLUMN_TEXT, WORD_WIDTH};
        }
    }
    listing->table = destination_open_table(options, columns, count, error);
    return listing->table != NULL;
}

static gboolean add_row(const Listing *listing, const Cell *first, size_t count, const Model *model,
                        GError **error)
{
    Cell cells[MAX_COLUMNS];
    memcpy(cells, first, count * sizeof *first);
    for (size_t i = 0; i < listing->parameter_count; i++) {
        if (listing->parameters[i] == SECTION)
            cells[count++].text = MODEL_SECTION_NAMES[model->section];
        else
            cells[count++].real = model_get(model, listing->parameters[i]);
    }
    return table_add_row(listing->table, 0, cells, error);
}

static gboolean finish(const Listing *listing, GError **error)
{
    return monitor_progress(&TERMINAL_MONITOR, 1, error) && table_finish(listing->table, error);
}

static gboolean list_maps(const Selection *selection, const Options *options, GError **error)
{
    static const Column COLUMNS[] = {
        {"energy", COLUMN_REAL}, {"trajectories", COLUMN_COUNT}, {"points", COLUMN_COUNT}};
    g_auto(Listing) listing = {0};
    gboolean done =
        listing_open(&listing, selection, options, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    for (guint i = 0; done && i < selection->maps->len; i++) {
        const AtlasMap *map = selection_map(selection, i);
        const Cell cells[] = {
            {.real = map->energy}, {.count = map->trajectories}, {.count = map->points}};
        done = add_row(&listing, cells, G_N_ELEMENTS(cells), &map->model, error);
    }
    return done && finish(&listing, error);
}

/* A start on the section shows the momentum that was given for it. */
static PendulumPair start_momenta(const AtlasTrajectory *trajectory)
{
    PendulumPair momenta = model_momenta(&trajectory->model, &trajectory->start);
    gboolean plots_lower = trajectory->model.section == PENDULUM_SECTION_THETA1;
    if (trajectory->has_point)
        *(plots_lower ? &momenta.lower : &momenta.upper) = trajectory->point.momentum;
    return momenta;
}

static gboolean add_trajectory(const Listing *listing, guint number,
                               const AtlasTrajectory *trajectory, GError **error)
{
    const PendulumIntegrator *integrator = &trajectory->integrator;
    PendulumPair momenta = start_momenta(trajectory);
    g_autofree char *color = g_strdup_printf("#%06x", trajectory->color);
    const Cell cells[] = {
        {.count = number},
        {.real = trajectory->energy},
        {.count = trajectory->progress.checkpoint.crossings},
        {.count = trajectory->wanted},
        {.real = trajectory->start.theta1},
        {.real = trajectory->start.theta2},
        {.real = trajectory->start.omega1},
        {.real = trajectory->start.omega2},
        {.real = momenta.upper},
        {.real = momenta.lower},
        {.text = trajectory->imported ? "imported" : pendulum_method_name(integrator->method)},
        {.real = integrator->step > 0 ? integrator->step : NAN},
        {.real = integrator->tolerance > 0 ? integrator->tolerance : NAN},
        {.real = trajectory->progress.worst_energy_error},
        {.text = trajectory->name},
        {.text = color},
        {.count = (guint64)trajectory->hidden},
    };
    return add_row(listing, cells, G_N_ELEMENTS(cells), &trajectory->model, error);
}

static gboolean list_trajectories(const Selection *selection, const Options *options,
                                  GError **error)
{
    glong name_width = 1;
    for (guint i = 0; i < selection->trajectories->len; i++)
        name_width = MAX(name_width, g_utf8_strlen(selection_trajectory(selection, i)->name, -1));
    const Column columns[] = {
        {"trajectory", COLUMN_COUNT},
        {"energy", COLUMN_REAL},
        {"points", COLUMN_COUNT},
        {"wanted", COLUMN_COUNT},
        {"theta1", COLUMN_REAL},
        {"theta2", COLUMN_REAL},
        {"omega1", COLUMN_REAL},
        {"omega2", COLUMN_REAL},
        {"L1", COLUMN_REAL},
        {"L2", COLUMN_REAL},
        {"method", COLUMN_TEXT, WORD_WIDTH},
        {"dt", COLUMN_REAL},
        {"tolerance", COLUMN_REAL},
        {"energy_error", COLUMN_REAL},
        {"name", COLUMN_TEXT, (guint)name_width},
        {"colour", COLUMN_TEXT, WORD_WIDTH},
        {"hidden", COLUMN_COUNT},
    };
    g_auto(Listing) listing = {0};
    gboolean done =
        listing_open(&listing, selection, options, columns, G_N_ELEMENTS(columns), error);
    for (guint i = 0; done && i < selection->trajectories->len; i++)
        done = add_trajectory(&listing, i + 1, selection_trajectory(selection, i), error);
    return done && finish(&listing, error);
}

static gboolean run(const Options *options, GError **error)
{
    g_auto(Selection) selection = {0};
    if (!selection_open(&selection, ATLAS_READ, options, error))
        return FALSE;
    return option_given(options, "--trajectories") ? list_trajectories(&selection, options, error)
                                                   : list_maps(&selection, options, error);
}

const Command COMMAND_INFO = {
    .name = "info",
    .usage = "ATLAS",
    .summary = "List the maps or the trajectories of an atlas",
    .details =
        "Without -o, CSV goes to standard output: energy,trajectories,points and the model.\n\n"
        "Example:\n  pendulum info maps.atlas --trajectories --energy 1",
    .syntax = {OPTIONS, "ATLAS"},
    .run = run,
};
