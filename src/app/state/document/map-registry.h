/* The maps of a document: finds the one of a model and energy, and lists those that are not empty.
 * An empty map stays for as long as someone holds it, as the selection or an undo may. */
#pragma once

#include "app/state/document/map.h"

typedef struct DpMapRegistry DpMapRegistry;

/* Calls changed(owner) after "changed" of any map. */
DpMapRegistry *dp_map_registry_new(GCallback changed, gpointer owner);
void dp_map_registry_free(DpMapRegistry *registry);
/* Forgets every map, and pauses its trajectories. */
void dp_map_registry_clear(DpMapRegistry *registry);

/* Returns a reference to the map, which is made if need be. */
DpMap *dp_map_registry_ensure(DpMapRegistry *registry, const Model *model, double energy);
/* For the maps that it has, and those to come. */
void dp_map_registry_set_incomplete(DpMapRegistry *registry, gboolean is_incomplete);

/* By energy. */
GListModel *dp_map_registry_get_list(DpMapRegistry *registry);
/* Between these the list stays as it is, and then it changes at once. They nest. */
void dp_map_registry_freeze(DpMapRegistry *registry);
void dp_map_registry_thaw(DpMapRegistry *registry);

/* By section, and then by the parameters in their order. */
int dp_compare_models(const Model *a, const Model *b);
