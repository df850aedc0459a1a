#include "store/tables/row.h"

#include <string.h>

Record *record_new(void)
{
    Record *record = g_new(Record, 1);
    *record = (Record){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(size_t))};
    return record;
}

void record_free(Record *record)
{
    g_string_free(record->text, TRUE);
    g_array_unref(record->offsets);
    g_free(record);
}

/* `at` is just past the opening quote. Returns the place just past the closing one, or NULL. */
static const char *append_quoted(GString *text, const char *at)
{
    for (const char *quote; (quote = strchr(at, '"')); at = quote + 2) {
        g_string_append_len(text, at, quote - at);
        if (quote[1] != '"')
            return quote + 1;
        g_string_append_c(text, '"');
    }
    return NULL;
}

/* Returns the place of the character that ends the cell, or NULL. */
static const char *append_cell(GString *text, const char *at, char separator)
{
    const char ends[] = {'\n', separator, separator == ' ' ? '\t' : '\0', '\0'};
    size_t start = text->len;
    at += strspn(at, separator == '\t' ? " " : " \t");
    gboolean quoted = *at == '"';
    if (quoted && !(at = append_quoted(text, at + 1)))
        return NULL;

    size_t length = strcspn(at, ends);
    /* Text after a closing quote means that the quote belongs to another cell. */
    if (quoted && strspn(at, " \t") < length)
        return NULL;
    at += length;
    g_string_append_len(text, at - length, length);
    /* A unit stays with its name: theta1 (deg). */
    char following = at[strspn(at, " \t")];
    if (separator == ' ' && (following == '(' || following == '[')) {
        length = strcspn(at, ")]\n");
        length += strcspn(at + length, ends);
        g_string_append_len(text, at, length);
        at += length;
    }
    while (text->len > start && g_ascii_isspace(text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
    return at;
}

const char *record_split(Record *record, const char *row, char separator)
{
    g_string_truncate(record->text, 0);
    g_array_set_size(record->offsets, 0);
    guint filled = 0;
    for (const char *at = row;; at++) {
        size_t start = record->text->len;
        g_array_append_val(record->offsets, start);
        if (!(at = append_cell(record->text, at, separator)))
            return NULL;
        if (record->text->len > start)
            filled = record->offsets->len;
        g_string_append_c(record->text, '\0');
        if (*at == '\n' || *at == '\0') {
            g_array_set_size(record->offsets, filled);
            return *at ? at + 1 : at;
        }
    }
}

guint record_count(const Record *record)
{
    return record->offsets->len;
}

const char *record_cell(const Record *record, guint index)
{
    if (index >= record->offsets->len)
        return "";
    return record->text->str + g_array_index(record->offsets, size_t, index);
}
