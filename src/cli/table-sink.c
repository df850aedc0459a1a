#include "cli/sink.h"
#include "store/tables/crossing-table.h"

typedef struct {
    Sink sink;
    Table *table;
} TableSink;

static gboolean add(Sink *sink, const PlanItem *item, const Motion *start, const EngineBatch *batch,
                    GError **error)
{
    Table *table = ((TableSink *)sink)->table;
    CrossingRows rows = {
        .trajectory = item->number,
        .energy = motion_energy(start),
        .first_n = batch->checkpoint.crossings - batch->count + 1,
        .crossings = batch->crossings,
        .count = batch->count,
    };
    if (!crossing_table_add(table, item->index, motion_model(start)->section, &rows, error))
        return FALSE;
    return batch->outcome == PENDULUM_RUNNING ? table_flush(table, error)
                                              : table_end_part(table, item->index, error);
}

static gboolean commit(Sink *sink, GError **error)
{
    return table_commit(((TableSink *)sink)->table, error);
}

static void free_sink(Sink *sink)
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
    *self = (TableSink){{add, commit, free_sink}, table};
    return &self->sink;
}
