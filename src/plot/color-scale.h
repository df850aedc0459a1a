/* Colours for numbers. Equal steps along a scale look equally large, and lightness runs one way,
 * so that it reads in grey and without colour vision too. */
#pragma once

#include "base/color.h"

#include <cairo.h>

enum {
    COLOR_SCALE_SIZE = 256
};

typedef enum {
    COLOR_SCALE_TIME,     /* from pale yellow through red to dark violet */
    COLOR_SCALE_EXPONENT, /* from blue through magenta to amber */
    COLOR_SCALE_GREY,     /* from light to dark */
    COLOR_SCALE_COUNT,
} ColorScale;

/* COLOR_SCALE_SIZE of them, from the low end. Any thread may ask. */
const Color *color_scale_colors(ColorScale scale);
/* Makes a gradient run through them. */
void color_scale_add_stops(ColorScale scale, cairo_pattern_t *gradient);

/* `share` is clamped to the range from 0 to 1. */
static inline Color color_scale_pick(const Color *colors, double share)
{
    return colors[share > 0 ? (int)(MIN(share, 1) * (COLOR_SCALE_SIZE - 1) + 0.5) : 0];
}

/* The colour that lies this share of the way from one to the other. */
Color color_mix(Color from, Color to, double share);
