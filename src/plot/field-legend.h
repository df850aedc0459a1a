/* The colour bar of a field, and the keys of the values that are off it. */
#pragma once

#include "plot/field-image.h"

enum {
    FIELD_LEGEND_WIDTH = 70 /* logical pixels */
};

/* An upright colour bar, FIELD_LEGEND_WIDTH wide, from this corner down. */
void field_legend_draw(cairo_t *cr, const FieldScale *scale, PlotPosition corner, double height,
                       gboolean si, const PlotTheme *theme);
/* The bar alone, beside a figure's panel and as high. The keys are in the figure's legend. */
void field_legend_print(cairo_t *cr, const FieldScale *scale, const PlotArea *area,
                        const PlotTheme *theme);
/* Makes room for it to the right of the axes. */
void field_legend_add_to_scene(const FieldScale *scale, Scene *scene);
