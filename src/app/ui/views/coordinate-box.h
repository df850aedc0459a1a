/* Axes for three coordinates of phase space, as long as the energy allows. */
#pragma once

#include "app/state/views/phase.h"
#include "app/ui/gl/axes-box.h"

static inline AxesBox dp_coordinate_box(const DpCoordinate coordinates[3], const Model *model,
                                        double energy)
{
    AxesBox box;
    for (int i = 0; i < 3; i++) {
        box.names[i] = dp_coordinate_name(coordinates[i]);
        box.extents[i] = dp_coordinate_extent(coordinates[i], model, energy);
    }
    return box;
}
