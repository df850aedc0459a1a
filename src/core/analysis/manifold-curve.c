#include "core/analysis/manifold-curve.h"
#include "core/analysis/list.h"

#include <string.h>

enum {
    /* Nodes ahead of the polyline beyond which only the nearest open stretch is refined. That
     * leaves room for bisecting it down to the resolution. */
    CROWDED = CURVE_MAX_NODES - 64,
};

static const double MAX_SEGMENT = 0.02;
static const double PLACE_STRIDE = 0.25, LAST_PLACE = 25;
/* A curve that breaks without end would otherwise never reach its length. */
static const double EVALUATIONS_PER_LENGTH = 5000, MIN_EVALUATIONS = 500;

static const PendulumPoint PEN_UP = {NAN, NAN};

static void append(CurveRefiner *strand, PendulumPoint point)
{
    PendulumPoint *points =
        list_make_room(strand->points, sizeof *points, strand->count, &strand->capacity);
    if (!points) {
        strand->finished = true;
        return;
    }
    strand->points = points;
    if (!isnan(point.angle) || (strand->count > 0 && !isnan(points[strand->count - 1].angle)))
        points[strand->count++] = point;
}

static void draw_segment(CurveRefiner *strand, PendulumPoint from, PendulumPoint to)
{
    if (fabs(to.angle - from.angle) > M_PI) {
        double seam = copysign(M_PI, from.angle);
        double turn = to.angle + 2 * seam - from.angle;
        double share = turn != 0 ? (seam - from.angle) / turn : 0;
        double momentum = from.momentum + share * (to.momentum - from.momentum);
        append(strand, (PendulumPoint){seam, momentum});
        append(strand, PEN_UP);
        append(strand, (PendulumPoint){-seam, momentum});
    }
    append(strand, to);
    strand->length += chart_distance(strand->chart, from, to);
}

void curve_refiner_begin(CurveRefiner *strand, PendulumPoint origin, CurveNode first)
{
    append(strand, origin);
    draw_segment(strand, origin, first.point);
    strand->nodes[0] = first;
    strand->node_count = 1;
}

size_t curve_refiner_request(const CurveRefiner *strand, double *places, size_t limit)
{
    if (strand->finished)
        return 0;
    size_t room = strand->node_count < CROWDED ? CROWDED - strand->node_count : 1;
    if (limit > room)
        limit = room;

    size_t count = 0;
    const CurveNode *nodes = strand->nodes;
    for (size_t i = 1; i < strand->node_count && count < limit; i++) {
        if (nodes[i].link == LINK_OPEN)
            places[count++] = (nodes[i - 1].place + nodes[i].place) / 2;
    }
    if (count < limit && strand->node_count < CROWDED / 4)
        places[count++] = nodes[strand->node_count - 1].place + PLACE_STRIDE;
    return count;
}

/* Whether the middle node lies near the chord, and well between its ends: across a break it lies
 * beside one of them. */
static bool is_straight(const CurveRefiner *strand, const CurveNode *trio)
{
    Offset chord = chart_offset(strand->chart, trio[0].point, trio[2].point);
    Offset half = chart_offset(strand->chart, trio[0].point, trio[1].point);
    double length = offset_length(chord);
    if (length <= strand->tolerance && offset_length(half) <= strand->tolerance)
        return true;
    double along = (half.x * chord.x + half.y * chord.y) / (length * length);
    double aside = fabs(half.x * chord.y - half.y * chord.x) / length;
    return length <= 2 * MAX_SEGMENT && aside <= strand->tolerance && fabs(along - 0.5) < 0.15;
}

static void judge_halves(const CurveRefiner *strand, CurveNode *trio)
{
    bool straight = is_straight(strand, trio);
    for (int i = 1; i <= 2; i++) {
        bool blank = isnan(trio[i - 1].point.angle) && isnan(trio[i].point.angle);
        bool exhausted = trio[i].place - trio[i - 1].place < strand->resolution;
        bool tiny =
            chart_distance(strand->chart, trio[i - 1].point, trio[i].point) <= strand->tolerance;
        if (straight || tiny)
            trio[i].link = LINK_SMOOTH;
        else
            trio[i].link = blank || exhausted ? LINK_BROKEN : LINK_OPEN;
    }
}

void curve_refiner_supply(CurveRefiner *strand, double place, PendulumPoint point)
{
    CurveNode *nodes = strand->nodes;
    size_t at = 1;
    while (at < strand->node_count && nodes[at].place < place)
        at++;
    memmove(&nodes[at + 1], &nodes[at], (strand->node_count - at) * sizeof *nodes);
    nodes[at] = (CurveNode){place, point, LINK_OPEN};
    strand->node_count++;
    strand->evaluations++;
    if (at + 1 < strand->node_count)
        judge_halves(strand, &nodes[at - 1]);
}

double curve_refiner_progress(const CurveRefiner *strand)
{
    double allowed = MIN_EVALUATIONS + EVALUATIONS_PER_LENGTH * strand->max_length;
    double progress =
        fmax(strand->length / strand->max_length, (double)strand->evaluations / allowed);
    return strand->finished ? 1 : fmin(progress, 1);
}

void curve_refiner_commit(CurveRefiner *strand)
{
    CurveNode *nodes = strand->nodes;
    size_t done = 0;
    while (!strand->finished && strand->length < strand->max_length &&
           done + 1 < strand->node_count && nodes[done + 1].link != LINK_OPEN) {
        done++;
        if (nodes[done].link == LINK_SMOOTH) {
            draw_segment(strand, nodes[done - 1].point, nodes[done].point);
        } else {
            append(strand, PEN_UP);
            append(strand, nodes[done].point);
        }
    }
    strand->node_count -= done;
    memmove(nodes, &nodes[done], strand->node_count * sizeof *nodes);
    strand->finished = curve_refiner_progress(strand) >= 1 || nodes[0].place > LAST_PLACE ||
                       strand->node_count == CURVE_MAX_NODES;
}
