#include "plot/figure-private.h"

#include "base/failure.h"
#include "plot/dots.h"
#include "plot/field-image.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

/* Viewers grow slow with more separate dots, in all the panels together. */
static const size_t MAX_VECTORS = 50000;
/* Logical pixels, of a panel inside its axes. */
static const double SMALLEST_PANEL = 24;
/* Device pixels. The time to paint a dot grows with its area. */
static const double WIDEST_DOT = 100;
static const int STRIP_ROWS = 128;

static void clear_panel(gpointer data)
{
    Panel *panel = data;
    scene_free(panel->scene);
    g_clear_pointer(&panel->graph, graph_unref);
    if (panel->drawing.free_data)
        panel->drawing.free_data(panel->drawing.data);
}

Figure *figure_new(const FigureOptions *options, FigureLayout layout)
{
    Figure *figure = g_new0(Figure, 1);
    figure->layout = layout;
    figure->panels = g_array_new(FALSE, FALSE, sizeof(Panel));
    g_array_set_clear_func(figure->panels, clear_panel);
    figure_set_options(figure, options);
    return figure;
}

void figure_free(Figure *figure)
{
    g_array_unref(figure->panels);
    g_free(figure->title);
    g_free(figure);
}

static void style_scene(const Figure *figure, Scene *scene)
{
    if (!scene)
        return;
    scene->dark = figure->options.dark;
    scene->mono = figure->options.mono;
}

void figure_set_options(Figure *figure, const FigureOptions *options)
{
    g_autofree char *old_title = figure->title;
    figure->options = *options;
    figure->options.title = figure->title = g_strdup(options->title);
    for (guint i = 0; i < figure->panels->len; i++)
        style_scene(figure, figure_get_scene(figure, i));
}

void figure_add_scene(Figure *figure, Scene *scene)
{
    style_scene(figure, scene);
    g_array_append_vals(figure->panels, &(Panel){scene}, 1);
}

void figure_add_graph(Figure *figure, Graph *graph, const Viewport *view)
{
    Panel panel = {NULL, graph_ref(graph), view ? *view : graph_fit(graph)};
    g_array_append_val(figure->panels, panel);
}

void figure_add_graph_within(Figure *figure, Graph *graph, const Viewport *limits)
{
    Viewport view = graph_fit_within(graph, limits);
    figure_add_graph(figure, graph, &view);
}

void figure_add_drawing(Figure *figure, const FigureDrawing *drawing)
{
    g_array_append_vals(figure->panels, &(Panel){.drawing = *drawing}, 1);
}

guint figure_count_panels(const Figure *figure)
{
    return figure->panels->len;
}

Scene *figure_get_scene(const Figure *figure, guint panel)
{
    return figure_panel(figure, panel)->scene;
}

FigureSize figure_get_size(const Figure *figure)
{
    g_auto(Page) page;
    page_init(&page, figure);
    return page.size;
}

PlotArea figure_get_area(const Figure *figure, guint panel)
{
    g_auto(Page) page;
    page_init(&page, figure);
    return page.areas[panel];
}

gboolean figure_check(const Figure *figure, GError **error)
{
    const FigureOptions *options = &figure->options;
    guint count = figure->panels->len;
    if (count > FIGURE_MAX_PANELS)
        return fail(error, FAILURE_BAD_INPUT, "there are %u panels, but a figure holds at most %d",
                    count, FIGURE_MAX_PANELS);
    if (!figure_options_check(options, error))
        return FALSE;
    g_auto(Page) page;
    page_init(&page, figure);
    if (page.size.height > FIGURE_MAX_SIDE)
        return fail(error, FAILURE_BAD_INPUT,
                    "at %g dpi the panels need a height of %d pixels, but the limit is %d",
                    page.size.dpi, page.size.height, FIGURE_MAX_SIDE);
    double dot = 2 * page.canvas.style.dot_radius * page.canvas.scale;
    if (dot > WIDEST_DOT)
        return fail(error, FAILURE_BAD_INPUT,
                    "the point size is %g points, but at this resolution it must be at most %.3g",
                    options->point_size, floor(10 * options->point_size * WIDEST_DOT / dot) / 10);

    /* A mere thumbnail may be of any size. */
    gboolean must_fit = figure_options_is_on_paper(options) || options->font_size > 0 ||
                        figure->title || page.captions.lettered;
    for (guint i = 0; must_fit && i < count; i++) {
        if (fmin(page.areas[i].width, page.areas[i].height) < SMALLEST_PANEL)
            return fail(error, FAILURE_BAD_INPUT,
                        "text of %.3g points leaves no room for the %s; choose a larger size or a "
                        "smaller font",
                        page.size.font_size, count > 1 ? "panels" : "plot");
    }
    return TRUE;
}

static size_t max_vectors(const Figure *figure)
{
    if (figure->options.format == FIGURE_PNG)
        return 0;
    return figure->options.vector_points ? G_MAXSIZE : MAX_VECTORS / figure->panels->len;
}

void figure_add_crossings(Figure *figure, guint panel, guint layer,
                          const PendulumCrossing *crossings, size_t count)
{
    Scene *scene = figure_get_scene(figure, panel);
    if (!scene->raster) {
        PlotArea area = figure_get_area(figure, panel);
        scene->raster = raster_new(&area, scene->mirror);
    }
    dots_add_to_scene(scene, layer, crossings, count, max_vectors(figure));
}

static gboolean check_status(cairo_status_t status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           fail(error, FAILURE_FAILED, "the picture could not be drawn: %s",
                cairo_status_to_string(status));
}

static cairo_status_t draw(cairo_surface_t *surface, const Page *page, const Figure *figure,
                           double scale, size_t vectors)
{
    g_autoptr(cairo_t) cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    page_draw(page, figure, cr, vectors);
    cairo_surface_flush(surface);
    return cairo_status(cr);
}

/* Dots are painted a whole panel at a time, so strips would only repeat that work. */
static int strip_height(const Figure *figure, const Page *page)
{
    for (guint i = 0; i < figure->panels->len; i++) {
        const Scene *scene = figure_get_scene(figure, i);
        if (!scene || scene->layers->len > 0 || !field_image_find(scene))
            return page->size.height;
    }
    return STRIP_ROWS;
}

static gboolean write_png(const Figure *figure, const Page *page, ByteSink *sink, gpointer data,
                          const Monitor *monitor, GError **error)
{
    int width = page->size.width, height = page->size.height, step = strip_height(figure, page);
    g_autoptr(PngWriter) png = png_writer_new(width, height, page->size.dpi, sink, data);
    gboolean done = TRUE;
    for (int first = 0; done && first < height; first += step) {
        int count = MIN(step, height - first);
        g_autoptr(cairo_surface_t) strip =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, count);
        cairo_surface_set_device_offset(strip, 0, -first);
        done = check_status(draw(strip, page, figure, page->canvas.scale, 0), error);
        const guint32 *pixels = (gpointer)cairo_image_surface_get_data(strip);
        for (int row = 0; done && row < count; row++)
            done = monitor_progress(monitor, (double)(first + row) / height, error) &&
                   png_writer_add_row(png, pixels + (size_t)row * width, error);
    }
    return done;
}

typedef struct {
    ByteSink *sink;
    gpointer data;
    GError **error;
    gboolean failed;
} Stream;

static cairo_status_t write_stream(void *data, const unsigned char *bytes, unsigned int size)
{
    Stream *stream = data;
    stream->failed = stream->failed || !stream->sink(stream->data, bytes, size, stream->error);
    return stream->failed ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

static gboolean write_vectors(const Figure *figure, const Page *page, Stream *stream)
{
    double width = page->canvas.width * page->points, height = page->canvas.height * page->points;
    gboolean is_pdf = figure->options.format == FIGURE_PDF;
    g_autoptr(cairo_surface_t) surface =
        (is_pdf ? cairo_pdf_surface_create_for_stream
                : cairo_svg_surface_create_for_stream)(write_stream, stream, width, height);
    if (!is_pdf)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    cairo_status_t status = draw(surface, page, figure, page->points, max_vectors(figure));
    cairo_surface_finish(surface);
    return !stream->failed && check_status(status, stream->error) &&
           check_status(cairo_surface_status(surface), stream->error);
}

gboolean figure_write(const Figure *figure, ByteSink *sink, gpointer data, const Monitor *monitor,
                      GError **error)
{
    if (!figure_check(figure, error))
        return FALSE;
    g_auto(Page) page;
    page_init(&page, figure);
    return figure->options.format == FIGURE_PNG
               ? write_png(figure, &page, sink, data, monitor, error)
               : write_vectors(figure, &page, &(Stream){sink, data, error});
}

static gboolean append_bytes(gpointer file, const void *bytes, size_t size, GError **error)
{
    g_string_append_len(file, bytes, (gssize)size);
    return TRUE;
}

GBytes *figure_render(const Figure *figure, GError **error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    return figure_write(figure, append_bytes, file, NULL, error)
               ? g_string_free_to_bytes(g_steal_pointer(&file))
               : NULL;
}

GBytes *figure_render_preview(const Figure *figure, int side, GError **error)
{
    if (!figure_check(figure, error))
        return NULL;
    g_auto(Page) page;
    page_init(&page, figure);
    page_set_scale(&page, side / fmax(page.canvas.width, page.canvas.height));
    g_autoptr(GString) file = g_string_new(NULL);
    return write_png(figure, &page, append_bytes, file, NULL, error)
               ? g_string_free_to_bytes(g_steal_pointer(&file))
               : NULL;
}
