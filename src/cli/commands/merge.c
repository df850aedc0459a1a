#include "tasks/merge/merge.h"
#include "cli/command.h"
#include "cli/output-options.h"
#include "cli/terminal.h"

static const Option OPTIONS[] = {
    {"--output", "FILE", "The atlas to add to, or to make"},
    {0},
};

static gboolean run(const Options *options, GError **error)
{
    const char *path = option_output_path(options);
    terminal_begin_progress(path);
    return output_require_atlas(options, error) &&
           merge_atlases(path, options_paths(options), &TERMINAL_MONITOR, error);
}

const Command COMMAND_MERGE = {
    .name = "merge",
    .usage = "ATLAS… -o ATLAS",
    .summary = "Join atlases, such as the shards of a job",
    .details =
        "Of two copies of a trajectory the longer wins. Missing and unfinished shards are\n"
        "named, and make the exit status 1. So are damaged trajectories: all that is sound is\n"
        "copied, and pendulum extend then computes the rest from their starts.\n\n"
        "Example:\n  pendulum merge part-*.atlas -o maps.atlas",
    .syntax = {OPTIONS, "ATLAS", .many_paths = TRUE},
    .run = run,
};
