/* The fractal of releases: a Field of the Set-up's model, and the part of the plane that is in
 * view. Its quantity and time limit are in the settings "views".
 *
 * The signal "changed" follows new values, and "zoomed" a new viewport. */
#pragma once

#include "app/state/selection/selection.h"
#include "tasks/field/field.h"

#define DP_TYPE_FRACTAL (dp_fractal_get_type())
G_DECLARE_FINAL_TYPE(DpFractal, dp_fractal, DP, FRACTAL, GObject)

DpFractal *dp_fractal_new(DpSelection *selection, GSettings *preferences);

/* It starts inactive, and computes nothing then. */
void dp_fractal_set_active(DpFractal *self, gboolean active);
gboolean dp_fractal_get_active(DpFractal *self);
/* In device pixels. */
void dp_fractal_set_size(DpFractal *self, int width, int height);

const Viewport *dp_fractal_get_viewport(DpFractal *self);
const Viewport *dp_fractal_get_whole_view(DpFractal *self);
const GArray *dp_fractal_get_zoom_steps(DpFractal *self);
void dp_fractal_zoom_to(DpFractal *self, const Viewport *viewport, gboolean new_step);
void dp_fractal_zoom_back(DpFractal *self);
void dp_fractal_zoom_reset(DpFractal *self);

/* What it shows, or would while active. */
FieldPlane dp_fractal_get_plane(DpFractal *self);
const Field *dp_fractal_get_field(DpFractal *self);
Batch *dp_fractal_get_batch(DpFractal *self);
/* What the user should know about this picture, or NULL. */
const char *dp_fractal_get_remark(DpFractal *self);
/* The value at a point in words, or NULL until it is known. */
char *dp_fractal_describe(DpFractal *self, PendulumPoint point);
/* The field, and the curve of the releases that have the current map's energy. */
Scene *dp_fractal_make_scene(DpFractal *self);

/* Poses the pendulum in the middle of the view, and spreads the butterfly's copies over all of it.
 */
gboolean dp_fractal_prepare_butterfly(DpFractal *self, GError **error);
