#include "tasks/chaos.h"
#include "base/failure.h"

#include <glib/gi18n.h>

enum {
    /* Fewer than fill the lanes best, for an early first answer. */
    SAMPLES_PER_PASS = 32,
};

BATCH_DEFINE_SLICED(lyapunov_set)

guint exponent_task_count_parts(const ExponentTask *task)
{
    return (task->count + EXPONENTS_PER_PART - 1) / EXPONENTS_PER_PART;
}

static gpointer begin_exponents(gpointer owner, guint part, GError **error)
{
    const ExponentTask *task = owner;
    guint first = part * EXPONENTS_PER_PART, count = MIN(EXPONENTS_PER_PART, task->count - first);
    PendulumState starts[EXPONENTS_PER_PART] = {0};
    for (guint i = 0; i < count; i++)
        starts[i] = task->get_start(task->user_data, first + i);

    PendulumError reason;
    gpointer data = lyapunov_set_new(&task->model, starts, count, &task->settings, &reason);
    if (!data)
        fail_with_reason(error, &reason);
    return data;
}

static gboolean collect_exponents(gpointer owner, guint part, gpointer data, GError **error)
{
    const ExponentTask *task = owner;
    gboolean done = TRUE;
    for (guint i = 0; done && i < lyapunov_set_count(data); i++)
        done = task->collect(task->user_data, part * EXPONENTS_PER_PART + i,
                             &lyapunov_set_results(data)[i], lyapunov_set_record(data, i), error);
    return done;
}

const BatchKind EXPONENT_BATCH = {begin_exponents, BATCH_SLICED(lyapunov_set), collect_exponents};

static guint samples_per_part(const ShareTask *task)
{
    return task->in_passes ? SAMPLES_PER_PASS : LYAPUNOV_SET_SIZE;
}

static guint parts_per_map(const ShareTask *task)
{
    return (task->samples + samples_per_part(task) - 1) / samples_per_part(task);
}

guint share_task_count_parts(const ShareTask *task)
{
    guint parts;
    return g_uint_checked_mul(&parts, parts_per_map(task), task->energy_count) ? parts : 0;
}

static guint map_of_part(const ShareTask *task, guint part)
{
    return task->in_passes ? part % task->energy_count : part / parts_per_map(task);
}

static gpointer begin_samples(gpointer owner, guint part, GError **error)
{
    const ShareTask *task = owner;
    guint map = map_of_part(task, part), size = samples_per_part(task);
    guint first = size * (task->in_passes ? part / task->energy_count : part % parts_per_map(task));
    if (task->count_known && task->count_known(task->user_data, map) > first)
        return NULL;

    PendulumError reason;
    gpointer data = chaos_samples_new(&task->model, task->energies[map], first,
                                      MIN(size, task->samples - first), &reason);
    if (!data)
        fail_with_reason(error, &reason);
    return data;
}

static gboolean collect_samples(gpointer owner, guint part, gpointer data, GError **error)
{
    const ShareTask *task = owner;
    return task->collect(task->user_data, map_of_part(task, part), lyapunov_set_results(data),
                         (guint)lyapunov_set_count(data), error);
}

const BatchKind SHARE_BATCH = {begin_samples, BATCH_SLICED(lyapunov_set), collect_samples};

char *share_describe_doubt(double energy, double share, double samples, double undecided)
{
    static const double NOTABLE = 0.1;
    double part = undecided / samples;
    if (!(part > NOTABLE && part > chaos_share_error(share * samples, samples)))
        return NULL;
    return g_strdup_printf(
        _("at energy %g, %.0f of %.0f starts are undecided, so the chaotic share "
          "may be as high as %.2f"),
        energy, undecided, samples, share + part);
}
