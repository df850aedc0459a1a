/* A set of starts to compute, and the part of it that falls to this process. */
#pragma once

#include "tasks/plan/extender.h"
#include "tasks/plan/shard.h"
#include "tasks/plan/starts.h"

typedef struct {
    const Starts *starts;
    guint64 crossings; /* of starts that name none; 0 for the default */
    Shard shard;
} SectionJob;

/* The shard's starts. The job must outlive the plan. */
Plan section_job_plan(const SectionJob *job);

/* Adds the shard's starts to an atlas, with the places, names and colours that the whole job would
 * give them. A start that is there already keeps its own. */
gboolean section_job_add_to_atlas(const SectionJob *job, Extender *extender, GError **error);
