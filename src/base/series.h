/* The crossings of one trajectory, in reference-counted chunks of flat arrays.
 *
 * A series only grows, and what it holds never moves or changes. A reference and a count are
 * therefore a snapshot, which any thread may read while one other thread appends. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Motion, motion_free)

typedef struct Series Series;

/* Consecutive crossings, column by column. The columns are PendulumCrossing's. */
typedef struct {
    const double *time, *angle, *momentum, *other_momentum, *energy_error;
    size_t count;
} SeriesSpan;

typedef struct {
    const struct SeriesChunk *chunk;
    size_t next, end;
} SeriesIter;

Series *series_new(void);
Series *series_ref(Series *series);
void series_unref(Series *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Series, series_unref)

void series_append(Series *series, const PendulumCrossing *crossings, size_t count);
size_t series_count(const Series *series);
/* Counts from 0. To read many, iterate. */
PendulumCrossing series_get(const Series *series, size_t index);

/* Visits the crossings from index `from` up to `to`, which is at most the count. */
SeriesIter series_iter(const Series *series, size_t from, size_t to);
gboolean series_iter_next(SeriesIter *iter, SeriesSpan *span);
PendulumCrossing series_span_get(const SeriesSpan *span, size_t index);
