/* The options that say where trajectories start. */
#pragma once

#include "cli/model-options.h"
#include "tasks/plan/starts.h"

/* They include the model's. */
extern const Option START_OPTIONS[];

/* Where the results are to go. --fill takes a while, so it first makes sure that they can. */
typedef struct {
    const char *output; /* NULL for standard output */
    gboolean (*try_output)(const char *output, GError **error);
    gboolean lacks_crossings; /* so that --within may give each start as many as it needs */
    /* Optional: sees the energies of --fill. */
    gboolean (*check_energies)(const Model *model, const GArray *energies, gpointer user_data,
                               GError **error);
    gpointer user_data;
} StartsUse;

/* At least one start. */
Starts *start_options_read(const Options *options, const StartsUse *use, GError **error);
