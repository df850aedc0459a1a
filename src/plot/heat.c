#include "plot/heat.h"

#include "core/analysis/lyapunov.h"
#include "plot/field-legend.h"
#include "plot/text.h"

#include <glib/gi18n.h>

/* Logical pixels. */
static const double BAR_WIDTH = 110, BAR_HEIGHT = 8, PADDING = 8, TEXT_ROOM = 17;

Color heat_color(double share)
{
    return color_scale_pick(color_scale_colors(COLOR_SCALE_EXPONENT), share);
}

/* A growth of e⁵⁰ in the rough time, a tenth of the default: over twice the least that is chaos. */
double heat_least_top(const Model *model, double energy)
{
    return 500 / lyapunov_default_time(model, energy);
}

/* On the screen it lies over a corner, since room beside the axes would move the map. */
static void draw_legend(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                        gconstpointer data)
{
    const FieldScale *scale = data;
    if (area->style.in_print) {
        field_legend_print(cr, scale, area, theme);
        return;
    }
    double x = area->x + 2 * PADDING;
    double y = area->y + PADDING + TEXT_ROOM + 4;
    plot_set_color(cr, theme->paper, 0.92);
    cairo_rectangle(cr, x - PADDING, area->y + PADDING, BAR_WIDTH + 2 * PADDING,
                    BAR_HEIGHT + 2 * TEXT_ROOM + PADDING);
    cairo_fill(cr);

    cairo_pattern_t *ramp = cairo_pattern_create_linear(x, 0, x + BAR_WIDTH, 0);
    color_scale_add_stops(field_scale_colors(scale, theme), ramp);
    cairo_set_source(cr, ramp);
    cairo_pattern_destroy(ramp);
    cairo_rectangle(cr, x, y, BAR_WIDTH, BAR_HEIGHT);
    cairo_fill(cr);

    g_autofree char *hottest = g_strdup_printf("%.2g", scale->high);
    double below = y + BAR_HEIGHT + 2;
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, _("Lyapunov exponent"), (PlotPosition){x, y - 3},
              &(TextStyle){TEXT_SIZE, 0, 1, BAR_WIDTH});
    text_draw(cr, "0", (PlotPosition){x, below}, &(TextStyle){TEXT_SIZE});
    text_draw(cr, hottest, (PlotPosition){x + BAR_WIDTH, below}, &(TextStyle){TEXT_SIZE, 1});
}

void heat_add_legend(Scene *scene, double top)
{
    FieldScale scale = {FIELD_LYAPUNOV, 0, top};
    scene->printed_legend_width = FIELD_LEGEND_WIDTH;
    scene_add_drawing(scene,
                      &(SceneDrawing){draw_legend, g_memdup2(&scale, sizeof scale), g_free, TRUE});
}
