/* The edge of the allowed region. */
#pragma once

#include "plot/area.h"

#include <cairo.h>

/* Adds a closed path that is true to a fraction of a pixel inside the area, at any magnification,
 * and stays close to the area elsewhere, because Cairo's coordinates are 24-bit. */
void region_trace(cairo_t *cr, const PendulumRegion *region, const PlotArea *area);
