/* The backdrop: a dim picture of a part of a map, drawn by probes, coarse first and then finer.
 * It depends on its arguments alone. Advance it in a Batch. */
#pragma once

#include "plot/backdrop-layer.h"
#include "store/tables/table.h"
#include "tasks/fill/map-part.h"

enum {
    BACKDROP_POINTS = 50000,          /* by default */
    BACKDROP_PICTURE_POINTS = 160000, /* enough for a window or a figure */
    BACKDROP_MOST_POINTS = 10000000,
    BACKDROP_MORE_COLUMNS = 2,
};

typedef struct Backdrop Backdrop;

/* It will have at least `points` in the part, unless that is nearly or wholly outside the region,
 * or its motions do not cross. A mirrored part counts images too. */
Backdrop *backdrop_new(const MapPart *part, size_t points);
void backdrop_free(Backdrop *backdrop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backdrop, backdrop_free)

/* Works for a few milliseconds, or until there is a new picture. Returns whether there is more to
 * do. */
gboolean backdrop_work(Backdrop *backdrop);
/* From 0 to 1. */
double backdrop_progress(const Backdrop *backdrop);

/* The latest picture, borrowed; NULL before the first. */
BackdropLayer *backdrop_get_layer(const Backdrop *backdrop);

/* For one that is finished. */
size_t backdrop_count_points(const Backdrop *backdrop);
/* curve, n, the section's two coordinates and class; then up to BACKDROP_MORE_COLUMNS of the
 * caller's. */
Table *backdrop_open_table(const char *path, PendulumSection section, const Column *more,
                           size_t count, GError **error);
/* `curves` counts those of the table so far. */
gboolean backdrop_write(const Backdrop *backdrop, Table *table, guint64 *curves,
                        const Cell more[BACKDROP_MORE_COLUMNS], GError **error);
