/* What the backdrop and Fill work on. */
#pragma once

#include "app/state/document/map.h"
#include "tasks/fill/map-part.h"

static inline MapPart dp_visible_part(DpMap *map, gboolean mirror)
{
    return map_part_of_view(dp_map_get_model(map), dp_map_get_energy(map), dp_map_get_viewport(map),
                            mirror);
}
