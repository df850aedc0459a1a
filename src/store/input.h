/* Whole files from other programs, as bytes and as text. */
#pragma once

#include <glib.h>

/* Reads a file or a pipe to its end. The path "-" is standard input. */
GBytes *input_read(const char *path, GError **error);

/* UTF-8 with \n ending its lines, from UTF-8, UTF-16, UTF-32 or a Western code page. `size`
 * is at most what input_read() gives. */
char *input_decode(const char *bytes, size_t size, GError **error);
