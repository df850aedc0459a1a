/* The commands of `pendulum`. Each is a file in commands/ and a row of the table in main.c. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name */
    const char *summary; /* one line */
    const char *details; /* after the options in --help */
    Syntax syntax;
    /* The code of the error decides the exit status. */
    gboolean (*run)(const Options *options, GError **error);
} Command;

extern const Command COMMAND_SECTION, COMMAND_TRACE, COMMAND_ORBIT, COMMAND_LYAPUNOV, COMMAND_CHAOS;
extern const Command COMMAND_BACKDROP, COMMAND_MANIFOLD, COMMAND_FIELD, COMMAND_FIT, COMMAND_FILM;
extern const Command COMMAND_INFO, COMMAND_EXTEND, COMMAND_EXPORT, COMMAND_MERGE, COMMAND_IMPORT;
