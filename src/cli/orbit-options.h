/* The options that point at a periodic orbit, and the search for it. */
#pragma once

#include "cli/output-options.h"
#include "core/analysis/orbit-search.h"
#include "tasks/orbits/orbit-export.h"

/* With the model's and a picture's, but without --output. */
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
