/* An opaque PNG, written row by row, so that no picture needs to fit in memory. */
#pragma once

#include <glib.h>

/* Such as output_write(). */
typedef gboolean ByteSink(gpointer data, const void *bytes, size_t size, GError **error);

typedef struct PngWriter PngWriter;

/* A resolution of 0 is not recorded. */
PngWriter *png_writer_new(int width, int height, double dpi, ByteSink *sink, gpointer data);
/* Pixels are 0xRRGGBB, and their top byte is ignored. The last row completes the contents. */
gboolean png_writer_add_row(PngWriter *writer, const guint32 *pixels, GError **error);
void png_writer_free(PngWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PngWriter, png_writer_free)
