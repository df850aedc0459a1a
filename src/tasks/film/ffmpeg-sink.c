/* ffmpeg reads raw frames from a pipe. It gets its files as descriptors, and never sees a name that
 * it could take for an option, a protocol or a pattern.
 *
 * A GIF's palette is known only after the last frame, and a single run would keep all frames in
 * memory until then. So one run writes the palette and a lossless copy, and a second joins them. */
#include "base/failure.h"
#include "store/output.h"
#include "tasks/film/frame-sink.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/stat.h>

/* ffmpeg has them as descriptors 3, 4 and 5. Only the first is ever committed. */
enum {
    FILE_FILM,
    FILE_COPY,
    FILE_PALETTE,
    FILE_COUNT
};

typedef struct {
    const FilmTarget *target;
    Output *files[FILE_COUNT];
    FILE *log; /* a file, so that ffmpeg never waits for it to be read */
    GSubprocess *process;
} FfmpegSink;

/* What players assume, and what PowerPoint and browsers can all play. */
#define TO_YUV                                                                          \
    "scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p -colorspace bt709 " \
    "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

static char *describe_encoding(const FilmOptions *options)
{
    int right = options->width % 2, bottom = options->height % 2;
    if (options->format == FILM_MP4)
        return g_strdup_printf("-vf pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d," TO_YUV
                               " -c:v libx264 -preset veryfast -crf 17 -movflags +faststart "
                               "-f mp4 file:/dev/fd/3",
                               right, bottom, right, bottom);
    if (options->format == FILM_WEBM)
        return g_strdup("-vf " TO_YUV " -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 "
                        "-crf 22 -b:v 0 -f webm file:/dev/fd/3");
    return g_strdup("-c:v qtrle -pix_fmt rgb24 -g 1000 -f mov file:/dev/fd/4 "
                    "-vf palettegen -frames:v 1 -pix_fmt bgra -f rawvideo file:/dev/fd/5");
}

/* Dithering would crawl over the flat colours. */
static const char GIF_SECOND_RUN[] =
    "-progress pipe:1 -f mov -i file:/dev/fd/4 "
    "-f rawvideo -pixel_format bgra -video_size 16x16 -i file:/dev/fd/5 "
    "-lavfi paletteuse=dither=none:diff_mode=rectangle -loop 0 -f gif file:/dev/fd/3";

static int duplicate(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

/* `arguments` are separated by spaces, and hold nothing of the user's but numbers. */
static gboolean start(FfmpegSink *sink, const char *arguments, GSubprocessFlags flags,
                      GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_take_stderr_fd(launcher, duplicate(fileno(sink->log)));
    for (int i = 0; i < FILE_COUNT && sink->files[i]; i++)
        g_subprocess_launcher_take_fd(launcher, duplicate(output_get_descriptor(sink->files[i])),
                                      3 + i);
    g_autofree char *line = g_strconcat("ffmpeg -nostdin -v error -xerror -y ", arguments, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    g_clear_object(&sink->process);
    sink->process = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, error);
    return sink->process != NULL;
}

static void ffmpeg_sink_free(gpointer data)
{
    FfmpegSink *sink = data;
    if (sink->process) {
        g_subprocess_force_exit(sink->process);
        g_subprocess_wait(sink->process, NULL, NULL);
        g_object_unref(sink->process);
    }
    for (int i = 0; i < FILE_COUNT; i++)
        g_clear_pointer(&sink->files[i], output_free);
    g_clear_pointer(&sink->log, fclose);
    g_free(sink);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FfmpegSink, ffmpeg_sink_free)

static gboolean open_files(FfmpegSink *sink, GError **error)
{
    const char *path = sink->target->path;
    g_autofree char *name = g_filename_display_name(path);
    if (output_is_stream(path))
        return fail(error, FAILURE_BAD_INPUT, "cannot write %s: it is not an ordinary file", name);
    for (int i = 0; i < (sink->target->options.format == FILM_GIF ? FILE_COUNT : 1); i++) {
        sink->files[i] = output_open(path, error);
        if (!sink->files[i])
            return FALSE;
    }
    sink->log = tmpfile();
    return sink->log ||
           fail(error, FAILURE_FAILED, "cannot make a temporary file: %s", g_strerror(errno));
}

static gpointer sink_open(const FilmTarget *target, GError **error)
{
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    const FilmOptions *options = &target->options;
    g_autoptr(FfmpegSink) sink = g_new0(FfmpegSink, 1);
    sink->target = target;
    g_autofree char *encoding = describe_encoding(options);
    g_autofree char *arguments =
        g_strdup_printf("-f rawvideo -pixel_format bgr0 -video_size %dx%d -framerate %d "
                        "-i pipe:0 %s",
                        options->width, options->height, options->fps, encoding);
    if (!open_files(sink, error) ||
        !start(sink, arguments, G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE,
               error))
        return NULL;

    /* A write that blocks could not be cancelled. */
    int pipe_end = -1;
    g_object_get(g_subprocess_get_stdin_pipe(sink->process), "fd", &pipe_end, NULL);
    return g_unix_set_fd_nonblocking(pipe_end, TRUE, error) ? g_steal_pointer(&sink) : NULL;
}

/* Its first complaints are the cause, and later ones follow from them. */
static gboolean fail_with_cause(FfmpegSink *sink, GError **error)
{
    char log[400] = "";
    if (pread(fileno(sink->log), log, sizeof log - 1, 0) < 0)
        log[0] = '\0';
    g_autofree char *valid = g_utf8_make_valid(g_strstrip(log), -1);
    g_autoptr(GString) cause = g_string_new(valid);
    g_string_replace(cause, "\n", "; ", 0);
    g_string_prepend(cause, cause->len > 0 ? ": " : "");

    if (g_subprocess_get_if_signaled(sink->process))
        return fail(error, FAILURE_FAILED, "ffmpeg was ended by a signal (%s)%s",
                    g_strsignal(g_subprocess_get_term_sig(sink->process)), cause->str);
    int status = g_subprocess_get_exit_status(sink->process);
    return status == 0
               ? fail(error, FAILURE_FAILED, "ffmpeg ended without making the film%s", cause->str)
               : fail(error, FAILURE_FAILED, "ffmpeg failed with status %d%s", status, cause->str);
}

static gboolean await_success(FfmpegSink *sink, GError **error)
{
    return g_subprocess_wait(sink->process, sink->target->cancellable, error) &&
           (g_subprocess_get_successful(sink->process) || fail_with_cause(sink, error));
}

static gboolean sink_add(gpointer data, cairo_surface_t *frame, GError **error)
{
    FfmpegSink *sink = data;
    gsize size =
        (gsize)cairo_image_surface_get_stride(frame) * cairo_image_surface_get_height(frame);
    return g_output_stream_write_all(g_subprocess_get_stdin_pipe(sink->process),
                                     cairo_image_surface_get_data(frame), size, NULL,
                                     sink->target->cancellable, NULL) ||
           (await_success(sink, error) && fail_with_cause(sink, error));
}

static gboolean apply_palette(FfmpegSink *sink, const Monitor *monitor, GError **error)
{
    if (!start(sink, GIF_SECOND_RUN, G_SUBPROCESS_FLAGS_STDOUT_PIPE, error))
        return FALSE;
    g_autoptr(GDataInputStream) report =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(sink->process));
    for (;;) {
        g_autofree char *line =
            g_data_input_stream_read_line(report, NULL, sink->target->cancellable, NULL);
        if (!line)
            return await_success(sink, error);
        if (!g_str_has_prefix(line, "frame="))
            continue;
        double frames = g_ascii_strtod(line + strlen("frame="), NULL);
        if (!monitor_progress(monitor, frames / sink->target->frame_count, error))
            return FALSE;
    }
}

static gboolean sink_finish(gpointer data, const Monitor *monitor, GError **error)
{
    FfmpegSink *sink = data;
    if (!g_output_stream_close(g_subprocess_get_stdin_pipe(sink->process), NULL, error) ||
        !await_success(sink, error) ||
        (sink->target->options.format == FILM_GIF && !apply_palette(sink, monitor, error)))
        return FALSE;
    struct stat status;
    if (fstat(output_get_descriptor(sink->files[FILE_FILM]), &status) != 0 || status.st_size == 0)
        return fail_with_cause(sink, error);
    return monitor_progress(monitor, 1, error) && output_commit(sink->files[FILE_FILM], error);
}

const FrameSinkKind FFMPEG_SINK = {sink_open, sink_add, sink_finish, ffmpeg_sink_free};
