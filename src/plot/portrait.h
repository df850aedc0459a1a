/* The picture of the simple pendulum's (θ, ω) plane. Each motion keeps to a level curve of the
 * energy, which is drawn from its formula, and so is sharp at any zoom. */
#pragma once

#include "plot/scene.h"

typedef struct {
    PendulumPoint start; /* θ and ω */
    Color color;
    gboolean selected;
} PortraitCurve;

/* One block of memory, for g_free(). */
typedef struct {
    double length, gravity;
    int count;
    PortraitCurve curves[];
} Portrait;

/* Its curves are all zero. */
Portrait *portrait_new(double length, double gravity, int count);

/* A part of the plane that holds the separatrix, every curve, and that through `also`. */
Viewport portrait_whole_view(const Portrait *portrait, PendulumPoint also);
/* The separatrix, the curves and, with `backdrop`, faint ones in between. */
Scene *portrait_scene_new(const Portrait *portrait, const Viewport *viewport, gboolean backdrop);
/* The same for a figure: titled, and whole if the viewport is NULL. */
Scene *portrait_figure_scene_new(const Portrait *portrait, const Viewport *viewport,
                                 gboolean backdrop);
/* Adds to the path what `area` shows of the curve through `start`. */
void portrait_trace(const Portrait *portrait, cairo_t *cr, const PlotArea *area,
                    PendulumPoint start);
/* The nearest curve that is at most `reach` pixels from a point, or −1. */
int portrait_pick(const Portrait *portrait, const PlotArea *area, PendulumPoint point,
                  double reach);
/* The PendulumPoint of the whole curve through `start`, in the order of the motion. */
GArray *portrait_list_points(const Portrait *portrait, PendulumPoint start);
