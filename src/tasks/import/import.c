#include "tasks/import/import.h"
#include "base/failure.h"
#include "store/input.h"
#include "store/legacy/legacy.h"
#include "store/tables/measurement-file.h"
#include "store/tables/starts-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

struct Import {
    ImportResult result;
    gboolean accepts_starts, spares_measurements, prefers_starts;
    Model model;
    PendulumIntegrator integrator;

    GStrv paths;
    guint path_count, next_path;
    GPtrArray *files; /* Foerster's, under the latest path */
    guint next_file;
};

static void item_clear(gpointer data)
{
    ImportItem *item = data;
    atlas_trajectory_clear(&item->trajectory);
    g_clear_pointer(&item->points, series_unref);
}

Import *import_new(const char *const *paths)
{
    Import *import = g_new(Import, 1);
    *import = (Import){
        .result.items = g_array_new(FALSE, FALSE, sizeof(ImportItem)),
        .result.errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free),
        .result.warnings = g_ptr_array_new_with_free_func(g_free),
        .result.measurements = g_ptr_array_new_with_free_func(g_free),
        .paths = g_strdupv((char **)paths),
        .path_count = g_strv_length((char **)paths),
        .files = g_ptr_array_new(),
    };
    g_assert(import->path_count > 0);
    g_array_set_clear_func(import->result.items, item_clear);
    return import;
}

void import_accept_starts(Import *import, const Model *model, const PendulumIntegrator *integrator)
{
    import->accepts_starts = TRUE;
    import->model = *model;
    import->integrator = *integrator;
}

void import_spare_measurements(Import *import, gboolean prefer_starts)
{
    import->spares_measurements = TRUE;
    import->prefers_starts = prefer_starts;
}

void import_free(Import *import)
{
    g_ptr_array_unref(import->result.measurements);
    g_array_unref(import->result.items);
    g_ptr_array_unref(import->result.errors);
    g_ptr_array_unref(import->result.warnings);
    g_strfreev(import->paths);
    g_ptr_array_unref(import->files);
    g_free(import);
}

static void read_legacy(Import *import, const char *path, GError **error)
{
    g_autoptr(LegacyTrajectory) legacy = legacy_read(path, error);
    if (!legacy)
        return;
    const PendulumCrossing *crossings = (gpointer)legacy->crossings->data;
    guint count = legacy->crossings->len;
    Series *points = series_new();
    series_append(points, crossings, count);

    Model model = model_default();
    AtlasTrajectory trajectory =
        atlas_trajectory_for_import(&model, legacy->energy, &legacy->start, points);
    trajectory.name = g_strdup(legacy->name);
    trajectory.color = legacy->color;
    trajectory.hidden = legacy->hidden;
    if (legacy->on_section) {
        trajectory.has_point = TRUE;
        trajectory.point = legacy->point;
    }
    trajectory.wanted = count;
    trajectory.progress = (AtlasProgress){{.crossings = count}, PENDULUM_FOUND_ALL};
    for (guint i = 0; i < count; i++)
        trajectory.progress.worst_energy_error =
            fmax(trajectory.progress.worst_energy_error, fabs(crossings[i].energy_error));
    ImportItem item = {trajectory, points, legacy->damaged, legacy->stored_start};
    g_array_append_val(import->result.items, item);
}

static guint64 crossings_of(const StartsRow *row)
{
    return row->crossings ? row->crossings : IMPORT_DEFAULT_CROSSINGS;
}

static gboolean check_size(const GArray *rows, const char *name, GError **error)
{
    if (rows->len > IMPORT_MAX_STARTS)
        return fail(error, FAILURE_BAD_INPUT,
                    _("%s has %'u starts, but the window takes at most %'d. Use “pendulum section "
                      "--starts”."),
                    name, rows->len, IMPORT_MAX_STARTS);
    const int most_points = IMPORT_MANY_STARTS * IMPORT_DEFAULT_CROSSINGS;
    double points = 0;
    for (guint i = 0; i < rows->len; i++)
        points += (double)crossings_of(&g_array_index(rows, StartsRow, i));
    return rows->len <= IMPORT_MANY_STARTS || points <= most_points ||
           fail(
               error, FAILURE_BAD_INPUT,
               _("%s asks for %'.0f points of %'u starts, but for so many the window takes at most "
                 "%'d. Ask for fewer in a “crossings” column, or use “pendulum section --starts”."),
               name, points, rows->len, most_points);
}

static gboolean read_starts(Import *import, const char *path, GError **error)
{
    const Model *model = &import->model;
    const PendulumIntegrator *integrator = &import->integrator;
    g_autoptr(GArray) rows = starts_file_read(path, model, import->result.warnings, error);
    if (!rows)
        return FALSE;
    g_autofree char *name = g_filename_display_basename(path);
    if (!check_size(rows, name, error))
        return FALSE;

    GArray *items = import->result.items;
    for (guint i = 0; i < rows->len; i++) {
        const StartsRow *row = &g_array_index(rows, StartsRow, i);
        PendulumError reason;
        g_autoptr(Motion) motion =
            row->on_section
                ? motion_new_on_section(model, integrator, row->energy, row->point, &reason)
                : motion_new(model, integrator, &row->state, &reason);
        if (!motion) {
            g_array_set_size(items, items->len - i);
            return fail(error, FAILURE_BAD_INPUT, _("%s, line %u: %s"), name, row->line,
                        reason.message);
        }
        ImportItem item = {atlas_trajectory_for_motion(motion)};
        item.trajectory.name = g_strdup_printf("%s:%u", name, row->line);
        item.trajectory.color = color_from_palette(i);
        item.trajectory.wanted = crossings_of(row);
        g_array_append_val(items, item);
    }
    return TRUE;
}

/* A pipe can be read only once. */
static Resemblance find_resemblance(const Import *import, const char *path)
{
    g_autoptr(GBytes) file =
        import->spares_measurements && g_file_test(path, G_FILE_TEST_IS_REGULAR)
            ? input_read(path, NULL)
            : NULL;
    return file ? measurement_file_resemblance(file) : RESEMBLES_NOTHING;
}

static void read_table(Import *import, const char *path, GError **error)
{
    Resemblance resemblance = find_resemblance(import, path);
    guint warnings = import->result.warnings->len;
    if ((import->prefers_starts || resemblance != RESEMBLES_CLEARLY) &&
        (read_starts(import, path, error) || resemblance == RESEMBLES_NOTHING))
        return;
    g_clear_error(error);
    g_ptr_array_set_size(import->result.warnings, (int)warnings);
    g_ptr_array_add(import->result.measurements, g_strdup(path));
}

static void begin_path(Import *import, const char *path, GError **error)
{
    if (import->accepts_starts && !g_file_test(path, G_FILE_TEST_IS_DIR) &&
        !legacy_recognises(path)) {
        read_table(import, path, error);
        return;
    }
    guint ignored = 0;
    GPtrArray *files = legacy_list(path, &ignored, error);
    import->result.ignored += ignored;
    if (files) {
        g_ptr_array_unref(import->files);
        import->files = files;
        import->next_file = 0;
    } else if (!import->result.folder_error) {
        import->result.folder_error = *error;
    }
}

gboolean import_work(Import *import)
{
    GError *error = NULL;
    if (import->next_file < import->files->len)
        read_legacy(import, import->files->pdata[import->next_file++], &error);
    else if (import->next_path < import->path_count)
        begin_path(import, import->paths[import->next_path++], &error);
    if (error)
        g_ptr_array_add(import->result.errors, error);
    return import->next_file < import->files->len || import->next_path < import->path_count;
}

double import_progress(const Import *import)
{
    double unread = (double)(import->files->len - import->next_file) / MAX(import->files->len, 1);
    return (import->next_path - unread) / import->path_count;
}

const ImportResult *import_result(const Import *import)
{
    return &import->result;
}

gboolean import_item_store(const ImportItem *item, Atlas *atlas, GError **error)
{
    g_assert(item->points);
    AtlasTrajectory trajectory = item->trajectory;
    g_autofree char *damaged = g_strdup_printf("%u", item->damaged);
    return atlas_add_trajectory(atlas, &trajectory, error) &&
           atlas_append_series(atlas, trajectory.id, item->points, &trajectory.progress, error) &&
           (item->damaged == 0 ||
            atlas_set_note(atlas, trajectory.id, IMPORT_DAMAGED_NOTE, damaged, error));
}

AtlasTrajectory import_describe_recomputed(const AtlasTrajectory *imported, guint damaged)
{
    g_assert(!atlas_trajectory_can_extend(imported));
    /* Another program's start may be a little off the map's energy. One on the section is put
     * right, and so becomes the start that `section --start` makes of its point. */
    g_autoptr(Motion) motion = imported->imported && imported->has_point
                                   ? motion_new_on_section(&imported->model, &imported->integrator,
                                                           imported->energy, imported->point, NULL)
                                   : NULL;
    if (!motion)
        motion = atlas_trajectory_create_motion(imported);

    AtlasTrajectory trajectory = atlas_trajectory_for_motion(motion);
    trajectory.has_point = imported->has_point;
    trajectory.point = imported->point;
    trajectory.name = g_strdup(imported->name);
    trajectory.color = imported->color;
    trajectory.hidden = imported->hidden;
    trajectory.wanted = imported->progress.checkpoint.crossings + damaged;
    return trajectory;
}
