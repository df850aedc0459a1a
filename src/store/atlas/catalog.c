/* The rows of maps and trajectories. */
#include "core/methods/motion.h"
#include "store/atlas/atlas-private.h"

#include <math.h>
#include <string.h>

#define PLANAR "planar"
#define IMPORTED "imported"

/* Far beyond any real count or position, and far enough from overflow to add to. */
static const gint64 MAX_COUNT = G_GINT64_CONSTANT(1) << 53;

_Static_assert((int)ATLAS_MODEL_COLUMNS == (int)MODEL_BASIC_PARAMETER_COUNT,
               "a model of format 1 must list no others");

/* After `section` come the first ATLAS_MODEL_COLUMNS rows of MODEL_PARAMETERS. */
#define MODEL_COLUMNS "system, section, mass1, mass2, length1, length2, gravity"
#define SELECT_TRAJECTORIES                                                                    \
    "SELECT t.id, map, position, " MODEL_COLUMNS ", t.energy, method, step, tolerance, start," \
    " start_angle, start_momentum, numerics, fingerprint, job, job_number, name, color,"       \
    " hidden, wanted, points, outcome, worst_energy_error, checkpoint"                         \
    " FROM trajectory t LEFT JOIN map ON map.id = map "

/* Reads the columns of a row in turn, and remembers the first that is impossible. */
typedef struct {
    const Query *query;
    int column;
    const char *damage;
    gboolean is_newer; /* it names a parameter that this version lacks */
} Cursor;

static void expect(Cursor *cursor, gboolean valid, const char *damage)
{
    if (!valid && !cursor->damage)
        cursor->damage = damage;
}

static gboolean check_row(const Cursor *cursor, GError **error)
{
    const Atlas *atlas = cursor->query->atlas;
    if (cursor->is_newer)
        return atlas_fail(atlas, error, ATLAS_ERROR_NEWER,
                          "has a model with a parameter that this version lacks; use a newer one");
    return !cursor->damage || atlas_fail_damaged(atlas, cursor->damage, error);
}

static gboolean next_is_null(const Cursor *cursor)
{
    return sqlite3_column_type(cursor->query->row, cursor->column) == SQLITE_NULL;
}

static gint64 read_integer(Cursor *cursor, gint64 min, gint64 max)
{
    sqlite3_stmt *row = cursor->query->row;
    gboolean is_integer = sqlite3_column_type(row, cursor->column) == SQLITE_INTEGER;
    gint64 value = sqlite3_column_int64(row, cursor->column++);
    expect(cursor, is_integer && value >= min && value <= max, "a whole number is out of range");
    return value;
}

/* NaN for anything but a number. */
static double read_real(Cursor *cursor)
{
    sqlite3_stmt *row = cursor->query->row;
    int column = cursor->column++;
    return sqlite3_column_type(row, column) == SQLITE_FLOAT ? sqlite3_column_double(row, column)
                                                            : NAN;
}

/* Never NULL. Valid until the next row. */
static const char *read_text(Cursor *cursor)
{
    const char *word = (const char *)sqlite3_column_text(cursor->query->row, cursor->column++);
    return word ? word : "";
}

static void read_model(Cursor *cursor, Model *model, double *energy)
{
    *model = model_default();
    const char *system = read_text(cursor);
    if (g_str_has_prefix(system, PLANAR " "))
        cursor->is_newer = !atlas_parse_extra_parameters(system + strlen(PLANAR), model);
    else
        expect(cursor, g_str_equal(system, PLANAR), "a map is of an unknown pendulum");
    const char *section = read_text(cursor);
    model->section = g_str_equal(section, MODEL_SECTION_NAMES[PENDULUM_SECTION_THETA1])
                         ? PENDULUM_SECTION_THETA1
                         : PENDULUM_SECTION_THETA2;
    expect(cursor, g_str_equal(section, MODEL_SECTION_NAMES[model->section]),
           "a section is unknown");
    for (int i = 0; i < ATLAS_MODEL_COLUMNS; i++)
        model_set(model, i, read_real(cursor));
    *model = model_infer_shape(model);
    *energy = read_real(cursor);
    expect(cursor,
           model_check_conservative(model, NULL) && model_check_energy(model, *energy, NULL),
           "a model or an energy is impossible");
}

static void read_integrator(Cursor *cursor, AtlasTrajectory *trajectory)
{
    const char *name = read_text(cursor);
    PendulumMethod method = 0;
    while (method < METHOD_COUNT && !g_str_equal(name, pendulum_method_name(method)))
        method++;
    trajectory->imported = g_str_equal(name, IMPORTED);
    trajectory->integrator.method = trajectory->imported ? PENDULUM_TAYLOR : method;
    trajectory->integrator.step = read_real(cursor);
    trajectory->integrator.tolerance = read_real(cursor);
    expect(cursor, pendulum_integrator_check(&trajectory->integrator, NULL), "a method is unknown");
}

static void read_start(Cursor *cursor, AtlasTrajectory *trajectory)
{
    const guint8 *start = query_blob(cursor->query, cursor->column++, START_SIZE);
    expect(cursor, start != NULL, "a start is missing");
    if (start)
        trajectory->start = blob_read_start(start);
    PendulumPoint point;
    point.angle = read_real(cursor);
    point.momentum = read_real(cursor);
    trajectory->has_point = isfinite(point.angle) && isfinite(point.momentum);
    if (trajectory->has_point)
        trajectory->point = point;
}

/* The checkpoint of a trajectory that has not moved. FALSE if the core refuses it. */
static gboolean find_first_checkpoint(const AtlasTrajectory *trajectory,
                                      PendulumCheckpoint *checkpoint)
{
    g_autoptr(Motion) motion = atlas_trajectory_create_motion(trajectory);
    if (!motion)
        return FALSE;
    motion_rewind(motion);
    *checkpoint = trajectory->imported ? (PendulumCheckpoint){0} : *motion_now(motion);
    return TRUE;
}

static void read_progress(Cursor *cursor, AtlasTrajectory *trajectory)
{
    AtlasProgress *progress = &trajectory->progress;
    guint64 points = (guint64)read_integer(cursor, 0, MAX_COUNT);
    const char *outcome = read_text(cursor);
    while (atlas_outcome_name(progress->outcome) &&
           !g_str_equal(outcome, atlas_outcome_name(progress->outcome)))
        progress->outcome++;
    expect(cursor, atlas_outcome_name(progress->outcome) != NULL, "an outcome is unknown");
    progress->worst_energy_error = read_real(cursor);
    expect(cursor, progress->worst_energy_error >= 0, "an energy error is impossible");

    PendulumCheckpoint *checkpoint = &progress->checkpoint;
    if (!cursor->damage)
        expect(cursor, find_first_checkpoint(trajectory, checkpoint), "a start is impossible");
    if (trajectory->imported) {
        checkpoint->crossings = points;
    } else if (!next_is_null(cursor)) {
        const guint8 *bytes = query_blob(cursor->query, cursor->column, CHECKPOINT_SIZE);
        expect(cursor, bytes && blob_read_checkpoint(bytes, checkpoint),
               "a checkpoint fails its checksum");
    }
    expect(cursor, checkpoint->crossings == points, "a checkpoint disagrees with its points");
}

/* Reads a row of SELECT_TRAJECTORIES. The result must be cleared even after a failure. */
static gboolean read_trajectory(const Query *query, AtlasTrajectory *trajectory, GError **error)
{
    Cursor cursor = {query};
    *trajectory = (AtlasTrajectory){0};
    trajectory->id = read_integer(&cursor, 1, MAX_COUNT);
    trajectory->map = read_integer(&cursor, 1, MAX_COUNT);
    trajectory->position = read_integer(&cursor, -MAX_COUNT, MAX_COUNT);
    read_model(&cursor, &trajectory->model, &trajectory->energy);
    read_integrator(&cursor, trajectory);
    read_start(&cursor, trajectory);
    trajectory->numerics = (int)read_integer(&cursor, 0, G_MAXINT);
    trajectory->fingerprint = read_integer(&cursor, G_MININT64, G_MAXINT64);
    trajectory->job = read_integer(&cursor, G_MININT64, G_MAXINT64);
    trajectory->job_number = read_integer(&cursor, 0, G_MAXINT);
    trajectory->name = query_copy_text(query, cursor.column++);
    trajectory->color = (Color)read_integer(&cursor, 0, 0xFFFFFF);
    trajectory->hidden = (gboolean)read_integer(&cursor, 0, 1);
    trajectory->wanted = (guint64)read_integer(&cursor, 0, MAX_COUNT);
    read_progress(&cursor, trajectory);
    return check_row(&cursor, error);
}

/* Tells apart even two copies whose E0 differs by rounding. */
static gpointer hash_exactly(const AtlasTrajectory *trajectory)
{
    return GUINT_TO_POINTER(atlas_trajectory_hash(trajectory) ^ g_double_hash(&trajectory->energy));
}

static gboolean read_and_remember(const Query *query, AtlasTrajectory *trajectory, GError **error)
{
    if (!read_trajectory(query, trajectory, error))
        return FALSE;
    if (query->atlas->listed)
        g_hash_table_insert(query->atlas->listed, GSIZE_TO_POINTER(trajectory->id),
                            hash_exactly(trajectory));
    return TRUE;
}

static gboolean is_as_listed(Atlas *atlas, gint64 id)
{
    gpointer hash;
    if (!atlas->listed ||
        !g_hash_table_lookup_extended(atlas->listed, GSIZE_TO_POINTER(id), NULL, &hash))
        return TRUE;
    g_auto(AtlasTrajectory) now = {0};
    g_auto(Query) query =
        query_start(atlas, SELECT_TRAJECTORIES "WHERE t.id = ?", VALUES(INTEGER(id)));
    return query_next(&query) && read_trajectory(&query, &now, NULL) && hash_exactly(&now) == hash;
}

gboolean atlas_end_read(Atlas *atlas, gint64 trajectory, GError *cause, GError **error)
{
    gboolean is_doubtful = !cause || g_error_matches(cause, ATLAS_ERROR, ATLAS_ERROR_DAMAGED);
    if (is_doubtful && !is_as_listed(atlas, trajectory)) {
        g_clear_error(&cause);
        return atlas_fail_changed(atlas, error);
    }
    if (cause)
        g_propagate_error(error, cause);
    return !cause;
}

gboolean atlas_count_trajectories(Atlas *atlas, gint64 *count, GError **error)
{
    return atlas_query_integer(atlas, "SELECT count(*) FROM trajectory", NULL, count, error);
}

static void clear_element(gpointer element)
{
    atlas_trajectory_clear(element);
}

GArray *atlas_list_trajectories(Atlas *atlas, gint64 map, GError **error)
{
    g_autoptr(GArray) list = g_array_new(FALSE, TRUE, sizeof(AtlasTrajectory));
    g_array_set_clear_func(list, clear_element);
    g_auto(Query) query =
        map ? query_start(atlas, SELECT_TRAJECTORIES "WHERE map = ? ORDER BY position, t.id",
                          VALUES(INTEGER(map)))
            : query_start(atlas, SELECT_TRAJECTORIES "ORDER BY position, t.id", NULL);
    while (query_next(&query)) {
        g_array_set_size(list, list->len + 1);
        if (!read_and_remember(&query, &g_array_index(list, AtlasTrajectory, list->len - 1), error))
            return NULL;
    }
    return query_check(&query, error) ? g_steal_pointer(&list) : NULL;
}

GArray *atlas_list_maps(Atlas *atlas, GError **error)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(AtlasMap));
    g_auto(Query) query =
        query_start(atlas,
                    "SELECT map, " MODEL_COLUMNS ", map.energy, count(*), sum(points)"
                    " FROM trajectory LEFT JOIN map ON map.id = map"
                    " GROUP BY map ORDER BY map.energy, " MODEL_COLUMNS,
                    NULL);
    while (query_next(&query)) {
        Cursor cursor = {&query};
        AtlasMap map = {.id = read_integer(&cursor, 1, MAX_COUNT)};
        read_model(&cursor, &map.model, &map.energy);
        map.trajectories = (guint64)read_integer(&cursor, 1, MAX_COUNT);
        map.points = (guint64)read_integer(&cursor, 0, MAX_COUNT);
        if (!check_row(&cursor, error))
            return NULL;
        g_array_append_val(list, map);
    }
    return query_check(&query, error) ? g_steal_pointer(&list) : NULL;
}

/* Runs SQL that takes MODEL_COLUMNS and the energy of a trajectory's map. */
static gboolean query_map(Atlas *atlas, const char *sql, const AtlasTrajectory *trajectory,
                          gint64 *map, GError **error)
{
    g_autofree char *extra = atlas_format_extra_parameters(&trajectory->model);
    g_autofree char *system = g_strconcat(PLANAR, extra, NULL);
    SqlValue values[ATLAS_MODEL_COLUMNS + 4] = {
        TEXT(system), TEXT(MODEL_SECTION_NAMES[trajectory->model.section])};
    for (int i = 0; i < ATLAS_MODEL_COLUMNS; i++)
        values[2 + i] = REAL(model_get(&trajectory->model, i));
    values[2 + ATLAS_MODEL_COLUMNS] = REAL(trajectory->energy);
    return atlas_query_integer(atlas, sql, values, map, error);
}

#define SAME_ENERGY_RATIO "(1 + " G_STRINGIFY(ATLAS_ENERGY_ROUNDING) ")"

static gboolean find_map(Atlas *atlas, const AtlasTrajectory *trajectory, gint64 *map,
                         GError **error)
{
    return query_map(atlas,
                     "SELECT min(id) FROM map WHERE (" MODEL_COLUMNS ") = (?, ?, ?, ?, ?, ?, ?)"
                     " AND energy BETWEEN ?8 / " SAME_ENERGY_RATIO " AND ?8 * " SAME_ENERGY_RATIO,
                     trajectory, map, error);
}

/* The first map with extra parameters raises the format, in the transaction that adds it. */
static gboolean insert_map(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    g_autofree char *extra = atlas_format_extra_parameters(&trajectory->model);
    if (!atlas_begin(atlas, error) ||
        (*extra && !atlas_change(atlas, "PRAGMA user_version = 2", NULL, error)) ||
        !query_map(atlas,
                   "INSERT INTO map (" MODEL_COLUMNS ", energy) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                   trajectory, &trajectory->map, error))
        return FALSE;
    trajectory->map = sqlite3_last_insert_rowid(atlas->database);
    return TRUE;
}

#define IDENTITY_COLUMNS "map, start, method, step, tolerance, numerics, fingerprint"
#define IDENTITY_VALUES(map, start, t)                                                       \
    INTEGER(map), BLOB(start, START_SIZE),                                                   \
        TEXT((t)->imported ? IMPORTED : pendulum_method_name((t)->integrator.method)),       \
        REAL((t)->integrator.step), REAL((t)->integrator.tolerance), INTEGER((t)->numerics), \
        INTEGER((t)->fingerprint)

#define EDITABLE_COLUMNS "position, job, job_number, name, color, hidden, wanted"
#define EDITABLE_VALUES(t)                                                                        \
    INTEGER((t)->position), INTEGER((t)->job), INTEGER((t)->job_number),                          \
        TEXT((t)->name ? (t)->name : ""), INTEGER((t)->color & 0xFFFFFF), INTEGER(!!(t)->hidden), \
        INTEGER(MIN((t)->wanted, (guint64)MAX_COUNT))

/* If there is none, `stored->map` is still the map that one would be on, or 0. */
gboolean atlas_find_trajectory(Atlas *atlas, const AtlasTrajectory *trajectory,
                               AtlasTrajectory *stored, GError **error)
{
    *stored = (AtlasTrajectory){0};
    if (!find_map(atlas, trajectory, &stored->map, error))
        return FALSE;
    guint8 start[START_SIZE];
    blob_write_start(start, &trajectory->start);
    g_auto(Query) query = query_start(
        atlas, SELECT_TRAJECTORIES "WHERE (" IDENTITY_COLUMNS ") = (?, ?, ?, ?, ?, ?, ?)",
        VALUES(IDENTITY_VALUES(stored->map, start, trajectory)));
    return query_next(&query) ? read_and_remember(&query, stored, error)
                              : query_check(&query, error);
}

static gboolean insert_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    if (trajectory->position == 0 &&
        !atlas_query_integer(atlas, "SELECT max(coalesce(max(position), 0), 0) + 1 FROM trajectory",
                             NULL, &trajectory->position, error))
        return FALSE;

    guint8 start[START_SIZE];
    blob_write_start(start, &trajectory->start);
    PendulumPoint point = trajectory->has_point ? trajectory->point : (PendulumPoint){NAN, NAN};
    if (!atlas_change(atlas,
                      "INSERT INTO trajectory (" IDENTITY_COLUMNS ", " EDITABLE_COLUMNS ", energy,"
                      " start_angle, start_momentum)"
                      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      VALUES(IDENTITY_VALUES(trajectory->map, start, trajectory),
                             EDITABLE_VALUES(trajectory), REAL(trajectory->energy),
                             REAL(point.angle), REAL(point.momentum)),
                      error))
        return FALSE;
    trajectory->id = sqlite3_last_insert_rowid(atlas->database);
    return TRUE;
}

static gboolean add_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    /* What could not be read back would make the whole atlas count as damaged. */
    g_autoptr(Motion) motion = atlas_trajectory_create_motion(trajectory);
    if (!motion || !model_check_energy(&trajectory->model, trajectory->energy, NULL))
        return atlas_fail(atlas, error, ATLAS_ERROR_FAILED, "cannot take an impossible start");

    g_auto(AtlasTrajectory) stored = {0};
    if (!atlas_find_trajectory(atlas, trajectory, &stored, error))
        return FALSE;
    trajectory->id = stored.id;
    trajectory->map = stored.map;
    if (stored.id) {
        trajectory->position = stored.position;
        return TRUE;
    }
    return (trajectory->map || insert_map(atlas, trajectory, error)) &&
           insert_trajectory(atlas, trajectory, error);
}

gboolean atlas_add_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    return atlas_end_change(atlas, add_trajectory(atlas, trajectory, error));
}

gboolean atlas_update_trajectory(Atlas *atlas, const AtlasTrajectory *trajectory, GError **error)
{
    return atlas_end_change(
        atlas, atlas_change(atlas,
                            "UPDATE trajectory SET (" EDITABLE_COLUMNS
                            ") = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
                            VALUES(EDITABLE_VALUES(trajectory), INTEGER(trajectory->id)), error));
}

gboolean atlas_restart_trajectory(Atlas *atlas, gint64 trajectory, double energy, GError **error)
{
    return atlas_end_change(
        atlas, atlas_change(atlas, "DELETE FROM chunk WHERE trajectory = ?",
                            VALUES(INTEGER(trajectory)), error) &&
                   atlas_change(atlas,
                                "UPDATE trajectory SET energy = ?, points = 0, outcome = 'running',"
                                " worst_energy_error = 0, checkpoint = NULL WHERE id = ?",
                                VALUES(REAL(energy), INTEGER(trajectory)), error));
}

gboolean atlas_remove_trajectory(Atlas *atlas, gint64 trajectory, GError **error)
{
    static const char *const DELETIONS[] = {
        "DELETE FROM chunk WHERE trajectory = ?",
        "DELETE FROM note WHERE trajectory = ?1 AND ?1 != 0",
        ("DELETE FROM map WHERE id = (SELECT map FROM trajectory WHERE id = ?1)"
         " AND NOT EXISTS (SELECT 1 FROM trajectory t WHERE t.map = map.id AND t.id != ?1)"),
        "DELETE FROM trajectory WHERE id = ?",
    };
    gboolean done = TRUE;
    for (size_t i = 0; done && i < G_N_ELEMENTS(DELETIONS); i++)
        done = atlas_change(atlas, DELETIONS[i], VALUES(INTEGER(trajectory)), error);
    return atlas_end_change(atlas, done);
}
