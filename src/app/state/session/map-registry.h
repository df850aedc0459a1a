/* Keeps one map for each model and energy, and lists those that hold something. */
#pragma once

#include "app/state/session/map.h"

typedef struct DpMapRegistry DpMapRegistry;

DpMapRegistry *dp_map_registry_new(void);
void dp_map_registry_free(DpMapRegistry *map_registry);
/* Forgets every map, even those that others still hold. */
void dp_map_registry_clear(DpMapRegistry *map_registry);

/* The maps that are not empty, by energy. */
GListModel *dp_map_registry_get_list(DpMapRegistry *map_registry);
/* Returns a reference to the map, which is made if need be. */
DpMap *dp_map_registry_get_map(DpMapRegistry *map_registry, const Model *model, double energy);
