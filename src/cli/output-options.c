#include "cli/output-options.h"
#include "base/failure.h"
#include "cli/option.h"
#include "store/tables/table.h"

void output_options_add(OutputOptions *options, GOptionContext *context, const char *help)
{
    const GOptionEntry entries[] = {
        OPTION_OUTPUT(&options->output, help),
        OPTION_TEXT("size", &options->size, "Size of a picture in pixels (1600x1200)", "WxH"),
        OPTION_TEXT("view", &options->view, "Show LEFT,RIGHT,BOTTOM,TOP of the map", "RANGE"),
        OPTION_FLAG("dark", &options->dark, "Draw a picture on a dark ground"),
        OPTION_FLAG("no-mirror", &options->no_mirror, "Leave mirror images out of a picture"),
        OPTION_FLAG("vector-points", &options->vector_points,
                    "Keep points as shapes in SVG and PDF, however many"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void output_options_clear(OutputOptions *options)
{
    g_free(options->output);
    g_free(options->size);
    g_free(options->view);
}

static gboolean read_size(const char *text, FigureOptions *figure, GError **error)
{
    if (!text)
        return TRUE;
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) != 2)
        return fail(error, FAILURE_BAD_INPUT,
                    "--size is \"%s\", but must be a width and a height, such as 1600x1200", text);

    guint64 width, height;
    if (!option_count("the width of --size", sides[0], FIGURE_MAX_SIDE, &width, error) ||
        !option_count("the height of --size", sides[1], FIGURE_MAX_SIDE, &height, error))
        return FALSE;
    figure->width = (int)width;
    figure->height = (int)height;
    return figure_options_check(figure, error);
}

static gboolean read_view(const char *text, PictureStyle *style, GError **error)
{
    double sides[4] = {0};
    if (!option_numbers("--view", text, "left,right,bottom,top", 2, sides, error))
        return FALSE;
    style->has_view = text != NULL;
    style->view = (Viewport){sides[0], sides[1], sides[2], sides[3]};
    return !text || (sides[0] < sides[1] && sides[2] < sides[3]) ||
           fail(error, FAILURE_BAD_INPUT,
                "--view is \"%s\", but left must be less than right, and bottom less than top",
                text);
}

static gboolean names_atlas(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".atlas");
}

gboolean output_options_read(const OutputOptions *options, Destination *destination, GError **error)
{
    const char *path = option_output_path(options->output);
    *destination = (Destination){
        DESTINATION_PICTURE, path, {figure_options_default(), options->dark, !options->no_mirror}};
    PictureStyle *style = &destination->style;
    style->figure.vector_points = options->vector_points;
    if (path && figure_format_from_path(path, &style->figure.format))
        return read_size(options->size, &style->figure, error) &&
               read_view(options->view, style, error);

    destination->kind = path && names_atlas(path) ? DESTINATION_ATLAS : DESTINATION_TABLE;
    if (destination->kind == DESTINATION_TABLE && !table_accepts_path(path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must end in .csv, .npy, .png, .svg, .pdf or .atlas",
                    path);
    if (options->size || options->view || options->dark || options->no_mirror ||
        options->vector_points)
        return fail(error, FAILURE_BAD_INPUT,
                    "--size, --view, --vector-points, --dark and --no-mirror need a picture, "
                    "such as -o map.png");
    return TRUE;
}

gboolean output_options_require_atlas(const char *text, GError **error)
{
    return option_require("-o ATLAS", text, error) &&
           (names_atlas(text) ||
            fail(error, FAILURE_BAD_INPUT, "the output is \"%s\", but must end in .atlas", text));
}
