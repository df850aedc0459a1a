#include "plot/backdrop-layer.h"

#include "base/shared.h"
#include "plot/dot-painter.h"
#include "plot/key.h"
#include "plot/region.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    VERDICTS = VERDICT_CHAOTIC + 1
};

/* Curves lie above the sea. */
static const guint RANKS[VERDICTS] = {
    [VERDICT_CHAOTIC] = 1, [VERDICT_UNDECIDED] = 2, [VERDICT_REGULAR] = 3};
static const double LARGEST_DOT = 3; /* radius, logical pixels */

struct BackdropLayer {
    PendulumRegion region;
    Viewport extent;
    gboolean mirror;
    GArray *angles[VERDICTS], *momenta[VERDICTS]; /* double */
    size_t points;
};

typedef struct {
    BackdropLayer *layer;
    PendulumRegion region; /* the scene's */
    gboolean is_alone;
} Placement;

BackdropLayer *backdrop_layer_new(const PendulumRegion *region, const Viewport *extent,
                                  gboolean mirror)
{
    BackdropLayer *layer = g_atomic_rc_box_new0(BackdropLayer);
    layer->region = *region;
    layer->extent = *extent;
    layer->mirror = mirror;
    for (int i = 0; i < VERDICTS; i++) {
        layer->angles[i] = g_array_new(FALSE, FALSE, sizeof(double));
        layer->momenta[i] = g_array_new(FALSE, FALSE, sizeof(double));
    }
    return layer;
}

BackdropLayer *backdrop_layer_ref(BackdropLayer *layer)
{
    return g_atomic_rc_box_acquire(layer);
}

static void clear_layer(gpointer data)
{
    SHARED_BEFORE_CLEAR(data);
    BackdropLayer *layer = data;
    for (int i = 0; i < VERDICTS; i++) {
        g_array_unref(layer->angles[i]);
        g_array_unref(layer->momenta[i]);
    }
}

void backdrop_layer_unref(BackdropLayer *layer)
{
    SHARED_BEFORE_RELEASE(layer);
    g_atomic_rc_box_release_full(layer, clear_layer);
}

void backdrop_layer_add(BackdropLayer *layer, PendulumPoint point, Verdict verdict)
{
    g_array_append_val(layer->angles[verdict], point.angle);
    g_array_append_val(layer->momenta[verdict], point.momentum);
    layer->points += layer->mirror ? 2 : 1;
}

/* Counts the points and images inside a viewport, or outside, and adds them to `copy` unless it is
 * NULL. */
static size_t select_points(const BackdropLayer *layer, Verdict verdict, const Viewport *viewport,
                            gboolean inside, BackdropLayer *copy)
{
    size_t count = 0;
    for (guint i = 0; i < layer->angles[verdict]->len; i++) {
        PendulumPoint point = {g_array_index(layer->angles[verdict], double, i),
                               g_array_index(layer->momenta[verdict], double, i)};
        for (int side = 0; side <= layer->mirror; side++, point = scene_mirror_image(point)) {
            if (viewport_contains(viewport, point) != inside)
                continue;
            count++;
            if (copy)
                backdrop_layer_add(copy, point, verdict);
        }
    }
    return count;
}

size_t backdrop_layer_count_curve_points(const BackdropLayer *layer, const Viewport *viewport)
{
    return select_points(layer, VERDICT_REGULAR, viewport, TRUE, NULL) +
           select_points(layer, VERDICT_UNDECIDED, viewport, TRUE, NULL);
}

/* Sand comes cheaply, so the curves are compared apart. */
static gboolean has_more(const BackdropLayer *a, const BackdropLayer *b, const Viewport *viewport)
{
    size_t curves_a = backdrop_layer_count_curve_points(a, viewport);
    size_t curves_b = backdrop_layer_count_curve_points(b, viewport);
    return curves_a > curves_b ||
           curves_a + select_points(a, VERDICT_CHAOTIC, viewport, TRUE, NULL) >
               curves_b + select_points(b, VERDICT_CHAOTIC, viewport, TRUE, NULL);
}

BackdropLayer *backdrop_layer_succeed(BackdropLayer *older, BackdropLayer *newer)
{
    const Viewport *b = &newer->extent;
    Viewport shared = viewport_intersect(&older->extent, b);
    if (viewport_area(&shared) < viewport_area(b) / 4 || !has_more(older, newer, &shared))
        return backdrop_layer_ref(newer);
    if (viewport_equal(&shared, b))
        return backdrop_layer_ref(older);

    BackdropLayer *both = backdrop_layer_new(&newer->region, b, FALSE);
    for (int i = 0; i < VERDICTS; i++) {
        select_points(older, i, &shared, TRUE, both);
        select_points(newer, i, &shared, FALSE, both);
    }
    return both;
}

const PendulumRegion *backdrop_layer_get_region(const BackdropLayer *layer)
{
    return &layer->region;
}

size_t backdrop_layer_count_points(const BackdropLayer *layer)
{
    return layer->points;
}

/* Logical pixels. Fewer dots are larger, so that the tone changes little as detail arrives, and
 * they grow with a picture that is magnified. */
static double dot_radius(const BackdropLayer *layer, const Raster *raster, const PlotArea *area)
{
    const Viewport *own = &layer->extent, *shown = &area->viewport;
    double zoom = fmin((own->x_max - own->x_min) / (shown->x_max - shown->x_min),
                       (own->y_max - own->y_min) / (shown->y_max - shown->y_min));
    double spacing = sqrt(area->width * area->height / (double)(raster->points + 1));
    double radius = 0.45 * sqrt(spacing / plot_area_mark_scale(area) * fmax(zoom, 1));
    return plot_area_dot_radius(area, CLAMP(radius, 0.55, zoom > 1 ? LARGEST_DOT : 1.25));
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Placement *placement = data;
    const BackdropLayer *layer = placement->layer;
    const PendulumRegion *own = &layer->region, *shown = &placement->region;
    double across = pendulum_region_max_angle(own) / pendulum_region_max_angle(shown);
    double up = pendulum_region_max_momentum(own, 0) / pendulum_region_max_momentum(shown, 0);

    PlotArea stretched = *area;
    const Viewport *view = &area->viewport;
    stretched.viewport =
        (Viewport){view->x_min * across, view->x_max * across, view->y_min * up, view->y_max * up};
    g_autoptr(Raster) raster = raster_new(&stretched, layer->mirror);
    for (int i = 0; i < VERDICTS; i++)
        raster_add(raster, (double *)layer->angles[i]->data, (double *)layer->momenta[i]->data,
                   layer->angles[i]->len, RANKS[i]);

    if (across != 1 || up != 1) {
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        region_trace(cr, shown, area);
        cairo_clip(cr);
    }
    const Color *colors = placement->is_alone ? theme->backdrop_alone : theme->backdrop;
    DotStyle style = {1, VERDICTS, colors, dot_radius(layer, raster, &stretched) * area->scale};
    dot_painter_draw(cr, area, raster, &style, 1, 1);
}

void backdrop_layer_draw(BackdropLayer *layer, cairo_t *cr, const PlotArea *area,
                         const PlotTheme *theme)
{
    draw(cr, area, theme, &(Placement){layer, layer->region});
}

/* Beneath other points or curves it is only a ground, and its keys would be taken for theirs. */
static void list_keys(const Scene *scene, gconstpointer data, GArray *keys)
{
    const Placement *placement = data;
    const PlotTheme *theme = scene_theme(scene);
    const char *names[VERDICTS] = {[VERDICT_REGULAR] = _("regular"),
                                   [VERDICT_UNDECIDED] = _("undecided"),
                                   [VERDICT_CHAOTIC] = _("chaotic")};
    const Verdict order[] = {VERDICT_REGULAR, VERDICT_CHAOTIC, VERDICT_UNDECIDED};
    for (int i = 0; placement->is_alone && i < VERDICTS; i++) {
        if (placement->layer->angles[order[i]]->len > 0)
            keys_add(keys, (PlotKey){names[order[i]], theme->backdrop_alone[RANKS[order[i]] - 1],
                                     KEY_DOT});
    }
    if (placement->layer->mirror)
        keys_add_mirror(keys, theme);
}

static void free_placement(gpointer data)
{
    Placement *placement = data;
    backdrop_layer_unref(placement->layer);
    g_free(placement);
}

static void lay(BackdropLayer *layer, Scene *scene, gboolean is_alone)
{
    if (layer->points == 0 || scene->region.energy == 0)
        return;
    Placement *placement = g_new(Placement, 1);
    *placement = (Placement){backdrop_layer_ref(layer), scene->region, is_alone};
    g_array_prepend_vals(scene->drawings,
                         &(SceneDrawing){draw, placement, free_placement, .list_keys = list_keys},
                         1);
}

void backdrop_layer_lay_beneath(BackdropLayer *layer, Scene *scene)
{
    lay(layer, scene, FALSE);
}

void backdrop_layer_lay_in_figure(const BackdropLayer *layer, Scene *scene)
{
    lay((BackdropLayer *)layer, scene, scene->layers->len == 0 && scene->drawings->len == 0);
}

const BackdropLayer *backdrop_layer_find_beneath(const Scene *scene)
{
    if (scene->drawings->len == 0)
        return NULL;
    const SceneDrawing *lowest = &g_array_index(scene->drawings, SceneDrawing, 0);
    return lowest->draw == draw ? ((const Placement *)lowest->data)->layer : NULL;
}
