/* Reads numbers as people type them. */
#include "base/number.h"
#include "base/failure.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    QUOTED_LENGTH = 40 /* characters */
};

/* The same text without the blanks around it, and with ASCII for its signs and decimal mark. */
static char *normalise(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == 0x2212) /* MINUS SIGN */
            character = '-';
        else if (character == ',')
            character = '.';
        else if (g_unichar_isspace(character))
            character = ' ';
        g_string_append_unichar(plain, character);
    }
    return g_strstrip(g_string_free(plain, FALSE));
}

static gboolean set_error(const char *text, const char *what, const char *allowed, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gboolean is_long = g_utf8_strlen(valid, -1) > QUOTED_LENGTH;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, QUOTED_LENGTH) = '\0';
    return fail(error, FAILURE_BAD_INPUT, "%s is \"%s%s\", but must be %s", what, valid,
                is_long ? "…" : "", allowed);
}

/* strtod alone would take NaN, infinity and hexadecimal too, and round 1e-999 to 0. */
static gboolean read_decimal(const char *plain, double *value)
{
    if (!*plain || plain[strspn(plain, "0123456789+-.eE")])
        return FALSE;
    char *end;
    double number = g_ascii_strtod(plain, &end);
    if (*end || !isfinite(number) || (number == 0 && errno == ERANGE))
        return FALSE;
    *value = number;
    return TRUE;
}

gboolean number_parse(const char *text, const char *what, double *value, GError **error)
{
    g_autofree char *plain = normalise(text);
    return read_decimal(plain, value) ||
           set_error(text, what, "a finite number, such as 0.8 or -1e-3", error);
}

static gboolean remove_suffix(char *text, const char *suffix)
{
    size_t length = strlen(text);
    if (length < strlen(suffix) || g_ascii_strcasecmp(text + length - strlen(suffix), suffix) != 0)
        return FALSE;
    text[length - strlen(suffix)] = '\0';
    g_strchomp(text);
    return TRUE;
}

gboolean number_parse_angle(const char *text, const char *what, gboolean in_degrees,
                            double *radians, GError **error)
{
    g_autofree char *plain = normalise(text);
    if (remove_suffix(plain, "deg") || remove_suffix(plain, "°"))
        in_degrees = TRUE;
    else if (remove_suffix(plain, "rad"))
        in_degrees = FALSE;

    double angle;
    if (!read_decimal(plain, &angle))
        return set_error(text, what, "a finite angle, such as 0.5rad or 30deg", error);
    *radians = in_degrees ? angle / 180 * G_PI : angle;
    return TRUE;
}
