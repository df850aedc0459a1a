#include "store/tables/crossing-table.h"

SectionNames section_names(PendulumSection section)
{
    return section == PENDULUM_SECTION_THETA1 ? (SectionNames){"theta2", "L2", "theta2,L2"}
                                              : (SectionNames){"theta1", "L1", "theta1,L1"};
}

Table *crossing_table_open(const char *path, PendulumSection section, GError **error)
{
    const Column columns[] = {
        {"trajectory", COLUMN_COUNT},
        {"energy", COLUMN_REAL},
        {"n", COLUMN_COUNT},
        {"t", COLUMN_REAL},
        {section_names(section).angle, COLUMN_REAL},
        {"L1", COLUMN_REAL},
        {"L2", COLUMN_REAL},
        {"energy_error", COLUMN_REAL},
    };
    return table_open(path, columns, G_N_ELEMENTS(columns), error);
}

gboolean crossing_table_add(Table *table, guint part, PendulumSection section,
                            const CrossingRows *rows, GError **error)
{
    gboolean plots_lower = section == PENDULUM_SECTION_THETA1;
    for (size_t i = 0; i < rows->count; i++) {
        const PendulumCrossing *crossing = &rows->crossings[i];
        const Cell cells[] = {
            {.count = rows->trajectory},
            {.real = rows->energy},
            {.count = rows->first_n + i},
            {.real = crossing->time},
            {.real = crossing->angle},
            {.real = plots_lower ? crossing->other_momentum : crossing->momentum},
            {.real = plots_lower ? crossing->momentum : crossing->other_momentum},
            {.real = crossing->energy_error},
        };
        if (!table_add_row(table, part, cells, error))
            return FALSE;
    }
    return TRUE;
}
