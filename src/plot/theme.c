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
                                   {0x82634C, 0x6F7888, 0x8FB2E0}};
    return dark ? &DARK : &LIGHT;
}

static double brightness(Color color)
{
    return 0.30 * color_red(color) + 0.59 * color_green(color) + 0.11 * color_blue(color);
}

Color plot_legible_color(const PlotTheme *theme, Color color)
{
    const double least_contrast = 0.18;
    if (fabs(brightness(color) - brightness(theme->paper)) >= least_contrast)
        return color;
    return (color >> 1 & 0x7F7F7F) + (theme->ink >> 1 & 0x7F7F7F); /* half way to the ink */
}

void plot_set_color(cairo_t *cr, Color color, double alpha)
{
    cairo_set_source_rgba(cr, color_red(color), color_green(color), color_blue(color), alpha);
}
