/* An opaque PNG, written row by row, so that no picture needs to fit in memory. */
#pragma once

#include "store/output.h"

typedef struct PngWriter PngWriter;

PngWriter *png_writer_new(Output *output, int width, int height);
/* Pixels are 0xRRGGBB, and their top byte is ignored. The last row completes the contents. */
gboolean png_writer_add_row(PngWriter *writer, const guint32 *pixels, GError **error);
void png_writer_free(PngWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PngWriter, png_writer_free)
