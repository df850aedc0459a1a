#include "plot/field-image.h"

#include "plot/region.h"

#include <string.h>

enum {
    /* The top bits of a float number its logarithm, in eighths of an octave. */
    BIN_SHIFT = 20,
    BIN_COUNT = 1 << (31 - BIN_SHIFT),
    MOST_FITTED_ROWS = 256,
};

/* The shares of the values that may fall off each end of a scale. */
static const double BELOW_SCALE = 0.03, ABOVE_SCALE = 0.002;
static const double PALE_OPACITY = 0.8;

static double bin_start(guint32 bin)
{
    float value;
    bin <<= BIN_SHIFT;
    memcpy(&value, &bin, sizeof value);
    return value;
}

/* The bin in which the count from below passes `rank`. */
static guint32 find_bin(const guint *counts, double rank)
{
    guint32 bin = 0;
    for (double sum = counts[0]; sum <= rank && bin + 1 < BIN_COUNT; sum += counts[bin])
        bin++;
    return bin;
}

double field_scale_round(double value, gboolean up)
{
    static const double STEPS[] = {1, 2, 5, 10};
    double decade = pow(10, floor(log10(value)));
    int i = 0;
    while (i < 2 && STEPS[i + 1] * decade <= value)
        i++;
    return decade * STEPS[i + (up && STEPS[i] * decade < value)];
}

void field_image_fit_scale(FieldImage *image, FieldQuantity quantity, double bound)
{
    guint counts[BIN_COUNT] = {0}, total = 0;
    int stride = 1 + image->height / MOST_FITTED_ROWS;
    for (int row = stride / 2; row < image->height; row += stride) {
        const float *values = image->read_row(image->source, row).values;
        for (int i = 0; i < image->width; i++) {
            guint32 bits;
            memcpy(&bits, &values[i], sizeof bits);
            if (field_is_number(values[i]) && values[i] > 0) {
                counts[bits >> BIN_SHIFT]++;
                total++;
            }
        }
    }

    double high = total ? bin_start(find_bin(counts, (1 - ABOVE_SCALE) * total) + 1) : bound;
    if (quantity == FIELD_LYAPUNOV) {
        image->scale = (FieldScale){quantity, 0, fmax(high, bound)};
        return;
    }
    high = fmin(field_scale_round(high, TRUE), bound);
    double low = total ? bin_start(find_bin(counts, BELOW_SCALE * total)) : bound / 100;
    image->scale =
        (FieldScale){quantity, field_scale_round(CLAMP(low, high * 1e-6, high / 2), FALSE), high};
}

ColorScale field_scale_colors(const FieldScale *scale, const PlotTheme *theme)
{
    if (theme->mono)
        return COLOR_SCALE_GREY;
    return scale->quantity == FIELD_FLIP_TIME ? COLOR_SCALE_TIME : COLOR_SCALE_EXPONENT;
}

typedef struct {
    const Color *colors;
    gboolean logarithmic;
    float start, slope;
    Color not_flipped, cannot_flip;
} Palette;

static Palette palette_of(const FieldScale *scale, const PlotTheme *theme)
{
    gboolean logarithmic = scale->quantity == FIELD_FLIP_TIME;
    double start = logarithmic ? log(scale->low) : scale->low;
    double end = logarithmic ? log(scale->high) : scale->high;
    Color cannot_flip = theme->mono ? 0xFFFFFF : theme->dark ? 0x555C66 : 0xCDD3DA;
    return (Palette){color_scale_colors(field_scale_colors(scale, theme)),
                     logarithmic,
                     (float)start,
                     (float)(1 / (end - start)),
                     theme->mono ? 0x000000 : 0x07060D,
                     cannot_flip};
}

static Color value_color(const Palette *palette, float value)
{
    if (!field_is_number(value))
        return value < 0 ? palette->not_flipped : palette->cannot_flip;
    float place = palette->logarithmic ? logf(value) : value;
    return color_scale_pick(palette->colors, (place - palette->start) * palette->slope);
}

Color field_scale_color(const FieldScale *scale, const PlotTheme *theme, float value)
{
    Palette palette = palette_of(scale, theme);
    return value_color(&palette, value);
}

/* Light adds up nearly as the squares of the channels do. */
static Color blend_samples(const Palette *palette, float value, const float *extra)
{
    guint sums[3] = {0};
    for (int i = 0; i <= FIELD_EXTRA_SAMPLES; i++) {
        Color color = value_color(palette, i == 0 ? value : extra[i - 1]);
        for (int c = 0; c < 3; c++, color >>= 8)
            sums[c] += (color & 0xFF) * (color & 0xFF);
    }
    Color blend = 0;
    for (int c = 0; c < 3; c++)
        blend |= (Color)(sqrtf((float)sums[c] / (FIELD_EXTRA_SAMPLES + 1)) + 0.5F) << 8 * c;
    return blend;
}

void field_image_paint_row(const FieldImage *image, int row, const PlotTheme *theme,
                           guint32 *pixels)
{
    Palette palette = palette_of(&image->scale, theme);
    FieldRow cells = image->read_row(image->source, row);
    for (int i = 0; i < image->width; i++) {
        float value = cells.values[i];
        const float *extra = cells.extra ? &cells.extra[(size_t)i * FIELD_EXTRA_SAMPLES] : NULL;
        if (isnan(value))
            pixels[i] = 0;
        else if (extra && !isnan(extra[0]))
            pixels[i] = 0xFF000000 | blend_samples(&palette, value, extra);
        else if (i > 0 && value == cells.values[i - 1] && !extra)
            pixels[i] = pixels[i - 1];
        else
            pixels[i] = 0xFF000000 | value_color(&palette, value);
    }
}

typedef struct {
    FieldImage image;
    PendulumRegion region;
} Layer;

/* Where the grid lies. One that is a rounding away from the area's pixels is laid on them. */
static cairo_rectangle_t place_image(const FieldImage *image, const PlotArea *area)
{
    const Viewport *view = &image->view;
    PlotPosition from = plot_area_project(area, (PendulumPoint){view->x_min, view->y_max});
    PlotPosition to = plot_area_project(area, (PendulumPoint){view->x_max, view->y_min});
    double slack = 1 / area->scale;
    if (fabs(from.x - area->x) < slack && fabs(to.x - area->x - area->width) < slack &&
        fabs(from.y - area->y) < slack && fabs(to.y - area->y - area->height) < slack)
        return (cairo_rectangle_t){area->x, area->y, area->width, area->height};
    return (cairo_rectangle_t){from.x, from.y, to.x - from.x, to.y - from.y};
}

/* It paints only the rows that the clip lets through, as a large figure is drawn in strips. */
static void draw_layer(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                       gconstpointer data)
{
    const Layer *layer = data;
    const FieldImage *image = &layer->image;
    cairo_rectangle_t place = place_image(image, area);
    if (fabs(place.x - area->x) + fabs(place.y - area->y) + place.width + place.height >
        64 * (area->width + area->height))
        return; /* of another view, and past the range of Cairo's coordinates */
    if (layer->region.inertia > 0) {
        region_trace(cr, &layer->region, area);
        cairo_clip(cr);
    }
    cairo_translate(cr, place.x, place.y);
    cairo_scale(cr, place.width / image->width, place.height / image->height);
    cairo_rectangle(cr, 0, 0, image->width, image->height);
    cairo_clip(cr);

    double left, top, right, bottom;
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    int first = (int)fmax(top - 2, 0), end = (int)fmin(bottom + 3, image->height);
    if (bottom <= top || end <= first)
        return;
    g_autoptr(cairo_surface_t) rows =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, end - first);
    guint32 *pixels = (guint32 *)(gpointer)cairo_image_surface_get_data(rows);
    for (int row = first; pixels && row < end; row++, pixels += image->width)
        field_image_paint_row(image, row, theme, pixels);
    cairo_surface_mark_dirty(rows);

    cairo_set_source_surface(cr, rows, 0, first);
    gboolean has_large_cells = place.width * area->scale >= 2 * image->width;
    cairo_pattern_set_filter(cairo_get_source(cr), has_large_cells && !image->beneath_points
                                                       ? CAIRO_FILTER_NEAREST
                                                       : CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(cr, image->beneath_points ? PALE_OPACITY : 1);
}

static void free_layer(gpointer data)
{
    Layer *layer = data;
    if (layer->image.free_source)
        layer->image.free_source(layer->image.source);
    g_free(layer);
}

void field_image_add_to_scene(const FieldImage *image, Scene *scene)
{
    Layer layer = {*image, scene->region};
    scene_add_drawing(scene,
                      &(SceneDrawing){draw_layer, g_memdup2(&layer, sizeof layer), free_layer});
}

const FieldImage *field_image_find(const Scene *scene)
{
    for (guint i = 0; i < scene->drawings->len; i++) {
        const SceneDrawing *drawing = &g_array_index(scene->drawings, SceneDrawing, i);
        if (drawing->draw == draw_layer)
            return &((const Layer *)drawing->data)->image;
    }
    return NULL;
}
