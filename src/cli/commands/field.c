#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/output-options.h"
#include "cli/shard-option.h"
#include "cli/terminal.h"
#include "tasks/field/field-export.h"

static const Option OPTIONS[] = {
    {"--of", "flip-time|lyapunov", "The quantity to colour"},
    {"--energy", "E", "Cover the map of this energy, not the releases from rest"},
    {"--view", "RANGE", "Cover LEFT,RIGHT,BOTTOM,TOP of the plane (all of it)"},
    {"--size", "WxH", "Cells, and pixels of a picture (1200x1000; lyapunov 600x500)"},
    {"--time", "T", "Follow each start for so long (flips: 100 √(l1/g))"},
    {THREADS_OPTION},
    {SHARD_OPTION},
    {"--output", "FILE", "Write a .csv, .npy, .png, .svg, .pdf or .field"},
    {"--bare", NULL, "Write a PNG of the cells alone, without axes or legend"},
    {"--dark", NULL, "Draw a picture on a dark ground"},
    {.include = MODEL_OPTIONS},
    {0},
};

static gboolean read_job(const Options *options, FieldJob *job, GError **error)
{
    if (!model_options_read_plane(options, &job->plane, error))
        return FALSE;
    gboolean of_flips = job->plane.quantity == FIELD_FLIP_TIME;
    FigureOptions size = figure_options_default();
    size.width = of_flips ? 1200 : 600;
    size.height = of_flips ? 1000 : 500;
    job->view = field_plane_whole(&job->plane);
    if (!option_size(options, &size, error))
        return FALSE;
    job->width = size.width;
    job->height = size.height;

    return (job->plane.energy > 0 ? option_viewport(options, "--view", &job->view, error)
                                  : option_angle_viewport(options, "--view", &job->view, error)) &&
           field_job_check(job, error);
}

static gboolean run(const Options *options, GError **error)
{
    FieldJob job = {0};
    FieldTarget target;
    Shard shard;
    guint threads = 0;
    g_autofree char *path = NULL;
    if (!read_job(options, &job, error) || !option_threads(options, &threads, error) ||
        !shard_option_read(options, &shard, &path, error) ||
        !field_target_init(&target, path, option_given(options, "--bare"),
                           option_given(options, "--dark"), error))
        return FALSE;
    if (shard.count > 1 && target.format != FIELD_FORMAT_CSV && target.format != FIELD_FORMAT_SAVED)
        return fail(error, FAILURE_BAD_INPUT,
                    "a shard has only some of the rows: write it as CSV, or as "
                    "-o part-{shard}.field for pendulum merge");

    terminal_begin_work(path);
    g_autoptr(FieldFile) file = field_file_compute(&job, shard, threads, &TERMINAL_MONITOR, error);
    terminal_clear_progress();
    terminal_begin_progress(path);
    return file && field_export(file, &target, &TERMINAL_MONITOR, error);
}

const Command COMMAND_FIELD = {
    .name = "field",
    .usage = "--of flip-time|lyapunov [--energy E]",
    .summary = "Colour every release from rest, or a map, by flip time or by exponent",
    .details = "Releases have theta1 across and theta2 up. Without -o, CSV goes to standard\n"
               "output: row,column,theta1,theta2,value, or theta1,L1 with --energy. These are\n"
               "the centres of the cells, from the top left. The value is empty where there is\n"
               "no flip or no start; a .npy file is an H × W array with NaN there.\n\n"
               "Examples:\n"
               "  pendulum field --of flip-time --size 800x700 -o fractal.png\n"
               "  pendulum field --of lyapunov --energy 2 --size 32x24 -o exponents.npy",
    .syntax = {OPTIONS},
    .run = run,
};
