#include "cli/picture-style.h"
#include "base/failure.h"

/* A view this many times the size of the map shows it as less than a pixel. */
static const double WIDEST_VIEW = 1e5;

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

Scene *picture_style_create_scene(const PictureStyle *style, const Model *model, double energy,
                                  GError **error)
{
    g_autoptr(Scene) scene = scene_new_for_map(model, energy);
    scene->dark = style->dark;
    scene->mirror = style->mirror;
    if (style->has_view) {
        if (!check_view(&style->view, &scene->viewport, error))
            return NULL;
        scene->viewport = style->view;
    }
    return g_steal_pointer(&scene);
}

gboolean picture_style_write(const PictureStyle *style, const Scene *scene, Output *output,
                             GError **error)
{
    g_autoptr(GBytes) file = figure_render(scene, &style->figure, error);
    return file &&
           output_write(output, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error) &&
           output_commit(output, error);
}
