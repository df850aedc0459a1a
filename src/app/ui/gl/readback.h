/* Fetches a picture from OpenGL for GTK's Cairo renderer, without holding up the main loop while
 * it is drawn. GtkGLArea would wait for it, and convert its pixels again in every frame of the
 * window, whether or not they had changed. */
#pragma once

#include "app/ui/gl/framebuffer.h"

#include <gtk/gtk.h>

/* Starts as zeros, with the first three set. */
typedef struct {
    GtkGLArea *area;
    void (*arrived)(gpointer owner);
    gpointer owner;

    const Framebuffer *source;
    Framebuffer resolved;
    GLsync fence; /* NULL unless a picture is on its way */
    guint timer;
    GskRenderNode *picture; /* the latest to arrive, or NULL */
} Readback;

/* Call after the drawing commands. `source` must stay as it is until the picture has arrived. */
void readback_start(Readback *self, const Framebuffer *source);
/* Draws the latest picture in the middle of the area. */
void readback_snapshot(const Readback *self, GtkSnapshot *snapshot);
/* With the area's context current. */
void readback_clear(Readback *self);
