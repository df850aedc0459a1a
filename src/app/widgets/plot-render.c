#include "plot-render.h"

#include <math.h>

/* More would only wait for memory. */
enum {
    MOST_THREADS = 4
};

typedef struct {
    CrewTask task;
    guint part, parts;
    gpointer data;
} Share;

static gpointer run_share(gpointer data)
{
    const Share *share = data;
    share->task(share->part, share->parts, share->data);
    return NULL;
}

static void run_in_threads(CrewTask task, guint parts, gpointer data)
{
    Share shares[MOST_THREADS];
    GThread *threads[MOST_THREADS];
    for (guint part = 1; part < parts; part++) {
        shares[part] = (Share){task, part, parts, data};
        threads[part] = g_thread_new("plot", run_share, &shares[part]);
    }
    task(0, parts, data);
    for (guint part = 1; part < parts; part++)
        g_thread_join(threads[part]);
}

static Dots *make_dots(void)
{
    static Crew crew;
    if (crew.size == 0)
        crew = (Crew){MIN(g_get_num_processors(), MOST_THREADS), run_in_threads};
    return dots_new(&crew);
}

static GdkTexture *share_as_texture(cairo_surface_t *image)
{
    cairo_surface_flush(image);
    int height = cairo_image_surface_get_height(image);
    size_t stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(image), stride * height, (GDestroyNotify)cairo_surface_destroy,
        cairo_surface_reference(image));
    return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                  pixels, stride);
}

static void render(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    DpRendering *rendering = data;
    const PlotCanvas *canvas = &rendering->canvas;
    rendering->image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(canvas->width * canvas->scale),
                                   (int)ceil(canvas->height * canvas->scale));
    if (cairo_surface_status(rendering->image) == CAIRO_STATUS_SUCCESS) {
        g_autoptr(cairo_t) cr = cairo_create(rendering->image);
        cairo_scale(cr, canvas->scale, canvas->scale);
        picture_draw(cr, rendering->scene, canvas, rendering->dots, 0);
        rendering->texture = share_as_texture(rendering->image);
    }
    g_task_return_pointer(task, rendering, (GDestroyNotify)dp_rendering_free);
}

void dp_rendering_start(Scene *scene, const PlotCanvas *canvas, Dots *dots,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
    DpRendering *rendering = g_new(DpRendering, 1);
    *rendering = (DpRendering){scene, *canvas, dots ? dots : make_dots()};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
    g_task_set_task_data(task, rendering, NULL);
    g_task_run_in_thread(task, render);
}

DpRendering *dp_rendering_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}

void dp_rendering_free(DpRendering *rendering)
{
    g_clear_object(&rendering->texture);
    g_clear_pointer(&rendering->dots, dots_free);
    cairo_surface_destroy(rendering->image);
    scene_free(rendering->scene);
    g_free(rendering);
}
