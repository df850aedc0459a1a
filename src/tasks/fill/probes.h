/* Explores a part of a map with quick trajectories, the probes. Each starts in the middle of a hole
 * in the picture so far, and runs for as long as it lands in empty cells. So a curve is drawn
 * until it closes, the sea until it is evenly dotted, and the islands are the holes that remain.
 * This is done in passes over ever finer grids.
 *
 * The outcome depends on the part alone. One thread uses a Probes at a time. */
#pragma once

#include "tasks/fill/coverage.h"

enum {
    PROBE_FIRST_POINTS = 256, /* crossings */
    PROBES_FINEST_GRID = 512,
};

typedef struct {
    PendulumPoint start;
    gboolean chaotic; /* a twin that started beside it went another way */
    Series *hits;     /* the crossings that the part shows */
    size_t crossings; /* all of them */
    PendulumPoint first_points[PROBE_FIRST_POINTS]; /* the first, visible or not */
} Probe;

typedef struct Probes Probes;

/* In the end, no hole has a radius of `min_hole` cells of the finest grid, unless the work that
 * is allowed has run out. */
Probes *probes_new(const MapPart *part, double min_hole);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

/* Works for about a millisecond. Returns whether there is more to do. */
gboolean probes_advance(Probes *probes);
/* The passes that are complete. */
guint probes_count_passes(const Probes *probes);
/* From 0 to 1. */
double probes_progress(const Probes *probes);

guint probes_count(const Probes *probes);
/* Valid until the next advance. */
const Probe *probes_get(const Probes *probes, guint index);
