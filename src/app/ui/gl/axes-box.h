/* Three labelled axes about the origin, with grids on the walls that lie behind the data.
 *
 * Seen from the front the first axis runs to the right, the second up and the third towards the
 * viewer, so that the first two look like a flat plot. */
#pragma once

#include "app/ui/gl/painter.h"

typedef struct {
    const char *names[3];
    double extents[3]; /* each axis runs from −extent to extent */
} AxesBox;

Camera axes_box_home_camera(void);

graphene_point3d_t axes_box_place(const AxesBox *box, const double values[3]);
/* The value on an axis of the wall across it that is farther from the eye. */
double axes_box_far_wall(const AxesBox *box, const Painter *painter, int axis);

void axes_box_paint(const AxesBox *box, Painter *painter);
