/* Finding the periodic orbit at a point, and marking those that were found. */
#include "app/state/analysis/analysis-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* A saddle may be this share of the view away from the click. */
static const double REACH = 0.03;
/* Two orbits are one if a point agrees to this share of the region. */
static const double SAME_POINT = 1e-7;

DP_CHORE_ADAPT(orbit_search)

gboolean dp_analysis_get_aiming(DpAnalysis *self)
{
    return self->aiming;
}

void dp_analysis_set_aiming(DpAnalysis *self, gboolean aiming)
{
    self->aiming = aiming;
    dp_analysis_announce(self, FALSE);
}

static gboolean passes_through(const Orbit *orbit, PendulumPoint point, const Viewport *whole)
{
    for (int i = 0; i < orbit->period; i++) {
        double across = pendulum_wrap_angle(orbit->points[i].angle - point.angle) / whole->x_max;
        double up = (orbit->points[i].momentum - point.momentum) / whole->y_max;
        if (hypot(across, up) < SAME_POINT)
            return TRUE;
    }
    return FALSE;
}

static DpTrajectory *find_known(DpMap *map, const Orbit *orbit)
{
    Viewport whole = dp_map_get_whole_view(map);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        Orbit known;
        if (dp_trajectory_get_orbit(dp_map_get(map, i), &known) &&
            passes_through(&known, orbit->points[0], &whole))
            return dp_map_get(map, i);
    }
    return NULL;
}

static DpTrajectory *add_orbit(DpAnalysis *self, const Orbit *orbit)
{
    DpMap *map = dp_analysis_map(self);
    Motion *data = motion_new_on_section(dp_map_get_model(map), &(PendulumIntegrator){0},
                                         dp_map_get_energy(map), orbit->points[0], NULL);
    if (!data)
        return NULL;

    g_autoptr(DpTrajectory) made =
        dp_trajectory_new_numbered(data, dp_map_next_number(dp_selection_get_map(self->selection)));
    DpTrajectory *twin = dp_map_find_twin(map, data);
    DpTrajectory *trajectory = twin ? twin : made;
    g_autofree char *name = dp_orbit_name(orbit);
    dp_trajectory_set_name(trajectory, name);
    dp_trajectory_set_orbit(trajectory, orbit);
    dp_trajectory_extend(trajectory,
                         dp_document_get_engine(dp_selection_get_document(self->selection)),
                         orbit->period, ENGINE_URGENT);
    if (!twin)
        dp_document_add(dp_selection_get_document(self->selection),
                        dp_selection_get_map(self->selection), &made, 1);
    return trajectory;
}

void dp_analysis_play_orbit(DpAnalysis *self, const Orbit *orbit)
{
    DpTrajectory *trajectory = find_known(dp_analysis_map(self), orbit);
    if (!trajectory && !(trajectory = add_orbit(self, orbit)))
        return;
    dp_trajectory_set_visible(trajectory, TRUE);
    dp_playback_stop(dp_selection_get_playback(self->selection)); /* it may have become an orbit */
    dp_selection_set_trajectory(self->selection, trajectory);
    dp_playback_play(dp_selection_get_playback(self->selection));
}

void dp_analysis_find_orbit(DpAnalysis *self, PendulumPoint near, int period)
{
    DpMap *map = dp_analysis_map(self);
    const Viewport *view = dp_map_get_viewport(map);
    Viewport whole = dp_map_get_whole_view(map);
    double share = fmax((view->x_max - view->x_min) / (whole.x_max - whole.x_min),
                        (view->y_max - view->y_min) / (whole.y_max - whole.y_min));
    self->query = (OrbitQuery){dp_map_get_energy(map), near, period, REACH * share};
    dp_analysis_set_aiming(self, FALSE);
    dp_chore_start(self->chores[DP_CHORE_SEARCH], 1);
}

static gpointer begin(gpointer owner, guint part)
{
    DpAnalysis *self = owner;
    PendulumError refusal;
    OrbitSearch *search =
        orbit_search_new(dp_map_get_model(dp_analysis_map(self)), &self->query, &refusal);
    if (!search)
        dp_notify(self->notifier, _("No orbit there: %s"), refusal.message);
    return search;
}

static void report(gpointer owner, guint part, gpointer search, gboolean finished)
{
    DpAnalysis *self = owner;
    if (!finished)
        return;
    if (orbit_search_result(search))
        dp_analysis_play_orbit(self, orbit_search_result(search));
    else
        dp_notify(self->notifier,
                  _("No periodic orbit of up to %d crossings was found there. Try inside an "
                    "island, or where curves cross."),
                  ORBIT_MAX_PERIOD);
}

static void decorate(DpAnalysis *self, Scene *scene)
{
    DpMap *map = dp_analysis_map(self);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        Orbit orbit;
        if (dp_map_shows(map, trajectory) && dp_trajectory_get_orbit(trajectory, &orbit))
            orbit_overlay_add_orbit(scene, &orbit, dp_trajectory_get_color(trajectory));
    }
}

static const DpChoreKind CHORE = {
    N_("Searching for the orbit"),
    ENGINE_URGENT,
    begin,
    work_orbit_search,
    progress_orbit_search,
    report,
    free_orbit_search,
};

const AnalysisPart PART_SEARCH = {&CHORE, NULL, decorate};
