/* Paints whole 3D pictures, opaque and with their labels, at any size. */
#pragma once

#include "app/ui/gl/painter.h"

#include <gdk/gdk.h>

typedef struct Offscreen Offscreen;

typedef struct {
    int width, height; /* pixels */
    float view_height; /* the height in the units of lines and text */
    Camera camera;
    gboolean dark;
    /* It is called again for each instalment of a cloud. */
    void (*paint)(gpointer data, Painter *painter);
    gpointer data;
} Shot;

typedef void OffscreenDone(gpointer owner, cairo_surface_t *picture);

Offscreen *offscreen_new(GdkGLContext *context, GError **error);
/* Drops a picture that is under way. */
void offscreen_free(Offscreen *self);

cairo_surface_t *offscreen_render(Offscreen *self, const Shot *shot, GError **error);
/* The same while the main loop runs, one picture at a time. `done` borrows it. */
gboolean offscreen_start(Offscreen *self, const Shot *shot, OffscreenDone *done, gpointer owner,
                         GError **error);
