#include "plot/figure-options.h"

#include "base/failure.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* Journals ask for 600 dpi. A poster is seen from further away, and keeps to this many pixels. */
static const double PRINT_DPI = 600, POSTER_DPI = 150, POSTER_PIXELS = 4800;
/* The longest side is the limit of a PDF page. */
static const double SHORTEST_INCHES = 10 / 25.4, LONGEST_INCHES = 200;

static const char *const EXTENSIONS[] = {
    [FIGURE_PNG] = "png", [FIGURE_SVG] = "svg", [FIGURE_PDF] = "pdf"};
static const char *const UNITS[] = {
    [FIGURE_PIXELS] = "", [FIGURE_MILLIMETRES] = "mm", [FIGURE_INCHES] = "in"};

FigureOptions figure_options_default(void)
{
    return (FigureOptions){.format = FIGURE_PNG, .width = 1600, .height = 1200};
}

const char *figure_format_extension(FigureFormat format)
{
    return EXTENSIONS[format];
}

gboolean figure_format_from_path(const char *path, FigureFormat *format)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (g_ascii_strcasecmp(extension + 1, EXTENSIONS[i]) == 0) {
            *format = (FigureFormat)i;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean figure_options_is_on_paper(const FigureOptions *options)
{
    return options->unit != FIGURE_PIXELS || options->dpi > 0;
}

double figure_options_to_inches(const FigureOptions *options, double side)
{
    if (options->unit == FIGURE_PIXELS)
        return side / options->dpi;
    return options->unit == FIGURE_MILLIMETRES ? side / 25.4 : side;
}

double figure_options_get_dpi(const FigureOptions *options)
{
    if (options->dpi > 0)
        return options->dpi;
    double longer = figure_options_to_inches(options, fmax(options->width, options->height));
    double dpi = CLAMP(50 * floor(POSTER_PIXELS / longer / 50), POSTER_DPI, PRINT_DPI);
    return fmin(dpi, floor(FIGURE_MAX_SIDE / longer));
}

static gboolean check_pixels(double width, double height, GError **error)
{
    return (fmin(width, height) >= 1 && fmax(width, height) <= FIGURE_MAX_SIDE &&
            width == floor(width) && height == floor(height)) ||
           fail(error, FAILURE_BAD_INPUT,
                "a picture of %.10g × %.10g pixels cannot be made: each side must be a whole "
                "number from 1 to %d; a size on paper ends in mm or in",
                width, height, FIGURE_MAX_SIDE);
}

static gboolean check_paper(const FigureOptions *options, GError **error)
{
    double width = figure_options_to_inches(options, options->width);
    double height = options->height ? figure_options_to_inches(options, options->height) : width;
    g_autofree char *size = figure_options_format_size(options);
    if (!(fmin(width, height) >= SHORTEST_INCHES && fmax(width, height) <= LONGEST_INCHES))
        return fail(error, FAILURE_BAD_INPUT,
                    "a figure of %s cannot be made: each side must be from 10 mm to 200 in", size);
    double dpi = figure_options_get_dpi(options), pixels = round(fmax(width, height) * dpi);
    return pixels <= FIGURE_MAX_SIDE ||
           fail(error, FAILURE_BAD_INPUT,
                "a figure of %s at %g dpi has a side of %.0f pixels, but the limit is %d", size,
                dpi, pixels, FIGURE_MAX_SIDE);
}

/* 0 stands for the default. */
static gboolean check_range(const char *what, double value, double least, double most,
                            const char *unit, GError **error)
{
    return value == 0 || (value >= least && value <= most) ||
           fail(error, FAILURE_BAD_INPUT, "the %s is %g %s, but must be from %g to %g", what, value,
                unit, least, most);
}

gboolean figure_options_check(const FigureOptions *options, GError **error)
{
    if (options->title && !g_utf8_validate(options->title, -1, NULL))
        return fail(error, FAILURE_BAD_INPUT, "the title is not UTF-8 text");
    return check_range("resolution", options->dpi, 10, 4800, "dpi", error) &&
           check_range("font size", options->font_size, 2, 200, "points", error) &&
           check_range("point size", options->point_size, 0.05, 20, "points", error) &&
           (options->unit == FIGURE_PIXELS ? check_pixels(options->width, options->height, error)
                                           : check_paper(options, error));
}

static gboolean parse_side(const GMatchInfo *match, int group, const char *what, double *side,
                           GError **error)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    *side = 0;
    return !*text ||
           (number_parse(text, what, side, error) &&
            (*side > 0 || fail(error, FAILURE_BAD_INPUT,
                               "%s is 0, but must be from 1 to %d pixels, or at least 10 mm", what,
                               FIGURE_MAX_SIDE)));
}

gboolean figure_options_parse_size(FigureOptions *options, const char *text, GError **error)
{
    /* The width may have the unit too, as in 86mm x 65mm. */
    static const char PATTERN[] = "^\\s*([0-9.,e+]+)\\s*(?:(mm|cm|in|px)(?=.*\\2))?"
                                  "\\s*(?:[x×]\\s*([0-9.,e+]+))?\\s*(mm|cm|in|px|)\\s*$";
    g_autoptr(GRegex) regex = g_regex_new(PATTERN, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *unit =
        g_regex_match(regex, valid, 0, &match) ? g_match_info_fetch(match, 4) : NULL;
    FigureOptions parsed = *options;
    if (unit && !(parse_side(match, 1, "the width", &parsed.width, error) &&
                  parse_side(match, 3, "the height", &parsed.height, error)))
        return FALSE;

    char initial = unit ? g_ascii_tolower(*unit) : '\0';
    parsed.unit = initial == 'i'                     ? FIGURE_INCHES
                  : initial == 'm' || initial == 'c' ? FIGURE_MILLIMETRES
                                                     : FIGURE_PIXELS;
    if (!unit || (parsed.unit == FIGURE_PIXELS && parsed.height == 0))
        return fail(error, FAILURE_BAD_INPUT,
                    "the size is \"%s\", but must be a width and a height, such as 1600x1200, "
                    "86x65mm or 3.4x2.5in, or a width on paper, such as 86mm",
                    valid);
    if (initial == 'c') {
        parsed.width *= 10;
        parsed.height *= 10;
    }
    if (!figure_options_check(&parsed, error))
        return FALSE;
    *options = parsed;
    return TRUE;
}

char *figure_options_format_size(const FigureOptions *options)
{
    char width[NUMBER_TEXT_SIZE], height[NUMBER_TEXT_SIZE];
    number_format(options->width, width);
    number_format(options->height, height);
    return options->height ? g_strconcat(width, "x", height, UNITS[options->unit], NULL)
                           : g_strconcat(width, UNITS[options->unit], NULL);
}
