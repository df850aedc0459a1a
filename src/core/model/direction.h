/* Sine and cosine with the same bits on every machine, which libm does not promise. */
#pragma once

typedef struct {
    double sin, cos;
} Direction;

/* Good to about one unit in the last place for |angle| ≤ 2π. */
Direction direction_of(double angle);

/* 1 − cos, without cancellation at small angles. */
static inline double direction_rise(Direction d)
{
    return d.cos > 0 ? d.sin * d.sin / (1 + d.cos) : 1 - d.cos;
}

/* The direction of the angle a − b. */
static inline Direction direction_between(Direction a, Direction b)
{
    return (Direction){a.sin * b.cos - a.cos * b.sin, a.cos * b.cos + a.sin * b.sin};
}
