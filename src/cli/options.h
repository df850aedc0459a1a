/* A command declares its options in a table. They are collected as text, and read by name. */
#pragma once

#include <glib.h>

typedef enum {
    OPTION_SINGLE,
    OPTION_REPEATABLE,
    OPTION_MODEL_PARAMETERS, /* a row that stands for one option for each of them */
} OptionKind;

/* A row of a table, which ends with {0}. */
typedef struct Option {
    const char *name;        /* with its dashes; "--output" is also -o */
    const char *placeholder; /* NULL for a flag */
    const char *help;
    OptionKind kind;
    const struct Option *include; /* a row with only this stands for another table */
} Option;

#define THREADS_OPTION "--threads", "N", "Threads to compute on (all usable processors)"

typedef struct {
    const Option *options;
    const char *path_name; /* in the usage; NULL if no path follows the command */
    gboolean many_paths;
} Syntax;

typedef struct Options Options;

/* `arguments` starts with the command's name. Fails for unknown options and stray arguments. */
Options *options_parse(const Syntax *syntax, GOptionContext *context, char **arguments,
                       GError **error);
void options_free(Options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)

/* At least one, and then NULL. */
char **options_paths(const Options *options);

/* Whether it is in the command's table, and was given. */
gboolean option_present(const Options *options, const char *name);

/* Every name must be in the command's table. Texts are NULL if the option was not given. */
gboolean option_given(const Options *options, const char *name);
const char *option_text(const Options *options, const char *name);
char **option_texts(const Options *options, const char *name);
/* The option of a row of MODEL_PARAMETERS. */
const char *option_of_parameter(int parameter);
/* The path that -o gives, or NULL for standard output. */
const char *option_output_path(const Options *options);
gboolean option_require(const Options *options, const char *name, GError **error);

/* These leave the result as it is if the option was not given, so that a default stands. */
gboolean option_number(const Options *options, const char *name, double *value, GError **error);
gboolean option_positive(const Options *options, const char *name, double *value, GError **error);
/* A whole number from 1 to `max`, which may be written as 1e6. */
gboolean option_count(const Options *options, const char *name, guint64 max, guint64 *count,
                      GError **error);
gboolean option_threads(const Options *options, guint *threads, GError **error);
/* The index of the text among `choices`, which end with NULL. */
gboolean option_choice(const Options *options, const char *name, const char *const *choices,
                       int *index, GError **error);
/* One for each name in `fields`, such as "theta1,L1". The first `angles` may be in degrees, and
 * so may an omega. */
gboolean option_numbers(const Options *options, const char *name, const char *fields, guint angles,
                        double *values, GError **error);

/* The same for one of several values, or a piece of one, which messages call `what`. */
gboolean parse_number(const char *what, const char *text, double *value, GError **error);
gboolean parse_count(const char *what, const char *text, guint64 max, guint64 *count,
                     GError **error);
gboolean parse_numbers(const char *what, const char *text, const char *fields, guint angles,
                       double *values, GError **error);
/* Fails with "`what` is missing". */
gboolean fail_missing(const char *what, GError **error);
