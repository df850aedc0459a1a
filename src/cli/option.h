/* Reads the values of options. GLib collects them as text, and these functions judge it.
 *
 * Each takes the option's name for its messages, and leaves the result as it is if `text` is NULL,
 * so that the caller's default stands. */
#pragma once

#include <glib.h>

/* As file names, GLib passes the bytes on whatever the locale. */
#define OPTION_TEXT(name, target, help, placeholder)                 \
    {                                                                \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder \
    }
#define OPTION_TEXTS(name, target, help, placeholder)                      \
    {                                                                      \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder \
    }
#define OPTION_FLAG(name, target, help)                   \
    {                                                     \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL \
    }
#define OPTION_THREADS(target) \
    OPTION_TEXT("threads", target, "Threads to compute on (all processors)", "N")
#define OPTION_OUTPUT(target, help)                                   \
    {                                                                 \
        "output", 'o', 0, G_OPTION_ARG_FILENAME, target, help, "FILE" \
    }

/* Refuses unknown options and stray arguments. */
gboolean option_parse_all(GOptionContext *context, char **arguments, GError **error);

/* Returns the other arguments: from one to `most` of them. `what` is their name in the usage. */
GStrv option_parse_paths(GOptionContext *context, char **arguments, const char *what, guint most,
                         GError **error);

gboolean option_require(const char *option, const char *text, GError **error);
gboolean option_number(const char *option, const char *text, double *value, GError **error);
gboolean option_positive(const char *option, const char *text, double *value, GError **error);
/* A whole number from 1 to `max`, which may be written as 1e6. */
gboolean option_count(const char *option, const char *text, guint64 max, guint64 *count,
                      GError **error);
gboolean option_threads(const char *text, guint *threads, GError **error);
/* The index of the text among `choices`, which end with NULL. */
gboolean option_choice(const char *option, const char *text, const char *const *choices, int *index,
                       GError **error);
/* One number for each name in `fields`, such as "theta1,L1". The first `angles` may be in degrees.
 */
gboolean option_numbers(const char *option, const char *text, const char *fields, guint angles,
                        double *values, GError **error);
/* The path that -o gives, or NULL for standard output. */
const char *option_output_path(const char *text);
