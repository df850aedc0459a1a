/* A grid of flip times or Lyapunov exponents as colours: their scale and the picture. */
#pragma once

#include "plot/color-scale.h"
#include "plot/scene.h"

#include <math.h>

typedef enum {
    FIELD_FLIP_TIME,
    FIELD_LYAPUNOV,
} FieldQuantity;

/* A value is 0 or more, or one of these, or NaN where nothing is known or nothing can start. */
#define FIELD_CANNOT_FLIP INFINITY
#define FIELD_NOT_FLIPPED (-1.0F)

static inline gboolean field_is_number(float value)
{
    return value >= 0 && value < INFINITY;
}

enum {
    FIELD_EXTRA_SAMPLES = 3, /* in a cell that is smoothed */
};

/* Logarithmic for times, and linear from 0 for exponents. */
typedef struct {
    FieldQuantity quantity;
    double low, high;
} FieldScale;

/* To 1, 2 or 5 times a power of ten, so that a scale holds still while its picture sharpens. */
double field_scale_round(double value, gboolean up);
ColorScale field_scale_colors(const FieldScale *scale, const PlotTheme *theme);
Color field_scale_color(const FieldScale *scale, const PlotTheme *theme, float value);

typedef struct {
    const float *values;
    const float *extra; /* NULL, or so many more for each cell; NaN if it is not smoothed */
} FieldRow;

typedef struct {
    FieldScale scale;
    Viewport view;
    int width, height;
    /* Rows count from the top. The result lasts until the next call. */
    FieldRow (*read_row)(gpointer source, int row);
    gpointer source;
    GDestroyNotify free_source; /* may be NULL */
    gboolean beneath_points;    /* then it is paler */
} FieldImage;

/* Fits the scale to all but the rarest values. `bound` is the time limit, or for exponents the
 * least that the scale may end at. */
void field_image_fit_scale(FieldImage *image, FieldQuantity quantity, double bound);
/* In Cairo's ARGB32, and transparent where there is no value. */
void field_image_paint_row(const FieldImage *image, int row, const PlotTheme *theme,
                           guint32 *pixels);
/* Takes the source. The picture keeps to the scene's region, if there is one. */
void field_image_add_to_scene(const FieldImage *image, Scene *scene);
/* The one that the scene draws, or NULL. */
const FieldImage *field_image_find(const Scene *scene);
