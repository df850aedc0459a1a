/* Each scale is a helix in Ottosson's Oklab, where distance is perceived difference: lightness and
 * hue change at constant rates, at a chroma that sRGB can show all the way. */
#include "plot/color-scale.h"

#include <math.h>

static const struct {
    double lightness[2], hue[2]; /* at the ends; degrees */
    double chroma;
} HELICES[COLOR_SCALE_COUNT] = {
    [COLOR_SCALE_TIME] = {{0.94, 0.30}, {112, -78}, 0.13},
    [COLOR_SCALE_EXPONENT] = {{0.46, 0.84}, {262, 447}, 0.145},
    [COLOR_SCALE_GREY] = {{0.92, 0.30}},
};

static Color encode_srgb(double light)
{
    light = CLAMP(light, 0, 1);
    return (Color)lround(
        255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055));
}

static Color color_from_oklab(double lightness, double a, double b)
{
    double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s) << 16 |
           encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s) << 8 |
           encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
}

static double between(const double ends[2], int index)
{
    return ends[0] + (ends[1] - ends[0]) * index / (COLOR_SCALE_SIZE - 1);
}

static gpointer compute_colors(gpointer unused)
{
    static Color colors[COLOR_SCALE_COUNT * COLOR_SCALE_SIZE];
    for (int i = 0; i < COLOR_SCALE_COUNT * COLOR_SCALE_SIZE; i++) {
        int scale = i / COLOR_SCALE_SIZE, index = i % COLOR_SCALE_SIZE;
        double hue = between(HELICES[scale].hue, index) * M_PI / 180;
        double chroma = HELICES[scale].chroma;
        colors[i] = color_from_oklab(between(HELICES[scale].lightness, index), chroma * cos(hue),
                                     chroma * sin(hue));
    }
    return colors;
}

const Color *color_scale_colors(ColorScale scale)
{
    static GOnce once = G_ONCE_INIT;
    const Color *colors = g_once(&once, compute_colors, NULL);
    return colors + (size_t)scale * COLOR_SCALE_SIZE;
}

void color_scale_add_stops(ColorScale scale, cairo_pattern_t *gradient)
{
    for (int i = 0; i < COLOR_SCALE_SIZE; i += 5) {
        Color color = color_scale_colors(scale)[i];
        cairo_pattern_add_color_stop_rgb(gradient, i / (COLOR_SCALE_SIZE - 1.0), color_red(color),
                                         color_green(color), color_blue(color));
    }
}

static Color color_of(double red, double green, double blue)
{
    return (Color)(lround(red * 255) << 16 | lround(green * 255) << 8 | lround(blue * 255));
}

Color color_mix(Color from, Color to, double share)
{
    return color_of(color_red(from) * (1 - share) + color_red(to) * share,
                    color_green(from) * (1 - share) + color_green(to) * share,
                    color_blue(from) * (1 - share) + color_blue(to) * share);
}
