/* What a field measures, where its cells lie, and the measuring of any list of points. */
#pragma once

#include "core/methods/flips.h"
#include "plot/field-image.h"

/* For --of, in the order of FieldQuantity. Ends with NULL. */
extern const char *const FIELD_QUANTITY_NAMES[];

typedef struct {
    Model model;
    FieldQuantity quantity;
    double energy; /* of the map that is the plane; 0 for releases from rest, θ1 across and θ2 up */
    double time;   /* to follow each start for; 0 for the default */
} FieldPlane;

gboolean field_plane_check(const FieldPlane *plane, GError **error);
Viewport field_plane_whole(const FieldPlane *plane);
/* Of a flip. The default is 100 √(l1 / g). */
double field_plane_time_limit(const FieldPlane *plane);
/* Labelled, titled and empty. */
Scene *field_plane_create_scene(const FieldPlane *plane, const Viewport *view);
void field_plane_fit_scale(const FieldPlane *plane, FieldImage *image);

/* One direction of a grid. Cells are counted from the middle, so that the two halves of a
 * symmetric view are exact opposites, and a pan changes `offset` alone. */
typedef struct {
    double origin, step;
    gint64 offset;
    int count;
} FieldAxis;

/* Rows run downwards, so their step is negative. */
typedef struct {
    FieldAxis columns, rows;
} FieldGrid;

FieldGrid field_grid_of_view(const Viewport *view, int width, int height);
Viewport field_grid_view(const FieldGrid *grid);

/* Whole indices are the centres of cells. */
static inline double field_axis_place(const FieldAxis *axis, double index)
{
    return axis->origin + ((double)axis->offset + index - (axis->count - 1) / 2.0) * axis->step;
}

/* The cell that holds this place, or −1. */
int field_axis_find(const FieldAxis *axis, double place);
/* The cell whose centre is exactly opposite, or −1. A release and its opposite have one value. */
int field_axis_mirror(const FieldAxis *axis, int index);

/* The values at some points, computed in slices. They depend on the plane and on the size of the
 * grid's cells, which sets the accuracy, and on nothing else. */
typedef struct {
    size_t count;
    PendulumPoint *points;
    float *values;
    FlipSearch *searches; /* of flips; each that is left zeroed begins at its point */
    gpointer user_data;   /* freed with g_free() */
} FieldSamples;

/* With room for `capacity` points, which the caller adds and counts before the first work. */
FieldSamples *field_samples_new(const FieldPlane *plane, const FieldGrid *grid, size_t capacity);
void field_samples_free(FieldSamples *samples);
gboolean field_samples_work(FieldSamples *samples);
/* From 0 to 1, roughly. */
double field_samples_progress(const FieldSamples *samples);
/* The most points that make a good part of a batch. */
guint field_samples_per_part(const FieldPlane *plane);
