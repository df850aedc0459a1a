/* Descriptions of trajectories and models, apart from any file. */
#include "base/number.h"
#include "core/methods/motion.h"
#include "store/atlas/atlas-private.h"

#include <math.h>
#include <string.h>

/* Adding 0 turns −0 into 0, so that equal starts have equal bytes. */
static PendulumState without_negative_zeros(const PendulumState *state)
{
    return (PendulumState){state->theta1 + 0.0, state->theta2 + 0.0, state->omega1 + 0.0,
                           state->omega2 + 0.0};
}

AtlasTrajectory atlas_trajectory_for_motion(const Motion *motion)
{
    AtlasTrajectory trajectory = {
        .model = *motion_model(motion),
        .energy = motion_energy(motion),
        .integrator = *motion_integrator(motion),
        .start = without_negative_zeros(motion_start(motion)),
        .numerics = ATLAS_NUMERICS,
    };
    trajectory.has_point = motion_start_point(motion, &trajectory.point);

    g_autoptr(Motion) rewound = motion_copy(motion);
    if (!rewound)
        g_error("out of memory");
    motion_rewind(rewound);
    trajectory.progress.checkpoint = *motion_now(rewound);
    return trajectory;
}

/* Of the places on the map alone: the other columns may be derived, and so differ by machine. */
static gint64 fingerprint_points(const Series *points)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    SeriesIter iter = series_iter(points, 0, series_count(points));
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            guint8 bytes[POINT_SIZE];
            blob_write_point(
                bytes, &(PendulumCrossing){.angle = span.angle[i], .momentum = span.momentum[i]});
            g_checksum_update(checksum, bytes, sizeof bytes);
        }
    }
    guint8 digest[32];
    gsize size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &size);
    return blob_checksum(digest, size);
}

AtlasTrajectory atlas_trajectory_for_import(const Model *model, double energy,
                                            const PendulumState *start, const Series *points)
{
    AtlasTrajectory trajectory = {
        .model = *model,
        .energy = energy,
        .start = without_negative_zeros(start),
        .imported = TRUE,
        .fingerprint = fingerprint_points(points),
    };
    g_autoptr(Motion) motion = atlas_trajectory_create_motion(&trajectory);
    trajectory.has_point = motion && motion_start_point(motion, &trajectory.point);
    return trajectory;
}

void atlas_trajectory_clear(AtlasTrajectory *trajectory)
{
    g_clear_pointer(&trajectory->name, g_free);
}

guint atlas_trajectory_hash(gconstpointer data)
{
    const AtlasTrajectory *trajectory = data;
    const PendulumIntegrator *integrator = &trajectory->integrator;
    const PendulumState *start = &trajectory->start;
    double values[7 + ATLAS_MODEL_COLUMNS] = {
        start->theta1,      start->theta2,    start->omega1,        start->omega2,
        integrator->method, integrator->step, integrator->tolerance};
    for (int i = 0; i < ATLAS_MODEL_COLUMNS; i++)
        values[7 + i] = model_get(&trajectory->model, i);

    guint64 hash = (guint64)trajectory->fingerprint + trajectory->model.section;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        guint64 bits;
        memcpy(&bits, &(double){values[i] + 0.0}, sizeof bits);
        hash = (hash ^ bits) * 0x9E3779B97F4A7C15; /* 2⁶⁴ over the golden ratio */
        hash ^= hash >> 32;
    }
    return (guint)hash;
}

gboolean atlas_trajectory_equal(gconstpointer first, gconstpointer second)
{
    const AtlasTrajectory *a = first, *b = second;
    return state_equal(&a->start, &b->start) && integrator_equal(&a->integrator, &b->integrator) &&
           a->imported == b->imported && a->numerics == b->numerics &&
           a->fingerprint == b->fingerprint && atlas_same_energy(a->energy, b->energy) &&
           model_equal(&a->model, &b->model);
}

gboolean atlas_trajectory_can_extend(const AtlasTrajectory *trajectory)
{
    return !trajectory->imported && trajectory->numerics == ATLAS_NUMERICS;
}

Motion *atlas_trajectory_create_motion(const AtlasTrajectory *trajectory)
{
    const Model *model = &trajectory->model;
    Motion *motion = motion_recreate(model, &trajectory->integrator, &trajectory->start,
                                     trajectory->energy, NULL);
    if (!motion && trajectory->imported) /* another program's start may have drifted in energy */
        return motion_new(model, &trajectory->integrator, &trajectory->start, NULL);
    if (motion && atlas_trajectory_can_extend(trajectory))
        motion_restore(motion, &trajectory->progress.checkpoint);
    return motion;
}

gboolean atlas_same_energy(double a, double b)
{
    return fabs(a - b) <= ATLAS_ENERGY_ROUNDING * fmin(a, b);
}

char *atlas_format_extra_parameters(const Model *model)
{
    GString *text = g_string_new(NULL);
    for (int i = ATLAS_MODEL_COLUMNS; i < MODEL_PARAMETER_COUNT; i++) {
        char number[NUMBER_TEXT_SIZE];
        number_format(model_get(model, i) + 0.0, number); /* adding 0 turns −0 into 0 */
        if (model_lists_parameter(model, i))
            g_string_append_printf(text, " %s=%s", MODEL_PARAMETERS[i].name, number);
    }
    return g_string_free(text, FALSE);
}

gboolean atlas_parse_extra_parameters(const char *text, Model *model)
{
    g_auto(GStrv) pairs = g_strsplit(text + (*text == ' '), " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 2);
        int parameter = sides[0] && sides[1] ? model_find_parameter(sides[0]) : -1;
        if (parameter < ATLAS_MODEL_COLUMNS)
            return FALSE;
        double value = NAN;
        number_parse(sides[1], sides[0], &value, NULL);
        model_set(model, parameter, value);
    }
    return TRUE;
}

const char *atlas_outcome_name(PendulumOutcome outcome)
{
    static const char *const NAMES[] = {
        [PENDULUM_RUNNING] = "running",           [PENDULUM_FOUND_ALL] = "found-all",
        [PENDULUM_REACHED_TIME] = "reached-time", [PENDULUM_TOOK_STEPS] = "took-steps",
        [PENDULUM_NO_CROSSING] = "no-crossing",   [PENDULUM_DIVERGED] = "diverged",
    };
    return (size_t)outcome < G_N_ELEMENTS(NAMES) ? NAMES[outcome] : NULL;
}
