/* The part of an atlas that --energy and --map choose. */
#pragma once

#include "cli/options.h"
#include "store/atlas/atlas.h"

extern const Option SELECTION_OPTIONS[];

typedef struct {
    Atlas *atlas;
    GArray *maps;         /* AtlasMap, by energy */
    GArray *trajectories; /* AtlasTrajectory, in the order in which they are numbered */
} Selection;

/* Opens the command's path. No option chooses everything. The selection must be cleared even after
 * a failure. */
gboolean selection_open(Selection *selection, AtlasAccess access, const Options *options,
                        GError **error);
void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static inline const AtlasMap *selection_map(const Selection *selection, guint index)
{
    return &g_array_index(selection->maps, AtlasMap, index);
}

static inline const AtlasTrajectory *selection_trajectory(const Selection *selection, guint index)
{
    return &g_array_index(selection->trajectories, AtlasTrajectory, index);
}
