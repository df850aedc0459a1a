#include "store/model-file.h"
#include "base/failure.h"
#include "base/number.h"
#include "store/input.h"
#include "store/output.h"

#include <string.h>

#define SHAPE_KEY "shape"

static gboolean read_shape(const char *text, Model *model, GError **error)
{
    for (ModelShape shape = 0; MODEL_SHAPE_NAMES[shape]; shape++) {
        if (g_ascii_strcasecmp(text, MODEL_SHAPE_NAMES[shape]) == 0) {
            model->shape = shape;
            return TRUE;
        }
    }
    g_autofree char *names = g_strjoinv(" or ", (char **)MODEL_SHAPE_NAMES);
    return fail(error, FAILURE_BAD_INPUT, SHAPE_KEY " is \"%s\", but must be %s", text, names);
}

static gboolean fail_unknown(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(SHAPE_KEY);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++)
        g_string_append_printf(names, ", %s", MODEL_PARAMETERS[i].name);
    g_autofree char *shown = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), 40));
    return fail(error, FAILURE_BAD_INPUT, "a model has no \"%s\", only %s", shown, names->str);
}

/* GKeyFile would need a group, take a comment for a part of the value, and let a second value of
 * one name win in silence. */
static gboolean read_line(char *line, Model *model, GHashTable *seen, GError **error)
{
    line[strcspn(line, "#;")] = '\0';
    g_strstrip(line);
    if (!*line || (*line == '[' && g_str_has_suffix(line, "]")))
        return TRUE;
    char *text = strchr(line, '=');
    if (!text)
        return fail(error, FAILURE_BAD_INPUT, "a line must be like mass1 = 2");
    *text++ = '\0';
    g_strstrip(text);

    char *name = g_ascii_strdown(g_strchomp(line), -1);
    if (!g_hash_table_add(seen, name))
        return fail(error, FAILURE_BAD_INPUT, "%s is given twice", name);
    if (g_str_equal(name, SHAPE_KEY))
        return read_shape(text, model, error);
    int parameter = model_find_parameter(name);
    if (parameter < 0)
        return fail_unknown(line, error);
    double value = 0;
    if (!number_parse(text, name, &value, error))
        return FALSE;
    model_set(model, parameter, value);
    return TRUE;
}

gboolean model_file_read(const char *path, Model *model, GError **error)
{
    g_autoptr(GBytes) bytes = input_read(path, error);
    if (!bytes)
        return FALSE;
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *text =
        input_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (!text) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }

    *model = model_default();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *rest = text;
    for (guint number = 1; rest; number++) {
        if (!read_line(strsep(&rest, "\n"), model, seen, error)) {
            g_prefix_error(error, "%s, line %u: ", name, number);
            return FALSE;
        }
    }
    return g_hash_table_size(seen) > 0 ||
           fail(error, FAILURE_BAD_INPUT, "%s gives no parameter of a model", name);
}

gboolean model_file_write(const char *path, const Model *model, const char *comment, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit_set(comment ? comment : "", "\r\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "# %s\n", *line);
    g_string_append(text, "[model]\n");
    if (model->shape != SHAPE_BOBS)
        g_string_append_printf(text, SHAPE_KEY "=%s\n", MODEL_SHAPE_NAMES[model->shape]);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        char number[NUMBER_TEXT_SIZE];
        number_format(model_get(model, i), number);
        if (model_is_set(model, i))
            g_string_append_printf(text, "%s=%s\n", MODEL_PARAMETERS[i].name, number);
    }

    g_autoptr(Output) output = output_open(path, error);
    return output && output_write(output, text->str, text->len, error) &&
           output_commit(output, error);
}
