/* What the files of the atlas share: the connection, its queries, and the layout of its blobs. */
#pragma once

#include "store/atlas/atlas.h"

#include <sqlite3.h>
#include <sys/stat.h>

/* The file at one moment. */
typedef struct {
    struct stat status;
    guint8 header[100];
    gint64 checksum; /* of its two ends */
} Stamp;

struct Atlas {
    sqlite3 *database;
    char *path;
    char *name;             /* for messages */
    GHashTable *statements; /* prepared, by the address of their SQL */
    gboolean is_writer;
    GHashTable *listed; /* a reader's: the hash of each trajectory that it has seen, by id */

    Stamp stamp;               /* as it was opened, or as our last transaction left it */
    gint64 data_version;       /* stands in for the stamp in WAL mode */
    struct timespec cached_at; /* the file's time of change, when the cache was last sound */
    gint64 spilled_size;       /* the length that an overflowing transaction has given the file */
    gboolean was_changed;      /* by another program; this lasts */
};

sqlite3_file *atlas_file(const Atlas *atlas);

/* Open the database with this VFS. */
const char *locks_vfs_name(void);
/* Of the open file, whatever its name now leads to. */
int locks_descriptor(const Atlas *atlas);
/* From now on a statement fails with LOCKS_REFUSAL rather than begin to write a file that fails
 * atlas_check_unchanged(). Not for WAL mode. */
void locks_guard_writes(Atlas *atlas);
#define LOCKS_REFUSAL SQLITE_IOERR_AUTH /* which SQLite leaves to extensions */
/* The lock that keeps a second writer out. Sets errno when it fails. */
gboolean locks_set_writer(const Atlas *atlas, gboolean is_writer);

Stamp stamp_read(const Atlas *atlas);
/* A number of 32 bits in SQLite's header. */
guint32 stamp_field(const Stamp *stamp, size_t offset);
gboolean stamp_is_wal(const Stamp *stamp);
/* Accepts the file as it is. */
void atlas_take_stamp(Atlas *atlas);
/* After a transaction. Fails if the file shows more than that one. */
gboolean atlas_renew_stamp(Atlas *atlas, GError **error);
/* After each change. */
void atlas_note_spill(Atlas *atlas);
/* Empties SQLite's cache if the file has been written meanwhile. */
void atlas_drop_stale_pages(Atlas *atlas);

/* After a read by id. Fails if the id no longer stands for what was listed under it, and says so
 * in place of any `cause`. It takes `cause`, which is NULL if the read succeeded. */
gboolean atlas_end_read(Atlas *atlas, gint64 trajectory, GError *cause, GError **error);

/* These set `error` and return FALSE. */
gboolean atlas_fail(const Atlas *atlas, GError **error, AtlasError code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
gboolean atlas_fail_damaged(const Atlas *atlas, const char *cause, GError **error);
gboolean atlas_fail_changed(const Atlas *atlas, GError **error);
gboolean atlas_fail_with_errno(const Atlas *atlas, int error_number, GError **error);
/* `error_number` is errno as the failed call of SQLite left it. */
gboolean atlas_fail_with_status(const Atlas *atlas, int status, int error_number, GError **error);

typedef struct {
    int type; /* SQLITE_INTEGER and so on; 0 ends a list */
    gint64 integer;
    double real;
    const void *bytes; /* NULL binds NULL */
    size_t size;
} SqlValue;

#define INTEGER(value) ((SqlValue){SQLITE_INTEGER, .integer = (gint64)(value)})
/* NaN binds NULL. */
#define REAL(value) ((SqlValue){SQLITE_FLOAT, .real = (value)})
#define TEXT(value) ((SqlValue){SQLITE_TEXT, .bytes = (value)})
#define BLOB(value, length) ((SqlValue){SQLITE_BLOB, .bytes = (value), .size = (length)})
#define VALUES(...) ((const SqlValue[]){__VA_ARGS__, {0}})

typedef struct {
    Atlas *atlas;
    sqlite3_stmt *row;
    int status, error_number;
} Query;

/* `sql` must be a constant. Texts and blobs must outlive the query. `values` may be NULL. */
Query query_start(Atlas *atlas, const char *sql, const SqlValue *values);
/* FALSE after the last row, and after a failure, which query_check() reports. */
gboolean query_next(Query *query);
gboolean query_check(const Query *query, GError **error);
void query_clear(Query *query);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Query, query_clear)

/* A valid UTF-8 copy of a column. */
char *query_copy_text(const Query *query, int column);
/* NULL unless the column is a blob of this many bytes. */
const guint8 *query_blob(const Query *query, int column, size_t size);

/* The first column of the first row, or 0 if there is none. */
gboolean atlas_query_integer(Atlas *atlas, const char *sql, const SqlValue *values, gint64 *result,
                             GError **error);
/* Begins the transaction, unless it is open. */
gboolean atlas_begin(Atlas *atlas, GError **error);
/* Runs a statement within the transaction. */
gboolean atlas_change(Atlas *atlas, const char *sql, const SqlValue *values, GError **error);
/* Every public change returns through this, which rolls back the transaction unless `done`. */
gboolean atlas_end_change(Atlas *atlas, gboolean done);

/* Blobs are little-endian words of 64 bits. */
enum {
    WORD_SIZE = 8,
    START_SIZE = 4 * WORD_SIZE,
    POINT_SIZE = 5 * WORD_SIZE,
    CHECKPOINT_SIZE = 20 * WORD_SIZE,
};

/* The sum of the words, modulo 2⁶⁴. */
gint64 blob_checksum(const guint8 *bytes, size_t size);
void blob_write_start(guint8 *bytes, const PendulumState *start);
PendulumState blob_read_start(const guint8 *bytes);
void blob_write_point(guint8 *bytes, const PendulumCrossing *crossing);
PendulumCrossing blob_read_point(const guint8 *bytes);
void blob_write_checkpoint(guint8 *bytes, const PendulumCheckpoint *checkpoint);
/* FALSE if it fails its checksum. */
gboolean blob_read_checkpoint(const guint8 *bytes, PendulumCheckpoint *checkpoint);

/* Format 2 differs from 1 only in that a map's system may carry extra parameters. */
#define ATLAS_LATEST_FORMAT 2

#define ATLAS_ENERGY_ROUNDING 1e-12 /* relative */

/* How the file spells an outcome. NULL past the last. */
const char *atlas_outcome_name(PendulumOutcome outcome);
