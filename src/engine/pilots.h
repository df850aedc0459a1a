/* Explores a part of a map with quick trajectories, the pilots. Each starts in the middle of a hole
 * in the picture so far, and flies for as long as it lands in empty cells. So a curve is drawn
 * until it closes, the sea until it is evenly dotted, and the islands are the holes that remain.
 * This is done in passes over ever finer grids.
 *
 * The outcome depends on the part alone. One thread uses a Pilots at a time. */
#pragma once

#include "coverage.h"

enum {
    PILOT_OPENING = 256, /* crossings */
    PILOTS_FINEST_GRID = 512,
};

typedef struct {
    PendulumPoint start;
    gboolean chaotic;                     /* a twin that started beside it went another way */
    Series *hits;                         /* the crossings that the part shows */
    size_t crossings;                     /* all of them */
    PendulumPoint opening[PILOT_OPENING]; /* the first, in sight or not */
} Pilot;

typedef struct Pilots Pilots;

/* In the end, no hole has a radius of `least_hole` cells of the finest grid, unless the work that
 * is allowed has run out. */
Pilots *pilots_new(const MapPart *part, double least_hole);
void pilots_free(Pilots *pilots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pilots, pilots_free)

/* Works for about a millisecond. Returns whether there is more to do. */
gboolean pilots_advance(Pilots *pilots);
/* The passes that are complete. */
guint pilots_count_passes(const Pilots *pilots);
/* From 0 to 1. */
double pilots_progress(const Pilots *pilots);

guint pilots_count(const Pilots *pilots);
/* Valid until the next advance. */
const Pilot *pilots_get(const Pilots *pilots, guint index);
