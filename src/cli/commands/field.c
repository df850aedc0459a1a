#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/shard-option.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "tasks/field/field-export.h"

static const Option OPTIONS[] = {
    {"--of", "flip-time|lyapunov", "The quantity to colour"},
    {"--energy", "E", "Cover the map of this energy, not the releases from rest"},
    {"--view", "RANGE", "Cover LEFT,RIGHT,BOTTOM,TOP; repeat it for a chain of zooms",
     OPTION_REPEATABLE},
    {"--time", "T", "Follow each start for so long (flips: 100 √(l1/g))"},
    {THREADS_OPTION},
    {SHARD_OPTION},
    {"--output", "FILE", "Write a .csv, .npy, .png, .svg, .pdf or .field"},
    {"--bare", NULL, "Write a PNG of the cells alone, without axes or legend"},
    {.include = FIGURE_OPTIONS},
    {.include = MODEL_OPTIONS},
    {0},
};

/* A bare picture has no axes to leave room for. */
static gboolean fit_bare(FieldJob *job, const FigureOptions *figure, GError **error)
{
    double scale = figure->unit == FIGURE_PIXELS
                       ? 1
                       : figure_options_to_inches(figure, figure_options_get_dpi(figure));
    job->width = (int)lround(figure->width * scale);
    job->height = figure->height > 0 ? (int)lround(figure->height * scale) : job->width;
    return field_job_check(job, error);
}

static gboolean read_jobs(const Options *options, const FieldPlane *plane,
                          const FieldTarget *target, FieldJob *jobs, guint *count, GError **error)
{
    Views views;
    if (!views_read(options, plane->energy > 0 ? VIEWS_OF_MAP : VIEWS_OF_ANGLES, NULL, &views,
                    error))
        return FALSE;
    *count = views.count;
    if (*count > 1 && target->format != FIELD_FORMAT_FIGURE)
        return fail(error, FAILURE_BAD_INPUT,
                    "--view is given %u times, but only a picture with axes has several", *count);
    for (guint i = 0; i < *count; i++)
        jobs[i] =
            (FieldJob){*plane, views.is_whole[i] ? field_plane_whole(plane) : views.viewports[i]};
    return field_plane_check(plane, error) &&
           (target->format == FIELD_FORMAT_BARE
                ? fit_bare(jobs, &target->figure, error)
                : field_jobs_fit(jobs, *count, &target->figure, error));
}

static gboolean run(const Options *options, GError **error)
{
    FieldPlane plane = {0};
    Shard shard;
    guint threads = 0, count = 0;
    g_autofree char *path = NULL;
    if (!model_options_read_plane(options, &plane, error) ||
        !option_threads(options, &threads, error) ||
        !shard_option_read(options, &shard, &path, error) ||
        !shard_option_check_files(options, shard, error))
        return FALSE;

    FigureOptions figure = figure_options_default();
    figure.width = plane.quantity == FIELD_FLIP_TIME ? 1200 : 600;
    figure.height = plane.quantity == FIELD_FLIP_TIME ? 1000 : 500;
    FieldTarget target;
    FieldJob jobs[FIGURE_MAX_PANELS];
    if (!field_target_read(options, path, &figure, TRUE, &target, error) ||
        !read_jobs(options, &plane, &target, jobs, &count, error))
        return FALSE;
    if (shard.count > 1 && target.format != FIELD_FORMAT_CSV && target.format != FIELD_FORMAT_SAVED)
        return fail(error, FAILURE_BAD_INPUT,
                    "a shard has only some of the rows: write it as CSV, or as "
                    "-o part-{shard}.field for pendulum merge");

    terminal_begin_work(path);
    g_autoptr(GPtrArray) files =
        field_jobs_compute(jobs, count, shard, threads, &TERMINAL_MONITOR, error);
    if (!files)
        return FALSE;
    terminal_clear_progress();
    terminal_begin_progress(path);
    return count > 1 ? field_export_panels((FieldFile **)files->pdata, count, &target,
                                           &TERMINAL_MONITOR, error)
                     : field_export(files->pdata[0], &target, &TERMINAL_MONITOR, error);
}

const Command COMMAND_FIELD = {
    .name = "field",
    .usage = "--of flip-time|lyapunov [--energy E]",
    .summary = "Colour every release from rest, or a map, by flip time or by exponent",
    .details =
        "Releases have theta1 across and theta2 up. Without -o, CSV goes to standard\n"
        "output: row,column,theta1,theta2,value, or theta1,L1 with --energy. These are\n"
        "the centres of the cells, from the top left. The value is empty where there is\n"
        "no flip or no start; a .npy file is an H × W array with NaN there. A --size in\n"
        "pixels counts cells too (1200x1000; lyapunov 600x500), and one on paper has a cell\n"
        "for each pixel inside the axes.\n\n"
        "Examples:\n"
        "  pendulum field --of flip-time --size 800x700 -o fractal.png\n"
        "  pendulum field --of lyapunov --energy 2 --size 32x24 -o exponents.npy",
    .syntax = {OPTIONS},
    .run = run,
};
