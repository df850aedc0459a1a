#include "app/state/atlas/import-reader.h"
#include "base/failure.h"
#include "store/legacy/legacy.h"
#include "store/tables/starts-file.h"

#include <glib/gi18n.h>
#include <math.h>

static void find_clear(gpointer data)
{
    DpImportItem *find = data;
    atlas_trajectory_clear(&find->record);
    g_clear_pointer(&find->points, series_unref);
}

/* Takes the error. */
static void note_failure(DpImportResult *haul, GError *error)
{
    if (haul->failures++ == 0)
        haul->failure = error;
    else
        g_error_free(error);
}

static AtlasProgress describe_progress(const GArray *crossings)
{
    AtlasProgress progress = {{.crossings = crossings->len}, PENDULUM_FOUND_ALL};
    for (guint i = 0; i < crossings->len; i++)
        progress.worst_energy_error =
            fmax(progress.worst_energy_error,
                 fabs(g_array_index(crossings, PendulumCrossing, i).energy_error));
    return progress;
}

static gboolean gather_legacy_file(DpImportResult *haul, const char *path, GError **error)
{
    g_autoptr(LegacyTrajectory) legacy = legacy_read(path, error);
    if (!legacy)
        return FALSE;

    Model model = model_default();
    DpImportItem find = {.points = series_new(), .damaged = legacy->damaged};
    series_append(find.points, (const PendulumCrossing *)(gpointer)legacy->crossings->data,
                  legacy->crossings->len);
    find.record = atlas_trajectory_for_import(&model, legacy->energy, &legacy->start, find.points);
    find.record.progress = describe_progress(legacy->crossings);
    find.record.name = g_strdup(legacy->name);
    find.record.color = legacy->color;
    find.record.hidden = legacy->hidden;
    g_array_append_val(haul->finds, find);
    return TRUE;
}

static gboolean gather_legacy(DpImportResult *haul, const char *path, GError **error)
{
    g_autoptr(GPtrArray) files = legacy_list(path, NULL, error);
    for (guint i = 0; files && i < files->len; i++) {
        GError *failure = NULL;
        if (!gather_legacy_file(haul, g_ptr_array_index(files, i), &failure))
            note_failure(haul, failure);
    }
    return files != NULL;
}

static gboolean gather_starts(DpImportResult *haul, const char *path, const Model *model,
                              const PendulumIntegrator *integrator, GError **error)
{
    g_autoptr(GArray) rows = starts_file_read(path, model->section, error);
    if (!rows)
        return FALSE;
    g_autofree char *name = g_filename_display_basename(path);
    if (rows->len > DP_IMPORT_MAX_STARTS)
        return fail(error, FAILURE_BAD_INPUT,
                    _("%s has %'u starts, but the window takes at most %'d. Use “pendulum section "
                      "--starts”."),
                    name, rows->len, DP_IMPORT_MAX_STARTS);

    guint before = haul->finds->len;
    for (guint i = 0; i < rows->len; i++) {
        const StartsRow *row = &g_array_index(rows, StartsRow, i);
        PendulumError refusal;
        g_autoptr(Motion) data =
            row->on_section
                ? motion_new_on_section(model, integrator, row->energy, row->point, &refusal)
                : motion_new(model, integrator, &row->state, &refusal);
        if (!data) {
            g_array_set_size(haul->finds, before);
            return fail(error, FAILURE_BAD_INPUT, _("%s, line %u: %s"), name, row->line,
                        refusal.message);
        }
        DpImportItem find = {atlas_trajectory_for_data(data)};
        find.record.name = g_strdup_printf("%s:%u", name, row->line);
        find.record.color = color_from_palette(i);
        find.record.wanted = row->crossings ? row->crossings : DP_IMPORT_DEFAULT_POINTS;
        g_array_append_val(haul->finds, find);
    }
    return TRUE;
}

DpImportResult *dp_import_read(const char *const *paths, const Model *model,
                               const PendulumIntegrator *integrator)
{
    DpImportResult *haul = g_new0(DpImportResult, 1);
    haul->finds = g_array_new(FALSE, FALSE, sizeof(DpImportItem));
    g_array_set_clear_func(haul->finds, find_clear);
    for (; *paths; paths++) {
        GError *error = NULL;
        gboolean is_legacy = g_file_test(*paths, G_FILE_TEST_IS_DIR) || legacy_recognises(*paths);
        if (is_legacy ? !gather_legacy(haul, *paths, &error)
                      : !gather_starts(haul, *paths, model, integrator, &error))
            note_failure(haul, error);
    }
    return haul;
}

void dp_import_result_free(DpImportResult *haul)
{
    g_array_unref(haul->finds);
    g_clear_error(&haul->failure);
    g_free(haul);
}
