#include "tasks/film/film.h"
#include "base/linux.h"
#include "tasks/film/film-writer.h"
#include "tasks/film/frames.h"

enum {
    MOST_THREADS = 16 /* each holds a frame, and no encoder keeps up with more */
};

typedef struct {
    FilmWriter *writer;
    const Monitor *monitor; /* the caller's */
} Writing;

/* In a main context of its own, so that nothing else of the caller's runs meanwhile. */
static gboolean render(FilmRun run, guint threads, GError **error)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    run.engine = engine_new(MIN(threads ? threads : linux_usable_processors(), MOST_THREADS));
    FilmKind kind = run.spec->kind;
    gboolean done = kind == FILM_MOTION || kind == FILM_FAN ? motion_film_render(&run, error)
                    : kind == FILM_SWEEP                    ? sweep_film_render(&run, error)
                                                            : dive_film_render(&run, error);
    engine_free(run.engine);
    g_main_context_pop_thread_default(context);
    return done;
}

/* Whether the writer is still at work, and the caller wants it to be. */
static gboolean goes_on(double unused, gpointer data)
{
    const Writing *writing = data;
    return !film_writer_has_ended(writing->writer, NULL) &&
           monitor_progress(writing->monitor, film_writer_get_progress(writing->writer), NULL);
}

/* The writer may have all the frames, and have ended, before their batch has. */
static gboolean has_not_failed(double unused, gpointer data)
{
    const Writing *writing = data;
    g_autoptr(GError) error = NULL;
    return film_writer_has_ended(writing->writer, &error) ? !error : goes_on(0, data);
}

static void pass_message(const char *text, gpointer data)
{
    monitor_message(((Writing *)data)->monitor, "%s", text);
}

static gboolean write_frame(cairo_surface_t *frame, gpointer data, GError **error)
{
    const Writing *writing = data;
    while (film_writer_get_room(writing->writer) == 0) {
        if (!monitor_progress(&(Monitor){goes_on, NULL, data}, 0, error)) {
            cairo_surface_destroy(frame);
            return FALSE;
        }
        film_writer_wait(writing->writer);
    }
    film_writer_add(writing->writer, frame);
    return TRUE;
}

gboolean film_write(const FilmSpec *spec, const char *path, guint threads, const Monitor *monitor,
                    GError **error)
{
    if (!film_spec_check(spec, error))
        return FALSE;
    guint count = film_spec_count_frames(spec);
    g_autoptr(FilmWriter) writer = film_writer_new(path, &spec->options, count, error);
    if (!writer)
        return FALSE;
    g_autofree char *rounding = film_options_describe_rounding(&spec->options);
    if (rounding)
        monitor_message(monitor, "%s", rounding);

    Writing writing = {writer, monitor};
    const Monitor own = {has_not_failed, pass_message, &writing};
    g_autoptr(GError) stop = NULL;
    gboolean rendered =
        render((FilmRun){spec, 0, count, NULL, &own, write_frame, &writing}, threads, &stop);
    while (rendered && monitor_progress(&(Monitor){goes_on, NULL, &writing}, 0, &stop))
        film_writer_wait(writer);

    /* Once the writer has ended, its word counts: the rest only stopped because of it. */
    GError *outcome = NULL;
    if (!film_writer_has_ended(writer, &outcome))
        outcome = g_steal_pointer(&stop);
    if (!outcome)
        return TRUE;
    /* A terminal's Ctrl-C reaches the encoder too, whose failure is then not the cause. */
    if (monitor_progress(monitor, film_writer_get_progress(writer), error))
        g_propagate_error(error, outcome);
    else
        g_error_free(outcome);
    return FALSE;
}

static gboolean keep_frame(cairo_surface_t *frame, gpointer kept, GError **error)
{
    *(cairo_surface_t **)kept = frame;
    return TRUE;
}

cairo_surface_t *film_render_frame(const FilmSpec *spec, guint frame, const Monitor *monitor,
                                   GError **error)
{
    if (!film_spec_check(spec, error))
        return NULL;
    guint first = MIN(frame, film_spec_count_frames(spec) - 1);
    g_autoptr(cairo_surface_t) image = NULL;
    return render((FilmRun){spec, first, first + 1, NULL, monitor, keep_frame, &image}, 0, error)
               ? g_steal_pointer(&image)
               : NULL;
}
