#include "app/ui/film/film-job.h"
#include "app/ui/film/animation-film.h"
#include "base/failure.h"
#include "tasks/film/film.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

typedef struct {
    DpFilmJob job;
    DpFilmJobDone *done;
    DpAnimationFilm in_3d; /* its spec is NULL for a flat film */
    const Monitor *monitor;
} Work;

static gboolean draw_frame(gpointer data, const Monitor *monitor, GError **error)
{
    Work *self = data;
    DpFilmJob *job = &self->job;
    job->picture = self->in_3d.spec
                       ? dp_animation_film_render_frame(&self->in_3d, job->frame, monitor, error)
                       : film_render_frame(&job->spec, job->frame, monitor, error);
    return job->picture != NULL;
}

static gboolean pass_progress(double fraction, gpointer data)
{
    return monitor_progress(((Work *)data)->monitor, fraction, NULL);
}

static void keep_remark(const char *text, gpointer data)
{
    Work *self = data;
    g_free(self->job.remark);
    self->job.remark = g_strdup(text);
}

static gboolean write_to(Work *self, const char *path, GError **error)
{
    const Monitor monitor = {pass_progress, keep_remark, self};
    return self->in_3d.spec ? dp_animation_film_write(&self->in_3d, path, &monitor, error)
                            : film_write(&self->job.spec, path, 0, &monitor, error);
}

/* Frames get a folder of their own, because the file dialog cannot ask about replacing them. */
static gboolean write_film(gpointer data, const Monitor *monitor, GError **error)
{
    Work *self = data;
    const char *path = self->job.path;
    self->monitor = monitor;
    if (self->job.spec.options.format != FILM_FRAMES)
        return write_to(self, path, error);

    if (g_mkdir(path, 0777) != 0)
        return fail(error, FAILURE_BAD_INPUT, _("the folder cannot be made: %s"),
                    g_strerror(errno));
    g_autofree char *frames = g_build_filename(path, DP_FILM_FRAME_NAME, NULL);
    gboolean written = write_to(self, frames, error);
    if (!written)
        g_rmdir(path);
    return written;
}

static void finish(gpointer owner, gpointer data, const GError *error)
{
    Work *self = data;
    self->done(owner, &self->job, error);
}

static void work_free(gpointer data)
{
    Work *self = data;
    g_free(self->job.path);
    g_free(self->job.remark);
    cairo_surface_destroy(self->job.picture);
    g_free(self);
}

DpExportJob *dp_film_job_start(const DpFilmJob *job, DpFilmJobDone *done, gpointer owner)
{
    Work *self = g_memdup2(&(Work){*job, done}, sizeof *self);
    const DpFilmSubject *subject = job->subject;
    if (subject->canvas) {
        const FilmOptions *options = &job->spec.options;
        Shot shot = dp_gl_canvas_get_shot(subject->canvas, options->width, options->height);
        self->in_3d = (DpAnimationFilm){&self->job.spec, &subject->animation, job->offscreen,
                                        shot.camera, subject->pace};
    }
    return dp_export_job_start(&(DpExportWork){job->path ? write_film : draw_frame, finish, self,
                                               work_free, owner, .expendable = TRUE});
}
