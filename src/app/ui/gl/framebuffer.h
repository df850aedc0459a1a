/* A picture off the screen. Every call needs the context that it was first used in. */
#pragma once

#include <epoxy/gl.h>
#include <gdk/gdk.h>

/* Starts as zeros, with `multisampled` set as wanted. */
typedef struct {
    gboolean multisampled; /* anti-aliased */
    int width, height;
    GLuint id, color, depth;
} Framebuffer;

/* Makes it the target of drawing, at this size. */
gboolean framebuffer_bind(Framebuffer *self, int width, int height, GError **error);
/* Averages the samples into another framebuffer of the same size, and binds that. */
void framebuffer_resolve(const Framebuffer *self, GLuint target);
/* Not for a multisampled one. */
cairo_surface_t *framebuffer_download(const Framebuffer *self);
void framebuffer_clear(Framebuffer *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Framebuffer, framebuffer_clear)
