#include "app/state/round-numbers.h"

#include <math.h>

double dp_round_to_digits(double number, int digits)
{
    char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%dg", digits);
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
}

/* Dividing by a whole power gives the very double that typing the number would. */
static double decimal(int digits, int exponent)
{
    return exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
}

/* From a decade below `number` to one above. */
static GArray *list_round_values(double number, gboolean roundest_only)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    int decade = (int)floor(log10(number));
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
static double find_nearest(const GArray *values, double number, int direction, double reach)
{
    double nearest = 0;
    for (guint i = 0; i < values->len; i++) {
        double value = g_array_index(values, double, i), decades = log10(value / number);
        if (fabs(decades) < reach && (direction == 0 || direction * decades > 1e-9)) {
            nearest = value;
            reach = fabs(decades);
        }
    }
    return nearest;
}

double dp_nearest_stop(double number, const GArray *marks, double reach)
{
    g_autoptr(GArray) roundest = list_round_values(number, TRUE);
    g_autoptr(GArray) all = list_round_values(number, FALSE);
    double stop = find_nearest(marks, number, 0, reach);
    if (stop == 0)
        stop = find_nearest(roundest, number, 0, reach / 2);
    return stop > 0 ? stop : find_nearest(all, number, 0, INFINITY);
}

double dp_next_stop(double number, const GArray *marks, int direction, gboolean leap)
{
    g_autoptr(GArray) stops = list_round_values(number, leap);
    g_array_append_vals(stops, marks->data, marks->len);
    return find_nearest(stops, number, direction, INFINITY);
}
