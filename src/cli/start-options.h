/* The options that say where trajectories start. */
#pragma once

#include "cli/model-options.h"
#include "cli/starts.h"

typedef struct {
    ModelOptions model;
    char **energies, **points, **states, **files;
    char *fill;
} StartOptions;

/* Adds the model's options too. */
void start_options_add(StartOptions *options, GOptionContext *context);
void start_options_clear(StartOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StartOptions, start_options_clear)

/* Where the results are to go. --fill takes a while, so it first makes sure that they can. */
typedef struct {
    const char *output; /* NULL for standard output */
    gboolean is_picture;
    gboolean (*try_output)(const char *output, GError **error);
} StartsUse;

/* At least one start. */
Starts *start_options_read(const StartOptions *options, const StartsUse *use, GError **error);
