/* Shader programs, written in what GLSL 3.30 and GLSL ES 3.00 have in common. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* Links two files of data/shaders for the current context. Returns 0 on failure. */
GLuint program_new(const char *vertex_file, const char *fragment_file, GError **error);
