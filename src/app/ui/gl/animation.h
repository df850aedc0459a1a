/* A 3D view's scene for a film. It owns copies of what it shows, so that nothing in the window
 * changes the film, and the film changes nothing there. */
#pragma once

#include "app/ui/gl/painter.h"
#include "core/methods/motion.h"

typedef enum {
    ANIMATION_MOTION, /* of the current pendulum */
    ANIMATION_FAN,    /* of the butterfly's members */
    ANIMATION_TURN,   /* of the camera, about a scene that stands still */
} AnimationKind;

typedef struct {
    const Motion *motion; /* it stands at the frame's time, unless it has diverged */
    Color color;
    gboolean diverged;
    GArray *trail; /* MotionSample, oldest first */
} AnimatedPendulum;

typedef struct {
    AnimationKind kind;
    const char *title, *file_name; /* translated; the latter has no extension */
    double trail_seconds;          /* at 1× */
    /* On the main thread. A turn has no pendulums. */
    void (*paint)(gpointer data, Painter *painter, const AnimatedPendulum *pendulums, size_t count);
    gpointer data;
    GDestroyNotify free_data;
} Animation;
