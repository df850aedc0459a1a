#include "base/failure.h"
#include "cli/command.h"
#include "cli/compute.h"
#include "cli/output-options.h"
#include "cli/terminal.h"
#include "core/methods/motion.h"
#include "store/legacy/legacy.h"

#include <math.h>

typedef struct {
    GPtrArray *trajectories; /* LegacyTrajectory */
    guint unreadable, ignored;
} Import;

static void import_clear(Import *import)
{
    g_ptr_array_unref(import->trajectories);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

/* One bad file does not keep the others out. */
static gboolean read_path(Import *import, const char *path, GError **error)
{
    guint ignored = 0;
    g_autoptr(GPtrArray) files = legacy_list(path, &ignored, error);
    import->ignored += ignored;
    for (guint i = 0; files && i < files->len; i++) {
        g_autoptr(GError) cause = NULL;
        LegacyTrajectory *trajectory = legacy_read(files->pdata[i], &cause);
        if (trajectory) {
            g_ptr_array_add(import->trajectories, trajectory);
        } else {
            terminal_message("%s", cause->message);
            import->unreadable++;
        }
    }
    return files != NULL;
}

static void copy_looks(AtlasTrajectory *trajectory, const LegacyTrajectory *legacy)
{
    trajectory->name = g_strdup(legacy->name);
    trajectory->color = legacy->color;
    trajectory->hidden = legacy->hidden;
    if (legacy->on_section) {
        trajectory->has_point = TRUE;
        trajectory->point = legacy->point;
    }
}

static gboolean add_points(Atlas *atlas, const LegacyTrajectory *legacy, GError **error)
{
    const PendulumCrossing *crossings = (const PendulumCrossing *)legacy->crossings->data;
    AtlasProgress progress = {{.crossings = legacy->crossings->len}, PENDULUM_FOUND_ALL};
    for (guint i = 0; i < legacy->crossings->len; i++)
        progress.worst_energy_error =
            fmax(progress.worst_energy_error, fabs(crossings[i].energy_error));
    g_autoptr(Series) series = series_new();
    series_append(series, crossings, legacy->crossings->len);

    Model model = model_default();
    g_auto(AtlasTrajectory) trajectory =
        atlas_trajectory_for_import(&model, legacy->energy, &legacy->start, series);
    copy_looks(&trajectory, legacy);
    trajectory.wanted = legacy->crossings->len;
    return atlas_add_trajectory(atlas, &trajectory, error) &&
           atlas_append_series(atlas, trajectory.id, series, &progress, error);
}

static gboolean copy_all(const Import *import, Atlas *atlas, GError **error)
{
    guint64 crossings = 0, starts = 0, damaged = 0;
    for (guint i = 0; i < import->trajectories->len; i++) {
        const LegacyTrajectory *legacy = import->trajectories->pdata[i];
        if (!add_points(atlas, legacy, error))
            return FALSE;
        crossings += legacy->crossings->len;
        starts += legacy->stored_start != FALSE;
        damaged += legacy->damaged;
    }
    if (!atlas_commit(atlas, error))
        return FALSE;
    terminal_message(
        "trajectories imported: %u; points: %" G_GUINT64_FORMAT " (%" G_GUINT64_FORMAT
        " crossings and %" G_GUINT64_FORMAT " starts); damaged points skipped: %" G_GUINT64_FORMAT
        "; other files ignored: %u",
        import->trajectories->len, crossings + starts, crossings, starts, damaged, import->ignored);
    return TRUE;
}

static gboolean add_start(Extender *extender, const LegacyTrajectory *legacy, PlanItem goal,
                          GError **error)
{
    Model model = model_default();
    PendulumIntegrator integrator = {0};
    PendulumError refusal;
    g_autoptr(Motion) data =
        legacy->on_section
            ? motion_new_on_section(&model, &integrator, legacy->energy, legacy->point, &refusal)
            : motion_recreate(&model, &integrator, &legacy->start, legacy->energy, NULL);
    if (!data)
        data = motion_new(&model, &integrator, &legacy->start, &refusal);
    if (!data)
        return fail(error, FAILURE_BAD_INPUT, "%s: %s", legacy->name, refusal.message);

    g_auto(AtlasTrajectory) trajectory = atlas_trajectory_for_data(data);
    copy_looks(&trajectory, legacy);
    return extender_add(extender, &trajectory, goal, error);
}

static gboolean recompute_all(const Import *import, Atlas *atlas, guint64 crossings,
                              const PlanSettings *settings, GError **error)
{
    g_autoptr(Extender) extender = extender_new(atlas);
    for (guint i = 0; i < import->trajectories->len; i++) {
        const LegacyTrajectory *legacy = import->trajectories->pdata[i];
        PlanItem goal = {.number = i + 1,
                         .crossings =
                             crossings ? crossings : legacy->crossings->len + legacy->damaged,
                         .required = TRUE};
        if (!add_start(extender, legacy, goal, error))
            return FALSE;
    }
    return compute_extension(extender, settings, error);
}

static gboolean read_paths(Import *import, char **paths, GError **error)
{
    for (char **path = paths; *path; path++) {
        if (!read_path(import, *path, error))
            return FALSE;
    }
    return import->trajectories->len > 0 || fail(error, FAILURE_BAD_INPUT, "nothing was imported");
}

static const Option OPTIONS[] = {
    {"--output", "FILE", "The atlas to add to, or to make"},
    {"--recompute", NULL, "Take only the starts, and compute from them"},
    {"--crossings", "N", "Crossings to recompute (as many as in the file)"},
    {.include = COMPUTE_OPTIONS},
    {0},
};

static gboolean run(const Options *options, GError **error)
{
    char **paths = options_paths(options);
    const char *output = option_output_path(options);
    gboolean recompute = option_given(options, "--recompute");
    PlanSettings settings;
    guint64 crossings;
    if (!output_require_atlas(options, error) ||
        !compute_read_options(options, &settings, &crossings, error))
        return FALSE;
    if (!recompute && (option_given(options, "--crossings") || option_given(options, "--max-time")))
        return fail(error, FAILURE_BAD_INPUT, "--crossings and --max-time need --recompute");

    g_auto(Import)
        import = {g_ptr_array_new_with_free_func((GDestroyNotify)legacy_trajectory_free)};
    g_autoptr(Atlas) atlas =
        read_paths(&import, paths, error) ? atlas_open(output, ATLAS_CREATE, error) : NULL;
    if (!atlas || !(recompute ? recompute_all(&import, atlas, crossings, &settings, error)
                              : copy_all(&import, atlas, error)))
        return FALSE;
    return import.unreadable == 0 ||
           fail(error, FAILURE_FAILED, "%u of %u files could not be read; %s holds the others",
                import.unreadable, import.unreadable + import.trajectories->len, output);
}

const Command COMMAND_IMPORT = {
    .name = "import",
    .usage = "PATH… -o ATLAS",
    .summary = "Read files or folders of Wolfgang Foerster's DoublePendulum",
    .details = "Colours and hidden flags are kept, and damaged points are skipped and counted.\n\n"
               "Example:\n  pendulum import old-maps --recompute -o maps.atlas",
    .syntax = {OPTIONS, "PATH", .many_paths = TRUE},
    .run = run,
};
