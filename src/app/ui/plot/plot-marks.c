#include "app/ui/plot/plot-marks.h"

#include <math.h>

static const double RADIUS = 7, ROOM = 11; /* logical pixels */

void dp_plot_ring_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PendulumPoint point)
{
    PlotPosition at = plot_area_project(area, point);
    if (!plot_area_contains(area, at, ROOM))
        return;

    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(round(at.x) - ROOM, round(at.y) - ROOM, 2 * ROOM, 2 * ROOM));
    cairo_arc(cr, at.x, at.y, RADIUS, 0, 2 * G_PI);
    /* The halo keeps it visible in a sea of points. */
    plot_set_color(cr, dp_plot_get_theme()->paper, 0.85);
    cairo_set_line_width(cr, 5);
    cairo_stroke_preserve(cr);
    plot_set_color(cr, dp_plot_get_theme()->ink, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}
