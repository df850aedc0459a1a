/* Draws scenes on worker threads. */
#pragma once

#include "plot/picture.h"

#include <gtk/gtk.h>

/* One picture: what was asked for and, once it is finished, the result. */
typedef struct {
    Scene *scene;
    PlotCanvas canvas;
    Dots *dots; /* may be NULL at first; pass it on to the next rendering to save work */

    cairo_surface_t *image;
    GskRenderNode *node; /* the same pixels; NULL if memory ran out */
    gint64 cost;         /* µs of drawing */
} DpRendering;

/* Takes the scene and the dots. */
void dp_rendering_start(Scene *scene, const PlotCanvas *canvas, Dots *dots,
                        GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);
/* NULL if it was cancelled. */
DpRendering *dp_rendering_finish(GAsyncResult *result);
void dp_rendering_free(DpRendering *rendering);

/* Shows an image with its corner at (x, y). All three are in device pixels. */
GskRenderNode *dp_plot_image_node_new(cairo_surface_t *image, int x, int y, double scale);
