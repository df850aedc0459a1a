/* A Cairo image as a render node. */
#pragma once

#include <gtk/gtk.h>

/* The corner (x, y) and the image are in device pixels, of which `scale` make a logical one. */
GskRenderNode *dp_image_node_new(cairo_surface_t *image, int x, int y, double scale);
/* A copy of an image. */
GdkTexture *dp_image_texture_new(cairo_surface_t *image);
