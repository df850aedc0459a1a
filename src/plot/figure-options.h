/* The size and style of a figure, as the user gives them. */
#pragma once

#include <glib.h>

enum {
    FIGURE_MAX_SIDE = 16384 /* pixels */
};

typedef enum {
    FIGURE_PNG,
    FIGURE_SVG,
    FIGURE_PDF
} FigureFormat;

typedef enum {
    FIGURE_PIXELS,
    FIGURE_MILLIMETRES,
    FIGURE_INCHES
} FigureUnit;

typedef struct {
    FigureFormat format;
    double width, height; /* on paper, a height of 0 is the one that suits the panels */
    FigureUnit unit;
    double dpi;                   /* of a PNG, or of the images in SVG and PDF; 0 for the default */
    double font_size, point_size; /* points; 0 for what suits the size */
    const char *title;            /* NULL for the panels' own, and empty for none */
    gboolean dark, mono, degrees, si, no_legend;
    gboolean vector_points; /* in SVG and PDF, even so many that an image would be better */
} FigureOptions;

/* A PNG of 1600 × 1200 pixels. */
FigureOptions figure_options_default(void);
gboolean figure_options_check(const FigureOptions *options, GError **error);
/* Such as 1600x1200, 86x65mm, 3.4x2.5in or 86mm. */
gboolean figure_options_parse_size(FigureOptions *options, const char *text, GError **error);
char *figure_options_format_size(const FigureOptions *options);

/* Whether the size is one on paper: in lengths, or in pixels with a resolution. */
gboolean figure_options_is_on_paper(const FigureOptions *options);
/* These two are for such a size. */
double figure_options_get_dpi(const FigureOptions *options);
double figure_options_to_inches(const FigureOptions *options, double side);

/* Without the dot. */
const char *figure_format_extension(FigureFormat format);
/* The format that a file name's extension asks for, if it is a picture's. */
gboolean figure_format_from_path(const char *path, FigureFormat *format);
