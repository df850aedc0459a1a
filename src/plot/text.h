/* Text on plots. It is never markup. */
#pragma once

#include "plot/area.h"

#include <pango/pangocairo.h>

typedef struct {
    double size;             /* logical pixels */
    double align_x, align_y; /* the place of the anchor in the text, from 0 to 1 */
    double max_width;        /* wider text is set smaller; 0 for no limit */
    gboolean upwards;
    gboolean formula;
} TextStyle;

/* Sets one-letter symbols in italics, and a digit that follows one as a subscript. */
PangoAttrList *text_formula_attributes(const char *text);
void text_draw(cairo_t *cr, const char *text, PlotPosition anchor, const TextStyle *style);
