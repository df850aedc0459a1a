#include "cli/command.h"
#include "cli/compute.h"
#include "cli/output-options.h"
#include "cli/shard-option.h"
#include "cli/start-options.h"
#include "cli/terminal.h"
#include "store/output.h"
#include "tasks/plan/sinks.h"

static const Option OPTIONS[] = {
    {.include = START_OPTIONS},
    {"--crossings", "N", "Crossings of each trajectory (1000)"},
    {.include = COMPUTE_OPTIONS},
    {SHARD_OPTION},
    {"--output", "FILE", "Write a .csv, .npy, .png, .svg or .pdf, or add to an .atlas"},
    {.include = PICTURE_OPTIONS},
    {0},
};

static gboolean compute_into_atlas(const SectionJob *job, const PlanSettings *settings,
                                   const char *path, GError **error)
{
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_CREATE, error);
    if (!atlas)
        return FALSE;
    g_autoptr(Extender) extender = extender_new(atlas);
    return section_job_add_to_atlas(job, extender, error) &&
           compute_extension(extender, settings, error);
}

static gboolean compute_into_file(const SectionJob *job, const PlanSettings *settings,
                                  const Destination *destination, GError **error)
{
    const char *path = destination->path;
    const Model *model = starts_model(job->starts);
    g_auto(Plan) plan = section_job_plan(job);
    g_autoptr(Figure) figure = NULL;
    if (destination->kind == DESTINATION_PICTURE) {
        g_autoptr(Motion) first = starts_create_motion(job->starts, 0);
        figure = destination_create_figure(destination, model, motion_energy(first), error);
        if (!figure)
            return FALSE;
    }

    terminal_begin_work(path);
    g_autoptr(Sink) sink = figure ? picture_sink_new(path, figure, job->starts, &plan, error)
                                  : table_sink_new(path, model->section, error);
    return sink && compute_plan(&plan, settings, sink, error);
}

static gboolean try_atlas(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return output_try(path, error);
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_WRITE, error);
    return atlas != NULL;
}

static gboolean run(const Options *options, GError **error)
{
    SectionJob job;
    PlanSettings settings;
    g_autofree char *path = NULL;
    Destination destination;
    if (!compute_read_options(options, &settings, &job.crossings, error) ||
        !shard_option_read(options, &job.shard, &path, error) ||
        !destination_read(options, path, &destination, error))
        return FALSE;
    if (destination.kind == DESTINATION_PICTURE && !destination.has_view) {
        destination.has_view = option_given(options, "--within");
        if (!option_viewport(options, "--within", &destination.view, error))
            return FALSE;
    }
    StartsUse use = {path, destination.kind == DESTINATION_PICTURE,
                     destination.kind == DESTINATION_ATLAS ? try_atlas : output_try,
                     job.crossings == 0};
    g_autoptr(Starts) starts = start_options_read(options, &use, error);
    if (!starts)
        return FALSE;
    job.starts = starts;
    if (!shard_option_check_division(options, &job, destination.kind == DESTINATION_ATLAS, error))
        return FALSE;
    return destination.kind == DESTINATION_ATLAS
               ? compute_into_atlas(&job, &settings, path, error)
               : compute_into_file(&job, &settings, &destination, error);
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
    .syntax = {OPTIONS},
    .run = run,
};
