#include "plot/text.h"

#include "plot/theme.h"

static void apply(PangoAttrList *list, PangoAttribute *attribute, ptrdiff_t start, ptrdiff_t end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(list, attribute);
}

PangoAttrList *text_formula_attributes(const char *text)
{
    PangoAttrList *list = pango_attr_list_new();
    gunichar before = ' ';
    const char *unit = g_str_has_suffix(text, ")") ? g_strrstr(text, " (") : NULL;
    for (const char *at = text; *at && at != unit; at = g_utf8_next_char(at)) {
        const char *next = g_utf8_next_char(at);
        if (g_unichar_isalpha(g_utf8_get_char(at)) && !g_unichar_isalnum(before) &&
            !g_unichar_isalpha(g_utf8_get_char(next))) {
            ptrdiff_t end = next - text;
            apply(list, pango_attr_style_new(PANGO_STYLE_ITALIC), at - text, end);
            if (g_ascii_isdigit(*next)) {
                apply(list, pango_attr_scale_new(0.72), end, end + 1);
                apply(list, pango_attr_rise_new(-5 * PANGO_SCALE / 2), end, end + 1);
            }
        }
        before = g_utf8_get_char(at);
    }
    return list;
}

/* Unhinted, so that text has the same width at every scale and in every format. */
PangoContext *text_create_context(cairo_t *cr, const TextStyle *style)
{
    PangoContext *context = pango_cairo_create_context(cr);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_destroy(options);

    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans");
    pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
    pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_context_set_font_description(context, font);
    return context;
}

static PangoLayout *make_layout(cairo_t *cr, const char *text, const TextStyle *style)
{
    PangoContext *context = text_create_context(cr, style);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    if (style->wraps) {
        pango_layout_set_width(layout, pango_units_from_double(style->max_width));
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_alignment(layout,
                                   style->align_x > 0 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    }
    pango_layout_set_text(layout, text, -1);
    if (style->formula) {
        g_autoptr(PangoAttrList) attributes = text_formula_attributes(text);
        pango_layout_set_attributes(layout, attributes);
    }
    return layout;
}

PlotPosition text_measure(const char *text, const TextStyle *style)
{
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    g_autoptr(PangoLayout) layout = make_layout(cr, text, style);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    return (PlotPosition){width, height};
}

void text_draw(cairo_t *cr, const char *text, PlotPosition anchor, const TextStyle *style)
{
    g_autoptr(PangoLayout) layout = make_layout(cr, text, style);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);

    cairo_save(cr);
    cairo_translate(cr, anchor.x, anchor.y);
    if (style->upwards)
        cairo_rotate(cr, -G_PI_2);
    if (style->wraps)
        width = (int)style->max_width;
    else if (style->max_width > 0 && width > style->max_width)
        cairo_scale(cr, style->max_width / width, style->max_width / width);
    cairo_move_to(cr, -style->align_x * width, -style->align_y * height);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    cairo_restore(cr);
}
