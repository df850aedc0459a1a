#include "tasks/chaos-export.h"
#include "plot/scene.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SHARE_COLOR = 0x1F7FC4,
    MOST_NAMED_CURVES = 6,
};

static const double WIDE_RANGE = 20; /* of energies that get a logarithmic axis, as a ratio */

Graph *convergence_graph_new(const Model *model, double energy, const Convergence *all, guint count)
{
    Graph *graph = graph_new("t", "λ");
    graph->title = plot_title(model, energy, NULL);
    graph->x_unit = PLOT_UNIT_TIME;
    graph->y_unit = PLOT_UNIT_RATE;
    graph->x_logarithmic = graph->y_logarithmic = TRUE;
    for (const Convergence *one = all; one < all + count; one++) {
        GraphPoint points[LYAPUNOV_RECORD_SIZE];
        for (size_t i = 0; i < one->record.count; i++)
            points[i] = (GraphPoint){one->record.times[i], one->record.exponents[i]};
        g_autofree char *name =
            count > 1 && count <= MOST_NAMED_CURVES
                ? g_strdup_printf("%u: %s", one->number, verdict_name(one->result.verdict))
                : NULL;
        graph_add_curve(graph, name, one->color, GRAPH_LINE, points, one->record.count);
    }
    return graph;
}

Table *exponent_table_open(const char *path, gboolean over_time, GError **error)
{
    static const Column RESULTS[] = {{"trajectory", COLUMN_COUNT},
                                     {"lyapunov", COLUMN_REAL},
                                     {"class", COLUMN_TEXT, sizeof "undecided" - 1}};
    static const Column RECORDS[] = {
        {"trajectory", COLUMN_COUNT}, {"t", COLUMN_REAL}, {"lyapunov", COLUMN_REAL}};
    return over_time ? table_open(path, RECORDS, G_N_ELEMENTS(RECORDS), error)
                     : table_open(path, RESULTS, G_N_ELEMENTS(RESULTS), error);
}

gboolean exponent_table_add(Table *table, const Convergence *convergence, gboolean over_time,
                            GError **error)
{
    if (!over_time) {
        const Cell cells[] = {{.count = convergence->number},
                              {.real = convergence->result.exponent},
                              {.text = verdict_name(convergence->result.verdict)}};
        return table_add_row(table, 0, cells, error);
    }
    const LyapunovRecord *record = &convergence->record;
    gboolean done = TRUE;
    for (size_t i = 0; done && i < record->count; i++) {
        const Cell cells[] = {{.count = convergence->number},
                              {.real = record->times[i]},
                              {.real = record->exponents[i]}};
        done = table_add_row(table, 0, cells, error);
    }
    return done;
}

gboolean exponent_table_write(const char *path, const Convergence *all, guint count,
                              gboolean over_time, GError **error)
{
    g_autoptr(Table) table = exponent_table_open(path, over_time, error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < count; i++)
        done = exponent_table_add(table, &all[i], over_time, error);
    return done && table_finish(table, error);
}

Graph *share_graph_new(const Model *model, const GArray *shares)
{
    const Share *all = (const Share *)(gpointer)shares->data;
    g_autofree GraphPoint *points = g_new(GraphPoint, shares->len);
    size_t count = 0;
    for (guint i = 0; i < shares->len; i++) {
        if (all[i].samples > 0)
            points[count++] = (GraphPoint){all[i].energy, 100 * all[i].share};
    }

    Graph *graph = graph_new("E", _("% chaotic"));
    graph->title = plot_title(model, NAN, NULL);
    graph->x_unit = PLOT_UNIT_ENERGY;
    double low = all[0].energy, high = all[shares->len - 1].energy;
    graph->x_logarithmic = low > 0 && high > WIDE_RANGE * low;
    graph->limits = (Viewport){low, high, -4, 104};
    graph_add_curve(graph, NULL, SHARE_COLOR, GRAPH_LINE_AND_DOTS, points, count);
    return graph;
}

gboolean share_table_write(const char *path, const GArray *shares, GError **error)
{
    static const Column COLUMNS[] = {
        {"energy", COLUMN_REAL}, {"chaotic_share", COLUMN_REAL}, {"samples", COLUMN_COUNT}};
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < shares->len; i++) {
        const Share *share = &g_array_index(shares, Share, i);
        if (!(share->samples > 0 && share->samples <= G_MAXUINT))
            continue;
        const Cell cells[] = {
            {.real = share->energy}, {.real = share->share}, {.count = (guint64)share->samples}};
        done = table_add_row(table, 0, cells, error);
    }
    return done && table_finish(table, error);
}
