/* Writes a subject's film, or draws one of its frames, as an export job. */
#pragma once

#include "app/ui/export/export-job.h"
#include "app/ui/film/film-subject.h"

#define DP_FILM_FRAME_NAME "frame-%04d.png"

typedef struct {
    const DpFilmSubject *subject; /* the job's owner keeps it, and the next, alive */
    Offscreen *offscreen;         /* for a film in 3D; it serves one job at a time */
    FilmSpec spec;
    char *path;  /* the job takes it; of a new folder for frames, and NULL for a preview */
    guint frame; /* of a preview */

    /* The results. */
    cairo_surface_t *picture; /* of a preview */
    char *remark;             /* the latest for the user, or NULL */
} DpFilmJob;

typedef void DpFilmJobDone(gpointer owner, const DpFilmJob *job, const GError *error);

DpExportJob *dp_film_job_start(const DpFilmJob *job, DpFilmJobDone *done, gpointer owner);
