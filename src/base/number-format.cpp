/* Writes numbers with fmt, which finds the fewest digits that read back as the same double. This is
 * the one file in C++, because fmt has no C interface. */
#include <glib.h>

extern "C" {
#include "base/number.h"
}

#define FMT_HEADER_ONLY
#define FMT_USE_FULL_CACHE_DRAGONBOX 1 /* a larger table, for speed */
#include <fmt/compile.h>
#include <math.h>
#include <string.h>

/* Turns e+16 into e16, and e-05 into e-5. */
static void trim_exponent(char *exponent)
{
    const char *digits = exponent + 2 + (exponent[2] == '0');
    memmove(exponent + 1 + (exponent[1] == '-'), digits, strlen(digits) + 1);
}

size_t number_format(double value, char text[NUMBER_TEXT_SIZE])
{
    char *end = fmt::format_to(text, FMT_COMPILE("{}"), isnan(value) ? fabs(value) : value);
    *end = '\0';
    char *exponent = strchr(text, 'e');
    if (!exponent)
        return end - text;
    trim_exponent(exponent);
    return strlen(text);
}

size_t number_format_count(guint64 count, char text[NUMBER_TEXT_SIZE])
{
    char *end = fmt::format_to(text, FMT_COMPILE("{}"), count);
    *end = '\0';
    return end - text;
}
