#include "plot/orbit-overlay.h"

#include "plot/key.h"

#include <glib/gi18n.h>
#include <math.h>

/* Logical pixels. The marks reach beyond the ring on the current crossing. */
static const double RING_RADIUS = 11, CROSS_RADIUS = 9, MARK_WIDTH = 2.25, HALO_WIDTH = 4.5,
                    CURVE_WIDTH = 1.1;
static const double FULL_SIZE_MARKS = 12, SMALLEST_MARK = 0.2;

typedef struct {
    Orbit *orbit;
    Color color;
} Marks;

typedef struct {
    GBytes *points;
    ManifoldKind kind;
} Curve;

static void trace_mark(cairo_t *cr, PlotPosition at, gboolean stable, double size)
{
    cairo_new_sub_path(cr);
    if (stable) {
        cairo_arc(cr, at.x, at.y, size * RING_RADIUS, 0, 2 * G_PI);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, at.x - size * CROSS_RADIUS, at.y - side * size * CROSS_RADIUS);
        cairo_line_to(cr, at.x + size * CROSS_RADIUS, at.y + side * size * CROSS_RADIUS);
    }
}

/* Many marks are small ones, or they would hide their islands. */
static double mark_size(const PlotArea *area, const Orbit *orbit)
{
    int visible = 0;
    for (int i = 0; i < orbit->period; i++)
        visible += plot_area_contains(area, plot_area_project(area, orbit->points[i]), 0);
    return plot_area_mark_scale(area) *
           CLAMP(sqrt(FULL_SIZE_MARKS / (visible + 1)), SMALLEST_MARK, 1);
}

static void draw_marks(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                       gconstpointer data)
{
    const Marks *marks = data;
    double size = mark_size(area, marks->orbit);
    for (int i = 0; i < marks->orbit->period; i++) {
        /* A point at ±π shows on both edges. */
        for (int turn = -1; turn <= 1; turn++) {
            PendulumPoint point = marks->orbit->points[i];
            point.angle += 2 * G_PI * turn;
            PlotPosition at = plot_area_project(area, point);
            if (fabs(point.angle) < G_PI + 1e-6 && plot_area_contains(area, at, RING_RADIUS))
                trace_mark(cr, at, orbit_is_stable(marks->orbit), size);
        }
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    plot_set_color(cr, theme->paper, 0.9);
    cairo_set_line_width(cr, sqrt(size) * HALO_WIDTH);
    cairo_stroke_preserve(cr);
    plot_set_color(cr, plot_legible_color(theme, marks->color), 1);
    cairo_set_line_width(cr, sqrt(size) * MARK_WIDTH);
    cairo_stroke(cr);
}

static void list_marks(const Scene *scene, gconstpointer data, GArray *keys)
{
    gboolean stable = orbit_is_stable(((const Marks *)data)->orbit);
    keys_add(keys, (PlotKey){stable ? _("stable orbit") : _("unstable orbit"),
                             scene_theme(scene)->ink, stable ? KEY_RING : KEY_CROSS});
}

static void free_marks(gpointer marks)
{
    orbit_free(((Marks *)marks)->orbit);
    g_free(marks);
}

void orbit_overlay_add_orbit(Scene *scene, const Orbit *orbit, Color color)
{
    Marks *marks = g_memdup2(&(Marks){orbit_copy(orbit), color}, sizeof *marks);
    scene_add_drawing(scene, &(SceneDrawing){draw_marks, marks, free_marks, TRUE, list_marks});
}

static PlotKey key_of(const Curve *curve, const PlotTheme *theme)
{
    if (curve->kind == MANIFOLD_UNSTABLE)
        return (PlotKey){_("unstable manifold"), theme->mono ? theme->ink : 0xE0481B};
    return (PlotKey){_("stable manifold"), theme->mono ? theme->outline : 0x2B7FE0};
}

static void list_curve(const Scene *scene, gconstpointer curve, GArray *keys)
{
    keys_add(keys, key_of(curve, scene_theme(scene)));
}

static void draw_curve(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                       gconstpointer data)
{
    const Curve *curve = data;
    gsize size;
    const PendulumPoint *points = g_bytes_get_data(curve->points, &size);
    for (size_t i = 1; i < size / sizeof *points; i++) {
        if (isnan(points[i - 1].angle + points[i].angle))
            cairo_new_sub_path(cr);
        else
            plot_area_add_segment(area, cr, plot_area_project(area, points[i - 1]),
                                  plot_area_project(area, points[i]));
    }
    plot_set_color(cr, key_of(curve, theme).color, 1);
    cairo_set_line_width(cr, CURVE_WIDTH * fmax(plot_area_mark_scale(area), 0.4));
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cr);
}

static void free_curve(gpointer curve)
{
    g_bytes_unref(((Curve *)curve)->points);
    g_free(curve);
}

void orbit_overlay_add_manifold(Scene *scene, ManifoldKind kind, GBytes *points)
{
    Curve *curve = g_new(Curve, 1);
    *curve = (Curve){g_bytes_ref(points), kind};
    scene_add_drawing(scene, &(SceneDrawing){draw_curve, curve, free_curve, TRUE, list_curve});
}
