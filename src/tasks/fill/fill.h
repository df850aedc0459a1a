/* Chooses starts that make a good picture of a map: curves evenly spaced, one in every island that
 * can be afforded, and the chaotic sea a few times only. */
#pragma once

#include "tasks/fill/coverage.h"

typedef struct {
    PendulumPoint point;
    gboolean chaotic;
    double share_in_sight; /* of its crossings */
} FillStart;

/* Writes exactly `count` different starts, the most informative first. They depend on the arguments
 * alone. It takes about a second on the calling thread, and any number of threads may call it.
 * Fails if the model or the energy is out of range, or the energy is 0. */
gboolean fill_choose_starts(const Model *model, double energy, FillStart *starts, size_t count,
                            GError **error);

/* The same choice in short steps, for a part of a map that may hold points already. */
typedef struct Fill Fill;

/* It chooses fewer than `most` if the picture is full by then. */
Fill *fill_new(const MapPart *part, size_t most);
void fill_free(Fill *fill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fill, fill_free)

/* Before the first step: the picture has the first `count` points of this series. */
void fill_avoid(Fill *fill, Series *series, size_t count);
/* Works for a few milliseconds. Returns whether there is more to do. */
gboolean fill_work(Fill *fill);
gboolean fill_advance(Fill *fill);
/* From 0 to 1. */
double fill_progress(const Fill *fill);
const FillStart *fill_get_starts(const Fill *fill, size_t *count);
