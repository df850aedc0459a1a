/* What the panels have in common is said once, in the title and one legend, and the rest over each
 * panel. */
#include "plot/figure-private.h"

#include "plot/key.h"
#include "plot/picture.h"

#include <math.h>
#include <string.h>

static const char *title_of(const Panel *panel)
{
    if (panel->scene)
        return panel->scene->title;
    return panel->graph ? panel->graph->title : NULL;
}

static const char *label_of(const Panel *panel)
{
    return panel->scene ? panel->scene->panel_label : NULL;
}

/* A map's title begins with its label, the energy. */
static const char *title_after_label(const Panel *panel)
{
    const char *title = title_of(panel), *label = label_of(panel);
    if (!title || !label || !g_str_has_prefix(title, label) || title[strlen(label)] != ',')
        return title;
    return title + strlen(label) + strspn(title + strlen(label), ", ");
}

/* Whether the panels that have such a text agree on it. */
static gboolean find_common(const Figure *figure, const char *(*text_of)(const Panel *),
                            const char **common)
{
    *common = NULL;
    for (guint i = 0; i < figure->panels->len; i++) {
        const char *text = text_of(figure_panel(figure, i));
        if (text && *common && !g_str_equal(text, *common)) {
            *common = NULL;
            return FALSE;
        }
        *common = text ? text : *common;
    }
    return TRUE;
}

/* Set closer than on the screen, and so that a line never breaks inside an equation or the
 * section's two conditions. */
static char *tighten(const char *text)
{
    if (!text || !*text)
        return NULL;
    GString *tight = g_string_new(text);
    g_string_replace(tight, ",  ω", ",\u00A0\u00A0ω", 0);
    g_string_replace(tight, ",   ", ",  ", 0);
    g_string_replace(tight, " = ", "\u00A0=\u00A0", 0);
    g_string_replace(tight, " > ", "\u00A0>\u00A0", 0);
    return g_string_free(tight, FALSE);
}

/* To two digits. */
static char *label_zoom(const char *name, const Viewport *view, const Viewport *first)
{
    double zoom = viewport_magnification(view, first);
    double unit = pow(10, floor(log10(zoom)) - 1);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.10g", round(zoom / unit) * unit);
    return g_strconcat(name ? name : "", name ? ", ×" : "×", number, NULL);
}

static void choose_words(Captions *captions, const Figure *figure)
{
    const char *common;
    gboolean same_titles = find_common(figure, title_of, &common);
    gboolean same_models = same_titles || find_common(figure, title_after_label, &common);
    const char *own = figure->options.title;
    captions->title = own && *own ? g_strdup(own) : tighten(own ? own : common);

    for (guint i = 0; captions->lettered && i < figure->panels->len; i++) {
        const Panel *panel = figure_panel(figure, i);
        const char *label = same_models ? label_of(panel) : title_of(panel);
        if (same_titles && title_after_label(panel) != title_of(panel))
            label = NULL;
        const Scene *first = figure_get_scene(figure, 0);
        captions->labels[i] = figure->layout == FIGURE_ZOOMS && i > 0 && first && panel->scene
                                  ? label_zoom(label, &panel->scene->viewport, &first->viewport)
                                  : tighten(label);
    }
}

static void list_keys(const Panel *panel, const PlotTheme *theme, GArray *keys)
{
    if (panel->graph)
        graph_list_keys(panel->graph, theme, keys);
    if (panel->scene)
        picture_list_keys(panel->scene, keys);
}

static void choose_keys(Captions *captions, const Figure *figure)
{
    captions->keys = keys_new();
    for (guint i = 0; i < figure->panels->len; i++)
        captions->own_keys[i] = keys_new();
    for (guint i = 0; !figure->options.no_legend && i < figure->panels->len; i++) {
        gboolean is_own = figure->layout == FIGURE_STACK && figure->panels->len > 1;
        list_keys(figure_panel(figure, i), figure_theme(figure),
                  is_own ? captions->own_keys[i] : captions->keys);
    }
}

void captions_init(Captions *captions, const Figure *figure)
{
    *captions = (Captions){.lettered = figure->layout != FIGURE_STACK && figure->panels->len > 1};
    choose_words(captions, figure);
    choose_keys(captions, figure);
}

void captions_clear(Captions *captions)
{
    g_free(captions->title);
    g_array_unref(captions->keys);
    for (int i = 0; i < FIGURE_MAX_PANELS; i++) {
        g_free(captions->labels[i]);
        g_clear_pointer(&captions->own_keys[i], g_array_unref);
    }
}
