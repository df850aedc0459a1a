#include "tasks/field/field-export.h"
#include "base/failure.h"
#include "plot/figure.h"
#include "store/tables/table.h"

static gboolean has_extension(const char *path, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(path ? path : "", -1);
    return g_str_has_suffix(lower, extension);
}

gboolean field_path_is_saved(const char *path)
{
    return has_extension(path, FIELD_FILE_EXTENSION);
}

gboolean field_target_init(FieldTarget *target, const char *path, gboolean bare, gboolean dark,
                           GError **error)
{
    FigureFormat figure;
    *target = (FieldTarget){path, FIELD_FORMAT_CSV, dark};
    if (bare && !has_extension(path, ".png"))
        return fail(error, FAILURE_BAD_INPUT, "--bare needs a PNG file, such as -o fractal.png");
    if (path && figure_format_from_path(path, &figure))
        target->format = bare ? FIELD_FORMAT_BARE : FIELD_FORMAT_FIGURE;
    else if (dark)
        return fail(error, FAILURE_BAD_INPUT, "--dark needs a picture, such as -o fractal.png");
    else if (field_path_is_saved(path))
        target->format = FIELD_FORMAT_SAVED;
    else if (has_extension(path, ".npy"))
        target->format = FIELD_FORMAT_NPY;
    else if (!table_accepts_path(path))
        return fail(error, FAILURE_BAD_INPUT,
                    "the output is \"%s\", but must end in .csv, .npy, .png, .svg, .pdf "
                    "or " FIELD_FILE_EXTENSION,
                    path);
    return output_try(path, error);
}

static double cell_number(float value)
{
    return field_is_number(value) ? value : NAN;
}

static gboolean write_table(FieldFile *file, const char *path, const Monitor *monitor,
                            GError **error)
{
    const FieldJob *job = field_file_get_job(file);
    gboolean on_map = job->plane.energy > 0;
    gboolean plots_lower = on_map && job->plane.model.section == PENDULUM_SECTION_THETA1;
    const char *momentum = plots_lower ? "L2" : "L1";
    const Column columns[] = {{"row", COLUMN_COUNT},
                              {"column", COLUMN_COUNT},
                              {plots_lower ? "theta2" : "theta1", COLUMN_REAL},
                              {on_map ? momentum : "theta2", COLUMN_REAL},
                              {"value", COLUMN_REAL}};
    FieldGrid grid = field_grid_of_view(&job->view, job->width, job->height);
    g_autoptr(Table) table = table_open(path, columns, G_N_ELEMENTS(columns), error);
    gboolean done = table != NULL;
    for (int row = 0; done && row < job->height; row++) {
        if (!field_file_has_row(file, row))
            continue;
        const float *values = field_file_read_row(file, row);
        done = monitor_progress(monitor, (double)row / job->height, error);
        for (int i = 0; done && i < job->width; i++) {
            Cell cells[] = {{.count = row},
                            {.count = i},
                            {.real = field_axis_place(&grid.columns, i)},
                            {.real = field_axis_place(&grid.rows, row)},
                            {.real = cell_number(values[i])}};
            done = table_add_row(table, 0, cells, error);
        }
    }
    return done && field_file_check_reads(file, error) && table_end_part(table, 0, error) &&
           table_commit(table, error);
}

static gboolean write_array(FieldFile *file, Output *output, const Monitor *monitor, GError **error)
{
    const FieldJob *job = field_file_get_job(file);
    g_autoptr(GString) header = table_npy_array_header(job->height, job->width);
    g_autofree float *numbers = g_new(float, job->width);
    gboolean done = output_write(output, header->str, header->len, error);
    for (int row = 0; done && row < job->height; row++) {
        const float *values = field_file_read_row(file, row);
        for (int i = 0; i < job->width; i++)
            numbers[i] = (float)cell_number(values[i]);
        done = monitor_progress(monitor, (double)row / job->height, error) &&
               output_write(output, numbers, job->width * sizeof *numbers, error);
    }
    return done;
}

static FieldRow read_row(gpointer file, int row)
{
    return (FieldRow){field_file_read_row(file, row)};
}

static FieldImage image_of(FieldFile *file)
{
    const FieldJob *job = field_file_get_job(file);
    FieldImage image = {{0}, job->view, job->width, job->height, read_row, file};
    field_plane_fit_scale(&job->plane, &image);
    return image;
}

static gboolean write_bare(FieldFile *file, gboolean dark, Output *output, const Monitor *monitor,
                           GError **error)
{
    FieldImage image = image_of(file);
    g_autoptr(PngWriter) png =
        png_writer_new(image.width, image.height, 0, (ByteSink *)output_write, output);
    g_autofree guint32 *pixels = g_new(guint32, image.width);
    gboolean done = TRUE;
    for (int row = 0; done && row < image.height; row++) {
        field_image_paint_row(&image, row, plot_theme(dark), pixels);
        for (int i = 0; i < image.width; i++)
            pixels[i] = pixels[i] ? pixels[i] : plot_theme(dark)->forbidden;
        done = monitor_progress(monitor, (double)row / image.height, error) &&
               png_writer_add_row(png, pixels, error);
    }
    return done;
}

static gboolean write_figure(FieldFile *file, const FieldTarget *target, Output *output,
                             const Monitor *monitor, GError **error)
{
    const FieldJob *job = field_file_get_job(file);
    FigureOptions options = figure_options_default();
    options.width = job->width;
    options.height = job->height;
    options.dark = target->dark;
    figure_format_from_path(target->path, &options.format);

    FieldImage image = image_of(file);
    Scene *scene = field_plane_create_scene(&job->plane, &job->view);
    field_image_add_to_scene(&image, scene);
    field_legend_add_to_scene(&image.scale, scene);
    g_autoptr(Figure) figure = figure_new(&options, FIGURE_GRID);
    figure_add_scene(figure, scene);
    return figure_write(figure, (ByteSink *)output_write, output, monitor, error);
}

static gboolean write_contents(FieldFile *file, const FieldTarget *target, Output *output,
                               const Monitor *monitor, GError **error)
{
    switch (target->format) {
    case FIELD_FORMAT_NPY:
        return write_array(file, output, monitor, error);
    case FIELD_FORMAT_SAVED:
        return field_file_save(file, output, error);
    case FIELD_FORMAT_BARE:
        return write_bare(file, target->dark, output, monitor, error);
    default:
        return write_figure(file, target, output, monitor, error);
    }
}

gboolean field_export(FieldFile *file, const FieldTarget *target, const Monitor *monitor,
                      GError **error)
{
    if (target->format == FIELD_FORMAT_CSV)
        return write_table(file, target->path, monitor, error);
    g_autoptr(Output) output = output_open(target->path, error);
    return output && write_contents(file, target, output, monitor, error) &&
           field_file_check_reads(file, error) && output_commit(output, error);
}
