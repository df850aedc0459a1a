/* What the columns of a starts file mean. */
#pragma once

#include "core/model/model.h"
#include "store/tables/table-reader.h"

/* The two of a pair are neighbours. */
typedef enum {
    TITLE_ENERGY,
    TITLE_THETA1,
    TITLE_THETA2,
    TITLE_OMEGA1,
    TITLE_OMEGA2,
    TITLE_L1,
    TITLE_L2,
    TITLE_CROSSINGS,
    TITLE_COUNT,
} Title;

extern const char *const TITLE_NAMES[TITLE_COUNT];

/* Columns count from 0, and are −1 where there is none. */
typedef struct {
    int column[TITLE_COUNT];
    gboolean has_unit[TITLE_COUNT], in_degrees[TITLE_COUNT];
    int parameter_column[MODEL_PARAMETER_COUNT], section_column;

    /* The ways in which a row gives its start: one at least. */
    gboolean has_point;      /* energy,theta1,L1, or energy,theta2,L2 on the other section */
    gboolean has_velocities; /* theta1,theta2,omega1,omega2 */
    gboolean has_momenta;    /* theta1,theta2,L1,L2 */
} StartsHeader;

/* For messages: the titles that a header needs. */
const char *starts_header_wanted(PendulumSection section);
/* These look at the reader's current row, as a TableSchema's functions do. */
guint starts_header_count_titles(const TableReader *reader);
gboolean starts_header_read(const TableReader *reader, PendulumSection section,
                            StartsHeader *header, GError **error);
