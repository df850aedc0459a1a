#include "app/state/analysis/followed-orbit.h"
#include "app/state/analysis/orbit-finder.h"
#include "app/state/analysis/tree-place.h"
#include "app/state/round-numbers.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

enum {
    GENERATIONS = 6,
    MAX_BRANCHES = 32, /* in one tree */
};

/* Beyond this a daughter is only a costly line in the chaos. */
static const double MAX_DAUGHTER_TRACE = 100;
static const double PICK_RADIUS = 12; /* pixels */
static const Color CHOSEN_COLOR = 0xE01B24;

/* An orbit of a branch at the current energy. It is an estimate until the workers have placed it.
 */
typedef struct {
    DpPlace place;
    Orbit *orbit;
    gboolean is_exact;
} Mark;

struct _DpFollowedOrbit {
    DpAnalysis base;
    Model model;
    GPtrArray *trees; /* BranchTree, each named by a letter */
    guint32 letters;  /* one bit for each tree's note */
    DpPlace chosen;

    Orbit *start; /* of the last tree, while that grows */
    gboolean marks_are_stale, plays_when_placed;
    double marked_energy;
    GArray *marks;
    Batch *placing;
};

G_DEFINE_FINAL_TYPE(DpFollowedOrbit, dp_followed_orbit, DP_TYPE_ANALYSIS)

BATCH_DEFINE_SLICED(tree_job)
BATCH_DEFINE_SLICED(branch)

static BranchTree *tree_at(DpFollowedOrbit *self, guint index)
{
    return g_ptr_array_index(self->trees, index);
}

static char letter_of(const BranchTree *tree)
{
    return branch_tree_get(tree, 0)->name[0];
}

/* Whether it is still only the orbit that it is to grow from. */
static gboolean is_bare(const BranchTree *tree)
{
    return branch_tree_get(tree, 0)->steps->len == 1;
}

static guint32 find_notes(DpFollowedOrbit *self)
{
    guint32 letters = 0;
    for (int i = 0; i < NOTE_MAX_TREES; i++) {
        g_autofree char *key = tree_note_key((char)('A' + i), &self->model);
        letters |= dp_notes_get(self->base.notes, key) ? 1U << i : 0;
    }
    return letters;
}

/* A NULL tree removes the note. */
static void save(DpFollowedOrbit *self, char letter, const BranchTree *tree)
{
    g_autofree char *key = tree_note_key(letter, &self->model);
    if (tree)
        dp_notes_set_value(self->base.notes, key, tree_to_variant(tree));
    else
        dp_notes_set(self->base.notes, key, NULL);
    self->letters = find_notes(self);
}

static BranchRange whole_range(const Model *model, double energy)
{
    double unit = model_energy_unit(model);
    return (BranchRange){ORBIT_ENERGY, fmin(energy, DP_LOWEST_ENERGY * unit),
                         fmax(energy, DP_HIGHEST_ENERGY * unit), TRUE, MAX_DAUGHTER_TRACE};
}

/* The marks are indices into the trees, so none may outlive a change of those. */
static void drop_marks(DpFollowedOrbit *self)
{
    batch_stop(self->placing);
    g_array_set_size(self->marks, 0);
    self->marks_are_stale = TRUE;
    dp_analysis_queue_update(&self->base);
}

static void clear(DpAnalysis *base)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    batch_stop(self->placing);
    g_array_set_size(self->marks, 0);
    g_ptr_array_set_size(self->trees, 0);
    g_clear_pointer(&self->start, orbit_free);
    self->chosen = (DpPlace){0};
    self->letters = 0;
    self->marks_are_stale = TRUE;
    self->plays_when_placed = FALSE;
}

/* Keeps what a growing tree has so far. */
static void stop_growing(DpAnalysis *base)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    batch_stop(base->batch);
    if (!self->start)
        return;
    g_clear_pointer(&self->start, orbit_free);
    const BranchTree *tree = tree_at(self, self->trees->len - 1);
    if (!is_bare(tree))
        save(self, letter_of(tree), tree);
}

/* Each model has its own trees, in notes. Those may also come or go with the atlas. */
static void update_trees(DpFollowedOrbit *self)
{
    const Model *model = dp_map_get_model(dp_analysis_get_map(&self->base));
    if (model_equal(model, &self->model) && find_notes(self) == self->letters)
        return;
    stop_growing(&self->base);
    clear(&self->base);
    self->model = *model;
    self->letters = find_notes(self);
    BranchRange range = whole_range(model, model_energy_unit(model));
    g_ptr_array_extend_and_steal(
        self->trees, trees_from_notes(dp_notes_get_all(self->base.notes), model, &range));
}

static gboolean is_chosen(DpFollowedOrbit *self, DpPlace place)
{
    return place.tree == self->chosen.tree && place.branch == self->chosen.branch;
}

static void update_marks(DpFollowedOrbit *self)
{
    double energy = dp_map_get_energy(dp_analysis_get_map(&self->base));
    if (!self->marks_are_stale && energy == self->marked_energy)
        return;
    self->marks_are_stale = FALSE;
    self->marked_energy = energy;
    g_array_set_size(self->marks, 0);
    for (DpPlace place = {0}; dp_place_next(self->trees, energy, &place);) {
        Mark mark = {
            place,
            dp_stretch_estimate(
                tree_branch_step(dp_place_get_branch(self->trees, place), place.step), energy)};
        if (is_chosen(self, place) || orbit_is_stable(mark.orbit))
            g_array_append_val(self->marks, mark);
        else
            orbit_free(mark.orbit);
    }
    batch_start(self->placing, self->marks->len);
    dp_analysis_changed(&self->base, TRUE);
}

/* A branch with folds may pass one energy several times. */
static const Mark *find_chosen_mark(DpFollowedOrbit *self)
{
    const Mark *best = NULL;
    int step = (int)self->chosen.step;
    for (guint i = 0; i < self->marks->len; i++) {
        const Mark *mark = &g_array_index(self->marks, Mark, i);
        if (is_chosen(self, mark->place) &&
            (!best || abs((int)mark->place.step - step) < abs((int)best->place.step - step)))
            best = mark;
    }
    return best;
}

/* The exact orbit is a short branch away from either end of the stretch. At an event that could
 * take the wrong way, so it starts from the end whose trace is further from 2. */
static gpointer begin_placing(gpointer owner, guint part, GError **error)
{
    DpFollowedOrbit *self = owner;
    DpPlace place = g_array_index(self->marks, Mark, part).place;
    const BranchStep *step = tree_branch_step(dp_place_get_branch(self->trees, place), place.step);
    gboolean is_birth = place.step == 1 && dp_place_get_branch(self->trees, place)->parent >= 0;
    if (!is_birth && fabs(step[-1].orbit->trace - 2) > fabs(step->orbit->trace - 2))
        step--;

    double energy = self->marked_energy;
    /* A branch of no length has no step. */
    g_autoptr(Orbit) start = orbit_copy(step->orbit);
    start->energy *= start->energy == energy ? 1 - 4 * DBL_EPSILON : 1;
    BranchRange range = {ORBIT_ENERGY, fmin(start->energy, energy), fmax(start->energy, energy)};
    return branch_new(&self->model, start, &range, energy > start->energy, NULL);
}

static gboolean collect_placed(gpointer owner, guint part, gpointer branch, GError **error)
{
    DpFollowedOrbit *self = owner;
    Mark *mark = &g_array_index(self->marks, Mark, part);
    size_t count;
    const BranchStep *steps = branch_steps(branch, &count);
    mark->is_exact = branch_end(branch) == BRANCH_COMPLETE && count > 0 &&
                     steps[count - 1].value == self->marked_energy;
    if (mark->is_exact) {
        orbit_free(mark->orbit);
        mark->orbit = orbit_copy(steps[count - 1].orbit);
    }
    if (self->plays_when_placed && mark == find_chosen_mark(self) && !self->marks_are_stale &&
        dp_map_matches(dp_analysis_get_map(&self->base), &self->model, self->marked_energy)) {
        self->plays_when_placed = FALSE;
        if (mark->is_exact)
            dp_orbit_play(self->base.selection, mark->orbit,
                          dp_place_get_branch(self->trees, mark->place)->name);
        else
            dp_notify(self->base.notifier, _("The orbit is too near to a bifurcation there to be "
                                             "told from its neighbours."));
    }
    dp_analysis_changed(&self->base, TRUE);
    return TRUE;
}

static void choose(DpFollowedOrbit *self, DpPlace place)
{
    self->chosen = place;
    self->marks_are_stale = TRUE;
    dp_analysis_queue_update(&self->base);
}

/* Goes to the roundest energy within `slack` that is on the same part of the branch. */
static void play_place(DpFollowedOrbit *self, DpPlace place, double energy, double slack)
{
    const BranchStep *step = tree_branch_step(dp_place_get_branch(self->trees, place), place.step);
    /* The ends of a stretch may be events. */
    double margin = (step->value - step[-1].value) / 50;
    double low = fmin(step[-1].value + margin, step->value - margin);
    energy = CLAMP(energy, low, low + 48 * fabs(margin));
    for (int digits = 1; digits <= DBL_DIG; digits++) {
        double rounded = dp_round_to_digits(energy, digits);
        if (fabs(rounded - energy) <= slack && dp_place_walk_to(self->trees, &place, rounded)) {
            energy = rounded;
            break;
        }
    }
    dp_selection_set_energy(self->base.selection, energy, NULL);
    choose(self, place);
    self->plays_when_placed = TRUE;
}

gboolean dp_followed_orbit_pick(DpFollowedOrbit *self, BranchQuantity quantity, GraphPoint at,
                                GraphPoint pixel)
{
    TreePick pick = {PICK_RADIUS};
    DpPlace place = {0};
    for (guint i = 0; i < self->trees->len; i++) {
        if (branch_tree_pick(tree_at(self, i), quantity, at, pixel, &pick))
            place = (DpPlace){i, pick.branch, pick.step};
    }
    if (place.step > 0)
        play_place(self, place, pick.value, 2 * fabs(pixel.x));
    return place.step > 0;
}

void dp_followed_orbit_step(DpFollowedOrbit *self, int by)
{
    if (self->trees->len == 0)
        return;
    DpPlace place = {self->chosen.tree, self->chosen.branch + by};
    if (place.branch >= tree_at(self, place.tree)->branches->len) {
        place.tree = (place.tree + self->trees->len + by) % self->trees->len;
        place.branch = by > 0 ? 0 : tree_at(self, place.tree)->branches->len - 1;
    }

    /* Failing the current energy, the middle of its stable part, or of all of it. */
    const TreeBranch *branch = dp_place_get_branch(self->trees, place);
    double energy = dp_map_get_energy(dp_analysis_get_map(&self->base));
    guint stable = 0;
    for (guint k = 1; k < branch->steps->len; k++) {
        place.step =
            !place.step && dp_stretch_spans(tree_branch_step(branch, k), energy) ? k : place.step;
        stable += stable + 1 == k && orbit_is_stable(tree_branch_step(branch, k)->orbit);
    }
    if (place.step > 0 || branch->steps->len < 2) {
        choose(self, place);
        self->plays_when_placed = place.step > 0;
    } else {
        place.step = stable > 0 ? (3 * stable + 3) / 4 : branch->steps->len / 2;
        play_place(self, place, tree_branch_step(branch, place.step)->value, INFINITY);
    }
}

void dp_followed_orbit_start(DpFollowedOrbit *self)
{
    const Orbit *orbit = dp_trajectory_get_orbit(dp_selection_get_trajectory(self->base.selection));
    if (!orbit)
        return;
    update_trees(self);
    if (self->start) {
        dp_notify(self->base.notifier,
                  _("Another orbit is still being followed. Wait, or cancel it."));
        return;
    }

    /* A tree that is cut short, or from the first release, is grown again under its name, and a
     * daughter of one starts a tree of its own. */
    DpPlace place = {0};
    gboolean known = dp_place_find_orbit(self->trees, &self->model, orbit, &place);
    if (known && !tree_at(self, place.tree)->pruned) {
        choose(self, place);
        return;
    }
    known = known && place.branch == 0;
    for (guint i = 0; !known && i < self->trees->len; i++) {
        place.tree = i;
        known = is_bare(tree_at(self, i));
    }
    int free_letter = g_bit_nth_lsf(~self->letters, -1);
    if (!known && free_letter >= NOTE_MAX_TREES) {
        dp_notify(self->base.notifier, _("%d orbits are followed already. Forget one first."),
                  NOTE_MAX_TREES);
        return;
    }
    char name[] = {known ? letter_of(tree_at(self, place.tree)) : (char)('A' + free_letter), 0};
    drop_marks(self);
    if (known)
        g_ptr_array_remove_index(self->trees, place.tree);

    BranchRange range = whole_range(&self->model, orbit->energy);
    BranchTree *tree = branch_tree_new(&self->model, &range);
    self->start = orbit_copy(orbit);
    tree->pruned = TRUE;
    tree_branch_add_step(branch_tree_add(tree, name, -1),
                         &(BranchStep){orbit->energy, self->start});
    g_ptr_array_add(self->trees, tree);
    if (!known)
        save(self, name[0], tree);
    choose(self, (DpPlace){self->trees->len - 1});
    batch_start(self->base.batch, 1);
}

static gpointer begin_tree(gpointer owner, guint part, GError **error)
{
    DpFollowedOrbit *self = owner;
    const BranchTree *tree = tree_at(self, self->trees->len - 1);
    return tree_job_new(&self->model, self->start, &tree->range, branch_tree_get(tree, 0)->name,
                        (TreeLimits){GENERATIONS, MAX_BRANCHES}, error);
}

/* The first to come replaces the lone step that stood for the root. */
static void take_branches(gpointer owner, guint part, gpointer job)
{
    DpFollowedOrbit *self = owner;
    BranchTree *tree = tree_at(self, self->trees->len - 1);
    const BranchTree *grown = tree_job_get_tree(job);
    guint known = is_bare(tree) ? 0 : tree->branches->len;
    if (grown->branches->len <= known)
        return;
    drop_marks(self);
    g_ptr_array_set_size(tree->branches, (int)known);
    for (guint i = known; i < grown->branches->len; i++)
        branch_tree_add_copy(tree, branch_tree_get(grown, i));
    if (known == 0)
        save(self, letter_of(tree), tree);
}

static gboolean collect_tree(gpointer owner, guint part, gpointer job, GError **error)
{
    DpFollowedOrbit *self = owner;
    take_branches(owner, part, job);
    BranchTree *tree = tree_at(self, self->trees->len - 1);
    tree->pruned = tree_job_get_tree(job)->pruned;
    g_clear_pointer(&self->start, orbit_free);
    save(self, letter_of(tree), tree);
    return TRUE;
}

const GPtrArray *dp_followed_orbit_get_trees(DpFollowedOrbit *self)
{
    return self->trees;
}

const TreeBranch *dp_followed_orbit_get_chosen(DpFollowedOrbit *self, const BranchTree **tree)
{
    if (self->trees->len == 0)
        return NULL;
    if (tree)
        *tree = tree_at(self, self->chosen.tree);
    return dp_place_get_branch(self->trees, self->chosen);
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    if (!dp_map_matches(dp_analysis_get_map(base), &self->model, self->marked_energy))
        return;
    for (guint i = 0; i < self->marks->len; i++) {
        const Mark *mark = &g_array_index(self->marks, Mark, i);
        int depth = branch_tree_depth(tree_at(self, mark->place.tree), mark->place.branch);
        orbit_overlay_add_orbit(scene, mark->orbit,
                                is_chosen(self, mark->place) ? CHOSEN_COLOR
                                                             : color_from_palette(depth));
    }
}

static void update(DpAnalysis *base)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(base);
    update_trees(self);
    update_marks(self);
    self->plays_when_placed &= find_chosen_mark(self) != NULL;
}

static void follow(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_analysis_present(self);
    dp_followed_orbit_start(self);
}

static void play(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpFollowedOrbit *self = data;
    const Mark *mark = find_chosen_mark(self);
    dp_analysis_present(data);
    if (mark && mark->is_exact)
        dp_orbit_play(self->base.selection, mark->orbit,
                      dp_place_get_branch(self->trees, mark->place)->name);
}

void dp_followed_orbit_forget(DpFollowedOrbit *self)
{
    if (self->trees->len == 0)
        return;
    if (self->chosen.tree == self->trees->len - 1)
        stop_growing(&self->base);
    drop_marks(self);
    save(self, letter_of(tree_at(self, self->chosen.tree)), NULL);
    g_ptr_array_remove_index(self->trees, self->chosen.tree);
    choose(self, (DpPlace){0});
}

static void forget(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_followed_orbit_forget(self);
}

static void update_actions(DpAnalysis *base)
{
    const Mark *mark = find_chosen_mark(DP_FOLLOWED_ORBIT(base));
    dp_action_enable(base->actions, "follow-orbit",
                     dp_trajectory_get_orbit(dp_selection_get_trajectory(base->selection)) != NULL);
    dp_action_enable(base->actions, "play-followed", mark && mark->is_exact);
}

static void finalize(GObject *object)
{
    DpFollowedOrbit *self = DP_FOLLOWED_ORBIT(object);
    g_object_unref(self->placing);
    g_array_unref(self->marks);
    g_ptr_array_unref(self->trees);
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
    base->batch = (BatchKind){begin_tree, BATCH_SLICED(tree_job), collect_tree, take_branches};
    base->priority = ENGINE_NORMAL;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->update_actions = update_actions;
    base->draw = draw;
    base->cancelled = stop_growing;
    base->clear = clear;
}

static void clear_mark(gpointer mark)
{
    orbit_free(((Mark *)mark)->orbit);
}

static void dp_followed_orbit_init(DpFollowedOrbit *self)
{
    self->trees = g_ptr_array_new_with_free_func((GDestroyNotify)branch_tree_free);
    self->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(self->marks, clear_mark);
}

DpFollowedOrbit *dp_followed_orbit_new(DpSelection *selection, DpNotifier *notifier)
{
    static const BatchKind placing = {begin_placing, BATCH_SLICED(branch), collect_placed};
    DpFollowedOrbit *self = dp_analysis_new(DP_TYPE_FOLLOWED_ORBIT, selection, notifier);
    Engine *engine = dp_document_get_engine(dp_selection_get_document(selection));
    self->placing = batch_new(engine, &placing, self, ENGINE_URGENT);
    return self;
}
