/* The options that say where results go, and how a picture of them looks. */
#pragma once

#include "cli/options.h"
#include "plot/figure.h"
#include "store/tables/table.h"

/* Without --output, whose help differs from command to command. */
extern const Option PICTURE_OPTIONS[];

typedef enum {
    DESTINATION_TABLE,
    DESTINATION_PICTURE,
    DESTINATION_ATLAS,
} DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *path; /* borrowed; NULL for standard output */

    FigureOptions figure;
    gboolean dark, mirror;
    gboolean has_view; /* or else the whole map shows */
    Viewport view;
} Destination;

/* LEFT,RIGHT,BOTTOM,TOP. It leaves the result as it is if the option was not given. */
gboolean option_viewport(const Options *options, const char *name, Viewport *viewport,
                         GError **error);
/* The same where bottom and top are angles too. */
gboolean option_angle_viewport(const Options *options, const char *name, Viewport *viewport,
                               GError **error);
/* --size, likewise. */
gboolean option_size(const Options *options, FigureOptions *figure, GError **error);

/* Touches no file. */
gboolean destination_read(const Options *options, const char *path, Destination *destination,
                          GError **error);
/* For a command whose table covers a --view too. It reads that itself. */
gboolean destination_read_viewed(const Options *options, const char *path, Destination *destination,
                                 GError **error);
/* An empty map. Fails if the view cannot be drawn. */
Scene *destination_create_scene(const Destination *destination, const Model *model, double energy,
                                GError **error);
/* The same as the one panel of a figure. */
Figure *destination_create_figure(const Destination *destination, const Model *model, double energy,
                                  GError **error);

/* For a command whose -o must be given, and must be an atlas. */
gboolean output_require_atlas(const Options *options, GError **error);
/* For a command whose -o is a table. It calls terminal_begin_work() first. */
Table *output_open_table(const Options *options, const Column *columns, size_t count,
                         GError **error);
/* For a table of one part. */
gboolean output_commit_table(Table *table, GError **error);
