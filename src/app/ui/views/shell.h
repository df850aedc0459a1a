/* The surface in (angle, momentum, other momentum) on which the crossings of one energy lie. */
#pragma once

#include "app/ui/gl/axes-box.h"
#include "core/model/model.h"

typedef struct {
    AxesBox box;
    Mesh *surface; /* NULL at rest, where the shell is a point */
    GArray *wires; /* PointVertex, in pairs */
} Shell;

Shell *shell_new(const Model *model, double energy);
void shell_free(Shell *self);

/* With its axes. */
void shell_paint(const Shell *self, Painter *painter);
