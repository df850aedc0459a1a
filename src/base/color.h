/* Colours of trajectories. */
#pragma once

#include <glib.h>

typedef guint32 Color; /* 0xRRGGBB */

enum {
    COLOR_PALETTE_SIZE = 12
};

/* For the chaotic starts of a Fill, so that the islands stand out from one calm sea. */
static const Color COLOR_SEA = 0x8E939C;
/* For those that are neither clearly regular nor clearly chaotic. */
static const Color COLOR_UNDECIDED = 0xA39A86;

/* The colour of a map's nth trajectory, from 0. Neighbours differ for colour-blind eyes too, and
 * each shows on a light and on a dark ground. */
Color color_from_palette(guint n);

/* From 0 to 1. */
static inline double color_red(Color color)
{
    return (color >> 16 & 0xFF) / 255.0;
}

static inline double color_green(Color color)
{
    return (color >> 8 & 0xFF) / 255.0;
}

static inline double color_blue(Color color)
{
    return (color & 0xFF) / 255.0;
}
