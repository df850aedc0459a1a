#include "plot/axes.h"

#include "plot/text.h"
#include "plot/ticks.h"

#include <math.h>

/* Logical pixels. */
static const double LEFT = 72, RIGHT = 22, TOP = 14, TITLED_TOP = 36, BOTTOM = 48;
static const double MAJOR_TICK = 5, MINOR_TICK = 2.5, LABEL_GAP = 8, LABEL_WIDTH = 42;
static const double X_LABEL_PITCH = 72, Y_LABEL_PITCH = 48;
static const double LABEL_SIZE = 11.5, CAPTION_SIZE = 14, TITLE_SIZE = 13;

static double snap(double length, double scale)
{
    return round(length * scale) / scale;
}

PlotArea axes_place(const PlotCanvas *canvas, const Viewport *viewport, gboolean titled)
{
    double scale = canvas->scale, top = titled ? TITLED_TOP : TOP;
    return (PlotArea){
        .viewport = *viewport,
        .x = snap(LEFT, scale),
        .y = snap(top, scale),
        .width = fmax(snap(canvas->width - LEFT - RIGHT, scale), 1 / scale),
        .height = fmax(snap(canvas->height - top - BOTTOM, scale), 1 / scale),
        .scale = scale,
    };
}

/* A whole number of device pixels. */
static double line_width(const PlotArea *area)
{
    return fmax(floor(area->scale), 1) / area->scale;
}

static Ticks choose_ticks(gboolean logarithmic, double min, double max, double room)
{
    return (logarithmic ? ticks_logarithmic : ticks_linear)(min, max, (int)room);
}

static void draw_tick(cairo_t *cr, const Tick *tick, gboolean vertical, const PlotArea *area,
                      const PlotTheme *theme)
{
    PlotPosition at = plot_area_project(area, (PendulumPoint){tick->value, tick->value});
    double line = line_width(area), bottom = area->y + area->height;
    double length = line + snap(*tick->label ? MAJOR_TICK : MINOR_TICK, area->scale);
    if (vertical)
        cairo_rectangle(cr, area->x - length, snap(at.y - line / 2, area->scale), length, line);
    else
        cairo_rectangle(cr, snap(at.x - line / 2, area->scale), bottom, line, length);
    plot_set_color(cr, theme->frame, 1);
    cairo_fill(cr);
    if (!*tick->label)
        return;

    PlotPosition anchor = vertical ? (PlotPosition){area->x - LABEL_GAP - 1, at.y}
                                   : (PlotPosition){at.x, bottom + LABEL_GAP};
    plot_set_color(cr, theme->ink, 0.85);
    text_draw(cr, tick->label, anchor,
              &(TextStyle){LABEL_SIZE, vertical ? 1 : 0.5, vertical ? 0.5 : 0, LABEL_WIDTH});
}

static void draw_axis(cairo_t *cr, const Ticks *ticks, const char *quantity, gboolean vertical,
                      const PlotArea *area, const PlotTheme *theme)
{
    for (guint i = 0; i < ticks->count; i++)
        draw_tick(cr, &ticks->items[i], vertical, area, theme);

    g_autofree char *caption = ticks_caption(ticks, quantity);
    PlotPosition anchor =
        vertical ? (PlotPosition){area->x - LEFT + 13, area->y + area->height / 2}
                 : (PlotPosition){area->x + area->width / 2, area->y + area->height + BOTTOM - 14};
    /* A short symbol reads better level. */
    gboolean upwards = vertical && g_utf8_strlen(caption, -1) > 2;
    double room = (vertical ? area->height : area->width) + 2 * TOP;
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, caption, anchor, &(TextStyle){CAPTION_SIZE, 0.5, 0.5, room, upwards, TRUE});
}

void axes_draw(cairo_t *cr, const Axes *axes, const PlotArea *area, const PlotTheme *theme)
{
    const Viewport *view = &area->viewport;
    Ticks ticks =
        choose_ticks(axes->x_logarithmic, view->x_min, view->x_max, area->width / X_LABEL_PITCH);
    draw_axis(cr, &ticks, axes->x_label, FALSE, area, theme);
    ticks =
        choose_ticks(axes->y_logarithmic, view->y_min, view->y_max, area->height / Y_LABEL_PITCH);
    draw_axis(cr, &ticks, axes->y_label, TRUE, area, theme);

    if (axes->title)
        text_draw(cr, axes->title,
                  (PlotPosition){area->x + area->width / 2, area->y - TITLED_TOP / 2 + 1},
                  &(TextStyle){TITLE_SIZE, 0.5, 0.5, area->width + RIGHT, .formula = TRUE});

    double line = line_width(area);
    cairo_rectangle(cr, area->x - line / 2, area->y - line / 2, area->width + line,
                    area->height + line);
    cairo_set_line_width(cr, line);
    plot_set_color(cr, theme->frame, 1);
    cairo_stroke(cr);
}
