/* What `export` makes of the analyses that the window has saved in an atlas. */
#pragma once

#include "cli/selection.h"
#include "cli/view-options.h"
#include "tasks/saved-orbits.h"

typedef enum {
    SAVED_POINTS,
    SAVED_ORBITS,
    SAVED_MANIFOLDS,
    /* The picture of those above is a map, and of these a graph. */
    SAVED_EXPONENTS,
    SAVED_CONVERGENCE,
    SAVED_TREE, /* in the order of BranchQuantity */
    SAVED_TREE_MOMENTUM,
    SAVED_TREE_TRACE,
    SAVED_CHAOS,
} SavedSubject;

/* For --of. Ends with NULL. */
extern const char *const SAVED_SUBJECTS[];

/* Of the trajectories that the panel shows, or with NULL of all. `notes` are those of
 * atlas_read_all_notes(). */
GArray *saved_orbits_of_selection(const Selection *selection, GHashTable *notes,
                                  const MapPanel *panel);

/* Anything but points and maps. Fails if the atlas has none of it. */
gboolean saved_analysis_write(const Options *options, const Selection *selection, GHashTable *notes,
                              SavedSubject subject, const Destination *destination, GError **error);
