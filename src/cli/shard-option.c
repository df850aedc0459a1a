#include "cli/shard-option.h"
#include "base/failure.h"
#include "cli/terminal.h"
#include "store/atlas/atlas.h"

#include <glob.h>
#include <string.h>

static const char PLACEHOLDER[] = "{shard}";

/* Open MPI; MPICH and Intel MPI; MVAPICH; srun. */
static const struct {
    const char *rank, *size;
} LAUNCHERS[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

/* Leaves the value as it is if the variable is not set. */
static gboolean read_variable(const char *name, guint64 min, guint64 max, guint64 *value,
                              GError **error)
{
    const char *text = g_getenv(name);
    return !text || g_ascii_string_to_unsigned(text, 10, min, max, value, NULL) ||
           fail(error, FAILURE_BAD_INPUT,
                "%s is \"%s\", but must be a whole number from %" G_GUINT64_FORMAT
                " to %" G_GUINT64_FORMAT,
                name, text, min, max);
}

/* These two leave the count at 0 if they find nothing. */
static gboolean find_rank(Shard *shard, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LAUNCHERS); i++) {
        if (!g_getenv(LAUNCHERS[i].rank) || !g_getenv(LAUNCHERS[i].size))
            continue;
        guint64 rank = 0, size = 1;
        if (!read_variable(LAUNCHERS[i].size, 1, ATLAS_MAX_SHARDS, &size, error) ||
            !read_variable(LAUNCHERS[i].rank, 0, size - 1, &rank, error))
            return FALSE;
        *shard = (Shard){(guint)rank + 1, (guint)size};
        break;
    }
    return TRUE;
}

static gboolean find_array_task(Shard *shard, GError **error)
{
    if (!g_getenv("SLURM_ARRAY_TASK_ID"))
        return TRUE;
    guint64 id = 0, min = 1, step = 1, count = 0;
    if (!read_variable("SLURM_ARRAY_TASK_ID", 0, G_MAXUINT32, &id, error) ||
        !read_variable("SLURM_ARRAY_TASK_MIN", 0, G_MAXUINT32, &min, error) ||
        !read_variable("SLURM_ARRAY_TASK_STEP", 1, G_MAXUINT32, &step, error) ||
        !read_variable("SLURM_ARRAY_TASK_COUNT", 1, ATLAS_MAX_SHARDS, &count, error))
        return FALSE;
    guint64 last = min + (count - 1) * step, max = last;
    if (!read_variable("SLURM_ARRAY_TASK_MAX", 0, G_MAXUINT32, &max, error))
        return FALSE;

    /* Such an array repeats some tasks of a larger one, of unknown size. */
    if (count == 0 || max != last || id < min || id > max || (count == 1 && id > 1))
        return fail(error, FAILURE_BAD_INPUT,
                    "--shard auto needs a whole Slurm array, such as --array=1-8; for single "
                    "tasks give --shard I/N");
    *shard = (Shard){(guint)((id - min) / step) + 1, (guint)count};
    return TRUE;
}

/* Each task of an array may launch several ranks. */
static gboolean find_shard(const char *output, Shard *shard, GError **error)
{
    Shard task = {1, 0}, rank = {1, 0};
    if (!find_array_task(&task, error) || !find_rank(&rank, error))
        return FALSE;
    if (task.count == 0 && rank.count == 0)
        return fail(
            error, FAILURE_BAD_INPUT,
            "--shard auto finds neither a Slurm array nor an MPI launcher; give --shard I/N");
    guint64 count = (guint64)MAX(task.count, 1) * MAX(rank.count, 1);
    if (count > ATLAS_MAX_SHARDS)
        return fail(error, FAILURE_BAD_INPUT, "a job may have at most %d shards", ATLAS_MAX_SHARDS);
    *shard = (Shard){(task.index - 1) * MAX(rank.count, 1) + rank.index, (guint)count};

    if (count > 1 && output && !strstr(output, PLACEHOLDER))
        terminal_message("warning: every shard needs its own file, but %s has no {shard} in it",
                         output);
    return TRUE;
}

static char *name_output(const char *pattern, const char *index)
{
    GString *name = g_string_new(pattern);
    g_string_replace(name, PLACEHOLDER, index, 0);
    return g_string_free(name, FALSE);
}

static gboolean parse_shard(const char *text, Shard *shard, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2)
        return fail(error, FAILURE_BAD_INPUT,
                    "--shard is \"%s\", but must be auto or I/N, such as 1/8", text);
    guint64 index = 1, count = 1;
    if (!parse_count("N of --shard I/N", parts[1], ATLAS_MAX_SHARDS, &count, error) ||
        !parse_count("I of --shard I/N", parts[0], count, &index, error))
        return FALSE;
    *shard = (Shard){(guint)index, (guint)count};
    return TRUE;
}

gboolean shard_option_read(const Options *options, Shard *shard, char **output, GError **error)
{
    const char *text = option_text(options, "--shard");
    *output = g_strdup(option_output_path(options));
    *shard = (Shard){1, 1};
    if (text && !(g_str_equal(text, "auto") ? find_shard(*output, shard, error)
                                            : parse_shard(text, shard, error)))
        return FALSE;
    if (!*output || !strstr(*output, PLACEHOLDER))
        return TRUE;
    if (!text)
        return fail(error, FAILURE_BAD_INPUT, "the output is \"%s\", but there is no --shard",
                    *output);

    g_autofree char *index = g_strdup_printf("%u", shard->index);
    g_autofree char *pattern = *output;
    *output = name_output(pattern, index);
    return TRUE;
}

/* An earlier division of the job */

static char *output_of_shard(const char *pattern, guint index)
{
    g_autofree char *digits = g_strdup_printf("%u", index);
    return name_output(pattern, digits);
}

/* The highest shard that has an output, or 0. */
static guint find_last_output(const char *pattern)
{
    const char *placeholder = strstr(pattern, PLACEHOLDER);
    if (!placeholder)
        return 0;
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = pattern; *at; at++)
        g_string_append_printf(escaped, "%s%c", strchr("\\*?[", *at) ? "\\" : "", *at);
    g_autofree char *wildcard = name_output(escaped->str, "[1-9]*");

    guint last = 0;
    glob_t found = {0};
    glob(wildcard, GLOB_NOSORT, NULL, &found); /* NOLINT(concurrency-mt-unsafe): no threads yet */
    for (size_t i = 0; i < found.gl_pathc; i++) {
        guint index = g_ascii_strtoull(found.gl_pathv[i] + (placeholder - pattern), NULL, 10);
        g_autofree char *name = output_of_shard(pattern, index);
        if (index <= ATLAS_MAX_SHARDS && g_str_equal(name, found.gl_pathv[i]))
            last = MAX(last, index);
    }
    globfree(&found);
    return last;
}

/* The number of shards in which an atlas has the job, unless that is `count`; or else 0. */
static guint find_other_count(const char *path, gint64 job, guint count)
{
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_READ, NULL);
    g_autoptr(GArray) shards = atlas ? atlas_list_shards(atlas, NULL) : NULL;
    guint other = 0;
    for (guint i = 0; shards && i < shards->len; i++) {
        const AtlasShard *shard = &g_array_index(shards, AtlasShard, i);
        if (shard->job == job && shard->count == count)
            return 0;
        if (shard->job == job && shard->count > 1)
            other = shard->count;
    }
    return other;
}

static const char DIVISION_ADVICE[] =
    "to repeat some tasks, give --shard \"$SLURM_ARRAY_TASK_ID/N\" with "
    "the whole array's N; to divide anew, choose another output";

/* Slurm describes --array=3,4 just as it would a whole array of two. */
static gboolean writes_for_array(const Options *options)
{
    return option_output_path(options) && g_strcmp0(option_text(options, "--shard"), "auto") == 0 &&
           g_getenv("SLURM_ARRAY_TASK_ID");
}

gboolean shard_option_check_files(const Options *options, Shard shard, GError **error)
{
    if (!writes_for_array(options))
        return TRUE;
    guint last = find_last_output(option_output_path(options));
    g_autofree char *path = output_of_shard(option_output_path(options), last);
    return last <= shard.count || fail(error, FAILURE_BAD_INPUT,
                                       "this Slurm array makes %u shards, but %s is there from a "
                                       "job of at least %u; %s",
                                       shard.count, path, last, DIVISION_ADVICE);
}

gboolean shard_option_check_atlases(const Options *options, const SectionJob *job, GError **error)
{
    if (!writes_for_array(options))
        return TRUE;
    const char *pattern = option_output_path(options);
    guint last = find_last_output(pattern), count = job->shard.count;
    /* Were each task to open every atlas, the work would grow with the square of the array. */
    const guint indices[] = {job->shard.index, 1, MAX(last, 1)};
    gint64 fingerprint = starts_fingerprint(job->starts);
    for (size_t i = 0; i < G_N_ELEMENTS(indices); i++) {
        g_autofree char *path = output_of_shard(pattern, indices[i]);
        guint other = find_other_count(path, fingerprint, count);
        if (other)
            return fail(error, FAILURE_BAD_INPUT,
                        "this Slurm array makes %u shards, but %s is one of %u of the same job; %s",
                        count, path, other, DIVISION_ADVICE);
    }
    return TRUE;
}
