#include "tasks/field/field-export.h"
#include "base/failure.h"
#include "plot/field-legend.h"
#include "store/tables/crossing-table.h"
#include "tasks/map-figure.h"

/* Exponents are costly. Cells an inch, where no resolution is given. */
static const double EXPONENT_RESOLUTION = 200;

gboolean field_path_is_saved(const char *path)
{
    return output_has_extension(path, FIELD_FILE_EXTENSION);
}

gboolean field_target_init(FieldTarget *target, const char *path, gboolean bare,
                           const FigureOptions *figure, GError **error)
{
    *target = (FieldTarget){path, FIELD_FORMAT_CSV, *figure};
    if (bare && !output_has_extension(path, ".png"))
        return fail(error, FAILURE_BAD_INPUT, "--bare needs a PNG file, such as -o fractal.png");
    if (path && figure_format_from_path(path, &target->figure.format))
        target->format = bare ? FIELD_FORMAT_BARE : FIELD_FORMAT_FIGURE;
    else if (field_path_is_saved(path))
        target->format = FIELD_FORMAT_SAVED;
    else if (output_has_extension(path, ".npy"))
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
    SectionNames names = job->plane.energy > 0 ? section_names(job->plane.model.section)
                                               : (SectionNames){"theta1", "theta2"};
    const Column columns[] = {{"row", COLUMN_COUNT},
                              {"column", COLUMN_COUNT},
                              {names.angle, COLUMN_REAL},
                              {names.momentum, COLUMN_REAL},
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
    return done && field_file_check_reads(file, error) && table_finish(table, error);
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

static gboolean write_bare(FieldFile *file, const FigureOptions *options, Output *output,
                           const Monitor *monitor, GError **error)
{
    FieldImage image = image_of(file);
    const PlotTheme *theme = (options->mono ? plot_theme_mono : plot_theme)(options->dark);
    double dpi = figure_options_is_on_paper(options) ? figure_options_get_dpi(options) : 0;
    g_autoptr(PngWriter) png =
        png_writer_new(image.width, image.height, dpi, (ByteSink *)output_write, output);
    g_autofree guint32 *pixels = g_new(guint32, image.width);
    gboolean done = TRUE;
    for (int row = 0; done && row < image.height; row++) {
        field_image_paint_row(&image, row, theme, pixels);
        for (int i = 0; i < image.width; i++)
            pixels[i] = pixels[i] ? pixels[i] : theme->forbidden;
        done = monitor_progress(monitor, (double)row / image.height, error) &&
               png_writer_add_row(png, pixels, error);
    }
    return done;
}

/* Without files it has the same layout, but is not for drawing. */
static Figure *lay_out(const FieldJob *jobs, FieldFile *const *files, guint count,
                       const FigureOptions *options)
{
    g_autofree Viewport *views = g_new(Viewport, count);
    for (guint i = 0; i < count; i++)
        views[i] = jobs[i].view;
    Figure *figure =
        figure_new(options, views_are_zooms(views, count) ? FIGURE_ZOOMS : FIGURE_GRID);
    for (guint i = 0; i < count; i++) {
        Scene *scene = field_plane_create_scene(&jobs[i].plane, &views[i]);
        FieldImage image = {{jobs[i].plane.quantity, 1, 2}};
        if (files) {
            image = image_of(files[i]);
            field_image_add_to_scene(&image, scene);
        }
        field_legend_add_to_scene(&image.scale, scene);
        figure_add_scene(figure, scene);
    }
    return figure;
}

gboolean field_jobs_fit(FieldJob *jobs, guint count, const FigureOptions *options, GError **error)
{
    g_autoptr(Figure) figure = lay_out(jobs, NULL, count, options);
    if (!figure_check(figure, error))
        return FALSE;
    gboolean in_pixels = options->unit == FIGURE_PIXELS;
    double cells_per_pixel =
        jobs->plane.quantity == FIELD_LYAPUNOV && !in_pixels && options->dpi == 0
            ? fmin(EXPONENT_RESOLUTION / figure_get_size(figure).dpi, 1)
            : 1;
    for (guint i = 0; i < count; i++) {
        PlotArea area =
            in_pixels && count == 1
                ? (PlotArea){.width = options->width, .height = options->height, .scale = 1}
                : figure_get_area(figure, i);
        jobs[i].width = (int)lround(area.width * area.scale * cells_per_pixel);
        jobs[i].height = (int)lround(area.height * area.scale * cells_per_pixel);
        if (!field_job_check(&jobs[i], error))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    const Monitor *monitor;
    guint done, count;
} JobProgress;

static gboolean report_progress(double fraction, gpointer data)
{
    const JobProgress *progress = data;
    return monitor_progress(progress->monitor, (progress->done + fraction) / progress->count, NULL);
}

GPtrArray *field_jobs_compute(const FieldJob *jobs, guint count, Shard shard, guint threads,
                              const Monitor *monitor, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)field_file_free);
    for (guint i = 0; i < count; i++) {
        const Monitor part = {report_progress, .user_data = &(JobProgress){monitor, i, count}};
        FieldFile *file = field_file_compute(&jobs[i], shard, threads, &part, error);
        if (!file)
            return NULL;
        g_ptr_array_add(files, file);
    }
    return g_steal_pointer(&files);
}

Figure *field_figure_new(FieldFile *const *files, guint count, const FigureOptions *options)
{
    g_autofree FieldJob *jobs = g_new(FieldJob, count);
    for (guint i = 0; i < count; i++)
        jobs[i] = *field_file_get_job(files[i]);
    return lay_out(jobs, files, count, options);
}

gboolean field_files_check_reads(FieldFile *const *files, guint count, GError **error)
{
    for (guint i = 0; i < count; i++) {
        if (!field_file_check_reads(files[i], error))
            return FALSE;
    }
    return TRUE;
}

gboolean field_export_panels(FieldFile *const *files, guint count, const FieldTarget *target,
                             const Monitor *monitor, GError **error)
{
    g_autoptr(Figure) figure = field_figure_new(files, count, &target->figure);
    g_autoptr(Output) output = output_open(target->path, error);
    return output && figure_write(figure, (ByteSink *)output_write, output, monitor, error) &&
           field_files_check_reads(files, count, error) && output_commit(output, error);
}

static gboolean write_contents(FieldFile *file, const FieldTarget *target, Output *output,
                               const Monitor *monitor, GError **error)
{
    switch (target->format) {
    case FIELD_FORMAT_NPY:
        return write_array(file, output, monitor, error);
    case FIELD_FORMAT_SAVED:
        return field_file_save(file, output, error);
    default:
        return write_bare(file, &target->figure, output, monitor, error);
    }
}

gboolean field_export(FieldFile *file, const FieldTarget *target, const Monitor *monitor,
                      GError **error)
{
    if (target->format == FIELD_FORMAT_CSV)
        return write_table(file, target->path, monitor, error);
    if (target->format == FIELD_FORMAT_FIGURE)
        return field_export_panels(&file, 1, target, monitor, error);
    g_autoptr(Output) output = output_open(target->path, error);
    return output && write_contents(file, target, output, monitor, error) &&
           field_file_check_reads(file, error) && output_commit(output, error);
}
