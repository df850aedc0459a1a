/* What the columns of a starts file mean. */
#pragma once

#include "core/model/model.h"
#include "store/tables/row.h"

typedef enum {
    FIELD_ENERGY,
    FIELD_THETA1,
    FIELD_THETA2,
    FIELD_OMEGA1,
    FIELD_OMEGA2,
    FIELD_L1,
    FIELD_L2,
    FIELD_CROSSINGS,
    FIELD_COUNT,
} Field;

typedef struct {
    int column[FIELD_COUNT]; /* from 0; −1 where there is none */
    gboolean in_degrees[FIELD_COUNT];
    guint width; /* cells */
    gboolean on_section;
} StartsHeader;

const char *starts_field_name(Field field);
/* The names that a header needs, for messages. */
const char *starts_header_wanted(PendulumSection section);

/* How many different fields a row names. */
guint starts_header_score(const Record *record);
/* Fails unless the row names one kind of start, whole and beyond doubt. */
gboolean starts_header_read(StartsHeader *header, const Record *record, PendulumSection section,
                            GError **error);
