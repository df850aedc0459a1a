#include "plot/dots.h"

#include "engine/parallel-for.h"
#include "plot/dot-painter.h"

#include <math.h>

/* Fewer new points are not worth a raster for each thread. */
static const size_t PARALLEL_THRESHOLD = 500000;
/* Dots shrink no further in a small panel, or a sparse sea would vanish in print. */
static const double LEAST_SCALE = 0.45;

enum {
    BLOCK = 256 /* crossings that are copied into columns at a time */
};

struct Dots {
    guint threads;
    Raster *raster;
    Scene *sorted; /* the layers that the raster holds */
};

typedef struct {
    Dots *dots;
    const Scene *scene;
    const PlotArea *area;
    Raster **rasters; /* one for each part */
} Sorting;

Dots *dots_new(guint threads)
{
    Dots *dots = g_new0(Dots, 1);
    dots->threads = threads;
    return dots;
}

static void clear_cache(Dots *dots)
{
    g_clear_pointer(&dots->raster, raster_free);
    g_clear_pointer(&dots->sorted, scene_free);
}

void dots_free(Dots *dots)
{
    clear_cache(dots);
    g_free(dots);
}

/* Selected layers outrank all others. */
static guint first_rank(gboolean selected)
{
    return selected ? RASTER_MAX_RANK / 2 : 1;
}

static gboolean has_only_grown(const Dots *dots, const Scene *scene, const PlotArea *area)
{
    if (!dots->raster || !raster_fits(dots->raster, area, scene->mirror) ||
        scene->layers->len < dots->sorted->layers->len)
        return FALSE;
    for (guint i = 0; i < dots->sorted->layers->len; i++) {
        const SceneLayer *old = scene_layer(dots->sorted, i), *now = scene_layer(scene, i);
        if (now->series != old->series || now->count < old->count || now->selected != old->selected)
            return FALSE;
    }
    return TRUE;
}

static size_t count_sorted(const Dots *dots, guint layer)
{
    gboolean known = dots->sorted && layer < dots->sorted->layers->len;
    return known ? scene_layer(dots->sorted, layer)->count : 0;
}

static void sort_part(guint part, guint parts, gpointer data)
{
    const Sorting *sorting = data;
    const Scene *scene = sorting->scene;
    if (!sorting->rasters[part])
        sorting->rasters[part] = raster_new(sorting->area, scene->mirror);

    for (guint i = 0; i < scene->layers->len; i++) {
        const SceneLayer *layer = scene_layer(scene, i);
        size_t first = count_sorted(sorting->dots, i), fresh = layer->count - first;
        SeriesIter iter = series_iter(layer->series, first + fresh * part / parts,
                                      first + fresh * (part + 1) / parts);
        for (SeriesSpan span; series_iter_next(&iter, &span);)
            raster_add(sorting->rasters[part], span.angle, span.momentum, span.count,
                       first_rank(layer->selected) + i);
    }
}

static void sort_new_points(Dots *dots, const Scene *scene, const PlotArea *area)
{
    if (!has_only_grown(dots, scene, area))
        clear_cache(dots);
    Scene *sorted = scene_new(&area->viewport, NULL, NULL);
    size_t fresh = 0;
    for (guint i = 0; i < scene->layers->len; i++) {
        scene_add_layer(sorted, scene_layer(scene, i));
        fresh += scene_layer(scene, i)->count - count_sorted(dots, i);
    }

    guint parts = fresh >= PARALLEL_THRESHOLD ? dots->threads : 1;
    g_autofree Raster **rasters = g_new0(Raster *, parts);
    rasters[0] = dots->raster;
    parallel_for(parts, sort_part, &(Sorting){dots, scene, area, rasters});
    for (guint part = 1; part < parts; part++) {
        raster_merge(rasters[0], rasters[part]);
        raster_free(rasters[part]);
    }
    dots->raster = rasters[0];
    scene_free(dots->sorted);
    dots->sorted = sorted;
}

/* Logical pixels. A few points must be easy to see, and many must leave gaps. */
static double dot_radius(const Raster *raster, const PlotArea *area, gboolean selected)
{
    double natural = CLAMP(2.9 * pow((double)raster->points + 1, -0.12), 0.5, 2);
    double radius =
        plot_area_dot_radius(area, natural * fmax(LEAST_SCALE / plot_area_mark_scale(area), 1));
    return fmax(selected ? 1.35 * radius : radius, 0.5 / area->scale);
}

static void draw_image(const Raster *raster, guint threads, cairo_t *cr, const Scene *scene,
                       const PlotArea *area)
{
    guint count = scene->layers->len;
    g_autofree Color *colors = g_new(Color, count);
    gboolean has_selected = FALSE;
    for (guint i = 0; i < count; i++) {
        colors[i] = plot_legible_color(scene_theme(scene), scene_layer(scene, i)->color);
        has_selected |= scene_layer(scene, i)->selected;
    }
    DotStyle styles[2];
    for (gboolean selected = FALSE; selected <= TRUE; selected++)
        styles[selected] = (DotStyle){first_rank(selected), first_rank(selected) + count - 1,
                                      colors, dot_radius(raster, area, selected) * area->scale};
    dot_painter_draw(cr, area, raster, styles, has_selected ? 2 : 1, threads);
}

/* A line of no length with round caps is the shortest way to write a dot. */
static void trace_dot(cairo_t *cr, const PlotArea *area, PendulumPoint point)
{
    if (!viewport_contains(&area->viewport, point))
        return;
    PlotPosition at = plot_area_project(area, point);
    cairo_move_to(cr, at.x, at.y);
    cairo_line_to(cr, at.x, at.y);
}

static void stroke_layer(cairo_t *cr, const Scene *scene, const SceneLayer *layer,
                         const PlotArea *area)
{
    plot_set_color(cr, plot_legible_color(scene_theme(scene), layer->color), 1);
    SeriesIter iter = series_iter(layer->series, 0, MIN(layer->count, series_count(layer->series)));
    for (SeriesSpan span; series_iter_next(&iter, &span); cairo_stroke(cr)) {
        for (size_t i = 0; i < span.count; i++) {
            PendulumPoint point = {span.angle[i], span.momentum[i]};
            trace_dot(cr, area, point);
            if (scene->mirror)
                trace_dot(cr, area, scene_mirror_image(point));
        }
    }
}

static void draw_paths(const Raster *raster, cairo_t *cr, const Scene *scene, const PlotArea *area)
{
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    for (gboolean selected = FALSE; selected <= TRUE; selected++) {
        cairo_set_line_width(cr, 2 * dot_radius(raster, area, selected));
        for (guint i = 0; i < scene->layers->len; i++)
            if (!scene_layer(scene, i)->selected == !selected)
                stroke_layer(cr, scene, scene_layer(scene, i), area);
    }
    cairo_restore(cr);
}

void dots_draw(Dots *dots, cairo_t *cr, const Scene *scene, const PlotArea *area,
               size_t max_vectors)
{
    if (!scene->raster)
        sort_new_points(dots, scene, area);
    const Raster *raster = scene->raster ? scene->raster : dots->raster;
    g_assert(!scene->raster || raster_fits(raster, area, scene->mirror));
    if (raster->points > max_vectors)
        draw_image(raster, dots->threads, cr, scene, area);
    else if (raster->points > 0)
        draw_paths(raster, cr, scene, area);
}

static gboolean is_in_view(const Scene *scene, PendulumPoint point)
{
    return viewport_contains(&scene->viewport, point) ||
           (scene->mirror && viewport_contains(&scene->viewport, scene_mirror_image(point)));
}

void dots_add_to_scene(Scene *scene, guint layer, const PendulumCrossing *crossings, size_t count,
                       size_t max_vectors)
{
    SceneLayer *own = &g_array_index(scene->layers, SceneLayer, layer);
    own->count += count;
    for (size_t first = 0; first < count; first += BLOCK) {
        double angles[BLOCK], momenta[BLOCK];
        size_t size = MIN(count - first, BLOCK);
        for (size_t i = 0; i < size; i++) {
            angles[i] = crossings[first + i].angle;
            momenta[i] = crossings[first + i].momentum;
        }
        raster_add(scene->raster, angles, momenta, size, first_rank(own->selected) + layer);
        for (size_t i = 0; i < size && scene->raster->points <= max_vectors; i++) {
            if (is_in_view(scene, (PendulumPoint){angles[i], momenta[i]}))
                series_append(own->series, &crossings[first + i], 1);
        }
    }
}
