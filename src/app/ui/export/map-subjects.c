/* The map, its backdrop, and its orbits with their manifolds: one panel, several energies, or a
 * chain of zooms. */
#include "app/ui/export/command-line.h"
#include "app/ui/export/subject.h"
#include "base/failure.h"
#include "tasks/export.h"
#include "tasks/saved-orbits.h"

#include <glib/gi18n.h>

enum {
    POINTS,
    BACKDROP,
    ORBITS,
    MANIFOLDS
};

typedef struct {
    guint count;
    MapPanel panels[FIGURE_MAX_PANELS];
    DpMap *maps[FIGURE_MAX_PANELS]; /* for the main thread; NULL where there is no trajectory */
    gboolean has_backdrop[FIGURE_MAX_PANELS];
    GArray *orbits[FIGURE_MAX_PANELS]; /* SavedOrbit, to be drawn or listed; may be NULL */
    GArray *sources;                   /* ExportSource */
} Panels;

static void panels_free(gpointer data)
{
    Panels *self = data;
    for (guint i = 0; i < self->count; i++)
        g_clear_pointer(&self->orbits[i], g_array_unref);
    g_clear_pointer(&self->sources, g_array_unref);
    g_free(self);
}

static DpMap *find_map(DpDocument *document, const MapPanel *panel)
{
    GListModel *maps = dp_document_get_maps(document);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        if (map_panel_shows(panel, dp_map_get_model(map), dp_map_get_energy(map)))
            return map;
    }
    return NULL;
}

static MapPanel make_panel(const DpExport *export, guint index)
{
    DpMap *current = dp_scope_get_map(&export->scope);
    MapPanel panel = {*dp_map_get_model(current), dp_map_get_energy(current),
                      .view = *dp_map_get_viewport(current)};
    if (export->energies->len > 0) {
        panel.energy = g_array_index(export->energies, double, index);
        return panel;
    }
    if (export->views->len > 0) {
        panel.view = g_array_index(export->views, DpPanelView, index).viewport;
        panel.name = g_array_index(export->views, DpPanelView, index).name;
    }
    Viewport whole = dp_map_get_whole_view(current);
    panel.has_view = !viewport_equal(&panel.view, &whole);
    return panel;
}

/* The export keeps them. A backdrop that is only an addition is left out where there can be none.
 */
static Panels *list_panels(DpExport *export, GError **error)
{
    Panels *self = g_new0(Panels, 1);
    export->data = self;
    export->free_data = panels_free;
    self->count = MAX(export->energies->len + export->views->len, 1);
    for (guint i = 0; i < self->count; i++) {
        MapPanel *panel = &self->panels[i];
        *panel = make_panel(export, i);
        self->maps[i] = export->energies->len > 0
                            ? find_map(export->scope.workspace->document, panel)
                            : dp_scope_get_map(&export->scope);
        if (self->maps[i])
            panel->energy = dp_map_get_energy(self->maps[i]);
        gboolean needs_backdrop = export->subject->variant == BACKDROP || !self->maps[i];
        if (needs_backdrop && !(panel->energy > 0)) {
            fail(error, FAILURE_BAD_INPUT, _("the energy is %g, but must be more than 0"),
                 panel->energy);
            return NULL;
        }
        MapPart part = map_panel_part(panel, export->mirror);
        if (needs_backdrop && !map_part_check(&part, _("the view"), error))
            return NULL;
        self->has_backdrop[i] =
            needs_backdrop || (export->backdrop && map_part_check(&part, "", NULL));
        if (export->subject->variant == BACKDROP ||
            (self->maps[i] && dp_map_get_size(self->maps[i]) == 0))
            self->maps[i] = NULL;
    }
    return self;
}

static gboolean require_points(const DpExport *export, DpMap *map, GError **error)
{
    DpAutosave *autosave = export->scope.workspace->autosave;
    if (autosave)
        dp_autosave_load_map(autosave, map);
    return dp_map_require_points(map, export->scope.workspace->notifier) ||
           fail(error, FAILURE_FAILED,
                _("some points at E = %g are still loading, or cannot be read"),
                dp_map_get_energy(map));
}

static void add_layers(DpMap *map, Scene *scene)
{
    g_autoptr(Scene) own = dp_map_make_scene(map, NULL);
    for (guint i = 0; i < own->layers->len; i++)
        scene_add_layer(scene, scene_layer(own, i));
}

/* Trajectories are numbered on from `first`. */
static void list_orbits(DpMap *map, guint first, GArray *orbits)
{
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (dp_trajectory_get_orbit(trajectory) && dp_map_shows(map, trajectory))
            saved_orbits_add(orbits, dp_notes_get_all(dp_trajectory_get_notes(trajectory)),
                             dp_map_get_model(map), first + i, dp_trajectory_get_color(trajectory));
    }
}

/* The figure */

static gboolean finish_figure(DpExport *export, const Monitor *monitor, GError **error)
{
    const Panels *self = export->data;
    MapPart parts[FIGURE_MAX_PANELS];
    Scene *scenes[FIGURE_MAX_PANELS];
    guint count = 0;
    for (guint i = 0; i < self->count; i++) {
        Scene *scene = figure_get_scene(export->figure, i);
        gboolean grows = export->subject->variant != ORBITS &&
                         (i == 0 || self->orbits[i] != self->orbits[i - 1]);
        if (self->orbits[i] && grows && !saved_orbits_grow(self->orbits[i], monitor, error))
            return FALSE;
        if (self->orbits[i])
            saved_orbits_draw(self->orbits[i], scene);
        if (self->has_backdrop[i]) {
            parts[count] = map_panel_part(&self->panels[i], export->mirror);
            scenes[count++] = scene;
        }
    }
    return dp_backdrop_cache_lay(export->backdrops, parts, scenes, count, monitor, error);
}

/* Only the current map has analyses. Among other energies it is drawn as they are. */
static gboolean is_as_seen(const DpExport *export)
{
    return export->subject->variant == POINTS && export->energies->len == 0;
}

static gboolean make_figure(DpExport *export, GError **error)
{
    Panels *self = list_panels(export, error);
    export->figure =
        self ? map_figure_new(&export->options, self->panels, self->count, export->mirror, error)
             : NULL;
    if (!export->figure)
        return FALSE;
    for (guint i = 0; i < self->count; i++) {
        Scene *scene = figure_get_scene(export->figure, i);
        DpMap *map = self->maps[i];
        if (map && export->subject->variant == POINTS) {
            if (!require_points(export, map, error))
                return FALSE;
            add_layers(map, scene);
        }
        if (is_as_seen(export)) {
            GPtrArray *analyses = export->scope.workspace->analyses;
            for (guint k = analyses->len; k-- > 0;)
                dp_analysis_draw(analyses->pdata[k], scene);
        } else if (map && i > 0 && map == self->maps[i - 1]) {
            self->orbits[i] = g_array_ref(self->orbits[i - 1]);
        } else if (map) {
            self->orbits[i] = saved_orbits_new();
            list_orbits(map, 1, self->orbits[i]);
        }
    }
    export->finish = finish_figure;
    return TRUE;
}

/* The numbers */

static gboolean write_backdrop(DpExport *export, const Monitor *monitor, GError **error)
{
    const Panels *self = export->data;
    return backdrop_table_write(export->path, self->panels, self->count, BACKDROP_PICTURE_POINTS, 0,
                                monitor, error);
}

static gboolean write_points(DpExport *export, const Monitor *monitor, GError **error)
{
    const Panels *self = export->data;
    return export_table(export->path, self->panels->model.section, self->sources, monitor, error);
}

static gboolean write_orbits(DpExport *export, const Monitor *monitor, GError **error)
{
    const Panels *self = export->data;
    return saved_orbits_write(export->path, &self->panels->model, self->orbits[0],
                              export->subject->variant == MANIFOLDS, monitor, error);
}

static void list_sources(DpMap *map, guint first, GArray *sources)
{
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (!dp_map_shows(map, trajectory))
            continue;
        ExportSource source = {
            .number = first + i,
            .energy = motion_energy(dp_trajectory_get_motion(trajectory)),
            .series = series_ref(dp_trajectory_get_series(trajectory)),
            .count = dp_trajectory_get_count(trajectory),
        };
        g_array_append_val(sources, source);
    }
}

/* Each once, in the order of the panels. */
static GPtrArray *list_maps(const Panels *self, gboolean *lacks_some)
{
    GPtrArray *maps = g_ptr_array_new();
    *lacks_some = FALSE;
    for (guint i = 0; i < self->count; i++) {
        *lacks_some |= !self->maps[i];
        if (self->maps[i] && !g_ptr_array_find(maps, self->maps[i], NULL))
            g_ptr_array_add(maps, self->maps[i]);
    }
    return maps;
}

static gboolean fail_empty(GError **error)
{
    return fail(error, FAILURE_BAD_INPUT,
                _("the map has no trajectories, and its backdrop is off"));
}

static gboolean write_numbers(DpExport *export, GError **error)
{
    Panels *self = list_panels(export, error);
    if (!self)
        return FALSE;
    gboolean lacks_some, of_points = export->subject->variant == POINTS;
    g_autoptr(GPtrArray) maps = list_maps(self, &lacks_some);
    if (maps->len == 0 && export->subject->variant <= BACKDROP) {
        export->finish = write_backdrop;
        return self->has_backdrop[0] || fail_empty(error);
    }
    if (lacks_some && of_points)
        return fail(error, FAILURE_BAD_INPUT,
                    _("some of these energies have trajectories and some only a backdrop, but a "
                      "table holds one kind. The subject Backdrop has numbers for all"));

    self->sources = export_sources_new();
    self->orbits[0] = saved_orbits_new();
    for (guint i = 0, first = 1; i < maps->len; first += dp_map_get_size(maps->pdata[i++])) {
        if (of_points && !require_points(export, maps->pdata[i], error))
            return FALSE;
        if (of_points)
            list_sources(maps->pdata[i], first, self->sources);
        else
            list_orbits(maps->pdata[i], first, self->orbits[0]);
    }
    export->finish = of_points ? write_points : write_orbits;
    return TRUE;
}

/* The command */

static void spell_views(const Panels *self, gboolean is_chain, GString *command)
{
    for (guint i = 0; i < self->count && (is_chain || self->panels->has_view); i++) {
        const MapPanel *panel = &self->panels[i];
        dp_command_add_panel_view(command, panel->name, panel->has_view ? &panel->view : NULL);
    }
}

static gboolean spell_command(DpExport *export, GString *command, const char **caveat,
                              GError **error)
{
    const Panels *self = list_panels(export, error);
    if (!self)
        return FALSE;
    gboolean lacks_some;
    g_autoptr(GPtrArray) maps = list_maps(self, &lacks_some);
    if (is_as_seen(export) && dp_subject_map_has_marks(&export->scope))
        *caveat = _("It leaves out colours of chaos, followed orbits and measured points.");
    if (lacks_some) {
        double energies[FIGURE_MAX_PANELS];
        for (guint i = 0; i < self->count; i++)
            energies[i] = self->panels[i].energy;
        g_string_append(command, " backdrop");
        dp_command_add_model(command, &self->panels->model);
        dp_command_add_numbers(command, "energy", energies, MAX(export->energies->len, 1));
        if (maps->len > 0)
            *caveat = _("It draws only backdrops, since the atlas lacks some of these energies.");
        else if (!self->has_backdrop[0])
            return fail_empty(error);
    } else {
        if (!dp_subject_spell_export(export, (DpMap **)maps->pdata, maps->len, command, error))
            return FALSE;
        if (self->has_backdrop[self->count - 1])
            g_string_append(command, " --backdrop");
        if (dp_map_get_solo(maps->pdata[0]))
            *caveat = _("It disregards Solo, and draws all that is not hidden.");
    }
    spell_views(self, export->views->len > 0, command);
    return TRUE;
}

static const char *explain_no_orbit(const DpExportScope *scope)
{
    g_autoptr(GArray) orbits = saved_orbits_new();
    list_orbits(dp_scope_get_map(scope), 1, orbits);
    return orbits->len > 0 ? NULL : _("Find a periodic orbit on this map first.");
}

static const char *explain_no_manifolds(const DpExportScope *scope)
{
    DpMap *map = dp_scope_get_map(scope);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        if (dp_trajectory_shows_manifolds(dp_map_get(map, i)) &&
            dp_map_shows(map, dp_map_get(map, i)))
            return NULL;
    }
    return _("Find an unstable orbit on this map, and show its manifolds.");
}

#define OF_MAP (DP_SUBJECT_PANELS | DP_SUBJECT_CROSSINGS)
#define METHODS make_figure, write_numbers, spell_command

const DpSubject DP_MAP_SUBJECTS[] = {
    {"map", N_("Map"), OF_MAP | DP_SUBJECT_BACKDROP, POINTS, NULL, METHODS},
    {"backdrop", N_("Backdrop"), OF_MAP, BACKDROP, NULL, METHODS},
    {"orbits", N_("Periodic Orbits"), OF_MAP | DP_SUBJECT_BACKDROP, ORBITS, explain_no_orbit,
     METHODS, "orbits"},
    {"manifolds", N_("Manifolds"), OF_MAP | DP_SUBJECT_BACKDROP, MANIFOLDS, explain_no_manifolds,
     METHODS, "manifolds"},
    {0},
};
