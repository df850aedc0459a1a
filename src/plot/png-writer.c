/* Bytes go to a buffer first, so libpng can fail only for lack of memory. It aborts then, as GLib
 * does. */
#include "plot/png-writer.h"

#include <math.h>
#include <png.h>

struct PngWriter {
    ByteSink *sink;
    gpointer data;
    png_structp png;
    png_infop info;
    int rows_left;
    GByteArray *bytes;
};

static void append_bytes(png_structp png, png_bytep data, size_t size)
{
    g_byte_array_append(png_get_io_ptr(png), data, (guint)size);
}

static void flush_nothing(png_structp png)
{
}

PngWriter *png_writer_new(int width, int height, double dpi, ByteSink *sink, gpointer data)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    PngWriter writer = {sink, data, png, png_create_info_struct(png), height, g_byte_array_new()};
    png_set_write_fn(png, writer.bytes, append_bytes, flush_nothing);
    png_set_IHDR(png, writer.info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_uint_32 per_metre = (png_uint_32)lround(dpi / 0.0254);
    if (per_metre > 0)
        png_set_pHYs(png, writer.info, per_metre, per_metre, PNG_RESOLUTION_METER);
    /* Colours come from a short scale, and their differences compress worse than they do. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_write_info(png, writer.info);
    png_set_bgr(png);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    return g_memdup2(&writer, sizeof writer);
}

gboolean png_writer_add_row(PngWriter *writer, const guint32 *pixels, GError **error)
{
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    png_write_row(writer->png, (png_const_bytep)pixels);
    if (--writer->rows_left == 0)
        png_write_end(writer->png, NULL);
    GByteArray *bytes = writer->bytes;
    gboolean done = bytes->len == 0 || writer->sink(writer->data, bytes->data, bytes->len, error);
    g_byte_array_set_size(bytes, 0);
    return done;
}

void png_writer_free(PngWriter *writer)
{
    png_destroy_write_struct(&writer->png, &writer->info);
    g_byte_array_unref(writer->bytes);
    g_free(writer);
}
