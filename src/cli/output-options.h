/* The options that say where crossings go, and how a picture of them looks. */
#pragma once

#include "cli/picture-style.h"

typedef struct {
    char *output, *size, *view;
    gboolean dark, no_mirror, vector_points;
} OutputOptions;

typedef enum {
    DESTINATION_TABLE,
    DESTINATION_PICTURE,
    DESTINATION_ATLAS,
} DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *path; /* the options' own; NULL for standard output */
    PictureStyle style;
} Destination;

/* `help` is that of -o. */
void output_options_add(OutputOptions *options, GOptionContext *context, const char *help);
void output_options_clear(OutputOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OutputOptions, output_options_clear)

/* Touches no file. */
gboolean output_options_read(const OutputOptions *options, Destination *destination,
                             GError **error);
/* For a command whose -o must be given, and must be an atlas. */
gboolean output_options_require_atlas(const char *text, GError **error);
