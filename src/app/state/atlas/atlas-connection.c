#include "app/state/atlas/atlas-connection.h"
#include "base/failure.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum {
    MAX_OPENED_AT_ONCE = 2000 /* trajectories */
};

struct DpAtlasConnection {
    char *path;
    gboolean may_create;
    Atlas *atlas;
    gboolean writable;
    gboolean is_stale;
};

DpAtlasConnection *dp_atlas_connection_new(const char *path, gboolean may_create)
{
    DpAtlasConnection *connection = g_new0(DpAtlasConnection, 1);
    connection->path = g_strdup(path);
    connection->may_create = may_create;
    return connection;
}

void dp_atlas_connection_free(DpAtlasConnection *connection)
{
    g_clear_pointer(&connection->atlas, atlas_close);
    g_free(connection->path);
    g_free(connection);
}

void dp_atlas_contents_free(DpAtlasContents *contents)
{
    g_clear_pointer(&contents->records, g_array_unref);
    g_clear_pointer(&contents->notes, g_hash_table_unref);
    g_free(contents);
}

static DpAtlasContents *read_contents(Atlas *atlas, gboolean is_partial, GError **error)
{
    g_autoptr(DpAtlasContents) contents = g_new0(DpAtlasContents, 1);
    contents->is_partial = is_partial;
    contents->records = is_partial ? g_array_new(FALSE, FALSE, sizeof(AtlasTrajectory))
                                   : atlas_list_trajectories(atlas, 0, error);
    contents->notes = contents->records ? atlas_read_all_notes(atlas, error) : NULL;
    return contents->notes ? g_steal_pointer(&contents) : NULL;
}

static void set_atlas(DpAtlasConnection *connection, Atlas *atlas, gboolean writable)
{
    g_clear_pointer(&connection->atlas, atlas_close);
    connection->atlas = atlas;
    connection->writable = writable;
}

static Atlas *open_for_writing(DpAtlasConnection *connection, GError **error)
{
    if (!connection->may_create)
        return atlas_open(connection->path, ATLAS_WRITE, error);

    g_autofree char *folder = g_path_get_dirname(connection->path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return atlas_open(connection->path, ATLAS_CREATE, error);
    int cause = errno;
    g_autofree char *name = g_filename_display_name(folder);
    fail(error, FAILURE_FAILED, _("The folder %s cannot be made: %s"), name, g_strerror(cause));
    return NULL;
}

DpAtlasContents *dp_atlas_connection_open(DpAtlasConnection *connection, GError **write_error,
                                          GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Atlas) atlas = open_for_writing(connection, &cause);
    if (!atlas)
        atlas = atlas_open(connection->path, ATLAS_READ, NULL);
    if (!atlas) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }

    gint64 count;
    DpAtlasContents *contents = atlas_count_trajectories(atlas, &count, error)
                                    ? read_contents(atlas, count > MAX_OPENED_AT_ONCE, error)
                                    : NULL;
    if (contents) {
        connection->is_stale = contents->is_partial;
        set_atlas(connection, g_steal_pointer(&atlas), !cause);
        *write_error = g_steal_pointer(&cause);
    }
    return contents;
}

gboolean dp_atlas_connection_is_stale(const DpAtlasConnection *connection)
{
    return connection->is_stale;
}

/* NULL if there is none. */
static const AtlasTrajectory *find_lost(const GArray *records, const GPtrArray *expected)
{
    g_autoptr(GHashTable) stored = g_hash_table_new(atlas_trajectory_hash, atlas_trajectory_equal);
    for (guint i = 0; expected->len > 0 && i < records->len; i++)
        g_hash_table_add(stored, &g_array_index(records, AtlasTrajectory, i));
    for (guint i = 0; i < expected->len; i++) {
        const AtlasTrajectory *then = &((const DpSnapshot *)expected->pdata[i])->record;
        const AtlasTrajectory *now = g_hash_table_lookup(stored, then);
        if (!now || now->progress.checkpoint.crossings < then->progress.checkpoint.crossings)
            return then;
    }
    return NULL;
}

DpAtlasContents *dp_atlas_connection_reread(DpAtlasConnection *connection,
                                            const GPtrArray *expected, GError **error)
{
    g_autoptr(GError) change = NULL;
    g_autoptr(Atlas) fresh = NULL;
    if (!atlas_check_unchanged(connection->atlas, &change)) {
        fresh = atlas_open(connection->path, ATLAS_READ, NULL);
        if (!fresh) {
            g_propagate_error(error, g_steal_pointer(&change));
            return NULL;
        }
    }
    g_autoptr(DpAtlasContents) contents =
        read_contents(fresh ? fresh : connection->atlas, FALSE, error);
    if (!contents)
        return NULL;

    const AtlasTrajectory *lost = find_lost(contents->records, expected);
    if (lost) {
        g_autofree char *name = g_filename_display_name(connection->path);
        fail(error, FAILURE_FAILED,
             _("%s was replaced or changed by another program, and no longer holds all of "
               "trajectory “%s”"),
             name, lost->name);
        return NULL;
    }
    if (fresh)
        set_atlas(connection, g_steal_pointer(&fresh), FALSE);
    connection->is_stale = FALSE;
    return g_steal_pointer(&contents);
}

static gboolean check_current(DpAtlasConnection *connection, GError **error)
{
    if (connection->atlas && !atlas_check_unchanged(connection->atlas, error)) {
        connection->is_stale = TRUE;
        return FALSE;
    }
    if (!connection->is_stale)
        return TRUE;
    g_autofree char *name = g_filename_display_name(connection->path);
    return fail(error, FAILURE_FAILED, _("%s has not been read yet"), name);
}

/* Only what has been read is ever written to. */
static gboolean make_writable(DpAtlasConnection *connection, GError **error)
{
    if (!check_current(connection, error))
        return FALSE;
    if (connection->writable)
        return TRUE;

    /* The other program may have saved once more before it let go. */
    g_autoptr(Atlas) atlas = open_for_writing(connection, error);
    if (!atlas || !check_current(connection, error))
        return FALSE;
    connection->is_stale = !connection->atlas;
    set_atlas(connection, g_steal_pointer(&atlas), TRUE);
    return check_current(connection, error);
}

/* `stored` must be cleared afterwards. */
static gboolean find_stored(DpAtlasConnection *connection, const AtlasTrajectory *record,
                            AtlasTrajectory *stored, GError **error)
{
    if (!atlas_find_trajectory(connection->atlas, record, stored, error))
        return FALSE;
    if (stored->id &&
        stored->progress.checkpoint.crossings >= record->progress.checkpoint.crossings)
        return TRUE;
    g_autofree char *name = g_filename_display_name(connection->path);
    return fail(error, FAILURE_FAILED, _("%s no longer holds all of trajectory “%s”"), name,
                record->name);
}

gboolean dp_atlas_connection_read(DpAtlasConnection *connection, const AtlasTrajectory *record,
                                  Series *points, size_t count, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    return find_stored(connection, record, &stored, error) &&
           atlas_read_points(connection->atlas, stored.id, series_count(points), count, points,
                             error);
}

GArray *dp_atlas_connection_sample(DpAtlasConnection *connection, const AtlasTrajectory *record,
                                   guint limit, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    return find_stored(connection, record, &stored, error)
               ? atlas_sample_map(connection->atlas, stored.map, limit, error)
               : NULL;
}

/* `before` and `after` may be NULL. */
static gboolean write_notes(Atlas *atlas, gint64 id, GHashTable *before, GHashTable *after,
                            GError **error)
{
    GHashTable *tables[] = {after, before};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (!tables[i])
            continue;
        GHashTableIter iter;
        g_hash_table_iter_init(&iter, tables[i]);
        for (gpointer key; g_hash_table_iter_next(&iter, &key, NULL);) {
            const char *text = after ? g_hash_table_lookup(after, key) : NULL;
            gboolean has_changed =
                tables[i] == before
                    ? !text
                    : !before || g_strcmp0(text, g_hash_table_lookup(before, key)) != 0;
            if (has_changed && !atlas_set_note(atlas, id, key, text, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* E0 sets a checkpoint's units, so of two copies that differ in it the longer replaces the other.
 */
static gboolean write_points(Atlas *atlas, const DpChange *change, const AtlasTrajectory *stored,
                             const Series *points, GError **error)
{
    const AtlasTrajectory *ours = &change->after->record;
    gboolean is_restarted = change->before && change->before->restarts != change->after->restarts;
    gboolean differs = stored->energy != ours->energy;
    if (differs && !is_restarted &&
        ours->progress.checkpoint.crossings <= stored->progress.checkpoint.crossings)
        return TRUE;
    return (!(differs || is_restarted) ||
            atlas_restart_trajectory(atlas, stored->id, ours->energy, error)) &&
           atlas_append_series(atlas, stored->id, points, &ours->progress, error);
}

/* `points` may be NULL. */
static gboolean write_snapshot(Atlas *atlas, const DpChange *change, const Series *points,
                               GError **error)
{
    const DpSnapshot *snapshot = change->after;
    AtlasTrajectory record = snapshot->record;
    g_auto(AtlasTrajectory) stored = {0};
    if (!atlas_find_trajectory(atlas, &record, &stored, error))
        return FALSE;
    if (!stored.id) {
        stored = record;
        stored.name = NULL;
        if (!atlas_add_trajectory(atlas, &stored, error))
            return FALSE;
    }
    record.id = stored.id;
    if (!points && !change->before) /* the next opening computes them anew */
        record.wanted = MAX(record.wanted, record.progress.checkpoint.crossings);
    return atlas_update_trajectory(atlas, &record, error) &&
           (!points || write_points(atlas, change, &stored, points, error)) &&
           write_notes(atlas, record.id, change->before ? change->before->notes : NULL,
                       snapshot->notes, error);
}

static gboolean remove_snapshot(Atlas *atlas, const DpSnapshot *snapshot, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    return atlas_find_trajectory(atlas, &snapshot->record, &stored, error) &&
           (!stored.id || atlas_remove_trajectory(atlas, stored.id, error));
}

static gboolean commit_changes(Atlas *atlas, const DpChangeSet *changes, GError **error)
{
    return write_notes(atlas, 0, changes->notes_before, changes->notes_after, error) &&
           atlas_commit(atlas, error);
}

gboolean dp_atlas_connection_write(DpAtlasConnection *connection, const DpChangeSet *changes,
                                   GError **error)
{
    if (!make_writable(connection, error))
        return FALSE;
    for (guint i = 0; i < changes->items->len; i++) {
        const DpChange *change = &g_array_index(changes->items, DpChange, i);
        if (change->after ? !write_snapshot(connection->atlas, change, change->after->points, error)
                          : !remove_snapshot(connection->atlas, change->before, error))
            return FALSE;
    }
    return commit_changes(connection->atlas, changes, error);
}

gboolean dp_atlas_connection_copy(DpAtlasConnection *connection, const char *path, GError **error)
{
    g_assert(connection->writable);
    return atlas_save_copy(connection->atlas, path, error);
}

/* NULL if they cannot be read. */
static Series *get_points(DpAtlasConnection *connection, const DpSnapshot *snapshot)
{
    if (snapshot->points)
        return series_ref(snapshot->points);
    g_autoptr(Series) points = series_new();
    size_t count = snapshot->record.progress.checkpoint.crossings;
    return dp_atlas_connection_read(connection, &snapshot->record, points, count, NULL)
               ? g_steal_pointer(&points)
               : NULL;
}

static gboolean write_whole(DpAtlasConnection *connection, const DpChangeSet *changes,
                            Atlas *target, GPtrArray *unread, GError **error)
{
    g_assert(changes->whole);
    for (guint i = 0; i < changes->items->len; i++) {
        const DpChange *change = &g_array_index(changes->items, DpChange, i);
        g_autoptr(Series) points = get_points(connection, change->after);
        if (!points)
            g_ptr_array_add(unread, change->after->trajectory);
        if (!write_snapshot(target, change, points, error))
            return FALSE;
    }
    return commit_changes(target, changes, error);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

/* By way of a scratch atlas, so that the file appears whole or not at all. */
static gboolean write_elsewhere(DpAtlasConnection *connection, const DpChangeSet *changes,
                                const char *path, GPtrArray *unread, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = g_build_filename(parent, ".saving-XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        int cause = errno;
        g_autofree char *name = g_filename_display_name(parent);
        return fail(error, FAILURE_FAILED, _("Nothing can be written in %s: %s"), name,
                    g_strerror(cause));
    }

    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *scratch_path = g_build_filename(folder, name, NULL);
    Atlas *scratch = atlas_open(scratch_path, ATLAS_CREATE, error);
    gboolean written = scratch && write_whole(connection, changes, scratch, unread, error) &&
                       atlas_save_copy(scratch, path, error);
    g_clear_pointer(&scratch, atlas_close);
    remove_folder(folder);
    return written;
}

gboolean dp_atlas_connection_move(DpAtlasConnection *connection, const DpChangeSet *changes,
                                  const char *path, GPtrArray *unread, GError **error)
{
    Atlas *atlas = write_elsewhere(connection, changes, path, unread, error)
                       ? atlas_open(path, ATLAS_WRITE, error)
                       : NULL;
    if (!atlas)
        return FALSE;
    g_free(connection->path);
    connection->path = g_strdup(path);
    connection->is_stale = FALSE;
    set_atlas(connection, atlas, TRUE);
    return TRUE;
}
