#include "app/state/document/orbit-note.h"

#include <glib/gi18n.h>
#include <stdlib.h>

static const char KEY[] = "orbit";

GVariant *dp_orbit_to_variant(const Orbit *orbit)
{
    GVariant *points = g_variant_new_fixed_array(G_VARIANT_TYPE("(dd)"), orbit->points,
                                                 orbit->period, sizeof *orbit->points);
    return g_variant_new("(d@a(dd)d(dddd)iid)", orbit->energy, points, orbit->duration,
                         orbit->jacobian[0][0], orbit->jacobian[0][1], orbit->jacobian[1][0],
                         orbit->jacobian[1][1], orbit->turns1, orbit->turns2, orbit->correlation);
}

gboolean dp_orbit_from_variant(GVariant *value, Orbit *orbit)
{
    g_autoptr(GVariant) points = NULL;
    g_variant_get(value, "(d@a(dd)d(dddd)iid)", &orbit->energy, &points, &orbit->duration,
                  &orbit->jacobian[0][0], &orbit->jacobian[0][1], &orbit->jacobian[1][0],
                  &orbit->jacobian[1][1], &orbit->turns1, &orbit->turns2, &orbit->correlation);
    gsize period;
    const PendulumPoint *stored = g_variant_get_fixed_array(points, &period, sizeof *stored);
    if (period < 1 || period > ORBIT_MAX_PERIOD || !(orbit->energy > 0 && orbit->duration > 0))
        return FALSE;

    memcpy(orbit->points, stored, period * sizeof *stored);
    orbit->period = (int)period;
    orbit->trace = orbit->jacobian[0][0] + orbit->jacobian[1][1];
    return TRUE;
}

gboolean dp_trajectory_get_orbit(DpTrajectory *trajectory, Orbit *orbit)
{
    if (!trajectory)
        return FALSE;
    g_autoptr(GVariant) value =
        dp_notes_get_value(dp_trajectory_get_notes(trajectory), KEY, DP_ORBIT_TYPE);
    Orbit unwanted;
    return value && dp_orbit_from_variant(value, orbit ? orbit : &unwanted);
}

void dp_trajectory_set_orbit(DpTrajectory *trajectory, const Orbit *orbit)
{
    dp_notes_set_value(dp_trajectory_get_notes(trajectory), KEY, dp_orbit_to_variant(orbit));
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

char *dp_orbit_describe(const Orbit *orbit)
{
    g_autofree char *upper = describe_turns(orbit->turns1);
    g_autofree char *lower = describe_turns(orbit->turns2);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    orbit_is_stable(orbit) ? _("Stable, with trace %.7g.")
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
    return g_string_free(g_steal_pointer(&text), FALSE);
}
