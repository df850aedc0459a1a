/* The periodic orbits among a map's trajectories, and their manifolds, which an atlas does not hold
 * and which are grown again. */
#pragma once

#include "engine/monitor.h"
#include "tasks/notes.h"

typedef struct {
    Model model;
    Orbit *orbit;
    Color color;
    gboolean has_manifolds;
    ManifoldPair manifolds; /* with the trajectory's number; empty until they have grown */
} SavedOrbit;

/* An array of SavedOrbit. */
GArray *saved_orbits_new(void);
/* Adds one if that is what the trajectory with these notes is. */
void saved_orbits_add(GArray *orbits, GHashTable *notes, const Model *model, guint number,
                      Color color);
/* Blocks, on any thread that has a main context of its own. */
gboolean saved_orbits_grow(GArray *orbits, const Monitor *monitor, GError **error);
void saved_orbits_draw(const GArray *orbits, Scene *scene);
/* The table of the orbits or, once it has grown them, of their manifolds. Fails if there are none.
 */
gboolean saved_orbits_write(const char *path, const Model *model, GArray *orbits,
                            gboolean of_manifolds, const Monitor *monitor, GError **error);
