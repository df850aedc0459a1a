#include "tasks/motion/ensemble.h"
#include "base/shared.h"
#include "plot/color-scale.h"
#include "store/tables/table.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SAMPLES_PER_SECOND = 15, /* at 1× */
    SLICES_PER_TASK = 5,
    POOLED_COLOR = 0x9350D8,
    MOST_NAMED_CURVES = 5,
};

static const double SLICE = 0.003; /* seconds */
/* A second at 1× shows about so many of a pendulum's own units of time. */
static const double UNITS_PER_SECOND = 3;
static const double GREATEST_SEPARATION = 30; /* a little more than two states can have */

/* From blue through purple and red to amber, all of which show on light and on dark. */
static Color color_along(double share)
{
    static const Color stops[] = {0x19B5C9, 0x2F6FE0, 0x9350D8, 0xE5447F, 0xF5A800};
    const size_t last = G_N_ELEMENTS(stops) - 1;
    size_t stop = MIN((size_t)(share * last), last - 1);
    return color_mix(stops[stop], stops[stop + 1], share * last - (double)stop);
}

PendulumState copies_start(const Copies *copies, guint index)
{
    double share = (double)index / (copies->count - 1);
    PendulumState start = copies->start;
    if (index > 0 && copies->width > 0) {
        start.theta1 += (share - 0.5) * copies->width;
        /* Steps of the golden ratio cover it evenly, however many they are. */
        start.theta2 += (fmod(index * (sqrt(5) - 1) / 2, 1) - 0.5) * copies->height;
    } else if (index > 0) {
        start.theta1 += share * copies->difference;
    }
    return start;
}

Color copies_color(const Copies *copies, guint index)
{
    return color_along(index > 0           ? (double)index / (copies->count - 1)
                       : copies->width > 0 ? 0.5
                                           : 0);
}

double copies_spread(const Copies *copies)
{
    return copies->width > 0 ? hypot(copies->width, copies->height) / 2 : copies->difference;
}

gboolean ensemble_has_diverged(const Ensemble *self, guint member)
{
    return motion_now(self->members->pdata[member])->time < self->time;
}

static double separation_of(const Ensemble *self, guint member)
{
    if (ensemble_has_diverged(self, 0) || ensemble_has_diverged(self, member))
        return NAN;
    return phase_separation(&motion_now(self->members->pdata[0])->state,
                            &motion_now(self->members->pdata[member])->state,
                            self->sampler.interval * SAMPLES_PER_SECOND / UNITS_PER_SECOND);
}

static double largest_separation(const Ensemble *self)
{
    double largest = NAN; /* if all have diverged */
    for (guint i = 1; i < self->members->len; i++)
        largest = fmax(largest, separation_of(self, i));
    return largest;
}

static void drop_every_other(GArray *record)
{
    for (guint i = 0; i < record->len; i += 2)
        g_array_index(record, GraphPoint, i / 2) = g_array_index(record, GraphPoint, i);
    g_array_set_size(record, (record->len + 1) / 2);
}

static void record(Ensemble *self, uint64_t index)
{
    if (index % self->spacing != 0)
        return;
    gboolean full = index / self->spacing == ENSEMBLE_RECORDS;
    self->spacing *= full ? 2 : 1;
    for (guint i = 0; i < self->separations->len; i++) {
        GArray *curve = self->separations->pdata[i];
        if (full)
            drop_every_other(curve);
        double separation = self->pooled ? largest_separation(self) : separation_of(self, i + 1);
        GraphPoint point = {self->time, separation};
        g_array_append_val(curve, point);
    }
}

Ensemble *ensemble_new(GPtrArray *members, gboolean pooled)
{
    const Motion *first = members->pdata[0];
    Ensemble *self = g_atomic_rc_box_new0(Ensemble);
    self->members = members;
    self->pooled = pooled;
    double interval = motion_pace(motion_model(first), motion_energy(first)) / SAMPLES_PER_SECOND;
    self->sampler = sampler_default((Motion **)members->pdata, members->len, 0, interval, 0);
    self->sampler.index = 1;
    self->spacing = 1;
    self->separations = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < (pooled ? 1 : members->len - 1); i++)
        g_ptr_array_add(self->separations, g_array_new(FALSE, FALSE, sizeof(GraphPoint)));
    record(self, 0);
    return self;
}

Ensemble *ensemble_ref(Ensemble *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer ensemble)
{
    SHARED_BEFORE_CLEAR(ensemble);
    Ensemble *self = ensemble;
    g_ptr_array_unref(self->members);
    g_ptr_array_unref(self->separations);
}

void ensemble_unref(gpointer ensemble)
{
    SHARED_BEFORE_RELEASE(ensemble);
    g_atomic_rc_box_release_full(ensemble, clear);
}

gboolean ensemble_advance(gpointer ensemble)
{
    Ensemble *self = ensemble;
    Sampler *sampler = &self->sampler;
    double deadline = sampler_deadline(SLICE);
    self->slices++;
    for (uint64_t index = sampler->index; sampler_next(sampler, deadline); index = sampler->index) {
        self->time = sampler->time;
        for (guint i = 0; i < self->members->len; i++)
            self->worst_energy_error = fmax(
                self->worst_energy_error, fabs(motion_now(self->members->pdata[i])->energy_error));
        if (sampler->index > index)
            record(self, index);
        if (self->slices > SLICES_PER_TASK)
            break;
    }
    if (sampler->outcome == PENDULUM_TOOK_STEPS)
        return TRUE;
    if (sampler->outcome == PENDULUM_DIVERGED) /* all of them */
        self->time = sampler->until;
    self->slices = 0;
    return FALSE;
}

gboolean ensemble_run(Ensemble *self, double until, const Monitor *monitor, GError **error)
{
    self->sampler.until = until;
    while (self->time < until) {
        if (!monitor_progress(monitor, self->time / until, error))
            return FALSE;
        ensemble_advance(self);
    }
    return TRUE;
}

static Graph *new_graph(const Model *model)
{
    Graph *graph = graph_new("t", _("Separation"));
    graph->title = plot_title(model, NAN, NULL);
    graph->x_unit = PLOT_UNIT_TIME;
    graph->y_logarithmic = TRUE;
    graph->limits.x_min = 0;
    return graph;
}

static void add_curve(Graph *graph, const char *name, Color color, const GArray *curve)
{
    graph_add_curve(graph, name, color, GRAPH_LINE, (const GraphPoint *)(gpointer)curve->data,
                    curve->len);
}

Graph *separation_graph_of_copies(const Model *model, const GPtrArray *separations, double spread)
{
    Graph *graph = new_graph(model);
    graph->limits.y_min = spread / 10;
    graph->limits.y_max = GREATEST_SEPARATION;
    if (separations->len > 0)
        add_curve(graph, NULL, POOLED_COLOR, separations->pdata[0]);
    return graph;
}

Graph *separation_graph_new(const Model *model, const GPtrArray *separations,
                            const char *const *names, const Color *colors)
{
    Graph *graph = new_graph(model);
    graph->has_plain_names = TRUE;
    for (guint i = 0; i < separations->len; i++) {
        /* Translators: the separation of one pendulum from another. */
        g_autofree char *name = g_strdup_printf(_("%s from %s"), names[i + 1], names[0]);
        add_curve(graph, separations->len > MOST_NAMED_CURVES ? NULL : name, colors[i + 1],
                  separations->pdata[i]);
    }
    return graph;
}

gboolean separation_table_write(const char *path, const GPtrArray *separations, gboolean pooled,
                                GError **error)
{
    static const Column COLUMNS[] = {
        {"t", COLUMN_REAL}, {"separation", COLUMN_REAL}, {"member", COLUMN_COUNT}};
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS) - pooled, error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < separations->len; i++) {
        const GArray *curve = separations->pdata[i];
        for (guint k = 0; done && k < curve->len; k++) {
            GraphPoint point = g_array_index(curve, GraphPoint, k);
            const Cell cells[] = {{.real = point.x}, {.real = point.y}, {.count = i + 2}};
            done = table_add_row(table, 0, cells, error);
        }
    }
    return done && table_finish(table, error);
}

gboolean ensemble_states_write(const char *path, double time, const PendulumState *states,
                               guint count, GError **error)
{
    static const Column COLUMNS[] = {{"member", COLUMN_COUNT}, {"t", COLUMN_REAL},
                                     {"theta1", COLUMN_REAL},  {"theta2", COLUMN_REAL},
                                     {"omega1", COLUMN_REAL},  {"omega2", COLUMN_REAL}};
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < count; i++) {
        PendulumState state =
            isnan(states[i].theta1) ? (PendulumState){NAN, NAN, NAN, NAN} : states[i];
        const Cell cells[] = {{.count = i + 1},
                              {.real = time},
                              {.real = pendulum_wrap_angle(state.theta1)},
                              {.real = pendulum_wrap_angle(state.theta2)},
                              {.real = state.omega1},
                              {.real = state.omega2}};
        done = table_add_row(table, 0, cells, error);
    }
    return done && table_finish(table, error);
}
