#include "plot/branch-graph.h"

#include <math.h>

static const double TRACE_LIMIT = 5;
/* rad. A point that moves more in one step has come round ±π, or is another crossing. */
static const double MAX_JUMP = 0.5;
/* Points on the seam at ±π would otherwise flicker between its sides. */
static const double SEAM = 1e-7;
static const Color GUIDE_COLOR = 0x8C8E94;
static const GraphPoint BREAK = {NAN, NAN};

ValueRange branch_values(const BranchStep *steps, size_t count)
{
    ValueRange values = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        values = (ValueRange){fmin(values.low, steps[i].value), fmax(values.high, steps[i].value)};
    return values;
}

static gboolean is_wide(ValueRange values)
{
    return values.low > 0 && values.high > 20 * values.low;
}

void branch_graph_show_only(Graph *graph, ValueRange values)
{
    graph->limits.x_min = values.low;
    graph->limits.x_max = values.high;
    graph->x_logarithmic = is_wide(values);
}

Graph *branch_graph_new(const Model *model, const char *x_label, BranchQuantity quantity,
                        ValueRange values)
{
    static const char *const LABELS[][2] = {{"θ1", "θ2"}, {"L1", "L2"}, {"trace", "trace"}};
    Graph *graph = graph_new(x_label, LABELS[quantity][model->section == PENDULUM_SECTION_THETA1]);
    graph->y_unit = (PlotUnit[]){PLOT_UNIT_ANGLE, PLOT_UNIT_MOMENTUM, PLOT_UNIT_NONE}[quantity];
    graph->x_logarithmic = is_wide(values);
    if (quantity == BRANCH_TRACE) {
        const GraphPoint band[] = {
            {values.low, 2}, {values.high, 2}, BREAK, {values.low, -2}, {values.high, -2}};
        graph_add_curve(graph, NULL, GUIDE_COLOR, GRAPH_GUIDE, band, G_N_ELEMENTS(band));
        graph->limits.y_min = -TRACE_LIMIT;
        graph->limits.y_max = TRACE_LIMIT;
    }
    return graph;
}

int branch_quantity_count(BranchQuantity quantity, const Orbit *orbit)
{
    return quantity == BRANCH_TRACE ? 1 : orbit->period;
}

/* Where the trace is 2 a point is less well defined, and its error must not pass for an angle. */
static double angle_of(const Orbit *orbit, int index)
{
    double angle = orbit->points[index].angle;
    double noise = fabs(orbit->trace - 2) < 1e-6 ? 100 * SEAM : SEAM / 100;
    return angle < SEAM - G_PI ? G_PI : fabs(angle) < noise ? 0 : angle;
}

double branch_quantity_value(BranchQuantity quantity, const Orbit *orbit, int curve)
{
    if (quantity == BRANCH_TRACE)
        return orbit->trace;
    return quantity == BRANCH_ANGLE ? angle_of(orbit, curve) : orbit->points[curve].momentum;
}

/* The region's edge adds and drops crossings, and then the points are matched by their angles. */
double branch_quantity_before(BranchQuantity quantity, const Orbit *before, const Orbit *orbit,
                              int curve)
{
    gboolean doubles = orbit->duration > 1.5 * before->duration;
    if (quantity == BRANCH_TRACE)
        return doubles ? 2 : before->trace;

    double angle = angle_of(orbit, curve);
    int match = curve % before->period;
    if (orbit->period != (doubles ? 2 : 1) * before->period) {
        double size = fabs(orbit->points[curve].momentum), least = INFINITY;
        for (int k = 0; k < before->period; k++) {
            double distance =
                hypot(angle_of(before, k) - angle,
                      (before->points[k].momentum - orbit->points[curve].momentum) / size);
            match = distance < least ? k : match;
            least = fmin(least, distance);
        }
        if (least > MAX_JUMP / 2)
            return NAN;
    }
    return fabs(angle_of(before, match) - angle) > MAX_JUMP
               ? NAN
               : branch_quantity_value(quantity, before, match);
}

static void add_segment(GArray *line, GraphPoint from, GraphPoint to)
{
    const GraphPoint *last = line->len ? &g_array_index(line, GraphPoint, line->len - 1) : &BREAK;
    if (last->x != from.x || last->y != from.y)
        g_array_append_vals(line, (GraphPoint[]){BREAK, from}, 2);
    g_array_append_val(line, to);
}

/* At an event the trace is ±2 only to rounding, so the step's other end decides. */
static gboolean is_stable_between(const Orbit *a, const Orbit *b)
{
    return fabs(a->trace) + fabs(b->trace) <= 4;
}

void branch_graph_add(Graph *graph, const BranchStep *steps, size_t count, BranchQuantity quantity,
                      Color color)
{
    static const GraphStyle STYLES[] = {GRAPH_DASHED, GRAPH_LINE, GRAPH_DOTS};
    GArray *lines[G_N_ELEMENTS(STYLES)];
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++)
        lines[i] = g_array_new(FALSE, FALSE, sizeof(GraphPoint));

    int curves = 0;
    for (size_t i = 0; i < count; i++)
        curves = MAX(curves, branch_quantity_count(quantity, steps[i].orbit));
    for (int curve = 0; curve < curves; curve++) {
        for (size_t i = 0; i < count; i++) {
            const Orbit *orbit = steps[i].orbit, *before = steps[i ? i - 1 : 0].orbit;
            if (curve >= branch_quantity_count(quantity, orbit))
                continue;
            GraphPoint to = {steps[i].value, branch_quantity_value(quantity, orbit, curve)};
            double from = i ? branch_quantity_before(quantity, before, orbit, curve) : NAN;
            if (!isnan(from))
                add_segment(lines[is_stable_between(before, orbit)],
                            (GraphPoint){steps[i - 1].value, from}, to);
            if (steps[i].event)
                g_array_append_val(lines[2], to);
        }
    }

    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++) {
        if (lines[i]->len > 0)
            graph_add_curve(graph, NULL, color, STYLES[i], (GraphPoint *)(gpointer)lines[i]->data,
                            lines[i]->len);
        g_array_unref(lines[i]);
    }
}
