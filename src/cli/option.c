#include "cli/option.h"
#include "base/failure.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static const guint64 MAX_THREADS = 1024;

gboolean option_parse_all(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(GStrv) rest = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause))
        return fail(error, FAILURE_BAD_INPUT, "%s; see %s --help", cause->message, g_get_prgname());
    return !rest[1] || fail(error, FAILURE_BAD_INPUT, "\"%s\" belongs to no option; see %s --help",
                            rest[1], g_get_prgname());
}

GStrv option_parse_paths(GOptionContext *context, char **arguments, const char *what, guint most,
                         GError **error)
{
    g_auto(GStrv) paths = NULL;
    const GOptionEntry entries[] = {OPTION_TEXTS(G_OPTION_REMAINING, &paths, NULL, NULL),
                                    G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, NULL);
    if (!option_parse_all(context, arguments, error) ||
        !option_require(what, paths ? paths[0] : NULL, error))
        return NULL;
    if (paths && g_strv_length(paths) > most) {
        fail(error, FAILURE_BAD_INPUT, "\"%s\" is one %s too many; see %s --help", paths[most],
             what, g_get_prgname());
        return NULL;
    }
    return g_steal_pointer(&paths);
}

static gboolean set_error(const char *option, const char *text, const char *allowed, GError **error)
{
    return fail(error, FAILURE_BAD_INPUT, "%s is \"%s\", but must be %s", option, text, allowed);
}

gboolean option_require(const char *option, const char *text, GError **error)
{
    return text ||
           fail(error, FAILURE_BAD_INPUT, "%s is missing; see %s --help", option, g_get_prgname());
}

/* A comma separates numbers here, so 1,000 and 0,8 are refused rather than guessed at. */
gboolean option_number(const char *option, const char *text, double *value, GError **error)
{
    if (text && strchr(text, ','))
        return set_error(option, text, "one number, with a point as its decimal mark", error);
    return !text || number_parse(text, option, value, error);
}

gboolean option_positive(const char *option, const char *text, double *value, GError **error)
{
    return !text || (option_number(option, text, value, error) &&
                     (*value > 0 || set_error(option, text, "greater than 0", error)));
}

gboolean option_count(const char *option, const char *text, guint64 max, guint64 *count,
                      GError **error)
{
    if (!text)
        return TRUE;
    double value = 0;
    if (option_number(option, text, &value, NULL) && value >= 1 && value <= (double)max &&
        value == floor(value)) {
        *count = (guint64)value;
        return TRUE;
    }
    g_autofree char *allowed = g_strdup_printf("a whole number from 1 to %" G_GUINT64_FORMAT, max);
    return set_error(option, text, allowed, error);
}

gboolean option_threads(const char *text, guint *threads, GError **error)
{
    guint64 count = *threads;
    gboolean valid = option_count("--threads", text, MAX_THREADS, &count, error);
    *threads = (guint)count;
    return valid;
}

gboolean option_choice(const char *option, const char *text, const char *const *choices, int *index,
                       GError **error)
{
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
    return set_error(option, text, allowed->str, error);
}

gboolean option_numbers(const char *option, const char *text, const char *fields, guint angles,
                        double *values, GError **error)
{
    if (!text)
        return TRUE;
    g_auto(GStrv) names = g_strsplit(fields, ",", -1);
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (g_strv_length(parts) != g_strv_length(names)) {
        g_autofree char *allowed = g_strdup_printf("%u numbers, %s", g_strv_length(names), fields);
        return set_error(option, text, allowed, error);
    }

    for (guint i = 0; names[i]; i++) {
        g_autofree char *what = g_strdup_printf("%s of %s", names[i], option);
        if (!(i < angles ? number_parse_angle(parts[i], what, FALSE, &values[i], error)
                         : number_parse(parts[i], what, &values[i], error)))
            return FALSE;
    }
    return TRUE;
}

const char *option_output_path(const char *text)
{
    return g_strcmp0(text, "-") == 0 ? NULL : text;
}
