/* The table of crossings: trajectory,energy,n,t,theta1,L1,L2,energy_error. */
#pragma once

#include "core/methods/motion.h"
#include "store/tables/table.h"

/* Consecutive crossings of one trajectory. */
typedef struct {
    guint64 trajectory; /* from 1 */
    double energy;
    guint64 first_n; /* from 1 */
    const PendulumCrossing *crossings;
    size_t count;
} CrossingRows;

/* The coordinates of a section's map, as columns and options name them. */
typedef struct {
    const char *angle, *momentum;
    const char *point; /* both, with a comma */
} SectionNames;

SectionNames section_names(PendulumSection section);

Table *crossing_table_open(const char *path, PendulumSection section, GError **error);
gboolean crossing_table_add(Table *table, guint part, PendulumSection section,
                            const CrossingRows *rows, GError **error);
