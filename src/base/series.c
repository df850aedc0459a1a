#include "base/series.h"

#include "base/shared.h"

#include <stdatomic.h>

enum {
    TIME,
    ANGLE,
    MOMENTUM,
    OTHER_MOMENTUM,
    ENERGY_ERROR,
    COLUMNS
};

/* A chunk adds an eighth to the series, which bounds the unused memory. A short series at most
 * doubles. */
enum {
    GROWTH_DIVISOR = 8,
    MIN_CHUNK = 128,
    MAX_CHUNK = 8192
};

typedef struct SeriesChunk {
    struct SeriesChunk *next;
    size_t first, capacity;
    double values[]; /* COLUMNS × capacity */
} SeriesChunk;

struct Series {
    atomic_size_t count; /* publishes the values and the links below it */
    SeriesChunk *head, *tail;
};

Series *series_new(void)
{
    return g_atomic_rc_box_new0(Series);
}

Series *series_ref(Series *series)
{
    return g_atomic_rc_box_acquire(series);
}

static void free_chunks(gpointer data)
{
    SHARED_BEFORE_CLEAR(data);
    Series *series = data;
    for (SeriesChunk *chunk = series->head, *next; chunk; chunk = next) {
        next = chunk->next;
        g_free(chunk);
    }
}

void series_unref(Series *series)
{
    SHARED_BEFORE_RELEASE(series);
    g_atomic_rc_box_release_full(series, free_chunks);
}

static void add_chunk(Series *series, size_t first, size_t needed)
{
    size_t least = MIN(MAX(first, needed), MIN_CHUNK);
    size_t capacity = CLAMP(first / GROWTH_DIVISOR, least, MAX_CHUNK);
    SeriesChunk *chunk = g_malloc(sizeof *chunk + COLUMNS * capacity * sizeof(double));
    *chunk = (SeriesChunk){.first = first, .capacity = capacity};
    *(series->tail ? &series->tail->next : &series->head) = chunk;
    series->tail = chunk;
}

void series_append(Series *series, const PendulumCrossing *crossings, size_t count)
{
    size_t index = series_count(series);
    for (size_t i = 0; i < count; i++, index++) {
        if (!series->tail || index == series->tail->first + series->tail->capacity)
            add_chunk(series, index, count - i);
        size_t stride = series->tail->capacity;
        double *row = series->tail->values + (index - series->tail->first);
        row[TIME * stride] = crossings[i].time;
        row[ANGLE * stride] = crossings[i].angle;
        row[MOMENTUM * stride] = crossings[i].momentum;
        row[OTHER_MOMENTUM * stride] = crossings[i].other_momentum;
        row[ENERGY_ERROR * stride] = crossings[i].energy_error;
    }
    atomic_store_explicit(&series->count, index, memory_order_release);
}

size_t series_count(const Series *series)
{
    return atomic_load_explicit(&series->count, memory_order_acquire);
}

SeriesIter series_iter(const Series *series, size_t from, size_t to)
{
    g_assert(to <= series_count(series));
    return (SeriesIter){from < to ? series->head : NULL, from, to};
}

gboolean series_iter_next(SeriesIter *iter, SeriesSpan *span)
{
    if (iter->next >= iter->end)
        return FALSE;
    while (iter->next >= iter->chunk->first + iter->chunk->capacity)
        iter->chunk = iter->chunk->next;

    size_t stride = iter->chunk->capacity;
    const double *row = iter->chunk->values + (iter->next - iter->chunk->first);
    *span = (SeriesSpan){
        .time = row + TIME * stride,
        .angle = row + ANGLE * stride,
        .momentum = row + MOMENTUM * stride,
        .other_momentum = row + OTHER_MOMENTUM * stride,
        .energy_error = row + ENERGY_ERROR * stride,
        .count = MIN(iter->end, iter->chunk->first + stride) - iter->next,
    };
    iter->next += span->count;
    return TRUE;
}

PendulumCrossing series_span_get(const SeriesSpan *span, size_t index)
{
    return (PendulumCrossing){span->time[index], span->angle[index], span->momentum[index],
                              span->other_momentum[index], span->energy_error[index]};
}

PendulumCrossing series_get(const Series *series, size_t index)
{
    SeriesIter iter = series_iter(series, index, index + 1);
    SeriesSpan span;
    return series_iter_next(&iter, &span) ? series_span_get(&span, 0) : (PendulumCrossing){0};
}
