#include "app/state/document/notes.h"
#include "tasks/notes.h"

struct _DpNotes {
    GObject parent_instance;
    GHashTable *texts;
};

G_DEFINE_FINAL_TYPE(DpNotes, dp_notes, G_TYPE_OBJECT)

static guint changed_signal;

static void finalize(GObject *object)
{
    g_hash_table_unref(DP_NOTES(object)->texts);
    G_OBJECT_CLASS(dp_notes_parent_class)->finalize(object);
}

static void dp_notes_class_init(DpNotesClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", DP_TYPE_NOTES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void dp_notes_init(DpNotes *self)
{
    self->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

DpNotes *dp_notes_new(void)
{
    return g_object_new(DP_TYPE_NOTES, NULL);
}

const char *dp_notes_get(DpNotes *self, const char *key)
{
    return g_hash_table_lookup(self->texts, key);
}

void dp_notes_set(DpNotes *self, const char *key, const char *text)
{
    if (g_strcmp0(text, dp_notes_get(self, key)) == 0)
        return;
    g_autofree char *name = g_strdup(key); /* `key` may be the table's own */
    if (text)
        g_hash_table_insert(self->texts, g_strdup(key), g_strdup(text));
    else
        g_hash_table_remove(self->texts, key);
    g_signal_emit(self, changed_signal, 0, name);
}

void dp_notes_clear(DpNotes *self)
{
    g_autofree const char **borrowed =
        (const char **)g_hash_table_get_keys_as_array(self->texts, NULL);
    g_auto(GStrv) keys = g_strdupv((char **)borrowed);
    for (char **key = keys; *key; key++)
        dp_notes_set(self, *key, NULL);
}

GHashTable *dp_notes_get_all(DpNotes *self)
{
    return self->texts;
}

GVariant *dp_notes_get_value(DpNotes *self, const char *key, const char *type)
{
    return note_get_value(self->texts, key, type);
}

void dp_notes_set_value(DpNotes *self, const char *key, GVariant *value)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(value);
    g_autofree char *text = g_variant_print(owned, FALSE);
    dp_notes_set(self, key, text);
}
