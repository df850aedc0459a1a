/* Small pictures of maps, drawn on a thread. A map that is not loaded stays so. */
#pragma once

#include "app/state/atlas/autosave.h"

typedef struct {
    int width, height; /* device pixels */
    gboolean dark, mirror;
} DpThumbnailStyle;

void dp_thumbnail_make(DpAutosave *autosave, DpMap *map, const DpThumbnailStyle *style,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
/* An opaque ARGB32 image, or NULL after a cancellation. */
cairo_surface_t *dp_thumbnail_finish(GAsyncResult *result);
