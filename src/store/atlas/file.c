/* Making, opening and copying the file.
 *
 * It keeps a rollback journal, because SQLite's write-ahead log needs shared memory, which network
 * file systems lack, and a writable folder even for reading. */
#include "store/atlas/atlas-private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define APPLICATION_ID 1146110324 /* "DPAt" */

enum {
    FORMAT_OFFSET = 60,
    APPLICATION_ID_OFFSET = 68,
    BUSY_TIMEOUT = 60000, /* ms */
};

/* Format 1, which every atlas begins in. */
static const char SCHEMA[] =
    "PRAGMA page_size = 4096;"
    "BEGIN;"
    "CREATE TABLE map (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, system TEXT NOT NULL, section TEXT NOT NULL,\n"
    "  mass1 REAL, mass2 REAL, length1 REAL, length2 REAL, gravity REAL, energy REAL NOT NULL);"
    "CREATE INDEX map_energy ON map (energy);"
    "CREATE TABLE trajectory (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, map INTEGER NOT NULL REFERENCES map,\n"
    "  position INTEGER NOT NULL, energy REAL NOT NULL, method TEXT NOT NULL,\n"
    "  step REAL NOT NULL, tolerance REAL NOT NULL, start BLOB NOT NULL,\n"
    "  start_angle REAL, start_momentum REAL, numerics INTEGER NOT NULL,\n"
    "  fingerprint INTEGER NOT NULL, job INTEGER NOT NULL, job_number INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL, color INTEGER NOT NULL, hidden INTEGER NOT NULL,\n"
    "  wanted INTEGER NOT NULL, points INTEGER NOT NULL DEFAULT 0,\n"
    "  outcome TEXT NOT NULL DEFAULT 'running', worst_energy_error REAL NOT NULL DEFAULT 0,\n"
    "  checkpoint BLOB,\n"
    "  UNIQUE (map, start, method, step, tolerance, numerics, fingerprint));"
    "CREATE INDEX trajectory_position ON trajectory (position);"
    "CREATE TABLE chunk (\n"
    "  trajectory INTEGER NOT NULL REFERENCES trajectory, first INTEGER NOT NULL,\n"
    "  checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (trajectory, first));"
    "CREATE TABLE note (\n"
    "  trajectory INTEGER NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL,\n"
    "  UNIQUE (trajectory, key));"
    "CREATE TABLE shard (\n"
    "  job INTEGER NOT NULL, parts INTEGER NOT NULL, part INTEGER NOT NULL,\n"
    "  PRIMARY KEY (job, parts, part)) WITHOUT ROWID;"
    "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID) "; PRAGMA user_version = 1; COMMIT";

/* EXTRA also syncs the folder once the journal is gone, which is what makes a commit final. Changes
 * stay in memory up to 32 MB, since readers are locked out from the first that spills. SQLite takes
 * the lowest 8 bits of that size for on or off, so it is told again. */
static const char WRITER_SETTINGS[] = "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF;"
                                      "PRAGMA cache_spill = 8192; PRAGMA cache_spill = ON";

static Atlas *atlas_new(const char *path)
{
    Atlas *atlas = g_new(Atlas, 1);
    *atlas = (Atlas){
        .path = g_strdup(path),
        .name = g_filename_display_name(path),
        .statements = g_hash_table_new(NULL, NULL),
    };
    return atlas;
}

void atlas_close(Atlas *atlas)
{
    if (atlas->is_writer)
        atlas_roll_back(atlas);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, atlas->statements);
    for (gpointer statement; g_hash_table_iter_next(&iter, NULL, &statement);)
        sqlite3_finalize(statement);
    g_hash_table_unref(atlas->statements);
    sqlite3_close(atlas->database);
    g_clear_pointer(&atlas->listed, g_hash_table_unref);
    g_free(atlas->path);
    g_free(atlas->name);
    g_free(atlas);
}

const char *atlas_path(const Atlas *atlas)
{
    return atlas->path;
}

static gboolean check_status(const Atlas *atlas, int status, GError **error)
{
    return status == SQLITE_OK || atlas_fail_with_status(atlas, status, errno, error);
}

static gboolean run_script(Atlas *atlas, const char *sql, GError **error)
{
    errno = 0;
    return check_status(atlas, sqlite3_exec(atlas->database, sql, NULL, NULL, NULL), error);
}

/* Reads and changes nothing yet. A reader opens it for writing too, where it may, to roll back
 * what a killed writer left half done. */
static gboolean connect_to(Atlas *atlas, const char *path, const char *parameters, GError **error)
{
    /* SQLite gives a meaning to names such as ":memory:". */
    g_autofree char *escaped = g_uri_escape_string(path, NULL, FALSE);
    g_autofree char *uri =
        g_strconcat("file:", g_path_is_absolute(path) ? "" : "./", escaped, parameters, NULL);
    int status = sqlite3_open_v2(uri, &atlas->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI,
                                 locks_vfs_name());
    if (!check_status(atlas, status, error))
        return FALSE;

    sqlite3_extended_result_codes(atlas->database, TRUE);
    sqlite3_busy_timeout(atlas->database, BUSY_TIMEOUT);
    /* A file from elsewhere must not get to run SQL of its own. */
    sqlite3_db_config(atlas->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(atlas->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(atlas->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return TRUE;
}

sqlite3_file *atlas_file(const Atlas *atlas)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(atlas->database, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return file;
}

static gboolean check_format(const Atlas *atlas, guint32 format, GError **error)
{
    if (format > ATLAS_LATEST_FORMAT)
        return atlas_fail(
            atlas, error, ATLAS_ERROR_NEWER,
            "has format %u, but this version reads up to format %d; use a newer version", format,
            ATLAS_LATEST_FORMAT);
    return format > 0 || atlas_fail_damaged(atlas, "it names no format", error);
}

/* Before any SQL, which might replay the journal of another program's database. */
static gboolean check_header(const Atlas *atlas, const Stamp *stamp, GError **error)
{
    static const char MAGIC[] = "SQLite format 3";
    gboolean is_sqlite = memcmp(stamp->header, MAGIC, sizeof MAGIC) == 0;
    if (is_sqlite && (size_t)stamp->status.st_size < sizeof stamp->header)
        return atlas_fail_damaged(atlas, "it ends within its header", error);
    if (!is_sqlite || stamp_field(stamp, APPLICATION_ID_OFFSET) != APPLICATION_ID)
        return atlas_fail(atlas, error, ATLAS_ERROR_FOREIGN, "is not an atlas");
    return check_format(atlas, stamp_field(stamp, FORMAT_OFFSET), error);
}

/* SQLite notices missing pages, but takes the missing end of the last one for zeros. In WAL mode
 * the latest pages, the header among them, may be in the log alone. */
static gboolean check_pages(Atlas *atlas, GError **error)
{
    g_auto(Query) query = query_start(atlas,
                                      "SELECT page_count, page_size, user_version FROM"
                                      " pragma_page_count, pragma_page_size, pragma_user_version,"
                                      " sqlite_master",
                                      NULL);
    if (!query_next(&query))
        return query_check(&query, error) && atlas_fail_damaged(atlas, "it has no tables", error);

    Stamp stamp = stamp_read(atlas);
    gint64 size = stamp.status.st_size, page_size = sqlite3_column_int64(query.row, 1);
    if (stamp_is_wal(&stamp) ? size % page_size != 0
                             : size < sqlite3_column_int64(query.row, 0) * page_size)
        return atlas_fail_damaged(atlas, "its last page is incomplete", error);
    return check_format(atlas, (guint32)sqlite3_column_int(query.row, 2), error);
}

/* Journals and logs go there. Sets errno. */
static gboolean folder_is_writable(const Atlas *atlas)
{
    g_autofree char *folder = g_path_get_dirname(sqlite3_db_filename(atlas->database, "main"));
    return access(folder, W_OK) == 0;
}

/* The lock belongs to the descriptor, so it ends with the program and leaves nothing stale. */
static gboolean lock_for_writing(Atlas *atlas, GError **error)
{
    if (!folder_is_writable(atlas) || access(atlas->path, W_OK) != 0)
        return atlas_fail_with_errno(atlas, errno, error);
    if (locks_set_writer(atlas, TRUE))
        return TRUE;
    if (errno == EAGAIN || errno == EACCES)
        return atlas_fail(atlas, error, ATLAS_ERROR_BUSY,
                          "is in use by another program; close that one, or use another file");
    return atlas_fail(atlas, error, ATLAS_ERROR_FAILED, "cannot be locked: %s", g_strerror(errno));
}

static gboolean is_absent(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 && errno == ENOENT;
}

/* In WAL mode SQLite makes a log even to read. Where there is none and can be none, the file is
 * all there is. */
static gboolean do_without_log(Atlas *atlas, GError **error)
{
    if (folder_is_writable(atlas) ||
        !is_absent(sqlite3_filename_wal(sqlite3_db_filename(atlas->database, "main"))))
        return TRUE;
    sqlite3_close(g_steal_pointer(&atlas->database));
    return connect_to(atlas, atlas->path, "?immutable=1", error);
}

static gboolean open_file(Atlas *atlas, gboolean writing, GError **error)
{
    struct stat status;
    if (stat(atlas->path, &status) != 0 || access(atlas->path, R_OK) != 0)
        return atlas_fail(atlas, error, errno == ENOENT ? ATLAS_ERROR_MISSING : ATLAS_ERROR_FAILED,
                          "cannot be opened: %s", g_strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return atlas_fail(atlas, error, ATLAS_ERROR_FOREIGN, "is not an atlas, but %s",
                          S_ISREG(status.st_mode) ? "an empty file" : "a folder or a device");
    if (!connect_to(atlas, atlas->path, "", error))
        return FALSE;

    Stamp stamp = stamp_read(atlas);
    if (!check_header(atlas, &stamp, error) || (writing && !lock_for_writing(atlas, error)) ||
        (stamp_is_wal(&stamp) && !do_without_log(atlas, error)) ||
        !run_script(atlas, "PRAGMA cell_size_check = ON", error) || !check_pages(atlas, error) ||
        !run_script(atlas, writing ? WRITER_SETTINGS : "PRAGMA query_only = ON", error))
        return FALSE;

    /* This fails while the tool that chose WAL mode has the file open, and then that mode does. */
    if (writing)
        run_script(atlas, "PRAGMA journal_mode = DELETE", NULL);
    else
        atlas->listed = g_hash_table_new(NULL, NULL);
    atlas_take_stamp(atlas);
    atlas->is_writer = writing;
    if (writing && !stamp_is_wal(&atlas->stamp))
        locks_guard_writes(atlas);
    return TRUE;
}

static gboolean copy_pages(Atlas *copy, Atlas *original, GError **error)
{
    sqlite3_backup *backup =
        sqlite3_backup_init(copy->database, "main", original->database, "main");
    if (!backup)
        return check_status(copy, sqlite3_errcode(copy->database), error);
    errno = 0;
    int status = sqlite3_backup_step(backup, -1), error_number = errno;
    sqlite3_backup_finish(backup);
    return status == SQLITE_DONE || atlas_fail_with_status(copy, status, error_number, error);
}

/* Fills a file that is not yet under its name, and so needs no journal. */
static gboolean fill_temporary(const char *path, const char *temporary, Atlas *original,
                               GError **error)
{
    g_autoptr(Atlas) atlas = atlas_new(path);
    return connect_to(atlas, temporary, "", error) &&
           run_script(atlas, "PRAGMA journal_mode = OFF", error) &&
           (original ? copy_pages(atlas, original, error) : run_script(atlas, SCHEMA, error));
}

/* Fails with EEXIST rather than replace a file that another program has just made. */
static int name_new_file(const char *temporary, const char *path)
{
    /* The journal or log of a deleted atlas would be replayed into the new one. */
    static const char *const SUFFIXES[] = {"-journal", "-wal", "-shm"};
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES) && is_absent(path); i++) {
        g_autofree char *leftover = g_strconcat(path, SUFFIXES[i], NULL);
        unlink(leftover);
    }

    if (link(temporary, path) == 0)
        return 0;
    return errno == EEXIST || !is_absent(path) ? -1
                                               : rename(temporary, path); /* FAT has no links */
}

static void sync_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* Makes the file of `target` appear whole: a copy of `original`, or without one an empty atlas. If
 * `target` is open, its file is replaced. */
static gboolean make_file(const Atlas *target, Atlas *original, GError **error)
{
    const char *path =
        target->database ? sqlite3_db_filename(target->database, "main") : target->path;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, ".pendulum-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return atlas_fail_with_errno(target, errno, error);
    if (target->database)
        fchmod(descriptor, target->stamp.status.st_mode & 0777);
    close(descriptor);

    gboolean made = fill_temporary(target->path, temporary, original, error);
    if (made && (target->database ? rename(temporary, path) : name_new_file(temporary, path)) != 0)
        made = (errno == EEXIST && !original) || atlas_fail_with_errno(target, errno, error);
    unlink(temporary);
    sync_folder(folder);
    return made;
}

Atlas *atlas_open(const char *path, AtlasAccess access, GError **error)
{
    g_autoptr(Atlas) atlas = atlas_new(path);
    if (access == ATLAS_CREATE && is_absent(path) && !make_file(atlas, NULL, error))
        return NULL;
    return open_file(atlas, access != ATLAS_READ, error) ? g_steal_pointer(&atlas) : NULL;
}

gboolean atlas_save_copy(Atlas *atlas, const char *path, GError **error)
{
    g_autoptr(Atlas) target = atlas_new(path);
    if (!atlas_check_unchanged(atlas, error) ||
        (!is_absent(path) && !open_file(target, TRUE, error)))
        return FALSE;
    if (stamp_is_wal(&target->stamp)) /* its log would be replayed into the copy */
        return atlas_fail_with_status(target, SQLITE_BUSY, 0, error);
    return make_file(target, atlas, error);
}
