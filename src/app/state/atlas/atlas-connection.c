#include "app/state/atlas/atlas-connection.h"
#include "base/failure.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

struct DpAtlasConnection {
    char *path;
    gboolean may_create;
    Atlas *atlas;
    gboolean writable;
    GStatBuf opened;
};

DpAtlasConnection *dp_atlas_connection_new(const char *path, gboolean may_create)
{
    DpAtlasConnection *volume = g_new0(DpAtlasConnection, 1);
    volume->path = g_strdup(path);
    volume->may_create = may_create;
    return volume;
}

void dp_atlas_connection_free(DpAtlasConnection *volume)
{
    g_clear_pointer(&volume->atlas, atlas_close);
    g_free(volume->path);
    g_free(volume);
}

void dp_catalogue_free(DpCatalogue *catalogue)
{
    g_clear_pointer(&catalogue->records, g_array_unref);
    g_ptr_array_unref(catalogue->notes);
    g_free(catalogue);
}

static DpCatalogue *read_catalogue(Atlas *atlas, GError **error)
{
    g_autoptr(DpCatalogue) catalogue = g_new(DpCatalogue, 1);
    catalogue->notes = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    GArray *records = catalogue->records = atlas_list_trajectories(atlas, 0, error);
    if (!records)
        return NULL;
    for (guint i = 0; i <= records->len; i++) {
        gint64 id = i < records->len ? g_array_index(records, AtlasTrajectory, i).id : 0;
        GHashTable *notes = atlas_read_notes(atlas, id, error);
        if (!notes)
            return NULL;
        g_ptr_array_add(catalogue->notes, notes);
    }
    return g_steal_pointer(&catalogue);
}

static void adopt(DpAtlasConnection *volume, Atlas *atlas, gboolean writable)
{
    g_clear_pointer(&volume->atlas, atlas_close);
    volume->atlas = atlas;
    volume->writable = writable;
    g_stat(volume->path, &volume->opened);
}

static Atlas *open_for_writing(DpAtlasConnection *volume, GError **error)
{
    if (!volume->may_create)
        return atlas_open(volume->path, ATLAS_WRITE, error);

    g_autofree char *folder = g_path_get_dirname(volume->path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return atlas_open(volume->path, ATLAS_CREATE, error);
    int cause = errno;
    g_autofree char *name = g_filename_display_name(folder);
    fail(error, FAILURE_FAILED, _("The folder %s cannot be made: %s"), name, g_strerror(cause));
    return NULL;
}

DpCatalogue *dp_atlas_connection_open(DpAtlasConnection *volume, GError **obstacle, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Atlas) atlas = open_for_writing(volume, &refusal);
    if (!atlas)
        atlas = atlas_open(volume->path, ATLAS_READ, NULL);
    if (!atlas) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return NULL;
    }

    DpCatalogue *catalogue = read_catalogue(atlas, error);
    if (catalogue) {
        adopt(volume, g_steal_pointer(&atlas), !refusal);
        *obstacle = g_steal_pointer(&refusal);
    }
    return catalogue;
}

/* What is written to a deleted file would be lost without a word. */
static gboolean check_in_place(DpAtlasConnection *volume, GError **error)
{
    GStatBuf now;
    if (g_stat(volume->path, &now) == 0 && now.st_ino == volume->opened.st_ino &&
        now.st_dev == volume->opened.st_dev)
        return TRUE;
    g_autofree char *name = g_filename_display_name(volume->path);
    return fail(error, FAILURE_FAILED, _("%s has been moved, replaced or deleted"), name);
}

static gboolean make_writable(DpAtlasConnection *volume, GError **error)
{
    if (volume->atlas && !check_in_place(volume, error))
        return FALSE;
    if (volume->writable)
        return TRUE;

    g_autoptr(Atlas) atlas = open_for_writing(volume, error);
    g_autoptr(DpCatalogue) sound = atlas ? read_catalogue(atlas, error) : NULL;
    if (sound)
        adopt(volume, g_steal_pointer(&atlas), TRUE);
    return sound != NULL;
}

/* `stored` must be cleared afterwards. */
static gboolean find(DpAtlasConnection *volume, const AtlasTrajectory *record,
                     AtlasTrajectory *stored, GError **error)
{
    if (!atlas_find_twin(volume->atlas, record, stored, error))
        return FALSE;
    if (stored->id &&
        stored->progress.checkpoint.crossings >= record->progress.checkpoint.crossings)
        return TRUE;
    g_autofree char *name = g_filename_display_name(volume->path);
    return fail(error, FAILURE_FAILED, _("%s no longer holds all of trajectory “%s”"), name,
                record->name);
}

gboolean dp_atlas_connection_read(DpAtlasConnection *volume, const AtlasTrajectory *record,
                                  Series *points, size_t count, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    return find(volume, record, &stored, error) &&
           atlas_read_points(volume->atlas, stored.id, series_count(points), count, points, error);
}

GArray *dp_atlas_connection_sample(DpAtlasConnection *volume, const AtlasTrajectory *record,
                                   guint limit, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    return find(volume, record, &stored, error)
               ? atlas_sample_map(volume->atlas, stored.map, limit, error)
               : NULL;
}

/* `before` may be NULL. */
static gboolean write_notes(Atlas *atlas, gint64 id, GHashTable *before, GHashTable *after,
                            GError **error)
{
    GHashTable *tables[] = {after, before};
    for (size_t i = 0; i < G_N_ELEMENTS(tables) && tables[i]; i++) {
        GHashTableIter iter;
        g_hash_table_iter_init(&iter, tables[i]);
        for (gpointer key; g_hash_table_iter_next(&iter, &key, NULL);) {
            const char *text = g_hash_table_lookup(after, key);
            gboolean is_due =
                tables[i] == before
                    ? !text
                    : !before || g_strcmp0(text, g_hash_table_lookup(before, key)) != 0;
            if (is_due && !atlas_set_note(atlas, id, key, text, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* `points` may be NULL. */
static gboolean write_page(Atlas *atlas, const DpChange *change, const Series *points,
                           GError **error)
{
    const DpSnapshot *page = change->after;
    AtlasTrajectory record = page->record;
    if (!atlas_add_trajectory(atlas, &record, error))
        return FALSE;
    record.position = page->record.position;
    if (!points && !change->before) /* the next opening computes them anew */
        record.wanted = MAX(record.wanted, record.progress.checkpoint.crossings);
    return atlas_update_trajectory(atlas, &record, error) &&
           (!points ||
            atlas_append_series(atlas, record.id, points, &page->record.progress, error)) &&
           write_notes(atlas, record.id, change->before ? change->before->notes : NULL, page->notes,
                       error);
}

static gboolean remove_page(Atlas *atlas, const DpSnapshot *page, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    return atlas_find_twin(atlas, &page->record, &stored, error) &&
           (!stored.id || atlas_remove_trajectory(atlas, stored.id, error));
}

static gboolean finish_draft(Atlas *atlas, const DpChangeSet *draft, GError **error)
{
    return write_notes(atlas, 0, draft->notes_before, draft->notes_after, error) &&
           atlas_commit(atlas, error);
}

gboolean dp_atlas_connection_write(DpAtlasConnection *volume, const DpChangeSet *draft,
                                   GError **error)
{
    if (!make_writable(volume, error))
        return FALSE;
    for (guint i = 0; i < draft->changes->len; i++) {
        const DpChange *change = &g_array_index(draft->changes, DpChange, i);
        if (change->after ? !write_page(volume->atlas, change, change->after->points, error)
                          : !remove_page(volume->atlas, change->before, error))
            return FALSE;
    }
    return finish_draft(volume->atlas, draft, error);
}

gboolean dp_atlas_connection_copy(DpAtlasConnection *volume, const char *path, GError **error)
{
    return atlas_save_copy(volume->atlas, path, error);
}

/* NULL if they cannot be read. */
static Series *get_points(DpAtlasConnection *volume, const DpSnapshot *page)
{
    if (page->points)
        return series_ref(page->points);
    g_autoptr(Series) points = series_new();
    size_t count = page->record.progress.checkpoint.crossings;
    return dp_atlas_connection_read(volume, &page->record, points, count, NULL)
               ? g_steal_pointer(&points)
               : NULL;
}

static gboolean write_whole(DpAtlasConnection *volume, const DpChangeSet *draft, Atlas *target,
                            guint *unread, GError **error)
{
    for (guint i = 0; i < draft->changes->len; i++) {
        const DpChange *change = &g_array_index(draft->changes, DpChange, i);
        g_autoptr(Series) points = get_points(volume, change->after);
        *unread += !points;
        if (!write_page(target, change, points, error))
            return FALSE;
    }
    return finish_draft(target, draft, error);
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
static gboolean write_elsewhere(DpAtlasConnection *volume, const DpChangeSet *draft,
                                const char *path, guint *unread, GError **error)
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
    gboolean written = scratch && write_whole(volume, draft, scratch, unread, error) &&
                       atlas_save_copy(scratch, path, error);
    g_clear_pointer(&scratch, atlas_close);
    remove_folder(folder);
    return written;
}

gboolean dp_atlas_connection_move(DpAtlasConnection *volume, const DpChangeSet *draft,
                                  const char *path, guint *unread, GError **error)
{
    Atlas *atlas = write_elsewhere(volume, draft, path, unread, error)
                       ? atlas_open(path, ATLAS_WRITE, error)
                       : NULL;
    if (!atlas)
        return FALSE;
    g_free(volume->path);
    volume->path = g_strdup(path);
    adopt(volume, atlas, TRUE);
    return TRUE;
}
