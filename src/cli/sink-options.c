#include "sink-options.h"
#include "failure.h"
#include "interrupt.h"
#include "option.h"
#include "table.h"

void sink_options_add(SinkOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_OUTPUT(&options->output, "Write a .csv, .png, .svg or .pdf file"),
        OPTION_TEXT("size", &options->size, "Size of a picture in pixels (1600x1200)", "WxH"),
        OPTION_FLAG("dark", &options->dark, "Draw a picture on a dark ground"),
        OPTION_FLAG("no-mirror", &options->no_mirror, "Leave mirror images out of a picture"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void sink_options_clear(SinkOptions *options)
{
    g_free(options->output);
    g_free(options->size);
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
    return TRUE;
}

static gboolean check_table(const SinkOptions *options, const char *path, GError **error)
{
    if (!table_accepts_path(path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must end in .csv, .png, .svg or .pdf", path);
    if (options->size || options->dark || options->no_mirror)
        return fail(error, FAILURE_BAD_INPUT,
                    "--size, --dark and --no-mirror need a picture, such as -o map.png");
    return TRUE;
}

Sink *sink_options_open(const SinkOptions *options, const Starts *starts, GError **error)
{
    const char *path = option_output_path(options->output);
    interrupt_defer_for_output(path);

    PictureStyle style = {figure_options_default(), options->dark, !options->no_mirror};
    if (!path || !figure_format_from_path(path, &style.figure.format))
        return check_table(options, path, error) ? table_sink_new(path, starts, error) : NULL;
    if (!read_size(options->size, &style.figure, error))
        return NULL;
    return picture_sink_new(path, starts, &style, error);
}
