/* Notices what is done to the file past its locks: a copy over it, a move, another tool's edit.
 *
 * SQLite trusts its cache for as long as a counter in the header stays the same, and within a
 * transaction does not look at all. It would write our pages among those of the other file.
 * A stamp is of the contents, since `touch` and network file systems move a file's times. */
#include "store/atlas/atlas-private.h"

#include <string.h>
#include <unistd.h>

enum {
    /* The start of the file has the root of every table, and its end the latest points. */
    SAMPLE_SIZE = 64 * 1024,
    JOURNAL_MODE_OFFSET = 18,
    WAL_MODE = 2,
    COUNTER_OFFSET = 24,
};

guint32 stamp_field(const Stamp *stamp, size_t offset)
{
    guint32 field;
    memcpy(&field, stamp->header + offset, sizeof field);
    return GUINT32_FROM_BE(field);
}

gboolean stamp_is_wal(const Stamp *stamp)
{
    return stamp->header[JOURNAL_MODE_OFFSET] == WAL_MODE;
}

Stamp stamp_read(const Atlas *atlas)
{
    int descriptor = locks_descriptor(atlas);
    Stamp stamp = {0};
    fstat(descriptor, &stamp.status);
    g_autofree guint8 *bytes = g_malloc0(2 * (size_t)SAMPLE_SIZE);
    if (pread(descriptor, bytes, SAMPLE_SIZE, 0) > 0 &&
        pread(descriptor, bytes + SAMPLE_SIZE, SAMPLE_SIZE,
              MAX(stamp.status.st_size - SAMPLE_SIZE, 0)) > 0)
        stamp.checksum = blob_checksum(bytes, 2 * (size_t)SAMPLE_SIZE);
    memcpy(stamp.header, bytes, sizeof stamp.header);
    return stamp;
}

/* Whether the transaction has outgrown the cache, and so has itself begun to alter the file. */
static gboolean has_spilled(const Atlas *atlas, gboolean reset)
{
    int pages = 0, unused;
    sqlite3_db_status(atlas->database, SQLITE_DBSTATUS_CACHE_SPILL, &pages, &unused, reset);
    return pages > 0;
}

/* It follows the commits of other connections. */
static gint64 read_data_version(Atlas *atlas)
{
    gint64 version;
    atlas_query_integer(atlas, "PRAGMA data_version", NULL, &version, NULL);
    return version;
}

static void keep(Atlas *atlas, const Stamp *stamp)
{
    atlas->stamp = *stamp;
    atlas->cached_at = stamp->status.st_ctim;
    atlas->spilled_size = 0;
    has_spilled(atlas, TRUE);
}

void atlas_take_stamp(Atlas *atlas)
{
    Stamp stamp = stamp_read(atlas);
    keep(atlas, &stamp);
    if (stamp_is_wal(&stamp))
        atlas->data_version = read_data_version(atlas);
}

static gboolean has_same_header(const Stamp *a, const Stamp *b)
{
    return memcmp(a->header, b->header, sizeof a->header) == 0;
}

static gboolean matches_stamp(Atlas *atlas)
{
    const Stamp *then = &atlas->stamp;
    Stamp now = stamp_read(atlas);
    if (stamp_is_wal(then)) /* any reader may move the log into the file */
        return stamp_is_wal(&now) && read_data_version(atlas) == atlas->data_version;
    if (!has_same_header(then, &now))
        return FALSE;
    if (has_spilled(atlas, FALSE)) /* the header is written last, and the file only grows */
        return now.status.st_size >= atlas->spilled_size;
    return now.status.st_size == then->status.st_size && now.checksum == then->checksum;
}

/* From here on nothing of ours may reach the file, not even the old pages of a rollback. */
static void give_up(Atlas *atlas)
{
    atlas->was_changed = TRUE;
    sqlite3_file *journal = NULL;
    sqlite3_file_control(atlas->database, "main", SQLITE_FCNTL_JOURNAL_POINTER, &journal);
    if (journal && journal->pMethods && !stamp_is_wal(&atlas->stamp))
        journal->pMethods->xTruncate(journal, 0);
    locks_set_writer(atlas, FALSE);
}

gboolean atlas_fail_changed(const Atlas *atlas, GError **error)
{
    return atlas_fail(atlas, error, ATLAS_ERROR_CHANGED,
                      "was overwritten or changed by another program while in use");
}

gboolean atlas_check_unchanged(Atlas *atlas, GError **error)
{
    if (!atlas->was_changed && !matches_stamp(atlas))
        give_up(atlas);
    if (atlas->was_changed)
        return atlas_fail_changed(atlas, error);

    struct stat named;
    const struct stat *opened = &atlas->stamp.status;
    return (stat(atlas->path, &named) == 0 && named.st_ino == opened->st_ino &&
            named.st_dev == opened->st_dev) ||
           atlas_fail_with_status(atlas, SQLITE_READONLY_DBMOVED, 0, error);
}

gboolean atlas_renew_stamp(Atlas *atlas, GError **error)
{
    Stamp now = stamp_read(atlas);
    guint32 commits =
        stamp_field(&now, COUNTER_OFFSET) - stamp_field(&atlas->stamp, COUNTER_OFFSET);
    if (!atlas->was_changed && (commits <= 1 || stamp_is_wal(&now))) {
        keep(atlas, &now);
        return TRUE;
    }
    give_up(atlas);
    return atlas_fail_changed(atlas, error);
}

void atlas_note_spill(Atlas *atlas)
{
    struct stat now;
    if (has_spilled(atlas, FALSE) && fstat(locks_descriptor(atlas), &now) == 0)
        atlas->spilled_size = MAX(atlas->spilled_size, now.st_size);
}

void atlas_drop_stale_pages(Atlas *atlas)
{
    struct stat now;
    if (fstat(locks_descriptor(atlas), &now) != 0 ||
        (now.st_ctim.tv_sec == atlas->cached_at.tv_sec &&
         now.st_ctim.tv_nsec == atlas->cached_at.tv_nsec))
        return;
    atlas->cached_at = now.st_ctim;
    sqlite3_db_release_memory(atlas->database);
}
