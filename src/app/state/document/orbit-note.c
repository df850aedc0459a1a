#include "app/state/document/orbit-note.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_LISTED_EVENTS = 8
};

void dp_orbit_to_notes(const Orbit *orbit, DpNotes *notes)
{
    int factors[ORBIT_MAX_ANCESTORS + 1];
    int count = orbit_descent(orbit, factors) - 1;
    if (count > 0)
        dp_notes_set_value(notes, NOTE_ORBIT_ANCESTORS,
                           g_variant_new_fixed_array(G_VARIANT_TYPE_INT32, orbit->ancestors, count,
                                                     sizeof *orbit->ancestors));
    dp_notes_set_value(notes, NOTE_ORBIT, orbit_to_variant(orbit));
}

gboolean dp_orbit_uses_note(const char *key)
{
    return g_str_equal(key, NOTE_ORBIT) || g_str_equal(key, NOTE_ORBIT_ANCESTORS);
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
    if (branch->parent < 0 && last == 0)
        g_string_printf(text, _("Not yet followed beyond E = %.7g"), steps->value);
    else if (branch->parent < 0)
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
