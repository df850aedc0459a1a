/* Following an orbit through energy, and finding it at the energy on show. */
#include "app/state/analysis/analysis-private.h"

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

DP_CHORE_ADAPT(branch)

static const BranchStep *step_at(DpAnalysis *self, guint index)
{
    return &g_array_index(self->branch, BranchStep, index);
}

static char *note_key(DpAnalysis *self)
{
    return dp_analysis_model_key("branch", &self->branch_model);
}

static void save(DpAnalysis *self)
{
    GVariantBuilder steps;
    g_variant_builder_init(&steps, G_VARIANT_TYPE(BRANCH_TYPE));
    for (guint i = 0; i < self->branch->len; i++)
        g_variant_builder_add(&steps, "(@*b)", dp_orbit_to_variant(&step_at(self, i)->orbit),
                              (gboolean)step_at(self, i)->changes_stability);
    g_autofree char *key = note_key(self);
    dp_notes_set_value(dp_analysis_notes(self), key, g_variant_builder_end(&steps));
}

static void load(DpAnalysis *self, const char *key)
{
    g_array_set_size(self->branch, 0);
    self->has_followed = FALSE;
    g_autoptr(GVariant) steps = dp_notes_get_value(dp_analysis_notes(self), key, BRANCH_TYPE);
    for (gsize i = 0; steps && i < g_variant_n_children(steps); i++) {
        g_autoptr(GVariant) orbit = NULL;
        gboolean changes;
        g_variant_get_child(steps, i, "(@*b)", &orbit, &changes);
        BranchStep step = {.changes_stability = changes};
        if (dp_orbit_from_variant(orbit, &step.orbit))
            g_array_append_val(self->branch, step);
    }
}

/* Each model has its own branch, in a note. The note may also come or go with the atlas. */
static void update_branch(DpAnalysis *self)
{
    const Model *model = dp_map_get_model(dp_analysis_map(self));
    gboolean other_model = !model_equal(model, &self->branch_model);
    self->branch_model = *model;
    g_autofree char *key = note_key(self);
    gboolean noted = dp_notes_get(dp_analysis_notes(self), key) != NULL;
    if (!other_model && noted == (self->branch->len > 0))
        return;

    dp_chore_stop(self->chores[DP_CHORE_BRANCH]);
    load(self, key);
    dp_analysis_announce(self, TRUE);
}

void dp_analysis_follow_orbit(DpAnalysis *self)
{
    if (!dp_trajectory_get_orbit(dp_selection_get_trajectory(self->selection), &self->branch_start))
        return;
    self->branch_model = *dp_map_get_model(dp_analysis_map(self));
    self->branch_taken[DOWNWARDS] = self->branch_taken[UPWARDS] = 1;
    self->has_followed = FALSE;
    g_array_set_size(self->branch, 0);
    g_array_append_vals(self->branch, &(BranchStep){self->branch_start}, 1);
    save(self);
    dp_chore_start(self->chores[DP_CHORE_BRANCH], DIRECTIONS);
}

void dp_analysis_forget_branch(DpAnalysis *self)
{
    g_autofree char *key = note_key(self);
    dp_notes_set(dp_analysis_notes(self), key, NULL);
    update_branch(self);
}

const BranchStep *dp_analysis_get_branch(DpAnalysis *self, size_t *count)
{
    *count = self->branch->len;
    return (const BranchStep *)(gpointer)self->branch->data;
}

static gpointer begin_branch(gpointer owner, guint direction)
{
    DpAnalysis *self = owner;
    double end = ENDS[direction] * model_energy_unit(&self->branch_model);
    if ((end > self->branch_start.energy) != (direction == UPWARDS))
        return NULL;
    return branch_new(&self->branch_model, &self->branch_start, end, NULL);
}

static void report_branch(gpointer owner, guint direction, gpointer branch, gboolean finished)
{
    DpAnalysis *self = owner;
    size_t count;
    const BranchStep *steps = branch_steps(branch, &count);
    for (size_t *taken = &self->branch_taken[direction]; *taken < count; ++*taken)
        g_array_insert_vals(self->branch, direction == UPWARDS ? self->branch->len : 0,
                            &steps[*taken], 1);
    if (finished)
        save(self);
    dp_analysis_queue_update(self);
}

static const DpChoreKind BRANCH_CHORE = {
    N_("Following the orbit"), ENGINE_NORMAL, begin_branch, work_branch,
    progress_branch,           report_branch, free_branch,
};

const AnalysisPart PART_BRANCH = {&BRANCH_CHORE, update_branch};

/* Between two steps, for the moment until the workers have the exact orbit. */
static gboolean estimate(DpAnalysis *self, double energy, Orbit *orbit)
{
    for (guint i = 1; i < self->branch->len; i++) {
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

static void update_followed(DpAnalysis *self)
{
    double energy = dp_map_get_energy(dp_analysis_map(self));
    if (self->has_followed && self->followed.energy == energy)
        return;
    self->has_followed = estimate(self, energy, &self->followed);
    self->followed_is_exact = FALSE;
    dp_chore_start(self->chores[DP_CHORE_POLISH], self->has_followed);
    if (self->has_followed)
        dp_analysis_announce(self, TRUE);
}

const Orbit *dp_analysis_get_followed(DpAnalysis *self)
{
    return self->has_followed && self->followed_is_exact ? &self->followed : NULL;
}

typedef struct {
    Model model;
    Orbit guess, orbit;
    gboolean converged;
} Polish;

static gpointer begin_polish(gpointer owner, guint part)
{
    DpAnalysis *self = owner;
    return g_memdup2(&(Polish){self->branch_model, self->followed}, sizeof(Polish));
}

static gboolean work_polish(gpointer data)
{
    Polish *polish = data;
    polish->converged =
        orbit_polish(&polish->model, &polish->guess, polish->guess.energy, &polish->orbit);
    return FALSE;
}

static void report_polish(gpointer owner, guint part, gpointer data, gboolean finished)
{
    DpAnalysis *self = owner;
    const Polish *polish = data;
    if (!finished || !polish->converged)
        return;
    self->followed = polish->orbit;
    self->followed_is_exact = TRUE;
    dp_analysis_announce(self, TRUE);
}

static void decorate(DpAnalysis *self, Scene *scene)
{
    if (self->has_followed &&
        dp_map_matches(dp_analysis_map(self), &self->branch_model, self->followed.energy))
        orbit_overlay_add_orbit(scene, &self->followed, FOLLOWED_COLOR);
}

static const DpChoreKind POLISH_CHORE = {
    N_("Placing the orbit"), ENGINE_URGENT, begin_polish, work_polish, NULL, report_polish, g_free,
};

const AnalysisPart PART_POLISH = {&POLISH_CHORE, update_followed, decorate};
