/* Writes frames from any source as a film, which appears whole or not at all.
 *
 * The work is done on a thread of its own, so only film_writer_wait() waits for the encoder or the
 * disk. Call everything from one thread. */
#pragma once

#include "tasks/film/film-format.h"

#include <cairo.h>

typedef struct FilmWriter FilmWriter;

FilmWriter *film_writer_new(const char *path, const FilmOptions *options, guint frame_count,
                            GError **error);
/* Unless it has ended well, this cancels it and leaves any older file as it was. */
void film_writer_free(FilmWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FilmWriter, film_writer_free)

/* How many more frames it takes now. 0 once it has them all, or has failed. */
guint film_writer_get_room(FilmWriter *writer);
/* Takes the next frame: an opaque RGB24 or ARGB32 image of the film's size. The last one finishes
 * the film. */
void film_writer_add(FilmWriter *writer, cairo_surface_t *frame);

/* For a caller that may block: returns at the next change, or after a twentieth of a second. */
void film_writer_wait(FilmWriter *writer);

/* From 0 to 1. */
double film_writer_get_progress(FilmWriter *writer);
/* Whether the film has its name, or else has failed and `error` is set. */
gboolean film_writer_has_ended(FilmWriter *writer, GError **error);
