#include "tasks/backdrop.h"

static const double MIN_HOLE = 3.5; /* cells; the user's curves must stand out between its own */

Probes *backdrop_probes_new(const MapPart *part)
{
    return probes_new(part, MIN_HOLE);
}

BackdropLayer *backdrop_make_layer(const MapPart *part, const Probes *probes)
{
    PendulumRegion region = model_region(&part->model, part->energy);
    BackdropLayer *layer = backdrop_layer_new(&region);
    for (guint i = 0; i < probes_count(probes); i++)
        backdrop_layer_add(layer, probes_get(probes, i)->hits, probes_get(probes, i)->chaotic);
    return layer;
}
