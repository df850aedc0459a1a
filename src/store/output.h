/* A file that appears whole or not at all, or standard output. */
#pragma once

#include <glib.h>

typedef struct Output Output;

/* Whether `path` is NULL, for standard output, or names a pipe or a device. What is written to
 * those cannot be taken back. */
gboolean output_is_stream(const char *path);
/* In any letter case. The extension includes its dot, and the path may be NULL. */
gboolean output_has_extension(const char *path, const char *extension);

/* Whether the two paths lead to one regular file. */
gboolean output_is_same_file(const char *path, const char *other);
/* Fails as output_open() would for a file, but leaves nothing behind. */
gboolean output_try(const char *path, GError **error);

/* A file is written under a temporary name beside `path`. Failure here counts as bad input. */
Output *output_open(const char *path, GError **error);
/* Not buffered. */
gboolean output_write(Output *output, const void *bytes, size_t size, GError **error);
/* Replaces the first bytes of a file. Not for a stream. */
gboolean output_rewrite_start(Output *output, const void *bytes, size_t size, GError **error);
/* For another program to write through. The output still owns it. */
int output_get_descriptor(const Output *output);
/* Gives the file its name, once its contents are on the disk. */
gboolean output_commit(Output *output, GError **error);
/* Removes a file that was not committed, and leaves any older one as it was. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
