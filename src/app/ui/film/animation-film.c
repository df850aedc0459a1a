#include "app/ui/film/animation-film.h"
#include "base/failure.h"
#include "plot/fan.h"
#include "tasks/film/film-writer.h"

#include <glib/gi18n.h>
#include <math.h>

/* Lines and text keep their share of the picture, as in a view whose shorter side is so long. */
static const float VIEW_SIDE = 420;
static const double TRAIL_SAMPLES_PER_SECOND = 120; /* at 1×, or more to meet every frame */
static const double SLICE = 0.02;                   /* seconds between two looks at the monitor */

typedef struct {
    const DpAnimationFilm *film;
    const Monitor *monitor;
    double progress;

    GPtrArray *motions;
    AnimatedPendulum *pendulums;
    Sampler sampler;
    guint64 first_sample; /* that of frame 0 */
    guint trail_length;

    /* The main thread's, from a request until its answer. */
    Shot shot;
    cairo_surface_t *picture;
    GError *error;
    GAsyncQueue *answers;
} Recorder;

static void plan_samples(Recorder *self)
{
    const DpAnimationFilm *film = self->film;
    const FilmSpec *spec = film->spec;
    double interval = film_spec_get_time(spec, 1);
    self->sampler =
        sampler_default((Motion **)self->motions->pdata, self->motions->len, 0, interval, INFINITY);
    self->sampler.divisor = ceil(interval * TRAIL_SAMPLES_PER_SECOND / film->pace);
    self->sampler.loop = spec->loop;

    double trail =
        spec->member_count > FAN_MOST_DETAILED ? 0 : film->animation->trail_seconds * film->pace;
    /* A loop is filmed in its second period, so that its trail is whole from the first frame. */
    if (spec->loop.duration > 0) {
        trail = fmin(trail, spec->loop.duration);
        self->first_sample = film_spec_count_frames(spec) * (guint64)self->sampler.divisor;
    }
    self->trail_length = (guint)(trail * self->sampler.divisor / interval);
}

static Recorder *recorder_new(const DpAnimationFilm *film, const Monitor *monitor)
{
    const FilmSpec *spec = film->spec;
    Recorder *self = g_new(Recorder, 1);
    *self = (Recorder){film, monitor, .answers = g_async_queue_new()};
    self->motions = g_ptr_array_new_with_free_func((GDestroyNotify)motion_free);
    self->pendulums = g_new(AnimatedPendulum, spec->member_count);
    for (guint i = 0; i < spec->member_count; i++) {
        Motion *motion = motion_copy(spec->members[i].motion);
        motion_rewind(motion);
        g_ptr_array_add(self->motions, motion);
        self->pendulums[i] =
            (AnimatedPendulum){motion, spec->members[i].color,
                               .trail = g_array_new(FALSE, FALSE, sizeof(MotionSample))};
    }
    if (spec->member_count > 0)
        plan_samples(self);
    return self;
}

static void recorder_free(Recorder *self)
{
    for (guint i = 0; i < self->motions->len; i++)
        g_array_unref(self->pendulums[i].trail);
    g_free(self->pendulums);
    g_ptr_array_unref(self->motions);
    g_async_queue_unref(self->answers);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

static void take_samples(Recorder *self)
{
    for (guint i = 0; i < self->motions->len; i++) {
        AnimatedPendulum *pendulum = &self->pendulums[i];
        MotionSample sample = motion_sample(pendulum->motion);
        pendulum->diverged = self->motions->len > 1 && sample.time < self->sampler.time;
        g_array_append_val(pendulum->trail, sample);
    }
}

/* Frames must come in ascending order. */
static gboolean advance(Recorder *self, guint frame, GError **error)
{
    Sampler *sampler = &self->sampler;
    guint64 last = self->first_sample + frame * (guint64)sampler->divisor;
    sampler->index = MAX(sampler->index, last - MIN(last, self->trail_length));
    while (sampler->index <= last) {
        if (sampler_next(sampler, sampler_deadline(SLICE)))
            take_samples(self);
        else if (!sampler_is_unfinished(sampler))
            return fail(error, FAILURE_FAILED, _("the method blew up before t = %g"),
                        sampler_get_due(sampler));
        if (!monitor_progress(self->monitor, self->progress, error))
            return FALSE;
    }
    for (guint i = 0; i < self->motions->len; i++) {
        GArray *trail = self->pendulums[i].trail;
        g_array_remove_range(trail, 0, trail->len - MIN(trail->len, self->trail_length + 1));
    }
    return TRUE;
}

static void paint(gpointer recorder, Painter *painter)
{
    Recorder *self = recorder;
    const Animation *animation = self->film->animation;
    animation->paint(animation->data, painter, self->pendulums, self->motions->len);
}

static void answer(gpointer recorder, cairo_surface_t *picture)
{
    Recorder *self = recorder;
    self->picture = cairo_surface_reference(picture);
    g_async_queue_push(self->answers, self);
}

static gboolean on_request(gpointer recorder)
{
    Recorder *self = recorder;
    if (!offscreen_start(self->film->offscreen, &self->shot, answer, self, &self->error))
        answer(self, NULL);
    return G_SOURCE_REMOVE;
}

static cairo_surface_t *render(Recorder *self, guint frame, GError **error)
{
    const FilmSpec *spec = self->film->spec;
    if (spec->member_count > 0 && !advance(self, frame, error))
        return NULL;
    int width = spec->options.width, height = spec->options.height;
    self->shot = (Shot){width,
                        height,
                        VIEW_SIDE * (float)height / (float)MIN(width, height),
                        self->film->camera,
                        spec->dark,
                        paint,
                        self};
    if (self->film->animation->kind == ANIMATION_TURN)
        camera_circle_scene(&self->shot.camera,
                            (float)(2 * G_PI * frame / film_spec_count_frames(spec)));
    /* It ranks with the window's own drawing, so that neither shuts the other out. */
    g_idle_add_full(GDK_PRIORITY_REDRAW, on_request, self, NULL);
    g_async_queue_pop(self->answers);
    if (self->error)
        g_propagate_error(error, g_steal_pointer(&self->error));
    return g_steal_pointer(&self->picture);
}

cairo_surface_t *dp_animation_film_render_frame(const DpAnimationFilm *film, guint frame,
                                                const Monitor *monitor, GError **error)
{
    g_autoptr(Recorder) self = recorder_new(film, monitor);
    return render(self, frame, error);
}

gboolean dp_animation_film_write(const DpAnimationFilm *film, const char *path,
                                 const Monitor *monitor, GError **error)
{
    guint count = film_spec_count_frames(film->spec), frame = 0;
    g_autoptr(FilmWriter) writer = film_writer_new(path, &film->spec->options, count, error);
    if (!writer)
        return FALSE;
    g_autoptr(Recorder) self = recorder_new(film, monitor);
    GError *failure = NULL;
    while (!film_writer_has_ended(writer, &failure)) {
        self->progress = film_writer_get_progress(writer);
        if (!monitor_progress(monitor, self->progress, error))
            return FALSE;
        if (film_writer_get_room(writer) > 0) {
            cairo_surface_t *picture = render(self, frame++, error);
            if (!picture)
                return FALSE;
            film_writer_add(writer, picture);
        } else {
            film_writer_wait(writer);
        }
    }
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
