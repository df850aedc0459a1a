#include "tasks/plan/section-job.h"

static const guint64 DEFAULT_CROSSINGS = 1000;

static gboolean is_in_shard(const SectionJob *job, guint number)
{
    return shard_of_start(number, job->shard.count) == job->shard.index;
}

static PlanItem goal_of(const SectionJob *job, guint number)
{
    guint64 own = starts_get(job->starts, number - 1)->crossings;
    guint64 asked = own ? own : job->crossings;
    return (PlanItem){
        .number = number, .crossings = asked ? asked : DEFAULT_CROSSINGS, .required = asked > 0};
}

static Motion *create_motion(gconstpointer starts, const PlanItem *item)
{
    return starts_create_motion(starts, item->number - 1);
}

Plan section_job_plan(const SectionJob *job)
{
    Plan plan = {g_array_new(FALSE, FALSE, sizeof(PlanItem)), create_motion, job->starts};
    for (guint number = 1; number <= starts_count(job->starts); number++) {
        if (is_in_shard(job, number))
            plan_add(&plan, goal_of(job, number));
    }
    return plan;
}

/* As in the window, a trajectory's name is the next number on its map, and picks its colour. */
typedef struct {
    gint64 job;
    gint64 base;         /* the position before the job's first */
    GTree *last_names;   /* the highest number in use, by the energy of the map */
    GHashTable *numbers; /* of the first start with each state */
} Naming;

static void naming_clear(Naming *naming)
{
    g_tree_unref(naming->last_names);
    g_hash_table_unref(naming->numbers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Naming, naming_clear)

static int compare_maps(gconstpointer a, gconstpointer b, gpointer unused)
{
    double first = *(const double *)a, second = *(const double *)b;
    return atlas_same_energy(first, second) ? 0 : first < second ? -1 : 1;
}

static guint last_name(const Naming *naming, double energy)
{
    return GPOINTER_TO_UINT(g_tree_lookup(naming->last_names, &energy));
}

static void set_last_name(Naming *naming, double energy, guint name)
{
    g_tree_insert(naming->last_names, g_memdup2(&energy, sizeof energy), GUINT_TO_POINTER(name));
}

/* The job's own trajectories are passed over, so that it counts the same way when repeated. */
static gboolean read_names_in_use(Naming *naming, Atlas *atlas, const Model *model, GError **error)
{
    g_autoptr(GArray) all = atlas_list_trajectories(atlas, 0, error);
    gboolean has_begun = FALSE;
    for (guint i = 0; all && i < all->len; i++) {
        const AtlasTrajectory *other = &g_array_index(all, AtlasTrajectory, i);
        guint64 name;
        if (other->job == naming->job) {
            has_begun = TRUE;
            naming->base = other->position - other->job_number;
            continue;
        }
        if (!has_begun)
            naming->base = MAX(other->position, 0);
        if (model_equal(&other->model, model) &&
            g_ascii_string_to_unsigned(other->name, 10, 0, G_MAXINT, &name, NULL))
            set_last_name(naming, other->energy,
                          MAX(last_name(naming, other->energy), (guint)name));
    }
    return all != NULL;
}

static guint first_number(Naming *naming, const PendulumState *start, guint number)
{
    g_autoptr(GBytes) key = g_bytes_new(start, sizeof *start);
    guint first = GPOINTER_TO_UINT(g_hash_table_lookup(naming->numbers, key));
    if (first)
        return first;
    g_hash_table_insert(naming->numbers, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    return number;
}

static gboolean assign_name(Naming *naming, Atlas *atlas, const Start *start,
                            AtlasTrajectory *trajectory, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    if (!atlas_find_trajectory(atlas, trajectory, &stored, error))
        return FALSE;
    if (!stored.id || stored.job == naming->job) {
        guint name = last_name(naming, trajectory->energy) + 1;
        set_last_name(naming, trajectory->energy, name);
        trajectory->name = g_strdup_printf("%u", name);
        trajectory->color = start_color(start, name);
    }
    return TRUE;
}

static gboolean add_start(const SectionJob *job, guint number, Naming *naming, Extender *extender,
                          GError **error)
{
    g_autoptr(Motion) motion = starts_create_motion(job->starts, number - 1);
    g_auto(AtlasTrajectory) trajectory = atlas_trajectory_for_motion(motion);
    const Start *start = starts_get(job->starts, number - 1);
    if (start->on_section) /* as it was given, without the rounding of the way back */
        trajectory.point.momentum = start->point.momentum;
    trajectory.job = naming->job;
    trajectory.job_number = number;
    trajectory.position = naming->base + number;

    /* A repeated start goes to the shard of its first mention, where it may ask for more. */
    guint first = first_number(naming, &trajectory.start, number);
    return (first != number || assign_name(naming, extender->atlas, start, &trajectory, error)) &&
           (!is_in_shard(job, first) ||
            extender_add(extender, &trajectory, goal_of(job, number), error));
}

gboolean section_job_add_to_atlas(const SectionJob *job, Extender *extender, GError **error)
{
    Atlas *atlas = extender->atlas;
    g_auto(Naming) naming = {
        .job = starts_fingerprint(job->starts),
        .last_names = g_tree_new_full(compare_maps, NULL, g_free, NULL),
        .numbers =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    gboolean done = read_names_in_use(&naming, atlas, starts_model(job->starts), error);
    for (guint number = 1; done && number <= starts_count(job->starts); number++)
        done = add_start(job, number, &naming, extender, error);
    return done && atlas_add_shard(
                       atlas, &(AtlasShard){naming.job, job->shard.index, job->shard.count}, error);
}
