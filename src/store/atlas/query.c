#include "store/atlas/atlas-private.h"

#include <errno.h>

static int bind_parameter(sqlite3_stmt *statement, int index, const Parameter *parameter)
{
    switch (parameter->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, parameter->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, parameter->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, parameter->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, index, parameter->bytes, parameter->size,
                                   SQLITE_STATIC);
    }
}

Query query_start(Atlas *atlas, const char *sql, const Parameter *parameters)
{
    Query query = {atlas, g_hash_table_lookup(atlas->statements, sql), SQLITE_OK};
    if (!query.row) {
        errno = 0;
        query.status = sqlite3_prepare_v2(atlas->database, sql, -1, &query.row, NULL);
        query.number = errno;
        if (query.row)
            g_hash_table_insert(atlas->statements, (gpointer)sql, query.row);
    }
    for (int i = 0; parameters && parameters[i].type && query.status == SQLITE_OK; i++)
        query.status = bind_parameter(query.row, i + 1, &parameters[i]);
    return query;
}

gboolean query_next(Query *query)
{
    if (query->status == SQLITE_OK || query->status == SQLITE_ROW) {
        errno = 0;
        query->status = sqlite3_step(query->row);
        query->number = errno;
    }
    return query->status == SQLITE_ROW;
}

gboolean query_check(const Query *query, GError **error)
{
    return query->status == SQLITE_ROW || query->status == SQLITE_DONE ||
           atlas_fail_with_status(query->atlas, query->status, query->number, error);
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

gboolean atlas_ask(Atlas *atlas, const char *sql, const Parameter *parameters, gint64 *answer,
                   GError **error)
{
    g_auto(Query) query = query_start(atlas, sql, parameters);
    *answer = query_next(&query) ? sqlite3_column_int64(query.row, 0) : 0;
    return query_check(&query, error);
}

static gboolean execute(Atlas *atlas, const char *sql, const Parameter *parameters, GError **error)
{
    gint64 unused;
    return atlas_ask(atlas, sql, parameters, &unused, error);
}

static gboolean in_transaction(const Atlas *atlas)
{
    return !sqlite3_get_autocommit(atlas->database);
}

gboolean atlas_change(Atlas *atlas, const char *sql, const Parameter *parameters, GError **error)
{
    return (in_transaction(atlas) || execute(atlas, "BEGIN IMMEDIATE", NULL, error)) &&
           execute(atlas, sql, parameters, error);
}

gboolean atlas_settle(Atlas *atlas, gboolean done)
{
    if (!done && in_transaction(atlas))
        execute(atlas, "ROLLBACK", NULL, NULL);
    return done;
}

gboolean atlas_commit(Atlas *atlas, GError **error)
{
    return !in_transaction(atlas) || atlas_settle(atlas, execute(atlas, "COMMIT", NULL, error));
}
