/* The manifolds of the orbits that ask for them. The curves take a moment to compute and much room
 * to store, so the atlas keeps only the request. */
#include "app/state/analysis/analysis-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* A trajectory's data: for each ManifoldKind its points as GBytes, and whether they are whole. */
static const char *const CURVES[] = {"dp-unstable-manifold", "dp-stable-manifold"};
static const char COMPLETE[] = "dp-manifolds-complete";

DP_CHORE_ADAPT(manifolds)

static gboolean wants_manifolds(DpTrajectory *trajectory)
{
    return trajectory && dp_notes_get(dp_trajectory_get_notes(trajectory), MANIFOLDS_KEY);
}

gboolean dp_analysis_get_manifolds(DpAnalysis *self)
{
    return wants_manifolds(dp_selection_get_trajectory(self->selection));
}

void dp_analysis_set_manifolds(DpAnalysis *self, gboolean shown)
{
    DpTrajectory *selected = dp_selection_get_trajectory(self->selection);
    if (selected)
        dp_notes_set(dp_trajectory_get_notes(selected), MANIFOLDS_KEY, shown ? "true" : NULL);
    dp_analysis_queue_update(self);
}

static void update(DpAnalysis *self)
{
    DpMap *map = dp_analysis_map(self);
    DpTrajectory *next = NULL;
    for (guint i = 0; i < dp_map_get_size(map) && !next; i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (wants_manifolds(trajectory) && !g_object_get_data(G_OBJECT(trajectory), COMPLETE))
            next = trajectory;
    }
    if (g_set_object(&self->unfolding, next))
        dp_chore_start(self->chores[DP_CHORE_MANIFOLDS], next != NULL);
}

static gpointer begin(gpointer owner, guint part)
{
    DpAnalysis *self = owner;
    Orbit orbit;
    if (!dp_trajectory_get_orbit(self->unfolding, &orbit))
        return NULL;
    return manifolds_new(dp_map_get_model(dp_analysis_map(self)), &orbit, NULL, NULL);
}

static GBytes *join_curves(const Manifolds *manifolds, ManifoldKind kind)
{
    const PendulumPoint lift_pen = {NAN, NAN};
    GByteArray *points = g_byte_array_new();
    for (size_t i = 0; i < manifolds_curve_count(manifolds); i++) {
        ManifoldCurve curve = manifolds_curve(manifolds, i);
        if (curve.kind != kind)
            continue;
        g_byte_array_append(points, (const guint8 *)curve.points, curve.count * sizeof lift_pen);
        g_byte_array_append(points, (const guint8 *)&lift_pen, sizeof lift_pen);
    }
    return g_byte_array_free_to_bytes(points);
}

static void report(gpointer owner, guint part, gpointer manifolds, gboolean finished)
{
    DpAnalysis *self = owner;
    GObject *trajectory = G_OBJECT(self->unfolding);
    for (ManifoldKind kind = 0; kind < G_N_ELEMENTS(CURVES); kind++)
        g_object_set_data_full(trajectory, CURVES[kind], join_curves(manifolds, kind),
                               (GDestroyNotify)g_bytes_unref);
    if (finished) {
        g_object_set_data(trajectory, COMPLETE, trajectory);
        dp_analysis_queue_update(self);
    }
    dp_analysis_announce(self, TRUE);
}

static void decorate(DpAnalysis *self, Scene *scene)
{
    DpMap *map = dp_analysis_map(self);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (!wants_manifolds(trajectory) || !dp_map_shows(map, trajectory))
            continue;
        for (ManifoldKind kind = 0; kind < G_N_ELEMENTS(CURVES); kind++) {
            GBytes *points = g_object_get_data(G_OBJECT(trajectory), CURVES[kind]);
            if (points)
                orbit_overlay_add_manifold(scene, kind, points);
        }
    }
}

static const DpChoreKind CHORE = {
    N_("Growing the manifolds"), ENGINE_NORMAL, begin,          work_manifolds,
    progress_manifolds,          report,        free_manifolds,
};

const AnalysisPart PART_MANIFOLDS = {&CHORE, update, decorate};
