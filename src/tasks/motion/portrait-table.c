#include "tasks/motion/portrait-table.h"
#include "store/tables/table.h"

gboolean portrait_table_write(const char *path, const Portrait *portrait, GError **error)
{
    static const Column COLUMNS[] = {
        {"curve", COLUMN_COUNT}, {"theta", COLUMN_REAL}, {"omega", COLUMN_REAL}};
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    gboolean done = table != NULL;
    for (int i = 0; done && i < portrait->count; i++) {
        g_autoptr(GArray) points = portrait_list_points(portrait, portrait->curves[i].start);
        for (guint k = 0; done && k < points->len; k++) {
            PendulumPoint point = g_array_index(points, PendulumPoint, k);
            const Cell cells[] = {
                {.count = i + 1}, {.real = point.angle}, {.real = point.momentum}};
            done = table_add_row(table, 0, cells, error);
        }
    }
    return done && table_finish(table, error);
}
