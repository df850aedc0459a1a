/* The map of one energy, measured with the allowed region's width and height as 1, so that no
 * tolerance depends on the model's units. */
#pragma once

#include "core/model/model.h"

#include <math.h>

typedef struct {
    double x, y;
} Offset;

/* Acts on offsets: x' = a x + b y, y' = c x + d y. */
typedef struct {
    double a, b, c, d;
} Matrix;

typedef struct {
    Model model;
    PendulumRegion region;
    double width;  /* rad */
    double height; /* momentum */
} Chart;

static const Matrix MATRIX_IDENTITY = {1, 0, 0, 1};

/* Rejects energy 0, at which the map is a single point. */
bool chart_init(Chart *chart, const Model *model, double energy, PendulumError *error);

/* The index of the point that is nearest to `to`. */
int chart_nearest(const Chart *chart, const PendulumPoint *points, int count, PendulumPoint to);

/* The short way round. */
static inline Offset chart_offset(const Chart *chart, PendulumPoint from, PendulumPoint to)
{
    return (Offset){pendulum_wrap_angle(to.angle - from.angle) / chart->width,
                    (to.momentum - from.momentum) / chart->height};
}

static inline PendulumPoint chart_move(const Chart *chart, PendulumPoint from, Offset by,
                                       double times)
{
    return (PendulumPoint){pendulum_wrap_angle(from.angle + times * by.x * chart->width),
                           from.momentum + times * by.y * chart->height};
}

static inline double offset_length(Offset offset)
{
    return hypot(offset.x, offset.y);
}

static inline Offset offset_sum(Offset first, Offset second)
{
    return (Offset){first.x + second.x, first.y + second.y};
}

static inline double chart_distance(const Chart *chart, PendulumPoint from, PendulumPoint to)
{
    return offset_length(chart_offset(chart, from, to));
}

static inline Offset matrix_apply(Matrix m, Offset v)
{
    return (Offset){m.a * v.x + m.b * v.y, m.c * v.x + m.d * v.y};
}

static inline Matrix matrix_product(Matrix later, Matrix earlier)
{
    Offset left = matrix_apply(later, (Offset){earlier.a, earlier.c});
    Offset right = matrix_apply(later, (Offset){earlier.b, earlier.d});
    return (Matrix){left.x, right.x, left.y, right.y};
}

static inline double matrix_norm(Matrix m)
{
    return sqrt(m.a * m.a + m.b * m.b + m.c * m.c + m.d * m.d);
}

/* Of a matrix that preserves area. */
static inline Matrix matrix_inverse(Matrix m)
{
    return (Matrix){m.d, -m.b, -m.c, m.a};
}

static inline Offset offset_direction(Offset offset)
{
    double length = offset_length(offset);
    return (Offset){offset.x / length, offset.y / length};
}

/* Of length 1. */
static inline Offset matrix_eigenvector(Matrix m, double eigenvalue)
{
    Offset first = {m.b, eigenvalue - m.a}, second = {eigenvalue - m.d, m.c};
    return offset_direction(offset_length(first) > offset_length(second) ? first : second);
}

/* The v for which m v + shift = v. */
static inline Offset matrix_fixed_point(Matrix m, Offset shift)
{
    double determinant = (1 - m.a) * (1 - m.d) - m.b * m.c;
    return (Offset){((1 - m.d) * shift.x + m.b * shift.y) / determinant,
                    (m.c * shift.x + (1 - m.a) * shift.y) / determinant};
}
