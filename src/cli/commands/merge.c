#include "tasks/merge/merge.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/output-options.h"
#include "cli/terminal.h"
#include "tasks/field/field-export.h"

static const Option OPTIONS[] = {
    {"--output", "FILE", "The atlas to add to, or to make; or the file of a field"},
    {"--bare", NULL, "Write a field as a PNG of its cells alone"},
    {.include = FIGURE_OPTIONS},
    {0},
};

static gboolean merge_field(const Options *options, const char *path, GError **error)
{
    FigureOptions figure = figure_options_default();
    FieldTarget target;
    if (!field_target_read(options, path, &figure, FALSE, &target, error))
        return FALSE;
    terminal_begin_work(path);
    g_autoptr(FieldFile) file = field_file_join(options_paths(options), &TERMINAL_MONITOR, error);
    if (file && !option_given(options, "--size")) {
        target.figure.width = field_file_get_job(file)->width;
        target.figure.height = field_file_get_job(file)->height;
    }
    return file && field_export(file, &target, &TERMINAL_MONITOR, error);
}

static gboolean run(const Options *options, GError **error)
{
    const char *path = option_output_path(options);
    if (field_path_is_saved(options_paths(options)[0]))
        return merge_field(options, path, error);
    if (option_given(options, "--bare"))
        return fail(error, FAILURE_BAD_INPUT, "--bare is for .field files");
    if (!options_refuse_figure(options, NULL, "a picture of .field files", error))
        return FALSE;
    terminal_begin_progress(path);
    return destination_require_atlas(options, error) &&
           merge_atlases(path, options_paths(options), &TERMINAL_MONITOR, error);
}

const Command COMMAND_MERGE = {
    .name = "merge",
    .usage = "ATLAS… -o ATLAS",
    .summary = "Join atlases, such as the shards of a job",
    .details =
        "Of two copies of a trajectory the longer wins. Missing and unfinished shards are\n"
        "named, and make the exit status 1. So are damaged trajectories: all that is sound is\n"
        "copied, and pendulum extend then computes the rest from their starts.\n"
        "The .field shards of pendulum field join into any file that it writes.\n\n"
        "Example:\n  pendulum merge part-*.atlas -o maps.atlas",
    .syntax = {OPTIONS, "ATLAS", .many_paths = TRUE},
    .run = run,
};
