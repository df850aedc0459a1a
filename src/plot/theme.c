#include "plot/theme.h"

#include <math.h>

const PlotTheme *plot_theme(gboolean dark)
{
    static const PlotTheme LIGHT = {0xFFFFFF,
                                    0xF3F3F5,
                                    0xA4A6AE,
                                    0x77797F,
                                    0x2A2C30,
                                    {0xEBD5C3, 0xCBD0DA, 0xAFC0D6},
                                    {0xDDB38F, 0x98A0B0, 0x3F6699}};
    static const PlotTheme DARK = {0x1E1E1E,
                                   0x28282A,
                                   0x65676E,
                                   0x85878D,
                                   0xE2E3E6,
                                   {0x4F3E33, 0x474F5C, 0x526884},
                                   {0x82634C, 0x6F7888, 0x8FB2E0},
                                   .dark = TRUE};
    return dark ? &DARK : &LIGHT;
}

const PlotTheme *plot_theme_mono(gboolean dark)
{
    static const PlotTheme LIGHT = {0xFFFFFF,
                                    0xF2F2F2,
                                    0x909090,
                                    0x808080,
                                    0x000000,
                                    {0xDCDCDC, 0xCCCCCC, 0xB4B4B4},
                                    {0xB0B0B0, 0x707070, 0x000000},
                                    .mono = TRUE};
    static const PlotTheme DARK = {0x000000,
                                   0x1A1A1A,
                                   0x707070,
                                   0x909090,
                                   0xFFFFFF,
                                   {0x303030, 0x424242, 0x5A5A5A},
                                   {0x5A5A5A, 0x989898, 0xFFFFFF},
                                   .dark = TRUE,
                                   .mono = TRUE};
    return dark ? &DARK : &LIGHT;
}

static double brightness(Color color)
{
    return 0.30 * color_red(color) + 0.59 * color_green(color) + 0.11 * color_blue(color);
}

Color plot_legible_color(const PlotTheme *theme, Color color)
{
    const double least_contrast = 0.18;
    if (theme->mono && (color == COLOR_SEA || color == COLOR_UNDECIDED))
        return theme->backdrop_alone[color == COLOR_UNDECIDED];
    if (theme->mono)
        return theme->ink;
    if (fabs(brightness(color) - brightness(theme->paper)) >= least_contrast)
        return color;
    return (color >> 1 & 0x7F7F7F) + (theme->ink >> 1 & 0x7F7F7F); /* half way to the ink */
}

void plot_set_color(cairo_t *cr, Color color, double alpha)
{
    cairo_set_source_rgba(cr, color_red(color), color_green(color), color_blue(color), alpha);
}

void plot_set_dash(cairo_t *cr, PlotDash dash)
{
    static const struct {
        double lengths[4];
        int count;
    } DASHES[] = {[PLOT_DASHED] = {{4, 3}, 2},
                  [PLOT_DOTTED] = {{1.25, 1.75}, 2},
                  [PLOT_DASH_DOTTED] = {{6, 2, 1.25, 2}, 4}};
    cairo_set_dash(cr, DASHES[dash].lengths, DASHES[dash].count, 0);
}

void plot_add_diamond(cairo_t *cr, double x, double y, double radius)
{
    cairo_move_to(cr, x - radius, y);
    cairo_line_to(cr, x, y - radius);
    cairo_line_to(cr, x + radius, y);
    cairo_line_to(cr, x, y + radius);
    cairo_close_path(cr);
}
