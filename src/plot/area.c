#include "plot/area.h"

gboolean plot_canvas_equal(const PlotCanvas *a, const PlotCanvas *b)
{
    return a->width == b->width && a->height == b->height && a->scale == b->scale;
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

void plot_area_paint(const PlotArea *area, cairo_t *cr, cairo_surface_t *image)
{
    cairo_save(cr);
    cairo_translate(cr, area->x, area->y);
    cairo_scale(cr, 1 / area->scale, 1 / area->scale);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}
