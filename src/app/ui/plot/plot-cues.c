/* What a plot shows of a gesture under way. */
#include "app/ui/plot/plot-view-private.h"

#include <math.h>

/* Logical pixels. */
static const double CROSSHAIR_GAP = 5, ARROW_HEAD = 9;

static void fill(GtkSnapshot *snapshot, double alpha, double x, double y, double width,
                 double height)
{
    GdkRGBA ink = dp_plot_rgba(dp_plot_get_theme()->ink, alpha);
    if (width > 0 && height > 0)
        gtk_snapshot_append_color(snapshot, &ink, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void snapshot_crosshair(GtkSnapshot *snapshot, const PlotArea *area, PlotPosition at)
{
    double x = floor(at.x), y = floor(at.y), alpha = 0.55;
    fill(snapshot, alpha, area->x, y, x - CROSSHAIR_GAP - area->x, 1);
    fill(snapshot, alpha, x + 1 + CROSSHAIR_GAP, y, area->width, 1);
    fill(snapshot, alpha, x, area->y, 1, y - CROSSHAIR_GAP - area->y);
    fill(snapshot, alpha, x, y + 1 + CROSSHAIR_GAP, 1, area->height);
    fill(snapshot, 1, x - 1, y - 1, 3, 3);
}

static graphene_rect_t span(PlotPosition a, PlotPosition b)
{
    graphene_rect_t rect = GRAPHENE_RECT_INIT(a.x, a.y, b.x - a.x, b.y - a.y);
    graphene_rect_normalize(&rect);
    graphene_rect_round_extents(&rect, &rect);
    return rect;
}

static void snapshot_band(GtkSnapshot *snapshot, graphene_rect_t band)
{
    fill(snapshot, 0.08, band.origin.x, band.origin.y, band.size.width, band.size.height);
    GdkRGBA ink = dp_plot_rgba(dp_plot_get_theme()->ink, 0.8);
    gtk_snapshot_append_border(snapshot, &(GskRoundedRect){band}, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){ink, ink, ink, ink});
}

static void snapshot_arrow(GtkSnapshot *snapshot, PlotPosition from, PlotPosition to, int heads)
{
    graphene_rect_t bounds = span(from, to);
    graphene_rect_inset(&bounds, -2 * ARROW_HEAD, -2 * ARROW_HEAD);
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_translate(cr, to.x, to.y);
    cairo_rotate(cr, atan2(from.y - to.y, from.x - to.x));
    for (int head = 0; head < heads; head++) {
        cairo_move_to(cr, (head + 1) * ARROW_HEAD, -0.7 * ARROW_HEAD);
        cairo_line_to(cr, head * ARROW_HEAD, 0);
        cairo_line_to(cr, (head + 1) * ARROW_HEAD, 0.7 * ARROW_HEAD);
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    plot_set_color(cr, dp_plot_get_theme()->ink, 0.8);
    cairo_stroke(cr);
}

void dp_plot_view_snapshot_cues(DpPlotView *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    if (self->drag == DP_DRAG_SEED || self->drag == DP_DRAG_HOLD)
        snapshot_crosshair(snapshot, area, self->drag_end);
    else if (self->drag == DP_DRAG_BAND)
        snapshot_band(snapshot, span(plot_area_clamp(area, self->drag_start, 0),
                                     plot_area_clamp(area, self->drag_end, 0)));
    else if (self->drag == DP_DRAG_BACK || self->drag == DP_DRAG_RESET)
        snapshot_arrow(snapshot, self->drag_start, self->drag_end,
                       self->drag == DP_DRAG_BACK ? 1 : 2);
    else if (self->cursor_kind == DP_CURSOR_CROSSHAIR)
        snapshot_crosshair(snapshot, area, self->cursor);
}
