/* One of a succession of pictures for the screen. It reuses what it can of the one before, and
 * tells which of its tiles differ, so that only those need be shown anew. */
#pragma once

#include "plot/picture.h"

/* In device pixels. */
typedef struct {
    int x, y;
    cairo_surface_t *image; /* NULL if it is as in the picture before */
} RenderingTile;

typedef struct {
    Scene *scene;
    PlotCanvas canvas;

    /* Set by rendering_draw(). */
    cairo_surface_t *image;
    GArray *tiles; /* RenderingTile; empty if memory ran out */
    gint64 cost;   /* µs */

    Dots *dots;
    cairo_surface_t *ground, *previous_image;
} Rendering;

/* Takes the scene. `previous` has been drawn, or is NULL; its image stays usable. */
Rendering *rendering_new(Scene *scene, const PlotCanvas *canvas, Rendering *previous);
/* On any thread. */
void rendering_draw(Rendering *self);
Rendering *rendering_ref(Rendering *self);
void rendering_unref(Rendering *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rendering, rendering_unref)
