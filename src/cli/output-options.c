#include "cli/output-options.h"
#include "base/failure.h"
#include "cli/terminal.h"
#include "tasks/export.h"

const Option FIGURE_OPTIONS[] = {
    {"--size", "SIZE", "Of a picture: in pixels (1600x1200), or as in 86mm, 86x65mm or 3.4x2.5in"},
    {"--dpi", "N", "Pixels to the inch, for a size on paper (600; less for a poster)"},
    {"--font-size", "POINTS", "Size of the text (from the picture's)"},
    {"--point-size", "POINTS", "Diameter of the dots (from their number)"},
    {"--title", "TEXT", "In place of the picture's own; empty for none"},
    {"--no-legend", NULL, "Leave the legend out"},
    {"--degrees", NULL, "Label angles in degrees"},
    {"--si", NULL, "Label the axes with SI units, for a model that is given in them"},
    {"--mono", NULL, "Draw in black, white and grey"},
    {"--dark", NULL, "Draw on a dark ground"},
    {0},
};

const Option GRAPH_OPTIONS[] = {
    {"--view", "RANGE", "Show LEFT,RIGHT or LEFT,RIGHT,BOTTOM,TOP", OPTION_REPEATABLE},
    {.include = FIGURE_OPTIONS},
    {0},
};

const Option MAP_OPTIONS[] = {
    {"--view", "RANGE", "Show LEFT,RIGHT,BOTTOM,TOP; repeat it for a chain of zooms",
     OPTION_REPEATABLE},
    {"--no-mirror", NULL, "Leave mirror images out of a picture"},
    {"--vector-points", NULL, "Keep points as shapes in SVG and PDF, however many"},
    {.include = FIGURE_OPTIONS},
    {0},
};

gboolean options_refuse_figure(const Options *options, const char *const *allowed, const char *need,
                               GError **error)
{
    const Option *const tables[] = {FIGURE_OPTIONS, MAP_OPTIONS,
                                    (Option[]){{BACKDROP_OPTION}, {0}}};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Option *option = tables[i]; option->name; option++) {
            if (option_present(options, option->name) &&
                !(allowed && g_strv_contains(allowed, option->name)))
                return fail(error, FAILURE_BAD_INPUT,
                            "%s and the other options of a figure need %s", option->name, need);
        }
    }
    return TRUE;
}

/* Leaves what was not given as it is. */
static gboolean options_read_figure(const Options *options, FigureOptions *figure, GError **error)
{
    const char *size = option_text(options, "--size");
    figure->title = option_text(options, "--title");
    figure->no_legend = option_given(options, "--no-legend");
    figure->degrees = option_given(options, "--degrees");
    figure->si = option_given(options, "--si");
    figure->mono = option_given(options, "--mono");
    figure->dark = option_given(options, "--dark");
    figure->vector_points = option_present(options, "--vector-points");
    return option_positive(options, "--dpi", &figure->dpi, error) &&
           option_positive(options, "--font-size", &figure->font_size, error) &&
           option_positive(options, "--point-size", &figure->point_size, error) &&
           (size ? figure_options_parse_size(figure, size, error)
                 : figure_options_check(figure, error));
}

static gboolean read_destination(const Options *options, const char *path, gboolean takes_atlas,
                                 const char *const *for_tables, Destination *destination,
                                 GError **error)
{
    *destination = (Destination){DESTINATION_PICTURE, path, figure_options_default(),
                                 !option_present(options, "--no-mirror"),
                                 option_present(options, "--backdrop")};
    if (path && figure_format_from_path(path, &destination->figure.format))
        return options_read_figure(options, &destination->figure, error);

    destination->kind =
        takes_atlas && output_has_extension(path, ".atlas") ? DESTINATION_ATLAS : DESTINATION_TABLE;
    if (destination->kind == DESTINATION_TABLE && !table_accepts_path(path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must end in .csv, .npy, .png, .svg%s", path,
                    takes_atlas ? ", .pdf or .atlas" : " or .pdf");
    return options_refuse_figure(options, for_tables, "a picture, such as -o figure.png", error);
}

gboolean destination_read_any(const Options *options, const char *path,
                              const char *const *for_tables, Destination *destination,
                              GError **error)
{
    return read_destination(options, path, TRUE, for_tables, destination, error);
}

gboolean destination_read(const Options *options, const char *const *for_tables,
                          Destination *destination, GError **error)
{
    const char *path = option_output_path(options);
    return read_destination(options, path, FALSE, for_tables, destination, error) &&
           (destination->kind == DESTINATION_PICTURE ? output_try : table_try)(path, error);
}

gboolean destination_draw(const Destination *destination, const Figure *figure, GError **error)
{
    return export_figure_to(destination->path, figure, &TERMINAL_MONITOR, error);
}

gboolean destination_check_graphs(const Destination *destination, FigureLayout layout, guint count,
                                  GError **error)
{
    if (destination->kind != DESTINATION_PICTURE)
        return TRUE;
    g_autoptr(Figure) figure = figure_new(&destination->figure, layout);
    g_autoptr(Graph) empty = graph_new("x", "y");
    for (guint i = 0; i < count; i++)
        figure_add_graph(figure, empty, NULL);
    return figure_check(figure, error);
}

gboolean field_target_read(const Options *options, const char *path, const FigureOptions *figure,
                           gboolean chooses_cells, FieldTarget *target, GError **error)
{
    static const char *const BARE[] = {"--dark", "--mono", "--dpi", NULL};
    static const char *const BARE_OR_CELLS[] = {"--dark", "--mono", "--dpi",
                                                "--size", "--view", NULL};
    static const char *const CELLS[] = {"--dpi", "--size", "--view", NULL};
    if (!field_target_init(target, path, option_given(options, "--bare"), figure, error))
        return FALSE;
    gboolean fits = target->format == FIELD_FORMAT_BARE
                        ? options_refuse_figure(options, chooses_cells ? BARE_OR_CELLS : BARE,
                                                "axes, which --bare leaves out", error)
                        : target->format == FIELD_FORMAT_FIGURE ||
                              options_refuse_figure(options, chooses_cells ? CELLS : NULL,
                                                    "a picture, such as -o fractal.png", error);
    return fits && options_read_figure(options, &target->figure, error);
}

gboolean destination_require_atlas(const Options *options, GError **error)
{
    const char *path = option_text(options, "--output");
    if (!path)
        return fail_missing("-o ATLAS", error);
    return output_has_extension(path, ".atlas") ||
           fail(error, FAILURE_BAD_INPUT, "the output is \"%s\", but must end in .atlas", path);
}

Table *destination_open_table(const Options *options, const Column *columns, size_t count,
                              GError **error)
{
    terminal_begin_work(option_output_path(options));
    return table_open(option_output_path(options), columns, count, error);
}
