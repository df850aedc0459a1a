#include "tasks/import/import.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/compute.h"
#include "cli/output-options.h"
#include "cli/terminal.h"

static gboolean read_all(Import *import, GError **error)
{
    while (import_work(import))
        continue;
    const ImportResult *result = import_result(import);
    for (guint i = 0; i < result->errors->len; i++) {
        const GError *cause = result->errors->pdata[i];
        if (cause == result->folder_error)
            return fail(error, FAILURE_BAD_INPUT, "%s", cause->message);
        terminal_message("%s", cause->message);
    }
    return result->items->len > 0 || fail(error, FAILURE_BAD_INPUT, "nothing was imported");
}

static gboolean copy_all(const ImportResult *result, Atlas *atlas, GError **error)
{
    guint64 crossings = 0, starts = 0, damaged = 0;
    for (guint i = 0; i < result->items->len; i++) {
        const ImportItem *item = &g_array_index(result->items, ImportItem, i);
        if (!import_item_store(item, atlas, error))
            return FALSE;
        crossings += series_count(item->points);
        starts += item->stored_start != FALSE;
        damaged += item->damaged;
    }
    if (!atlas_commit(atlas, error))
        return FALSE;
    terminal_message(
        "trajectories imported: %u; points: %" G_GUINT64_FORMAT " (%" G_GUINT64_FORMAT
        " crossings and %" G_GUINT64_FORMAT " starts); damaged points skipped: %" G_GUINT64_FORMAT
        "; other files ignored: %u",
        result->items->len, crossings + starts, crossings, starts, damaged, result->ignored);
    return TRUE;
}

static gboolean recompute_all(const ImportResult *result, Atlas *atlas, guint64 crossings,
                              const PlanSettings *settings, GError **error)
{
    g_autoptr(Extender) extender = extender_new(atlas);
    for (guint i = 0; i < result->items->len; i++) {
        const ImportItem *item = &g_array_index(result->items, ImportItem, i);
        g_auto(AtlasTrajectory) trajectory =
            import_describe_recomputed(&item->trajectory, item->damaged);
        PlanItem goal = {.number = i + 1,
                         .crossings = crossings ? crossings : trajectory.wanted,
                         .required = TRUE};
        if (!extender_add(extender, &trajectory, goal, error))
            return FALSE;
    }
    return compute_extension(extender, settings, error);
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
    if (!destination_require_atlas(options, error) ||
        !compute_read_options(options, &settings, &crossings, error))
        return FALSE;
    if (!recompute && (option_given(options, "--crossings") || option_given(options, "--max-time")))
        return fail(error, FAILURE_BAD_INPUT, "--crossings and --max-time need --recompute");

    g_autoptr(Import) import = import_new((const char *const *)paths);
    const ImportResult *result = import_result(import);
    g_autoptr(Atlas) atlas =
        read_all(import, error) ? atlas_open(output, ATLAS_CREATE, error) : NULL;
    if (!atlas || !(recompute ? recompute_all(result, atlas, crossings, &settings, error)
                              : copy_all(result, atlas, error)))
        return FALSE;
    guint unreadable = result->errors->len;
    return unreadable == 0 ||
           fail(error, FAILURE_FAILED, "%u of %u files could not be read; %s holds the others",
                unreadable, unreadable + result->items->len, output);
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
