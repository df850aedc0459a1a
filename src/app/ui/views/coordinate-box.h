/* Axes for three coordinates of phase space, as long as the energy allows. */
#pragma once

#include "app/ui/gl/axes-box.h"
#include "tasks/motion/phase.h"

static inline AxesBox dp_coordinate_box(const Coordinate coordinates[3], const Model *model,
                                        double energy)
{
    AxesBox box;
    for (int i = 0; i < 3; i++) {
        box.names[i] = coordinate_name(coordinates[i]);
        box.extents[i] = coordinate_extent(coordinates[i], model, energy);
    }
    return box;
}
