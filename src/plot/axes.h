/* The frame of a plot: ticks, labels, captions and a title. */
#pragma once

#include "plot/area.h"
#include "plot/theme.h"

typedef struct {
    const char *label; /* plain text, without the unit */
    PlotUnit unit;
    gboolean logarithmic; /* the viewport then holds base-10 logarithms */
    gboolean hides_caption, hides_labels;
} Axis;

typedef struct {
    Axis x, y;
    const char *title;  /* may be NULL */
    gboolean si;        /* whatever the area's style says */
    double label_width; /* in print: the room for the labels of the y axis */
} Axes;

/* On the screen. The margins do not depend on the viewport, so the area holds still in a zoom. */
PlotArea axes_place(const PlotCanvas *canvas, const Viewport *viewport, gboolean titled);
void axes_draw(cairo_t *cr, const Axes *axes, const PlotArea *area, const PlotTheme *theme);

/* In print, the margins are no wider than their text. */
double axes_left_margin(const Axes *axes);
double axes_bottom_margin(const Axes *axes);

typedef struct {
    char *x_caption, *y_caption;
    double label_width; /* of the widest on the y axis */
} AxesText;

AxesText axes_get_text(const Axes *axes, const PlotArea *area);
void axes_text_clear(AxesText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AxesText, axes_text_clear)
