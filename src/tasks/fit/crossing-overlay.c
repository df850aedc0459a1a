#include "tasks/fit/crossing-overlay.h"

#include "plot/text.h"
#include "tasks/fit/comparison.h"

#include <glib/gi18n.h>

enum {
    NEAR_PERCENT = 5,
    MOST_MARKS = 2000, /* of one kind in view; more would be a blot, and slow */
};

/* Logical pixels. */
static const double DOT_RADIUS = 4, RING_RADIUS = 2.5, KEY_SIZE = 11.5, KEY_MARGIN = 14;

typedef struct {
    GArray *crossings;
    double energy;
} Overlay;

static void draw_mark(cairo_t *cr, const PlotTheme *theme, PlotPosition at, gboolean near)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, near ? DOT_RADIUS : RING_RADIUS, 0, 2 * G_PI);
    plot_set_color(cr, COLOR_MEASURED, near ? 1 : 0.85);
    if (near) {
        cairo_fill_preserve(cr);
        plot_set_color(cr, theme->paper, 1);
    }
    cairo_stroke(cr);
}

static gboolean is_near(const Overlay *overlay, const MeasuredCrossing *crossing)
{
    return fabs(crossing->energy - overlay->energy) <= 0.01 * NEAR_PERCENT * overlay->energy;
}

/* Returns how many there are of that kind, in view or not. */
static guint draw_marks(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                        const Overlay *overlay, gboolean near)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(PlotPosition));
    guint count = 0;
    for (guint i = 0; i < overlay->crossings->len; i++) {
        const MeasuredCrossing *crossing = &g_array_index(overlay->crossings, MeasuredCrossing, i);
        if (is_near(overlay, crossing) != near)
            continue;
        count++;
        PlotPosition at = plot_area_project(area, crossing->point);
        if (plot_area_contains(area, at, DOT_RADIUS))
            g_array_append_val(places, at);
    }
    for (guint i = 0; i < places->len; i += 1 + places->len / MOST_MARKS)
        draw_mark(cr, theme, g_array_index(places, PlotPosition, i), near);
    return count;
}

static void draw_key(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gboolean near,
                     const char *text)
{
    PlotPosition at = {area->x + KEY_MARGIN, area->y + KEY_MARGIN + (near ? 0 : 1.4 * KEY_SIZE)};
    double room = area->width - 3 * KEY_MARGIN;
    double width = fmin(0.56 * KEY_SIZE * (double)g_utf8_strlen(text, -1), room);
    cairo_new_path(cr);
    cairo_rectangle(cr, at.x - 2 * DOT_RADIUS, at.y - 0.7 * KEY_SIZE, width + 5 * DOT_RADIUS,
                    1.4 * KEY_SIZE);
    plot_set_color(cr, theme->forbidden, 0.85);
    cairo_fill(cr);
    draw_mark(cr, theme, at, near);
    plot_set_color(cr, theme->ink, 0.85);
    text_draw(cr, text, (PlotPosition){at.x + 2.5 * DOT_RADIUS, at.y},
              &(TextStyle){KEY_SIZE, 0, 0.5, width});
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    cairo_set_line_width(cr, 1);
    guint far = draw_marks(cr, area, theme, data, FALSE);
    guint near = draw_marks(cr, area, theme, data, TRUE);
    g_autofree char *near_text =
        g_strdup_printf(_("%'u measured within %d%% of this energy"), near, NEAR_PERCENT);
    g_autofree char *far_text = g_strdup_printf(_("%'u at other energies"), far);
    draw_key(cr, area, theme, TRUE, near_text);
    draw_key(cr, area, theme, FALSE, far_text);
}

static void free_overlay(gpointer data)
{
    g_array_unref(((Overlay *)data)->crossings);
    g_free(data);
}

void crossing_overlay_add(Scene *scene, GArray *crossings, double energy)
{
    Overlay *overlay = g_memdup2(&(Overlay){g_array_ref(crossings), energy}, sizeof *overlay);
    scene_add_drawing(scene, &(SceneDrawing){draw, overlay, free_overlay, TRUE});
}
