/* If crossing q is the closest return so far, the crossings 0, q, 2q… are evenly spaced in phase,
 * and a polynomial K has K(j) = crossing jq. Any other crossing m on that polynomial has a phase t.
 * Then crossing aq + bm is K(a + bt), for all whole a and b. */
#include "tasks/fill/curve-arc.h"

/* As shares of the view. A crossing between the two is on a thin island or in a thin layer. */
static const double ON_ARC = 3e-5, OFF_ARC = 2;

static Offset difference(Offset a, Offset b)
{
    return (Offset){a.x - b.x, a.y - b.y};
}

/* Newton's formula. */
static Offset place_at(const CurveArc *arc, double phase)
{
    Offset sum = arc->differences[ARC_KNOTS - 1];
    for (int i = ARC_KNOTS - 2; i >= 0; i--) {
        double factor = (phase - i) / (i + 1);
        sum = offset_sum(arc->differences[i], (Offset){factor * sum.x, factor * sum.y});
    }
    return sum;
}

/* The last difference is the error of a polynomial without the last knot, one step outside. */
static bool join_knots(CurveArc *arc, const TableHit *near, size_t count, uint64_t q, double size)
{
    int knots = 0;
    for (size_t i = 0; i < count && knots < ARC_KNOTS; i++) {
        if (near[i].crossing == knots * q)
            arc->differences[knots++] = near[i].at;
    }
    if (knots < ARC_KNOTS)
        return false;
    for (int order = 1; order < ARC_KNOTS; order++) {
        for (int i = ARC_KNOTS - 1; i >= order; i--)
            arc->differences[i] = difference(arc->differences[i], arc->differences[i - 1]);
    }
    return offset_length(arc->differences[ARC_KNOTS - 1]) < 8 * ON_ARC * size;
}

/* The phase of the nearest place between the knots; NaN if that is beyond them. */
static double project(const CurveArc *arc, Offset at)
{
    double phase = ARC_KNOTS / 2.0;
    for (int i = 0; i < 8 && fabs(phase - ARC_KNOTS / 2.0) < ARC_KNOTS; i++) {
        Offset here = place_at(arc, phase), miss = difference(at, here);
        Offset along = difference(place_at(arc, phase + 1e-3), here);
        phase +=
            1e-3 * (miss.x * along.x + miss.y * along.y) / (along.x * along.x + along.y * along.y);
    }
    return phase > 0 && phase < ARC_KNOTS - 1 ? phase : NAN;
}

/* Sets the step down from the first crossing between the knots, and tests the arc on them all. */
static bool find_second_step(CurveArc *arc, const TableHit *near, size_t count, uint64_t closest,
                             double size)
{
    uint64_t q = arc->up.crossings;
    int between = 0;
    for (size_t i = 1; i < count; i++) {
        double phase = near[i].crossing % closest ? project(arc, near[i].at) : NAN;
        double miss = offset_length(difference(near[i].at, place_at(arc, phase))) / size;
        if (isnan(phase) || miss > OFF_ARC)
            continue;
        if (miss > ON_ARC)
            return false;
        if (between++ > 0)
            continue;
        /* Within one step of the start it comes later than q, forwards or backwards in time. */
        double later = (double)near[i].crossing - ceil(phase) * (double)q;
        double back = phase - ceil(phase);
        if (fabs(later) <= (double)q)
            return false;
        arc->down = later > 0 ? (ArcStep){(uint64_t)later, back}
                              : (ArcStep){(uint64_t)-later - q, -back - 1};
    }
    return between >= 3;
}

/* Where the arc leaves the view, between the start and the phase `outside`. */
static double find_exit(const CurveArc *arc, const Box *view, double outside)
{
    double inside = 0;
    for (int i = 0; i < 48; i++) {
        double middle = (inside + outside) / 2;
        *(box_holds(view, place_at(arc, middle)) ? &inside : &outside) = middle;
    }
    return inside;
}

static ArcStep add_steps(ArcStep a, ArcStep b)
{
    return (ArcStep){a.crossings + b.crossings, a.phase + b.phase};
}

/* Euclid's algorithm, until both steps fit into the view. It gives up on a resonance. */
static bool shorten_steps(CurveArc *arc)
{
    double width = arc->high - arc->low;
    for (int i = 0; i < 10000; i++) {
        if (arc->up.phase <= width && -arc->down.phase <= width)
            return true;
        ArcStep sum = add_steps(arc->up, arc->down);
        *(sum.phase > 0 ? &arc->up : &arc->down) = sum;
    }
    return false;
}

/* Near a resonance the closest return is within the view, and a multiple of it steps over that. */
static bool fit_with_return(CurveArc *arc, const TableHit *near, size_t count,
                            const TableHit *closest, const Box *view)
{
    double distance = offset_length(difference(closest->at, near[0].at));
    double multiple = ceil(1.05 * offset_length(difference(view->high, view->low)) / distance);
    uint64_t q = closest->crossing * (uint64_t)fmin(multiple, (double)count);
    double size = fmin(view->high.x - view->low.x, view->high.y - view->low.y);
    *arc = (CurveArc){.up = {q, 1}};
    if (!join_knots(arc, near, count, q, size) || box_holds(view, place_at(arc, -1)) ||
        box_holds(view, place_at(arc, 1)) ||
        !find_second_step(arc, near, count, closest->crossing, size))
        return false;
    arc->low = find_exit(arc, view, -1);
    arc->high = find_exit(arc, view, 1);
    return shorten_steps(arc);
}

bool curve_arc_fit(CurveArc *arc, const TableHit *near, size_t count, const Box *view)
{
    double closest = INFINITY;
    for (size_t i = 1; i < count; i++) {
        double distance = offset_length(difference(near[i].at, near[0].at));
        if (distance < closest && fit_with_return(arc, near, count, &near[i], view))
            return true;
        closest = fmin(closest, distance);
    }
    return false;
}

/* A rotation returns to an interval by one of two steps, or by their sum. */
TableHit curve_arc_next(CurveArc *arc)
{
    bool may_rise = arc->now.phase + arc->up.phase <= arc->high;
    bool may_fall = arc->now.phase + arc->down.phase >= arc->low;
    ArcStep step = may_rise ? arc->up : may_fall ? arc->down : add_steps(arc->up, arc->down);
    arc->now = add_steps(arc->now, step);
    return (TableHit){place_at(arc, arc->now.phase), arc->now.crossings};
}
