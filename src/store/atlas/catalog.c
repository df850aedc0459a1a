/* The rows of maps and trajectories. */
#include "core/methods/methods.h"
#include "store/atlas/atlas-private.h"

#include <math.h>

static const char PLANAR[] = "planar", IMPORTED[] = "imported";
static const char *const SECTIONS[] = {
    [PENDULUM_SECTION_THETA2] = "theta2", [PENDULUM_SECTION_THETA1] = "theta1"};

/* Far beyond any real count or position, and far enough from overflow to add to. */
static const gint64 MAX_COUNT = G_GINT64_CONSTANT(1) << 53;

#define MODEL_COLUMNS "system, section, mass1, mass2, length1, length2, gravity"
#define SELECT_TRAJECTORIES                                                                    \
    "SELECT t.id, map, position, " MODEL_COLUMNS ", t.energy, method, step, tolerance, start," \
    " start_angle, start_momentum, numerics, fingerprint, job, job_number, name, color,"       \
    " hidden, wanted, points, outcome, worst_energy_error, checkpoint"                         \
    " FROM trajectory t LEFT JOIN map ON map.id = map "

/* Takes the columns of a row in turn, and remembers the first that is impossible. */
typedef struct {
    const Query *query;
    int column;
    const char *fault;
} Cursor;

static void expect(Cursor *cursor, gboolean sound, const char *fault)
{
    if (!sound && !cursor->fault)
        cursor->fault = fault;
}

static gboolean next_is_null(const Cursor *cursor)
{
    return sqlite3_column_type(cursor->query->row, cursor->column) == SQLITE_NULL;
}

static gint64 take_integer(Cursor *cursor, gint64 min, gint64 max)
{
    sqlite3_stmt *row = cursor->query->row;
    gboolean is_integer = sqlite3_column_type(row, cursor->column) == SQLITE_INTEGER;
    gint64 value = sqlite3_column_int64(row, cursor->column++);
    expect(cursor, is_integer && value >= min && value <= max, "a whole number is out of range");
    return value;
}

/* NaN for anything but a number. */
static double take_real(Cursor *cursor)
{
    sqlite3_stmt *row = cursor->query->row;
    int column = cursor->column++;
    return sqlite3_column_type(row, column) == SQLITE_FLOAT ? sqlite3_column_double(row, column)
                                                            : NAN;
}

/* Never NULL. Valid until the next row. */
static const char *take_word(Cursor *cursor)
{
    const char *word = (const char *)sqlite3_column_text(cursor->query->row, cursor->column++);
    return word ? word : "";
}

static void take_model(Cursor *cursor, Model *model, double *energy)
{
    expect(cursor, g_str_equal(take_word(cursor), PLANAR), "a map is of an unknown pendulum");
    const char *section = take_word(cursor);
    model->section = g_str_equal(section, SECTIONS[PENDULUM_SECTION_THETA1])
                         ? PENDULUM_SECTION_THETA1
                         : PENDULUM_SECTION_THETA2;
    expect(cursor, g_str_equal(section, SECTIONS[model->section]), "a section is unknown");
    model->mass1 = take_real(cursor);
    model->mass2 = take_real(cursor);
    model->length1 = take_real(cursor);
    model->length2 = take_real(cursor);
    model->gravity = take_real(cursor);
    *energy = take_real(cursor);
    expect(cursor, model_check(model, NULL) && model_check_energy(model, *energy, NULL),
           "a model or an energy is impossible");
}

static void take_integrator(Cursor *cursor, AtlasTrajectory *trajectory)
{
    const char *name = take_word(cursor);
    PendulumMethod method = 0;
    while (method < METHOD_COUNT && !g_str_equal(name, pendulum_method_name(method)))
        method++;
    trajectory->imported = g_str_equal(name, IMPORTED);
    trajectory->integrator.method = trajectory->imported ? PENDULUM_TAYLOR : method;
    trajectory->integrator.step = take_real(cursor);
    trajectory->integrator.tolerance = take_real(cursor);
    expect(cursor, pendulum_integrator_check(&trajectory->integrator, NULL), "a method is unknown");
}

static void take_start(Cursor *cursor, AtlasTrajectory *trajectory)
{
    const guint8 *start = query_blob(cursor->query, cursor->column++, START_SIZE);
    expect(cursor, start != NULL, "a start is missing");
    if (start)
        trajectory->start = blob_read_start(start);
    PendulumPoint point;
    point.angle = take_real(cursor);
    point.momentum = take_real(cursor);
    trajectory->has_point = isfinite(point.angle) && isfinite(point.momentum);
    if (trajectory->has_point)
        trajectory->point = point;
}

/* The checkpoint of a trajectory that has not moved. FALSE if the core refuses the record. */
static gboolean find_first_checkpoint(const AtlasTrajectory *trajectory,
                                      PendulumCheckpoint *checkpoint)
{
    g_autoptr(Motion) data = atlas_trajectory_create_data(trajectory);
    if (!data)
        return FALSE;
    motion_rewind(data);
    *checkpoint = trajectory->imported ? (PendulumCheckpoint){0} : *motion_now(data);
    return TRUE;
}

static void take_progress(Cursor *cursor, AtlasTrajectory *trajectory)
{
    AtlasProgress *progress = &trajectory->progress;
    guint64 points = (guint64)take_integer(cursor, 0, MAX_COUNT);
    const char *outcome = take_word(cursor);
    while (atlas_outcome_name(progress->outcome) &&
           !g_str_equal(outcome, atlas_outcome_name(progress->outcome)))
        progress->outcome++;
    expect(cursor, atlas_outcome_name(progress->outcome) != NULL, "an outcome is unknown");
    progress->worst_energy_error = take_real(cursor);
    expect(cursor, progress->worst_energy_error >= 0, "an energy error is impossible");

    PendulumCheckpoint *checkpoint = &progress->checkpoint;
    if (!cursor->fault)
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
    trajectory->id = take_integer(&cursor, 1, MAX_COUNT);
    trajectory->map = take_integer(&cursor, 1, MAX_COUNT);
    trajectory->position = take_integer(&cursor, -MAX_COUNT, MAX_COUNT);
    take_model(&cursor, &trajectory->model, &trajectory->energy);
    take_integrator(&cursor, trajectory);
    take_start(&cursor, trajectory);
    trajectory->numerics = (int)take_integer(&cursor, 0, G_MAXINT);
    trajectory->fingerprint = take_integer(&cursor, G_MININT64, G_MAXINT64);
    trajectory->job = take_integer(&cursor, G_MININT64, G_MAXINT64);
    trajectory->job_number = take_integer(&cursor, 0, G_MAXINT);
    trajectory->name = query_copy_text(query, cursor.column++);
    trajectory->color = (Color)take_integer(&cursor, 0, 0xFFFFFF);
    trajectory->hidden = (gboolean)take_integer(&cursor, 0, 1);
    trajectory->wanted = (guint64)take_integer(&cursor, 0, MAX_COUNT);
    take_progress(&cursor, trajectory);
    return !cursor.fault || atlas_fail_damaged(query->atlas, cursor.fault, error);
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
                          PARAMETERS(INTEGER(map)))
            : query_start(atlas, SELECT_TRAJECTORIES "ORDER BY position, t.id", NULL);
    while (query_next(&query)) {
        g_array_set_size(list, list->len + 1);
        if (!read_trajectory(&query, &g_array_index(list, AtlasTrajectory, list->len - 1), error))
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
        AtlasMap map = {.id = take_integer(&cursor, 1, MAX_COUNT)};
        take_model(&cursor, &map.model, &map.energy);
        map.trajectories = (guint64)take_integer(&cursor, 1, MAX_COUNT);
        map.points = (guint64)take_integer(&cursor, 0, MAX_COUNT);
        if (cursor.fault) {
            atlas_fail_damaged(atlas, cursor.fault, error);
            return NULL;
        }
        g_array_append_val(list, map);
    }
    return query_check(&query, error) ? g_steal_pointer(&list) : NULL;
}

#define MAP_PARAMETERS(model, energy)                                                        \
    TEXT(PLANAR), TEXT(SECTIONS[(model).section]), REAL((model).mass1), REAL((model).mass2), \
        REAL((model).length1), REAL((model).length2), REAL((model).gravity), REAL(energy)

static gboolean find_map(Atlas *atlas, const AtlasTrajectory *trajectory, gint64 *map,
                         GError **error)
{
    return atlas_ask(atlas,
                     "SELECT min(id) FROM map WHERE (" MODEL_COLUMNS ") = (?, ?, ?, ?, ?, ?, ?)"
                     " AND energy BETWEEN ?8 / ?9 AND ?8 * ?9",
                     PARAMETERS(MAP_PARAMETERS(trajectory->model, trajectory->energy),
                                REAL(1 + ATLAS_ENERGY_ROUNDING)),
                     map, error);
}

static gboolean insert_map(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    if (!atlas_change(atlas,
                      "INSERT INTO map (" MODEL_COLUMNS ", energy) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                      PARAMETERS(MAP_PARAMETERS(trajectory->model, trajectory->energy)), error))
        return FALSE;
    trajectory->map = sqlite3_last_insert_rowid(atlas->database);
    return TRUE;
}

#define IDENTITY_COLUMNS "map, start, method, step, tolerance, numerics, fingerprint"
#define IDENTITY_PARAMETERS(map, start, t)                                                   \
    INTEGER(map), BLOB(start, START_SIZE),                                                   \
        TEXT((t)->imported ? IMPORTED : pendulum_method_name((t)->integrator.method)),       \
        REAL((t)->integrator.step), REAL((t)->integrator.tolerance), INTEGER((t)->numerics), \
        INTEGER((t)->fingerprint)

#define LOOKS_COLUMNS "position, job, job_number, name, color, hidden, wanted"
#define LOOKS_PARAMETERS(t)                                                                       \
    INTEGER((t)->position), INTEGER((t)->job), INTEGER((t)->job_number),                          \
        TEXT((t)->name ? (t)->name : ""), INTEGER((t)->color & 0xFFFFFF), INTEGER(!!(t)->hidden), \
        INTEGER(MIN((t)->wanted, (guint64)MAX_COUNT))

/* Without a twin, `twin->map` is still the map that one would be on, or 0. */
gboolean atlas_find_twin(Atlas *atlas, const AtlasTrajectory *trajectory, AtlasTrajectory *twin,
                         GError **error)
{
    *twin = (AtlasTrajectory){0};
    if (!find_map(atlas, trajectory, &twin->map, error))
        return FALSE;
    guint8 start[START_SIZE];
    blob_write_start(start, &trajectory->start);
    g_auto(Query) query = query_start(
        atlas, SELECT_TRAJECTORIES "WHERE (" IDENTITY_COLUMNS ") = (?, ?, ?, ?, ?, ?, ?)",
        PARAMETERS(IDENTITY_PARAMETERS(twin->map, start, trajectory)));
    return query_next(&query) ? read_trajectory(&query, twin, error) : query_check(&query, error);
}

static gboolean insert_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    if (trajectory->position == 0 &&
        !atlas_ask(atlas, "SELECT max(coalesce(max(position), 0), 0) + 1 FROM trajectory", NULL,
                   &trajectory->position, error))
        return FALSE;

    guint8 start[START_SIZE];
    blob_write_start(start, &trajectory->start);
    PendulumPoint point = trajectory->has_point ? trajectory->point : (PendulumPoint){NAN, NAN};
    if (!atlas_change(atlas,
                      "INSERT INTO trajectory (" IDENTITY_COLUMNS ", " LOOKS_COLUMNS ", energy,"
                      " start_angle, start_momentum)"
                      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      PARAMETERS(IDENTITY_PARAMETERS(trajectory->map, start, trajectory),
                                 LOOKS_PARAMETERS(trajectory), REAL(trajectory->energy),
                                 REAL(point.angle), REAL(point.momentum)),
                      error))
        return FALSE;
    trajectory->id = sqlite3_last_insert_rowid(atlas->database);
    return TRUE;
}

static gboolean add_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    /* What could not be read back would make the whole atlas count as damaged. */
    g_autoptr(Motion) data = atlas_trajectory_create_data(trajectory);
    if (!data || !model_check_energy(&trajectory->model, trajectory->energy, NULL))
        return atlas_fail(atlas, error, ATLAS_ERROR_FAILED, "cannot take an impossible start");

    g_auto(AtlasTrajectory) twin = {0};
    if (!atlas_find_twin(atlas, trajectory, &twin, error))
        return FALSE;
    trajectory->id = twin.id;
    trajectory->map = twin.map;
    if (twin.id) {
        trajectory->position = twin.position;
        return TRUE;
    }
    return (trajectory->map || insert_map(atlas, trajectory, error)) &&
           insert_trajectory(atlas, trajectory, error);
}

gboolean atlas_add_trajectory(Atlas *atlas, AtlasTrajectory *trajectory, GError **error)
{
    return atlas_settle(atlas, add_trajectory(atlas, trajectory, error));
}

gboolean atlas_update_trajectory(Atlas *atlas, const AtlasTrajectory *trajectory, GError **error)
{
    return atlas_settle(
        atlas,
        atlas_change(
            atlas, "UPDATE trajectory SET (" LOOKS_COLUMNS ") = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            PARAMETERS(LOOKS_PARAMETERS(trajectory), INTEGER(trajectory->id)), error));
}

gboolean atlas_restart_trajectory(Atlas *atlas, gint64 trajectory, double energy, GError **error)
{
    return atlas_settle(
        atlas, atlas_change(atlas, "DELETE FROM chunk WHERE trajectory = ?",
                            PARAMETERS(INTEGER(trajectory)), error) &&
                   atlas_change(atlas,
                                "UPDATE trajectory SET energy = ?, points = 0, outcome = 'running',"
                                " worst_energy_error = 0, checkpoint = NULL WHERE id = ?",
                                PARAMETERS(REAL(energy), INTEGER(trajectory)), error));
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
        done = atlas_change(atlas, DELETIONS[i], PARAMETERS(INTEGER(trajectory)), error);
    return atlas_settle(atlas, done);
}
