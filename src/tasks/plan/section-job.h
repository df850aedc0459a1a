/* A set of starts to compute, and the part of it that falls to this process. */
#pragma once

#include "tasks/plan/extender.h"
#include "tasks/plan/starts.h"

/* One of several parts of a job. Starts are dealt out in turn, so that each part gets its share of
 * every energy. */
typedef struct {
    guint index, count; /* from 1 */
} Shard;

/* The index of the shard that has the start with this number, from 1. */
static inline guint shard_of_start(guint number, guint shard_count)
{
    return (number - 1) % shard_count + 1;
}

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
