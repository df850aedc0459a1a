#include "core/methods/roots.h"

#include <math.h>
#include <stdbool.h>

/* A dip narrower than this is shallower than the polynomial's rounding error. */
static const double NARROWEST = 0x1p-28;

typedef struct {
    const double *c;
    int degree;
    double *roots;
    int count, capacity;
} Search;

typedef struct {
    double s, value;
} Sample;

static double evaluate(const Search *search, double s, double *slope)
{
    double value = search->c[search->degree];
    double derivative = 0;
    for (int k = search->degree - 1; k >= 0; k--) {
        derivative = derivative * s + value;
        value = value * s + search->c[k];
    }
    *slope = derivative;
    return value;
}

/* No |p''| on [0, end] is larger. */
static double curvature_bound(const Search *search, double end)
{
    double bound = 0;
    double power = 1;
    for (int k = 2; k <= search->degree; k++) {
        bound += k * (k - 1) * fabs(search->c[k]) * power;
        power *= end;
    }
    return bound;
}

/* Newton's method, bisecting whenever it would leave the bracket. */
static double refine(const Search *search, Sample low, Sample high, double curvature)
{
    double s = low.s + (high.s - low.s) * low.value / (low.value - high.value);
    for (int iteration = 0; iteration < 64; iteration++) {
        double slope;
        double value = evaluate(search, s, &slope);
        if (value == 0)
            break;
        *(value < 0 ? &low.s : &high.s) = s;

        double correction = value / slope;
        s -= correction;
        if (!(s >= low.s && s <= high.s))
            s = (low.s + high.s) / 2;
        else if (curvature * correction * correction <= 0x1p-53 * slope) /* twice the next error */
            break;
    }
    return s;
}

/* With |p''| ≤ C on a width w, p stays within C w²/8 of its chord, and p' within C w/2 of the
 * chord's slope. The first can prove that there is no root, the second that p is monotone. */
static void isolate(Search *search, Sample low, Sample high) // NOLINT(misc-no-recursion): 28 deep
{
    double width = high.s - low.s;
    double curvature = curvature_bound(search, high.s);
    double bulge = curvature * width * width / 8;

    bool one_side = (low.value < 0) == (high.value < 0);
    if (one_side && fabs(low.value) > bulge && fabs(high.value) > bulge)
        return;

    if (!(fabs(high.value - low.value) < 4 * bulge) || width <= NARROWEST) {
        if (low.value < 0 && high.value >= 0 && search->count < search->capacity)
            search->roots[search->count++] = refine(search, low, high, curvature);
        return;
    }

    double slope;
    Sample middle = {.s = low.s + width / 2};
    middle.value = evaluate(search, middle.s, &slope);
    isolate(search, low, middle);
    isolate(search, middle, high);
}

int roots_rising(const double *c, int degree, double at_one, double *roots, int capacity)
{
    Search search = {.c = c, .degree = degree, .capacity = capacity};
    search.roots = roots;
    isolate(&search, (Sample){0, c[0]}, (Sample){1, at_one});
    return search.count;
}
