/* The option that says which part of a job this process computes. */
#pragma once

#include "cli/options.h"
#include "tasks/plan/section-job.h"

#define SHARD_OPTION "--shard", "I/N", "Compute part I of N; auto asks Slurm or MPI"

/* Without the option, the shard is the whole job. `output` receives a copy of the output's path,
 * with {shard} filled in, or NULL for standard output. */
gboolean shard_option_read(const Options *options, Shard *shard, char **output, GError **error);
/* These fail if the shard came from a Slurm array, and the outputs that are there already show
 * another division of the job. */
gboolean shard_option_check_files(const Options *options, Shard shard, GError **error);
gboolean shard_option_check_atlases(const Options *options, const SectionJob *job, GError **error);
