#include "tasks/film/film-writer.h"
#include "base/failure.h"
#include "tasks/film/frame-sink.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

enum {
    QUEUE_LENGTH = 3,
    LONGEST_WAIT = 50000, /* µs */
};

/* Of the progress, what is left after the last frame. */
static const double GIF_FINISH_SHARE = 0.2, FINISH_SHARE = 0.02;

struct FilmWriter {
    char *path;
    FilmTarget target;
    const FrameSinkKind *kind;
    gpointer sink; /* the thread's */
    pthread_t thread;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t condition;
    GQueue frames;
    guint added, written;
    double finished; /* from 0 to 1 */
    gboolean cancelled, ended;
    GError *error;
};

/* With the lock held. */
static guint count_room(const FilmWriter *writer)
{
    return MIN(writer->written + QUEUE_LENGTH, writer->target.frame_count) - writer->added;
}

static void notify_and_unlock(FilmWriter *writer)
{
    pthread_cond_broadcast(&writer->condition);
    pthread_mutex_unlock(&writer->lock);
}

static gboolean write_next(FilmWriter *writer, GError **error)
{
    pthread_mutex_lock(&writer->lock);
    while (!writer->cancelled && !writer->frames.head)
        pthread_cond_wait(&writer->condition, &writer->lock);
    cairo_surface_t *frame = writer->cancelled ? NULL : g_queue_pop_head(&writer->frames);
    pthread_mutex_unlock(&writer->lock);
    if (!frame)
        return FALSE;

    gboolean written = writer->kind->add(writer->sink, frame, error);
    cairo_surface_destroy(frame);
    pthread_mutex_lock(&writer->lock);
    writer->written += written;
    notify_and_unlock(writer);
    return written;
}

static gboolean on_finish_progress(double fraction, gpointer data)
{
    FilmWriter *writer = data;
    pthread_mutex_lock(&writer->lock);
    writer->finished = fraction;
    gboolean goes_on = !writer->cancelled;
    notify_and_unlock(writer);
    return goes_on;
}

static gpointer write_frames(gpointer data)
{
    FilmWriter *writer = data;
    /* A write to an encoder that has died must fail, and not end the program. */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    GError *error = NULL;
    const Monitor monitor = {on_finish_progress, NULL, writer};
    gboolean goes_on = TRUE;
    for (guint i = 0; goes_on && i < writer->target.frame_count; i++)
        goes_on = write_next(writer, &error);
    if (goes_on && monitor_progress(&monitor, 0, &error))
        writer->kind->finish(writer->sink, &monitor, &error);
    writer->kind->free(writer->sink);

    pthread_mutex_lock(&writer->lock);
    writer->ended = TRUE;
    writer->error = error;
    notify_and_unlock(writer);
    return NULL;
}

static void free_members(FilmWriter *writer)
{
    g_queue_clear_full(&writer->frames, (GDestroyNotify)cairo_surface_destroy);
    g_clear_error(&writer->error);
    g_object_unref(writer->target.cancellable);
    g_free(writer->path);
    g_free(writer);
}

FilmWriter *film_writer_new(const char *path, const FilmOptions *options, guint frame_count,
                            GError **error)
{
    FilmFormat named = options->format;
    if (!film_options_check(options, error) || !film_check_frame_count(frame_count, error) ||
        (named == FILM_FRAMES && !film_format_from_path(path, &named, error)) ||
        !film_format_check_encoder(options->format, error))
        return NULL;
    g_assert(named == options->format);

    FilmWriter *writer = g_new(FilmWriter, 1);
    *writer = (FilmWriter){
        .path = g_strdup(path),
        .kind = options->format == FILM_FRAMES ? &PNG_SINK : &FFMPEG_SINK,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .condition = PTHREAD_COND_INITIALIZER,
    };
    writer->target = (FilmTarget){writer->path, *options, frame_count, g_cancellable_new()};
    writer->sink = writer->kind->open(&writer->target, error);
    if (!writer->sink) {
        free_members(writer);
        return NULL;
    }
    if (pthread_create(&writer->thread, NULL, write_frames, writer) != 0)
        g_error("cannot start a thread");
    return writer;
}

void film_writer_free(FilmWriter *writer)
{
    pthread_mutex_lock(&writer->lock);
    writer->cancelled = TRUE;
    notify_and_unlock(writer);
    g_cancellable_cancel(writer->target.cancellable);
    pthread_join(writer->thread, NULL);
    free_members(writer);
}

guint film_writer_get_room(FilmWriter *writer)
{
    pthread_mutex_lock(&writer->lock);
    guint room = writer->ended ? 0 : count_room(writer);
    pthread_mutex_unlock(&writer->lock);
    return room;
}

void film_writer_add(FilmWriter *writer, cairo_surface_t *frame)
{
    const FilmOptions *options = &writer->target.options;
    g_assert(cairo_image_surface_get_stride(frame) == 4 * options->width &&
             cairo_image_surface_get_height(frame) == options->height);
    cairo_surface_flush(frame);
    pthread_mutex_lock(&writer->lock);
    g_assert(count_room(writer) > 0);
    writer->added++;
    g_queue_push_tail(&writer->frames, frame);
    pthread_cond_broadcast(&writer->condition);
    pthread_mutex_unlock(&writer->lock);
}

void film_writer_wait(FilmWriter *writer)
{
    gint64 end = g_get_monotonic_time() + LONGEST_WAIT;
    struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
    pthread_mutex_lock(&writer->lock);
    if (!writer->ended && count_room(writer) == 0)
        pthread_cond_clockwait(&writer->condition, &writer->lock, CLOCK_MONOTONIC, &deadline);
    pthread_mutex_unlock(&writer->lock);
}

double film_writer_get_progress(FilmWriter *writer)
{
    double share = writer->target.options.format == FILM_GIF ? GIF_FINISH_SHARE : FINISH_SHARE;
    pthread_mutex_lock(&writer->lock);
    double progress =
        (1 - share) * writer->written / writer->target.frame_count + share * writer->finished;
    pthread_mutex_unlock(&writer->lock);
    return progress;
}

gboolean film_writer_has_ended(FilmWriter *writer, GError **error)
{
    pthread_mutex_lock(&writer->lock);
    gboolean ended = writer->ended;
    if (writer->error)
        g_propagate_error(error, g_error_copy(writer->error));
    pthread_mutex_unlock(&writer->lock);
    return ended;
}
