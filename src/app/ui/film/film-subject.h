/* What the window can make a film of. Each subject is a snapshot, which the user's later work does
 * not change. */
#pragma once

#include "app/ui/export/scope.h"
#include "app/ui/gl/animation.h"
#include "app/ui/gl/gl-canvas.h"
#include "tasks/film/film-spec.h"
#include "tasks/motion/ensemble.h"

typedef struct {
    const char *title, *description, *file_name;
    const char *obstacle; /* what the user must do first, or NULL */

    /* The dialog edits these. The spec lacks what dp_film_subject_get_spec() fills in. */
    FilmSpec spec;
    double speed;

    double pace;           /* the time that a second shows at 1×; 0 if no motion is shown */
    gboolean may_show_map; /* beside the motion */
    gboolean has_command;  /* that makes the same film */
    Copies copies;         /* of a fan that has a command */
    GArray *members;       /* FilmMember, whose motions and names it owns */

    DpGlCanvas *canvas; /* of a film in 3D, or NULL */
    Animation animation;
} DpFilmSubject;

typedef struct {
    GPtrArray *all;        /* DpFilmSubject; may be empty */
    guint fitting;         /* the one that fits the current view */
    gboolean lacks_opengl; /* so that those in 3D are missing */
} DpFilmSubjects;

/* What carries over from one film to the next. */
typedef struct {
    FilmOptions options;
    gboolean dark, has_title;
} DpFilmStyle;

/* Of the 3D views, it finds those that the window shows. */
DpFilmSubjects dp_film_subjects_find(const DpExportScope *scope);

/* Whether its length is that of one period, at its speed. */
gboolean dp_film_subject_is_periodic(const DpFilmSubject *self);
FilmSpec dp_film_subject_get_spec(const DpFilmSubject *self, const DpFilmStyle *style);
/* The `pendulum film` command for a spec of a subject that has one. */
char *dp_film_subject_get_command(const DpFilmSubject *self, const FilmSpec *spec,
                                  GSettings *preferences, const char *path);
