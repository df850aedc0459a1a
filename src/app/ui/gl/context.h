/* The OpenGL that the shaders need: 3.3, or else OpenGL ES 3.0. */
#pragma once

#include <gdk/gdk.h>

/* A realized context. Without a surface it draws off the screen, and may outlive every window. */
GdkGLContext *gl_context_new(GdkSurface *surface, GError **error);
