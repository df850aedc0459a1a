/* The backdrop: a dim picture of a part of a map, drawn by probes, coarse first and then finer. */
#pragma once

#include "plot/backdrop-layer.h"
#include "tasks/fill/probes.h"

/* Advance them in a Batch. */
Probes *backdrop_probes_new(const MapPart *part);
/* What the probes have found so far. */
BackdropLayer *backdrop_make_layer(const MapPart *part, const Probes *probes);
