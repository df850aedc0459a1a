/* Numbered frames gather in a hidden folder, and move out of it once all are there. */
#include "base/failure.h"
#include "plot/png-writer.h"
#include "store/output.h"
#include "tasks/film/frame-sink.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    const FilmTarget *target;
    char *folder;
    guint written, moved;
} PngSink;

static gboolean fail_to_write(const char *path, FailureCode code, const char *cause, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    return fail(error, code, "cannot write %s: %s", name, cause);
}

/* So that no move fails after others have replaced older frames. */
static gboolean try_frame(const FilmTarget *target, guint frame, GError **error)
{
    g_autofree char *path = film_frame_path(target->path, frame);
    return output_is_stream(path)
               ? fail_to_write(path, FAILURE_BAD_INPUT, "it is not an ordinary file", error)
               : output_try(path, error);
}

static gpointer sink_open(const FilmTarget *target, GError **error)
{
    if (!try_frame(target, 0, error) || !try_frame(target, target->frame_count - 1, error))
        return NULL;
    g_autofree char *parent = g_path_get_dirname(target->path);
    g_autofree char *folder = g_build_filename(parent, ".pendulum-XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        fail_to_write(target->path, FAILURE_BAD_INPUT, g_strerror(errno), error);
        return NULL;
    }
    return g_memdup2(&(PngSink){target, g_steal_pointer(&folder)}, sizeof(PngSink));
}

static char *hidden_path(const PngSink *sink, guint frame)
{
    return g_strdup_printf("%s/%u.png", sink->folder, frame);
}

static gboolean sink_add(gpointer data, cairo_surface_t *frame, GError **error)
{
    PngSink *sink = data;
    g_autofree char *path = hidden_path(sink, sink->written);
    g_autoptr(Output) output =
        try_frame(sink->target, sink->written, error) ? output_open(path, error) : NULL;
    if (!output)
        return FALSE;

    const FilmOptions *options = &sink->target->options;
    g_autoptr(PngWriter) writer =
        png_writer_new(options->width, options->height, 0, (ByteSink *)output_write, output);
    const guint32 *row = (gconstpointer)cairo_image_surface_get_data(frame);
    for (int y = 0; y < options->height; y++, row += options->width) {
        if (!png_writer_add_row(writer, row, error))
            return FALSE;
    }
    sink->written++;
    return output_commit(output, error);
}

static gboolean sink_finish(gpointer data, const Monitor *monitor, GError **error)
{
    PngSink *sink = data;
    for (; sink->moved < sink->written; sink->moved++) {
        g_autofree char *from = hidden_path(sink, sink->moved);
        g_autofree char *to = film_frame_path(sink->target->path, sink->moved);
        if (g_rename(from, to) != 0)
            return fail_to_write(to, FAILURE_FAILED, g_strerror(errno), error);
    }
    return TRUE;
}

static void png_sink_free(gpointer data)
{
    PngSink *sink = data;
    for (guint frame = sink->moved; frame < sink->written; frame++) {
        g_autofree char *path = hidden_path(sink, frame);
        g_unlink(path);
    }
    g_rmdir(sink->folder);
    g_free(sink->folder);
    g_free(sink);
}

const FrameSinkKind PNG_SINK = {sink_open, sink_add, sink_finish, png_sink_free};
