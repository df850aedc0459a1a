#include "tasks/export.h"
#include "tasks/plan/section-job.h"
#include "tasks/plan/sinks.h"

#include <glib/gstdio.h>
#include <math.h>

enum {
    CROSSINGS = ATLAS_SLICE + 100
};

static char *folder;

static char *take_contents(const char *path)
{
    char *text;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_remove(path);
    return text;
}

static gboolean stop_at_once(double fraction, gpointer unused)
{
    return FALSE;
}

/* The window exports from memory what the command line streams from a plan. */
static void test_series_give_the_table_of_a_plan(void)
{
    Model model = model_default();
    g_autoptr(Starts) starts = starts_new(&model, &(PendulumIntegrator){0});
    g_assert_true(starts_add(starts, &(Start){.state = {0.5, 0.2, 0, 0}}, NULL));
    g_auto(Plan) plan = section_job_plan(&(SectionJob){starts, CROSSINGS, {1, 1}});
    g_autofree char *path = g_build_filename(folder, "points.csv", NULL);
    g_autoptr(Sink) sink = table_sink_new(path, model.section, NULL);
    g_assert_true(plan_run(&plan, &(PlanSettings){INFINITY}, sink, NULL, NULL));
    g_autofree char *streamed = take_contents(path);

    g_autoptr(Motion) motion = starts_create_motion(starts, 0);
    g_autofree PendulumCrossing *crossings = g_new(PendulumCrossing, CROSSINGS);
    MotionRun run = motion_run_default(motion);
    run.crossings = crossings;
    run.capacity = CROSSINGS;
    motion_advance(&run, 1);
    ExportSource source = {1, motion_energy(motion), CROSSINGS, series_new()};
    series_append(source.series, crossings, run.found);
    g_autoptr(GArray) sources = export_sources_new();
    g_array_append_val(sources, source);

    g_assert_false(export_table(path, model.section, sources, &(Monitor){stop_at_once}, NULL));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_true(export_table(path, model.section, sources, NULL, NULL));
    g_autofree char *exported = take_contents(path);
    g_assert_true(g_str_equal(exported, streamed));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/series-give-the-table-of-a-plan",
                    test_series_give_the_table_of_a_plan);
    folder = g_dir_make_tmp(NULL, NULL);
    int status = g_test_run();
    g_rmdir(folder);
    g_free(folder);
    return status;
}
