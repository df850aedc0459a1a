#include "plot/area.h"

#include <math.h>

static gboolean plot_style_equal(const PlotStyle *a, const PlotStyle *b)
{
    return a->degrees == b->degrees && a->si == b->si && a->in_print == b->in_print &&
           a->mark_scale == b->mark_scale && a->dot_radius == b->dot_radius;
}

gboolean plot_canvas_equal(const PlotCanvas *a, const PlotCanvas *b)
{
    return a->width == b->width && a->height == b->height && a->scale == b->scale &&
           plot_style_equal(&a->style, &b->style);
}

PlotPosition plot_area_project(const PlotArea *area, PendulumPoint point)
{
    const Viewport *view = &area->viewport;
    return (PlotPosition){
        area->x + (point.angle - view->x_min) / (view->x_max - view->x_min) * area->width,
        area->y + (view->y_max - point.momentum) / (view->y_max - view->y_min) * area->height,
    };
}

PendulumPoint plot_area_unproject(const PlotArea *area, PlotPosition position)
{
    const Viewport *view = &area->viewport;
    return (PendulumPoint){
        view->x_min + (position.x - area->x) / area->width * (view->x_max - view->x_min),
        view->y_max - (position.y - area->y) / area->height * (view->y_max - view->y_min),
    };
}

gboolean plot_area_contains(const PlotArea *area, PlotPosition position, double slack)
{
    return position.x >= area->x - slack && position.x <= area->x + area->width + slack &&
           position.y >= area->y - slack && position.y <= area->y + area->height + slack;
}

PlotPosition plot_area_clamp(const PlotArea *area, PlotPosition position, double slack)
{
    return (PlotPosition){CLAMP(position.x, area->x - slack, area->x + area->width + slack),
                          CLAMP(position.y, area->y - slack, area->y + area->height + slack)};
}

/* Narrows [part[0], part[1]] to the s for which from + s (to − from) lies between the bounds. */
static void clip_coordinate(double part[2], double from, double to, double low, double high)
{
    if (from == to) {
        if (from < low || from > high)
            part[1] = -1;
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    part[0] = fmax(part[0], fmin(a, b));
    part[1] = fmin(part[1], fmax(a, b));
}

void plot_area_add_segment(const PlotArea *area, cairo_t *cr, PlotPosition from, PlotPosition to)
{
    const double slack = 3; /* more than a line is wide */
    double part[2] = {0, 1};
    clip_coordinate(part, from.x, to.x, area->x - slack, area->x + area->width + slack);
    clip_coordinate(part, from.y, to.y, area->y - slack, area->y + area->height + slack);
    if (part[0] > part[1]) {
        cairo_new_sub_path(cr);
        return;
    }
    double dx = to.x - from.x, dy = to.y - from.y;
    if (part[0] > 0 || !cairo_has_current_point(cr))
        cairo_move_to(cr, from.x + part[0] * dx, from.y + part[0] * dy);
    cairo_line_to(cr, from.x + part[1] * dx, from.y + part[1] * dy);
}

double plot_area_mark_scale(const PlotArea *area)
{
    return area->style.mark_scale > 0 ? area->style.mark_scale : 1;
}

double plot_area_dot_radius(const PlotArea *area, double natural)
{
    const double finest = 0.22; /* 0.3 points across, with text of 8: what a press can hold */
    return area->style.dot_radius > 0 ? area->style.dot_radius
                                      : MAX(natural * plot_area_mark_scale(area), finest);
}

void plot_area_paint(const PlotArea *area, cairo_t *cr, cairo_surface_t *image)
{
    cairo_save(cr);
    cairo_translate(cr, area->x, area->y);
    cairo_scale(cr, 1 / area->scale, 1 / area->scale);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}
