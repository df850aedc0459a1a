#include "tasks/plan/sinks.h"
#include "base/failure.h"
#include "store/tables/crossing-table.h"
#include "tasks/export.h"

#include <math.h>

/* Relative. States typed for one energy differ by their rounding. */
static const double SAME_ENERGY = 1e-9;

typedef struct {
    Sink sink;
    Table *table;
} TableSink;

static gboolean table_sink_add(Sink *sink, const PlanItem *item, const Motion *start,
                               const Delivery *delivery, GError **error)
{
    Table *table = ((TableSink *)sink)->table;
    CrossingRows rows = {
        .trajectory = item->number,
        .energy = motion_energy(start),
        .first_n = delivery->checkpoint.crossings - delivery->count + 1,
        .crossings = delivery->crossings,
        .count = delivery->count,
    };
    if (!crossing_table_add(table, item->index, motion_model(start)->section, &rows, error))
        return FALSE;
    return delivery->outcome == PENDULUM_RUNNING ? table_flush(table, error)
                                                 : table_end_part(table, item->index, error);
}

static gboolean table_sink_commit(Sink *sink, GError **error)
{
    return table_commit(((TableSink *)sink)->table, error);
}

static void table_sink_free(Sink *sink)
{
    table_free(((TableSink *)sink)->table);
    g_free(sink);
}

Sink *table_sink_new(const char *path, PendulumSection section, GError **error)
{
    Table *table = crossing_table_open(path, section, error);
    if (!table)
        return NULL;
    TableSink *self = g_new(TableSink, 1);
    *self = (TableSink){{table_sink_add, table_sink_commit, table_sink_free}, table};
    return &self->sink;
}

typedef struct {
    Sink sink;
    Output *output;
    Figure *figure; /* with one layer for each item */
} PictureSink;

static gboolean picture_sink_add(Sink *sink, const PlanItem *item, const Motion *start,
                                 const Delivery *delivery, GError **error)
{
    PictureSink *self = (PictureSink *)sink;
    figure_add_crossings(self->figure, 0, item->index, delivery->crossings, delivery->count);
    return TRUE;
}

static gboolean picture_sink_commit(Sink *sink, GError **error)
{
    PictureSink *self = (PictureSink *)sink;
    return export_figure(self->figure, self->output, error);
}

static void picture_sink_free(Sink *sink)
{
    PictureSink *self = (PictureSink *)sink;
    output_free(self->output);
    g_free(self);
}

static gboolean add_layers(Scene *scene, const Starts *starts, const Plan *plan, GError **error)
{
    double energy = scene->region.energy;
    for (guint i = 0; i < plan->items->len; i++) {
        guint number = plan_item(plan, i)->number;
        g_autoptr(Motion) motion = starts_create_motion(starts, number - 1);
        if (fabs(motion_energy(motion) - energy) > SAME_ENERGY * energy)
            return fail(
                error, FAILURE_BAD_INPUT,
                "start 1 has energy %.10g and start %u has %.10g, but a picture shows one energy",
                energy, number, motion_energy(motion));
        g_autoptr(Series) series = series_new();
        SceneLayer layer = {.series = series,
                            .color = start_color(starts_get(starts, number - 1), number)};
        layer.has_start = motion_start_point(motion, &layer.start);
        scene_add_layer(scene, &layer);
    }
    return TRUE;
}

Sink *picture_sink_new(const char *path, Figure *figure, const Starts *starts, const Plan *plan,
                       GError **error)
{
    Scene *scene = figure_get_scene(figure, 0);
    g_assert(scene->layers->len == 0);
    Output *output = add_layers(scene, starts, plan, error) ? output_open(path, error) : NULL;
    if (!output)
        return NULL;

    PictureSink *self = g_new(PictureSink, 1);
    *self =
        (PictureSink){{picture_sink_add, picture_sink_commit, picture_sink_free}, output, figure};
    return &self->sink;
}
