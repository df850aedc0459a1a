/* Text on plots. It is never markup. */
#pragma once

#include "plot/area.h"

#include <pango/pangocairo.h>

#define TEXT_SIZE 11.5 /* logical pixels, of tick labels and legends */

typedef struct {
    double size;             /* logical pixels */
    double align_x, align_y; /* the place of the anchor in the text, from 0 to 1 */
    double max_width;        /* wider text is set smaller; 0 for no limit */
    gboolean upwards;
    gboolean formula, bold;
    gboolean wraps; /* wider text breaks into lines instead */
} TextStyle;

/* Sets one-letter symbols in italics, and a digit that follows one as a subscript. A unit in
 * brackets at the end stays upright. */
PangoAttrList *text_formula_attributes(const char *text);
/* With the style's font. */
PangoContext *text_create_context(cairo_t *cr, const TextStyle *style);
/* Its width and height, before it is set smaller. */
PlotPosition text_measure(const char *text, const TextStyle *style);
void text_draw(cairo_t *cr, const char *text, PlotPosition anchor, const TextStyle *style);
