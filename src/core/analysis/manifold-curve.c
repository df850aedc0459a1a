#include "core/analysis/manifold-curve.h"
#include "core/analysis/list.h"

#include <assert.h>
#include <string.h>

enum {
    /* Nodes ahead of the polyline beyond which only the nearest open stretch is refined. That
     * leaves room for bisecting it down to the resolution. */
    CROWDED = CURVE_MAX_NODES - 64,
};

static const double MAX_SEGMENT = 0.02;
static const double PLACE_STEP = 0.25, LAST_PLACE = 25;
/* A curve that breaks without end would otherwise never reach its length. */
static const double EVALUATIONS_PER_LENGTH = 5000, MIN_EVALUATIONS = 500;

static const PendulumPoint PEN_UP = {NAN, NAN};

static void append(CurveRefiner *refiner, PendulumPoint point)
{
    PendulumPoint *points =
        list_make_room(refiner->points, sizeof *points, refiner->count, &refiner->capacity);
    if (!points) {
        refiner->finished = true;
        return;
    }
    refiner->points = points;
    if (!isnan(point.angle) || (refiner->count > 0 && !isnan(points[refiner->count - 1].angle)))
        points[refiner->count++] = point;
}

static void draw_segment(CurveRefiner *refiner, PendulumPoint from, PendulumPoint to)
{
    if (fabs(to.angle - from.angle) > M_PI) {
        double seam = copysign(M_PI, from.angle);
        double turn = to.angle + 2 * seam - from.angle;
        double share = turn != 0 ? (seam - from.angle) / turn : 0;
        double momentum = from.momentum + share * (to.momentum - from.momentum);
        append(refiner, (PendulumPoint){seam, momentum});
        append(refiner, PEN_UP);
        append(refiner, (PendulumPoint){-seam, momentum});
    }
    append(refiner, to);
    refiner->length += chart_distance(refiner->chart, from, to);
}

void curve_refiner_begin(CurveRefiner *refiner, PendulumPoint origin, CurveNode first)
{
    append(refiner, origin);
    draw_segment(refiner, origin, first.point);
    refiner->nodes[0] = first;
    refiner->node_count = 1;
}

size_t curve_refiner_request(const CurveRefiner *refiner, double *places, size_t limit)
{
    if (refiner->finished)
        return 0;
    size_t room = refiner->node_count < CROWDED ? CROWDED - refiner->node_count : 1;
    if (limit > room)
        limit = room;

    size_t count = 0;
    const CurveNode *nodes = refiner->nodes;
    for (size_t i = 1; i < refiner->node_count && count < limit; i++) {
        if (nodes[i].link == LINK_OPEN)
            places[count++] = (nodes[i - 1].place + nodes[i].place) / 2;
    }
    if (count < limit && refiner->node_count < CROWDED / 4)
        places[count++] = nodes[refiner->node_count - 1].place + PLACE_STEP;
    return count;
}

/* Whether the middle node lies near the chord, and well between its ends: across a break it lies
 * beside one of them. */
static bool is_straight(const CurveRefiner *refiner, const CurveNode *trio)
{
    Offset chord = chart_offset(refiner->chart, trio[0].point, trio[2].point);
    Offset half = chart_offset(refiner->chart, trio[0].point, trio[1].point);
    double length = offset_length(chord);
    if (length <= refiner->tolerance && offset_length(half) <= refiner->tolerance)
        return true;
    double along = (half.x * chord.x + half.y * chord.y) / (length * length);
    double aside = fabs(half.x * chord.y - half.y * chord.x) / length;
    return length <= 2 * MAX_SEGMENT && aside <= refiner->tolerance && fabs(along - 0.5) < 0.15;
}

static void judge_halves(const CurveRefiner *refiner, CurveNode *trio)
{
    bool straight = is_straight(refiner, trio);
    for (int i = 1; i <= 2; i++) {
        bool blank = isnan(trio[i - 1].point.angle) && isnan(trio[i].point.angle);
        bool exhausted = trio[i].place - trio[i - 1].place < refiner->resolution;
        bool tiny =
            chart_distance(refiner->chart, trio[i - 1].point, trio[i].point) <= refiner->tolerance;
        if (straight || tiny)
            trio[i].link = LINK_SMOOTH;
        else
            trio[i].link = blank || exhausted ? LINK_BROKEN : LINK_OPEN;
    }
}

void curve_refiner_supply(CurveRefiner *refiner, double place, PendulumPoint point)
{
    assert(refiner->node_count < CURVE_MAX_NODES && place >= refiner->nodes[0].place);
    CurveNode *nodes = refiner->nodes;
    size_t at = 1;
    while (at < refiner->node_count && nodes[at].place < place)
        at++;
    memmove(&nodes[at + 1], &nodes[at], (refiner->node_count - at) * sizeof *nodes);
    nodes[at] = (CurveNode){place, point, LINK_OPEN};
    refiner->node_count++;
    refiner->evaluations++;
    if (at + 1 < refiner->node_count)
        judge_halves(refiner, &nodes[at - 1]);
}

double curve_refiner_progress(const CurveRefiner *refiner)
{
    double allowed = MIN_EVALUATIONS + EVALUATIONS_PER_LENGTH * refiner->max_length;
    double progress =
        fmax(refiner->length / refiner->max_length, (double)refiner->evaluations / allowed);
    return refiner->finished ? 1 : fmin(progress, 1);
}

void curve_refiner_commit(CurveRefiner *refiner)
{
    CurveNode *nodes = refiner->nodes;
    size_t done = 0;
    while (!refiner->finished && refiner->length < refiner->max_length &&
           done + 1 < refiner->node_count && nodes[done + 1].link != LINK_OPEN) {
        done++;
        if (nodes[done].link == LINK_SMOOTH) {
            draw_segment(refiner, nodes[done - 1].point, nodes[done].point);
        } else {
            append(refiner, PEN_UP);
            append(refiner, nodes[done].point);
        }
    }
    refiner->node_count -= done;
    memmove(nodes, &nodes[done], refiner->node_count * sizeof *nodes);
    refiner->finished = curve_refiner_progress(refiner) >= 1 || nodes[0].place > LAST_PLACE ||
                        refiner->node_count == CURVE_MAX_NODES;
}
