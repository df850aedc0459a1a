/* How a picture of a map looks. */
#pragma once

#include "plot/figure.h"
#include "store/output.h"

typedef struct {
    FigureOptions figure;
    gboolean dark, mirror;
    gboolean has_view; /* or else the whole map shows */
    Viewport view;
} PictureStyle;

/* An empty map. Fails if the view cannot be drawn. */
Scene *picture_style_create_scene(const PictureStyle *style, const Model *model, double energy,
                                  GError **error);
/* Commits the output. */
gboolean picture_style_write(const PictureStyle *style, const Scene *scene, Output *output,
                             GError **error);
