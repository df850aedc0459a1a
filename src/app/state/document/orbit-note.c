#include "app/state/document/orbit-note.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

/* Energy, points, duration, the Jacobian or a matrix similar to it, each rod's turns, correlation.
 */
#define ORBIT_TYPE "(da(dd)d(dddd)iid)"
/* Whether it is pruned, and for each branch its name, parent, ends, and orbits with their events.
 */
#define TREE_TYPE "(ba(siyya(" ORBIT_TYPE "y)))"
/* The first release's: orbits, and whether the stability changes at each. */
#define LONE_BRANCH_TYPE "a(" ORBIT_TYPE "b)"

enum {
    MAX_LISTED_EVENTS = 8
};

static const char KEY[] = "orbit", ANCESTORS_KEY[] = "orbit-ancestors";
/* The first release left a trace of 2 as it was rounded. */
static const double TRACE_ERROR = 1e-11;

static GVariant *orbit_to_variant(const Orbit *orbit)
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

Orbit *dp_orbit_from_notes(DpNotes *notes)
{
    g_autoptr(GVariant) value = dp_notes_get_value(notes, KEY, ORBIT_TYPE);
    g_autoptr(GVariant) ancestors = dp_notes_get_value(notes, ANCESTORS_KEY, "ai");
    Orbit *orbit = value ? orbit_from_variant(value) : NULL;
    gsize count = orbit && ancestors ? g_variant_n_children(ancestors) : 0;
    for (gsize i = 0; i < MIN(count, ORBIT_MAX_ANCESTORS); i++)
        g_variant_get_child(ancestors, i, "i", &orbit->ancestors[i]);
    return orbit;
}

void dp_orbit_to_notes(const Orbit *orbit, DpNotes *notes)
{
    int factors[ORBIT_MAX_ANCESTORS + 1];
    int count = orbit_descent(orbit, factors) - 1;
    if (count > 0)
        dp_notes_set_value(notes, ANCESTORS_KEY,
                           g_variant_new_fixed_array(G_VARIANT_TYPE_INT32, orbit->ancestors, count,
                                                     sizeof *orbit->ancestors));
    dp_notes_set_value(notes, KEY, orbit_to_variant(orbit));
}

gboolean dp_orbit_uses_note(const char *key)
{
    return g_str_equal(key, KEY) || g_str_equal(key, ANCESTORS_KEY);
}

GVariant *dp_tree_to_variant(const BranchTree *tree)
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

BranchTree *dp_tree_from_note(DpNotes *notes, const char *key, const Model *model,
                              const BranchRange *range)
{
    g_autoptr(BranchTree) tree = branch_tree_new(model, range);
    g_autoptr(GVariant) whole = dp_notes_get_value(notes, key, TREE_TYPE);
    g_autoptr(GVariant) lone = whole ? NULL : dp_notes_get_value(notes, key, LONE_BRANCH_TYPE);
    tree->pruned = TRUE;
    gboolean sound = whole ? read_branches(tree, whole)
                           : lone && read_steps(branch_tree_add(tree, "A", -1), lone);
    return sound ? g_steal_pointer(&tree) : NULL;
}

char *dp_orbit_name(const Orbit *orbit)
{
    OrbitKind kind = orbit_kind(orbit);
    switch (kind.motion) {
    case ORBIT_SWING_IN_PHASE:
        return g_strdup(_("Swing in phase"));
    case ORBIT_SWING_IN_ANTIPHASE:
        return g_strdup(_("Swing in antiphase"));
    case ORBIT_LOWER_ROTATION:
        return g_strdup(_("Lower rod turning"));
    case ORBIT_UPPER_ROTATION:
        return g_strdup(_("Upper rod turning"));
    case ORBIT_CO_ROTATION:
        return g_strdup_printf(_("Co-rotation %d:%d"), kind.upper, kind.lower);
    case ORBIT_COUNTER_ROTATION:
        return g_strdup_printf(_("Counter-rotation %d:%d"), kind.upper, kind.lower);
    case ORBIT_SWING_MIXED:
        break;
    }
    return g_strdup(_("Mixed swing"));
}

static char *describe_turns(int turns)
{
    gulong count = labs(turns);
    if (turns == 0)
        return g_strdup(_("makes no net turn"));
    return g_strdup_printf(
        turns > 0 ? ngettext("turns once anticlockwise", "turns %lu times anticlockwise", count)
                  : ngettext("turns once clockwise", "turns %lu times clockwise", count),
        count);
}

static void append_descent(GString *text, const Orbit *orbit)
{
    int factors[ORBIT_MAX_ANCESTORS + 1];
    int count = orbit_descent(orbit, factors);
    if (count < 2)
        return;
    g_autoptr(GString) product = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(product, "%s%d", i > 0 ? " × " : "", factors[i]);
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("Descent: %s"), product->str);
}

static void append_multipliers(GString *text, const Orbit *orbit)
{
    Multiplier multiplier = orbit_multiplier(orbit);
    g_string_append_c(text, '\n');
    if (multiplier.imaginary == 0) {
        g_string_append_printf(text, _("Multipliers: %.6g and %.6g"), multiplier.real,
                               1 / multiplier.real);
        return;
    }
    g_string_append_printf(text, _("Multipliers: %.6g ± %.6g i"), multiplier.real,
                           multiplier.imaginary);
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("Rotation number: %.6g"), orbit->rotation);
}

char *dp_orbit_describe(const Orbit *orbit)
{
    g_autofree char *upper = describe_turns(orbit->turns1);
    g_autofree char *lower = describe_turns(orbit->turns2);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    orbit_is_marginal(orbit) ? _("Marginal, with trace %.7g.")
                    : orbit_is_stable(orbit) ? _("Stable, with trace %.7g.")
                                             : _("Unstable, with trace %.7g."),
                    orbit->trace);
    g_string_append_c(text, ' ');
    g_string_append_printf(text,
                           ngettext("It repeats after %d crossing and a time of %.9g.",
                                    "It repeats after %d crossings and a time of %.9g.",
                                    orbit->period),
                           orbit->period, orbit->duration);
    g_string_append_c(text, ' ');
    if (orbit->turns1 == 0 && orbit->turns2 == 0)
        g_string_append(text, _("Neither rod makes a net turn."));
    else
        g_string_append_printf(text, _("In that time the upper rod %s and the lower rod %s."),
                               upper, lower);
    append_descent(text, orbit);
    append_multipliers(text, orbit);
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static void append_end(GString *text, BranchEnd end, double energy)
{
    static const char *const ENDINGS[BRANCH_LOST + 1] = {
        [BRANCH_MERGED] = N_("Merges with another orbit at E = %.7g"),
        [BRANCH_UNSEEN] = N_("Leaves the section at E = %.7g"),
        [BRANCH_UNSTABLE] = N_("Too unstable to follow beyond E = %.7g"),
        [BRANCH_LOST] = N_("Could not be followed beyond E = %.7g"),
    };
    if (!ENDINGS[end])
        return;
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _(ENDINGS[end]), energy);
}

char *dp_branch_describe(const BranchTree *tree, const TreeBranch *branch)
{
    static const char *const EVENTS[][2] = {
        [BRANCH_PITCHFORK] = {N_("Turns unstable at E = %.7g in a pitchfork"),
                              N_("Turns stable at E = %.7g in a pitchfork")},
        [BRANCH_PERIOD_DOUBLING] = {N_("Turns unstable at E = %.7g in a period doubling"),
                                    N_("Turns stable at E = %.7g in a period doubling")},
        [BRANCH_FOLD] = {N_("Turns unstable at E = %.7g in a fold"),
                         N_("Turns stable at E = %.7g in a fold")},
    };
    guint last = branch->steps->len - 1;
    const BranchStep *steps = tree_branch_step(branch, 0);
    GString *text = g_string_new(NULL);
    if (branch->parent < 0)
        g_string_printf(text, _("Followed from E = %.7g to %.7g"), steps->value, steps[last].value);
    else
        g_string_printf(text, _("Born from %s at E = %.7g, with period %d"),
                        branch_tree_get(tree, branch->parent)->name, steps->value,
                        steps[MIN(1, last)].orbit->period);
    append_end(text, branch->first_end, steps->value);
    for (guint k = 1, listed = 0; k < last && listed < MAX_LISTED_EVENTS; k++) {
        if (!steps[k].event)
            continue;
        listed++;
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _(EVENTS[steps[k].event][orbit_is_stable(steps[k + 1].orbit)]),
                               steps[k].value);
    }
    append_end(text, branch->last_end, steps[last].value);
    if (tree->pruned && branch->parent < 0)
        g_string_append_printf(text, "\n%s", _("Its tree is not complete."));
    return g_string_free(text, FALSE);
}
