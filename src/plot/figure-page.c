/* Lays a figure out and draws it. A logical pixel is a fixed share of the font's size, so a smaller
 * figure keeps its text and gives up room instead. */
#include "plot/figure-private.h"

#include "plot/key.h"
#include "plot/picture.h"

#include <math.h>

/* Points. Text grows in proportion once the figure is wider than a journal's page. */
static const double FONT_SIZE = 8, PAGE_INCHES = 7.1;
/* A size in pixels alone: SVG and PDF take so many to the inch, and hold images this much finer. */
static const double SCREEN_DPI = 96, EMBEDDED_SCALE = 6, SMALLEST_SCALE = 0.5;
/* Logical pixels. Dots and marks have their full size in a window's map, of this area. */
static const double FULL_AREA = 700 * 520, SMALLEST_MARK_SCALE = 0.25;
static const double NARROWEST_CELL = 160, NARROWEST_ZOOM = 230, RIGHT = 12, GAP = 5;
static const double SMALLEST_BOX = 5;
/* Height over width, inside the axes, where the height is free. */
static const double SHAPE = 0.75, STACKED_SHAPE = 0.36;
static const double WHOLE_SHAPE = 0.65; /* the same of the figure, as an aim */

/* What the panels need round their areas. It only grows while they are placed. */
typedef struct {
    guint columns, rows;
    double labels[FIGURE_MAX_PANELS]; /* the width of each column's tick labels */
    gboolean own_x_captions, own_y_captions;
} Grid;

/* Device pixels to a logical one, if there is no size on paper. The text is then right for one
 * panel printed a column wide, and for several a page wide. */
static double scale_of_pixels(const Figure *figure)
{
    double count = figure->panels->len;
    gboolean is_wide = count > 1 && figure->layout != FIGURE_STACK;
    double width = is_wide ? fmax(720, 240 * sqrt(count)) : 400;
    double height = is_wide ? 240 : fmax(300, 150 * count);
    return fmax(fmin(figure->options.width / width, figure->options.height / height),
                SMALLEST_SCALE);
}

/* The height stays 0 if it is free. */
static void choose_scale(Page *page, const Figure *figure)
{
    const FigureOptions *options = &figure->options;
    double dpi, font, width, height; /* inches */
    if (figure_options_is_on_paper(options)) {
        dpi = figure_options_get_dpi(options);
        width = figure_options_to_inches(options, options->width);
        height = figure_options_to_inches(options, options->height);
        font = FONT_SIZE * fmax(fmin(width, height > 0 ? 2 * height : width) / PAGE_INCHES, 1);
    } else {
        double font_pixels = TEXT_SIZE * scale_of_pixels(figure);
        dpi = options->format == FIGURE_PNG ? round(72 * font_pixels / FONT_SIZE) : SCREEN_DPI;
        font = 72 * font_pixels / dpi;
        width = options->width / dpi;
        height = options->height / dpi;
    }
    font = options->font_size > 0 ? options->font_size : font;
    page->points = font / TEXT_SIZE;
    page->size = (FigureSize){(int)lround(width * dpi), (int)lround(height * dpi), dpi, font};
    page->canvas = (PlotCanvas){
        72 * width / page->points,
        72 * height / page->points,
        page->points * dpi / 72,
        {options->degrees, options->si, TRUE, .dot_radius = options->point_size / 2 / page->points},
    };
    if (options->format != FIGURE_PNG && !figure_options_is_on_paper(options)) {
        double largest = FIGURE_MAX_SIDE / fmax(page->canvas.width, page->canvas.height);
        page->canvas.scale = fmax(page->canvas.scale, fmin(EMBEDDED_SCALE, largest));
    }
}

/* The fewest empty cells and the best shape: of the figure, or of its panels if that is given. */
static guint choose_columns(const Page *page, const Figure *figure)
{
    guint count = figure->panels->len, best = 1;
    double narrowest = figure->layout == FIGURE_ZOOMS ? NARROWEST_ZOOM : NARROWEST_CELL;
    double least_cost = INFINITY;
    for (guint columns = 1; figure->layout != FIGURE_STACK && columns <= count; columns++) {
        guint rows = (count + columns - 1) / columns;
        double shape =
            page->canvas.height > 0 ? page->canvas.height / page->canvas.width : WHOLE_SHAPE;
        double cost = fabs(log(SHAPE * rows / columns / shape));
        if (page->canvas.height > 0)
            cost += 1.5 * (rows * columns - count) / count;
        else if (columns == 1 || page->canvas.width / columns >= narrowest)
            cost += 3.6 * (rows * columns - count) / count;
        else
            break;
        best = cost < least_cost ? columns : best;
        least_cost = fmin(least_cost, cost);
    }
    return best;
}

static Viewport view_of(const Panel *panel)
{
    return panel->scene ? panel->scene->viewport : panel->view;
}

static double snap(const Page *page, double length)
{
    return round(length * page->canvas.scale) / page->canvas.scale;
}

static gboolean have_same_x(const Panel *a, const Panel *b)
{
    return a->graph && b->graph && a->view.x_min == b->view.x_min && a->view.x_max == b->view.x_max;
}

/* Inner panels leave out a caption that they share with the outer ones. */
static Axes choose_axes(const Figure *figure, const Grid *grid, guint index)
{
    const Panel *panel = figure_panel(figure, index);
    if (panel->drawing.draw)
        return (Axes){0};
    Axes axes = panel->scene ? picture_get_axes(panel->scene) : graph_get_axes(panel->graph);
    axes.title = NULL;
    axes.label_width = grid->labels[index % grid->columns];
    axes.y.hides_caption = !grid->own_y_captions && index % grid->columns > 0;
    axes.x.hides_caption = !grid->own_x_captions && index + grid->columns < figure->panels->len;
    axes.x.hides_labels = axes.x.hides_caption && figure->layout == FIGURE_STACK &&
                          have_same_x(panel, figure_panel(figure, index + 1));
    return axes;
}

/* Returns the width inside the axes, which all panels share. */
static double place_columns(Page *page, const Figure *figure, const Grid *grid)
{
    double lefts[FIGURE_MAX_PANELS] = {0}, right = RIGHT, margins = 0;
    for (guint i = 0; i < figure->panels->len; i++) {
        const Panel *panel = figure_panel(figure, i);
        double *left = &lefts[i % grid->columns];
        *left = fmax(*left, panel->drawing.draw ? PAGE_PADDING : axes_left_margin(&page->axes[i]));
        right = fmax(right, panel->scene ? panel->scene->printed_legend_width : 0);
    }
    for (guint column = 0; column < grid->columns; column++)
        margins += lefts[column] + right;
    double width = fmax((page->canvas.width - margins) / grid->columns, 1 / page->canvas.scale);

    double x = 0;
    for (guint i = 0; i < figure->panels->len; i++) {
        x = (i % grid->columns ? x + width + right : 0) + lefts[i % grid->columns];
        page->areas[i].x = snap(page, x);
        page->areas[i].width = snap(page, width);
    }
    return width;
}

static double measure_heading(const Page *page, guint index, double width)
{
    const Captions *captions = &page->captions;
    double keys = keys_measure(captions->own_keys[index], width);
    if (!captions->lettered)
        return keys + GAP;
    const char *label = captions->labels[index];
    return text_measure(label ? label : "", &page->label_style).y + GAP;
}

/* A plane of two angles has one scale for both, as far as that makes a usable panel. */
static double choose_shape(const Figure *figure)
{
    const Scene *scene = figure_panel(figure, 0)->scene;
    if (scene && scene->x_unit == PLOT_UNIT_ANGLE && scene->y_unit == PLOT_UNIT_ANGLE) {
        const Viewport *view = &scene->viewport;
        return CLAMP((view->y_max - view->y_min) / (view->x_max - view->x_min), 0.5, 1.5);
    }
    return figure->layout == FIGURE_STACK && figure->panels->len > 1 ? STACKED_SHAPE : SHAPE;
}

static void place_rows(Page *page, const Figure *figure, const Grid *grid, double width)
{
    double tops[FIGURE_MAX_PANELS] = {0}, bottoms[FIGURE_MAX_PANELS] = {0};
    double y = page->keys_y + keys_measure(page->captions.keys, page->title_style.max_width);
    double margins = y;
    for (guint i = 0; i < figure->panels->len; i++) {
        guint row = i / grid->columns;
        gboolean has_axes = !figure_panel(figure, i)->drawing.draw;
        tops[row] = fmax(tops[row], measure_heading(page, i, width));
        bottoms[row] = fmax(bottoms[row], has_axes ? axes_bottom_margin(&page->axes[i]) : GAP);
    }
    for (guint row = 0; row < grid->rows; row++)
        margins += tops[row] + bottoms[row];

    if (figure->options.height == 0) {
        page->canvas.height = margins + grid->rows * width * choose_shape(figure);
        page->size.height = (int)lround(page->canvas.height * page->canvas.scale);
    }
    double height = fmax((page->canvas.height - margins) / grid->rows, 1 / page->canvas.scale);
    for (guint i = 0; i < figure->panels->len; i++) {
        guint row = i / grid->columns;
        if (i > 0 && i % grid->columns == 0)
            y += tops[row - 1] + height + bottoms[row - 1];
        page->heading_y[i] = y + GAP / 2;
        page->areas[i].y = snap(page, y + tops[row]);
        double unused = figure_panel(figure, i)->drawing.draw ? bottoms[row] - GAP : 0;
        page->areas[i].height = snap(page, height + unused);
    }
}

static void place(Page *page, const Figure *figure, const Grid *grid)
{
    for (guint i = 0; i < figure->panels->len; i++)
        page->axes[i] = choose_axes(figure, grid, i);
    double width = place_columns(page, figure, grid);
    page->label_style.max_width = fmax(width + RIGHT - PAGE_LETTER_WIDTH, 1);
    place_rows(page, figure, grid, width);
    for (guint i = 0; i < figure->panels->len; i++) {
        PlotArea *area = &page->areas[i];
        area->viewport = view_of(figure_panel(figure, i));
        area->scale = page->canvas.scale;
        area->style = page->canvas.style;
        area->style.mark_scale =
            CLAMP(sqrt(area->width * area->height / FULL_AREA), SMALLEST_MARK_SCALE, 1);
    }
}

/* The ticks depend on the areas, and the areas on the ticks' labels. Returns whether those need
 * more room than they were given. */
static gboolean widen(Grid *grid, const Page *page, const Figure *figure)
{
    Grid before = *grid;
    gboolean grew = FALSE;
    g_auto(AxesText) first = {0};
    for (guint i = 0; i < figure->panels->len; i++) {
        if (figure_panel(figure, i)->drawing.draw) {
            grid->own_x_captions = grid->own_y_captions = TRUE;
            continue;
        }
        g_auto(AxesText) text = axes_get_text(&page->axes[i], &page->areas[i]);
        double *labels = &grid->labels[i % grid->columns];
        grew |= text.label_width > *labels;
        *labels = fmax(*labels, text.label_width);
        if (!first.x_caption) {
            first = (AxesText){g_steal_pointer(&text.x_caption), g_steal_pointer(&text.y_caption)};
            continue;
        }
        grid->own_x_captions |= !g_str_equal(text.x_caption, first.x_caption);
        grid->own_y_captions |= !g_str_equal(text.y_caption, first.y_caption);
    }
    return grew || grid->own_x_captions != before.own_x_captions ||
           grid->own_y_captions != before.own_y_captions;
}

void page_init(Page *page, const Figure *figure)
{
    g_assert(figure->panels->len > 0 && figure->panels->len <= FIGURE_MAX_PANELS);
    *page = (Page){0};
    choose_scale(page, figure);
    captions_init(&page->captions, figure);
    double room = fmax(page->canvas.width - 2 * PAGE_PADDING, 1);
    page->title_style = (TextStyle){TEXT_SIZE, 0.5, 0, room, .formula = TRUE, .wraps = TRUE};
    page->label_style = (TextStyle){TEXT_SIZE, .formula = TRUE, .wraps = TRUE};
    if (figure->options.title) {
        page->title_style.size *= 1.125;
        page->title_style.formula = FALSE;
    }
    page->keys_y = PAGE_PADDING;
    if (page->captions.title)
        page->keys_y += text_measure(page->captions.title, &page->title_style).y + 1;

    Grid grid = {choose_columns(page, figure)};
    grid.rows = (figure->panels->len + grid.columns - 1) / grid.columns;
    do
        place(page, figure, &grid);
    while (widen(&grid, page, figure));
}

void page_clear(Page *page)
{
    captions_clear(&page->captions);
}

void page_set_scale(Page *page, double scale)
{
    page->size.dpi = 72 * scale / page->points;
    page->size.width = MAX((int)lround(page->canvas.width * scale), 1);
    page->size.height = MAX((int)lround(page->canvas.height * scale), 1);
    page->canvas.scale = scale;
    for (int i = 0; i < FIGURE_MAX_PANELS; i++) {
        PlotArea *area = &page->areas[i];
        area->scale = scale;
        area->x = snap(page, area->x);
        area->y = snap(page, area->y);
        area->width = fmax(snap(page, area->width), 1 / scale);
        area->height = fmax(snap(page, area->height), 1 / scale);
    }
}

/* A box too small to see is widened about its middle. */
static void draw_zoom_box(cairo_t *cr, const PlotArea *area, const Viewport *view,
                          const Scene *scene, const PlotTheme *theme)
{
    PlotPosition from = plot_area_project(area, (PendulumPoint){view->x_min, view->y_max});
    PlotPosition to = plot_area_project(area, (PendulumPoint){view->x_max, view->y_min});
    from = plot_area_clamp(area, from, 2 * SMALLEST_BOX);
    to = plot_area_clamp(area, to, 2 * SMALLEST_BOX);
    double width = fmax(to.x - from.x, SMALLEST_BOX), height = fmax(to.y - from.y, SMALLEST_BOX);
    cairo_save(cr);
    cairo_rectangle(cr, area->x, area->y, area->width, area->height);
    cairo_clip(cr);
    cairo_rectangle(cr, (from.x + to.x - width) / 2, (from.y + to.y - height) / 2, width, height);
    plot_set_color(cr, theme->paper, 1);
    cairo_set_line_width(cr, 2.5);
    cairo_stroke_preserve(cr);
    gboolean has_color_scale = scene && scene->printed_legend_width > 0; /* which holds red */
    plot_set_color(cr, theme->dark || theme->mono || has_color_scale ? theme->ink : 0xD81B3C, 1);
    cairo_set_line_width(cr, 1.25);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void draw_heading(const Page *page, guint index, cairo_t *cr, const PlotTheme *theme)
{
    const Captions *captions = &page->captions;
    const PlotArea *area = &page->areas[index];
    PlotPosition at = {area->x, page->heading_y[index]};
    keys_draw(cr, captions->own_keys[index], at, area->width, theme);
    if (!captions->lettered)
        return;
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, (char[]){'(', (char)('a' + index), ')', '\0'}, at,
              &(TextStyle){TEXT_SIZE, .bold = TRUE});
    if (captions->labels[index])
        text_draw(cr, captions->labels[index], (PlotPosition){at.x + PAGE_LETTER_WIDTH, at.y},
                  &page->label_style);
}

static void draw_drawing(const FigureDrawing *drawing, cairo_t *cr, const PlotArea *area,
                         const PlotTheme *theme)
{
    cairo_save(cr);
    cairo_translate(cr, area->x, area->y);
    cairo_rectangle(cr, 0, 0, area->width, area->height);
    cairo_clip(cr);
    drawing->draw(cr, &(PlotCanvas){area->width, area->height, area->scale, area->style}, theme,
                  drawing->data);
    cairo_restore(cr);
}

void page_draw(const Page *page, const Figure *figure, cairo_t *cr, size_t max_vectors)
{
    const PlotTheme *theme = figure_theme(figure);
    plot_set_color(cr, theme->paper, 1);
    cairo_paint(cr);
    plot_set_color(cr, theme->ink, 1);
    if (page->captions.title)
        text_draw(cr, page->captions.title, (PlotPosition){page->canvas.width / 2, PAGE_PADDING},
                  &page->title_style);
    keys_draw(cr, page->captions.keys, (PlotPosition){PAGE_PADDING, page->keys_y},
              page->title_style.max_width, theme);

    for (guint i = 0; i < figure->panels->len; i++) {
        const Panel *panel = figure_panel(figure, i);
        const PlotArea *area = &page->areas[i];
        draw_heading(page, i, cr, theme);
        if (panel->drawing.draw) {
            draw_drawing(&panel->drawing, cr, area, theme);
            continue;
        }
        if (panel->scene)
            picture_draw_inside(cr, panel->scene, area, max_vectors);
        else
            graph_draw_inside(cr, panel->graph, area, theme);
        axes_draw(cr, &page->axes[i], area, theme);
        if (figure->layout == FIGURE_ZOOMS && i + 1 < figure->panels->len)
            draw_zoom_box(cr, area, &page->areas[i + 1].viewport, panel->scene, theme);
    }
}
