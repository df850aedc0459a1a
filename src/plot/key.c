#include "plot/key.h"

#include "plot/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Logical pixels. */
static const double ROW_HEIGHT = 16, LINE_LENGTH = 18, MARK_RADIUS = 3.5, MARK_GAP = 4,
                    KEY_GAP = 12;

GArray *keys_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PlotKey));
}

static const PlotKey *get_key(const GArray *keys, guint index)
{
    return &g_array_index(keys, PlotKey, index);
}

void keys_add(GArray *keys, PlotKey key)
{
    guint place = 0;
    for (guint i = 0; i < keys->len; i++) {
        if (g_str_equal(get_key(keys, i)->name, key.name))
            return;
        place += get_key(keys, i)->mark != KEY_MIRROR;
    }
    g_array_insert_val(keys, place, key);
}

void keys_add_mirror(GArray *keys, const PlotTheme *theme)
{
    keys_add(keys, (PlotKey){_("with mirror images"), theme->frame, KEY_MIRROR});
}

static double mark_width(const PlotKey *key)
{
    if (key->mark == KEY_LINE)
        return LINE_LENGTH;
    return (key->mark == KEY_MIRROR ? 4 : 2) * MARK_RADIUS;
}

static TextStyle name_style(const PlotKey *key)
{
    return (TextStyle){TEXT_SIZE, 0, 0.5, .formula = !key->is_plain};
}

static double key_width(const PlotKey *key)
{
    TextStyle style = name_style(key);
    return mark_width(key) + MARK_GAP + text_measure(key->name, &style).x;
}

/* Returns the end of the row that begins at `first`. */
static guint fill_row(const GArray *keys, guint first, double room, double *width)
{
    *width = key_width(get_key(keys, first));
    guint end = first + 1;
    for (; end < keys->len; end++) {
        double wider = *width + KEY_GAP + key_width(get_key(keys, end));
        if (wider > room)
            break;
        *width = wider;
    }
    return end;
}

double keys_measure(const GArray *keys, double width)
{
    double height = 0, used;
    for (guint i = 0; i < keys->len; i = fill_row(keys, i, width, &used))
        height += ROW_HEIGHT;
    return height;
}

static void fill_dot(cairo_t *cr, double x, double radius)
{
    cairo_arc(cr, x, 0, radius, 0, 2 * G_PI);
    cairo_fill(cr);
}

/* From the origin to the right. */
static void draw_mark(cairo_t *cr, const PlotKey *key, const PlotTheme *theme)
{
    const double r = MARK_RADIUS;
    cairo_set_line_width(cr, key->mark >= KEY_DIAMOND ? 0.75 : 1.5);
    plot_set_dash(cr, key->dash);
    switch (key->mark) {
    case KEY_LINE:
        cairo_move_to(cr, 0, 0);
        cairo_line_to(cr, LINE_LENGTH, 0);
        break;
    case KEY_DOT:
        fill_dot(cr, r, r);
        break;
    case KEY_RING:
        cairo_arc(cr, r, 0, r, 0, 2 * G_PI);
        break;
    case KEY_CROSS:
        for (int side = -1; side <= 1; side += 2) {
            cairo_move_to(cr, 0, -side * r);
            cairo_line_to(cr, 2 * r, side * r);
        }
        break;
    case KEY_DIAMOND:
        plot_add_diamond(cr, r, 0, r);
        break;
    case KEY_SWATCH:
        cairo_rectangle(cr, 0, -r, 2 * r, 2 * r);
        cairo_fill_preserve(cr);
        plot_set_color(cr, theme->frame, 1);
        break;
    case KEY_MIRROR:
        fill_dot(cr, 0.6 * r, 0.6 * r);
        fill_dot(cr, 3.4 * r, 0.6 * r);
        cairo_move_to(cr, 2 * r, -1.5 * r);
        cairo_line_to(cr, 2 * r, 1.5 * r);
        break;
    }
    cairo_stroke(cr);
}

/* The keys that fit `fill`, centred in `room`. Returns their end. */
static guint draw_row(cairo_t *cr, const GArray *keys, guint first, PlotPosition corner,
                      double room, double fill, const PlotTheme *theme)
{
    double width;
    guint end = fill_row(keys, first, fill, &width);
    double scale = fmin(room / width, 1);
    cairo_save(cr);
    cairo_translate(cr, corner.x + (room - scale * width) / 2, corner.y + ROW_HEIGHT / 2);
    cairo_scale(cr, scale, scale);
    for (guint i = first; i < end; i++) {
        const PlotKey *key = get_key(keys, i);
        plot_set_color(cr, key->color, 1);
        draw_mark(cr, key, theme);
        plot_set_color(cr, theme->ink, 1);
        TextStyle style = name_style(key);
        text_draw(cr, key->name, (PlotPosition){mark_width(key) + MARK_GAP, 0}, &style);
        cairo_translate(cr, key_width(key) + KEY_GAP, 0);
    }
    cairo_restore(cr);
    return end;
}

void keys_draw(cairo_t *cr, const GArray *keys, PlotPosition corner, double width,
               const PlotTheme *theme)
{
    for (guint i = 0; i < keys->len; corner.y += ROW_HEIGHT)
        i = draw_row(cr, keys, i, corner, width, width, theme);
}

void keys_draw_row(cairo_t *cr, const GArray *keys, PlotPosition corner, double width,
                   const PlotTheme *theme)
{
    if (keys->len > 0)
        draw_row(cr, keys, 0, corner, width, INFINITY, theme);
}
