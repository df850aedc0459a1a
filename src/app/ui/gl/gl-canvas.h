/* A 3D picture that the user can walk around. Without OpenGL it shows a message instead.
 *
 * Signals, with positions in the canvas's pixels:
 *   "paint" (Painter *)        draw the scene
 *   "animate" (Animation *)    fill it in, for a film
 *   "clicked" (x, y)           a left click that did not become a drag
 *   "double-clicked"
 *   "grab" (x, y) → gboolean   a left press: return TRUE to take the drag from the camera,
 *   "dragged" (x, y)           and these two follow
 *   "dropped" */
#pragma once

#include "app/ui/gl/offscreen.h"

#include <gtk/gtk.h>

#define DP_TYPE_GL_CANVAS (dp_gl_canvas_get_type())
G_DECLARE_FINAL_TYPE(DpGlCanvas, dp_gl_canvas, DP, GL_CANVAS, GtkWidget)

/* `name` is for screen readers. The camera starts at `home`, and returns there when reset. */
DpGlCanvas *dp_gl_canvas_new(const char *name, const Camera *home);

/* FALSE until it is realized. */
gboolean dp_gl_canvas_has_opengl(DpGlCanvas *self);

/* Call when the scene has changed. Where frames are slow, a draft comes first. */
void dp_gl_canvas_redraw(DpGlCanvas *self);
/* Where OpenGL is software, leaves the processors to other views for so long. */
void dp_gl_canvas_defer(DpGlCanvas *self, guint ms);
/* Call in its place when the cloud's layers have grown, and nothing else has changed. */
void dp_gl_canvas_add_points(DpGlCanvas *self);

/* Takes an array of Ball. The camera keeps them just in view, at any size and from any side, until
 * the user pans or zooms, and again after a reset. */
void dp_gl_canvas_set_subject(DpGlCanvas *self, GArray *balls);

const Camera *dp_gl_canvas_get_camera(DpGlCanvas *self);
void dp_gl_canvas_set_camera(DpGlCanvas *self, const Camera *camera);
/* For camera_project() and camera_unproject(). */
graphene_size_t dp_gl_canvas_get_view(DpGlCanvas *self);

/* The scene as the user sees it, in a picture of this size. */
Shot dp_gl_canvas_get_shot(DpGlCanvas *self, int width, int height);
/* The scene on an opaque background, at any size. The canvas must be realized. */
cairo_surface_t *dp_gl_canvas_render(DpGlCanvas *self, int width, int height, GError **error);
