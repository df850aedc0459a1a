#include "cli/command.h"
#include "cli/compute.h"
#include "cli/shard-option.h"
#include "cli/start-options.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "store/output.h"
#include "tasks/plan/sinks.h"

static const Option OPTIONS[] = {
    {.include = START_OPTIONS},
    {"--crossings", "N", "Crossings of each trajectory (1000)"},
    {.include = COMPUTE_OPTIONS},
    {SHARD_OPTION},
    {"--output", "FILE", "Write a .csv, .npy, .png, .svg or .pdf, or add to an .atlas"},
    {BACKDROP_OPTION},
    {.include = MAP_OPTIONS},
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

static gboolean compute_into_table(const SectionJob *job, const PlanSettings *settings,
                                   const char *path, GError **error)
{
    g_auto(Plan) plan = section_job_plan(job);
    terminal_begin_work(path);
    g_autoptr(Sink) sink = table_sink_new(path, starts_model(job->starts)->section, error);
    return sink && compute_plan(&plan, settings, sink, error);
}

typedef struct {
    Destination destination;
    Views views;
} Picture;

static GArray *list_panels(const Picture *picture, const Model *model, const GArray *energies,
                           GError **error)
{
    g_autoptr(GArray) maps = g_array_new(FALSE, FALSE, sizeof(MapPanel));
    for (guint i = 0; i < energies->len; i++)
        maps_add(maps, model, g_array_index(energies, double, i));
    return views_list_panels(&picture->views, &picture->destination,
                             (MapPanel *)(gpointer)maps->data, maps->len, error);
}

static gboolean check_picture(const Model *model, const GArray *energies, gpointer data,
                              GError **error)
{
    const Picture *picture = data;
    g_autoptr(GArray) panels = list_panels(picture, model, energies, error);
    g_autoptr(Figure) figure =
        panels ? views_create_figure(panels, &picture->destination, error) : NULL;
    return figure != NULL;
}

static gboolean compute_into_picture(const SectionJob *job, const PlanSettings *settings,
                                     const Picture *picture, GError **error)
{
    const Destination *destination = &picture->destination;
    g_autoptr(GArray) energies = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < starts_count(job->starts); i++) {
        g_autoptr(Motion) motion = starts_create_motion(job->starts, i);
        g_array_append_vals(energies, &(double){motion_energy(motion)}, 1);
    }
    g_autoptr(GArray) panels = list_panels(picture, starts_model(job->starts), energies, error);
    g_autoptr(Figure) figure = panels ? views_create_figure(panels, destination, error) : NULL;
    if (!figure)
        return FALSE;

    g_auto(Plan) plan = section_job_plan(job);
    terminal_begin_work(destination->path);
    g_autoptr(Sink) sink = picture_sink_new(
        destination->path, figure, (MapPanel *)(gpointer)panels->data, job->starts, &plan, error);
    return sink && views_add_backdrops(figure, panels, destination, settings->threads, error) &&
           compute_plan(&plan, settings, sink, error);
}

/* Without --view, a picture shows the part that is filled. */
static gboolean read_views(const Options *options, Views *views, GError **error)
{
    if (!views_read(options, VIEWS_OF_MAP, NULL, views, error))
        return FALSE;
    if (option_given(options, "--view") || !option_given(options, "--within"))
        return TRUE;
    views->is_whole[0] = FALSE;
    return option_viewport(options, "--within", views->viewports, error);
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
    Picture picture;
    if (!compute_read_options(options, &settings, &job.crossings, error) ||
        !shard_option_read(options, &job.shard, &path, error) ||
        !destination_read_any(options, path, NULL, &picture.destination, error))
        return FALSE;
    gboolean draws = picture.destination.kind == DESTINATION_PICTURE;
    gboolean saves = picture.destination.kind == DESTINATION_ATLAS;
    if (draws && !read_views(options, &picture.views, error))
        return FALSE;

    StartsUse use = {path, saves ? try_atlas : output_try, job.crossings == 0,
                     draws ? check_picture : NULL, &picture};
    g_autoptr(Starts) starts = start_options_read(options, &use, error);
    job.starts = starts;
    if (!starts || !(saves ? shard_option_check_atlases(options, &job, error)
                           : shard_option_check_files(options, job.shard, error)))
        return FALSE;
    return draws ? compute_into_picture(&job, &settings, &picture, error)
                 : (saves ? compute_into_atlas : compute_into_table)(&job, &settings, path, error);
}

const Command COMMAND_SECTION = {
    .name = "section",
    .usage = "(--energy E --start THETA1,L1 | --state STATE | --starts FILE | --energy E --fill N)",
    .summary = "List or draw where trajectories cross the Poincaré section",
    .details = "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: trajectory,energy,n,t,theta1,L1,L2,energy_error. An atlas is saved as it\n"
               "grows, and repeating the command carries on. A picture has a panel for each\n"
               "energy, or for each --view.\n\n"
               "Examples:\n"
               "  pendulum section --energy 1 --start 0.3,0.5 --start -0.3,1 -o map.png\n"
               "  pendulum section --state 90deg,90deg,0,0 --crossings 1e5 -o chaos.csv\n"
               "  pendulum section --state 0,0,6,6 --max-time 20\n"
               "  pendulum section --energy 1,2 --fill 40 --shard 1/4 -o part-{shard}.atlas",
    .syntax = {OPTIONS},
    .run = run,
};
