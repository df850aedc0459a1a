/* What a film shows. The frames depend on nothing else. A spec borrows what it points to. */
#pragma once

#include "core/methods/sampler.h"
#include "tasks/field/plane.h"
#include "tasks/film/film-format.h"

typedef enum {
    FILM_MOTION,     /* one pendulum with its trail */
    FILM_FAN,        /* several of one model */
    FILM_SWEEP,      /* the map, from one energy to another */
    FILM_MAP_DIVE,   /* from the whole map into a view */
    FILM_FIELD_DIVE, /* the same for flip times or exponents */
} FilmKind;

typedef struct {
    const Motion *motion; /* planar or simple; it is followed from its start */
    Color color;          /* for a lone motion, of its points on the map; 0 for the usual one */
    const char *name;     /* in a fan, named members stand side by side, and others overlap */
} FilmMember;

typedef struct {
    FilmKind kind;
    FilmOptions options;
    double seconds;    /* of film. 0 shows a motion or a fan in its own time */
    const char *title; /* NULL for the film's own, and "" for none */
    gboolean dark;

    /* A motion or a fan. */
    const FilmMember *members;
    guint member_count;
    double until;      /* the time that they are followed for */
    OrbitLoop loop;    /* in its place, for a periodic motion: one period, which loops */
    gboolean with_map; /* beside a planar motion */

    /* A sweep or a dive. A map has only the model and the energy, at which a sweep begins. */
    FieldPlane plane;
    double last_energy; /* of a sweep */
    Viewport view;      /* where a dive ends */
} FilmSpec;

/* It is quick, and knows nothing of the file or of ffmpeg. */
gboolean film_spec_check(const FilmSpec *spec, GError **error);
guint film_spec_count_frames(const FilmSpec *spec);
/* The time of a motion or a fan in this frame. Frames may be negative or fractional. */
double film_spec_get_time(const FilmSpec *spec, double frame);
