#include "cli/output-options.h"
#include "base/failure.h"
#include "cli/terminal.h"

/* A view this many times the size of the map shows it as less than a pixel. */
static const double WIDEST_VIEW = 1e5;

const Option PICTURE_OPTIONS[] = {
    {"--size", "WxH", "Size of a picture in pixels (1600x1200)"},
    {"--view", "RANGE", "Show LEFT,RIGHT,BOTTOM,TOP of the map"},
    {"--dark", NULL, "Draw a picture on a dark ground"},
    {"--no-mirror", NULL, "Leave mirror images out of a picture"},
    {"--vector-points", NULL, "Keep points as shapes in SVG and PDF, however many"},
    {0},
};

gboolean option_size(const Options *options, FigureOptions *figure, GError **error)
{
    const char *text = option_text(options, "--size");
    return !text || figure_options_parse_size(figure, text, error);
}

static gboolean read_viewport(const Options *options, const char *name, guint angles,
                              Viewport *viewport, GError **error)
{
    double sides[4];
    if (!option_given(options, name))
        return TRUE;
    if (!option_numbers(options, name, "left,right,bottom,top", angles, sides, error))
        return FALSE;
    *viewport = (Viewport){sides[0], sides[1], sides[2], sides[3]};
    return (sides[0] < sides[1] && sides[2] < sides[3]) ||
           fail(error, FAILURE_BAD_INPUT,
                "%s is \"%s\", but left must be less than right, and bottom less than top", name,
                option_text(options, name));
}

gboolean option_viewport(const Options *options, const char *name, Viewport *viewport,
                         GError **error)
{
    return read_viewport(options, name, 2, viewport, error);
}

gboolean option_angle_viewport(const Options *options, const char *name, Viewport *viewport,
                               GError **error)
{
    return read_viewport(options, name, 4, viewport, error);
}

static gboolean names_atlas(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".atlas");
}

static gboolean read_destination(const Options *options, const char *path, gboolean table_has_view,
                                 Destination *destination, GError **error)
{
    *destination =
        (Destination){DESTINATION_PICTURE, path, figure_options_default(),
                      option_given(options, "--dark"), !option_given(options, "--no-mirror")};
    destination->figure.vector_points = option_given(options, "--vector-points");
    destination->figure.dark = destination->dark;
    destination->has_view = option_given(options, "--view");
    if (path && figure_format_from_path(path, &destination->figure.format))
        return option_size(options, &destination->figure, error) &&
               option_viewport(options, "--view", &destination->view, error);

    destination->kind = path && names_atlas(path) ? DESTINATION_ATLAS : DESTINATION_TABLE;
    if (destination->kind == DESTINATION_TABLE && !table_accepts_path(path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must end in .csv, .npy, .png, .svg, .pdf or .atlas",
                    path);
    for (const Option *option = PICTURE_OPTIONS; option->name; option++) {
        if (option_given(options, option->name) &&
            !(table_has_view && g_str_equal(option->name, "--view")))
            return fail(error, FAILURE_BAD_INPUT,
                        "--size, %s--vector-points, --dark and --no-mirror need a picture, "
                        "such as -o map.png",
                        table_has_view ? "" : "--view, ");
    }
    return TRUE;
}

gboolean destination_read(const Options *options, const char *path, Destination *destination,
                          GError **error)
{
    return read_destination(options, path, FALSE, destination, error);
}

gboolean destination_read_viewed(const Options *options, const char *path, Destination *destination,
                                 GError **error)
{
    return read_destination(options, path, TRUE, destination, error);
}

static gboolean check_view(const Viewport *view, const Viewport *whole, GError **error)
{
    Viewport bounds = viewport_zoom(whole, (PendulumPoint){0, 0}, 1 / WIDEST_VIEW);
    if (!viewport_contains(&bounds, (PendulumPoint){view->x_min, view->y_min}) ||
        !viewport_contains(&bounds, (PendulumPoint){view->x_max, view->y_max}))
        return fail(error, FAILURE_BAD_INPUT,
                    "--view lies far outside the map, which is %g,%g,%g,%g", whole->x_min,
                    whole->x_max, whole->y_min, whole->y_max);
    /* With room for the rounding of a view that is copied from the deepest zoom. */
    Viewport wider = viewport_zoom(view, (PendulumPoint){view->x_min, view->y_min}, 0.5);
    return viewport_zoom_left(&wider, whole) > 1 ||
           fail(error, FAILURE_BAD_INPUT, "--view is too narrow for its numbers to resolve");
}

Scene *destination_create_scene(const Destination *destination, const Model *model, double energy,
                                GError **error)
{
    g_autoptr(Scene) scene = scene_new_for_map(model, energy);
    scene->dark = destination->dark;
    scene->mirror = destination->mirror;
    if (destination->has_view) {
        if (!check_view(&destination->view, &scene->viewport, error))
            return NULL;
        scene->viewport = destination->view;
    }
    return g_steal_pointer(&scene);
}

Figure *destination_create_figure(const Destination *destination, const Model *model, double energy,
                                  GError **error)
{
    Scene *scene = destination_create_scene(destination, model, energy, error);
    if (!scene)
        return NULL;
    g_autoptr(Figure) figure = figure_new(&destination->figure, FIGURE_GRID);
    figure_add_scene(figure, scene);
    return figure_check(figure, error) ? g_steal_pointer(&figure) : NULL;
}

gboolean output_require_atlas(const Options *options, GError **error)
{
    const char *path = option_text(options, "--output");
    if (!path)
        return fail_missing("-o ATLAS", error);
    return names_atlas(path) ||
           fail(error, FAILURE_BAD_INPUT, "the output is \"%s\", but must end in .atlas", path);
}

Table *output_open_table(const Options *options, const Column *columns, size_t count,
                         GError **error)
{
    terminal_begin_work(option_output_path(options));
    return table_open(option_output_path(options), columns, count, error);
}

gboolean output_commit_table(Table *table, GError **error)
{
    return table_end_part(table, 0, error) && table_commit(table, error);
}
