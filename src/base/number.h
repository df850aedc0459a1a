/* Numbers as people type them and as files hold them, whatever the locale. */
#pragma once

#include <glib.h>

enum {
    NUMBER_TEXT_SIZE = 32
};

/* One finite number, with a point or a comma as its decimal mark. `what` names it in the error. */
gboolean number_parse(const char *text, const char *what, double *value, GError **error);
/* An angle, returned in radians. The suffixes `deg`, `°` and `rad` override `in_degrees`. */
gboolean number_parse_angle(const char *text, const char *what, gboolean in_degrees,
                            double *radians, GError **error);

/* Writes text with a decimal point that reads back as exactly `value`, short where it can be
 * (0.8, not 0.80000000000000004), and returns its length. */
size_t number_format(double value, char text[NUMBER_TEXT_SIZE]);
size_t number_format_count(guint64 count, char text[NUMBER_TEXT_SIZE]);
