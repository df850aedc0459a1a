/* Where the components of the rods are kept.
 *
 * As a rule each has a vector to itself, in an array [RODS][AXES]. A PACKED vocabulary keeps all
 * four in one vector, which shrinks the array to one slot, and repeats in that vector whatever
 * belongs to a whole rod or lane. Code that loops over slots and reaches across them by the means
 * below does the same arithmetic either way. */
#pragma once

#include "core/kernel/lanes.h"
#include "core/methods/rods.h"

#ifndef PACKED
#define PACKED 0
/* Exchanges the two rods' elements. */
#define doubles_swap_rods(a) (a)
#define floats_swap_rods(a) (a)
/* Puts each rod's element for axis x in all of that rod's elements. */
#define doubles_spread_axis(a, x) (a)
#define floats_spread_axis(a, x) (a)
#endif

enum {
    ROD_SLOTS = PACKED ? 1 : RODS,
    AXIS_SLOTS = PACKED ? 1 : AXES,
    SLOTS = ROD_SLOTS * AXIS_SLOTS,
    LANE_ELEMENTS = RODS * AXES / SLOTS,
};

/* The slot of the rod that is not in slot r. It still needs swap_rods(). A lone rod is its own
 * neighbour, and pulls on itself with strength 0. */
#define OTHER(r) (ROD_SLOTS - 1 - (r))

/* The vector that holds a component, and the component's place in it, counted from its lane. */
#define SLOT(array, r, x) (array)[(r) % ROD_SLOTS][(x) % AXIS_SLOTS]
#define ELEMENT(r, x) (PACKED * ((x)*RODS + (r)))

/* Sets a value that belongs to a whole lane. */
INLINE void lane_fill(Doubles *vector, int lane, double value)
{
    for (int i = 0; i < LANE_ELEMENTS; i++)
        lane_set(vector, lane + i, value);
}
