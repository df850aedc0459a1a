#include "plot/backdrop-layer.h"

#include "plot/dot-painter.h"
#include "plot/region.h"

#include <math.h>

enum {
    SEA = 1,
    ISLAND
};

typedef struct {
    Series *series;
    size_t count;
    guint rank;
} Stroke;

struct BackdropLayer {
    PendulumRegion region;
    GArray *strokes;
    size_t points;

    /* As last drawn: most scenes differ from the one before only in what lies above. */
    cairo_surface_t *image;
    PlotArea area;
    const PlotTheme *theme;
};

typedef struct {
    BackdropLayer *backdrop_layer;
    PendulumRegion region; /* the scene's */
} Placement;

static void clear_stroke(gpointer stroke)
{
    series_unref(((Stroke *)stroke)->series);
}

BackdropLayer *backdrop_layer_new(const PendulumRegion *region)
{
    BackdropLayer *backdrop_layer = g_atomic_rc_box_new0(BackdropLayer);
    backdrop_layer->region = *region;
    backdrop_layer->strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
    g_array_set_clear_func(backdrop_layer->strokes, clear_stroke);
    return backdrop_layer;
}

BackdropLayer *backdrop_layer_ref(BackdropLayer *backdrop_layer)
{
    return g_atomic_rc_box_acquire(backdrop_layer);
}

static void clear_backdrop_layer(gpointer data)
{
    BackdropLayer *backdrop_layer = data;
    g_array_unref(backdrop_layer->strokes);
    cairo_surface_destroy(backdrop_layer->image);
}

void backdrop_layer_unref(BackdropLayer *backdrop_layer)
{
    g_atomic_rc_box_release_full(backdrop_layer, clear_backdrop_layer);
}

void backdrop_layer_add(BackdropLayer *backdrop_layer, Series *series, gboolean chaotic)
{
    Stroke stroke = {series_ref(series), series_count(series), chaotic ? SEA : ISLAND};
    g_array_append_val(backdrop_layer->strokes, stroke);
    backdrop_layer->points += stroke.count;
}

const PendulumRegion *backdrop_layer_get_region(const BackdropLayer *backdrop_layer)
{
    return &backdrop_layer->region;
}

size_t backdrop_layer_count_points(const BackdropLayer *backdrop_layer)
{
    return backdrop_layer->points;
}

/* Logical pixels. Fewer dots are larger, so that the tone changes little as detail arrives. */
static double dot_radius(const Raster *raster, const PlotArea *area)
{
    double spacing = sqrt(area->width * area->height / (double)(raster->points + 1));
    return CLAMP(0.45 * sqrt(spacing), 0.55, 1.25);
}

static void render(BackdropLayer *backdrop_layer, const PlotArea *area, const PlotTheme *theme)
{
    g_autoptr(Raster) raster = raster_new(area, TRUE);
    for (guint i = 0; i < backdrop_layer->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(backdrop_layer->strokes, Stroke, i);
        SeriesIter iter = series_iter(stroke->series, 0, stroke->count);
        for (SeriesSpan span; series_iter_next(&iter, &span);)
            raster_add(raster, span.angle, span.momentum, span.count, stroke->rank);
    }

    cairo_surface_destroy(backdrop_layer->image);
    backdrop_layer->image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->width, raster->height);
    backdrop_layer->area = *area;
    backdrop_layer->theme = theme;
    const Color colors[] = {theme->sea, theme->island};
    DotStyle style = {SEA, ISLAND, colors, dot_radius(raster, area) * area->scale};
    dot_painter_draw(backdrop_layer->image, raster, &style, 1);
}

static gboolean is_rendered(const BackdropLayer *backdrop_layer, const PlotArea *area,
                            const PlotTheme *theme)
{
    const PlotArea *own = &backdrop_layer->area;
    return backdrop_layer->theme == theme && viewport_equal(&own->viewport, &area->viewport) &&
           own->width == area->width && own->height == area->height && own->scale == area->scale;
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Placement *placement = data;
    BackdropLayer *backdrop_layer = placement->backdrop_layer;
    const PendulumRegion *own = &backdrop_layer->region, *shown = &placement->region;
    double across = pendulum_region_max_angle(own) / pendulum_region_max_angle(shown);
    double up = pendulum_region_max_momentum(own, 0) / pendulum_region_max_momentum(shown, 0);

    PlotArea stretched = *area;
    const Viewport *view = &area->viewport;
    stretched.viewport =
        (Viewport){view->x_min * across, view->x_max * across, view->y_min * up, view->y_max * up};
    if (!is_rendered(backdrop_layer, &stretched, theme))
        render(backdrop_layer, &stretched, theme);

    if (across != 1 || up != 1) {
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        region_trace(cr, shown, area);
        cairo_clip(cr);
    }
    plot_area_paint(area, cr, backdrop_layer->image);
}

static void free_placement(gpointer data)
{
    Placement *placement = data;
    backdrop_layer_unref(placement->backdrop_layer);
    g_free(placement);
}

void backdrop_layer_lay_beneath(BackdropLayer *backdrop_layer, Scene *scene)
{
    if (backdrop_layer->points == 0 || scene->region.energy == 0)
        return;
    Placement *placement = g_new(Placement, 1);
    *placement = (Placement){backdrop_layer_ref(backdrop_layer), scene->region};
    g_array_prepend_vals(scene->drawings, &(SceneDrawing){draw, placement, free_placement}, 1);
}

const BackdropLayer *backdrop_layer_find_beneath(const Scene *scene)
{
    if (scene->drawings->len == 0)
        return NULL;
    const SceneDrawing *lowest = &g_array_index(scene->drawings, SceneDrawing, 0);
    return lowest->draw == draw ? ((const Placement *)lowest->data)->backdrop_layer : NULL;
}
