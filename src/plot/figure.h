/* A scene as a picture file. */
#pragma once

#include "scene.h"

enum {
    FIGURE_MAX_SIDE = 16384
}; /* pixels */

typedef enum {
    FIGURE_PNG,
    FIGURE_SVG,
    FIGURE_PDF
} FigureFormat;

typedef struct {
    FigureFormat format;
    int width, height; /* pixels */
    gboolean
        vector_points; /* in SVG and PDF, even when there are so many that an image is better */
} FigureOptions;

FigureOptions figure_options_default(void);
/* The format that a file name's extension asks for, if it is a picture's. */
gboolean figure_format_from_path(const char *path, FigureFormat *format);

/* Whether the size is allowed: figure_render() checks it too, but only once the work is done. */
gboolean figure_options_check(const FigureOptions *options, GError **error);

/* The file's contents. */
GBytes *figure_render(const Scene *scene, const FigureOptions *options, GError **error);
