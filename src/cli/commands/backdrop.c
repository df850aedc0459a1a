#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "store/output.h"

static const Option OPTIONS[] = {
    {"--energy", "E[,E…]", "Energies of the maps; repeatable", OPTION_REPEATABLE},
    {"--points", "N", "At least so many points in view (50000; more in a picture)"},
    {THREADS_OPTION},
    {OUTPUT_OPTION},
    {.include = MAP_OPTIONS},
    {.include = MODEL_OPTIONS},
    {0},
};

static GArray *read_panels(const Options *options, const Destination *destination, GError **error)
{
    Model model;
    Views views;
    if (!model_options_read_for_analysis(options, &model, error) ||
        !views_read(options, VIEWS_OF_MAP, NULL, &views, error))
        return NULL;
    g_autoptr(GArray) energies = model_options_read_energies(options, &model, error);
    if (!energies)
        return NULL;
    g_autofree MapPanel *maps = g_new(MapPanel, energies->len);
    for (guint i = 0; i < energies->len; i++)
        maps[i] = (MapPanel){model, g_array_index(energies, double, i)};
    return views_list_panels(&views, destination, maps, energies->len, error);
}

static gboolean run(const Options *options, GError **error)
{
    Destination destination;
    if (!destination_read_any(options, option_output_path(options),
                              (const char *[]){"--view", NULL}, &destination, error))
        return FALSE;
    if (destination.kind == DESTINATION_ATLAS)
        return fail(error, FAILURE_BAD_INPUT,
                    "an atlas holds trajectories and no backdrop; try section --fill N --within");

    gboolean draws = destination.kind == DESTINATION_PICTURE;
    guint64 points = draws ? BACKDROP_PICTURE_POINTS : BACKDROP_POINTS;
    guint threads = 0;
    if (!option_count(options, "--points", BACKDROP_MOST_POINTS, &points, error) ||
        !option_threads(options, &threads, error))
        return FALSE;
    g_autoptr(GArray) panels = read_panels(options, &destination, error);
    if (!panels)
        return FALSE;
    const MapPanel *all = (MapPanel *)(gpointer)panels->data;
    terminal_begin_work(destination.path);
    if (!draws)
        return backdrop_table_write(destination.path, all, panels->len, points, threads,
                                    &TERMINAL_MONITOR, error);
    g_autoptr(Figure) figure = views_create_figure(panels, &destination, error);
    return figure && output_try(destination.path, error) &&
           map_figure_add_backdrops(figure, all, points, threads, &TERMINAL_MONITOR, error) &&
           destination_draw(&destination, figure, error);
}

const Command COMMAND_BACKDROP = {
    .name = "backdrop",
    .usage = "--energy E [--view LEFT,RIGHT,BOTTOM,TOP]",
    .summary = "Draw or list the curves and the chaos of a map, at any magnification",
    .details = "It chooses its own starts, and is accurate enough for a picture. Without -o, CSV\n"
               "goes to standard output: curve,n,theta1,L1,class. Every point is in view, n\n"
               "counts its curve's crossings from the start, and the class is regular, chaotic\n"
               "or undecided. Several energies or views add the columns energy and view, or make\n"
               "the panels of a picture.\n\n"
               "Examples:\n"
               "  pendulum backdrop --energy 1 -o map.png\n"
               "  pendulum backdrop --energy 0.5,1,1.5,2,4,9 --size 178mm -o panels.pdf\n"
               "  pendulum backdrop --energy 1 --view 0.4751,0.4821,1.0912,1.1046 -o island.csv",
    .syntax = {OPTIONS},
    .run = run,
};
