/* The frame of a plot: ticks, labels, captions and a title. */
#pragma once

#include "plot/area.h"
#include "plot/theme.h"

typedef struct {
    const char *x_label, *y_label, *title; /* plain text; the title may be NULL */
    /* On such an axis the viewport holds base-10 logarithms. */
    gboolean x_logarithmic, y_logarithmic;
} Axes;

/* The margins do not depend on the viewport, so the area holds still during a zoom. */
PlotArea axes_place(const PlotCanvas *canvas, const Viewport *viewport, gboolean titled);
void axes_draw(cairo_t *cr, const Axes *axes, const PlotArea *area, const PlotTheme *theme);
