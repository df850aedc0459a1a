/* The options that point at a periodic orbit, and the search for it. */
#pragma once

#include "cli/view-options.h"
#include "core/analysis/orbit-search.h"
#include "tasks/orbits/orbit-export.h"

/* With the model's and the output's. */
extern const Option ORBIT_OPTIONS[];

typedef struct {
    Model model;
    OrbitQuery query;
    Destination destination; /* a table or a picture */
} OrbitRequest;

gboolean orbit_options_read(const Options *options, OrbitRequest *request, GError **error);
/* Without the destination. */
gboolean orbit_options_read_query(const Options *options, OrbitRequest *request, GError **error);
/* Says so if it finds only a parent of what was asked for. */
Orbit *orbit_options_search(const Options *options, const OrbitRequest *request, GError **error);

/* The picture of the map that the orbit is sought on. */
typedef struct {
    GArray *panels;
    Figure *figure;
} OrbitMap;

gboolean orbit_options_create_map(const Options *options, const OrbitRequest *request,
                                  OrbitMap *map, GError **error);
/* Writes the file. `manifolds` may be NULL. */
gboolean orbit_map_draw(OrbitMap *map, const OrbitRequest *request, const Orbit *orbit,
                        const ManifoldPair *manifolds, GError **error);
void orbit_map_clear(OrbitMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OrbitMap, orbit_map_clear)
