#include "app/state/analysis/orbit-finder.h"
#include "plot/orbit-overlay.h"

#include <glib/gi18n.h>
#include <math.h>

/* A saddle may be this share of the view away from the click. */
static const double REACH = 0.03;
/* Two orbits are one if a point agrees to this share of the region. */
static const double SAME_POINT = 1e-7;

struct _DpOrbitFinder {
    DpAnalysis base;
    gboolean awaiting_click;
    Model model;
    OrbitQuery query;
};

G_DEFINE_FINAL_TYPE(DpOrbitFinder, dp_orbit_finder, DP_TYPE_ANALYSIS)

BATCH_DEFINE_SLICED(orbit_search)

gboolean dp_orbit_finder_get_awaiting_click(DpOrbitFinder *self)
{
    return self->awaiting_click;
}

void dp_orbit_finder_set_awaiting_click(DpOrbitFinder *self, gboolean awaiting_click)
{
    self->awaiting_click = awaiting_click;
    dp_analysis_changed(&self->base, FALSE);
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
        const Orbit *known = dp_trajectory_get_orbit(dp_map_get(map, i));
        if (known && known->period == orbit->period &&
            passes_through(known, orbit->points[0], &whole))
            return dp_map_get(map, i);
    }
    return NULL;
}

static DpTrajectory *add_orbit(DpDocument *document, DpMap *map, const Orbit *orbit,
                               const char *branch)
{
    Motion *motion = motion_new_on_section(dp_map_get_model(map), &(PendulumIntegrator){0},
                                           dp_map_get_energy(map), orbit->points[0], NULL);
    if (!motion)
        return NULL;

    g_autoptr(DpTrajectory) made = dp_trajectory_new_numbered(motion, dp_map_next_number(map));
    DpTrajectory *existing = dp_map_find_motion(map, motion);
    DpTrajectory *trajectory = existing ? existing : made;
    g_autofree char *kind = dp_orbit_name(orbit);
    g_autofree char *name = branch ? g_strdup_printf("%s (%s)", kind, branch) : g_strdup(kind);
    dp_trajectory_set_name(trajectory, name);
    dp_orbit_to_notes(orbit, dp_trajectory_get_notes(trajectory));
    dp_trajectory_extend(trajectory, dp_document_get_engine(document), orbit->period,
                         ENGINE_URGENT);
    if (!existing)
        dp_document_add(document, map, &made, 1);
    return trajectory;
}

void dp_orbit_play(DpSelection *selection, const Orbit *orbit, const char *branch)
{
    DpMap *map = dp_selection_get_map(selection);
    DpTrajectory *trajectory = find_known(map, orbit);
    if (!trajectory &&
        !(trajectory = add_orbit(dp_selection_get_document(selection), map, orbit, branch)))
        return;
    dp_map_reveal(map, trajectory);
    dp_player_stop(dp_selection_get_player(selection)); /* it may have become an orbit */
    dp_selection_set_trajectory(selection, trajectory);
    dp_player_play(dp_selection_get_player(selection));
}

void dp_orbit_finder_search(DpOrbitFinder *self, PendulumPoint near, int period)
{
    DpMap *map = dp_analysis_get_map(&self->base);
    const Viewport *view = dp_map_get_viewport(map);
    Viewport whole = dp_map_get_whole_view(map);
    double share = fmax((view->x_max - view->x_min) / (whole.x_max - whole.x_min),
                        (view->y_max - view->y_min) / (whole.y_max - whole.y_min));
    self->model = *dp_map_get_model(map);
    self->query = (OrbitQuery){dp_map_get_energy(map), near, period, REACH * share};
    dp_orbit_finder_set_awaiting_click(self, FALSE);
    batch_start(self->base.batch, 1);
}

static gboolean is_current(DpOrbitFinder *self)
{
    return dp_map_matches(dp_analysis_get_map(&self->base), &self->model, self->query.energy);
}

static void update(DpAnalysis *base)
{
    DpOrbitFinder *self = DP_ORBIT_FINDER(base);
    if (!is_current(self))
        batch_stop(base->batch);
}

static gpointer begin(gpointer owner, guint part, GError **error)
{
    DpOrbitFinder *self = owner;
    PendulumError reason;
    OrbitSearch *search = orbit_search_new(&self->model, &self->query, &reason);
    if (!search)
        dp_notify(self->base.notifier, _("No orbit there: %s"), reason.message);
    return search;
}

static gboolean collect(gpointer owner, guint part, gpointer search, GError **error)
{
    DpOrbitFinder *self = owner;
    if (!is_current(self))
        return TRUE;
    const Orbit *orbit = orbit_search_result(search);
    if (orbit)
        dp_orbit_play(self->base.selection, orbit, NULL);
    if (orbit_search_found_parent(search))
        dp_notify(self->base.notifier,
                  _("This may be only a parent: the smaller island that you seem to mean has a "
                    "period over %d, or no centre was found in it."),
                  ORBIT_MAX_PERIOD);
    if (!orbit)
        dp_notify(self->base.notifier,
                  _("No periodic orbit of up to %d crossings was found there. Try inside an "
                    "island, or where curves cross."),
                  ORBIT_MAX_PERIOD);
    return TRUE;
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpMap *map = dp_analysis_get_map(base);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        const Orbit *orbit = dp_trajectory_get_orbit(trajectory);
        if (orbit && dp_map_shows(map, trajectory))
            orbit_overlay_add_orbit(scene, orbit, dp_trajectory_get_color(trajectory));
    }
}

static void clear(DpAnalysis *base)
{
    DpOrbitFinder *self = DP_ORBIT_FINDER(base);
    self->awaiting_click = FALSE;
}

static void await_click(GSimpleAction *action, GVariant *state, gpointer self)
{
    dp_orbit_finder_set_awaiting_click(self, g_variant_get_boolean(state));
    if (g_variant_get_boolean(state))
        dp_analysis_present(self);
}

static void search_at(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PendulumPoint point;
    g_variant_get(parameter, "(dd)", &point.angle, &point.momentum);
    dp_analysis_present(self);
    dp_orbit_finder_search(self, point, 0);
}

static void update_actions(DpAnalysis *base)
{
    DpOrbitFinder *self = DP_ORBIT_FINDER(base);
    dp_action_enable(base->actions, "find-orbit", dp_selection_get_active(base->selection));
    dp_action_set_checked(base->actions, "find-orbit", self->awaiting_click);
}

static void dp_orbit_finder_class_init(DpOrbitFinderClass *klass)
{
    static const GActionEntry actions[] = {
        {"find-orbit", .state = "false", .change_state = await_click},
        {"find-orbit-at", search_at, "(dd)"},
    };
    DpAnalysisClass *base = &klass->parent_class;
    base->title = N_("Searching for the orbit");
    base->batch = (BatchKind){begin, BATCH_SLICED(orbit_search), collect};
    base->priority = ENGINE_URGENT;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->update_actions = update_actions;
    base->draw = draw;
    base->clear = clear;
}

static void dp_orbit_finder_init(DpOrbitFinder *self)
{
}
