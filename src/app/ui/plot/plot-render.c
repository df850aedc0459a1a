#include "app/ui/plot/plot-render.h"

#include "engine/parallel-for.h"

#include <math.h>

/* Not a texture, which GTK 4.8's Cairo renderer would convert through floats in every frame. */
GskRenderNode *dp_plot_image_node_new(cairo_surface_t *image, int x, int y, double scale)
{
    GskRenderNode *node = gsk_cairo_node_new(
        &GRAPHENE_RECT_INIT(x / scale, y / scale, cairo_image_surface_get_width(image) / scale,
                            cairo_image_surface_get_height(image) / scale));
    g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);
    cairo_scale(cr, 1 / scale, 1 / scale);
    cairo_set_source_surface(cr, image, x, y);
    cairo_paint(cr);
    return node;
}

static void render(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    DpRendering *rendering = data;
    const PlotCanvas *canvas = &rendering->canvas;
    gint64 started_at = g_get_monotonic_time();
    rendering->image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(canvas->width * canvas->scale),
                                   (int)ceil(canvas->height * canvas->scale));
    if (cairo_surface_status(rendering->image) == CAIRO_STATUS_SUCCESS) {
        g_autoptr(cairo_t) cr = cairo_create(rendering->image);
        cairo_scale(cr, canvas->scale, canvas->scale);
        picture_draw(cr, rendering->scene, canvas, rendering->dots, 0);
    }
    rendering->cost = g_get_monotonic_time() - started_at;
    g_task_return_pointer(task, rendering, (GDestroyNotify)dp_rendering_free);
}

void dp_rendering_start(Scene *scene, const PlotCanvas *canvas, Dots *dots,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
    DpRendering *rendering = g_new(DpRendering, 1);
    *rendering = (DpRendering){scene, *canvas, dots ? dots : dots_new(parallel_for_width())};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
    g_task_set_task_data(task, rendering, NULL);
    g_task_run_in_thread(task, render);
}

DpRendering *dp_rendering_finish(GAsyncResult *result)
{
    DpRendering *rendering = g_task_propagate_pointer(G_TASK(result), NULL);
    if (rendering && cairo_surface_status(rendering->image) == CAIRO_STATUS_SUCCESS)
        rendering->node = dp_plot_image_node_new(rendering->image, 0, 0, rendering->canvas.scale);
    return rendering;
}

void dp_rendering_free(DpRendering *rendering)
{
    g_clear_pointer(&rendering->node, gsk_render_node_unref);
    g_clear_pointer(&rendering->dots, dots_free);
    cairo_surface_destroy(rendering->image);
    scene_free(rendering->scene);
    g_free(rendering);
}
