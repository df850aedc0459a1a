/* Numbers as people type them and as files hold them, whatever the locale. */
#pragma once

#include <glib.h>

enum {
    NUMBER_TEXT_SIZE = 32
};

/* One finite number or expression, such as 1/30 or 0.49*pi, with a point or a comma as its decimal
 * mark. `what` names it in the error. */
gboolean number_parse(const char *text, const char *what, double *value, GError **error);
/* An angle, returned in radians. The units `deg`, `°` and `rad` override `in_degrees`, and a
 * multiple of π is in radians. */
gboolean number_parse_angle(const char *text, const char *what, gboolean in_degrees,
                            double *radians, GError **error);
/* The same for an angular velocity, whose unit may end in `/s`. */
gboolean number_parse_rate(const char *text, const char *what, gboolean in_degrees, double *radians,
                           GError **error);
/* For a text that was read as radians: a warning if it was surely meant in degrees, or NULL. */
char *number_warn_of_degrees(const char *text, const char *what, double radians);

/* Writes text with a decimal point that reads back as exactly `value`, short where it can be
 * (0.8, not 0.80000000000000004), and returns its length. */
size_t number_format(double value, char text[NUMBER_TEXT_SIZE]);
size_t number_format_count(guint64 count, char text[NUMBER_TEXT_SIZE]);
