#include "app/ui/plot/plot-text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Numbers resolve this many steps across the view. */
static const double READOUT_STEPS = 500, DESCRIPTION_STEPS = 2000;

static char *format_coordinate(double value, double resolution)
{
    int decimals = (int)fmax(ceil(-log10(resolution)), 0);
    gboolean rounds_to_zero = fabs(value) <= pow(10, -decimals) / 2;
    return g_strdup_printf("%.*f", decimals, rounds_to_zero ? 0 : value);
}

char *dp_plot_format_point(const Viewport *view, const char *x_label, const char *y_label,
                           PendulumPoint point)
{
    g_autofree char *x =
        format_coordinate(point.angle, (view->x_max - view->x_min) / READOUT_STEPS);
    g_autofree char *y =
        format_coordinate(point.momentum, (view->y_max - view->y_min) / READOUT_STEPS);
    return g_strdup_printf("%s = %s    %s = %s", x_label, x, y_label, y);
}

/* `min` and `max` are the ends of the axis, as its viewport holds them. */
static char *format_on_axis(double value, gboolean logarithmic, double min, double max)
{
    double resolution = (max - min) / READOUT_STEPS * (logarithmic ? G_LN10 * value : 1);
    double digits = ceil(log10(fabs(value) / resolution));
    return g_strdup_printf("%.*g", (int)CLAMP(digits + 1, 3, 15), value);
}

char *dp_plot_format_reading(const Graph *graph, const Viewport *view, const GraphReading *reading)
{
    g_autofree char *x =
        format_on_axis(reading->point.x, graph->x_logarithmic, view->x_min, view->x_max);
    g_autofree char *y =
        format_on_axis(reading->point.y, graph->y_logarithmic, view->y_min, view->y_max);
    return g_strdup_printf("%s = %s   %s = %s", graph->x_label, x,
                           reading->name ? reading->name : graph->y_label, y);
}

static char *describe_range(const char *quantity, double min, double max)
{
    g_autofree char *from = format_coordinate(min, (max - min) / DESCRIPTION_STEPS);
    g_autofree char *to = format_coordinate(max, (max - min) / DESCRIPTION_STEPS);
    /* Translators: the range of an axis, such as "L1 from -2 to 2". */
    return g_strdup_printf(_("%s from %s to %s"), quantity, from, to);
}

char *dp_plot_describe(const Viewport *view, const char *x_label, const char *y_label)
{
    g_autofree char *x = describe_range(x_label, view->x_min, view->x_max);
    g_autofree char *y = describe_range(y_label, view->y_min, view->y_max);
    return g_strdup_printf(_("%s, %s. The arrow keys move a crosshair, Enter starts a trajectory "
                             "there, and plus and minus zoom."),
                           x, y);
}
