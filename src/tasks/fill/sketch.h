/* A rough first picture of much of a map, for the eye alone, in a few milliseconds. */
#pragma once

#include "plot/backdrop-layer.h"
#include "tasks/fill/coverage.h"

enum {
    SKETCH_POINTS = 10000, /* in a whole map, images included, unless its motions seldom cross */
};

/* Whether crossings fall into the part often enough. */
gboolean sketch_suits(const MapPart *part);
/* On any thread. It depends on the part alone. Its curves are undecided, and so is slow chaos. */
BackdropLayer *sketch_draw(const MapPart *part);
