#include "tasks/export.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/saved-analyses.h"
#include "cli/terminal.h"
#include "store/output.h"

static const Option OPTIONS[] = {
    {.include = SELECTION_OPTIONS},
    {"--of", "points|orbits|manifolds|exponents|convergence|tree|tree-momentum|tree-trace|chaos",
     "What to write: the points, or an analysis that the window saved"},
    {OUTPUT_OPTION},
    {BACKDROP_OPTION},
    {.include = MAP_OPTIONS},
    {0},
};

enum {
    NAMED_TRAJECTORIES = 10,
};

#define RESCUE_ADVICE \
    "to repair the atlas, pendulum merge it into a new one, and then pendulum extend that"

typedef struct {
    Selection *selection;
    Destination destination;
    SavedSubject subject;
    GHashTable *notes;
    GArray *panels; /* MapPanel, for a picture */
} Request;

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

static gboolean is_selected(const Selection *selection, const NamedView *view)
{
    for (guint i = 0; i < selection->maps->len; i++) {
        const AtlasMap *map = selection_map(selection, i);
        if (map_panel_shows(&(MapPanel){view->model, view->energy}, &map->model, map->energy))
            return TRUE;
    }
    return FALSE;
}

/* A named view brings its own map, and the first lends it to the views that are typed. */
static GArray *list_panels(const Options *options, const Request *request, const GArray *named,
                           GError **error)
{
    const Selection *selection = request->selection;
    Views views;
    if (!views_read(options, VIEWS_OF_MAP, named, &views, error))
        return NULL;
    g_autoptr(GArray) maps = g_array_new(FALSE, FALSE, sizeof(MapPanel));
    gboolean chooses = option_given(options, "--energy") || option_given(options, "--map");
    for (guint i = 0; i < views.count; i++) {
        const NamedView *view = views.saved[i];
        if (view && chooses && !is_selected(selection, view)) {
            fail(error, FAILURE_BAD_INPUT,
                 "the view \"%s\" is of another map, at energy %.12g; leave out --energy and --map",
                 view->name, view->energy);
            return NULL;
        }
        if (view && maps->len == 0)
            maps_add(maps, &view->model, view->energy);
    }
    for (guint i = 0, count = maps->len ? 0 : selection->maps->len; i < count; i++)
        maps_add(maps, &selection_map(selection, i)->model, selection_map(selection, i)->energy);
    if (maps->len == 0) {
        fail(error, FAILURE_BAD_INPUT, "%s has no map to draw", atlas_path(selection->atlas));
        return NULL;
    }
    return views_list_panels(&views, &request->destination, (MapPanel *)(gpointer)maps->data,
                             maps->len, error);
}

static gboolean is_drawn(const Request *request, guint panel, const AtlasTrajectory *trajectory)
{
    return request->subject == SAVED_POINTS && !trajectory->hidden &&
           map_panel_shows(&g_array_index(request->panels, MapPanel, panel), &trajectory->model,
                           trajectory->energy);
}

/* All but the points. The views of one map share its manifolds. */
static gboolean prepare_scenes(const Request *request, Figure *figure, GError **error)
{
    const Selection *selection = request->selection;
    g_autoptr(GArray) orbits = NULL;
    for (guint p = 0; p < request->panels->len; p++) {
        const MapPanel *panel = &g_array_index(request->panels, MapPanel, p);
        Scene *scene = figure_get_scene(figure, p);
        for (guint i = 0; i < selection->trajectories->len; i++) {
            if (is_drawn(request, p, selection_trajectory(selection, i)))
                export_add_layer(scene, selection_trajectory(selection, i));
        }
        if (p == 0 || !map_panel_shows(panel - 1, &panel->model, panel->energy)) {
            g_clear_pointer(&orbits, g_array_unref);
            orbits = saved_orbits_of_selection(selection, request->notes, panel);
            if (request->subject != SAVED_ORBITS &&
                !saved_orbits_grow(orbits, &TERMINAL_MONITOR, error))
                return FALSE;
        }
        saved_orbits_draw(orbits, scene);
    }
    return views_add_backdrops(figure, request->panels, &request->destination, 0, error);
}

static gboolean write_picture(const Request *request, GError **error)
{
    const Selection *selection = request->selection;
    g_autoptr(Figure) figure = views_create_figure(request->panels, &request->destination, error);
    gboolean done = figure && output_try(request->destination.path, error) &&
                    prepare_scenes(request, figure, error);
    for (guint panel = 0; done && panel < request->panels->len; panel++) {
        for (guint i = 0, layer = 0; done && i < selection->trajectories->len; i++) {
            const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
            double progress =
                (panel + (double)i / selection->trajectories->len) / request->panels->len;
            done = !is_drawn(request, panel, trajectory) ||
                   export_load_layer(figure, panel, layer++, selection->atlas, trajectory,
                                     &TERMINAL_MONITOR, progress, error);
        }
    }
    return done && destination_draw(&request->destination, figure, error);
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

static gboolean write_output(const Request *request, GError **error)
{
    return request->panels ? write_picture(request, error)
                           : write_table(request->selection, request->destination.path, error);
}

static gboolean write_sound(const Request *request, GError **error)
{
    Selection *selection = request->selection;
    const Destination *destination = &request->destination;
    /* A file appears whole or not at all, so it can be tried without reading everything twice. */
    g_autoptr(GError) cause = NULL;
    if (!output_is_stream(destination->path) && write_output(request, &cause))
        return TRUE;
    if (cause && !g_error_matches(cause, ATLAS_ERROR, ATLAS_ERROR_DAMAGED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }

    guint damaged = 0;
    return drop_damaged(selection, destination->kind == DESTINATION_PICTURE, &damaged, error) &&
           write_output(request, error) &&
           (damaged == 0 ||
            fail(error, FAILURE_FAILED, "the output lacks %u of %u trajectories; " RESCUE_ADVICE,
                 damaged, selection->trajectories->len));
}

static gboolean run(const Options *options, GError **error)
{
    g_auto(Selection) selection = {0};
    Request request = {&selection};
    Destination *destination = &request.destination;
    int subject = SAVED_POINTS;
    if (!option_choice(options, "--of", SAVED_SUBJECTS, &subject, error) ||
        !destination_read_any(options, option_output_path(options), NULL, destination, error))
        return FALSE;
    if (destination->kind == DESTINATION_ATLAS)
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must be a table or a picture; pendulum merge copies "
                    "into an atlas",
                    destination->path);
    if (!selection_open(&selection, ATLAS_READ, options, error))
        return FALSE;
    terminal_begin_work(destination->path);
    gboolean draws = destination->kind == DESTINATION_PICTURE;
    if (!draws && subject == SAVED_POINTS)
        return write_sound(&request, error);

    g_autoptr(GHashTable) notes = atlas_read_all_notes(selection.atlas, error);
    if (!notes)
        return FALSE;
    if (!draws || subject > SAVED_MANIFOLDS)
        return saved_analysis_write(options, &selection, notes, subject, destination, error);
    g_autoptr(GArray) named = named_views_from_notes(g_hash_table_lookup(notes, &(gint64){0}));
    g_autoptr(GArray) panels = list_panels(options, &request, named, error);
    request = (Request){&selection, *destination, subject, notes, panels};
    return panels && write_sound(&request, error);
}

const Command COMMAND_EXPORT = {
    .name = "export",
    .usage = "ATLAS",
    .summary = "Write the points or the analyses of an atlas as a table or a picture",
    .details =
        "Without -o, CSV goes to standard output, as from pendulum section. A picture has a\n"
        "panel for each map, or for each --view, which may be the name of one that the window\n"
        "kept. It has the saved orbits and manifolds, but no hidden trajectories.\n\n"
        "Examples:\n"
        "  pendulum export maps.atlas -o points.npy\n"
        "  pendulum export maps.atlas --energy 1 --view -30deg,30deg,0,1.5 -o detail.pdf\n"
        "  pendulum export maps.atlas --view all --view island --size 178mm -o zooms.pdf",
    .syntax = {OPTIONS, "ATLAS"},
    .run = run,
};
