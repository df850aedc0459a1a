/* A line plot. */
#pragma once

#include "plot/axes.h"

typedef struct {
    double x, y;
} GraphPoint;

typedef enum {
    GRAPH_LINE,
    GRAPH_DASHED,
    GRAPH_GUIDE, /* a fine line that is not data */
    GRAPH_DOTS,
    GRAPH_LINE_AND_DOTS
} GraphStyle;

typedef struct {
    char *x_label, *y_label; /* without their units */
    char *title;             /* for a figure; may be NULL */
    PlotUnit x_unit, y_unit;
    gboolean si;              /* its numbers are known to be in SI units */
    gboolean has_plain_names; /* the curves' names hold users' text, and are no formulas */
    gboolean x_logarithmic, y_logarithmic;
    /* In the data's own values. A limit that is NaN, as at first, is fitted to the data. */
    Viewport limits;
    double cursor; /* the x of a vertical line; NaN for none */
    GArray *curves;
} Graph;

Graph *graph_new(const char *x_label, const char *y_label);
Graph *graph_ref(Graph *graph);
void graph_unref(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_unref)

/* Copies the points. A NaN breaks the line. A curve with a name is listed in the legend. */
void graph_add_curve(Graph *graph, const char *name, Color color, GraphStyle style,
                     const GraphPoint *points, size_t count);

/* Viewports are in the axes' coordinates: on a logarithmic axis, base-10 logarithms. */
PendulumPoint graph_to_axes(const Graph *graph, GraphPoint point);
GraphPoint graph_from_axes(const Graph *graph, PendulumPoint point);
/* The whole graph: its limits, or else its data. */
Viewport graph_fit(const Graph *graph);
/* The limits are in the data's values. Where one is NaN, the graph's own counts. */
Viewport graph_fit_within(const Graph *graph, const Viewport *limits);
PlotArea graph_place(const Graph *graph, const PlotCanvas *canvas, const Viewport *viewport);
void graph_draw(cairo_t *cr, const Graph *graph, const PlotArea *area, const PlotTheme *theme);
/* For a caller that places the area, and draws the axes and the legend of PlotKey itself. */
Axes graph_get_axes(const Graph *graph);
void graph_list_keys(const Graph *graph, const PlotTheme *theme, GArray *keys);
void graph_draw_inside(cairo_t *cr, const Graph *graph, const PlotArea *area,
                       const PlotTheme *theme);

typedef struct {
    GraphPoint point;
    PlotPosition position;
    gboolean on_curve; /* FALSE if no data are in view: the point is then the cursor's own */
    const char *name;  /* the curve's; may be NULL */
    Color color;
    GraphPoint cursor, pixel; /* the cursor's own values, and the size of a pixel there */
} GraphReading;

/* The data point at the cursor, or else above or below it. */
GraphReading graph_read(const Graph *graph, const PlotArea *area, PlotPosition cursor);
