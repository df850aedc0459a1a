/* The Lyapunov exponent of each trajectory on the map, and colours that show it. */
#include "app/state/analysis/analysis-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Exponent, time and verdict; and the record's times and exponents, which fewer readers want. */
static const char RESULT_KEY[] = "lyapunov", RECORD_KEY[] = "lyapunov-record";

enum {
    BATCH = 16
};

static const Color UNMEASURED_COLOR = 0x9A9996;

static void read_record(DpNotes *notes, LyapunovRecord *record)
{
    g_autoptr(GVariant) pairs = dp_notes_get_value(notes, RECORD_KEY, "a(dd)");
    record->count = pairs ? MIN(g_variant_n_children(pairs), LYAPUNOV_RECORD_SIZE) : 0;
    for (size_t i = 0; i < record->count; i++)
        g_variant_get_child(pairs, i, "(dd)", &record->times[i], &record->exponents[i]);
}

gboolean dp_trajectory_get_exponent(DpTrajectory *trajectory, LyapunovResult *result,
                                    LyapunovRecord *record)
{
    DpNotes *notes = trajectory ? dp_trajectory_get_notes(trajectory) : NULL;
    g_autoptr(GVariant) value = notes ? dp_notes_get_value(notes, RESULT_KEY, "(dds)") : NULL;
    if (!value)
        return FALSE;

    const char *name;
    *result = (LyapunovResult){.finished = TRUE};
    g_variant_get(value, "(dd&s)", &result->exponent, &result->time, &name);
    for (LyapunovVerdict verdict = 0; verdict <= LYAPUNOV_CHAOTIC; verdict++) {
        if (g_str_equal(name, lyapunov_verdict_name(verdict)))
            result->verdict = verdict;
    }
    if (record)
        read_record(notes, record);
    return TRUE;
}

static void write_notes(DpNotes *notes, const LyapunovResult *result, const LyapunovRecord *record)
{
    GVariantBuilder pairs;
    g_variant_builder_init(&pairs, G_VARIANT_TYPE("a(dd)"));
    for (size_t i = 0; i < record->count; i++)
        g_variant_builder_add(&pairs, "(dd)", record->times[i], record->exponents[i]);
    dp_notes_set_value(notes, RECORD_KEY, g_variant_builder_end(&pairs));
    dp_notes_set_value(notes, RESULT_KEY,
                       g_variant_new("(dds)", result->exponent, result->time,
                                     lyapunov_verdict_name(result->verdict)));
}

static void update(DpAnalysis *self)
{
    DpMap *map = dp_analysis_map(self);
    DpChore *chore = self->chores[DP_CHORE_EXPONENTS];
    gboolean wanted = dp_analysis_get_switch(self, DP_MEASURE_CHAOS) ||
                      dp_analysis_get_switch(self, DP_COLOR_BY_CHAOS);
    if (wanted && dp_chore_is_busy(chore) &&
        dp_map_find(map, g_ptr_array_index(self->unmeasured, 0), NULL))
        return;

    dp_chore_stop(chore);
    g_ptr_array_set_size(self->unmeasured, 0);
    for (guint i = 0; wanted && i < dp_map_get_size(map); i++) {
        if (!dp_notes_get(dp_trajectory_get_notes(dp_map_get(map, i)), RESULT_KEY))
            g_ptr_array_add(self->unmeasured, g_object_ref(dp_map_get(map, i)));
    }
    if (self->unmeasured->len > 0)
        dp_chore_start(chore, (self->unmeasured->len + BATCH - 1) / BATCH);
}

static gpointer begin(gpointer owner, guint part)
{
    DpAnalysis *self = owner;
    const Motion *data = NULL;
    PendulumState starts[BATCH];
    guint count = 0;
    for (guint i = part * BATCH; i < self->unmeasured->len && count < BATCH; i++) {
        data = dp_trajectory_get_data(g_ptr_array_index(self->unmeasured, i));
        starts[count++] = *motion_start(data);
    }
    return lyapunov_batch_new(motion_model(data), starts, count, NULL, NULL);
}

static void report(gpointer owner, guint part, gpointer batch, gboolean finished)
{
    DpAnalysis *self = owner;
    if (!finished)
        return;
    for (guint i = 0; i < lyapunov_batch_count(batch); i++)
        write_notes(dp_trajectory_get_notes(g_ptr_array_index(self->unmeasured, part * BATCH + i)),
                    &lyapunov_batch_results(batch)[i], lyapunov_batch_record(batch, i));
    dp_analysis_queue_update(self);
}

static void decorate(DpAnalysis *self, Scene *scene)
{
    if (!dp_analysis_get_switch(self, DP_COLOR_BY_CHAOS))
        return;

    DpMap *map = dp_analysis_map(self);
    guint count = scene->layers->len;
    g_autofree double *exponents = g_new(double, count);
    double top = heat_least_top(dp_map_get_model(map), dp_map_get_energy(map));
    for (guint i = 0; i < count; i++) {
        LyapunovResult result;
        DpTrajectory *trajectory = dp_map_find_series(map, scene_layer(scene, i)->series);
        exponents[i] =
            dp_trajectory_get_exponent(trajectory, &result, NULL) ? result.exponent : NAN;
        top = fmax(top, exponents[i]);
    }

    /* One legend serves both. */
    if (self->heat && dp_analysis_get_switch(self, DP_HEAT_MAP))
        top = heat_top(self->heat);
    else
        heat_add_legend(scene, top);
    for (guint i = 0; i < count; i++)
        g_array_index(scene->layers, SceneLayer, i).color =
            isnan(exponents[i]) ? UNMEASURED_COLOR : heat_color(exponents[i] / top);
}

static const DpChoreKind CHORE = {
    N_("Measuring the trajectories"),
    ENGINE_NORMAL,
    begin,
    work_lyapunov_batch,
    progress_lyapunov_batch,
    report,
    free_lyapunov_batch,
};

const AnalysisPart PART_EXPONENTS = {&CHORE, update, decorate};
