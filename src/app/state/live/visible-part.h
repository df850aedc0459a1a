/* What the backdrop and Fill work on. */
#pragma once

#include "app/state/document/map.h"
#include "tasks/fill/coverage.h"

static inline MapPart dp_visible_part(DpMap *map, gboolean mirror)
{
    const Viewport *view = dp_map_get_viewport(map);
    return (MapPart){*dp_map_get_model(map),
                     dp_map_get_energy(map),
                     {view->x_min, view->y_min},
                     {view->x_max, view->y_max},
                     mirror};
}
