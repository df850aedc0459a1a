#include "cli/options.h"
#include "base/failure.h"
#include "base/number.h"
#include "cli/terminal.h"

#include <math.h>
#include <string.h>

static const guint64 MAX_THREADS = 1024;

/* GLib fills in one of these. */
typedef struct {
    gboolean flag;
    char *text, **texts;
} Value;

struct Options {
    GHashTable *values; /* by name */
    char **paths;
};

static void value_free(gpointer data)
{
    Value *value = data;
    g_free(value->text);
    g_strfreev(value->texts);
    g_free(value);
}

void options_free(Options *options)
{
    g_hash_table_unref(options->values);
    g_strfreev(options->paths);
    g_free(options);
}

/* Values are taken as file names, whose bytes GLib passes on whatever the locale. */
static void add_option(Options *options, GOptionContext *context, const Option *option)
{
    g_assert(g_str_has_prefix(option->name, "--"));
    g_assert(!g_hash_table_contains(options->values, option->name));
    Value *value = g_new0(Value, 1);
    g_hash_table_insert(options->values, (gpointer)option->name, value);

    GOptionEntry entries[2] = {{option->name + 2, g_str_equal(option->name, "--output") ? 'o' : 0,
                                0, G_OPTION_ARG_FILENAME, &value->text, option->help,
                                option->placeholder}};
    if (!option->placeholder) {
        entries->arg = G_OPTION_ARG_NONE;
        entries->arg_data = &value->flag;
    } else if (option->kind == OPTION_REPEATABLE) {
        entries->arg = G_OPTION_ARG_FILENAME_ARRAY;
        entries->arg_data = &value->texts;
    }
    g_option_context_add_main_entries(context, entries, NULL);
}

const char *option_of_parameter(int parameter)
{
    g_autofree char *name = g_strconcat("--", MODEL_PARAMETERS[parameter].name, NULL);
    return g_intern_string(name);
}

static void add_parameters(Options *options, GOptionContext *context)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        const ModelParameter *parameter = &MODEL_PARAMETERS[i];
        g_autofree char *initial = g_ascii_strup(parameter->name, 1);
        g_autofree char *help =
            parameter->of_shape
                ? g_strdup_printf("%s (from --shape)", parameter->description)
                : g_strdup_printf("%s (%g)", parameter->description, parameter->default_value);
        add_option(
            options, context,
            &(Option){option_of_parameter(i), g_intern_string(initial), g_intern_string(help)});
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the tables include one another */
static void add_table(Options *options, GOptionContext *context, const Option *row)
{
    for (;; row++) {
        if (row->include)
            add_table(options, context, row->include);
        else if (row->kind == OPTION_MODEL_PARAMETERS)
            add_parameters(options, context);
        else if (row->name)
            add_option(options, context, row);
        else
            return;
    }
}

gboolean fail_missing(const char *what, GError **error)
{
    return fail(error, FAILURE_BAD_INPUT, "%s is missing; see %s --help", what, g_get_prgname());
}

static gboolean parse_arguments(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(GStrv) rest = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause))
        return fail(error, FAILURE_BAD_INPUT, "%s; see %s --help", cause->message, g_get_prgname());
    return !rest[1] || fail(error, FAILURE_BAD_INPUT, "\"%s\" belongs to no option; see %s --help",
                            rest[1], g_get_prgname());
}

static gboolean check_paths(char **paths, const Syntax *syntax, GError **error)
{
    if (!paths)
        return !syntax->path_name || fail_missing(syntax->path_name, error);
    return syntax->many_paths || !paths[1] ||
           fail(error, FAILURE_BAD_INPUT, "\"%s\" is one %s too many; see %s --help", paths[1],
                syntax->path_name, g_get_prgname());
}

Options *options_parse(const Syntax *syntax, GOptionContext *context, char **arguments,
                       GError **error)
{
    g_autoptr(Options) options = g_new0(Options, 1);
    options->values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, value_free);
    add_table(options, context, syntax->options);
    const GOptionEntry paths[2] = {
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &options->paths}};
    if (syntax->path_name)
        g_option_context_add_main_entries(context, paths, NULL);

    if (!parse_arguments(context, arguments, error) || !check_paths(options->paths, syntax, error))
        return NULL;
    return g_steal_pointer(&options);
}

char **options_paths(const Options *options)
{
    g_assert(options->paths);
    return options->paths;
}

static const Value *find_value(const Options *options, const char *name)
{
    const Value *value = g_hash_table_lookup(options->values, name);
    g_assert(value);
    return value;
}

gboolean option_given(const Options *options, const char *name)
{
    const Value *value = find_value(options, name);
    return value->flag || value->text || value->texts;
}

gboolean option_present(const Options *options, const char *name)
{
    return g_hash_table_contains(options->values, name) && option_given(options, name);
}

const char *option_text(const Options *options, const char *name)
{
    return find_value(options, name)->text;
}

char **option_texts(const Options *options, const char *name)
{
    return find_value(options, name)->texts;
}

const char *option_output_path(const Options *options)
{
    const char *text = option_text(options, "--output");
    return g_strcmp0(text, "-") == 0 ? NULL : text;
}

gboolean option_require(const Options *options, const char *name, GError **error)
{
    return option_given(options, name) || fail_missing(name, error);
}

static gboolean fail_value(const char *what, const char *text, const char *allowed, GError **error)
{
    return fail(error, FAILURE_BAD_INPUT, "%s is \"%s\", but must be %s", what, text, allowed);
}

/* A comma separates numbers here, so 1,000 and 0,8 are errors rather than guesses. */
gboolean parse_number(const char *what, const char *text, double *value, GError **error)
{
    if (text && strchr(text, ','))
        return fail_value(what, text, "one number, with a point as its decimal mark", error);
    return !text || number_parse(text, what, value, error);
}

gboolean parse_count(const char *what, const char *text, guint64 max, guint64 *count,
                     GError **error)
{
    if (!text)
        return TRUE;
    double value = 0;
    if (parse_number(what, text, &value, NULL) && value >= 1 && value <= (double)max &&
        value == floor(value)) {
        *count = (guint64)value;
        return TRUE;
    }
    g_autofree char *allowed = g_strdup_printf("a whole number from 1 to %" G_GUINT64_FORMAT, max);
    return fail_value(what, text, allowed, error);
}

static gboolean parse_angle(const char *what, const char *text, double *radians, GError **error)
{
    if (!number_parse_angle(text, what, FALSE, radians, error))
        return FALSE;
    g_autofree char *warning = number_warn_of_degrees(text, what, *radians);
    if (warning)
        terminal_message("warning: %s", warning);
    return TRUE;
}

gboolean parse_numbers(const char *what, const char *text, const char *fields, guint angles,
                       double *values, GError **error)
{
    if (!text)
        return TRUE;
    g_auto(GStrv) names = g_strsplit(fields, ",", -1);
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (g_strv_length(parts) != g_strv_length(names)) {
        g_autofree char *allowed = g_strdup_printf("%u numbers, %s", g_strv_length(names), fields);
        return fail_value(what, text, allowed, error);
    }

    for (guint i = 0; names[i]; i++) {
        g_autofree char *field = g_strdup_printf("%s of %s", names[i], what);
        gboolean valid;
        if (i < angles)
            valid = parse_angle(field, parts[i], &values[i], error);
        else if (g_str_has_prefix(names[i], "omega"))
            valid = number_parse_rate(parts[i], field, FALSE, &values[i], error);
        else
            valid = number_parse(parts[i], field, &values[i], error);
        if (!valid)
            return FALSE;
    }
    return TRUE;
}

gboolean option_number(const Options *options, const char *name, double *value, GError **error)
{
    return parse_number(name, option_text(options, name), value, error);
}

gboolean option_positive(const Options *options, const char *name, double *value, GError **error)
{
    const char *text = option_text(options, name);
    return !text || (parse_number(name, text, value, error) &&
                     (*value > 0 || fail_value(name, text, "greater than 0", error)));
}

gboolean option_count(const Options *options, const char *name, guint64 max, guint64 *count,
                      GError **error)
{
    return parse_count(name, option_text(options, name), max, count, error);
}

gboolean option_numbers(const Options *options, const char *name, const char *fields, guint angles,
                        double *values, GError **error)
{
    return parse_numbers(name, option_text(options, name), fields, angles, values, error);
}

gboolean option_threads(const Options *options, guint *threads, GError **error)
{
    guint64 count = *threads;
    gboolean valid = option_count(options, "--threads", MAX_THREADS, &count, error);
    *threads = (guint)count;
    return valid;
}

gboolean option_choice(const Options *options, const char *name, const char *const *choices,
                       int *index, GError **error)
{
    const char *text = option_text(options, name);
    if (!text)
        return TRUE;
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return TRUE;
        }
        if (i > 0)
            g_string_append(allowed, choices[i + 1] ? ", " : " or ");
        g_string_append(allowed, choices[i]);
    }
    return fail_value(name, text, allowed->str, error);
}
