/* The file behind a session, in whatever state it is: open for writing, for reading, or not at all.
 * Every call waits for the disk. One thread uses it at a time. */
#pragma once

#include "ledger.h"

typedef struct DpVolume DpVolume;

/* Touches no file. Unless `may_create`, a missing one is an error. */
DpVolume *dp_volume_new(const char *path, gboolean may_create);
void dp_volume_free(DpVolume *volume);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpVolume, dp_volume_free)

/* Opens it, if need be for reading only; `obstacle` then says why. A file whose catalogue cannot be
 * read is closed again. */
DpCatalogue *dp_volume_open(DpVolume *volume, GError **obstacle, GError **error);
void dp_catalogue_free(DpCatalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpCatalogue, dp_catalogue_free)

/* Lengthens `points` to `count` of those that the record has. */
gboolean dp_volume_read(DpVolume *volume, const AtlasTrajectory *record, Series *points,
                        size_t count, GError **error);
/* AtlasDot of the map that holds this trajectory. */
GArray *dp_volume_sample(DpVolume *volume, const AtlasTrajectory *record, guint limit,
                         GError **error);

/* All or nothing. It first tries again to open the file for writing, if it must. */
gboolean dp_volume_write(DpVolume *volume, const DpDraft *draft, GError **error);
/* After a write that succeeded. */
gboolean dp_volume_copy(DpVolume *volume, const char *path, GError **error);
/* Writes a whole draft to another file, which then takes this one's place. `unread` counts the
 * trajectories that go without their points, because these cannot be read. */
gboolean dp_volume_move(DpVolume *volume, const DpDraft *draft, const char *path, guint *unread,
                        GError **error);
