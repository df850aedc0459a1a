#include "tasks/fit/comparison.h"

#include "base/series.h"
#include "plot/pendulum-paint.h"
#include "store/tables/table.h"
#include "tasks/fit/ratios.h"

#include <glib/gi18n.h>

enum {
    BLOCK = 256, /* samples that are integrated at once */
    ENERGY_COLOR = 0x009E73,
    RUNS = 2000,        /* into which a long curve is thinned */
    PARTED_SAMPLES = 3, /* in a row, so that a stray does not end a prediction */
};

static const double SCALES_PAST_PARTING = 20, LONGEST_FRAME = 150; /* in time scales */
static const char *const ARM_NAMES[] = {"θ1", "θ2"};

static double angle_of(const PendulumState *state, int arm)
{
    return arm ? state->theta2 : state->theta1;
}

double prediction_tolerance(const Measurement *measurement)
{
    return fmin(10 * G_PI / 180, measurement->amplitude / 5);
}

static guint find_start(const Fit *fit, double time)
{
    guint first = measurement_find(fit->measurement, time);
    while (first + 1 < fit->measurement->count && isnan(fit->states[first].theta1))
        first++;
    while (isnan(fit->states[first].theta1)) {
        g_assert(first > 0);
        first--;
    }
    return first;
}

/* Returns how many of the next samples of the trial it has reached. */
static guint predict_block(Prediction *prediction, const Measurement *measurement, Motion *motion)
{
    const MeasuredSample *start = &measurement->samples[prediction->first];
    double times[BLOCK];
    PendulumState states[BLOCK];
    guint count = 0;
    for (guint i = prediction->states->len;
         count < BLOCK && prediction->first + i < measurement->count &&
         (i == 0 || !start[i].begins_trial);
         i++)
        times[count++] = start[i].time - start->time;
    if (count == 0)
        return 0;

    MotionRun run = motion_run_default(motion);
    run.until = times[count - 1];
    run.steps = 1000000; /* a gap of hours is not worth crossing */
    run.patience = INFINITY;
    run.times = times;
    run.states = states;
    run.state_count = count;
    motion_advance(&run, 1);
    g_array_append_vals(prediction->states, states, run.states_found);
    return run.states_found == count ? count : 0;
}

Prediction *prediction_new(const Fit *fit, double time)
{
    const Measurement *measurement = fit->measurement;
    Prediction *prediction = g_new0(Prediction, 1);
    prediction->first = find_start(fit, time);
    prediction->states = g_array_new(FALSE, FALSE, sizeof(PendulumState));
    g_autoptr(Motion) motion =
        motion_new(&fit->model, &(PendulumIntegrator){0}, &fit->states[prediction->first], NULL);

    const MeasuredSample *start = &measurement->samples[prediction->first];
    for (guint i = 0, apart = 0;
         i < prediction->states->len || (motion && predict_block(prediction, measurement, motion));
         i++) {
        const PendulumState *state = &g_array_index(prediction->states, PendulumState, i);
        double elapsed = start[i].time - start->time;
        double miss = fmax(fabs(pendulum_wrap_angle(state->theta1 - start[i].angle[0])),
                           fabs(pendulum_wrap_angle(state->theta2 - start[i].angle[1])));
        apart = miss > prediction_tolerance(measurement) ? apart + 1 : 0;
        prediction->parts |= apart >= PARTED_SAMPLES;
        if (!prediction->parts && apart == 0)
            prediction->keeps_up = elapsed;
        if (prediction->parts &&
            elapsed > prediction->keeps_up + SCALES_PAST_PARTING * measurement->time_scale) {
            g_array_set_size(prediction->states, i);
            break;
        }
    }
    return prediction;
}

void prediction_free(Prediction *prediction)
{
    g_array_unref(prediction->states);
    g_free(prediction);
}

GArray *comparison_find_crossings(const Fit *fit, PendulumSection section)
{
    const Measurement *measurement = fit->measurement;
    GArray *crossings = g_array_new(FALSE, FALSE, sizeof(MeasuredCrossing));
    Model model = fit->model;
    model.section = section;
    int arm = section == PENDULUM_SECTION_THETA2;
    for (guint i = 1; i < measurement->count; i++) {
        const PendulumState *before = &fit->states[i - 1];
        double from = angle_of(before, arm), to = angle_of(before + 1, arm);
        if (!(from < 0 && to >= 0 && to - from < G_PI) || measurement_has_gap(measurement, i))
            continue;
        g_autoptr(Motion) motion = motion_new(&model, &(PendulumIntegrator){0}, before, NULL);
        if (!motion)
            continue;
        PendulumCrossing crossing;
        MotionRun run = motion_run_default(motion);
        run.crossings = &crossing;
        run.capacity = 1;
        /* The next sample may belong to the next piece, which is a little ahead. */
        run.until = 2 * (measurement->samples[i].time - measurement->samples[i - 1].time);
        motion_advance(&run, 1);
        if (run.found == 0)
            continue;
        MeasuredCrossing found = {measurement->samples[i - 1].time + crossing.time,
                                  model_energy(&model, &motion_now(motion)->state),
                                  {crossing.angle, crossing.momentum}};
        g_array_append_val(crossings, found);
    }
    return crossings;
}

/* Graphs */

/* Lifts the pen at a gap, and where an angle wraps. */
static void add_point(GArray *points, const Measurement *measurement, guint sample, double value,
                      double jump)
{
    GraphPoint point = {measurement->samples[sample].time, value};
    if (points->len > 0 &&
        (measurement_has_gap(measurement, sample) ||
         fabs(value - g_array_index(points, GraphPoint, points->len - 1).y) > jump))
        g_array_append_val(points, ((GraphPoint){NAN, NAN}));
    g_array_append_val(points, point);
}

/* Keeps the lowest and the highest point of each run, and a break if it has one. */
static void thin(GArray *points)
{
    GraphPoint *all = (GraphPoint *)(gpointer)points->data;
    guint run = points->len / RUNS + 1, kept = 0;
    if (run <= 3)
        return;
    for (guint first = 0; first < points->len; first += run) {
        guint low = first, high = first;
        gboolean breaks = FALSE;
        for (guint i = first; i < MIN(first + run, points->len); i++) {
            breaks |= isnan(all[i].y);
            low = all[i].y < all[low].y || isnan(all[low].y) ? i : low;
            high = all[i].y > all[high].y || isnan(all[high].y) ? i : high;
        }
        GraphPoint earlier = all[MIN(low, high)], later = all[MAX(low, high)];
        all[kept++] = earlier;
        if (breaks)
            all[kept++] = (GraphPoint){NAN, NAN};
        all[kept++] = later;
    }
    g_array_set_size(points, kept);
}

static void add_curve(Graph *graph, const char *name, Color color, GraphStyle style, GArray *points)
{
    thin(points);
    graph_add_curve(graph, name, color, style, (GraphPoint *)(gpointer)points->data, points->len);
    g_array_set_size(points, 0);
}

static Graph *new_graph(const char *label, PlotUnit unit)
{
    Graph *graph = graph_new("t", label);
    graph->x_unit = PLOT_UNIT_TIME;
    graph->y_unit = unit;
    graph->si = TRUE;
    return graph;
}

Graph *comparison_graph_angles_between(const Measurement *measurement, const Prediction *prediction,
                                       double from, double to, gboolean in_degrees)
{
    guint first = measurement_find(measurement, from);
    guint end = MIN(measurement_find(measurement, to) + 2, measurement->count);
    Graph *graph = in_degrees ? new_graph(_("Angle (°)"), PLOT_UNIT_NONE)
                              : new_graph(_("Angle"), PLOT_UNIT_ANGLE);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(GraphPoint));
    double unit = in_degrees ? 180 / G_PI : 1;
    for (int arm = 0; arm < 2; arm++) {
        for (guint i = first; i < end; i++)
            add_point(points, measurement, i, unit * measurement->samples[i].angle[arm],
                      unit * G_PI);
        add_curve(graph, ARM_NAMES[arm], BOB_COLORS[arm], GRAPH_LINE, points);
    }
    for (int arm = 0; arm < 2 && prediction; arm++) {
        for (guint i = MAX(first, prediction->first) - prediction->first;
             i < prediction->states->len && prediction->first + i < end; i++)
            add_point(points, measurement, prediction->first + i,
                      unit * angle_of(&g_array_index(prediction->states, PendulumState, i), arm),
                      unit * G_PI);
        add_curve(graph, arm ? NULL : _("model"), COLOR_MODEL, GRAPH_DASHED, points);
    }
    graph->limits.x_min = from;
    graph->limits.x_max = to;
    return graph;
}

Graph *comparison_graph_angles(const Measurement *measurement, const Prediction *prediction,
                               gboolean in_degrees)
{
    const MeasuredSample *start = measurement->samples;
    double end = start[measurement->count - 1].time;
    if (prediction && prediction->states->len >= 2) {
        start += prediction->first;
        end = fmin(start[prediction->states->len - 1].time,
                   start->time + LONGEST_FRAME * measurement->time_scale);
    }
    return comparison_graph_angles_between(measurement, prediction, start->time, end, in_degrees);
}

Graph *comparison_graph_residuals(const Fit *fit)
{
    Graph *graph = new_graph(_("Residual"), PLOT_UNIT_ANGLE);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(GraphPoint));
    /* The upper arm leads the legend, and its smaller residuals lie on top. */
    add_curve(graph, ARM_NAMES[0], BOB_COLORS[0], GRAPH_LINE, points);
    for (int arm = 1; arm >= 0; arm--) {
        for (guint i = 0; i < fit->measurement->count; i++)
            add_point(points, fit->measurement, i, fit->residuals[i][arm], INFINITY);
        add_curve(graph, ARM_NAMES[arm], BOB_COLORS[arm], GRAPH_LINE, points);
    }
    return graph;
}

/* The masses are not known, so the energy is given in terms of one that the pendulum sets. */
static double relative_energy(const Fit *fit, guint sample)
{
    return isnan(fit->states[sample].theta1) ? NAN
                                             : model_energy(&fit->model, &fit->states[sample]) /
                                                   model_upright_energy(&fit->model);
}

Graph *comparison_graph_energy(const Fit *fit)
{
    Graph *graph = new_graph(_("E / E upright"), PLOT_UNIT_NONE);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(GraphPoint));
    for (guint i = 0; i < fit->measurement->count; i++)
        add_point(points, fit->measurement, i, relative_energy(fit, i), INFINITY);
    add_curve(graph, NULL, ENERGY_COLOR, GRAPH_LINE, points);
    graph->limits.y_max = 1.05 * graph_fit(graph).y_max; /* room above a constant energy */
    graph->limits.y_min = 0;
    return graph;
}

/* Tables */

static gboolean add_row(Table *table, const char *name, Fitted fitted, GError **error)
{
    const Cell cells[] = {{.text = name}, {.real = fitted.value}, {.real = fitted.uncertainty}};
    return table_add_row(table, 0, cells, error);
}

gboolean fit_table_write(const char *path, const Fit *fit, const Prediction *prediction,
                         GError **error)
{
    static const Column COLUMNS[] = {
        {"parameter", COLUMN_TEXT, 16}, {"value", COLUMN_REAL}, {"uncertainty", COLUMN_REAL}};
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    for (int i = 0; table && i < RATIO_COUNT; i++) {
        if (!add_row(table, RATIO_NAMES[i], fit->ratios[i], error))
            return FALSE;
    }
    return table && add_row(table, "length1", fit->length1, error) &&
           add_row(table, "rms", (Fitted){fit->rms, NAN}, error) &&
           add_row(table, "samples", (Fitted){fit->used, NAN}, error) &&
           add_row(table, "keeps_up", (Fitted){prediction->keeps_up, NAN}, error) &&
           table_finish(table, error);
}

gboolean comparison_table_write(const char *path, const Measurement *measurement, const Fit *fit,
                                const Prediction *prediction, GError **error)
{
    static const Column COLUMNS[] = {
        {"t", COLUMN_REAL},         {"theta1", COLUMN_REAL}, {"theta2", COLUMN_REAL},
        {"model1", COLUMN_REAL},    {"model2", COLUMN_REAL}, {"residual1", COLUMN_REAL},
        {"residual2", COLUMN_REAL}, {"energy", COLUMN_REAL},
    };
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < measurement->count; i++) {
        const MeasuredSample *sample = &measurement->samples[i];
        PendulumState predicted = {NAN, NAN};
        if (prediction && i >= prediction->first && i - prediction->first < prediction->states->len)
            predicted = g_array_index(prediction->states, PendulumState, i - prediction->first);
        const Cell cells[] = {{.real = sample->time},
                              {.real = sample->angle[0]},
                              {.real = sample->angle[1]},
                              {.real = predicted.theta1},
                              {.real = predicted.theta2},
                              {.real = fit ? fit->residuals[i][0] : NAN},
                              {.real = fit ? fit->residuals[i][1] : NAN},
                              {.real = fit ? relative_energy(fit, i) : NAN}};
        done = table_add_row(table, 0, cells, error);
    }
    return done && table_finish(table, error);
}
