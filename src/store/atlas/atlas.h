/* The atlas: one file of maps, their trajectories and their points. See docs/atlas-format.md.
 *
 * An Atlas may be used from any thread, but from one at a time. Every call may wait for the disk.
 * A file has at most one writer, and any number of readers beside it.
 *
 * Changes gather until atlas_commit(), and survive a crash all together or not at all. A change or
 * a commit that fails rolls back everything since the last commit, the ids handed out included. */
#pragma once

#include "base/color.h"
#include "base/series.h"

#define ATLAS_ERROR (atlas_error_quark())
GQuark atlas_error_quark(void);

/* Every message names the file. */
typedef enum {
    ATLAS_ERROR_MISSING,   /* no such file or folder */
    ATLAS_ERROR_FOREIGN,   /* not an atlas */
    ATLAS_ERROR_NEWER,     /* of a later format */
    ATLAS_ERROR_DAMAGED,   /* cut short, or holding impossible values */
    ATLAS_ERROR_BUSY,      /* another program is writing it */
    ATLAS_ERROR_READ_ONLY, /* the file or its folder; ATLAS_READ may still work */
    ATLAS_ERROR_FULL,      /* the disk, a quota or a limit on file size */
    ATLAS_ERROR_CHANGED,   /* by another program, while it was open */
    ATLAS_ERROR_FAILED,
} AtlasError;

typedef enum {
    ATLAS_READ,
    ATLAS_WRITE,
    ATLAS_CREATE, /* ATLAS_WRITE, after making the file if there is none */
} AtlasAccess;

/* Goes up whenever a change to the core alters any bit of a trajectory or of a checkpoint. */
enum {
    ATLAS_NUMERICS = 1
};

enum {
    ATLAS_MAX_SHARDS = 1000000,
    ATLAS_SLICE = 16384, /* a good number of points to read at a time */
};

typedef struct Atlas Atlas;

typedef struct {
    gint64 id;
    Model model;
    double energy; /* its trajectories' agree with this to 1e-12 */
    guint64 trajectories, points;
} AtlasMap;

/* How far a trajectory has come. */
typedef struct {
    PendulumCheckpoint checkpoint; /* `crossings` counts the points; all else is 0 if imported */
    PendulumOutcome outcome;       /* why it last stopped; PENDULUM_RUNNING if it was cut off */
    double worst_energy_error;     /* the largest |dE| */
} AtlasProgress;

/* A trajectory without its points. */
typedef struct {
    gint64 id, map;
    gint64 position; /* sorts the whole atlas, and so each map */

    Model model;
    double energy;                 /* E0 */
    PendulumIntegrator integrator; /* with the defaults filled in; all 0 if imported */
    PendulumState start;
    gboolean has_point; /* whether the start lies on the section, at `point` */
    PendulumPoint point;
    int numerics;

    gboolean imported;  /* another program's points, with NaN for their times */
    gint64 fingerprint; /* of imported points, which the start does not determine */
    gint64 job;         /* the command that added it, or 0 */
    gint64 job_number;  /* its place among that command's starts, from 1 */

    char *name; /* UTF-8 */
    Color color;
    gboolean hidden;
    guint64 wanted; /* the count that it is on its way to */
    AtlasProgress progress;
} AtlasTrajectory;

/* Part `index` of `count`, from 1, of a job. */
typedef struct {
    gint64 job;
    guint index, count;
} AtlasShard;

typedef struct {
    PendulumPoint point;
    Color color;
} AtlasDot;

/* The file. One that is refused is left exactly as it was. */

Atlas *atlas_open(const char *path, AtlasAccess access, GError **error);
/* Rolls back what was not committed. */
void atlas_close(Atlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Atlas, atlas_close)

const char *atlas_path(const Atlas *atlas);
/* Fails with ATLAS_ERROR_CHANGED if another program has written the file since it was opened, and
 * with ATLAS_ERROR_MISSING if its path no longer leads to it. A writer checks this by itself, and
 * after a change never writes again. */
gboolean atlas_check_unchanged(Atlas *atlas, GError **error);
/* Returns once the changes are on the disk. Costs nothing if there are none. */
gboolean atlas_commit(Atlas *atlas, GError **error);
void atlas_roll_back(Atlas *atlas);
/* Copies what is committed; commit first. The copy appears whole or not at all, and replaces
 * nothing but an atlas that no one is writing. */
gboolean atlas_save_copy(Atlas *atlas, const char *path, GError **error);

/* Descriptions of trajectories. These touch no file. */

/* Describes `motion` as it stood at its start: no name, no points and no position. */
AtlasTrajectory atlas_trajectory_for_motion(const Motion *motion);
/* Describes foreign points, which are still to be appended. */
AtlasTrajectory atlas_trajectory_for_import(const Model *model, double energy,
                                            const PendulumState *start, const Series *points);
/* Frees the name. */
void atlas_trajectory_clear(AtlasTrajectory *trajectory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AtlasTrajectory, atlas_trajectory_clear)

/* For tables of AtlasTrajectory, in which two are equal if an atlas holds them as one. */
guint atlas_trajectory_hash(gconstpointer trajectory);
gboolean atlas_trajectory_equal(gconstpointer a, gconstpointer b);

/* Neither imported nor computed with other numerics. */
gboolean atlas_trajectory_can_extend(const AtlasTrajectory *trajectory);
/* The very Motion that was described, at its checkpoint. One that cannot be extended stands
 * at its start, ready to be computed afresh. NULL if the core refuses the description, which it
 * never does with one that was read from an atlas. */
Motion *atlas_trajectory_create_motion(const AtlasTrajectory *trajectory);
/* Whether two energies belong on one map. */
gboolean atlas_same_energy(double a, double b);

/* The extra parameters of a model are the rows of MODEL_PARAMETERS that format 1 has no column for.
 * Those that model_lists_parameter() names are stored as text: " name=value" for each. */
enum {
    ATLAS_MODEL_COLUMNS = 5
};
/* "" for a model that format 1 can hold. */
char *atlas_format_extra_parameters(const Model *model);
/* Sets those that the text names, to NaN where it has no number. FALSE if a name is unknown. */
gboolean atlas_parse_extra_parameters(const char *text, Model *model);

/* Reading. A writer also sees its own uncommitted changes. The lists read no points. */

/* AtlasMap, by energy. A map exists as long as it has a trajectory. */
GArray *atlas_list_maps(Atlas *atlas, GError **error);
/* AtlasTrajectory, by position: those of one map, or with 0 all. The array frees the names. */
GArray *atlas_list_trajectories(Atlas *atlas, gint64 map, GError **error);
gboolean atlas_count_trajectories(Atlas *atlas, gint64 *count, GError **error);
/* Appends the points from index `from` up to `to`, which is at most the listed count. */
gboolean atlas_read_points(Atlas *atlas, gint64 trajectory, guint64 from, guint64 to,
                           Series *series, GError **error);
/* The same into an array, for those who need not hold a whole trajectory. */
gboolean atlas_read_crossings(Atlas *atlas, gint64 trajectory, guint64 from, size_t count,
                              PendulumCrossing *crossings, GError **error);
/* Reads the points from index `from` on, only to see that it can. ATLAS_ERROR_DAMAGED names the
 * trajectory, and says nothing about the others. */
gboolean atlas_check_points(Atlas *atlas, const AtlasTrajectory *trajectory, guint64 from,
                            GError **error);
/* Appends the points of every chunk that is sound, and passes over the others. */
gboolean atlas_salvage_points(Atlas *atlas, const AtlasTrajectory *trajectory, Series *series,
                              GError **error);
/* At most `limit` AtlasDot of a map's visible trajectories, at a cost that does not grow with
 * their lengths. */
GArray *atlas_sample_map(Atlas *atlas, gint64 map, guint limit, GError **error);
/* Texts by key: a trajectory's, or with 0 those of the atlas as a whole. */
GHashTable *atlas_read_notes(Atlas *atlas, gint64 trajectory, GError **error);
/* Such a table for each that has notes, by a pointer to its id. */
GHashTable *atlas_read_all_notes(Atlas *atlas, GError **error);
/* AtlasShard, by job, count and index. */
GArray *atlas_list_shards(Atlas *atlas, GError **error);
/* Finds the trajectory with the same map, integrator, start, numerics and fingerprint. `stored`
 * must be cleared afterwards; its id is 0 if there is none. Its E0 may differ by rounding, and then
 * the points and the checkpoint of one do not continue those of the other. */
gboolean atlas_find_trajectory(Atlas *atlas, const AtlasTrajectory *trajectory,
                               AtlasTrajectory *stored, GError **error);

/* Writing. */

/* Adds a trajectory with no points, and its map if need be. Sets `id`, `map` and, if it was 0,
 * `position`, to follow all others. If the atlas has it already, adds nothing and sets the three
 * to the stored ones. */
gboolean atlas_add_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error);
/* Stores the position, job, name, colour, hidden flag and wanted count under `id`. */
gboolean atlas_update_trajectory(Atlas *atlas, const AtlasTrajectory *trajectory, GError **error);
/* Drops its points and takes it back to its start, with an E0 that is still of its map. */
gboolean atlas_restart_trajectory(Atlas *atlas, gint64 trajectory, double energy, GError **error);
/* With its points and notes. */
gboolean atlas_remove_trajectory(Atlas *atlas, gint64 trajectory, GError **error);

/* `crossings` are the last `count` before the checkpoint, and must leave no gap after the stored
 * ones. Those that are stored already are skipped, and progress never goes backwards. */
gboolean atlas_append(Atlas *atlas, gint64 trajectory, const PendulumCrossing *crossings,
                      size_t count, const AtlasProgress *progress, GError **error);
/* The same for a series that holds every point up to the checkpoint, or more. */
gboolean atlas_append_series(Atlas *atlas, gint64 trajectory, const Series *series,
                             const AtlasProgress *progress, GError **error);

/* Of a trajectory, or with 0 of the atlas. A NULL text removes the note. */
gboolean atlas_set_note(Atlas *atlas, gint64 trajectory, const char *key, const char *text,
                        GError **error);
gboolean atlas_add_shard(Atlas *atlas, const AtlasShard *shard, GError **error);
