#include "app/ui/views/phase-picture.h"
#include "app/ui/views/coordinate-box.h"
#include "plot/pendulum-paint.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    HEAD_POINTS = 90,    /* of the curve's bold end */
    DRAFT_POINTS = 2500, /* the most that a draft projects on a wall */
    SHADOW_COLOR = 0x7F8FA6,
    KINETIC_COLOR = 0xD55E00,
    POTENTIAL_COLOR = 0x009E73,
    HEAT_COLOR = 0xCC6FA7,
    TOTAL_COLOR = 0x8A8F98,
};

static const double PLOTTED_SECONDS = 10; /* at 1× */
static const double MARGIN = 0.06;        /* above and below the energies, as a share */
static const float HEAD_SIZE = 13;        /* pixels */

typedef struct {
    Painter *painter;
    AxesBox box;
    const DpCoordinate *shown;
    const DpPhasePoint *points;
    size_t count;
} Curve;

enum {
    NO_WALL = -1
};

/* In space, or projected on the wall across an axis. */
static graphene_point3d_t place(const Curve *curve, const DpPhasePoint *point, int wall, double at)
{
    double values[3];
    for (int axis = 0; axis < 3; axis++)
        values[axis] = axis == wall ? at : point->values[curve->shown[axis]];
    return axes_box_place(&curve->box, values);
}

static void paint_threads(const Curve *curve, size_t first, int wall, Color color, float opacity)
{
    double at = wall == NO_WALL ? 0 : axes_box_far_wall(&curve->box, curve->painter, wall);
    g_autoptr(GArray) ends = g_array_sized_new(FALSE, FALSE, sizeof(Speck), 2 * curve->count);
    for (const DpPhasePoint *to = curve->points + first + 1; to < curve->points + curve->count;
         to++) {
        if (isnan(to[-1].time) || isnan(to->time))
            continue;
        const Speck pair[] = {{place(curve, to - 1, wall, at), color},
                              {place(curve, to, wall, at), color}};
        g_array_append_vals(ends, pair, 2);
    }
    painter_threads(curve->painter, ends, opacity);
}

static void paint_lines(const Curve *curve, size_t first, const Stroke *stroke)
{
    g_autofree graphene_point3d_t *path = g_new(graphene_point3d_t, curve->count);
    size_t length = 0;
    for (size_t i = first; i <= curve->count; i++) {
        if (i < curve->count && !isnan(curve->points[i].time)) {
            path[length++] = place(curve, &curve->points[i], NO_WALL, 0);
        } else {
            painter_line(curve->painter, path, length, stroke);
            length = 0;
        }
    }
}

/* The present state, with a thread to its image on each wall. */
static void paint_head(const Curve *curve, const DpPhasePoint *now, Color color)
{
    g_autoptr(GArray) beads = g_array_new(FALSE, FALSE, sizeof(Speck));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(Speck));
    Speck head = {place(curve, now, NO_WALL, 0), color, HEAD_SIZE};
    for (int wall = 0; wall < 3; wall++) {
        double at = axes_box_far_wall(&curve->box, curve->painter, wall);
        const Speck pair[] = {{place(curve, now, wall, at), SHADOW_COLOR, HEAD_SIZE / 2}, head};
        g_array_append_vals(ends, pair, 2);
        g_array_append_val(beads, pair[0]);
    }
    g_array_append_val(beads, head);
    painter_threads(curve->painter, ends, 0.5F);
    painter_beads(curve->painter, beads);
}

void phase_paint(const PhaseHistory *history, const DpCoordinate shown[3], Color color,
                 Painter *painter)
{
    const DpFrame *frame = history->frame;
    g_autoptr(GArray) points =
        dp_phase_curve(&frame->model, history->samples, history->count, shown, 3);
    const Curve curve = {painter, dp_coordinate_box(shown, &frame->model, frame->energy), shown,
                         (const DpPhasePoint *)(gpointer)points->data, points->len};
    axes_box_paint(&curve.box, painter);

    if (curve.count > 0) {
        gboolean hurried = painter_is_draft(painter) && curve.count > DRAFT_POINTS;
        /* The longer the curve, the fainter, so that a tangle stays transparent. */
        float density = 1 / (1 + (float)curve.count / 4000);
        for (int wall = 0; wall < 3; wall++)
            paint_threads(&curve, hurried ? curve.count - DRAFT_POINTS : 0, wall, SHADOW_COLOR,
                          0.42F * density);
        if (hurried)
            paint_threads(&curve, 0, NO_WALL, color, 0.4F + 0.6F * density);
        else
            paint_lines(&curve, 0, &(Stroke){color, 0.35F + 0.55F * density, 1.3F});
        paint_lines(&curve, curve.count - MIN(curve.count, HEAD_POINTS), &(Stroke){color, 1, 2.8F});
    }
    MotionSample now = history->count > 0 ? history->samples[history->count - 1]
                                          : (MotionSample){frame->time, frame->state};
    DpPhasePoint head = dp_phase_point(&frame->model, &now);
    paint_head(&curve, &head, color);
}

/* The time axis moves on by half its length at once, which is easier to read than a scroll. Leaves
 * in `history` the samples that it shows. */
static Graph *time_graph(PhaseHistory *history, const char *label, double low, double high)
{
    double half = PLOTTED_SECONDS * history->frame->pace / 2;
    double now = history->count > 0 ? history->samples[history->count - 1].time : 0;
    double start = fmax(0, floor(now / half) - 1) * half;
    while (history->count > 1 && history->samples[1].time < start) {
        history->samples++;
        history->count--;
    }
    Graph *graph = graph_new("t", label);
    graph->limits =
        (Viewport){.x_min = start, .x_max = start + 2 * half, .y_min = low, .y_max = high};
    return graph;
}

Graph *phase_graph_angles(const PhaseHistory *history, gboolean in_degrees)
{
    static const Color colors[] = {COLOR_UPPER_BOB, COLOR_LOWER_BOB};
    const DpFrame *frame = history->frame;
    double unit = in_degrees ? 180 / G_PI : 1;
    double extent = unit * fmax(dp_coordinate_extent(DP_THETA1, &frame->model, frame->energy),
                                dp_coordinate_extent(DP_THETA2, &frame->model, frame->energy));
    PhaseHistory recent = *history;
    Graph *graph =
        time_graph(&recent, in_degrees ? _("Angle (°)") : _("Angle (rad)"), -extent, extent);
    for (DpCoordinate angle = DP_THETA1; angle <= DP_THETA2; angle++) {
        g_autoptr(GArray) curve =
            dp_phase_curve(&frame->model, recent.samples, recent.count, &angle, 1);
        g_autofree GraphPoint *points = g_new(GraphPoint, curve->len);
        for (guint i = 0; i < curve->len; i++) {
            const DpPhasePoint *point = &g_array_index(curve, DpPhasePoint, i);
            points[i] = (GraphPoint){point->time, unit * point->values[angle]};
        }
        graph_add_curve(graph, dp_coordinate_name(angle), colors[angle], GRAPH_LINE, points,
                        curve->len);
    }
    return graph;
}

Graph *phase_graph_energies(const PhaseHistory *history)
{
    const DpFrame *frame = history->frame;
    double extent = frame->energy > 0 ? frame->energy : 1;
    PhaseHistory recent = *history;
    Graph *graph = time_graph(&recent, _("Energy"), -MARGIN * extent, (1 + MARGIN) * extent);

    g_autofree GraphPoint *kinetic = g_new(GraphPoint, recent.count);
    g_autofree GraphPoint *potential = g_new(GraphPoint, recent.count);
    g_autofree GraphPoint *heat = g_new(GraphPoint, recent.count);
    g_autofree GraphPoint *total = g_new(GraphPoint, recent.count);
    for (size_t i = 0; i < recent.count; i++) {
        const MotionSample *sample = &recent.samples[i];
        const PendulumState still = {sample->state.theta1, sample->state.theta2};
        total[i] = (GraphPoint){sample->time, model_energy(&frame->model, &sample->state)};
        potential[i] = (GraphPoint){sample->time, model_energy(&frame->model, &still)};
        kinetic[i] = (GraphPoint){sample->time, total[i].y - potential[i].y};
        heat[i] = (GraphPoint){sample->time, sample->heat};
        total[i].y += sample->heat;
    }
    graph_add_curve(graph, _("kinetic"), KINETIC_COLOR, GRAPH_LINE, kinetic, recent.count);
    graph_add_curve(graph, _("potential"), POTENTIAL_COLOR, GRAPH_LINE, potential, recent.count);
    if (model_has_friction(&frame->model))
        graph_add_curve(graph, _("heat"), HEAT_COLOR, GRAPH_LINE, heat, recent.count);
    graph_add_curve(graph, _("total"), TOTAL_COLOR, GRAPH_LINE, total, recent.count);
    return graph;
}
