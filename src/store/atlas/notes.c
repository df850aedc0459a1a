/* What an atlas says about its contents: notes, and the shards that it holds. */
#include "store/atlas/atlas-private.h"

GHashTable *atlas_read_notes(Atlas *atlas, gint64 trajectory, GError **error)
{
    g_autoptr(GHashTable) notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(Query) query = query_start(atlas, "SELECT key, text FROM note WHERE trajectory = ?",
                                      VALUES(INTEGER(trajectory)));
    while (query_next(&query))
        g_hash_table_insert(notes, query_copy_text(&query, 0), query_copy_text(&query, 1));
    return query_check(&query, error) ? g_steal_pointer(&notes) : NULL;
}

GHashTable *atlas_read_all_notes(Atlas *atlas, GError **error)
{
    g_autoptr(GHashTable) all = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                                      (GDestroyNotify)g_hash_table_unref);
    g_auto(Query) query = query_start(atlas, "SELECT trajectory, key, text FROM note", NULL);
    while (query_next(&query)) {
        gint64 id = sqlite3_column_int64(query.row, 0);
        GHashTable *notes = g_hash_table_lookup(all, &id);
        if (!notes) {
            notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
            g_hash_table_insert(all, g_memdup2(&id, sizeof id), notes);
        }
        g_hash_table_insert(notes, query_copy_text(&query, 1), query_copy_text(&query, 2));
    }
    return query_check(&query, error) ? g_steal_pointer(&all) : NULL;
}

gboolean atlas_set_note(Atlas *atlas, gint64 trajectory, const char *key, const char *text,
                        GError **error)
{
    const char *sql = text ? "REPLACE INTO note VALUES (?, ?, ?)"
                           : "DELETE FROM note WHERE trajectory = ? AND key = ? AND ? IS NULL";
    return atlas_end_change(
        atlas, atlas_change(atlas, sql, VALUES(INTEGER(trajectory), TEXT(key), TEXT(text)), error));
}

GArray *atlas_list_shards(Atlas *atlas, GError **error)
{
    g_autoptr(GArray) shards = g_array_new(FALSE, FALSE, sizeof(AtlasShard));
    g_auto(Query) query =
        query_start(atlas, "SELECT job, part, parts FROM shard ORDER BY job, parts, part", NULL);
    while (query_next(&query)) {
        gint64 index = sqlite3_column_int64(query.row, 1),
               count = sqlite3_column_int64(query.row, 2);
        if (index < 1 || index > count || count > ATLAS_MAX_SHARDS) {
            atlas_fail_damaged(atlas, "a shard is out of range", error);
            return NULL;
        }
        AtlasShard shard = {sqlite3_column_int64(query.row, 0), (guint)index, (guint)count};
        g_array_append_val(shards, shard);
    }
    return query_check(&query, error) ? g_steal_pointer(&shards) : NULL;
}

gboolean atlas_add_shard(Atlas *atlas, const AtlasShard *shard, GError **error)
{
    const SqlValue *values =
        VALUES(INTEGER(shard->job), INTEGER(shard->count), INTEGER(shard->index));
    return atlas_end_change(
        atlas, atlas_change(atlas, "REPLACE INTO shard VALUES (?, ?, ?)", values, error));
}
