/* Round values along an axis, with labels that stay short at any magnification. */
#pragma once

#include <glib.h>

enum {
    TICKS_MAX_LABELS = 12,
    TICKS_MAX_COUNT = 128,
    TICKS_LABEL_LENGTH = 6, /* characters, at most */
    TICKS_PRINTED_LENGTH = 9,
};

typedef struct {
    double value;
    char label[32]; /* empty on a minor tick */
} Tick;

/* A label reads (value − offset) / 10^exponent. */
typedef struct {
    Tick items[TICKS_MAX_COUNT];
    guint count;
    double offset;
    int exponent;
} Ticks;

/* About `room` labels at most, but at least two. */
Ticks ticks_linear(double min, double max, int room);
/* Where margins grow with the labels, longer ones spare the reader an offset. */
Ticks ticks_linear_in_print(double min, double max, int room);
/* The range and the values are base-10 logarithms. */
Ticks ticks_logarithmic(double min, double max, int room);
/* By simple parts of a turn. There are none if those do not suit the range. */
Ticks ticks_degrees(double min, double max, int room);

/* What the labels measure: `quantity` itself, or such as "(θ1 − 0.4817263) / 10⁻⁹". With a unit,
 * which may be NULL, that is "θ1 − 0.4817263 (10⁻⁹ rad)". */
char *ticks_caption(const Ticks *ticks, const char *quantity, const char *unit);
/* To two digits, such as 0.025, 10⁻⁶ or 2.5·10⁻⁶. */
char *ticks_format_round(double value);
