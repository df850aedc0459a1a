#include "tasks/motion/time-plots.h"
#include "plot/pendulum-paint.h"
#include "plot/scene.h"

#include <glib/gi18n.h>
#include <math.h>

typedef enum {
    KINETIC,
    POTENTIAL,
    HEAT,
    TOTAL,
    ENERGY_COUNT
} EnergyKind;

static const struct {
    const char *name;
    Color color;
} ENERGIES[] = {
    {N_("kinetic"), 0xD55E00},
    {N_("potential"), 0x009E73},
    {N_("heat"), 0xCC6FA7},
    {N_("total"), 0x8A8F98},
};

static const double MARGIN = 0.06; /* above and below the energies, as a share */

static const double SAMPLES_PER_SECOND = 100; /* at 1× */
static const double FEWEST_SAMPLES = 1000, MOST_SAMPLES = 50000;

Sampler time_plot_sampler(Motion *const *motion, double from, double to)
{
    double seconds = (to - from) / motion_pace(motion_model(*motion), motion_energy(*motion));
    Sampler sampler = sampler_default(motion, 1, from, to - from, to);
    sampler.divisor = CLAMP(ceil(seconds * SAMPLES_PER_SECOND), FEWEST_SAMPLES, MOST_SAMPLES);
    return sampler;
}

GArray *time_plot_sample(Motion *motion, OrbitLoop loop, double from, double to,
                         const Monitor *monitor, GError **error)
{
    Sampler sampler = time_plot_sampler(&motion, from, to);
    sampler.loop = loop;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(MotionSample));
    while (sampler_is_unfinished(&sampler)) {
        if (!monitor_progress(monitor, motion_now(motion)->time / to, error))
            return NULL;
        if (sampler_next(&sampler, 0)) {
            MotionSample sample = motion_sample(motion);
            g_array_append_val(samples, sample);
        }
    }
    return g_steal_pointer(&samples);
}

static gboolean is_simple(const TimePlot *plot)
{
    return plot->kind == &MOTION_SIMPLE;
}

static void find_energies(const TimePlot *plot, const MotionSample *sample,
                          double energies[ENERGY_COUNT])
{
    const Model *model = &plot->model;
    const PendulumState *state = &sample->state;
    if (is_simple(plot)) {
        energies[KINETIC] = model->mass1 * pow(model->length1 * state->omega1, 2) / 2;
        energies[POTENTIAL] =
            2 * model->mass1 * model->gravity * model->length1 * pow(sin(state->theta1 / 2), 2);
    } else {
        energies[POTENTIAL] = model_energy(model, &(PendulumState){state->theta1, state->theta2});
        energies[KINETIC] = model_energy(model, state) - energies[POTENTIAL];
    }
    energies[HEAT] = sample->heat;
    energies[TOTAL] = energies[KINETIC] + energies[POTENTIAL] + energies[HEAT];
}

static Graph *new_graph(const TimePlot *plot, const char *label, PlotUnit unit, double low,
                        double high)
{
    Graph *graph = graph_new("t", label);
    graph->title = is_simple(plot) ? plot_title_of_simple(plot->model.length1, plot->model.gravity)
                                   : plot_title(&plot->model, plot->energy, NULL);
    graph->x_unit = PLOT_UNIT_TIME;
    graph->y_unit = unit;
    graph->limits = (Viewport){plot->from, plot->to, low, high};
    return graph;
}

Graph *time_graph_place(const TimePlot *plot)
{
    static const char *const NAMES[] = {"x2", "y2", "z2"};
    Graph *graph = new_graph(plot, _("Place"), PLOT_UNIT_LENGTH, NAN, NAN);
    g_autofree GraphPoint *points = g_new(GraphPoint, plot->count);
    for (guint axis = 0; axis < G_N_ELEMENTS(NAMES); axis++) {
        for (size_t i = 0; i < plot->count; i++)
            points[i] =
                (GraphPoint){plot->samples[i].time, plot->samples[i].bobs.position[1][axis]};
        graph_add_curve(graph, NAMES[axis], color_from_palette(axis), GRAPH_LINE, points,
                        plot->count);
    }
    return graph;
}

Graph *time_graph_angles(const TimePlot *plot, gboolean in_degrees)
{
    double unit = in_degrees ? 180 / G_PI : 1;
    double extent =
        is_simple(plot)
            ? NAN
            : unit * fmax(coordinate_extent(COORDINATE_THETA1, &plot->model, plot->energy),
                          coordinate_extent(COORDINATE_THETA2, &plot->model, plot->energy));
    Graph *graph = new_graph(plot,
                             in_degrees        ? _("Angle (°)")
                             : is_simple(plot) ? "θ"
                                               : _("Angle"),
                             in_degrees ? PLOT_UNIT_NONE : PLOT_UNIT_ANGLE, -extent, extent);
    for (Coordinate angle = COORDINATE_THETA1; angle <= COORDINATE_THETA2; angle++) {
        g_autoptr(GArray) curve = phase_curve(&plot->model, plot->samples, plot->count, &angle, 1);
        g_autofree GraphPoint *points = g_new(GraphPoint, curve->len);
        for (guint i = 0; i < curve->len; i++) {
            const PhasePoint *point = &g_array_index(curve, PhasePoint, i);
            points[i] = (GraphPoint){point->time, unit * point->values[angle]};
        }
        graph_add_curve(graph, is_simple(plot) ? NULL : coordinate_name(angle), BOB_COLORS[angle],
                        GRAPH_LINE, points, curve->len);
        if (is_simple(plot))
            break;
    }
    return graph;
}

Graph *time_graph_energies(const TimePlot *plot)
{
    double extent = plot->energy > 0 ? plot->energy : 1;
    Graph *graph =
        new_graph(plot, _("Energy"), PLOT_UNIT_ENERGY, -MARGIN * extent, (1 + MARGIN) * extent);
    g_autofree GraphPoint *points = g_new(GraphPoint, ENERGY_COUNT * plot->count + 1);
    for (size_t i = 0; i < plot->count; i++) {
        double energies[ENERGY_COUNT];
        find_energies(plot, &plot->samples[i], energies);
        for (EnergyKind kind = 0; kind < ENERGY_COUNT; kind++)
            points[kind * plot->count + i] = (GraphPoint){plot->samples[i].time, energies[kind]};
    }
    for (EnergyKind kind = 0; kind < ENERGY_COUNT; kind++) {
        if (kind != HEAT || model_has_friction(&plot->model))
            graph_add_curve(graph, _(ENERGIES[kind].name), ENERGIES[kind].color, GRAPH_LINE,
                            points + kind * plot->count, plot->count);
    }
    return graph;
}

Table *time_table_open(const char *path, const TimePlot *plot, GError **error)
{
    Column columns[3 + ENERGY_COUNT] = {{"t", COLUMN_REAL},
                                        {is_simple(plot) ? "theta" : "theta1", COLUMN_REAL},
                                        {"theta2", COLUMN_REAL}};
    size_t count = 1 + (size_t)plot->kind->rods;
    for (EnergyKind kind = 0; kind < ENERGY_COUNT; kind++)
        columns[count++] = (Column){ENERGIES[kind].name, COLUMN_REAL};
    return table_open(path, columns, count, error);
}

gboolean time_table_add(Table *table, const TimePlot *plot, const MotionSample *sample,
                        GError **error)
{
    Cell cells[3 + ENERGY_COUNT] = {{.real = sample->time},
                                    {.real = pendulum_wrap_angle(sample->state.theta1)},
                                    {.real = pendulum_wrap_angle(sample->state.theta2)}};
    double energies[ENERGY_COUNT];
    find_energies(plot, sample, energies);
    for (int kind = 0; kind < ENERGY_COUNT; kind++)
        cells[1 + plot->kind->rods + kind].real = energies[kind];
    return table_add_row(table, 0, cells, error);
}

gboolean time_table_write(const char *path, const TimePlot *plot, GError **error)
{
    g_autoptr(Table) table = time_table_open(path, plot, error);
    gboolean done = table != NULL;
    for (size_t i = 0; done && i < plot->count; i++)
        done = time_table_add(table, plot, &plot->samples[i], error);
    return done && table_finish(table, error);
}
