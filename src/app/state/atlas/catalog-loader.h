/* Brings into the document all that the file holds but the points: after another program has
 * written it, or when it is too large to open at once. The reading is done on the queue's thread,
 * and the document takes the result in slices, between which the window is drawn. */
#pragma once

#include "app/state/atlas/atlas-connection.h"
#include "app/state/atlas/io-queue.h"

typedef struct DpCatalogLoader DpCatalogLoader;

/* After an `error` the document is as it was. */
typedef void DpCatalogLoaded(gpointer user_data, const GError *error);

/* It starts at once. Nothing may be saved until `loaded` is called, which may free it. */
DpCatalogLoader *dp_catalog_loader_new(DpIoQueue *queue, DpAtlasConnection *connection,
                                       DpChangeTracker *tracker, DpDocument *document,
                                       DpCatalogLoaded *loaded, gpointer user_data);
/* To stop it early, free the queue first. */
void dp_catalog_loader_free(DpCatalogLoader *loader);

/* Blocks until it has come a step further. */
void dp_catalog_loader_wait(DpCatalogLoader *loader);
