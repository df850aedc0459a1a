#include "plot/dot-painter.h"

#include "engine/parallel-for.h"

#include <math.h>

enum {
    PLACES = 1 << RASTER_PLACE_BITS,
    OPAQUE = 256
};

/* A dot at one place inside a pixel: the box that it touches, relative to that pixel. */
typedef struct {
    int left, top, width, height;
    const guint16 *coverage; /* row by row, up to OPAQUE */
} DotMask;

typedef struct {
    const Raster *raster;
    const DotStyle *style;
    guint32 *pixels;
    ptrdiff_t stride;
    int reach; /* no dot touches a pixel further than this from its own */
    DotMask masks[PLACES];
} Painting;

/* The edge fades over one pixel. */
static DotMask make_mask(int place, double radius, guint16 *coverage)
{
    int subpixel_row = place / RASTER_SUBPIXELS, subpixel_column = place % RASTER_SUBPIXELS;
    double x = (subpixel_column + 0.5) / RASTER_SUBPIXELS,
           y = (subpixel_row + 0.5) / RASTER_SUBPIXELS;
    DotMask mask = {(int)floor(x - radius), (int)floor(y - radius), .coverage = coverage};
    mask.width = (int)ceil(x + radius) - mask.left;
    mask.height = (int)ceil(y + radius) - mask.top;
    for (int row = mask.top; row < mask.top + mask.height; row++) {
        for (int column = mask.left; column < mask.left + mask.width; column++) {
            double depth = radius + 0.5 - hypot(column + 0.5 - x, row + 0.5 - y);
            *coverage++ = (guint16)lround(OPAQUE * CLAMP(depth, 0, 1));
        }
    }
    return mask;
}

/* Gives each of the four channels 16 bits, so that one multiplication scales them all. */
static const guint64 CHANNELS = 0x00FF00FF00FF00FF;

static guint64 spread(guint32 pixel)
{
    return (pixel | (guint64)pixel << 24) & CHANNELS;
}

static guint32 blend(guint32 pixel, guint64 color, guint coverage)
{
    guint64 mix = (color * coverage + spread(pixel) * (OPAQUE - coverage)) >> 8 & CHANNELS;
    return (guint32)(mix | mix >> 24);
}

/* Touches only the rows from `top` up to `bottom`. */
static void paint_dot(const Painting *painting, const DotMask *mask, Color color, int x, int y,
                      int top, int bottom)
{
    guint64 ink = spread(0xFF000000 | color);
    x += mask->left;
    y += mask->top;
    int first = MAX(-x, 0), end = MIN(mask->width, painting->raster->width - x);
    for (int row = MAX(y, top), last = MIN(y + mask->height, bottom); row < last; row++) {
        guint32 *pixels = painting->pixels + row * painting->stride;
        const guint16 *coverage = mask->coverage + (ptrdiff_t)(row - y) * mask->width;
        for (int i = first; i < end; i++)
            pixels[x + i] = blend(pixels[x + i], ink, coverage[i]);
    }
}

static void paint_band(guint part, guint parts, gpointer data)
{
    const Painting *painting = data;
    int width = painting->raster->width, height = painting->raster->height;
    int top = (int)(height * part / parts), bottom = (int)(height * (part + 1) / parts);
    const DotStyle *style = painting->style;
    g_autofree RasterDot *dots = g_new(RasterDot, 2 * width);

    for (int y = MAX(top - painting->reach, 0); y < MIN(bottom + painting->reach, height); y++) {
        int count = raster_list_row(painting->raster, y, style->first_rank, style->last_rank, dots);
        for (const RasterDot *dot = dots; dot < dots + count; dot++) {
            int place =
                dot->subpixel_row * RASTER_SUBPIXELS + (dot->column & (RASTER_SUBPIXELS - 1));
            paint_dot(painting, &painting->masks[place],
                      style->colors[dot->rank - style->first_rank],
                      dot->column >> RASTER_SUBPIXEL_BITS, y, top, bottom);
        }
    }
}

static void paint_style(cairo_surface_t *image, int x, int y, const Raster *raster,
                        const DotStyle *style, guint threads)
{
    ptrdiff_t stride = cairo_image_surface_get_stride(image) / (int)sizeof(guint32);
    Painting painting = {
        .raster = raster,
        .style = style,
        .pixels = (guint32 *)cairo_image_surface_get_data(image) + y * stride + x,
        .stride = stride,
        .reach = (int)ceil(style->radius),
    };
    size_t side = 2 * (size_t)painting.reach + 1;
    g_autofree guint16 *coverage = g_new(guint16, side * side * PLACES);
    for (int place = 0; place < PLACES; place++)
        painting.masks[place] = make_mask(place, style->radius, coverage + side * side * place);

    parallel_for(threads, paint_band, &painting);
}

static void paint_styles(cairo_surface_t *image, PlotPosition corner, const Raster *raster,
                         const DotStyle *styles, guint style_count, guint threads)
{
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
        return;
    cairo_surface_flush(image);
    for (guint i = 0; i < style_count; i++)
        paint_style(image, (int)lround(corner.x), (int)lround(corner.y), raster, &styles[i],
                    threads);
    cairo_surface_mark_dirty(image);
}

/* Whether `cr` is clipped to just those pixels of an opaque image that the raster stands for. */
static gboolean find_own_pixels(cairo_t *cr, const PlotArea *area, const Raster *raster,
                                PlotPosition *corner)
{
    cairo_surface_t *target = cairo_get_group_target(cr);
    if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE ||
        cairo_image_surface_get_format(target) != CAIRO_FORMAT_RGB24)
        return FALSE;
    cairo_rectangle_list_t *clip = cairo_copy_clip_rectangle_list(cr);
    cairo_rectangle_t box = clip->num_rectangles == 1 ? *clip->rectangles : (cairo_rectangle_t){0};
    cairo_rectangle_list_destroy(clip);
    double offset = fabs(box.x - area->x) + fabs(box.y - area->y);
    cairo_user_to_device(cr, &box.x, &box.y);
    cairo_user_to_device_distance(cr, &box.width, &box.height);
    *corner = (PlotPosition){box.x, box.y};
    return offset + fabs(box.width - raster->width) + fabs(box.height - raster->height) < 1e-6;
}

/* An image in between doubles the time. */
void dot_painter_draw(cairo_t *cr, const PlotArea *area, const Raster *raster,
                      const DotStyle *styles, guint style_count, guint threads)
{
    PlotPosition corner;
    if (find_own_pixels(cr, area, raster, &corner)) {
        paint_styles(cairo_get_group_target(cr), corner, raster, styles, style_count, threads);
        return;
    }
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->width, raster->height);
    paint_styles(image, (PlotPosition){0}, raster, styles, style_count, threads);
    plot_area_paint(area, cr, image);
}
