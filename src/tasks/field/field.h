/* A plane's values on a grid in memory, which are coarse at once and are then refined.
 *
 * A Field is the owner of a Batch of the kind FIELD_BATCH. Zeroed, it is empty. Set its first three
 * members, and read the others only. */
#pragma once

#include "engine/batch.h"
#include "tasks/field/plane.h"

typedef struct {
    gboolean smooths; /* in the end, it takes more samples in the cells along edges */
    /* After the first parts, then ever less often, and after the last: the batch is idle then. */
    void (*changed)(gpointer user_data);
    gpointer user_data;

    Batch *batch;
    guint part_count;
    FieldPlane plane;
    FieldGrid grid;
    float *values; /* row by row from the top; NULL while it is empty */
    /* For each cell, 0 if its value is its own, or else the log₂ of how many cells away it may have
     * been borrowed from. */
    guint8 *blurs;
    float *extra;           /* as in a FieldRow */
    int *mirrors;           /* of each column, and then of each row */
    GHashTable *unfinished; /* the searches that a longer time limit carries on */
    gint64 start_time, next_notice;
    guint64 sample_count; /* since the last field_show() */
} Field;

extern const BatchKind FIELD_BATCH;

/* Starts the batch on what is not known yet. A pan keeps the cells that stay in view, moving the
 * view by less than one to do so, and a change of the time limit those that are decided. Other
 * values stand in until they are replaced. The plane must have passed its check. */
void field_show(Field *field, Batch *batch, const FieldPlane *plane, const Viewport *view,
                int width, int height);
/* Takes values that are final, or that are to stand in. Stop the batch before this, and before
 * field_clear(). */
void field_load(Field *field, const FieldPlane *plane, const Viewport *view, int width, int height,
                float *values, gboolean final);
void field_clear(Field *field);

/* That of the cell at this point, or NaN until it has its own. */
float field_get_value(const Field *field, PendulumPoint point);
/* These two are not for an empty field. The image's source is a copy of the field, for a scene. */
FieldScale field_get_scale(const Field *field);
FieldImage field_copy_image(const Field *field);
