/* A small line plot. */
#pragma once

#include "plot/area.h"
#include "plot/theme.h"

typedef struct {
    double x, y;
} GraphPoint;

typedef enum {
    GRAPH_LINE,
    GRAPH_DASHED,
    GRAPH_DOTS,
    GRAPH_LINE_AND_DOTS
} GraphStyle;

typedef struct {
    char *x_label, *y_label;
    gboolean x_logarithmic, y_logarithmic;
    /* In the data's own values. A limit that is NaN, as at first, is fitted to the data. */
    Viewport limits;
    double cursor; /* the x of a vertical line; NaN for none */
    GArray *curves;
} Graph;

Graph *graph_new(const char *x_label, const char *y_label);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* Copies the points. A NaN breaks the line. A curve with a name is listed in the legend. */
void graph_add_curve(Graph *graph, const char *name, Color color, GraphStyle style,
                     const GraphPoint *points, size_t count);

void graph_draw(cairo_t *cr, const Graph *graph, const PlotCanvas *canvas, const PlotTheme *theme);
/* The data's x under a position, held within the axes. */
double graph_x_at(const Graph *graph, const PlotCanvas *canvas, double position);
