#include "plot/axes.h"

#include "plot/text.h"
#include "plot/ticks.h"

#include <math.h>

/* Logical pixels. */
static const double LEFT = 72, RIGHT = 22, TOP = 14, TITLED_TOP = 36, BOTTOM = 48, TITLE_SIZE = 13;
static const double CAPTION_ROOM = 19, LABEL_HEIGHT = 14;

typedef struct {
    double tick, label_gap;
    double label_width; /* wider labels are set smaller; 0 for no limit */
    double x_pitch, y_pitch, caption_size;
} Metrics;

static const Metrics *metrics_of(gboolean in_print)
{
    static const Metrics SCREEN = {5, 8, 42, 72, 48, 14}, PRINT = {3.5, 5.5, 0, 36, 26, 12.5};
    return in_print ? &PRINT : &SCREEN;
}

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
        .style = canvas->style,
    };
}

double axes_left_margin(const Axes *axes)
{
    return metrics_of(TRUE)->label_gap + 1 + axes->label_width +
           (axes->y.hides_caption ? 0 : CAPTION_ROOM + 2);
}

double axes_bottom_margin(const Axes *axes)
{
    return metrics_of(TRUE)->label_gap + (axes->x.hides_labels ? 0 : LABEL_HEIGHT) +
           (axes->x.hides_caption ? 0 : CAPTION_ROOM);
}

/* A whole number of device pixels. */
static double line_width(const PlotArea *area)
{
    return fmax(floor(area->scale * (area->style.in_print ? 0.8 : 1)), 1) / area->scale;
}

static gboolean is_in_degrees(const Axis *axis, const PlotStyle *style)
{
    return style->degrees &&
           (axis->unit == PLOT_UNIT_ANGLE || axis->unit == PLOT_UNIT_ANGULAR_SPEED);
}

/* Other units than SI's have no names: they are whichever the model's numbers are in. */
static const char *name_unit(const Axes *axes, const Axis *axis, const PlotStyle *style)
{
    static const char *const SI[] = {
        [PLOT_UNIT_ANGLE] = "rad",        [PLOT_UNIT_ANGULAR_SPEED] = "rad/s",
        [PLOT_UNIT_MOMENTUM] = "kg m²/s", [PLOT_UNIT_TIME] = "s",
        [PLOT_UNIT_RATE] = "1/s",         [PLOT_UNIT_ENERGY] = "J",
        [PLOT_UNIT_LENGTH] = "m",
    };
    gboolean si = axes->si || style->si;
    if (is_in_degrees(axis, style))
        return axis->unit == PLOT_UNIT_ANGLE ? "°" : si ? "°/s" : "°/time";
    return si || (style->in_print && axis->unit == PLOT_UNIT_ANGLE) ? SI[axis->unit] : NULL;
}

static Ticks choose_ticks_within(const Axis *axis, const PlotStyle *style, double min, double max,
                                 int room)
{
    Ticks (*linear)(double, double, int) = style->in_print ? ticks_linear_in_print : ticks_linear;
    if (!is_in_degrees(axis, style))
        return (axis->logarithmic ? ticks_logarithmic : linear)(min, max, room);
    const double degrees = 180 / G_PI, shift = log10(degrees);
    Ticks ticks = axis->logarithmic ? ticks_logarithmic(min + shift, max + shift, room)
                                    : ticks_degrees(min * degrees, max * degrees, room);
    if (ticks.count == 0 && !axis->logarithmic)
        ticks = linear(min * degrees, max * degrees, room);
    for (Tick *tick = ticks.items; tick < ticks.items + ticks.count; tick++)
        tick->value = axis->logarithmic ? tick->value - shift : tick->value / degrees;
    return ticks;
}

static double widest_label(const Ticks *ticks)
{
    double width = 0;
    for (const Tick *tick = ticks->items; tick < ticks->items + ticks->count; tick++) {
        if (*tick->label)
            width = fmax(width, text_measure(tick->label, &(TextStyle){TEXT_SIZE}).x);
    }
    return width;
}

static Ticks choose_ticks(const Axes *axes, gboolean vertical, const PlotArea *area)
{
    const Viewport *view = &area->viewport;
    const PlotStyle *style = &area->style;
    const Metrics *metrics = metrics_of(style->in_print);
    if (vertical)
        return choose_ticks_within(&axes->y, style, view->y_min, view->y_max,
                                   (int)(area->height / metrics->y_pitch));
    Ticks ticks = choose_ticks_within(&axes->x, style, view->x_min, view->x_max,
                                      (int)(area->width / metrics->x_pitch));
    /* The pitch in print is one for short labels, and a long last one moves left by up to half. */
    double width = style->in_print ? widest_label(&ticks) : 0;
    double pitch = fmax(width + TEXT_SIZE, 1.5 * width - TEXT_SIZE / 2);
    return pitch > metrics->x_pitch ? choose_ticks_within(&axes->x, style, view->x_min, view->x_max,
                                                          (int)(area->width / pitch))
                                    : ticks;
}

static char *make_caption(const Axes *axes, const Axis *axis, const Ticks *ticks,
                          const PlotArea *area)
{
    return ticks_caption(ticks, axis->label, name_unit(axes, axis, &area->style));
}

AxesText axes_get_text(const Axes *axes, const PlotArea *area)
{
    Ticks x = choose_ticks(axes, FALSE, area), y = choose_ticks(axes, TRUE, area);
    return (AxesText){make_caption(axes, &axes->x, &x, area),
                      make_caption(axes, &axes->y, &y, area), widest_label(&y)};
}

void axes_text_clear(AxesText *text)
{
    g_free(text->x_caption);
    g_free(text->y_caption);
}

static void draw_tick(cairo_t *cr, const Tick *tick, gboolean vertical, gboolean labelled,
                      const PlotArea *area, const PlotTheme *theme)
{
    const Metrics *metrics = metrics_of(area->style.in_print);
    PlotPosition at = plot_area_project(area, (PendulumPoint){tick->value, tick->value});
    double line = line_width(area), bottom = area->y + area->height;
    double length = line + snap(metrics->tick * (*tick->label ? 1 : 0.5), area->scale);
    if (vertical)
        cairo_rectangle(cr, area->x - length, snap(at.y - line / 2, area->scale), length, line);
    else
        cairo_rectangle(cr, snap(at.x - line / 2, area->scale), bottom, line, length);
    plot_set_color(cr, area->style.in_print ? theme->ink : theme->frame, 1);
    cairo_fill(cr);
    if (!*tick->label || !labelled)
        return;

    TextStyle style = {TEXT_SIZE, vertical ? 1 : 0.5, vertical ? 0.5 : 0, metrics->label_width};
    PlotPosition anchor = vertical ? (PlotPosition){area->x - metrics->label_gap - 1, at.y}
                                   : (PlotPosition){at.x, bottom + metrics->label_gap};
    /* In print there is little margin for the last label to reach into. */
    if (area->style.in_print && !vertical)
        anchor.x = fmin(anchor.x, area->x + area->width + TEXT_SIZE - 1 -
                                      text_measure(tick->label, &style).x / 2);
    plot_set_color(cr, theme->ink, area->style.in_print ? 1 : 0.85);
    text_draw(cr, tick->label, anchor, &style);
}

static void draw_axis(cairo_t *cr, const Axes *axes, gboolean vertical, const PlotArea *area,
                      const PlotTheme *theme)
{
    const Axis *axis = vertical ? &axes->y : &axes->x;
    Ticks ticks = choose_ticks(axes, vertical, area);
    for (guint i = 0; i < ticks.count; i++)
        draw_tick(cr, &ticks.items[i], vertical, !axis->hides_labels, area, theme);
    if (axis->hides_caption)
        return;

    gboolean in_print = area->style.in_print;
    double left = in_print ? axes_left_margin(axes) - CAPTION_ROOM / 2 : LEFT - 13;
    double below = in_print ? axes_bottom_margin(axes) - CAPTION_ROOM / 2 - 1 : BOTTOM - 14;
    PlotPosition anchor =
        vertical ? (PlotPosition){area->x - left, area->y + area->height / 2}
                 : (PlotPosition){area->x + area->width / 2, area->y + area->height + below};
    g_autofree char *caption = make_caption(axes, axis, &ticks, area);
    /* A short symbol reads better level. */
    gboolean upwards = vertical && g_utf8_strlen(caption, -1) > 2;
    double room = (vertical ? area->height : area->width) + 2 * (in_print ? TEXT_SIZE : TOP);
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, caption, anchor,
              &(TextStyle){metrics_of(in_print)->caption_size, 0.5, 0.5, room, upwards, TRUE});
}

void axes_draw(cairo_t *cr, const Axes *axes, const PlotArea *area, const PlotTheme *theme)
{
    draw_axis(cr, axes, FALSE, area, theme);
    draw_axis(cr, axes, TRUE, area, theme);
    if (axes->title)
        text_draw(cr, axes->title,
                  (PlotPosition){area->x + area->width / 2, area->y - TITLED_TOP / 2 + 1},
                  &(TextStyle){TITLE_SIZE, 0.5, 0.5, area->width + RIGHT, .formula = TRUE});

    double line = line_width(area);
    cairo_rectangle(cr, area->x - line / 2, area->y - line / 2, area->width + line,
                    area->height + line);
    cairo_set_line_width(cr, line);
    plot_set_color(cr, area->style.in_print ? theme->ink : theme->frame, 1);
    cairo_stroke(cr);
}
