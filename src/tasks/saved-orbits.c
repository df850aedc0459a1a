#include "tasks/saved-orbits.h"
#include "base/failure.h"
#include "engine/batch.h"

static void clear_orbit(gpointer data)
{
    SavedOrbit *saved = data;
    orbit_free(saved->orbit);
    manifold_pair_clear(&saved->manifolds);
}

GArray *saved_orbits_new(void)
{
    GArray *orbits = g_array_new(FALSE, FALSE, sizeof(SavedOrbit));
    g_array_set_clear_func(orbits, clear_orbit);
    return orbits;
}

void saved_orbits_add(GArray *orbits, GHashTable *notes, const Model *model, guint number,
                      Color color)
{
    SavedOrbit saved = {*model, orbit_from_notes(notes), color, .manifolds.number = number};
    if (!saved.orbit)
        return;
    saved.has_manifolds =
        g_hash_table_contains(notes, NOTE_MANIFOLDS) && !orbit_is_stable(saved.orbit);
    g_array_append_val(orbits, saved);
}

typedef struct {
    GArray *orbits;
    const Monitor *monitor;
} GrowingJob;

BATCH_DEFINE_SLICED(manifolds)

static gpointer begin(gpointer owner, guint part, GError **error)
{
    const GrowingJob *job = owner;
    SavedOrbit *saved = &g_array_index(job->orbits, SavedOrbit, part);
    if (!saved->has_manifolds)
        return NULL;
    PendulumError reason;
    Manifolds *manifolds = manifolds_new(&saved->model, saved->orbit, 0, &reason);
    saved->has_manifolds = manifolds != NULL;
    if (!manifolds)
        monitor_message(job->monitor, "trajectory %u has no manifolds: %s", saved->manifolds.number,
                        reason.message);
    return manifolds;
}

static gboolean collect(gpointer owner, guint part, gpointer manifolds, GError **error)
{
    ManifoldPair *pair = &g_array_index(((GrowingJob *)owner)->orbits, SavedOrbit, part).manifolds;
    for (ManifoldKind kind = MANIFOLD_UNSTABLE; kind <= MANIFOLD_STABLE; kind++)
        pair->points[kind] = manifolds_join(manifolds, kind);
    return TRUE;
}

gboolean saved_orbits_grow(GArray *orbits, const Monitor *monitor, GError **error)
{
    static const BatchKind KIND = {begin, BATCH_SLICED(manifolds), collect};
    return orbits->len == 0 ||
           batch_run(&KIND, &(GrowingJob){orbits, monitor}, orbits->len, 0, monitor, error);
}

void saved_orbits_draw(const GArray *orbits, Scene *scene)
{
    for (guint i = 0; i < orbits->len; i++) {
        const SavedOrbit *saved = &g_array_index(orbits, SavedOrbit, i);
        for (ManifoldKind kind = MANIFOLD_UNSTABLE; kind <= MANIFOLD_STABLE; kind++) {
            if (saved->manifolds.points[kind])
                orbit_overlay_add_manifold(scene, kind, saved->manifolds.points[kind]);
        }
    }
    for (guint i = 0; i < orbits->len; i++) {
        const SavedOrbit *saved = &g_array_index(orbits, SavedOrbit, i);
        orbit_overlay_add_orbit(scene, saved->orbit, saved->color);
    }
}

static gboolean write_manifolds(const char *path, const Model *model, const GArray *orbits,
                                GError **error)
{
    g_autofree ManifoldPair *pairs = g_new(ManifoldPair, orbits->len);
    guint count = 0;
    for (guint i = 0; i < orbits->len; i++) {
        if (g_array_index(orbits, SavedOrbit, i).has_manifolds)
            pairs[count++] = g_array_index(orbits, SavedOrbit, i).manifolds;
    }
    return count > 0 ? manifold_table_write(path, model, pairs, count, error)
                     : fail(error, FAILURE_BAD_INPUT, "no orbit of the chosen maps has manifolds");
}

gboolean saved_orbits_write(const char *path, const Model *model, GArray *orbits,
                            gboolean of_manifolds, const Monitor *monitor, GError **error)
{
    if (of_manifolds)
        return saved_orbits_grow(orbits, monitor, error) &&
               write_manifolds(path, model, orbits, error);
    g_autofree const Orbit **listed = g_new(const Orbit *, orbits->len);
    g_autofree guint *numbers = g_new(guint, orbits->len);
    for (guint i = 0; i < orbits->len; i++) {
        listed[i] = g_array_index(orbits, SavedOrbit, i).orbit;
        numbers[i] = g_array_index(orbits, SavedOrbit, i).manifolds.number;
    }
    return orbits->len > 0
               ? orbits_table_write(path, model, listed, numbers, orbits->len, error)
               : fail(error, FAILURE_BAD_INPUT, "the chosen maps have no periodic orbit");
}
