/* Reads points from the atlas when they are needed. The trajectories of a map take turns, each with
 * a growing slice, so that a large map shows at once and then fills in. */
#pragma once

#include "app/state/atlas/atlas-connection.h"
#include "app/state/atlas/io-queue.h"

typedef struct DpPointLoader DpPointLoader;

/* A trajectory is whole, or with `error` cannot be read. */
typedef void DpPointsLoaded(gpointer user_data, DpTrajectory *trajectory, const GError *error);

/* Free the queue first, and the connection last. */
DpPointLoader *dp_point_loader_new(DpIoQueue *queue, DpAtlasConnection *connection,
                                   DpPointsLoaded *loaded, gpointer user_data);
void dp_point_loader_free(DpPointLoader *loader);

/* These skip what is loaded or under way. A map goes before all earlier requests. */
void dp_point_loader_load(DpPointLoader *loader, DpTrajectory *trajectory);
void dp_point_loader_load_map(DpPointLoader *loader, DpMap *map);
/* Blocks for as long as the trajectory is under way. */
void dp_point_loader_wait(DpPointLoader *loader, DpTrajectory *trajectory);

/* Returns through `task` a GArray of at most `limit` AtlasDot, for a map that is loading. */
void dp_point_loader_sample(DpPointLoader *loader, DpMap *map, guint limit, GTask *task);
