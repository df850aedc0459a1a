#include "plot/field-legend.h"

#include "plot/key.h"
#include "plot/text.h"

#include <glib/gi18n.h>

/* Logical pixels. */
static const double PRINTED_BAR_WIDTH = 8, PRINTED_GAP = 8;
static const double BAR_WIDTH = 12, TEXT_ROOM = 20, KEY_HEIGHT = 34;
static const double TICK_PITCH = 28, LEGEND_GAP = 14, LABEL_GAP = 6;

static void draw_key(cairo_t *cr, Color color, const char *text, PlotPosition corner,
                     const PlotTheme *theme)
{
    cairo_rectangle(cr, corner.x + 0.5, corner.y + 0.5, BAR_WIDTH - 1, BAR_WIDTH - 1);
    plot_set_color(cr, color, 1);
    cairo_fill_preserve(cr);
    plot_set_color(cr, theme->frame, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    plot_set_color(cr, theme->ink, 0.85);
    text_draw(cr, text, (PlotPosition){corner.x, corner.y + BAR_WIDTH + 1},
              &(TextStyle){TEXT_SIZE, 0, 0, FIELD_LEGEND_WIDTH - 4});
}

/* Returns its width. */
static double draw_bar_label(cairo_t *cr, const FieldScale *scale, double value,
                             const cairo_rectangle_t *bar, double room)
{
    double share = scale->quantity == FIELD_FLIP_TIME
                       ? log(value / scale->low) / log(scale->high / scale->low)
                       : value / scale->high;
    double y = bar->y + (1 - share) * bar->height;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    cairo_rectangle(cr, bar->x + bar->width, round(y - 0.5), 3, 1);
    cairo_fill(cr);
    text_draw(cr, g_ascii_formatd(text, sizeof text, "%.5g", value),
              (PlotPosition){bar->x + bar->width + LABEL_GAP, y},
              &(TextStyle){TEXT_SIZE, 0, 0.5, room});
    return fmin(text_measure(text, &(TextStyle){TEXT_SIZE}).x, room);
}

/* Returns the width of the widest. */
static double draw_bar_labels(cairo_t *cr, const FieldScale *scale, const cairo_rectangle_t *bar,
                              double room)
{
    double widest = 0;
    if (scale->quantity == FIELD_LYAPUNOV) {
        double step = field_scale_round(scale->high * fmin(TICK_PITCH / bar->height, 0.4), TRUE);
        for (int i = 0; i * step <= scale->high; i++)
            widest = fmax(widest, draw_bar_label(cr, scale, i * step, bar, room));
        return widest;
    }
    double least_ratio = pow(scale->high / scale->low, TEXT_ROOM / bar->height);
    for (double value = scale->low; value * least_ratio <= scale->high;) {
        widest = fmax(widest, draw_bar_label(cr, scale, value, bar, room));
        value = field_scale_round(value * least_ratio, TRUE);
    }
    return fmax(widest, draw_bar_label(cr, scale, scale->high, bar, room));
}

static void draw_bar(cairo_t *cr, const FieldScale *scale, const cairo_rectangle_t *bar,
                     const PlotTheme *theme)
{
    cairo_pattern_t *ramp = cairo_pattern_create_linear(0, bar->y + bar->height, 0, bar->y);
    color_scale_add_stops(field_scale_colors(scale, theme), ramp);
    cairo_set_source(cr, ramp);
    cairo_pattern_destroy(ramp);
    cairo_rectangle(cr, bar->x, bar->y, bar->width, bar->height);
    cairo_fill(cr);
}

static const char *name_quantity(const FieldScale *scale, gboolean si)
{
    if (scale->quantity == FIELD_FLIP_TIME)
        return si ? _("Flip time (s)") : _("Flip time");
    return si ? "λ (1/s)" : _("Exponent");
}

void field_legend_draw(cairo_t *cr, const FieldScale *scale, PlotPosition corner, double height,
                       gboolean si, const PlotTheme *theme)
{
    gboolean of_flips = scale->quantity == FIELD_FLIP_TIME;
    double keys = of_flips ? 2 * KEY_HEIGHT + 8 : 0;
    cairo_rectangle_t bar = {corner.x, corner.y + TEXT_ROOM + 4, BAR_WIDTH,
                             fmax(height - TEXT_ROOM - 4 - keys, TEXT_ROOM)};
    draw_bar(cr, scale, &bar, theme);
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, name_quantity(scale, si), corner,
              &(TextStyle){TEXT_SIZE, 0, 0, FIELD_LEGEND_WIDTH - 4});
    plot_set_color(cr, theme->ink, 0.85);
    draw_bar_labels(cr, scale, &bar, FIELD_LEGEND_WIDTH - BAR_WIDTH - 8);
    if (!of_flips)
        return;
    double y = bar.y + bar.height + 14;
    draw_key(cr, field_scale_color(scale, theme, FIELD_NOT_FLIPPED), _("Not yet"),
             (PlotPosition){corner.x, y}, theme);
    draw_key(cr, field_scale_color(scale, theme, FIELD_CANNOT_FLIP), _("Cannot flip"),
             (PlotPosition){corner.x, y + KEY_HEIGHT}, theme);
}

void field_legend_print(cairo_t *cr, const FieldScale *scale, const PlotArea *area,
                        const PlotTheme *theme)
{
    cairo_reset_clip(cr);
    double left = area->x + area->width, labels = PRINTED_GAP + PRINTED_BAR_WIDTH + LABEL_GAP;
    cairo_rectangle_t bar = {left + PRINTED_GAP, area->y, PRINTED_BAR_WIDTH, area->height};
    draw_bar(cr, scale, &bar, theme);
    plot_set_color(cr, theme->ink, 1);
    double widest = draw_bar_labels(cr, scale, &bar, FIELD_LEGEND_WIDTH - TEXT_ROOM - labels);
    text_draw(cr, name_quantity(scale, area->style.si),
              (PlotPosition){left + labels + widest + 2, area->y + area->height / 2},
              &(TextStyle){TEXT_SIZE, 0.5, 0, area->height, .upwards = TRUE, .formula = TRUE});
}

static void draw_legend(cairo_t *cr, const PlotArea *area, const PlotTheme *theme,
                        gconstpointer scale)
{
    if (area->style.in_print) {
        field_legend_print(cr, scale, area, theme);
        return;
    }
    cairo_reset_clip(cr);
    field_legend_draw(cr, scale, (PlotPosition){area->x + area->width + LEGEND_GAP, area->y},
                      area->height, area->style.si, theme);
}

static void list_keys(const Scene *scene, gconstpointer data, GArray *keys)
{
    const FieldScale *scale = data;
    if (scale->quantity != FIELD_FLIP_TIME)
        return;
    const PlotTheme *theme = scene_theme(scene);
    keys_add(keys, (PlotKey){_("not flipped yet"),
                             field_scale_color(scale, theme, FIELD_NOT_FLIPPED), KEY_SWATCH});
    keys_add(keys, (PlotKey){_("cannot flip"), field_scale_color(scale, theme, FIELD_CANNOT_FLIP),
                             KEY_SWATCH});
}

void field_legend_add_to_scene(const FieldScale *scale, Scene *scene)
{
    scene->legend_width = scene->printed_legend_width = FIELD_LEGEND_WIDTH;
    scene_add_drawing(scene, &(SceneDrawing){draw_legend, g_memdup2(scale, sizeof *scale), g_free,
                                             TRUE, list_keys});
}
