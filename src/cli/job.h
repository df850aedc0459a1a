/* What `pendulum section` is asked for, and the part of it that falls to this process. */
#pragma once

#include "cli/extender.h"
#include "cli/shard.h"

typedef struct {
    const Starts *starts;
    guint64 crossings; /* of starts that name none; 0 for the default */
    Shard shard;
} Job;

/* The shard's starts. The job must outlive the plan. */
Plan job_plan(const Job *job);

/* Adds the shard's starts to an atlas, with the places, names and colours that the whole job would
 * give them. A start that is there already keeps its own. */
gboolean job_add_to_atlas(const Job *job, Atlas *atlas, Extender *growth, GError **error);
