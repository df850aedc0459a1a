/* Reads numbers as people type them:
 *
 *     sum     = product {(+ | -) product}
 *     product = power {(* | /) power | pi}
 *     power   = signed atom [^ signed atom]
 *     atom    = decimal | pi | (sum) | sqrt(sum)
 */
#include "base/number.h"
#include "base/failure.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    QUOTED_LENGTH = 40, /* characters */
    MAX_DEPTH = 20,     /* of brackets */
};

/* The same text in small letters, without the blanks around it, and with ASCII for its signs. */
static char *normalise(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character >= L'！' && character <= L'～') /* full-width forms */
            character -= L'！' - '!';
        if (character == L'π')
            g_string_append(plain, "pi");
        else if (character == L'°' || character == L'º')
            g_string_append(plain, "deg");
        else if (character == L'−')
            g_string_append_c(plain, '-');
        else if (character == L'×' || character == L'·' || character == L'⋅')
            g_string_append_c(plain, '*');
        else if (character == ',')
            g_string_append_c(plain, '.');
        else
            g_string_append_unichar(
                plain, g_unichar_isspace(character) ? ' ' : g_unichar_tolower(character));
    }
    g_string_replace(plain, "**", "^", 0);
    return g_strstrip(g_string_free(plain, FALSE));
}

/* Expressions. Whatever is wrong with one makes its value NaN. */

typedef struct {
    const char *at;
    int depth;
    gboolean in_divisor;
    gboolean times_pi; /* π stands outside every divisor, as in an angle in radians */
} Parser;

static gboolean comes(Parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " ");
    return g_str_has_prefix(parser->at, token);
}

static gboolean accept(Parser *parser, const char *token)
{
    if (!comes(parser, token))
        return FALSE;
    parser->at += strlen(token);
    return TRUE;
}

/* strtod alone would take NaN, infinity and hexadecimal too, and round 1e-999 to 0. */
static double read_decimal(Parser *parser)
{
    const char *first = parser->at;
    char *end;
    double value = g_ascii_strtod(first, &end);
    gboolean in_range = isfinite(value) && (value != 0 || errno != ERANGE);
    parser->at = end;
    gboolean is_decimal =
        strspn(first, DIGITS ".") > 0 && end > first && first + strspn(first, DIGITS ".e+-") >= end;
    return is_decimal && in_range ? value : NAN;
}

static double read_sum(Parser *parser);

/* NOLINTBEGIN(misc-no-recursion): no deeper than MAX_DEPTH */
static double read_atom(Parser *parser)
{
    if (accept(parser, "pi")) {
        parser->times_pi |= !parser->in_divisor;
        return G_PI;
    }
    gboolean is_root = accept(parser, "sqrt");
    if (!accept(parser, "("))
        return is_root ? NAN : read_decimal(parser);
    if (++parser->depth > MAX_DEPTH)
        return NAN;
    double value = read_sum(parser);
    parser->depth--;
    if (!accept(parser, ")"))
        return NAN;
    return is_root ? sqrt(value) : value;
}

static double read_sign(Parser *parser)
{
    return accept(parser, "+") || !accept(parser, "-") ? 1 : -1;
}

static double read_power(Parser *parser)
{
    double sign = read_sign(parser), value = read_atom(parser);
    if (accept(parser, "^")) {
        double exponent = read_sign(parser);
        exponent *= read_atom(parser);
        double power = pow(value, exponent); /* which is 1 for NaN^0 and 1^NaN */
        value = isfinite(value + exponent + power) && (power != 0 || value == 0) ? power : NAN;
    }
    return sign * value;
}

static double read_product(Parser *parser)
{
    double value = read_power(parser);
    /* 2pi is a product, but 1/2pi could be either of two. */
    if (comes(parser, "pi"))
        value *= read_power(parser);
    for (;;) {
        if (accept(parser, "*")) {
            value *= read_power(parser);
        } else if (accept(parser, "/")) {
            parser->in_divisor = !parser->in_divisor;
            double divisor = read_power(parser);
            parser->in_divisor = !parser->in_divisor;
            value = isfinite(divisor) ? value / divisor : NAN;
        } else {
            return value;
        }
    }
}

static double read_sum(Parser *parser)
{
    double value = read_product(parser);
    while (comes(parser, "+") || comes(parser, "-"))
        value += read_product(parser);
    return value;
}
/* NOLINTEND(misc-no-recursion) */

/* What a spreadsheet makes of a number must not pass for an expression. Returns what the text
 * should be instead, or NULL. */
static const char *find_ambiguity(const char *plain)
{
    static const struct {
        const char *pattern, *allowed;
    } FORMS[] = {
        {"^(\\d+/\\d+/\\d+|0\\d/\\d+|\\d+/0\\d|[\\d.]+( ?- ?[\\d.]+)+)$",
         "one number, not a date or a range"},
        {"^\\( ?[\\d.]+(e[-+]?\\d+)? ?\\)$", "written without brackets, which may mean a minus"},
        {"^[-+]?\\d{1,3}(([ ']\\d{3})+(\\.\\d+)?|(\\.\\d{3})+\\.\\d+)$",
         "written without a mark for thousands"},
    };
    static GRegex *regexes[G_N_ELEMENTS(FORMS)];
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        if (g_once_init_enter(&regexes[i]))
            g_once_init_leave(&regexes[i], g_regex_new(FORMS[i].pattern, 0, 0, NULL));
        if (g_regex_match(regexes[i], plain, 0, NULL))
            return FORMS[i].allowed;
    }
    return NULL;
}

static double evaluate(const char *plain, gboolean *times_pi)
{
    Parser parser = {plain};
    double value = read_sum(&parser);
    *times_pi = parser.times_pi;
    return *parser.at || find_ambiguity(plain) ? NAN : value;
}

/* Quantities */

static gboolean give(double number, const char *text, const char *what, const char *allowed,
                     double *value, GError **error)
{
    if (isfinite(number)) {
        *value = number;
        return TRUE;
    }
    g_autofree char *plain = normalise(text);
    const char *unambiguous = find_ambiguity(plain);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gboolean is_long = g_utf8_strlen(valid, -1) > QUOTED_LENGTH;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, QUOTED_LENGTH) = '\0';
    return fail(error, FAILURE_BAD_INPUT, "%s is \"%s%s\", but must be %s", what, valid,
                is_long ? "…" : "", unambiguous ? unambiguous : allowed);
}

gboolean number_parse(const char *text, const char *what, double *value, GError **error)
{
    g_autofree char *plain = normalise(text);
    gboolean times_pi;
    return give(evaluate(plain, &times_pi), text, what,
                "a finite number, such as 0.8, -1e-3 or 1/30", value, error);
}

/* Removes the first of the suffixes that the text has. */
static gboolean remove_suffix(char *text, const char *const *suffixes)
{
    for (; *suffixes; suffixes++) {
        if (g_str_has_suffix(text, *suffixes)) {
            text[strlen(text) - strlen(*suffixes)] = '\0';
            g_strchomp(text);
            return TRUE;
        }
    }
    return FALSE;
}

static double evaluate_angle(char *plain, gboolean in_degrees)
{
    static const char *const DEGREES[] = {"deg", "degree", "degrees", NULL};
    static const char *const RADIANS[] = {"rad", "radian", "radians", NULL};
    gboolean says_degrees = remove_suffix(plain, DEGREES), times_pi;
    if (!says_degrees && remove_suffix(plain, RADIANS))
        in_degrees = FALSE;
    double angle = evaluate(plain, &times_pi);
    if (times_pi) /* pi-1deg does not mean 2.14 degrees */
        return says_degrees ? NAN : angle;
    return says_degrees || in_degrees ? angle / 180 * G_PI : angle;
}

gboolean number_parse_angle(const char *text, const char *what, gboolean in_degrees,
                            double *radians, GError **error)
{
    g_autofree char *plain = normalise(text);
    return give(evaluate_angle(plain, in_degrees), text, what,
                "a finite angle, such as 0.5rad, 30deg or 3*pi/7", radians, error);
}

gboolean number_parse_rate(const char *text, const char *what, gboolean in_degrees, double *radians,
                           GError **error)
{
    static const char *const PER_SECOND[] = {"/s", "/ s", "/sec", "/second", NULL};
    g_autofree char *plain = normalise(text);
    remove_suffix(plain, PER_SECOND);
    return give(evaluate_angle(plain, in_degrees), text, what,
                "a finite angular velocity, such as 0.5, 30deg/s or pi/2", radians, error);
}

/* More than a turn, yet round as no computed angle is, and no rounded multiple of π/2 like 9.42. */
static gboolean looks_like_degrees(double angle)
{
    if (fabs(angle) <= 2 * G_PI || fabs(angle) > 360)
        return FALSE;
    return angle == round(angle) ||
           (angle == round(angle * 1000) / 1000 && fabs(remainder(angle, G_PI_2)) > 0.01);
}

char *number_warn_of_degrees(const char *text, const char *what, double radians)
{
    if (!looks_like_degrees(radians))
        return NULL;
    g_autofree char *plain = normalise(text);
    if (strstr(plain, "rad") || strstr(plain, "deg"))
        return NULL;
    char number[NUMBER_TEXT_SIZE];
    number_format(radians, number);
    return g_strdup_printf("%s is %s radians, which is more than a turn; for degrees write %sdeg",
                           what, number, number);
}
