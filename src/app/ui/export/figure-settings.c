#include "app/ui/export/figure-settings.h"

/* As in the schema. */
enum {
    UNITS_AS_SET_UP,
    UNITS_PLAIN,
    UNITS_SI
};

FigureOptions dp_figure_settings_read(GSettings *preferences)
{
    g_autoptr(GSettings) settings = g_settings_get_child(preferences, "export");
    int units = g_settings_get_enum(settings, "axis-units");
    char *title;
    g_settings_get(settings, "title", "ms", &title);
    FigureOptions options = {
        .format = g_settings_get_enum(settings, "format"),
        .width = g_settings_get_int(settings, "width"),
        .height = g_settings_get_int(settings, "height"),
        .unit = FIGURE_PIXELS,
        .dpi = g_settings_get_double(settings, "dpi"),
        .font_size = g_settings_get_double(settings, "font-size"),
        .point_size = g_settings_get_double(settings, "point-size"),
        .title = title,
        .dark = g_settings_get_enum(settings, "style"),
        .mono = g_settings_get_boolean(settings, "mono"),
        .degrees = g_settings_get_boolean(settings, "degrees"),
        .si = units == UNITS_AS_SET_UP ? g_settings_get_boolean(preferences, "si-units")
                                       : units == UNITS_SI,
        .no_legend = !g_settings_get_boolean(settings, "legend"),
        .vector_points = g_settings_get_boolean(settings, "vector-points"),
    };

    gboolean on_paper, in_inches;
    double width, height;
    g_settings_get(settings, "paper-size", "m(ddb)", &on_paper, &width, &height, &in_inches);
    if (on_paper) {
        options.unit = in_inches ? FIGURE_INCHES : FIGURE_MILLIMETRES;
        options.width = width;
        options.height = height;
    }
    return options;
}

void dp_figure_settings_write_size(GSettings *preferences, const FigureOptions *size)
{
    g_autoptr(GSettings) settings = g_settings_get_child(preferences, "export");
    g_settings_delay(settings);
    g_settings_set(settings, "paper-size", "m(ddb)", size->unit != FIGURE_PIXELS, size->width,
                   size->height, size->unit == FIGURE_INCHES);
    if (size->unit == FIGURE_PIXELS) {
        g_settings_set_int(settings, "width", (int)size->width);
        g_settings_set_int(settings, "height", (int)size->height);
    }
    g_settings_apply(settings);
}
