#include "core/model/direction.h"

#include <math.h>

/* π/2 is M_PI_2 + this. */
static const double HALF_PI_TAIL = 6.123233995736766e-17;

/* The series after their leading terms, in powers of x². On |x| ≤ π/4 the rest is below 1e-17. */
static const double SINE[8] = {
    -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
    -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0,
};
static const double COSINE[8] = {
    -1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
    -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0,
};

/* Estrin's scheme: lpa waits for this sum in each of its millions of steps. */
static double series(const double c[8], double y)
{
    double y2 = y * y;
    double low = (c[0] + c[1] * y) + (c[2] + c[3] * y) * y2;
    double high = (c[4] + c[5] * y) + (c[6] + c[7] * y) * y2;
    return low + high * (y2 * y2);
}

Direction direction_of(double angle)
{
    if (!(fabs(angle) <= 2 * M_PI))
        angle = remainder(angle, 2 * M_PI);
    if (isnan(angle))
        return (Direction){angle, angle};

    int quarters = (int)(angle * M_2_PI + (angle < 0 ? -0.5 : 0.5));
    double x = (angle - quarters * M_PI_2) - quarters * HALF_PI_TAIL;
    double y = x * x;
    double s = x + x * y * series(SINE, y);
    double c = 1 + y * series(COSINE, y);

    switch (quarters & 3) {
    case 0:
        return (Direction){s, c};
    case 1:
        return (Direction){c, -s};
    case 2:
        return (Direction){-s, -c};
    default:
        return (Direction){-c, s};
    }
}
