#include "sketch.h"

#include "region.h"
#include "stamp.h"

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

struct Sketch {
    PendulumRegion region;
    GArray *strokes;
    size_t points;

    /* As last drawn: most scenes differ from the one before only in what lies above. */
    cairo_surface_t *image;
    PlotArea area;
    const PlotTheme *theme;
};

typedef struct {
    Sketch *sketch;
    PendulumRegion region; /* the scene's */
} Placement;

static void clear_stroke(gpointer stroke)
{
    series_unref(((Stroke *)stroke)->series);
}

Sketch *sketch_new(const PendulumRegion *region)
{
    Sketch *sketch = g_atomic_rc_box_new0(Sketch);
    sketch->region = *region;
    sketch->strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
    g_array_set_clear_func(sketch->strokes, clear_stroke);
    return sketch;
}

Sketch *sketch_ref(Sketch *sketch)
{
    return g_atomic_rc_box_acquire(sketch);
}

static void clear_sketch(gpointer data)
{
    Sketch *sketch = data;
    g_array_unref(sketch->strokes);
    cairo_surface_destroy(sketch->image);
}

void sketch_unref(Sketch *sketch)
{
    g_atomic_rc_box_release_full(sketch, clear_sketch);
}

void sketch_add(Sketch *sketch, Series *series, gboolean chaotic)
{
    Stroke stroke = {series_ref(series), series_count(series), chaotic ? SEA : ISLAND};
    g_array_append_val(sketch->strokes, stroke);
    sketch->points += stroke.count;
}

const PendulumRegion *sketch_get_region(const Sketch *sketch)
{
    return &sketch->region;
}

size_t sketch_count_points(const Sketch *sketch)
{
    return sketch->points;
}

/* Logical pixels. Fewer dots are larger, so that the tone changes little as detail arrives. */
static double dot_radius(const Raster *raster, const PlotArea *area)
{
    double spacing = sqrt(area->width * area->height / (double)(raster->points + 1));
    return CLAMP(0.45 * sqrt(spacing), 0.55, 1.25);
}

static void render(Sketch *sketch, const PlotArea *area, const PlotTheme *theme)
{
    g_autoptr(Raster) raster = raster_new(area, TRUE);
    for (guint i = 0; i < sketch->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(sketch->strokes, Stroke, i);
        SeriesIter iter = series_iter(stroke->series, 0, stroke->count);
        for (SeriesSpan span; series_iter_next(&iter, &span);)
            raster_add(raster, span.angle, span.momentum, span.count, stroke->rank);
    }

    cairo_surface_destroy(sketch->image);
    sketch->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->width, raster->height);
    sketch->area = *area;
    sketch->theme = theme;
    const Color colors[] = {theme->sea, theme->island};
    StampStyle style = {SEA, ISLAND, colors, dot_radius(raster, area) * area->scale};
    stamp_dots(sketch->image, raster, &style, NULL);
}

static gboolean is_rendered(const Sketch *sketch, const PlotArea *area, const PlotTheme *theme)
{
    const PlotArea *own = &sketch->area;
    return sketch->theme == theme && viewport_equal(&own->viewport, &area->viewport) &&
           own->width == area->width && own->height == area->height && own->scale == area->scale;
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Placement *placement = data;
    Sketch *sketch = placement->sketch;
    const PendulumRegion *own = &sketch->region, *shown = &placement->region;
    double across = pendulum_region_max_angle(own) / pendulum_region_max_angle(shown);
    double up = pendulum_region_max_momentum(own, 0) / pendulum_region_max_momentum(shown, 0);

    PlotArea stretched = *area;
    const Viewport *view = &area->viewport;
    stretched.viewport =
        (Viewport){view->x_min * across, view->x_max * across, view->y_min * up, view->y_max * up};
    if (!is_rendered(sketch, &stretched, theme))
        render(sketch, &stretched, theme);

    if (across != 1 || up != 1) {
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        region_trace(cr, shown, area);
        cairo_clip(cr);
    }
    plot_area_paint(area, cr, sketch->image);
}

static void free_placement(gpointer data)
{
    Placement *placement = data;
    sketch_unref(placement->sketch);
    g_free(placement);
}

void sketch_lay_beneath(Sketch *sketch, Scene *scene)
{
    if (sketch->points == 0 || scene->region.energy == 0)
        return;
    Placement *placement = g_new(Placement, 1);
    *placement = (Placement){sketch_ref(sketch), scene->region};
    g_array_prepend_vals(scene->drawings, &(SceneDrawing){draw, placement, free_placement}, 1);
}

const Sketch *sketch_find_beneath(const Scene *scene)
{
    if (scene->drawings->len == 0)
        return NULL;
    const SceneDrawing *lowest = &g_array_index(scene->drawings, SceneDrawing, 0);
    return lowest->draw == draw ? ((const Placement *)lowest->data)->sketch : NULL;
}
