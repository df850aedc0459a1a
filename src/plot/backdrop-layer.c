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
} RankedSeries;

struct BackdropLayer {
    PendulumRegion region;
    GArray *series;
    size_t points;

    /* As last drawn: most scenes differ from the one before only in what lies above. */
    cairo_surface_t *image;
    PlotArea area;
    const PlotTheme *theme;
};

typedef struct {
    BackdropLayer *layer;
    PendulumRegion region; /* the scene's */
} Placement;

static void clear_ranked(gpointer ranked)
{
    series_unref(((RankedSeries *)ranked)->series);
}

BackdropLayer *backdrop_layer_new(const PendulumRegion *region)
{
    BackdropLayer *layer = g_atomic_rc_box_new0(BackdropLayer);
    layer->region = *region;
    layer->series = g_array_new(FALSE, FALSE, sizeof(RankedSeries));
    g_array_set_clear_func(layer->series, clear_ranked);
    return layer;
}

BackdropLayer *backdrop_layer_ref(BackdropLayer *layer)
{
    return g_atomic_rc_box_acquire(layer);
}

static void clear_layer(gpointer data)
{
    BackdropLayer *layer = data;
    g_array_unref(layer->series);
    cairo_surface_destroy(layer->image);
}

void backdrop_layer_unref(BackdropLayer *layer)
{
    g_atomic_rc_box_release_full(layer, clear_layer);
}

void backdrop_layer_add(BackdropLayer *layer, Series *series, gboolean chaotic)
{
    RankedSeries ranked = {series_ref(series), series_count(series), chaotic ? SEA : ISLAND};
    g_array_append_val(layer->series, ranked);
    layer->points += ranked.count;
}

const PendulumRegion *backdrop_layer_get_region(const BackdropLayer *layer)
{
    return &layer->region;
}

size_t backdrop_layer_count_points(const BackdropLayer *layer)
{
    return layer->points;
}

/* Logical pixels. Fewer dots are larger, so that the tone changes little as detail arrives. */
static double dot_radius(const Raster *raster, const PlotArea *area)
{
    double spacing = sqrt(area->width * area->height / (double)(raster->points + 1));
    return CLAMP(0.45 * sqrt(spacing), 0.55, 1.25);
}

static void render(BackdropLayer *layer, const PlotArea *area, const PlotTheme *theme)
{
    g_autoptr(Raster) raster = raster_new(area, TRUE);
    for (guint i = 0; i < layer->series->len; i++) {
        const RankedSeries *ranked = &g_array_index(layer->series, RankedSeries, i);
        SeriesIter iter = series_iter(ranked->series, 0, ranked->count);
        for (SeriesSpan span; series_iter_next(&iter, &span);)
            raster_add(raster, span.angle, span.momentum, span.count, ranked->rank);
    }

    cairo_surface_destroy(layer->image);
    layer->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->width, raster->height);
    layer->area = *area;
    layer->theme = theme;
    const Color colors[] = {theme->sea, theme->island};
    DotStyle style = {SEA, ISLAND, colors, dot_radius(raster, area) * area->scale};
    dot_painter_draw(layer->image, raster, &style, 1);
}

static gboolean is_rendered(const BackdropLayer *layer, const PlotArea *area,
                            const PlotTheme *theme)
{
    const PlotArea *own = &layer->area;
    return layer->theme == theme && viewport_equal(&own->viewport, &area->viewport) &&
           own->width == area->width && own->height == area->height && own->scale == area->scale;
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Placement *placement = data;
    BackdropLayer *layer = placement->layer;
    const PendulumRegion *own = &layer->region, *shown = &placement->region;
    double across = pendulum_region_max_angle(own) / pendulum_region_max_angle(shown);
    double up = pendulum_region_max_momentum(own, 0) / pendulum_region_max_momentum(shown, 0);

    PlotArea stretched = *area;
    const Viewport *view = &area->viewport;
    stretched.viewport =
        (Viewport){view->x_min * across, view->x_max * across, view->y_min * up, view->y_max * up};
    if (!is_rendered(layer, &stretched, theme))
        render(layer, &stretched, theme);

    if (across != 1 || up != 1) {
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        region_trace(cr, shown, area);
        cairo_clip(cr);
    }
    plot_area_paint(area, cr, layer->image);
}

static void free_placement(gpointer data)
{
    Placement *placement = data;
    backdrop_layer_unref(placement->layer);
    g_free(placement);
}

void backdrop_layer_lay_beneath(BackdropLayer *layer, Scene *scene)
{
    if (layer->points == 0 || scene->region.energy == 0)
        return;
    Placement *placement = g_new(Placement, 1);
    *placement = (Placement){backdrop_layer_ref(layer), scene->region};
    g_array_prepend_vals(scene->drawings, &(SceneDrawing){draw, placement, free_placement}, 1);
}

const BackdropLayer *backdrop_layer_find_beneath(const Scene *scene)
{
    if (scene->drawings->len == 0)
        return NULL;
    const SceneDrawing *lowest = &g_array_index(scene->drawings, SceneDrawing, 0);
    return lowest->draw == draw ? ((const Placement *)lowest->data)->layer : NULL;
}
