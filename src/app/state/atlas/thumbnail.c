#include "app/state/atlas/thumbnail.h"
#include "app/state/atlas/autosave.h"
#include "engine/async-call.h"
#include "plot/region.h"

enum {
    MAX_DOTS = 20000
};

typedef struct {
    DpThumbnailStyle style;
    PendulumRegion region;
    Scene *scene;              /* of a loaded map */
    GArray *dots;              /* AtlasDot */
    GCancellable *cancellable; /* the task's; may be NULL */
    cairo_surface_t *image;
} Thumbnail;

static void thumbnail_free(gpointer data)
{
    Thumbnail *thumbnail = data;
    g_clear_pointer(&thumbnail->scene, scene_free);
    g_clear_pointer(&thumbnail->dots, g_array_unref);
    cairo_surface_destroy(thumbnail->image);
    g_free(thumbnail);
}

static GArray *sample_scene(const Scene *scene)
{
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(AtlasDot));
    for (guint i = 0; i < scene->layers->len; i++) {
        const SceneLayer *layer = scene_layer(scene, i);
        size_t share = MAX(MAX_DOTS / scene->layers->len, 1);
        SeriesIter iter = series_iter(layer->series, 0, MIN(layer->count, share));
        for (SeriesSpan span; series_iter_next(&iter, &span);) {
            for (size_t j = 0; j < span.count; j++) {
                AtlasDot dot = {{span.angle[j], span.momentum[j]}, layer->color};
                g_array_append_val(dots, dot);
            }
        }
    }
    return dots;
}

static void put_dot(cairo_surface_t *image, const PlotArea *area, PendulumPoint point, Color color)
{
    PlotPosition at = plot_area_project(area, point);
    if (!(at.x >= 0 && at.x < area->width && at.y >= 0 && at.y < area->height))
        return;
    guchar *row =
        cairo_image_surface_get_data(image) + (size_t)at.y * cairo_image_surface_get_stride(image);
    ((guint32 *)(gpointer)row)[(size_t)at.x] = 0xFF000000 | color;
}

static void draw_background(cairo_surface_t *image, const Thumbnail *thumbnail,
                            const PlotArea *area)
{
    const PlotTheme *theme = plot_theme(thumbnail->style.dark);
    g_autoptr(cairo_t) cr = cairo_create(image);
    plot_set_color(cr, theme->forbidden, 1);
    cairo_paint(cr);
    region_trace(cr, &thumbnail->region, area);
    plot_set_color(cr, theme->paper, 1);
    cairo_fill_preserve(cr);
    plot_set_color(cr, theme->outline, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw(gpointer data)
{
    Thumbnail *thumbnail = data;
    if (g_cancellable_is_cancelled(thumbnail->cancellable))
        return;
    if (!thumbnail->dots)
        thumbnail->dots = sample_scene(thumbnail->scene);

    PlotArea area = {viewport_around_region(&thumbnail->region),
                     0,
                     0,
                     thumbnail->style.width,
                     thumbnail->style.height,
                     1};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, thumbnail->style.width,
                                                        thumbnail->style.height);
    draw_background(image, thumbnail, &area);
    cairo_surface_flush(image);
    for (guint i = 0; i < thumbnail->dots->len; i++) {
        const AtlasDot *dot = &g_array_index(thumbnail->dots, AtlasDot, i);
        put_dot(image, &area, dot->point, dot->color);
        if (thumbnail->style.mirror)
            put_dot(image, &area, scene_mirror_image(dot->point), dot->color);
    }
    cairo_surface_mark_dirty(image);
    thumbnail->image = image;
}

static void on_drawn(gpointer data, gpointer user_data)
{
    Thumbnail *thumbnail = data;
    g_autoptr(GTask) task = user_data;
    g_task_return_pointer(task, g_steal_pointer(&thumbnail->image),
                          (GDestroyNotify)cairo_surface_destroy);
}

static void start_drawing(GTask *task)
{
    Thumbnail *thumbnail = g_task_get_task_data(task);
    thumbnail->cancellable = g_task_get_cancellable(task);
    async_call_start(&(AsyncWork){draw, on_drawn, thumbnail, .user_data = g_object_ref(task)});
}

/* Without a sample, the picture shows what is in memory. */
static void on_sampled(GObject *source, GAsyncResult *result, gpointer user_data)
{
    g_autoptr(GTask) task = user_data;
    Thumbnail *thumbnail = g_task_get_task_data(task);
    thumbnail->dots = g_task_propagate_pointer(G_TASK(result), NULL);
    start_drawing(task);
}

void dp_thumbnail_make(DpAutosave *autosave, DpMap *map, const DpThumbnailStyle *style,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
    Thumbnail *thumbnail = g_new(Thumbnail, 1);
    *thumbnail = (Thumbnail){*style, model_region(dp_map_get_model(map), dp_map_get_energy(map)),
                             dp_map_make_scene(map, NULL)};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
    g_task_set_task_data(task, thumbnail, thumbnail_free);

    if (autosave && dp_map_is_loading(map)) {
        g_autoptr(GTask) sampling = g_task_new(NULL, cancellable, on_sampled, g_object_ref(task));
        dp_autosave_sample(autosave, map, MAX_DOTS, sampling);
    } else {
        start_drawing(task);
    }
}

cairo_surface_t *dp_thumbnail_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
