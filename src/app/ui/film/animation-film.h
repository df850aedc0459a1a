/* Makes a film of a 3D view. The calls block, as those of tasks/film/film.h do. Make them on
 * another thread while the main loop runs, which paints the frames. */
#pragma once

#include "app/ui/gl/animation.h"
#include "app/ui/gl/offscreen.h"
#include "engine/monitor.h"
#include "tasks/film/film-spec.h"

typedef struct {
    const FilmSpec *spec; /* for a turn, only its options, length and style count */
    const Animation *animation;
    Offscreen *offscreen;
    Camera camera;
    double pace; /* the time that a second shows at 1× */
} DpAnimationFilm;

gboolean dp_animation_film_write(const DpAnimationFilm *film, const char *path,
                                 const Monitor *monitor, GError **error);
cairo_surface_t *dp_animation_film_render_frame(const DpAnimationFilm *film, guint frame,
                                                const Monitor *monitor, GError **error);
