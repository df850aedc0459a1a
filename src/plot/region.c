#include "plot/region.h"

#include <math.h>

/* Logical pixels. */
static const double SLACK = 8, LONGEST_CHORD = 3, THINNEST_CHORD = 0.02;

enum {
    MAX_DEPTH = 128
};

typedef struct {
    double angle;
    PlotPosition position;
} Vertex;

static Vertex vertex_at(const PendulumRegion *region, const PlotArea *area, double angle, int side)
{
    gboolean is_tip =
        region->energy < 2 * region->weight && fabs(angle) >= pendulum_region_max_angle(region);
    double momentum = is_tip ? 0 : side * pendulum_region_max_momentum(region, angle);
    return (Vertex){angle, plot_area_project(area, (PendulumPoint){angle, momentum})};
}

/* A quarter of the edge is monotonic, so an arc lies in the box of its ends. Clamped, that box is
 * flat if the arc is outside the view. */
static gboolean chord_is_close_enough(const PlotArea *area, Vertex from, Vertex to)
{
    PlotPosition a = plot_area_clamp(area, from.position, SLACK);
    PlotPosition b = plot_area_clamp(area, to.position, SLACK);
    double dx = fabs(a.x - b.x), dy = fabs(a.y - b.y);
    return fmin(dx, dy) < THINNEST_CHORD || hypot(dx, dy) < LONGEST_CHORD;
}

static void line_to(cairo_t *cr, const PlotArea *area, Vertex vertex)
{
    PlotPosition position = plot_area_clamp(area, vertex.position, SLACK);
    cairo_line_to(cr, position.x, position.y);
}

static void trace_quarter(cairo_t *cr, const PendulumRegion *region, const PlotArea *area,
                          double from, double to, int side)
{
    Vertex here = vertex_at(region, area, from, side);
    Vertex ahead[MAX_DEPTH] = {vertex_at(region, area, to, side)};
    line_to(cr, area, here);
    for (int depth = 0; depth >= 0;) {
        Vertex next = ahead[depth];
        double middle = (here.angle + next.angle) / 2;
        if (chord_is_close_enough(area, here, next) || middle == here.angle ||
            middle == next.angle || depth == MAX_DEPTH - 1) {
            line_to(cr, area, next);
            here = next;
            depth--;
        } else {
            ahead[++depth] = vertex_at(region, area, middle, side);
        }
    }
}

void region_trace(cairo_t *cr, const PendulumRegion *region, const PlotArea *area)
{
    double reach = pendulum_region_max_angle(region);
    cairo_new_sub_path(cr);
    for (int side = 1; side >= -1; side -= 2) {
        trace_quarter(cr, region, area, -side * reach, 0, side);
        trace_quarter(cr, region, area, 0, side * reach, side);
    }
    cairo_close_path(cr);
}
