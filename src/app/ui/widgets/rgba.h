/* Between our colours and GDK's. */
#pragma once

#include "base/color.h"

#include <gtk/gtk.h>
#include <math.h>

static inline GdkRGBA dp_color_to_rgba(Color color, double alpha)
{
    return (GdkRGBA){(float)color_red(color), (float)color_green(color), (float)color_blue(color),
                     (float)alpha};
}

static inline Color dp_color_from_rgba(const GdkRGBA *rgba)
{
    return (Color)(lroundf(rgba->red * 255) << 16 | lroundf(rgba->green * 255) << 8 |
                   lroundf(rgba->blue * 255));
}
