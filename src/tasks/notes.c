#include "tasks/notes.h"
#include "base/number.h"

#include <math.h>

#define TREE_PREFIX "branch"
/* Energy, points, duration, the Jacobian or a matrix similar to it, each rod's turns, correlation.
 */
#define ORBIT_TYPE "(da(dd)d(dddd)iid)"
/* Whether it is pruned, and for each branch its name, parent, ends, and orbits with their events.
 */
#define TREE_TYPE "(ba(siyya(" ORBIT_TYPE "y)))"
/* The first release's: orbits, and whether the stability changes at each. */
#define LONE_BRANCH_TYPE "a(" ORBIT_TYPE "b)"

/* The first release left a trace of 2 as it was rounded. */
static const double TRACE_ERROR = 1e-11;

GVariant *note_get_value(GHashTable *notes, const char *key, const char *type)
{
    const char *text = notes ? g_hash_table_lookup(notes, key) : NULL;
    return text ? g_variant_parse(G_VARIANT_TYPE(type), text, NULL, NULL, NULL) : NULL;
}

/* Atlases store these keys: the basic parameters, the section, and then by name any other
 * parameter that is not at its default. */
char *note_model_key(const char *prefix, const Model *model)
{
    GString *key = g_string_new(prefix);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        char text[NUMBER_TEXT_SIZE];
        number_format(model_get(model, i), text);
        if (i < MODEL_BASIC_PARAMETER_COUNT)
            g_string_append_printf(key, " %s", text);
        else if (model_lists_parameter(model, i))
            g_string_append_printf(key, " %s=%s", MODEL_PARAMETERS[i].name, text);
        if (i == MODEL_BASIC_PARAMETER_COUNT - 1)
            g_string_append_printf(key, " %d", (int)model->section);
    }
    return g_string_free(key, FALSE);
}

GVariant *orbit_to_variant(const Orbit *orbit)
{
    GVariant *points = g_variant_new_fixed_array(G_VARIANT_TYPE("(dd)"), orbit->points,
                                                 orbit->period, sizeof *orbit->points);
    double half = orbit->trace / 2;
    double side = orbit->rotation > 0.5 ? -1 : 1;
    return g_variant_new("(d@a(dd)d(dddd)iid)", orbit->energy, points, orbit->duration, half, side,
                         side * (half * half - 1), half, orbit->turns1, orbit->turns2,
                         orbit->correlation);
}

static Orbit *orbit_from_variant(GVariant *value)
{
    g_autoptr(GVariant) points = g_variant_get_child_value(value, 1);
    gsize period;
    const PendulumPoint *stored = g_variant_get_fixed_array(points, &period, sizeof *stored);
    if (period < 1 || period > ORBIT_MAX_PERIOD)
        return NULL;

    g_autoptr(Orbit) orbit = orbit_new((int)period);
    double a, b, c, d;
    g_variant_get(value, "(d@a(dd)d(dddd)iid)", &orbit->energy, NULL, &orbit->duration, &a, &b, &c,
                  &d, &orbit->turns1, &orbit->turns2, &orbit->correlation);
    memcpy(orbit->points, stored, period * sizeof *stored);
    orbit_set_trace(orbit, fabs(fabs(a + d) - 2) < TRACE_ERROR ? copysign(2, a + d) : a + d,
                    b >= c);
    return orbit->energy > 0 && orbit->duration > 0 ? g_steal_pointer(&orbit) : NULL;
}

Orbit *orbit_from_notes(GHashTable *notes)
{
    g_autoptr(GVariant) value = note_get_value(notes, NOTE_ORBIT, ORBIT_TYPE);
    g_autoptr(GVariant) ancestors = note_get_value(notes, NOTE_ORBIT_ANCESTORS, "ai");
    Orbit *orbit = value ? orbit_from_variant(value) : NULL;
    gsize count = orbit && ancestors ? g_variant_n_children(ancestors) : 0;
    for (gsize i = 0; i < MIN(count, ORBIT_MAX_ANCESTORS); i++)
        g_variant_get_child(ancestors, i, "i", &orbit->ancestors[i]);
    return orbit;
}

/* The first release kept one branch for each model, which is now the tree A. */
char *tree_note_key(char letter, const Model *model)
{
    g_autofree char *prefix =
        letter == 'A' ? g_strdup(TREE_PREFIX) : g_strdup_printf(TREE_PREFIX "-%c", letter);
    return note_model_key(prefix, model);
}

gboolean note_is_tree(const char *key)
{
    return g_str_has_prefix(key, TREE_PREFIX);
}

GVariant *tree_to_variant(const BranchTree *tree)
{
    GVariantBuilder branches, steps;
    g_variant_builder_init(&branches, G_VARIANT_TYPE_ARRAY);
    for (guint i = 0; i < tree->branches->len; i++) {
        const TreeBranch *branch = branch_tree_get(tree, i);
        g_variant_builder_init(&steps, G_VARIANT_TYPE_ARRAY);
        for (guint k = 0; k < branch->steps->len; k++)
            g_variant_builder_add(&steps, "(@*y)",
                                  orbit_to_variant(tree_branch_step(branch, k)->orbit),
                                  tree_branch_step(branch, k)->event);
        g_variant_builder_add(&branches, "(siyy@*)", branch->name, branch->parent,
                              branch->first_end, branch->last_end, g_variant_builder_end(&steps));
    }
    return g_variant_new("(b@*)", tree->pruned, g_variant_builder_end(&branches));
}

/* A lone branch stopped at any fold, so its trace names its events. */
static gboolean read_steps(TreeBranch *branch, GVariant *steps)
{
    for (gsize k = 0; k < g_variant_n_children(steps); k++) {
        g_autoptr(GVariant) value = NULL, event = NULL;
        g_variant_get_child(steps, k, "(@*@*)", &value, &event);
        g_autoptr(Orbit) orbit = orbit_from_variant(value);
        if (!orbit)
            return FALSE;
        BranchStep step = {orbit->energy, orbit};
        if (g_variant_is_of_type(event, G_VARIANT_TYPE_BYTE))
            step.event = MIN(g_variant_get_byte(event), BRANCH_FOLD);
        else if (g_variant_get_boolean(event))
            step.event = orbit->trace > 0 ? BRANCH_PITCHFORK : BRANCH_PERIOD_DOUBLING;
        tree_branch_add_step(branch, &step);
    }
    return branch->steps->len > 0;
}

static gboolean read_branches(BranchTree *tree, GVariant *value)
{
    g_autoptr(GVariant) branches = NULL;
    g_variant_get(value, "(b@*)", &tree->pruned, &branches);
    for (gsize i = 0; i < g_variant_n_children(branches); i++) {
        g_autoptr(GVariant) steps = NULL;
        const char *name;
        int parent;
        guchar first_end, last_end;
        g_variant_get_child(branches, i, "(&siyy@*)", &name, &parent, &first_end, &last_end,
                            &steps);
        if (parent >= (int)i || (parent < 0) != (i == 0) || !g_ascii_isupper(*name))
            return FALSE;
        TreeBranch *branch = branch_tree_add(tree, name, parent);
        branch->first_end = MIN(first_end, BRANCH_LOST);
        branch->last_end = MIN(last_end, BRANCH_LOST);
        if (!read_steps(branch, steps))
            return FALSE;
    }
    return tree->branches->len > 0;
}

BranchTree *tree_from_note(GHashTable *notes, const char *key, const Model *model,
                           const BranchRange *range)
{
    g_autoptr(BranchTree) tree = branch_tree_new(model, range);
    g_autoptr(GVariant) whole = note_get_value(notes, key, TREE_TYPE);
    g_autoptr(GVariant) lone = whole ? NULL : note_get_value(notes, key, LONE_BRANCH_TYPE);
    tree->pruned = TRUE;
    gboolean sound = whole ? read_branches(tree, whole)
                           : lone && read_steps(branch_tree_add(tree, "A", -1), lone);
    return sound ? g_steal_pointer(&tree) : NULL;
}

GPtrArray *trees_from_notes(GHashTable *notes, const Model *model, const BranchRange *range)
{
    GPtrArray *trees = g_ptr_array_new_with_free_func((GDestroyNotify)branch_tree_free);
    for (int i = 0; i < NOTE_MAX_TREES; i++) {
        g_autofree char *key = tree_note_key((char)('A' + i), model);
        BranchTree *tree = tree_from_note(notes, key, model, range);
        if (tree)
            g_ptr_array_add(trees, tree);
    }
    return trees;
}

static void read_record(GHashTable *notes, LyapunovRecord *record)
{
    g_autoptr(GVariant) pairs = note_get_value(notes, NOTE_EXPONENT_RECORD, "a(dd)");
    record->count = pairs ? MIN(g_variant_n_children(pairs), LYAPUNOV_RECORD_SIZE) : 0;
    for (size_t i = 0; i < record->count; i++)
        g_variant_get_child(pairs, i, "(dd)", &record->times[i], &record->exponents[i]);
}

gboolean exponent_from_notes(GHashTable *notes, LyapunovResult *result, LyapunovRecord *record)
{
    g_autoptr(GVariant) value = note_get_value(notes, NOTE_EXPONENT, "(dds)");
    if (!value)
        return FALSE;

    const char *name;
    *result = (LyapunovResult){.finished = TRUE};
    g_variant_get(value, "(dd&s)", &result->exponent, &result->time, &name);
    for (Verdict verdict = 0; verdict <= VERDICT_CHAOTIC; verdict++) {
        if (g_str_equal(name, verdict_name(verdict)))
            result->verdict = verdict;
    }
    if (result->verdict == VERDICT_UNDECIDED)
        result->doubt = g_hash_table_contains(notes, NOTE_EXPONENT_INACCURATE) ? DOUBT_INACCURATE
                                                                               : DOUBT_UNSTEADY;
    result->excess_exponent = result->verdict == VERDICT_REGULAR ? 0 : result->exponent;
    if (record)
        read_record(notes, record);
    return TRUE;
}

GArray *shares_from_notes(GHashTable *notes, const Model *model)
{
    g_autofree char *key = note_model_key(NOTE_SHARES, model);
    g_autoptr(GVariant) value = note_get_value(notes, key, "a(ddd)");
    gsize count = 0;
    const Share *stored = value ? g_variant_get_fixed_array(value, &count, sizeof *stored) : NULL;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Share)), stored, count);
}

static void clear_view(gpointer view)
{
    g_free(((NamedView *)view)->name);
}

static gboolean read_view(GVariant *value, NamedView *view)
{
    g_autoptr(GVariantIter) parameters = NULL;
    Viewport *sides = &view->viewport;
    view->model = model_default();
    g_variant_get(value, NAMED_VIEW_TYPE, &view->name, &parameters, &view->model.section,
                  &view->energy, &sides->x_min, &sides->x_max, &sides->y_min, &sides->y_max);
    const char *name;
    for (double number; g_variant_iter_next(parameters, "{&sd}", &name, &number);) {
        if (model_find_parameter(name) < 0)
            return FALSE;
        model_set(&view->model, model_find_parameter(name), number);
    }
    view->model = model_infer_shape(&view->model);
    return model_check_conservative(&view->model, NULL) &&
           model_check_energy(&view->model, view->energy, NULL) && sides->x_min < sides->x_max &&
           sides->y_min < sides->y_max;
}

GArray *named_views_from_notes(GHashTable *notes)
{
    GArray *views = g_array_new(FALSE, FALSE, sizeof(NamedView));
    g_array_set_clear_func(views, clear_view);
    g_autoptr(GVariant) note = note_get_value(notes, NOTE_VIEWS, "a" NAMED_VIEW_TYPE);
    for (gsize i = 0; note && i < g_variant_n_children(note); i++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(note, i);
        NamedView view;
        if (read_view(value, &view))
            g_array_append_val(views, view);
        else
            clear_view(&view);
    }
    return views;
}

char *named_views_join(GHashTable *notes, GHashTable *others, GPtrArray *clashes)
{
    g_autoptr(GVariant) own = note_get_value(notes, NOTE_VIEWS, "a" NAMED_VIEW_TYPE);
    g_autoptr(GVariant) added = note_get_value(others, NOTE_VIEWS, "a" NAMED_VIEW_TYPE);
    if (!own || !added)
        return NULL;
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_variant_unref);
    GVariantBuilder views = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" NAMED_VIEW_TYPE));
    gsize own_count = g_variant_n_children(own);
    for (gsize i = 0; i < own_count + g_variant_n_children(added); i++) {
        g_autoptr(GVariant) view = i < own_count ? g_variant_get_child_value(own, i)
                                                 : g_variant_get_child_value(added, i - own_count);
        const char *name;
        g_variant_get_child(view, 0, "&s", &name);
        GVariant *earlier = g_hash_table_lookup(by_name, name);
        if (!earlier) {
            g_variant_builder_add_value(&views, view);
            g_hash_table_insert(by_name, (char *)name, g_variant_ref(view));
        } else if (!g_variant_equal(earlier, view)) {
            g_ptr_array_add(clashes, g_strdup(name));
        }
    }
    g_autoptr(GVariant) joined = g_variant_ref_sink(g_variant_builder_end(&views));
    return g_variant_print(joined, FALSE);
}
