#include "plot/heat.h"

#include "core/analysis/lyapunov.h"
#include "plot/region.h"
#include "plot/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Blue through violet to amber, ever lighter, so that it reads without colour vision too. */
static const Color RAMP[] = {0x2450A8, 0x7A48B8, 0xC4479A, 0xF0703C, 0xF8C22E};

static const double OPACITY = 0.8;
/* Logical pixels. */
static const double BAR_WIDTH = 110, BAR_HEIGHT = 8, PADDING = 8, TEXT_SIZE = 11.5, TEXT_ROOM = 17;

Color heat_color(double share)
{
    const size_t last = G_N_ELEMENTS(RAMP) - 1;
    double place = fmin(fmax(share, 0), 1) * last;
    size_t below = MIN((size_t)place, last - 1);
    Color color = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        double from = RAMP[below] >> shift & 0xFF;
        double to = RAMP[below + 1] >> shift & 0xFF;
        color |= (Color)lround(from + (place - (double)below) * (to - from)) << shift;
    }
    return color;
}

/* A growth of e⁵⁰ in the rough time, a tenth of the default: over twice the least that is chaos. */
double heat_least_top(const Model *model, double energy)
{
    return 500 / lyapunov_default_time(model, energy);
}

Heat *heat_new(const Model *model, double energy, const Viewport *viewport)
{
    Heat *heat = g_new0(Heat, 1);
    heat->model = *model;
    heat->region = model_region(model, energy);
    heat->viewport = *viewport;
    for (size_t i = 0; i < HEAT_CELLS; i++)
        heat->exponents[i] = NAN;
    return heat;
}

double heat_top(const Heat *heat)
{
    double top = heat_least_top(&heat->model, heat->region.energy);
    for (size_t i = 0; i < HEAT_CELLS; i++)
        top = heat->exponents[i] > top ? heat->exponents[i] : top;
    return top;
}

static int nearest_multiple(int index, int stride)
{
    return MIN((index + stride / 2) / stride * stride, HEAT_SIDE - stride);
}

static float best_known(const Heat *heat, int column, int row)
{
    float exponent = NAN;
    for (int stride = 1; stride <= HEAT_COARSEST && isnan(exponent); stride *= 2)
        exponent = heat->exponents[nearest_multiple(row, stride) * HEAT_SIDE +
                                   nearest_multiple(column, stride)];
    return exponent;
}

static cairo_surface_t *paint_cells(const Heat *heat)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, HEAT_SIDE, HEAT_SIDE);
    guint32 *pixels = (guint32 *)(gpointer)cairo_image_surface_get_data(image);
    double top = heat_top(heat);
    for (int i = 0; i < HEAT_CELLS; i++) {
        float exponent = best_known(heat, i % HEAT_SIDE, i / HEAT_SIDE);
        pixels[i] = isnan(exponent) ? 0 : 0xFF000000 | heat_color(exponent / top);
    }
    cairo_surface_mark_dirty(image);
    return image;
}

static void draw_heat(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Heat *heat = data;
    if (!viewport_equal(&heat->viewport, &area->viewport))
        return;
    region_trace(cr, &heat->region, area);
    cairo_clip(cr);
    cairo_translate(cr, area->x, area->y);
    cairo_scale(cr, area->width / HEAT_SIDE, area->height / HEAT_SIDE);

    g_autoptr(cairo_surface_t) image = paint_cells(heat);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(cr, OPACITY);
}

static void draw_legend(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                        gconstpointer top)
{
    double x = area->x + 2 * PADDING;
    double y = area->y + PADDING + TEXT_ROOM + 4;
    plot_set_color(cr, theme->paper, 0.92);
    cairo_rectangle(cr, x - PADDING, area->y + PADDING, BAR_WIDTH + 2 * PADDING,
                    BAR_HEIGHT + 2 * TEXT_ROOM + PADDING);
    cairo_fill(cr);

    cairo_pattern_t *ramp = cairo_pattern_create_linear(x, 0, x + BAR_WIDTH, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(RAMP); i++)
        cairo_pattern_add_color_stop_rgb(ramp, (double)i / (G_N_ELEMENTS(RAMP) - 1),
                                         color_red(RAMP[i]), color_green(RAMP[i]),
                                         color_blue(RAMP[i]));
    cairo_set_source(cr, ramp);
    cairo_pattern_destroy(ramp);
    cairo_rectangle(cr, x, y, BAR_WIDTH, BAR_HEIGHT);
    cairo_fill(cr);

    g_autofree char *hottest = g_strdup_printf("%.2g", *(const double *)top);
    double below = y + BAR_HEIGHT + 2;
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, _("Lyapunov exponent"), (PlotPosition){x, y - 3},
              &(TextStyle){TEXT_SIZE, 0, 1, BAR_WIDTH});
    text_draw(cr, "0", (PlotPosition){x, below}, &(TextStyle){TEXT_SIZE});
    text_draw(cr, hottest, (PlotPosition){x + BAR_WIDTH, below}, &(TextStyle){TEXT_SIZE, 1});
}

void heat_add_legend(Scene *scene, double top)
{
    scene_add_drawing(scene,
                      &(SceneDrawing){draw_legend, g_memdup2(&top, sizeof top), g_free, TRUE});
}

void heat_add_to_scene(const Heat *heat, Scene *scene)
{
    scene_add_drawing(scene, &(SceneDrawing){draw_heat, g_memdup2(heat, sizeof *heat), g_free});
    heat_add_legend(scene, heat_top(heat));
}
