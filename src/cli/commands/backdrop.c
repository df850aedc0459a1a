#include "tasks/backdrop.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/output-options.h"
#include "cli/terminal.h"
#include "engine/batch.h"
#include "tasks/export.h"

#include <math.h>

static const Option OPTIONS[] = {
    {"--energy", "E[,E…]", "Energies of the maps; repeatable", OPTION_REPEATABLE},
    {"--points", "N", "At least so many points in view (50000; more in a picture)"},
    {THREADS_OPTION},
    {"--output", "FILE", "Write a .csv, .npy, .png, .svg or .pdf"},
    {.include = PICTURE_OPTIONS},
    {.include = MODEL_OPTIONS},
    {0},
};

typedef struct {
    GArray *parts; /* MapPart */
    guint64 points;
    Table *table; /* or else the scene */
    guint64 curves;
    Scene *scene;
    gboolean falls_short;
} BackdropJob;

static gpointer begin(gpointer owner, guint part, GError **error)
{
    BackdropJob *job = owner;
    return backdrop_new(&g_array_index(job->parts, MapPart, part), job->points);
}

static gboolean collect(gpointer owner, guint part, gpointer backdrop, GError **error)
{
    BackdropJob *job = owner;
    if (!job->table) {
        backdrop_layer_lay_in_figure(backdrop_get_layer(backdrop), job->scene);
        return TRUE;
    }
    if (backdrop_count_points(backdrop) < job->points) {
        terminal_message("at energy %g only %zu points were found, as its motions seldom cross "
                         "the section in view",
                         g_array_index(job->parts, MapPart, part).energy,
                         backdrop_count_points(backdrop));
        job->falls_short = TRUE;
    }
    return backdrop_write(backdrop, job->table, &job->curves, error);
}

BATCH_DEFINE_SLICED(backdrop)
static const BatchKind KIND = {begin, BATCH_SLICED(backdrop), collect};

static gboolean compute(BackdropJob *job, guint threads, GError **error)
{
    return batch_run(&KIND, job, job->parts->len, threads, &TERMINAL_MONITOR, error);
}

static gboolean write_table(BackdropJob *job, const char *path, guint threads, GError **error)
{
    terminal_begin_work(path);
    PendulumSection section = g_array_index(job->parts, MapPart, 0).model.section;
    g_autoptr(Table) table = backdrop_open_table(path, section, job->parts->len > 1, error);
    job->table = table;
    return table && compute(job, threads, error) && output_commit_table(table, error) &&
           (!job->falls_short || fail(error, FAILURE_FAILED, "the table has too few points"));
}

static gboolean draw_picture(BackdropJob *job, const Destination *destination, guint threads,
                             GError **error)
{
    const MapPart *part = &g_array_index(job->parts, MapPart, 0);
    if (job->parts->len > 1)
        return fail(error, FAILURE_BAD_INPUT, "--energy holds %u values, but a picture shows one",
                    job->parts->len);
    g_autoptr(Figure) figure =
        destination_create_figure(destination, &part->model, part->energy, error);
    if (!figure)
        return FALSE;
    job->scene = figure_get_scene(figure, 0);
    terminal_begin_work(destination->path);
    g_autoptr(Output) output = output_open(destination->path, error);
    return output && compute(job, threads, error) && export_figure(figure, output, error);
}

/* A table holds crossings and no images, so its part is not mirrored. */
static GArray *read_parts(const Options *options, gboolean mirror, GError **error)
{
    Model model;
    Viewport view = {-INFINITY, INFINITY, -INFINITY, INFINITY};
    if (!model_options_read_for_analysis(options, &model, error) ||
        !option_viewport(options, "--view", &view, error))
        return NULL;
    g_autoptr(GArray) energies = model_options_read_energies(options, &model, error);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(MapPart));
    for (guint i = 0; energies && i < energies->len; i++) {
        MapPart part = map_part_of_view(&model, g_array_index(energies, double, i), &view, mirror);
        if (!map_part_check(&part, "--view", error))
            return NULL;
        g_array_append_val(parts, part);
    }
    return energies ? g_steal_pointer(&parts) : NULL;
}

static gboolean run(const Options *options, GError **error)
{
    Destination destination;
    guint threads = 0;
    if (!destination_read_viewed(options, option_output_path(options), &destination, error))
        return FALSE;
    if (destination.kind == DESTINATION_ATLAS)
        return fail(error, FAILURE_BAD_INPUT,
                    "an atlas holds trajectories and no backdrop; try section --fill N --within");

    gboolean is_picture = destination.kind == DESTINATION_PICTURE;
    BackdropJob job = {.points = is_picture ? BACKDROP_PICTURE_POINTS : BACKDROP_POINTS};
    if (!option_count(options, "--points", BACKDROP_MOST_POINTS, &job.points, error) ||
        !option_threads(options, &threads, error))
        return FALSE;
    g_autoptr(GArray) parts = read_parts(options, is_picture && destination.mirror, error);
    job.parts = parts;
    return parts && (is_picture ? draw_picture(&job, &destination, threads, error)
                                : write_table(&job, destination.path, threads, error));
}

const Command COMMAND_BACKDROP = {
    .name = "backdrop",
    .usage = "--energy E [--view LEFT,RIGHT,BOTTOM,TOP]",
    .summary = "Draw or list the curves and the chaos of a map, at any magnification",
    .details = "It chooses its own starts, and is accurate enough for a picture. Without -o, CSV\n"
               "goes to standard output: curve,n,theta1,L1,class. Every point is in view, n\n"
               "counts its curve's crossings from the start, and the class is regular, chaotic\n"
               "or undecided.\n\n"
               "Examples:\n"
               "  pendulum backdrop --energy 1 -o map.png\n"
               "  pendulum backdrop --energy 1 --view 0.4751,0.4821,1.0912,1.1046 -o island.csv",
    .syntax = {OPTIONS},
    .run = run,
};
