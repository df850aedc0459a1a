#include "app/state/analysis/followed-orbit.h"
#include "app/state/analysis/orbit-finder.h"
#include "plot/orbit-overlay.h"

#include <glib/gi18n.h>
#include <math.h>

#define BRANCH_TYPE "a(" DP_ORBIT_TYPE "b)"

enum {
    DOWNWARDS,
    UPWARDS,
    DIRECTIONS
};

/* In the model's unit of energy. */
static const double ENDS[DIRECTIONS] = {1e-3, 1e5};
static const Color FOLLOWED_COLOR = 0xE01B24;

struct _DpFollowedOrbit {
    DpAnalysis base;
    Model model;
    Orbit start;
    GArray *steps;            /* BranchStep, by energy */
    size_t taken[DIRECTIONS]; /* from each part of the batch */

    Orbit orbit; /* at the current energy */
    gboolean has_orbit, is_exact;
    Batch *polishing;
};

G_DEFINE_FINAL_TYPE(DpFollowedOrbit, dp_followed_orbit, DP_TYPE_ANALYSIS)

BATCH_DEFINE_SLICED(branch)

static const BranchStep *step_at(DpFollowedOrbit *self, guint index)
{
    return &g_array_index(self->steps, BranchStep, index);
}

static char *note_key(DpFollowedOrbit *self)
{
    return dp_analysis_model_key("branch", &self->model);
}

static void save(DpFollowedOrbit *self)
{
    GVariantBuilder steps;
    g_variant_builder_init(&steps, G_VARIANT_TYPE(BRANCH_TYPE));
    for (guint i = 0; i < self->steps->len; i++)
        g_variant_builder_add(&steps, "(@*b)", dp_orbit_to_variant(&step_at(self, i)->orbit),
                              (gboolean)step_at(self, i)->changes_stability);
    g_autofree char *key = note_key(self);
    dp_notes_set_value(self->base.notes, key, g_variant_builder_end(&steps));
}

static void load(DpFollowedOrbit *self, const char *key)
{
    g_array_set_size(self->steps, 0);
    self->has_orbit = FALSE;
    g_autoptr(GVariant) steps = dp_notes_get_value(self->base.notes, key, BRANCH_TYPE);
    for (gsize i = 0; steps && i < g_variant_n_children(steps); i++) {
        g_autoptr(GVariant) orbit = NULL;
        gboolean changes;
        g_variant_get_child(steps, i, "(@*b)", &orbit, &changes);
        BranchStep step = {.changes_stability = changes};
        if (dp_orbit_from_variant(orbit, &step.orbit))
            g_array_append_val(self->steps, step);
    }
}

/* Each model has its own branch, in a note. The note may also come or go with the atlas. */
static void update_branch(DpFollowedOrbit *self)
{
    const Model *model = dp_map_get_model(dp_analysis_get_map(&self->base));
    gboolean other_model = !model_equal(model, &self->model);
    self->model = *model;
    g_autofree char *key = note_key(self);
    gboolean noted = dp_notes_get(self->base.notes, key) != NULL;
    if (!other_model && noted == (self->steps->len > 0))
        return;

    batch_stop(self->base.batch);
    load(self, key);
    dp_analysis_changed(&self->base, TRUE);
}

void dp_followed_orbit_start(DpFollowedOrbit *self)
{
    if (!dp_trajectory_get_orbit(dp_selection_get_trajectory(self->base.selection), &self->start))
        return;
    self->model = *dp_map_get_model(dp_analysis_get_map(&self->base));
    self->taken[DOWNWARDS] = self->taken[UPWARDS] = 1;
    self->has_orbit = FALSE;
    g_array_set_size(self->steps, 0);
    g_array_append_vals(self->steps, &(BranchStep){self->start}, 1);
    save(self);
    batch_start(self->base.batch, DIRECTIONS);
}

const BranchStep *dp_followed_orbit_get_steps(DpFollowedOrbit *self, size_t *count)
{
    *count = self->steps->len;
    return (const BranchStep *)(gpointer)self->steps->data;
}

static gpointer begin_branch(gpointer owner, guint direction, GError **error)
{
    DpFollowedOrbit *self = owner;
    double end = ENDS[direction] * model_energy_unit(&self->model);
    if ((end > self->start.energy) != (direction == UPWARDS))
        return NULL;
    return branch_new(&self->model, &self->start, end, NULL);
}

static void take_steps(gpointer owner, guint direction, gpointer branch)
{
    DpFollowedOrbit *self = owner;
    size_t count;
    const BranchStep *steps = branch_steps(branch, &count);
    for (size_t *taken = &self->taken[direction]; *taken < count; ++*taken)
        g_array_insert_vals(self->steps, direction == UPWARDS ? self->steps->len : 0,
                            &steps[*taken], 1);
    dp_analysis_queue_update(&self->base);
}

static gboolean collect_branch(gpointer owner, guint direction, gpointer branch, GError **error)
{
    take_steps(owner, direction, branch);
    save(owner);
    return TRUE;
}

/* Between two steps, for the moment until the workers have the exact orbit. */
static gboolean estimate(DpFollowedOrbit *self, double energy, Orbit *orbit)
{
    for (guint i = 1; i < self->steps->len; i++) {
        const Orbit *below = &step_at(self, i - 1)->orbit;
        const Orbit *above = &step_at(self, i)->orbit;
        if (energy < below->energy || energy > above->energy || below->energy == above->energy)
            continue;

        double share = (energy - below->energy) / (above->energy - below->energy);
        *orbit = *below;
        orbit->energy = energy;
        orbit->trace += share * (above->trace - below->trace);
        for (int k = 0; k < MIN(below->period, above->period); k++) {
            PendulumPoint *point = &orbit->points[k];
            double turn = pendulum_wrap_angle(above->points[k].angle - point->angle);
            point->angle = pendulum_wrap_angle(point->angle + share * turn);
            point->momentum += share * (above->points[k].momentum - point->momentum);
        }
        return TRUE;
    }
    return FALSE;
}

static void update_orbit(DpFollowedOrbit *self)
{
    double energy = dp_map_get_energy(dp_analysis_get_map(&self->base));
    if (self->has_orbit && self->orbit.energy == energy)
        return;
    self->has_orbit = estimate(self, energy, &self->orbit);
    self->is_exact = FALSE;
    batch_start(self->polishing, self->has_orbit);
    if (self->has_orbit)
        dp_analysis_changed(&self->base, TRUE);
}

typedef struct {
    Model model;
    Orbit guess, orbit;
    gboolean converged;
} Polish;

static gpointer begin_polish(gpointer owner, guint part, GError **error)
{
    DpFollowedOrbit *self = owner;
    return g_memdup2(&(Polish){self->model, self->orbit}, sizeof(Polish));
}

static gboolean work_polish(gpointer data)
{
    Polish *polish = data;
    polish->converged =
        orbit_polish(&polish->model, &polish->guess, polish->guess.energy, &polish->orbit);
    return FALSE;
}

static gboolean collect_polish(gpointer owner, guint part, gpointer data, GError **error)
{
    DpFollowedOrbit *self = owner;
    const Polish *polish = data;
    if (!polish->converged)
        return TRUE;
    self->orbit = polish->orbit;
    self->is_exact = TRUE;
    dp_analysis_changed(&self->base, TRUE);
    return TRUE;
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    if (self->has_orbit &&
        dp_map_matches(dp_analysis_get_map(base), &self->model, self->orbit.energy))
        orbit_overlay_add_orbit(scene, &self->orbit, FOLLOWED_COLOR);
}

static void update(DpAnalysis *base)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    update_branch(self);
    update_orbit(self);
}

static void clear(DpAnalysis *base)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    batch_stop(self->polishing);
    self->has_orbit = FALSE;
    g_array_set_size(self->steps, 0);
}

static void follow(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_analysis_present(self);
    dp_followed_orbit_start(self);
}

static void play(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpFollowedOrbit *self = data;
    Orbit orbit = self->orbit;
    dp_analysis_present(data);
    dp_orbit_play(self->base.selection, &orbit);
}

static void forget(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *key = note_key(self);
    dp_analysis_present(self);
    dp_notes_set(DP_FOLLOWED_ORBIT(self)->base.notes, key, NULL);
    update_branch(self);
}

static void update_actions(DpAnalysis *base)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    dp_action_enable(base->actions, "follow-orbit",
                     dp_trajectory_get_orbit(dp_selection_get_trajectory(base->selection), NULL));
    dp_action_enable(base->actions, "play-followed", self->has_orbit && self->is_exact);
}

static void finalize(GObject *object)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(object);
    g_object_unref(self->polishing);
    g_array_unref(self->steps);
    G_OBJECT_CLASS(dp_followed_orbit_parent_class)->finalize(object);
}

static void dp_followed_orbit_class_init(DpFollowedOrbitClass *klass)
{
    static const GActionEntry actions[] = {
        {"follow-orbit", follow},
        {"play-followed", play},
        {"forget-followed", forget},
    };
    DpAnalysisClass *base = &klass->parent_class;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    base->title = N_("Following the orbit");
    base->batch = (BatchKind){begin_branch, BATCH_SLICED(branch), collect_branch, take_steps};
    base->priority = ENGINE_NORMAL;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->update_actions = update_actions;
    base->draw = draw;
    base->clear = clear;
}

static void dp_followed_orbit_init(DpFollowedOrbit *self)
{
    self->steps = g_array_new(FALSE, FALSE, sizeof(BranchStep));
}

DpFollowedOrbit *dp_followed_orbit_new(DpSelection *selection, DpNotifier *notifier)
{
    static const BatchKind polishing = {begin_polish, work_polish, NULL, g_free, collect_polish};
    DpFollowedOrbit *self = dp_analysis_new(DP_TYPE_FOLLOWED_ORBIT, selection, notifier);
    Engine *engine = dp_document_get_engine(dp_selection_get_document(selection));
    self->polishing = batch_new(engine, &polishing, self, ENGINE_URGENT);
    return self;
}
