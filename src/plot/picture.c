#include "plot/picture.h"

#include "plot/backdrop-layer.h"
#include "plot/key.h"
#include "plot/region.h"

#include <glib/gi18n.h>
#include <math.h>

/* With more layers, marks on their starts would hide the map: only the selected keeps its own. */
static const guint MAX_MARKED_STARTS = 24;
static const double START_RADIUS = 3.5, SELECTED_START_RADIUS = 5;

PlotArea picture_place(const Scene *scene, const PlotCanvas *canvas)
{
    PlotCanvas narrowed = *canvas;
    narrowed.width -= scene->legend_width;
    return axes_place(&narrowed, &scene->viewport, scene->title != NULL);
}

Axes picture_get_axes(const Scene *scene)
{
    return (Axes){{scene->x_label, scene->x_unit}, {scene->y_label, scene->y_unit}, scene->title};
}

static void draw_region(cairo_t *cr, const Scene *scene, const PlotArea *area)
{
    const PlotTheme *theme = scene_theme(scene);
    plot_set_color(cr, theme->forbidden, 1);
    cairo_paint(cr);
    region_trace(cr, &scene->region, area);
    plot_set_color(cr, theme->paper, 1);
    cairo_fill_preserve(cr);
    plot_set_color(cr, theme->outline, 1);
    cairo_set_line_width(cr, sqrt(plot_area_mark_scale(area)));
    cairo_stroke(cr);
}

static void draw_drawing(cairo_t *cr, const Scene *scene, const PlotArea *area, guint index)
{
    const SceneDrawing *drawing = &g_array_index(scene->drawings, SceneDrawing, index);
    cairo_save(cr);
    drawing->draw(cr, area, scene_theme(scene), drawing->data);
    cairo_restore(cr);
}

static void draw_inner_ground(cairo_t *cr, const Scene *scene, const PlotArea *area)
{
    if (scene->region.inertia > 0)
        draw_region(cr, scene, area);
    if (backdrop_layer_find_beneath(scene))
        draw_drawing(cr, scene, area, 0);
}

static void draw_drawings(cairo_t *cr, const Scene *scene, const PlotArea *area, gboolean above)
{
    for (guint i = backdrop_layer_find_beneath(scene) ? 1 : 0; i < scene->drawings->len; i++) {
        if (!g_array_index(scene->drawings, SceneDrawing, i).above_points == !above)
            draw_drawing(cr, scene, area, i);
    }
}

/* A diamond, which no crossing can be taken for. */
static void draw_start(cairo_t *cr, const SceneLayer *layer, const PlotArea *area,
                       const PlotTheme *theme)
{
    double scale = sqrt(plot_area_mark_scale(area));
    double radius = scale * (layer->selected ? SELECTED_START_RADIUS : START_RADIUS);
    PlotPosition at = plot_area_project(area, layer->start);
    if (!plot_area_contains(area, at, radius))
        return;
    plot_add_diamond(cr, at.x, at.y, radius);
    plot_set_color(cr, theme->paper, 1);
    cairo_fill_preserve(cr);
    plot_set_color(cr, plot_legible_color(theme, layer->color), 1);
    cairo_set_line_width(cr, scale * (layer->selected ? 2 : 1.25));
    cairo_stroke(cr);
}

static gboolean marks_start(const Scene *scene, const SceneLayer *layer)
{
    return layer->has_start && (layer->selected || scene->layers->len <= MAX_MARKED_STARTS);
}

/* A layer that has no points yet always shows its start. */
static void draw_starts(cairo_t *cr, const Scene *scene, const PlotArea *area)
{
    for (guint i = 0; i < scene->layers->len; i++) {
        const SceneLayer *layer = scene_layer(scene, i);
        if (marks_start(scene, layer) || (layer->has_start && layer->count == 0))
            draw_start(cr, layer, area, scene_theme(scene));
    }
}

void picture_list_keys(const Scene *scene, GArray *keys)
{
    for (guint i = 0; i < scene->drawings->len; i++) {
        const SceneDrawing *drawing = &g_array_index(scene->drawings, SceneDrawing, i);
        if (drawing->list_keys)
            drawing->list_keys(scene, drawing->data, keys);
    }
    for (guint i = 0; i < scene->layers->len; i++) {
        if (marks_start(scene, scene_layer(scene, i)))
            keys_add(keys, (PlotKey){_("start"), scene_theme(scene)->ink, KEY_DIAMOND});
    }
    if (scene->mirror && scene->layers->len > 0)
        keys_add_mirror(keys, scene_theme(scene));
}

static void save_and_clip(cairo_t *cr, const PlotArea *area)
{
    cairo_save(cr);
    cairo_rectangle(cr, area->x, area->y, area->width, area->height);
    cairo_clip(cr);
}

void picture_draw_ground(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas)
{
    const PlotTheme *theme = scene_theme(scene);
    PlotArea area = picture_place(scene, canvas);
    plot_set_color(cr, theme->paper, 1);
    cairo_paint(cr);

    save_and_clip(cr, &area);
    draw_inner_ground(cr, scene, &area);
    cairo_restore(cr);
    Axes axes = picture_get_axes(scene);
    axes_draw(cr, &axes, &area, theme);
}

static void draw_contents(cairo_t *cr, const Scene *scene, const PlotArea *area, Dots *dots,
                          size_t max_vectors)
{
    draw_drawings(cr, scene, area, FALSE);
    if (scene->layers->len > 0)
        dots_draw(dots, cr, scene, area, max_vectors);
    draw_starts(cr, scene, area);
    draw_drawings(cr, scene, area, TRUE);
}

void picture_draw_contents(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas, Dots *dots,
                           size_t max_vectors)
{
    PlotArea area = picture_place(scene, canvas);
    save_and_clip(cr, &area);
    draw_contents(cr, scene, &area, dots, max_vectors);
    cairo_restore(cr);
}

void picture_draw_inside(cairo_t *cr, const Scene *scene, const PlotArea *area, size_t max_vectors)
{
    g_autoptr(Dots) dots = dots_new(1);
    save_and_clip(cr, area);
    draw_inner_ground(cr, scene, area);
    draw_contents(cr, scene, area, dots, max_vectors);
    cairo_restore(cr);
}

void picture_draw(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas, Dots *dots,
                  size_t max_vectors)
{
    picture_draw_ground(cr, scene, canvas);
    picture_draw_contents(cr, scene, canvas, dots, max_vectors);
}

gboolean picture_has_same_ground(const Scene *a, const Scene *b)
{
    const PendulumRegion *p = &a->region, *q = &b->region;
    return viewport_equal(&a->viewport, &b->viewport) && scene_theme(a) == scene_theme(b) &&
           backdrop_layer_find_beneath(a) == backdrop_layer_find_beneath(b) &&
           p->energy == q->energy && p->inertia == q->inertia && p->weight == q->weight &&
           g_strcmp0(a->x_label, b->x_label) == 0 && g_strcmp0(a->y_label, b->y_label) == 0 &&
           g_strcmp0(a->title, b->title) == 0;
}
