#include "cli/view-options.h"
#include "base/failure.h"
#include "base/number.h"
#include "cli/terminal.h"

#include <math.h>

enum {
    LISTED_NAMES = 12
};

/* A graph's sides may be times or percentages, so round numbers get no warning of degrees. */
static gboolean parse_graph_sides(const char *what, const char *text, double *sides, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint count = g_strv_length(parts);
    if (count != 2 && count != 4)
        return fail(error, FAILURE_BAD_INPUT,
                    "%s is \"%s\", but must be left,right or left,right,bottom,top", what, text);
    for (guint i = 0; i < count; i++) {
        if (!number_parse_angle(parts[i], what, FALSE, &sides[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean parse_viewport(const char *what, const char *text, ViewKind kind,
                               Viewport *viewport, GError **error)
{
    double sides[4] = {NAN, NAN, NAN, NAN};
    if (!text)
        return TRUE;
    if (!(kind == VIEWS_OF_GRAPH ? parse_graph_sides(what, text, sides, error)
                                 : parse_numbers(what, text, "left,right,bottom,top",
                                                 kind == VIEWS_OF_ANGLES ? 4 : 2, sides, error)))
        return FALSE;
    *viewport = (Viewport){sides[0], sides[1], sides[2], sides[3]};
    if (sides[0] >= sides[1] || sides[2] >= sides[3])
        return fail(error, FAILURE_BAD_INPUT,
                    "%s is \"%s\", but left must be less than right, and bottom less than top",
                    what, text);
    return kind != VIEWS_OF_GRAPH || !(isinf(sides[1] - sides[0]) || isinf(sides[3] - sides[2])) ||
           fail(error, FAILURE_BAD_INPUT, "%s is too wide to draw", what);
}

gboolean option_viewport(const Options *options, const char *name, Viewport *viewport,
                         GError **error)
{
    return parse_viewport(name, option_text(options, name), VIEWS_OF_MAP, viewport, error);
}

gboolean option_angle_viewport(const Options *options, const char *name, Viewport *viewport,
                               GError **error)
{
    return parse_viewport(name, option_text(options, name), VIEWS_OF_ANGLES, viewport, error);
}

static const NamedView *find_saved(const GArray *saved, const char *name)
{
    for (guint i = 0; saved && i < saved->len; i++) {
        if (g_str_equal(g_array_index(saved, NamedView, i).name, name))
            return &g_array_index(saved, NamedView, i);
    }
    return NULL;
}

static gboolean fail_unknown_name(const GArray *saved, const char *text, GError **error)
{
    g_autoptr(GString) names = g_string_new(saved->len ? NULL : "none");
    for (guint i = 0; i < MIN(saved->len, LISTED_NAMES); i++)
        g_string_append_printf(names, "%s\"%s\"", i ? ", " : "",
                               g_array_index(saved, NamedView, i).name);
    return fail(error, FAILURE_BAD_INPUT,
                "--view is \"%s\", but must be left,right,bottom,top, all, or the name of a view; "
                "the atlas has %s%s",
                text, names->str, saved->len > LISTED_NAMES ? ", …" : "");
}

static gboolean add_view(Views *views, const char *text, ViewKind kind, const GArray *saved,
                         GError **error)
{
    guint i = views->count++;
    views->viewports[i] = (Viewport){NAN, NAN, NAN, NAN};
    views->saved[i] = find_saved(saved, text);
    if (views->saved[i]) {
        views->viewports[i] = views->saved[i]->viewport;
        views->names[i] = views->saved[i]->name;
        return TRUE;
    }
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, FAILURE_BAD_INPUT, "--view is not UTF-8 text");
    const char *sign = kind == VIEWS_OF_MAP ? strrchr(text, '=') : NULL;
    const char *range = sign ? sign + 1 : text;
    g_autofree char *name = sign && sign > text ? g_strndup(text, sign - text) : NULL;
    views->names[i] = g_intern_string(name);
    views->is_whole[i] = g_str_equal(range, "all");
    if (saved && !views->is_whole[i] && !strchr(range, ','))
        return fail_unknown_name(saved, text, error);
    return views->is_whole[i] || parse_viewport("--view", range, kind, &views->viewports[i], error);
}

gboolean views_read(const Options *options, ViewKind kind, const GArray *saved, Views *views,
                    GError **error)
{
    char **texts = option_texts(options, "--view");
    *views = (Views){0};
    if (!texts)
        return add_view(views, "all", kind, NULL, error);
    if (g_strv_length(texts) > FIGURE_MAX_PANELS)
        return fail(error, FAILURE_BAD_INPUT, "--view is given %u times, but the limit is %d",
                    g_strv_length(texts), FIGURE_MAX_PANELS);
    for (; *texts; texts++) {
        if (!add_view(views, *texts, kind, saved, error))
            return FALSE;
    }
    return TRUE;
}

void maps_add(GArray *maps, const Model *model, double energy)
{
    for (guint i = 0; i < maps->len; i++) {
        if (map_panel_shows(&g_array_index(maps, MapPanel, i), model, energy))
            return;
    }
    if (maps->len <= FIGURE_MAX_PANELS)
        g_array_append_vals(maps, &(MapPanel){*model, energy}, 1);
}

GArray *views_list_panels(const Views *views, const Destination *destination, const MapPanel *maps,
                          guint count, GError **error)
{
    if (destination->kind == DESTINATION_PICTURE && count > 1 && views->count > 1) {
        fail(error, FAILURE_BAD_INPUT,
             "there are %u maps and %u views, but a picture has a panel for each map, or for each "
             "view of one map; choose one with --energy",
             count, views->count);
        return NULL;
    }
    if (destination->kind == DESTINATION_PICTURE && count > FIGURE_MAX_PANELS) {
        fail(error, FAILURE_BAD_INPUT,
             "there are more than %d maps, but a picture has at most so many panels",
             FIGURE_MAX_PANELS);
        return NULL;
    }
    GArray *panels = g_array_new(FALSE, FALSE, sizeof(MapPanel));
    for (guint i = 0; i < count * views->count; i++) {
        const MapPanel *map = &maps[i / views->count];
        guint k = i % views->count;
        const NamedView *saved = views->saved[k];
        MapPanel panel = {saved ? saved->model : map->model, saved ? saved->energy : map->energy,
                          !views->is_whole[k], views->viewports[k], views->names[k]};
        g_array_append_val(panels, panel);
    }
    return panels;
}

Figure *views_create_figure(const GArray *panels, const Destination *destination, GError **error)
{
    const MapPanel *all = (const MapPanel *)(gpointer)panels->data;
    for (guint i = 0; destination->backdrop && i < panels->len; i++) {
        MapPart part = map_panel_part(&all[i], destination->mirror);
        if (!map_part_check(&part, "--view", error))
            return NULL;
    }
    return map_figure_new(&destination->figure, all, panels->len, destination->mirror, error);
}

gboolean views_add_backdrops(Figure *figure, const GArray *panels, const Destination *destination,
                             guint threads, GError **error)
{
    return !destination->backdrop ||
           map_figure_add_backdrops(figure, (const MapPanel *)(gpointer)panels->data,
                                    BACKDROP_PICTURE_POINTS, threads, &TERMINAL_MONITOR, error);
}

gboolean views_read_for_graph(const Options *options, const Destination *destination,
                              gboolean x_logarithmic, gboolean y_logarithmic, Views *views,
                              GError **error)
{
    if (destination->backdrop)
        return fail(error, FAILURE_BAD_INPUT,
                    "--backdrop is for a map, but this picture is a graph");
    if (!views_read(options, VIEWS_OF_GRAPH, NULL, views, error))
        return FALSE;
    for (const Viewport *view = views->viewports; view < views->viewports + views->count; view++) {
        if ((x_logarithmic && view->x_min <= 0) || (y_logarithmic && view->y_min <= 0))
            return fail(error, FAILURE_BAD_INPUT,
                        "the %s of --view must be more than 0, as the axis is logarithmic",
                        x_logarithmic && view->x_min <= 0 ? "left" : "bottom");
    }
    return destination_check_graphs(destination, FIGURE_GRID, views->count, error);
}

gboolean views_draw_graph(const Views *views, const Destination *destination, Graph *graph,
                          GError **error)
{
    Viewport shown[FIGURE_MAX_PANELS];
    for (guint i = 0; i < views->count; i++)
        graph->x_logarithmic &= !(views->viewports[i].x_min <= 0);
    for (guint i = 0; i < views->count; i++)
        shown[i] = graph_fit_within(graph, &views->viewports[i]);
    g_autoptr(Figure) figure = figure_new(
        &destination->figure, views_are_zooms(shown, views->count) ? FIGURE_ZOOMS : FIGURE_GRID);
    for (guint i = 0; i < views->count; i++)
        figure_add_graph(figure, graph, &shown[i]);
    graph_unref(graph);
    return destination_draw(destination, figure, error);
}

gboolean views_draw_tree(const Views *views, const Destination *destination, Graph *graph,
                         GError **error)
{
    if (!views->is_whole[0])
        branch_graph_show_only(graph,
                               (ValueRange){views->viewports->x_min, views->viewports->x_max});
    tree_graph_add_legend(graph);
    return views_draw_graph(views, destination, graph, error);
}

gboolean views_read_for_stack(const Options *options, const Destination *destination, guint graphs,
                              Viewport *limits, GError **error)
{
    Views views = {0};
    if (!views_read_for_graph(options, destination, FALSE, FALSE, &views, error))
        return FALSE;
    *limits = views.viewports[0];
    if (views.count > 1)
        return fail(error, FAILURE_BAD_INPUT,
                    "--view is given %u times, but graphs over time have one", views.count);
    if (graphs > 1 && !isnan(limits->y_min))
        return fail(error, FAILURE_BAD_INPUT,
                    "--view has a bottom and a top, but there are %u graphs; choose one with --of",
                    graphs);
    return destination_check_graphs(destination, FIGURE_STACK, graphs, error);
}
