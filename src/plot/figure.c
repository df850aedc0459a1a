#include "plot/figure.h"

#include "base/failure.h"
#include "plot/picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

/* A figure is laid out at about this size, and then enlarged, text and dots alike. */
static const double LAYOUT_WIDTH = 800, LAYOUT_HEIGHT = 600, SMALLEST_SCALE = 0.5;
/* Viewers grow slow with more separate dots. */
static const size_t MAX_VECTORS = 50000;
/* An image under vector axes has at least this many pixels to a logical one, for print. */
static const double EMBEDDED_SCALE = 3;
static const double POINTS_PER_PIXEL = 72.0 / 96;

static const char *const EXTENSIONS[] = {
    [FIGURE_PNG] = "png", [FIGURE_SVG] = "svg", [FIGURE_PDF] = "pdf"};

/* A scene, or else a graph. */
typedef struct {
    const Scene *scene;
    const Graph *const *graphs;
    guint graph_count;
    gboolean dark;
} Subject;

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

gboolean figure_options_check(const FigureOptions *options, GError **error)
{
    if (MIN(options->width, options->height) >= 1 &&
        MAX(options->width, options->height) <= FIGURE_MAX_SIDE)
        return TRUE;
    return fail(error, FAILURE_BAD_INPUT,
                "a picture of %d × %d pixels cannot be made: each side must be from 1 to %d",
                options->width, options->height, FIGURE_MAX_SIDE);
}

static cairo_status_t append_bytes(void *file, const unsigned char *data, unsigned int length)
{
    g_string_append_len(file, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(const FigureOptions *options, GString *file)
{
    if (options->format == FIGURE_PNG)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, options->width, options->height);
    double width = options->width * POINTS_PER_PIXEL, height = options->height * POINTS_PER_PIXEL;
    if (options->format == FIGURE_PDF)
        return cairo_pdf_surface_create_for_stream(append_bytes, file, width, height);
    cairo_surface_t *svg = cairo_svg_surface_create_for_stream(append_bytes, file, width, height);
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
    return svg;
}

/* Pixels to a logical one. */
static double layout_scale(const FigureOptions *options)
{
    return fmax(fmin(options->width / LAYOUT_WIDTH, options->height / LAYOUT_HEIGHT),
                SMALLEST_SCALE);
}

static PlotCanvas canvas_of(const FigureOptions *options, double scale)
{
    PlotCanvas canvas = {options->width / scale, options->height / scale, scale};
    if (options->format != FIGURE_PNG) {
        double largest = FIGURE_MAX_SIDE / fmax(canvas.width, canvas.height);
        canvas.scale = fmax(scale, fmin(EMBEDDED_SCALE, largest));
    }
    return canvas;
}

static size_t max_vectors(const FigureOptions *options)
{
    if (options->format == FIGURE_PNG)
        return 0;
    return options->vector_points ? G_MAXSIZE : MAX_VECTORS;
}

void figure_add_crossings(Scene *scene, const FigureOptions *options, guint layer,
                          const PendulumCrossing *crossings, size_t count)
{
    if (!scene->raster) {
        PlotCanvas canvas = canvas_of(options, layout_scale(options));
        PlotArea area = picture_place(scene, &canvas);
        scene->raster = raster_new(&area, scene->mirror);
    }
    dots_add_to_scene(scene, layer, crossings, count, max_vectors(options));
}

static cairo_status_t draw(cairo_surface_t *surface, const Subject *subject,
                           const FigureOptions *options, double scale)
{
    PlotCanvas canvas = canvas_of(options, scale);
    if (options->format != FIGURE_PNG)
        scale *= POINTS_PER_PIXEL;

    g_autoptr(cairo_t) cr = cairo_create(surface);
    g_autoptr(Dots) dots = dots_new(1);
    cairo_scale(cr, scale, scale);
    if (subject->scene) {
        picture_draw(cr, subject->scene, &canvas, dots, max_vectors(options));
    } else {

        plot_set_color(cr, plot_theme(subject->dark)->paper, 1);
        cairo_paint(cr);
        canvas.height = floor(canvas.height / subject->graph_count);
        for (guint i = 0; i < subject->graph_count; i++) {
            Viewport whole = graph_fit(subject->graphs[i]);
            PlotArea area = graph_place(subject->graphs[i], &canvas, &whole);
            graph_draw(cr, subject->graphs[i], &area, plot_theme(subject->dark));
            cairo_translate(cr, 0, canvas.height);
        }
    }
    return cairo_status(cr);
}

static GBytes *render(const Subject *subject, const FigureOptions *options, double scale,
                      GError **error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    g_autoptr(cairo_surface_t) surface = create_surface(options, file);
    cairo_status_t status = draw(surface, subject, options, scale);
    if (status == CAIRO_STATUS_SUCCESS && options->format == FIGURE_PNG)
        status = cairo_surface_write_to_png_stream(surface, append_bytes, file);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);

    if (status != CAIRO_STATUS_SUCCESS) {
        fail(error, FAILURE_FAILED, "the picture could not be drawn: %s",
             cairo_status_to_string(status));
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&file));
}

GBytes *figure_render(const Scene *scene, const FigureOptions *options, GError **error)
{
    if (!figure_options_check(options, error))
        return NULL;
    return render(&(Subject){scene}, options, layout_scale(options), error);
}

GBytes *figure_render_graphs(const Graph *const *graphs, guint count, gboolean dark,
                             const FigureOptions *options, GError **error)
{
    if (!figure_options_check(options, error))
        return NULL;
    return render(&(Subject){NULL, graphs, count, dark}, options, layout_scale(options), error);
}

cairo_surface_t *figure_render_rows(const Scene *scene, const FigureOptions *options, int first,
                                    int count, GError **error)
{
    g_autoptr(cairo_surface_t) rows =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, options->width, count);
    cairo_surface_set_device_offset(rows, 0, -first);
    cairo_status_t status = draw(rows, &(Subject){scene}, options, layout_scale(options));
    cairo_surface_flush(rows);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_steal_pointer(&rows);
    fail(error, FAILURE_FAILED, "the picture could not be drawn: %s",
         cairo_status_to_string(status));
    return NULL;
}

GBytes *figure_render_preview(const Scene *scene, const FigureOptions *options, int side,
                              GError **error)
{
    if (!figure_options_check(options, error))
        return NULL;
    double zoom = (double)side / MAX(options->width, options->height);
    FigureOptions preview = {FIGURE_PNG, MAX(lround(options->width * zoom), 1),
                             MAX(lround(options->height * zoom), 1)};
    return render(&(Subject){scene}, &preview, layout_scale(options) * zoom, error);
}
