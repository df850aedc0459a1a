#include "tasks/film/frames.h"
#include "base/failure.h"
#include "plot/picture.h"
#include "plot/text.h"

/* Logical pixels. The smallest text, on the axes, is then a thirtieth of the shorter side. */
static const double SHORTER_SIDE = 360, HEADER_HEIGHT = 28, HEADER_TEXT = 17, MARGIN = 22;
static const double READING_WIDTH = 120;
/* A small film gives its text more of the room, for as long as that leaves some for the rest. */
static const double LEAST_SCALE = 0.7, LEAST_SIDE = 260;

typedef struct {
    const FilmRun *run;
    const FrameKind *kind;
    gpointer owner;
    guint first;
} FrameBatch;

typedef struct {
    const FrameKind *kind;
    gpointer data;
    FilmOptions options;
    const PlotTheme *theme;
    cairo_surface_t *image;
    cairo_status_t status;
} Frame;

static double get_scale(const FilmOptions *options)
{
    double side = MIN(options->width, options->height);
    return fmax(side / SHORTER_SIDE, fmin(LEAST_SCALE, side / LEAST_SIDE));
}

static gpointer begin(gpointer owner, guint part, GError **error)
{
    const FrameBatch *batch = owner;
    const FilmSpec *spec = batch->run->spec;
    Frame frame = {batch->kind, batch->kind->begin(batch->owner, batch->first + part, error),
                   spec->options, plot_theme(spec->dark)};
    return frame.data ? g_memdup2(&frame, sizeof frame) : NULL;
}

static gboolean work(gpointer data)
{
    Frame *frame = data;
    if (frame->kind->work && frame->kind->work(frame->data))
        return TRUE;
    frame->image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->options.width, frame->options.height);
    g_autoptr(cairo_t) cr = cairo_create(frame->image);
    plot_set_color(cr, frame->theme->paper, 1);
    cairo_paint(cr);
    cairo_scale(cr, get_scale(&frame->options), get_scale(&frame->options));
    frame->kind->paint(frame->data, cr, frame->theme);
    frame->status = cairo_status(cr);
    return FALSE;
}

static void frame_free(gpointer data)
{
    Frame *frame = data;
    frame->kind->free(frame->data);
    cairo_surface_destroy(frame->image);
    g_free(frame);
}

static gboolean collect(gpointer owner, guint part, gpointer data, GError **error)
{
    const FilmRun *run = ((FrameBatch *)owner)->run;
    Frame *frame = data;
    if (frame->status != CAIRO_STATUS_SUCCESS)
        return fail(error, FAILURE_FAILED, "a frame could not be drawn: %s",
                    cairo_status_to_string(frame->status));
    return run->deliver(g_steal_pointer(&frame->image), run->user_data, error);
}

gboolean frames_render(const FilmRun *run, const FrameKind *kind, gpointer owner, guint first,
                       guint end, GError **error)
{
    static const BatchKind BATCH = {
        .begin = begin, .work = work, .free = frame_free, .collect = collect};
    FrameBatch frames = {run, kind, owner, first};
    g_autoptr(Batch) batch = batch_new(run->engine, &BATCH, &frames, ENGINE_NORMAL);
    batch_set_ordered(batch);
    batch_set_width(batch, engine_thread_count(run->engine) + 2);
    batch_start(batch, end - first);
    return batch_wait(batch, run->monitor, error);
}

FramePanel frame_panel_cut(const FramePanel *panel, double x, double y, double width, double height)
{
    double scale = panel->canvas.scale;
    return (FramePanel){
        {panel->corner.x + round(x * scale) / scale, panel->corner.y + round(y * scale) / scale},
        {round(width * scale) / scale, round(height * scale) / scale, scale}};
}

FramePanel frame_get_panel(const FilmSpec *spec, gboolean below_header)
{
    double scale = get_scale(&spec->options), top = below_header ? HEADER_HEIGHT : 0;
    return frame_panel_cut(&(FramePanel){.canvas.scale = scale}, 0, top,
                           spec->options.width / scale, spec->options.height / scale - top);
}

FrameHeader frame_header_new(const FilmSpec *spec, const char *own_title)
{
    return (FrameHeader){g_strdup(spec->title ? spec->title : own_title), "",
                         frame_get_panel(spec, FALSE).canvas.width, !spec->title};
}

void frame_header_paint(const FrameHeader *header, cairo_t *cr, const PlotTheme *theme)
{
    double y = HEADER_HEIGHT - HEADER_TEXT / 2, width = header->width;
    double room = width - 2 * MARGIN - (*header->reading ? READING_WIDTH : 0);
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, header->title, (PlotPosition){MARGIN, y},
              &(TextStyle){HEADER_TEXT, 0, 0.5, room, .formula = header->is_formula});
    text_draw(cr, header->reading, (PlotPosition){width - MARGIN, y},
              &(TextStyle){HEADER_TEXT, 1, 0.5, READING_WIDTH - 8, .formula = TRUE});
}

void frame_adopt_scene(const FilmSpec *spec, Scene *scene)
{
    scene->dark = spec->dark;
    g_clear_pointer(&scene->title, g_free);
}

void frame_paint_scene(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas)
{
    g_autoptr(Dots) dots = dots_new(1);
    picture_draw(cr, scene, canvas, dots, 0);
}

void frame_paint_panel(cairo_t *cr, const Scene *scene, const FramePanel *panel)
{
    cairo_save(cr);
    cairo_translate(cr, panel->corner.x, panel->corner.y);
    frame_paint_scene(cr, scene, &panel->canvas);
    cairo_restore(cr);
}

cairo_surface_t *frame_copy_image(cairo_surface_t *image)
{
    int width = cairo_image_surface_get_width(image),
        height = cairo_image_surface_get_height(image);
    cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    if (cairo_surface_status(copy) == CAIRO_STATUS_SUCCESS)
        memcpy(cairo_image_surface_get_data(copy), cairo_image_surface_get_data(image),
               sizeof(guint32) * width * height);
    cairo_surface_mark_dirty(copy);
    return copy;
}
