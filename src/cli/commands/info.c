#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/option.h"
#include "cli/selection.h"
#include "store/tables/table.h"

#include <math.h>

enum {
    WORD_WIDTH = 8 /* of "imported", and so of every text but a name */
};

#define MODEL_COLUMNS                                                         \
    {"mass1", COLUMN_REAL}, {"mass2", COLUMN_REAL}, {"length1", COLUMN_REAL}, \
        {"length2", COLUMN_REAL}, {"gravity", COLUMN_REAL},                   \
    {                                                                         \
        "section", COLUMN_TEXT, WORD_WIDTH                                    \
    }
#define MODEL_CELLS(model)                                                       \
    {.real = (model).mass1}, {.real = (model).mass2}, {.real = (model).length1}, \
        {.real = (model).length2}, {.real = (model).gravity},                    \
    {                                                                            \
        .text = (model).section == PENDULUM_SECTION_THETA1 ? "theta1" : "theta2" \
    }

static gboolean finish(Table *table, GError **error)
{
    return table_end_part(table, 0, error) && interrupt_check(error) && table_commit(table, error);
}

static gboolean list_maps(const Selection *selection, const char *path, GError **error)
{
    static const Column COLUMNS[] = {{"energy", COLUMN_REAL},
                                     {"trajectories", COLUMN_COUNT},
                                     {"points", COLUMN_COUNT},
                                     MODEL_COLUMNS};
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < selection->maps->len; i++) {
        const AtlasMap *map = selection_map(selection, i);
        const Cell cells[] = {{.real = map->energy},
                              {.count = map->trajectories},
                              {.count = map->points},
                              MODEL_CELLS(map->model)};
        done = table_add_row(table, 0, cells, error);
    }
    return done && finish(table, error);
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

static gboolean add_trajectory(Table *table, guint number, const AtlasTrajectory *trajectory,
                               GError **error)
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
        MODEL_CELLS(trajectory->model),
    };
    return table_add_row(table, 0, cells, error);
}

static gboolean list_trajectories(const Selection *selection, const char *path, GError **error)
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
        MODEL_COLUMNS,
    };
    g_autoptr(Table) table = table_open(path, columns, G_N_ELEMENTS(columns), error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < selection->trajectories->len; i++)
        done = add_trajectory(table, i + 1, selection_trajectory(selection, i), error);
    return done && finish(table, error);
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(SelectionOptions) selection_options = {0};
    g_autofree char *output = NULL;
    gboolean trajectories = FALSE;
    const GOptionEntry entries[] = {
        OPTION_FLAG("trajectories", &trajectories, "List trajectories instead of maps"),
        OPTION_OUTPUT(&output, "Write a .csv or .npy file"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    selection_options_add(&selection_options, context);

    g_auto(GStrv) paths = option_parse_paths(context, arguments, "ATLAS", 1, error);
    g_auto(Selection) selection = {0};
    if (!paths || !selection_open(&selection, paths[0], ATLAS_READ, &selection_options, error))
        return FALSE;
    const char *path = option_output_path(output);
    interrupt_defer_for_output(path);
    return (trajectories ? list_trajectories : list_maps)(&selection, path, error);
}

const Command COMMAND_INFO = {
    .name = "info",
    .usage = "ATLAS",
    .summary = "List the maps or the trajectories of an atlas",
    .details =
        "Without -o, CSV goes to standard output: energy,trajectories,points and the model.\n\n"
        "Example:\n  pendulum info maps.atlas --trajectories --energy 1",
    .run = run,
};
