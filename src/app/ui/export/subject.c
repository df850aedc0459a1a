#include "app/ui/export/subject.h"
#include "app/ui/export/command-line.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/widgets/widget-search.h"
#include "base/failure.h"
#include "tasks/export.h"
#include "tasks/map-figure.h"

#include <glib/gi18n.h>
#include <math.h>

static const DpSubject *const LISTS[] = {DP_MAP_SUBJECTS, DP_FIELD_SUBJECTS, DP_MOTION_SUBJECTS,
                                         DP_ANALYSIS_SUBJECTS, DP_FIT_SUBJECTS};

/* Any other view shows the map. */
static const struct {
    const char *view, *subject;
} VIEWS[] = {
    {"phase", "motion"}, {"butterfly", "butterfly"}, {"fractal", "fractal"},
    {"orbits", "tree"},  {"measurement", "fit"},
};

static const char PORTRAIT[] = "portrait";

const DpSubject *dp_subject_find(const char *id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        for (const DpSubject *subject = LISTS[i]; subject->id; subject++) {
            if (g_str_equal(subject->id, id))
                return subject;
        }
    }
    g_return_val_if_reached(NULL);
}

gboolean dp_subject_map_has_marks(const DpExportScope *scope)
{
    g_autoptr(Scene) scene = dp_map_make_scene(dp_scope_get_map(scope), NULL);
    const GPtrArray *analyses = scope->workspace->analyses;
    for (guint i = 0; i < analyses->len; i++) {
        if (!DP_IS_ORBIT_FINDER(analyses->pdata[i]) && !DP_IS_ORBIT_MANIFOLDS(analyses->pdata[i]))
            dp_analysis_draw(analyses->pdata[i], scene);
    }
    return scene->drawings->len > 0;
}

static gboolean shows_only_backdrop(const DpExportScope *scope)
{
    DpMap *map = dp_scope_get_map(scope);
    return dp_map_get_size(map) == 0 && dp_map_get_energy(map) > 0 &&
           g_settings_get_boolean(scope->workspace->settings, "backdrop") &&
           !dp_subject_map_has_marks(scope);
}

static const char *get_subject_of_view(const DpExportScope *scope)
{
    g_autofree char *view = dp_scope_get_view(scope);
    for (size_t i = 0; i < G_N_ELEMENTS(VIEWS); i++) {
        if (g_str_equal(view, VIEWS[i].view))
            return VIEWS[i].subject;
    }
    return shows_only_backdrop(scope) ? "backdrop" : "map";
}

const DpSubject *dp_subject_get_current(const DpExportScope *scope)
{
    DpSystem system = dp_systems_get_current(scope->systems);
    if (system != DP_SYSTEM_DOUBLE)
        return system == DP_SYSTEM_SIMPLE ? dp_subject_find(PORTRAIT) : NULL;

    /* A view's subject may have variants, such as tree-trace. One that stands alone is meant. */
    const char *id = get_subject_of_view(scope);
    guint variants = 0;
    const char *variant = NULL;
    g_autoptr(GPtrArray) graphs =
        dp_widget_find_mapped(GTK_WIDGET(scope->window), DP_TYPE_GRAPH_VIEW);
    for (guint i = 0; i < graphs->len; i++) {
        const char *subject = dp_graph_view_get_subject(graphs->pdata[i]);
        if (*subject && dp_graph_view_is_enlarged(graphs->pdata[i]))
            return dp_subject_find(subject);
        if (g_str_has_prefix(subject, id) && variants++ == 0)
            variant = subject;
    }
    return dp_subject_find(variants == 1 ? variant : id);
}

GPtrArray *dp_subject_list(const DpExportScope *scope, const DpSubject *also)
{
    gboolean is_simple = dp_systems_get_current(scope->systems) == DP_SYSTEM_SIMPLE;
    GPtrArray *subjects = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        for (const DpSubject *subject = LISTS[i]; subject->id; subject++) {
            if (subject == also || (g_str_equal(subject->id, PORTRAIT) == is_simple &&
                                    !(subject->explain_absence && subject->explain_absence(scope))))
                g_ptr_array_add(subjects, (gpointer)subject);
        }
    }
    return subjects;
}

Viewport dp_subject_get_zoom(const DpExport *export)
{
    Viewport zoom = {NAN, NAN, NAN, NAN};
    g_autoptr(GPtrArray) graphs =
        dp_widget_find_mapped(GTK_WIDGET(export->scope.window), DP_TYPE_GRAPH_VIEW);
    for (guint i = 0; i < graphs->len; i++) {
        if (g_str_equal(dp_graph_view_get_subject(graphs->pdata[i]), export->subject->id))
            dp_graph_view_get_zoom(graphs->pdata[i], &zoom);
    }
    if (export->subject->traits & DP_SUBJECT_ANGLES &&
        g_settings_get_boolean(export->scope.workspace->settings, "degrees")) {
        zoom.y_min *= G_PI / 180;
        zoom.y_max *= G_PI / 180;
    }
    return zoom;
}

void dp_subject_add_graph(DpExport *export, Graph *graph, const Viewport *limits)
{
    if (!export->figure)
        export->figure = figure_new(&export->options, FIGURE_STACK);
    figure_add_graph_within(export->figure, graph, limits);
    graph_unref(graph);
}

static gboolean has_energy(DpMap *map, const AtlasMap *stored)
{
    return map_panel_shows(&(MapPanel){stored->model, dp_map_get_energy(map)}, &stored->model,
                           stored->energy);
}

/* Energies still hold when the atlas has grown, but only rows tell its models apart. */
static void spell_maps(GString *command, const GArray *stored, DpMap *const *maps, guint count)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree double *energies = g_new(double, count);
    gboolean ambiguous = FALSE;
    for (guint i = 0; i < count; i++) {
        energies[i] = dp_map_get_energy(maps[i]);
        for (guint k = 0; k < stored->len; k++) {
            const AtlasMap *map = &g_array_index(stored, AtlasMap, k);
            if (!has_energy(maps[i], map))
                continue;
            if (model_equal(&map->model, dp_map_get_model(maps[i])))
                g_array_append_vals(rows, &(double){k + 1}, 1);
            else
                ambiguous = TRUE;
        }
    }
    if (ambiguous)
        dp_command_add_numbers(command, "map", (double *)(gpointer)rows->data, rows->len);
    else
        dp_command_add_numbers(command, "energy", energies, count);
}

gboolean dp_subject_spell_export(const DpExport *export, DpMap *const *maps, guint count,
                                 GString *command, GError **error)
{
    DpAutosave *autosave = export->scope.workspace->autosave;
    if (!autosave || !dp_autosave_get_path(autosave) || !dp_autosave_flush(autosave))
        return fail(error, FAILURE_FAILED, _("the command reads the atlas, which cannot be saved"));
    g_autofree char *path = g_canonicalize_filename(dp_autosave_get_path(autosave), NULL);
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_READ, error);
    g_autoptr(GArray) stored = atlas ? atlas_list_maps(atlas, error) : NULL;
    if (!stored)
        return FALSE;
    g_string_append(command, " export");
    dp_command_add_word(command, path);
    spell_maps(command, stored, maps, count);
    if (export->subject->of)
        dp_command_add_text(command, "of", export->subject->of);
    return TRUE;
}
