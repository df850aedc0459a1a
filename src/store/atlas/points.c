/* The chunks that hold the points. */
#include "store/atlas/atlas-private.h"

#include <math.h>
#include <string.h>

enum {
    CHUNK_POINTS = 1024,
    /* A shorter last chunk is written again with the next points, so that slow growth leaves no
     * tiny chunks and costs a bounded amount. */
    SMALL_CHUNK_POINTS = 128,
    SAMPLED_TRAJECTORIES = 256,
};

typedef struct {
    guint64 first; /* the index of its first point */
    size_t count;
    PendulumCrossing points[CHUNK_POINTS];
} Chunk;

static gboolean decode_chunk(const Query *query, Chunk *chunk)
{
    chunk->first = (guint64)sqlite3_column_int64(query->row, 0);
    chunk->count = (size_t)sqlite3_column_bytes(query->row, 2) / POINT_SIZE;
    size_t size = chunk->count * POINT_SIZE;
    const guint8 *bytes = query_blob(query, 2, size);
    if (!bytes || chunk->count > CHUNK_POINTS ||
        blob_checksum(bytes, size) != sqlite3_column_int64(query->row, 1))
        return FALSE;
    for (size_t i = 0; i < chunk->count; i++)
        chunk->points[i] = blob_read_point(bytes + i * POINT_SIZE);
    return TRUE;
}

static gboolean fail_with_lost_points(Atlas *atlas, gint64 trajectory, GError **error)
{
    if (atlas->is_writer && !atlas_check_unchanged(atlas, error))
        return FALSE;
    g_auto(Query) query = query_start(atlas, "SELECT name, energy FROM trajectory WHERE id = ?",
                                      VALUES(INTEGER(trajectory)));
    if (!query_next(&query))
        return query_check(&query, error) && atlas_fail_changed(atlas, error);
    g_autofree char *name = query_copy_text(&query, 0);
    char energy[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(energy, sizeof energy, "%.12g", sqlite3_column_double(query.row, 1));
    return atlas_fail(atlas, error, ATLAS_ERROR_DAMAGED,
                      "is damaged: some points of trajectory “%s” at energy %s are missing or fail "
                      "their checksum",
                      name, energy);
}

/* The chunk that holds a point. One query for each lets a writer commit in between. */
static gboolean read_chunk(Atlas *atlas, gint64 trajectory, guint64 index, Chunk *chunk,
                           GError **error)
{
    g_auto(Query) query =
        query_start(atlas,
                    "SELECT first, checksum, data FROM chunk WHERE trajectory = ? AND first <= ?"
                    " ORDER BY first DESC LIMIT 1",
                    VALUES(INTEGER(trajectory), INTEGER(index)));
    gboolean found = query_next(&query);
    if (found && decode_chunk(&query, chunk) && chunk->first <= index &&
        index - chunk->first < chunk->count)
        return TRUE;
    if ((query.status & 0xFF) == SQLITE_CORRUPT || query_check(&query, error))
        fail_with_lost_points(atlas, trajectory, error);
    return FALSE;
}

static gboolean write_chunk(Atlas *atlas, gint64 trajectory, const Chunk *chunk, GError **error)
{
    size_t size = chunk->count * POINT_SIZE;
    g_autofree guint8 *bytes = g_malloc(size);
    for (size_t i = 0; i < chunk->count; i++)
        blob_write_point(bytes + i * POINT_SIZE, &chunk->points[i]);
    return atlas_change(atlas, "REPLACE INTO chunk VALUES (?, ?, ?, ?)",
                        VALUES(INTEGER(trajectory), INTEGER(chunk->first),
                               INTEGER(blob_checksum(bytes, size)), BLOB(bytes, size)),
                        error);
}

/* `crossings` may be NULL. */
gboolean atlas_read_crossings(Atlas *atlas, gint64 trajectory, guint64 from, size_t count,
                              PendulumCrossing *crossings, GError **error)
{
    g_autofree Chunk *chunk = g_new(Chunk, 1);
    GError *cause = NULL;
    for (size_t done = 0;
         done < count && read_chunk(atlas, trajectory, from + done, chunk, &cause);) {
        size_t skipped = from + done - chunk->first;
        size_t taken = MIN(chunk->count - skipped, count - done);
        if (crossings)
            memcpy(crossings + done, chunk->points + skipped, taken * sizeof *crossings);
        done += taken;
    }
    return atlas_end_read(atlas, trajectory, cause, error);
}

gboolean atlas_check_points(Atlas *atlas, const AtlasTrajectory *trajectory, guint64 from,
                            GError **error)
{
    guint64 end = trajectory->progress.checkpoint.crossings;
    return from >= end ||
           atlas_read_crossings(atlas, trajectory->id, from, end - from, NULL, error);
}

gboolean atlas_salvage_points(Atlas *atlas, const AtlasTrajectory *trajectory, Series *series,
                              GError **error)
{
    g_autofree Chunk *chunk = g_new(Chunk, 1);
    g_auto(Query) query =
        query_start(atlas, "SELECT first FROM chunk WHERE trajectory = ? ORDER BY first",
                    VALUES(INTEGER(trajectory->id)));
    while (query_next(&query)) {
        g_autoptr(GError) cause = NULL;
        if (read_chunk(atlas, trajectory->id, (guint64)sqlite3_column_int64(query.row, 0), chunk,
                       &cause)) {
            series_append(series, chunk->points, chunk->count);
        } else if (!g_error_matches(cause, ATLAS_ERROR, ATLAS_ERROR_DAMAGED)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return (query.status & 0xFF) == SQLITE_CORRUPT || query_check(&query, error);
}

gboolean atlas_read_points(Atlas *atlas, gint64 trajectory, guint64 from, guint64 to,
                           Series *series, GError **error)
{
    g_autofree PendulumCrossing *slice = g_new(PendulumCrossing, MIN(to, ATLAS_SLICE));
    for (; from < to; from += ATLAS_SLICE) {
        size_t count = MIN(to - from, ATLAS_SLICE);
        if (!atlas_read_crossings(atlas, trajectory, from, count, slice, error))
            return FALSE;
        series_append(series, slice, count);
    }
    return TRUE;
}

typedef struct {
    gint64 id;
    guint64 points;
    Color color;
} VisibleTrajectory;

static GArray *list_visible(Atlas *atlas, gint64 map, GError **error)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(VisibleTrajectory));
    g_auto(Query) query =
        query_start(atlas,
                    "SELECT id, points, color & 0xFFFFFF FROM trajectory WHERE"
                    " map = ? AND points > 0 AND NOT hidden ORDER BY position, id",
                    VALUES(INTEGER(map)));
    while (query_next(&query)) {
        VisibleTrajectory trajectory = {sqlite3_column_int64(query.row, 0),
                                        (guint64)sqlite3_column_int64(query.row, 1),
                                        (Color)sqlite3_column_int(query.row, 2)};
        g_array_append_val(list, trajectory);
    }
    return query_check(&query, error) ? g_steal_pointer(&list) : NULL;
}

/* The first points of a trajectory already spread over all that it visits soon. */
GArray *atlas_sample_map(Atlas *atlas, gint64 map, guint limit, GError **error)
{
    g_autoptr(GArray) visible = list_visible(atlas, map, error);
    if (!visible)
        return NULL;
    g_autoptr(GArray) dots = g_array_new(FALSE, FALSE, sizeof(AtlasDot));
    size_t count = MIN(visible->len, MIN(limit, SAMPLED_TRAJECTORIES));
    for (size_t i = 0; i < count; i++) {
        const VisibleTrajectory *trajectory =
            &g_array_index(visible, VisibleTrajectory, i * visible->len / count);
        guint64 share = MIN(trajectory->points, (limit - dots->len) / (count - i));
        g_autoptr(Series) series = series_new();
        if (!atlas_read_points(atlas, trajectory->id, 0, share, series, error))
            return NULL;
        SeriesIter iter = series_iter(series, 0, share);
        for (SeriesSpan span; series_iter_next(&iter, &span);) {
            for (size_t j = 0; j < span.count; j++) {
                AtlasDot dot = {{span.angle[j], span.momentum[j]}, trajectory->color};
                g_array_append_val(dots, dot);
            }
        }
    }
    return g_steal_pointer(&dots);
}

/* Adds points to the end of one trajectory. */
typedef struct {
    Atlas *atlas;
    gint64 trajectory;
    guint64 stored; /* before any were added */
    double stored_time;
    Chunk *chunk; /* being filled; NULL until the first point */
} Appender;

static void appender_clear(Appender *appender)
{
    g_free(appender->chunk);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Appender, appender_clear)

static gboolean appender_begin(Appender *appender, GError **error)
{
    g_auto(Query) query =
        query_start(appender->atlas, "SELECT points, checkpoint FROM trajectory WHERE id = ?",
                    VALUES(INTEGER(appender->trajectory)));
    if (!query_next(&query))
        return query_check(&query, error) &&
               atlas_fail(appender->atlas, error, ATLAS_ERROR_FAILED, "has no such trajectory");

    appender->stored = (guint64)sqlite3_column_int64(query.row, 0);
    const guint8 *bytes = query_blob(&query, 1, CHECKPOINT_SIZE);
    PendulumCheckpoint checkpoint;
    if (bytes && blob_read_checkpoint(bytes, &checkpoint))
        appender->stored_time = checkpoint.time;
    return TRUE;
}

static gboolean appender_reopen_last_chunk(Appender *appender, GError **error)
{
    Chunk *chunk = appender->chunk = g_new(Chunk, 1);
    chunk->first = appender->stored;
    chunk->count = 0;
    gint64 is_small;
    return atlas_query_integer(appender->atlas,
                               "SELECT count(*) FROM chunk WHERE trajectory = ? AND first > ? - ?",
                               VALUES(INTEGER(appender->trajectory), INTEGER(appender->stored),
                                      INTEGER(SMALL_CHUNK_POINTS)),
                               &is_small, error) &&
           (!is_small ||
            read_chunk(appender->atlas, appender->trajectory, appender->stored - 1, chunk, error));
}

static gboolean appender_add(Appender *appender, PendulumCrossing point, GError **error)
{
    if (!appender->chunk && !appender_reopen_last_chunk(appender, error))
        return FALSE;
    Chunk *chunk = appender->chunk;
    if (chunk->count == CHUNK_POINTS) {
        if (!write_chunk(appender->atlas, appender->trajectory, chunk, error))
            return FALSE;
        chunk->first += chunk->count;
        chunk->count = 0;
    }
    chunk->points[chunk->count++] = point;
    return TRUE;
}

static gboolean appender_end(Appender *appender, const AtlasProgress *progress, GError **error)
{
    const PendulumCheckpoint *checkpoint = &progress->checkpoint;
    if (checkpoint->crossings < appender->stored ||
        (checkpoint->crossings == appender->stored && checkpoint->time < appender->stored_time))
        return TRUE;
    if (appender->chunk &&
        !write_chunk(appender->atlas, appender->trajectory, appender->chunk, error))
        return FALSE;

    guint8 bytes[CHECKPOINT_SIZE];
    blob_write_checkpoint(bytes, checkpoint);
    double worst = isnan(progress->worst_energy_error) ? INFINITY : progress->worst_energy_error;
    return atlas_change(appender->atlas,
                        "UPDATE trajectory SET points = ?, outcome = ?,"
                        " worst_energy_error = max(worst_energy_error, ?),"
                        " checkpoint = CASE WHEN method != 'imported' THEN ? END WHERE id = ?",
                        VALUES(INTEGER(checkpoint->crossings),
                               TEXT(atlas_outcome_name(progress->outcome)), REAL(worst),
                               BLOB(bytes, sizeof bytes), INTEGER(appender->trajectory)),
                        error);
}

static gboolean fail_with_gap(const Atlas *atlas, GError **error)
{
    return atlas_fail(atlas, error, ATLAS_ERROR_FAILED, "cannot take points that leave a gap");
}

static gboolean add_crossings(Appender *appender, const PendulumCrossing *crossings, size_t count,
                              guint64 end, GError **error)
{
    if (count > end || end - count > appender->stored)
        return fail_with_gap(appender->atlas, error);
    for (guint64 index = appender->stored; index < end; index++) {
        if (!appender_add(appender, crossings[index - (end - count)], error))
            return FALSE;
    }
    return TRUE;
}

gboolean atlas_append(Atlas *atlas, gint64 trajectory, const PendulumCrossing *crossings,
                      size_t count, const AtlasProgress *progress, GError **error)
{
    g_auto(Appender) appender = {atlas, trajectory};
    guint64 end = progress->checkpoint.crossings;
    return atlas_end_change(atlas, appender_begin(&appender, error) &&
                                       add_crossings(&appender, crossings, count, end, error) &&
                                       appender_end(&appender, progress, error));
}

static gboolean add_series(Appender *appender, const Series *series, guint64 end, GError **error)
{
    if (end <= appender->stored)
        return TRUE;
    if (end > series_count(series))
        return fail_with_gap(appender->atlas, error);
    SeriesIter iter = series_iter(series, appender->stored, end);
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (!appender_add(appender, series_span_get(&span, i), error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean atlas_append_series(Atlas *atlas, gint64 trajectory, const Series *series,
                             const AtlasProgress *progress, GError **error)
{
    g_auto(Appender) appender = {atlas, trajectory};
    guint64 end = progress->checkpoint.crossings;
    return atlas_end_change(atlas, appender_begin(&appender, error) &&
                                       add_series(&appender, series, end, error) &&
                                       appender_end(&appender, progress, error));
}
