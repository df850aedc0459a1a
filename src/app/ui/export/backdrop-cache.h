/* The backdrops that a dialog has computed, so that a change of options need not wait for them. */
#pragma once

#include "tasks/map-figure.h"

typedef struct DpBackdropCache DpBackdropCache;

DpBackdropCache *dp_backdrop_cache_new(void);
void dp_backdrop_cache_free(DpBackdropCache *cache);

/* Lays the backdrop of each part in its scene. It blocks, and threads take turns. With a NULL
 * cache, all are computed. */
gboolean dp_backdrop_cache_lay(DpBackdropCache *cache, const MapPart *parts, Scene *const *scenes,
                               guint count, const Monitor *monitor, GError **error);
