/* Chooses starts that make a good picture of a part of a map: curves evenly spaced, one in every
 * island that can be afforded, and the chaotic sea a few times only. */
#pragma once

#include "base/color.h"
#include "core/analysis/verdict.h"
#include "tasks/fill/coverage.h"

typedef struct {
    PendulumPoint point;
    Verdict verdict;
    guint64 crossings; /* that draw it well, within the work that the whole Fill is allowed */
} FillStart;

/* Grey for the sea, and bright for a regular curve. `number` counts its map's trajectories from 1.
 */
Color fill_color(Verdict verdict, guint number);

/* Writes exactly `count` different starts inside the part, the most informative first. They depend
 * on the arguments alone. It takes about a second on the calling thread, and any number of threads
 * may call it. The part must pass map_part_check(). */
void fill_choose_starts(const MapPart *part, FillStart *starts, size_t count);

/* The same choice in short steps, for a part that may hold points already. */
typedef struct Fill Fill;

/* It chooses fewer than `most` if the picture is full by then, or if more would take too long to
 * compute. */
Fill *fill_new(const MapPart *part, size_t most);
void fill_free(Fill *fill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fill, fill_free)

/* Before the first step: the picture has the first `count` points of this series. */
void fill_avoid(Fill *fill, Series *series, size_t count);
/* Works for a few milliseconds. Returns whether there is more to do. */
gboolean fill_work(Fill *fill);
/* From 0 to 1. */
double fill_progress(const Fill *fill);
/* Once it is done. */
const FillStart *fill_get_starts(const Fill *fill, size_t *count);
/* Whether it passed over starts because their trajectories would seldom be in the part. */
gboolean fill_met_rare_returns(const Fill *fill);
