#include "core/methods/recreate.h"
#include "store/atlas/atlas-private.h"

#include <math.h>

/* Adding 0 turns −0 into 0, so that equal starts have equal bytes. */
static PendulumState without_negative_zeros(const PendulumState *state)
{
    return (PendulumState){state->theta1 + 0.0, state->theta2 + 0.0, state->omega1 + 0.0,
                           state->omega2 + 0.0};
}

AtlasTrajectory atlas_trajectory_for_data(const Motion *data)
{
    AtlasTrajectory trajectory = {
        .model = *motion_model(data),
        .energy = motion_energy(data),
        .integrator = *motion_integrator(data),
        .start = without_negative_zeros(motion_start(data)),
        .numerics = ATLAS_NUMERICS,
    };
    trajectory.has_point = motion_start_point(data, &trajectory.point);

    g_autoptr(Motion) rewound = motion_copy(data);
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
    g_autoptr(Motion) data = atlas_trajectory_create_data(&trajectory);
    trajectory.has_point = data && motion_start_point(data, &trajectory.point);
    return trajectory;
}

void atlas_trajectory_clear(AtlasTrajectory *trajectory)
{
    g_clear_pointer(&trajectory->name, g_free);
}

gboolean atlas_trajectory_can_extend(const AtlasTrajectory *trajectory)
{
    return !trajectory->imported && trajectory->numerics == ATLAS_NUMERICS;
}

Motion *atlas_trajectory_create_data(const AtlasTrajectory *trajectory)
{
    const Model *model = &trajectory->model;
    Motion *data = motion_recreate(model, &trajectory->integrator, &trajectory->start,
                                   trajectory->energy, NULL);
    if (!data && trajectory->imported) /* another program's start may have drifted in energy */
        return motion_new(model, &trajectory->integrator, &trajectory->start, NULL);
    if (data && atlas_trajectory_can_extend(trajectory))
        motion_restore(data, &trajectory->progress.checkpoint);
    return data;
}

gboolean atlas_same_energy(double a, double b)
{
    return fabs(a - b) <= ATLAS_ENERGY_ROUNDING * fmin(a, b);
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
