#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/job.h"
#include "cli/limit-options.h"
#include "cli/option.h"
#include "cli/start-options.h"
#include "cli/terminal.h"

static gboolean compute_into_atlas(const Job *job, const PlanLimits *limits, const char *path,
                                   GError **error)
{
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_CREATE, error);
    if (!atlas)
        return FALSE;
    g_autoptr(Extender) growth = extender_new(atlas);
    return job_add_to_atlas(job, atlas, growth, error) && extender_run(growth, limits, error);
}

static gboolean compute_into_file(const Job *job, const PlanLimits *limits,
                                  const Destination *destination, GError **error)
{
    const char *path = destination->path;
    g_auto(Plan) plan = job_plan(job);
    interrupt_defer_for_output(path);
    g_autoptr(Sink) sink =
        destination->kind == DESTINATION_PICTURE
            ? picture_sink_new(path, job->starts, &plan, &destination->style, error)
            : table_sink_new(path, starts_model(job->starts)->section, error);
    terminal_begin_progress(path);
    return sink && plan_run(&plan, limits, sink, error);
}

static gboolean try_atlas(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return output_try(path, error);
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_WRITE, error);
    return atlas != NULL;
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(StartOptions) start_options = {0};
    g_auto(LimitOptions) limit_options = {0};
    g_auto(OutputOptions) output_options = {0};
    g_autofree char *shard = NULL;
    const GOptionEntry entries[] = {
        OPTION_TEXT("shard", &shard, "Compute part I of N; auto asks Slurm or MPI", "I/N"),
        G_OPTION_ENTRY_NULL,
    };
    start_options_add(&start_options, context);
    limit_options_add(&limit_options, context, "Crossings of each trajectory (1000)");
    g_option_context_add_main_entries(context, entries, NULL);
    output_options_add(&output_options, context,
                       "Write a .csv, .npy, .png, .svg or .pdf, or add to an .atlas");

    Job job;
    PlanLimits limits;
    Destination destination;
    if (!option_parse_all(context, arguments, error) ||
        !limit_options_read(&limit_options, &limits, &job.crossings, error) ||
        !shard_read(shard, &output_options.output, &job.shard, error) ||
        !output_options_read(&output_options, &destination, error))
        return FALSE;
    StartsUse use = {destination.path, destination.kind == DESTINATION_PICTURE,
                     destination.kind == DESTINATION_ATLAS ? try_atlas : output_try};
    g_autoptr(Starts) starts = start_options_read(&start_options, &use, error);
    if (!starts)
        return FALSE;
    job.starts = starts;
    return destination.kind == DESTINATION_ATLAS
               ? compute_into_atlas(&job, &limits, destination.path, error)
               : compute_into_file(&job, &limits, &destination, error);
}

const Command COMMAND_SECTION = {
    .name = "section",
    .usage = "(--energy E --start THETA1,L1 | --state STATE | --starts FILE | --energy E --fill N)",
    .summary = "List or draw where trajectories cross the Poincaré section",
    .details = "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: trajectory,energy,n,t,theta1,L1,L2,energy_error. An atlas is saved as it\n"
               "grows, and repeating the command carries on.\n\n"
               "Examples:\n"
               "  pendulum section --energy 1 --start 0.3,0.5 --start -0.3,1 -o map.png\n"
               "  pendulum section --state 90deg,90deg,0,0 --crossings 1e5 -o chaos.csv\n"
               "  pendulum section --state 0,0,6,6 --max-time 20\n"
               "  pendulum section --energy 1,2 --fill 40 --shard 1/4 -o part-{shard}.atlas",
    .run = run,
};
