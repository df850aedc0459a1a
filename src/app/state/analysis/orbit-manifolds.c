#include "app/state/analysis/orbit-manifolds.h"
#include "app/state/document/orbit-note.h"

#include <glib/gi18n.h>

typedef struct {
    DpTrajectory *orbit; /* weak */
    Model model;
    GBytes *points[2]; /* for each ManifoldKind */
    gboolean complete;
} Curves;

struct _DpOrbitManifolds {
    DpAnalysis base;
    GList *all_curves; /* Curves */
    Curves *growing;
};

G_DEFINE_FINAL_TYPE(DpOrbitManifolds, dp_orbit_manifolds, DP_TYPE_ANALYSIS)

BATCH_DEFINE_SLICED(manifolds)

gboolean dp_trajectory_shows_manifolds(DpTrajectory *trajectory)
{
    return trajectory && dp_notes_get(dp_trajectory_get_notes(trajectory), NOTE_MANIFOLDS);
}

static void curves_free(gpointer data)
{
    Curves *curves = data;
    g_clear_weak_pointer(&curves->orbit);
    for (size_t i = 0; i < G_N_ELEMENTS(curves->points); i++)
        g_bytes_unref(curves->points[i]);
    g_free(curves);
}

static Curves *find_curves(DpOrbitManifolds *self, DpTrajectory *orbit)
{
    for (GList *link = self->all_curves; link; link = link->next) {
        if (((Curves *)link->data)->orbit == orbit)
            return link->data;
    }
    return NULL;
}

static Curves *find_incomplete(DpOrbitManifolds *self)
{
    DpMap *map = dp_analysis_get_map(&self->base);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *orbit = dp_map_get(map, i);
        if (!dp_trajectory_shows_manifolds(orbit))
            continue;
        Curves *curves = find_curves(self, orbit);
        if (!curves) {
            curves = g_new0(Curves, 1);
            curves->model = *dp_map_get_model(map);
            g_set_weak_pointer(&curves->orbit, orbit);
            self->all_curves = g_list_prepend(self->all_curves, curves);
        }
        if (!curves->complete)
            return curves;
    }
    return NULL;
}

static void update(DpAnalysis *base)
{
    DpOrbitManifolds *self = DP_ORBIT_MANIFOLDS(base);
    Curves *next = find_incomplete(self);
    if (next != self->growing) {
        self->growing = next;
        batch_start(base->batch, next != NULL);
    }
    for (Curves *orphan; (orphan = find_curves(self, NULL));) {
        self->all_curves = g_list_remove(self->all_curves, orphan);
        curves_free(orphan);
    }
}

static void set_shown(DpAnalysis *base, DpTrajectory *orbit, gboolean shown)
{
    if (orbit)
        dp_notes_set(dp_trajectory_get_notes(orbit), NOTE_MANIFOLDS, shown ? "true" : NULL);
    dp_analysis_queue_update(base);
}

static gpointer begin(gpointer owner, guint part, GError **error)
{
    const Curves *curves = DP_ORBIT_MANIFOLDS(owner)->growing;
    const Orbit *orbit = dp_trajectory_get_orbit(curves->orbit);
    PendulumError reason;
    Manifolds *manifolds = orbit ? manifolds_new(&curves->model, orbit, 0, &reason) : NULL;
    if (orbit && !manifolds)
        dp_notify(((DpAnalysis *)owner)->notifier, _("No manifolds: %s"), reason.message);
    if (!manifolds) /* or the map's later orbits would wait for it */
        set_shown(owner, curves->orbit, FALSE);
    return manifolds;
}

static void take_curves(gpointer owner, guint part, gpointer manifolds)
{
    Curves *curves = DP_ORBIT_MANIFOLDS(owner)->growing;
    for (ManifoldKind kind = 0; kind < G_N_ELEMENTS(curves->points); kind++) {
        g_bytes_unref(curves->points[kind]);
        curves->points[kind] = manifolds_join(manifolds, kind);
    }
    dp_analysis_changed(owner, TRUE);
}

static gboolean collect(gpointer owner, guint part, gpointer manifolds, GError **error)
{
    take_curves(owner, part, manifolds);
    DP_ORBIT_MANIFOLDS(owner)->growing->complete = TRUE;
    g_autofree char *shortfall = manifolds_describe_shortfall(manifolds);
    if (shortfall)
        dp_notify(((DpAnalysis *)owner)->notifier, _("Incomplete manifolds: %s"), shortfall);
    dp_analysis_queue_update(owner);
    return TRUE;
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpOrbitManifolds *self = DP_ORBIT_MANIFOLDS(base);
    DpMap *map = dp_analysis_get_map(base);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *orbit = dp_map_get(map, i);
        if (!dp_trajectory_shows_manifolds(orbit) || !dp_map_shows(map, orbit))
            continue;
        const Curves *curves = find_curves(self, orbit);
        for (ManifoldKind kind = 0; curves && kind < G_N_ELEMENTS(curves->points); kind++) {
            if (curves->points[kind])
                orbit_overlay_add_manifold(scene, kind, curves->points[kind]);
        }
    }
}

static void cancelled(DpAnalysis *base)
{
    DpOrbitManifolds *self = DP_ORBIT_MANIFOLDS(base);
    if (self->growing)
        set_shown(base, self->growing->orbit, FALSE);
    self->growing = NULL;
}

static void clear(DpAnalysis *base)
{
    DpOrbitManifolds *self = DP_ORBIT_MANIFOLDS(base);
    self->growing = NULL;
    g_clear_list(&self->all_curves, curves_free);
}

static void show_selected(GSimpleAction *action, GVariant *state, gpointer data)
{
    DpAnalysis *base = data;
    dp_analysis_present(base);
    set_shown(base, dp_selection_get_trajectory(base->selection), g_variant_get_boolean(state));
}

static void update_actions(DpAnalysis *base)
{
    DpTrajectory *selected = dp_selection_get_trajectory(base->selection);
    const Orbit *orbit = dp_trajectory_get_orbit(selected);
    dp_action_enable(base->actions, "manifolds", orbit && !orbit_is_stable(orbit));
    dp_action_set_checked(base->actions, "manifolds", dp_trajectory_shows_manifolds(selected));
}

static void dp_orbit_manifolds_class_init(DpOrbitManifoldsClass *klass)
{
    static const GActionEntry actions[] = {
        {"manifolds", .state = "false", .change_state = show_selected},
    };
    DpAnalysisClass *base = &klass->parent_class;
    base->title = N_("Growing the manifolds");
    base->batch = (BatchKind){begin, BATCH_SLICED(manifolds), collect, take_curves};
    base->priority = ENGINE_NORMAL;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->update_actions = update_actions;
    base->draw = draw;
    base->cancelled = cancelled;
    base->clear = clear;
}

static void dp_orbit_manifolds_init(DpOrbitManifolds *self)
{
}
