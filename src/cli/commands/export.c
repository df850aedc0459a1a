#include "base/failure.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/option.h"
#include "cli/output-options.h"
#include "cli/selection.h"
#include "cli/terminal.h"
#include "store/tables/crossing-table.h"

enum {
    NAMED_MAPS = 8
};

static gboolean find_section(const Selection *selection, PendulumSection *section, GError **error)
{
    *section = model_default().section;
    for (guint i = 0; i < selection->maps->len; i++) {
        if (i > 0 && selection_map(selection, i)->model.section != *section)
            return fail(error, FAILURE_BAD_INPUT,
                        "the maps are of both sections, but a table holds one; choose with "
                        "--energy or --map from those that pendulum info lists");
        *section = selection_map(selection, i)->model.section;
    }
    return TRUE;
}

static gboolean add_rows(Table *table, const Selection *selection, guint index, GError **error)
{
    const AtlasTrajectory *trajectory = selection_trajectory(selection, index);
    guint64 count = trajectory->progress.checkpoint.crossings;
    g_autofree PendulumCrossing *slice = g_new(PendulumCrossing, MIN(count, ATLAS_SLICE));
    for (guint64 from = 0; from < count; from += ATLAS_SLICE) {
        CrossingRows rows = {index + 1, trajectory->energy, from + 1, slice,
                             MIN(count - from, ATLAS_SLICE)};
        if (!interrupt_check(error) ||
            !atlas_read_crossings(selection->atlas, trajectory->id, from, rows.count, slice,
                                  error) ||
            !crossing_table_add(table, 0, trajectory->model.section, &rows, error))
            return FALSE;
        terminal_show_progress((index + (double)from / (double)count) /
                               selection->trajectories->len);
    }
    return TRUE;
}

static gboolean export_table(const Selection *selection, const char *path, GError **error)
{
    PendulumSection section;
    if (!find_section(selection, &section, error))
        return FALSE;
    g_autoptr(Table) table = crossing_table_open(path, section, error);
    gboolean done = table != NULL;
    terminal_begin_progress(path);
    for (guint i = 0; done && i < selection->trajectories->len; i++)
        done = add_rows(table, selection, i, error);
    terminal_clear_progress();
    return done && table_end_part(table, 0, error) && table_commit(table, error);
}

/* Maps that --energy cannot tell apart, as those of typed states, make one picture. */
static gboolean check_one_map(const Selection *selection, GError **error)
{
    guint count = selection->maps->len;
    if (count == 0)
        return fail(error, FAILURE_BAD_INPUT, "%s has no map to draw",
                    atlas_path(selection->atlas));

    const AtlasMap *first = selection_map(selection, 0);
    gboolean alike = TRUE;
    g_autoptr(GString) energies = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        const AtlasMap *map = selection_map(selection, i);
        alike = alike && model_equal(&map->model, &first->model) &&
                map->energy - first->energy <= 2 * SELECTION_ENERGY_MATCH * first->energy;
        if (i < NAMED_MAPS)
            g_string_append_printf(energies, "%s%.12g", i > 0 ? ", " : "", map->energy);
    }
    return alike || fail(error, FAILURE_BAD_INPUT,
                         "there are %u maps, of energies %s%s, but a picture shows one; choose "
                         "with --energy, or with --map from those that pendulum info lists",
                         count, energies->str, count > NAMED_MAPS ? ", …" : "");
}

static gboolean add_layer(Scene *scene, Atlas *atlas, const AtlasTrajectory *trajectory,
                          GError **error)
{
    g_autoptr(Series) series = series_new();
    SceneLayer layer = {
        .series = series,
        .count = trajectory->progress.checkpoint.crossings,
        .color = trajectory->color,
        .has_start = trajectory->has_point,
        .start = trajectory->point,
    };
    scene_add_layer(scene, &layer);
    return atlas_read_points(atlas, trajectory->id, 0, layer.count, series, error) &&
           interrupt_check(error);
}

static gboolean export_picture(const Selection *selection, const Destination *destination,
                               GError **error)
{
    if (!check_one_map(selection, error))
        return FALSE;
    const AtlasMap *map = selection_map(selection, 0);
    g_autoptr(Scene) scene =
        picture_style_create_scene(&destination->style, &map->model, map->energy, error);
    g_autoptr(Output) output = scene ? output_open(destination->path, error) : NULL;
    gboolean done = output != NULL;
    for (guint i = 0; done && i < selection->trajectories->len; i++) {
        const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
        done = trajectory->hidden || add_layer(scene, selection->atlas, trajectory, error);
    }
    return done && picture_style_write(&destination->style, scene, output, error);
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(SelectionOptions) selection_options = {0};
    g_auto(OutputOptions) output_options = {0};
    selection_options_add(&selection_options, context);
    output_options_add(&output_options, context, "Write a .csv, .npy, .png, .svg or .pdf file");

    g_auto(GStrv) paths = option_parse_paths(context, arguments, "ATLAS", 1, error);
    Destination destination;
    if (!paths || !output_options_read(&output_options, &destination, error))
        return FALSE;
    if (destination.kind == DESTINATION_ATLAS)
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must be a table or a picture; pendulum merge copies "
                    "into an atlas",
                    destination.path);

    g_auto(Selection) selection = {0};
    if (!selection_open(&selection, paths[0], ATLAS_READ, &selection_options, error))
        return FALSE;
    interrupt_defer_for_output(destination.path);
    return destination.kind == DESTINATION_PICTURE
               ? export_picture(&selection, &destination, error)
               : export_table(&selection, destination.path, error);
}

const Command COMMAND_EXPORT = {
    .name = "export",
    .usage = "ATLAS",
    .summary = "Write the points of an atlas as a table or a picture",
    .details =
        "Without -o, CSV goes to standard output, as from pendulum section. A picture shows\n"
        "one map, without its hidden trajectories.\n\n"
        "Examples:\n"
        "  pendulum export maps.atlas -o points.npy\n"
        "  pendulum export maps.atlas --energy 1 --view -30deg,30deg,0,1.5 -o detail.pdf",
    .run = run,
};
