#include "app/state/selection/energy-stops.h"

#include <math.h>

/* Dividing by a whole power gives the very double that typing the number would. */
static double decimal(int digits, int exponent)
{
    return exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
}

/* From a decade below `energy` to one above. */
static GArray *list_round_values(double energy, gboolean roundest_only)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    int decade = (int)floor(log10(energy));
    for (int exponent = decade - 2; exponent <= decade; exponent++) {
        for (int digits = 10; digits < 100; digits++) {
            double value = decimal(digits, exponent);
            if (!roundest_only || digits == 10 || digits == 20 || digits == 50)
                g_array_append_val(values, value);
        }
    }
    return values;
}

/* The nearest value within `reach` decades, on one side if `direction` is not 0; or else 0. */
static double find_nearest(const GArray *values, double energy, int direction, double reach)
{
    double nearest = 0;
    for (guint i = 0; i < values->len; i++) {
        double value = g_array_index(values, double, i), decades = log10(value / energy);
        if (fabs(decades) < reach && (direction == 0 || direction * decades > 1e-9)) {
            nearest = value;
            reach = fabs(decades);
        }
    }
    return nearest;
}

double dp_energy_snap(double energy, const GArray *marks, double reach)
{
    g_autoptr(GArray) roundest = list_round_values(energy, TRUE);
    g_autoptr(GArray) all = list_round_values(energy, FALSE);
    double stop = find_nearest(marks, energy, 0, reach);
    if (stop == 0)
        stop = find_nearest(roundest, energy, 0, reach / 2);
    return stop > 0 ? stop : find_nearest(all, energy, 0, INFINITY);
}

double dp_energy_step(double energy, const GArray *marks, int direction, gboolean leap)
{
    g_autoptr(GArray) stops = list_round_values(energy, leap);
    g_array_append_vals(stops, marks->data, marks->len);
    return find_nearest(stops, energy, direction, INFINITY);
}
