#include "tasks/export.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/output-options.h"
#include "cli/selection.h"
#include "cli/terminal.h"
#include "store/output.h"

static const Option OPTIONS[] = {
    {.include = SELECTION_OPTIONS},
    {"--output", "FILE", "Write a .csv, .npy, .png, .svg or .pdf file"},
    {.include = PICTURE_OPTIONS},
    {0},
};

enum {
    NAMED_MAPS = 8,
    NAMED_TRAJECTORIES = 10,
};

#define RESCUE_ADVICE \
    "to repair the atlas, pendulum merge it into a new one, and then pendulum extend that"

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

static gboolean write_table(const Selection *selection, const char *path, GError **error)
{
    g_autoptr(GArray) sources = export_sources_new();
    for (guint i = 0; i < selection->trajectories->len; i++) {
        const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
        ExportSource source = {i + 1, trajectory->energy, trajectory->progress.checkpoint.crossings,
                               .atlas = selection->atlas, .id = trajectory->id};
        g_array_append_val(sources, source);
    }
    PendulumSection section;
    return find_section(selection, &section, error) &&
           export_table(path, section, sources, &TERMINAL_MONITOR, error);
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

static gboolean write_picture(const Selection *selection, const Destination *destination,
                              GError **error)
{
    if (!check_one_map(selection, error))
        return FALSE;
    const AtlasMap *map = selection_map(selection, 0);
    g_autoptr(Figure) figure =
        destination_create_figure(destination, &map->model, map->energy, error);
    g_autoptr(Output) output = figure ? output_open(destination->path, error) : NULL;
    return output &&
           export_load_layers(figure, 0, selection->atlas, selection->trajectories,
                              &TERMINAL_MONITOR, error) &&
           export_figure(figure, output, error);
}

/* Names those whose points cannot all be read, and takes their points out of the selection. They
 * stay in it, so that the others keep their numbers. */
static gboolean drop_damaged(Selection *selection, gboolean is_picture, guint *damaged,
                             GError **error)
{
    gboolean has_sound = FALSE;
    for (guint i = 0; i < selection->trajectories->len; i++) {
        AtlasTrajectory *trajectory = &g_array_index(selection->trajectories, AtlasTrajectory, i);
        g_autoptr(GError) cause = NULL;
        if (is_picture && trajectory->hidden)
            continue;
        if (monitor_progress(&TERMINAL_MONITOR, 0, &cause) &&
            atlas_check_points(selection->atlas, trajectory, 0, &cause)) {
            has_sound = TRUE;
            continue;
        }
        if (!g_error_matches(cause, ATLAS_ERROR, ATLAS_ERROR_DAMAGED)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        if (++*damaged <= NAMED_TRAJECTORIES)
            terminal_message("trajectory %u: %s", i + 1, cause->message);
        trajectory->progress.checkpoint.crossings = 0;
        trajectory->hidden = TRUE;
    }
    return has_sound || *damaged == 0 ||
           fail(error, FAILURE_BAD_INPUT, "no trajectory is sound; " RESCUE_ADVICE);
}

static gboolean write_output(const Selection *selection, const Destination *destination,
                             GError **error)
{
    return destination->kind == DESTINATION_PICTURE
               ? write_picture(selection, destination, error)
               : write_table(selection, destination->path, error);
}

static gboolean write_sound(Selection *selection, const Destination *destination, GError **error)
{
    /* A file appears whole or not at all, so it can be tried without reading everything twice. */
    g_autoptr(GError) cause = NULL;
    if (!output_is_stream(destination->path) && write_output(selection, destination, &cause))
        return TRUE;
    if (cause && !g_error_matches(cause, ATLAS_ERROR, ATLAS_ERROR_DAMAGED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }

    guint damaged = 0;
    return drop_damaged(selection, destination->kind == DESTINATION_PICTURE, &damaged, error) &&
           write_output(selection, destination, error) &&
           (damaged == 0 ||
            fail(error, FAILURE_FAILED, "the output lacks %u of %u trajectories; " RESCUE_ADVICE,
                 damaged, selection->trajectories->len));
}

static gboolean run(const Options *options, GError **error)
{
    Destination destination;
    if (!destination_read(options, option_output_path(options), &destination, error))
        return FALSE;
    if (destination.kind == DESTINATION_ATLAS)
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must be a table or a picture; pendulum merge copies "
                    "into an atlas",
                    destination.path);

    g_auto(Selection) selection = {0};
    if (!selection_open(&selection, ATLAS_READ, options, error))
        return FALSE;
    terminal_begin_work(destination.path);
    return write_sound(&selection, &destination, error);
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
    .syntax = {OPTIONS, "ATLAS"},
    .run = run,
};
