/* Numbers that are short to read. A slider stops at those with two digits, and at its `marks`, an
 * array of doubles. */
#pragma once

#include <glib.h>

/* The very double that typing so many significant digits would give. */
double dp_round_to_digits(double number, int digits);

/* The stop for a slider held at `number`. Within `reach`, in decades, a mark attracts it; within
 * half of that, so do 1, 2 and 5 times a power of ten. */
double dp_nearest_stop(double number, const GArray *marks, double reach);
/* The next stop above or below, as `direction` is 1 or −1. A leap passes over all but the marks and
 * 1, 2 and 5 times a power of ten. */
double dp_next_stop(double number, const GArray *marks, int direction, gboolean leap);
