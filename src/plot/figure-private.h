/* What the files of a figure share. Lengths are logical pixels. */
#pragma once

#include "plot/axes.h"
#include "plot/figure.h"
#include "plot/text.h"

/* One of a scene, a graph and a drawing. */
typedef struct {
    Scene *scene;
    Graph *graph;
    Viewport view; /* of the graph */
    FigureDrawing drawing;
} Panel;

struct Figure {
    FigureOptions options;
    char *title; /* the one that the options point to */
    FigureLayout layout;
    GArray *panels;
};

static inline Panel *figure_panel(const Figure *figure, guint index)
{
    return &g_array_index(figure->panels, Panel, index);
}

static inline const PlotTheme *figure_theme(const Figure *figure)
{
    return (figure->options.mono ? plot_theme_mono : plot_theme)(figure->options.dark);
}

/* The words round the panels (figure-captions.c). */
typedef struct {
    char *title;                     /* or NULL */
    GArray *keys;                    /* PlotKey, of the legend that the panels share */
    char *labels[FIGURE_MAX_PANELS]; /* after the letter; or NULL */
    GArray *own_keys[FIGURE_MAX_PANELS];
    gboolean lettered;
} Captions;

void captions_init(Captions *captions, const Figure *figure);
void captions_clear(Captions *captions);

/* Where everything goes (figure-page.c). */
typedef struct {
    FigureSize size;
    PlotCanvas canvas;
    double points; /* to a logical pixel */
    Captions captions;
    TextStyle title_style, label_style;
    double keys_y;
    PlotArea areas[FIGURE_MAX_PANELS];
    Axes axes[FIGURE_MAX_PANELS];
    double heading_y[FIGURE_MAX_PANELS]; /* the top of a panel's letter, label or own keys */
} Page;

static const double PAGE_PADDING = 4, PAGE_LETTER_WIDTH = 24;

void page_init(Page *page, const Figure *figure);
void page_clear(Page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)
/* Changes the device pixels to a logical one, and nothing else. */
void page_set_scale(Page *page, double scale);
/* The units of `cr` are logical pixels. For `max_vectors`, see dots.h. */
void page_draw(const Page *page, const Figure *figure, cairo_t *cr, size_t max_vectors);
