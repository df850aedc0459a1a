/* The options that say where results go, and how a figure of them looks. */
#pragma once

#include "cli/options.h"
#include "store/tables/table.h"
#include "tasks/field/field-export.h"
#include "tasks/map-figure.h"

/* None has --output, whose help differs from command to command. The second and the third include
 * the first. */
extern const Option FIGURE_OPTIONS[], GRAPH_OPTIONS[], MAP_OPTIONS[];

#define BACKDROP_OPTION "--backdrop", NULL, "Lay the backdrop beneath a picture"
#define OUTPUT_OPTION "--output", "FILE", "Write a .csv or .npy, or draw a .png, .svg or .pdf"

typedef enum {
    DESTINATION_TABLE,
    DESTINATION_PICTURE,
    DESTINATION_ATLAS,
} DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *path; /* borrowed; NULL for standard output */
    FigureOptions figure;
    gboolean mirror, backdrop;
} Destination;

/* Fails for any option of a figure, but those in `allowed`, which may be NULL. They "need" what the
 * message says. */
gboolean options_refuse_figure(const Options *options, const char *const *allowed, const char *need,
                               GError **error);

/* Touches no file. `for_tables` is as `allowed` above. */
gboolean destination_read_any(const Options *options, const char *path,
                              const char *const *for_tables, Destination *destination,
                              GError **error);
/* Of -o, for a command that writes no atlas. It also sees that the file can be written. */
gboolean destination_read(const Options *options, const char *const *for_tables,
                          Destination *destination, GError **error);
gboolean destination_draw(const Destination *destination, const Figure *figure, GError **error);
/* Fails if so many graphs would have no room. */
gboolean destination_check_graphs(const Destination *destination, FigureLayout layout, guint count,
                                  GError **error);

/* With --bare. `figure` holds the default size. A command that `chooses_cells` takes --size, --dpi
 * and --view for any output. */
gboolean field_target_read(const Options *options, const char *path, const FigureOptions *figure,
                           gboolean chooses_cells, FieldTarget *target, GError **error);

/* For a command whose -o must be given, and must be an atlas. */
gboolean destination_require_atlas(const Options *options, GError **error);
/* For a command whose -o is a table. It calls terminal_begin_work() first. */
Table *destination_open_table(const Options *options, const Column *columns, size_t count,
                              GError **error);
