/* Fetches a picture from OpenGL without holding up the main loop while it is drawn. */
#pragma once

#include "app/ui/gl/framebuffer.h"

/* Starts as zeros, with the first three set. */
typedef struct {
    GdkGLContext *context;
    void (*arrived)(gpointer owner, cairo_surface_t *image); /* borrows the image */
    gpointer owner;

    void (*drawn)(gpointer owner);
    const Framebuffer *source; /* NULL while it only waits */
    Framebuffer resolved;
    GLsync fence; /* NULL unless a picture is on its way */
    guint timer;
} Readback;

/* Call after the drawing commands. `source` must stay as it is until the picture has arrived. */
void readback_start(Readback *self, const Framebuffer *source);
/* Fetches nothing, but calls `drawn`, with the context current, when OpenGL has caught up. */
void readback_wait(Readback *self, void (*drawn)(gpointer owner));
/* With the context current. Nothing arrives afterwards. */
void readback_clear(Readback *self);
