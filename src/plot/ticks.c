#include "plot/ticks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The distance between labels: digit × 10^exponent. */
typedef struct {
    int digit, exponent;
} Step;

/* Dividing by an exact power gives the double nearest to the decimal number. */
static double shift_decimal(double value, int exponent)
{
    return exponent < 0 ? value / pow(10, -exponent) : value * pow(10, exponent);
}

static Step finer(Step step)
{
    return step.digit == 1 ? (Step){5, step.exponent - 1} : (Step){step.digit / 2, step.exponent};
}

static Step choose_step(double min, double max, int room)
{
    Step step = {1, (int)ceil(log10(max - min))};
    for (;; step = finer(step)) {
        double size = shift_decimal(step.digit, step.exponent);
        double next = shift_decimal(finer(step).digit, finer(step).exponent);
        if ((max - min) / next > room && floor(max / size) > ceil(min / size))
            return step;
    }
}

static void format_label(Tick *tick, double value, int decimals)
{
    char format[16], digits[sizeof tick->label - sizeof "−"];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    g_ascii_formatd(digits, sizeof digits, format, fabs(value));
    g_snprintf(tick->label, sizeof tick->label, "%s%s", value < 0 ? "−" : "", digits);
}

static void append_power(GString *text, int exponent)
{
    static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char digits[16];
    g_snprintf(digits, sizeof digits, "%d", exponent);
    g_string_append(text, "10");
    for (const char *digit = digits; *digit; digit++)
        g_string_append(text, *digit == '-' ? "⁻" : RAISED[*digit - '0']);
}

/* Whether values up to `largest` × 10^exponent can be written out, sign included. */
static gboolean fits_plainly(double largest, int exponent, int longest)
{
    int digits = (int)floor(log10(fmax(largest, 1))) + 1;
    int length = exponent >= 0 ? digits + exponent : MAX(digits, 1 - exponent) + 1;
    return length < longest;
}

static Ticks choose_linear(double min, double max, int room, int longest)
{
    Ticks ticks = {0};
    if (!isfinite(max - min) || max - min <= 1e-14 * fmax(fabs(min), fabs(max)))
        return ticks;

    /* Counting in units of 10^exponent keeps every label a whole number. */
    Step step = choose_step(min, max, CLAMP(room, 2, TICKS_MAX_LABELS));
    double low = shift_decimal(min, -step.exponent), high = shift_decimal(max, -step.exponent);
    double largest = floor(fmax(fabs(low), fabs(high)));
    gboolean is_narrow = largest >= 1000;
    gboolean plain = fits_plainly(largest, step.exponent, is_narrow ? longest : TICKS_LABEL_LENGTH);
    double offset = plain || !is_narrow ? 0 : 100 * round((low + high) / 200);
    ticks.offset = shift_decimal(offset, step.exponent);
    ticks.exponent = plain ? 0 : step.exponent;

    int minors = step.digit == 2 ? 4 : 5;
    gint64 last = (gint64)floor(high * minors / step.digit);
    for (gint64 n = (gint64)ceil(low * minors / step.digit); n <= last; n++) {
        double units = (double)(n * step.digit) / minors;
        Tick *tick = &ticks.items[ticks.count++];
        tick->value = shift_decimal(units, step.exponent);
        if (n % minors == 0)
            format_label(tick, plain ? tick->value : units - offset,
                         plain && units != 0 ? MAX(-step.exponent, 0) : 0);
    }
    return ticks;
}

Ticks ticks_linear(double min, double max, int room)
{
    return choose_linear(min, max, room, TICKS_LABEL_LENGTH);
}

Ticks ticks_linear_in_print(double min, double max, int room)
{
    return choose_linear(min, max, room, TICKS_PRINTED_LENGTH);
}

Ticks ticks_degrees(double min, double max, int room)
{
    static const int STEPS[] = {30, 45, 90, 180, 360};
    room = CLAMP(room, 2, TICKS_MAX_LABELS);
    size_t i = 0;
    while (i < G_N_ELEMENTS(STEPS) && (max - min) / STEPS[i] > room + 0.5)
        i++;
    if (i == G_N_ELEMENTS(STEPS) || !(max - min >= 2 * MAX(STEPS[i], 60)) || fabs(min) > 1e4)
        return (Ticks){0};

    Ticks ticks = {0};
    int minors = STEPS[i] == 360 ? 4 : STEPS[i] == 180 ? 2 : 3, minor = STEPS[i] / minors;
    /* With room for the rounding of ±π. */
    for (int n = (int)ceil(min / minor - 1e-9); n <= (int)floor(max / minor + 1e-9); n++) {
        Tick *tick = &ticks.items[ticks.count++];
        tick->value = n * minor;
        if (n % minors == 0)
            format_label(tick, tick->value, 0);
    }
    return ticks;
}

/* Such as 0.02, or as powers 10⁻² and 2·10⁻². */
static void label_multiple(Tick *tick, int digit, int decade, gboolean as_power)
{
    if (!as_power) {
        format_label(tick, shift_decimal(digit, decade), MAX(-decade, 0));
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (digit > 1)
        g_string_printf(text, "%d·", digit);
    append_power(text, decade);
    g_strlcpy(tick->label, text->str, sizeof tick->label);
}

/* Within a decade, the round values are those of a linear axis. They crowd at its upper end. */
static Ticks ticks_within_decade(double min, double max, int room)
{
    Ticks ticks = ticks_linear(pow(10, min), pow(10, max), (int)(room / (1 + 1.5 * (max - min))));
    for (guint i = 0; i < ticks.count; i++)
        ticks.items[i].value = log10(ticks.items[i].value);
    return ticks;
}

Ticks ticks_logarithmic(double min, double max, int room)
{
    Ticks ticks = {0};
    if (!(min < max && min > -400 && max < 400))
        return ticks;

    if (max - min < 1)
        return ticks_within_decade(min, max, room);

    gboolean lacks_labels = floor(max) <= ceil(min), as_powers = min <= -4 || max >= 4;
    int stride = (int)ceil((max - min) / CLAMP(room, 2, TICKS_MAX_LABELS));
    for (int decade = (int)floor(min); decade <= (int)floor(max); decade++) {
        gboolean labelled = decade % stride == 0;
        for (int digit = 1; digit < (stride == 1 ? 10 : 2); digit++) {
            double value = decade + log10(digit);
            if (value < min || value > max || (!labelled && stride > 5))
                continue;
            Tick *tick = &ticks.items[ticks.count++];
            tick->value = value;
            if (digit == 1 ? labelled : lacks_labels && (digit == 2 || digit == 5))
                label_multiple(tick, digit, decade, as_powers);
        }
    }
    return ticks;
}

char *ticks_caption(const Ticks *ticks, const char *quantity, const char *unit)
{
    GString *caption = g_string_new(quantity);
    if (ticks->offset != 0) {
        char offset[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(offset, sizeof offset, "%.15g", fabs(ticks->offset));
        g_string_printf(caption, ticks->exponent && !unit ? "(%s %s %s)" : "%s %s %s", quantity,
                        ticks->offset > 0 ? "−" : "+", offset);
    }
    if (unit) {
        g_string_append(caption, " (");
        if (ticks->exponent != 0)
            append_power(caption, ticks->exponent);
        g_string_append_printf(caption, ticks->exponent ? " %s)" : "%s)", unit);
    } else if (ticks->exponent != 0) {
        g_string_append(caption, " / ");
        append_power(caption, ticks->exponent);
    }
    return g_string_free(caption, FALSE);
}

char *ticks_format_round(double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (value == 0 || (value >= 1e-3 && value < 99))
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.2g", value));
    char *exponent = strchr(g_ascii_formatd(digits, sizeof digits, "%.1e", value), 'e');
    g_assert(exponent);
    GString *text = g_string_new_len(digits, digits[2] == '0' ? 1 : 3);
    g_string_append(text, "·");
    if (g_str_equal(text->str, "1·"))
        g_string_truncate(text, 0);
    append_power(text, (int)g_ascii_strtoll(exponent + 1, NULL, 10));
    return g_string_free(text, FALSE);
}
