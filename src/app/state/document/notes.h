/* Texts by key: results of analysis, which the atlas keeps without having to understand them.
 * The signal "changed" carries the key. */
#pragma once

#include <glib-object.h>

#define DP_TYPE_NOTES (dp_notes_get_type())
G_DECLARE_FINAL_TYPE(DpNotes, dp_notes, DP, NOTES, GObject)

DpNotes *dp_notes_new(void);

/* NULL stands for no note. */
const char *dp_notes_get(DpNotes *self, const char *key);
void dp_notes_set(DpNotes *self, const char *key, const char *text);
void dp_notes_clear(DpNotes *self);
/* Texts by key, to be read only. */
GHashTable *dp_notes_get_all(DpNotes *self);

/* A note in GVariant's text format. One that is not of this type counts as missing. */
GVariant *dp_notes_get_value(DpNotes *self, const char *key, const char *type);
/* Sinks a floating value. */
void dp_notes_set_value(DpNotes *self, const char *key, GVariant *value);
