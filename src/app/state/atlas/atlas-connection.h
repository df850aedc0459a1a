/* The file behind a document, in whatever state it is: open for writing, for reading, or not at
 * all. Every call waits for the disk. One thread uses it at a time. */
#pragma once

#include "app/state/atlas/change-tracker.h"

typedef struct DpAtlasConnection DpAtlasConnection;

/* Touches no file. Unless `may_create`, a missing one is an error. */
DpAtlasConnection *dp_atlas_connection_new(const char *path, gboolean may_create);
void dp_atlas_connection_free(DpAtlasConnection *connection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpAtlasConnection, dp_atlas_connection_free)

/* Opens it, if need be for reading only; `write_error` then says why. A file whose contents cannot
 * be read is closed again. Those of a large one are partial, and it is then stale. */
DpAtlasContents *dp_atlas_connection_open(DpAtlasConnection *connection, GError **write_error,
                                          GError **error);
void dp_atlas_contents_free(DpAtlasContents *contents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpAtlasContents, dp_atlas_contents_free)

/* Whether the latest write failed because the file holds what has not been read. Every write fails
 * until it has been. */
gboolean dp_atlas_connection_is_stale(const DpAtlasConnection *connection);
/* Reads whatever file has the path now. It fails, and stays with the old one, unless that has each
 * DpSnapshot of `expected` at its length or more. */
DpAtlasContents *dp_atlas_connection_reread(DpAtlasConnection *connection,
                                            const GPtrArray *expected, GError **error);

/* Lengthens `points` to `count` of those that the record has. */
gboolean dp_atlas_connection_read(DpAtlasConnection *connection, const AtlasTrajectory *record,
                                  Series *points, size_t count, GError **error);
/* AtlasDot of the map that holds this trajectory. */
GArray *dp_atlas_connection_sample(DpAtlasConnection *connection, const AtlasTrajectory *record,
                                   guint limit, GError **error);

/* All or nothing. It first tries again to open the file for writing, if it must. */
gboolean dp_atlas_connection_write(DpAtlasConnection *connection, const DpChangeSet *changes,
                                   GError **error);
/* After a write that succeeded. */
gboolean dp_atlas_connection_copy(DpAtlasConnection *connection, const char *path, GError **error);
/* Writes a whole change set to another file, which then takes this one's place. `unread` gets each
 * DpTrajectory that goes without its points, because these cannot be read. */
gboolean dp_atlas_connection_move(DpAtlasConnection *connection, const DpChangeSet *changes,
                                  const char *path, GPtrArray *unread, GError **error);
