/* Keeps one map for each model and energy, and lists those that hold something. */
#pragma once

#include "map.h"

typedef struct DpShelf DpShelf;

DpShelf *dp_shelf_new(void);
void dp_shelf_free(DpShelf *shelf);
/* Forgets every map, even those that others still hold. */
void dp_shelf_clear(DpShelf *shelf);

/* The maps that are not empty, by energy. */
GListModel *dp_shelf_get_list(DpShelf *shelf);
/* Returns a reference to the map, which is made if need be. */
DpMap *dp_shelf_get_map(DpShelf *shelf, const PendulumModel *model, double energy);
