/* The piece of a smooth invariant curve that runs through a small view.
 *
 * Such a curve seldom returns to the view, but its crossings are those of a rotation. A few hundred
 * of them around the view give the piece and the rotation, and so every later hit. */
#pragma once

#include "core/analysis/return-table.h"

enum {
    ARC_KNOTS = 10
};

typedef struct {
    uint64_t crossings;
    double phase;
} ArcStep;

typedef struct {
    Offset differences[ARC_KNOTS]; /* forward ones, of knots at the phases 0, 1, 2… */
    double low, high;              /* the phases that are in view */
    ArcStep up, down;              /* the returns to that range */
    ArcStep now;
} CurveArc;

/* `near` is every crossing of one orbit in a box around the view, in order. The first is its start,
 * which is in view. Fails unless they all lie on the arc, or far from it. */
bool curve_arc_fit(CurveArc *arc, const TableHit *near, size_t count, const Box *view);
/* The hits in their order, from the first after the start. */
TableHit curve_arc_next(CurveArc *arc);
