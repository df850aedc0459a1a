#include "tasks/plan/sinks.h"
#include "store/tables/crossing-table.h"
#include "tasks/export.h"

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

/* Where an item is drawn. */
typedef struct {
    guint32 panels; /* one bit for each */
    guint layer;
} Placement;

G_STATIC_ASSERT(FIGURE_MAX_PANELS <= 32);

typedef struct {
    Sink sink;
    Output *output;
    Figure *figure;
    Placement *placements;
} PictureSink;

static gboolean picture_sink_add(Sink *sink, const PlanItem *item, const Motion *start,
                                 const Delivery *delivery, GError **error)
{
    PictureSink *self = (PictureSink *)sink;
    Placement placement = self->placements[item->index];
    for (guint panel = 0; panel < figure_count_panels(self->figure); panel++) {
        if (placement.panels & 1U << panel)
            figure_add_crossings(self->figure, panel, placement.layer, delivery->crossings,
                                 delivery->count);
    }
    return TRUE;
}

static gboolean picture_sink_commit(Sink *sink, GError **error)
{
    PictureSink *self = (PictureSink *)sink;
    return export_figure(self->figure, self->output, NULL, error);
}

static void picture_sink_free(Sink *sink)
{
    PictureSink *self = (PictureSink *)sink;
    output_free(self->output);
    g_free(self->placements);
    g_free(self);
}

/* It goes to the first map that shows its energy, in each view of that. */
static Placement add_layers(Figure *figure, const MapPanel *panels, const Starts *starts,
                            guint number)
{
    g_autoptr(Motion) motion = starts_create_motion(starts, number - 1);
    const MapPanel *map = panels;
    while (map + 1 < panels + figure_count_panels(figure) &&
           !map_panel_shows(map, motion_model(motion), motion_energy(motion)))
        map++;

    Placement placement = {0};
    for (guint panel = 0; panel < figure_count_panels(figure); panel++) {
        if (panels[panel].energy != map->energy)
            continue;
        Scene *scene = figure_get_scene(figure, panel);
        placement.panels |= 1U << panel;
        placement.layer = scene->layers->len;
        g_autoptr(Series) series = series_new();
        SceneLayer layer = {.series = series,
                            .color =
                                start_color(starts_get(starts, number - 1), placement.layer + 1)};
        layer.has_start = motion_start_point(motion, &layer.start);
        scene_add_layer(scene, &layer);
    }
    return placement;
}

Sink *picture_sink_new(const char *path, Figure *figure, const MapPanel *panels,
                       const Starts *starts, const Plan *plan, GError **error)
{
    Output *output = output_open(path, error);
    if (!output)
        return NULL;

    PictureSink *self = g_new(PictureSink, 1);
    *self = (PictureSink){{picture_sink_add, picture_sink_commit, picture_sink_free},
                          output,
                          figure,
                          g_new(Placement, plan->items->len)};
    for (guint i = 0; i < plan->items->len; i++)
        self->placements[i] = add_layers(figure, panels, starts, plan_item(plan, i)->number);
    return &self->sink;
}
