/* Statements and transactions, and the errors that they end in. */
#include "store/atlas/atlas-private.h"

#include <errno.h>

G_DEFINE_QUARK(pendulum_atlas_error, atlas_error)

gboolean atlas_fail(const Atlas *atlas, GError **error, AtlasError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *predicate = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(predicate, -1); /* it may quote a damaged file */
    g_set_error(error, ATLAS_ERROR, (int)code, "%s %s", atlas->name, valid);
    return FALSE;
}

gboolean atlas_fail_damaged(const Atlas *atlas, const char *cause, GError **error)
{
    return atlas_fail(atlas, error, ATLAS_ERROR_DAMAGED, "is damaged or cut short: %s", cause);
}

static gboolean means_full(int error_number)
{
    return error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG;
}

gboolean atlas_fail_with_errno(const Atlas *atlas, int error_number, GError **error)
{
    const char *cause = g_strerror(error_number);
    if (means_full(error_number))
        return atlas_fail(atlas, error, ATLAS_ERROR_FULL,
                          "cannot be written, as the disk is full (%s); what was saved is safe",
                          cause);
    if (error_number == ENOENT || error_number == ENOTDIR)
        return atlas_fail(atlas, error, ATLAS_ERROR_MISSING, "cannot be opened: %s", cause);
    if (error_number == EACCES || error_number == EPERM || error_number == EROFS)
        return atlas_fail(atlas, error, ATLAS_ERROR_READ_ONLY,
                          "cannot be written, as it or its folder is read-only (%s)", cause);
    return atlas_fail(atlas, error, ATLAS_ERROR_FAILED, "cannot be used: %s", cause);
}

gboolean atlas_fail_with_status(const Atlas *atlas, int status, int error_number, GError **error)
{
    if (status == SQLITE_READONLY_DBMOVED)
        return atlas_fail(atlas, error, ATLAS_ERROR_MISSING,
                          "was moved, replaced or deleted while in use");
    if (status == SQLITE_READONLY_ROLLBACK)
        return atlas_fail(atlas, error, ATLAS_ERROR_READ_ONLY,
                          "was cut off in mid-save, and must be writable to be put right");

    switch (status & 0xFF) {
    case SQLITE_FULL:
        return atlas_fail_with_errno(atlas, ENOSPC, error);
    case SQLITE_READONLY:
        return atlas_fail_with_errno(atlas, EACCES, error);
    case SQLITE_NOMEM:
        return atlas_fail_with_errno(atlas, ENOMEM, error);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return atlas_fail_with_errno(
            atlas, error_number != 0 && error_number != ENOENT ? error_number : EIO, error);
    case SQLITE_BUSY:
        return atlas_fail(atlas, error, ATLAS_ERROR_BUSY, "is kept locked by another program");
    default: /* the SQL is fixed, so any other fault is the file's */
        return atlas_fail_damaged(atlas, sqlite3_errmsg(atlas->database), error);
    }
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, index, value->bytes, value->size, SQLITE_STATIC);
    }
}

Query query_start(Atlas *atlas, const char *sql, const SqlValue *values)
{
    if (sqlite3_get_autocommit(atlas->database))
        atlas_drop_stale_pages(atlas);
    Query query = {atlas, g_hash_table_lookup(atlas->statements, sql), SQLITE_OK};
    if (!query.row) {
        errno = 0;
        query.status = sqlite3_prepare_v2(atlas->database, sql, -1, &query.row, NULL);
        query.error_number = errno;
        if (query.row)
            g_hash_table_insert(atlas->statements, (gpointer)sql, query.row);
    }
    for (int i = 0; values && values[i].type && query.status == SQLITE_OK; i++)
        query.status = bind_value(query.row, i + 1, &values[i]);
    return query;
}

gboolean query_next(Query *query)
{
    if (query->status == SQLITE_OK || query->status == SQLITE_ROW) {
        errno = 0;
        query->status = sqlite3_step(query->row);
        query->error_number = errno;
    }
    return query->status == SQLITE_ROW;
}

gboolean query_check(const Query *query, GError **error)
{
    if (query->status == SQLITE_ROW || query->status == SQLITE_DONE)
        return TRUE;
    /* What looks like damage to a writer may be the pages of another file. */
    Atlas *atlas = query->atlas;
    int status = query->status & 0xFF;
    if ((status == SQLITE_CORRUPT || status == SQLITE_NOTADB || query->status == LOCKS_REFUSAL) &&
        atlas->is_writer && !stamp_is_wal(&atlas->stamp) && !atlas_check_unchanged(atlas, error))
        return FALSE;
    return atlas_fail_with_status(atlas, query->status, query->error_number, error);
}

/* Until then, the query keeps a writer from committing. */
void query_clear(Query *query)
{
    sqlite3_reset(query->row);
}

char *query_copy_text(const Query *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query->row, column);
    return g_utf8_make_valid(text ? text : "", -1);
}

const guint8 *query_blob(const Query *query, int column, size_t size)
{
    if (sqlite3_column_type(query->row, column) != SQLITE_BLOB)
        return NULL;
    const guint8 *bytes = sqlite3_column_blob(query->row, column);
    return (size_t)sqlite3_column_bytes(query->row, column) == size ? bytes : NULL;
}

gboolean atlas_query_integer(Atlas *atlas, const char *sql, const SqlValue *values, gint64 *result,
                             GError **error)
{
    g_auto(Query) query = query_start(atlas, sql, values);
    *result = query_next(&query) ? sqlite3_column_int64(query.row, 0) : 0;
    return query_check(&query, error);
}

static gboolean execute(Atlas *atlas, const char *sql, const SqlValue *values, GError **error)
{
    gint64 unused;
    return atlas_query_integer(atlas, sql, values, &unused, error);
}

static gboolean in_transaction(const Atlas *atlas)
{
    return !sqlite3_get_autocommit(atlas->database);
}

gboolean atlas_begin(Atlas *atlas, GError **error)
{
    if (in_transaction(atlas))
        return TRUE;
    if (atlas->was_changed)
        return atlas_fail_changed(atlas, error);
    return execute(atlas, "BEGIN IMMEDIATE", NULL, error) && atlas_check_unchanged(atlas, error);
}

gboolean atlas_change(Atlas *atlas, const char *sql, const SqlValue *values, GError **error)
{
    return atlas_begin(atlas, error) && execute(atlas, sql, values, error);
}

static void roll_back(Atlas *atlas)
{
    if (in_transaction(atlas))
        execute(atlas, "ROLLBACK", NULL, NULL);
    atlas_renew_stamp(atlas, NULL); /* free pages are not restored */
}

void atlas_roll_back(Atlas *atlas)
{
    if (!in_transaction(atlas))
        return;
    atlas_check_unchanged(atlas, NULL); /* or the rollback might write to another file */
    roll_back(atlas);
}

gboolean atlas_end_change(Atlas *atlas, gboolean done)
{
    if (done)
        atlas_note_spill(atlas);
    else
        atlas_roll_back(atlas);
    return done;
}

gboolean atlas_commit(Atlas *atlas, GError **error)
{
    if (!in_transaction(atlas))
        return TRUE;
    if (atlas_check_unchanged(atlas, error) && execute(atlas, "COMMIT", NULL, error))
        return atlas_renew_stamp(atlas, error);
    roll_back(atlas);
    return FALSE;
}
