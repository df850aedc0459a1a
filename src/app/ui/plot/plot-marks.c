#include "app/ui/plot/plot-marks.h"

#include "app/ui/widgets/rgba.h"
#include "plot/pendulum-paint.h"
#include "plot/text.h"

#include <math.h>

/* Logical pixels. */
static const double RING_RADIUS = 7, RING_EXTENT = 11, CROSSHAIR_GAP = 5, ARROW_HEAD = 9;
static const double MARK_RADIUS = 4.5;
static const double MARK_FADE = 0.88; /* from one to the next */
static const double READING_RADIUS = 4.5, NOTE_GAP = 12, NOTE_PADDING = 5;

static void fill(GtkSnapshot *snapshot, double alpha, double x, double y, double width,
                 double height)
{
    GdkRGBA ink = dp_color_to_rgba(dp_plot_get_theme()->ink, alpha);
    if (width > 0 && height > 0)
        gtk_snapshot_append_color(snapshot, &ink, &GRAPHENE_RECT_INIT(x, y, width, height));
}

void dp_plot_crosshair_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PlotPosition at)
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

void dp_plot_band_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PlotPosition from,
                           PlotPosition to)
{
    graphene_rect_t band = span(plot_area_clamp(area, from, 0), plot_area_clamp(area, to, 0));
    fill(snapshot, 0.08, band.origin.x, band.origin.y, band.size.width, band.size.height);
    GdkRGBA ink = dp_color_to_rgba(dp_plot_get_theme()->ink, 0.8);
    gtk_snapshot_append_border(snapshot, &(GskRoundedRect){band}, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){ink, ink, ink, ink});
}

void dp_plot_arrow_snapshot(GtkSnapshot *snapshot, PlotPosition from, PlotPosition to, int heads)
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

void dp_plot_ring_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PendulumPoint point)
{
    PlotPosition at = plot_area_project(area, point);
    if (!plot_area_contains(area, at, RING_EXTENT))
        return;

    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(round(at.x) - RING_EXTENT, round(at.y) - RING_EXTENT,
                                      2 * RING_EXTENT, 2 * RING_EXTENT));
    cairo_arc(cr, at.x, at.y, RING_RADIUS, 0, 2 * G_PI);
    /* The halo keeps it visible in a sea of points. */
    plot_set_color(cr, dp_plot_get_theme()->paper, 0.85);
    cairo_set_line_width(cr, 5);
    cairo_stroke_preserve(cr);
    plot_set_color(cr, dp_plot_get_theme()->ink, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

static void fill_rounded(GtkSnapshot *snapshot, graphene_rect_t bounds, float radius, GdkRGBA color)
{
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&outline, &bounds, radius));
    gtk_snapshot_append_color(snapshot, &color, &bounds);
    gtk_snapshot_pop(snapshot);
}

void dp_plot_fading_marks_snapshot(GtkSnapshot *snapshot, const PlotArea *area,
                                   const PendulumPoint *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        PlotPosition at = plot_area_project(area, points[i]);
        double freshness = pow(MARK_FADE, (double)(count - 1 - i));
        double radius = MARK_RADIUS * (1 + freshness) / 2;
        if (!plot_area_contains(area, at, 0))
            continue;
        fill_rounded(snapshot,
                     GRAPHENE_RECT_INIT(at.x - radius, at.y - radius, 2 * radius, 2 * radius),
                     radius, dp_color_to_rgba(COLOR_CROSSING, freshness));
    }
}

void dp_plot_dot_snapshot(GtkSnapshot *snapshot, PlotPosition at, Color color)
{
    graphene_rect_t dot = GRAPHENE_RECT_INIT(at.x, at.y, 0, 0), halo;
    graphene_rect_inset(&dot, -READING_RADIUS, -READING_RADIUS);
    graphene_rect_inset_r(&dot, -2, -2, &halo);
    fill_rounded(snapshot, halo, READING_RADIUS + 2,
                 dp_color_to_rgba(dp_plot_get_theme()->paper, 1));
    fill_rounded(snapshot, dot, READING_RADIUS, dp_color_to_rgba(color, 1));
}

void dp_plot_note_snapshot(GtkSnapshot *snapshot, GtkWidget *widget, PlotPosition at,
                           const char *text)
{
    int room = gtk_widget_get_width(widget), width, height;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = text_formula_attributes(text);
    pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_width(layout, pango_units_from_double(fmax(room - 2 * NOTE_PADDING, 1)));
    pango_layout_get_pixel_size(layout, &width, &height);

    double outer_width = width + 2 * NOTE_PADDING, outer_height = height + NOTE_PADDING;
    double above = at.y - NOTE_GAP - outer_height;
    double x = round(fmax(fmin(at.x - outer_width / 2, room - outer_width), 0));
    double y = round(above >= 0 ? above : at.y + NOTE_GAP);
    const PlotTheme *theme = dp_plot_get_theme();
    fill_rounded(snapshot, GRAPHENE_RECT_INIT(x, y, outer_width, outer_height), NOTE_PADDING,
                 dp_color_to_rgba(theme->ink, 0.88));
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(x + NOTE_PADDING, y + floor(NOTE_PADDING / 2)));
    GdkRGBA paper = dp_color_to_rgba(theme->paper, 1);
    gtk_snapshot_append_layout(snapshot, layout, &paper);
    gtk_snapshot_restore(snapshot);
}
