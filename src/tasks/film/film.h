/* Computes a film's frames in Batches, in memory that does not grow with its length. These calls
 * block, may be made on any thread, and check the spec first. */
#pragma once

#include "engine/monitor.h"
#include "tasks/film/film-spec.h"

/* It checks ffmpeg and the file before any work. 0 threads means one for each processor. The
 * monitor hears of what the format rounds, and of a motion that has become unreliable. */
gboolean film_write(const FilmSpec *spec, const char *path, guint threads, const Monitor *monitor,
                    GError **error);
/* One frame, as RGB24. A preview can ask for a small one: the layout is the same at any size with
 * sides of over 250 pixels. */
cairo_surface_t *film_render_frame(const FilmSpec *spec, guint frame, const Monitor *monitor,
                                   GError **error);
