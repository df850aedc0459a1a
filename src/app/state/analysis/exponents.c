#include "app/state/analysis/exponents.h"
#include "plot/heat.h"
#include "tasks/chaos.h"

#include <glib/gi18n.h>
#include <math.h>

static const Color UNMEASURED_COLOR = 0x9A9996;

struct _DpExponents {
    DpAnalysis base;
    ExponentTask task;
    DpHeatMap *heat_map;
    GPtrArray *unmeasured; /* DpTrajectory: those of the batch */
};

G_DEFINE_FINAL_TYPE(DpExponents, dp_exponents, DP_TYPE_ANALYSIS)

gboolean dp_trajectory_get_exponent(DpTrajectory *trajectory, LyapunovResult *result,
                                    LyapunovRecord *record)
{
    return trajectory && exponent_from_notes(dp_notes_get_all(dp_trajectory_get_notes(trajectory)),
                                             result, record);
}

static void write_notes(DpNotes *notes, const LyapunovResult *result, const LyapunovRecord *record)
{
    GVariantBuilder pairs;
    g_variant_builder_init(&pairs, G_VARIANT_TYPE("a(dd)"));
    for (size_t i = 0; i < record->count; i++)
        g_variant_builder_add(&pairs, "(dd)", record->times[i], record->exponents[i]);
    dp_notes_set_value(notes, NOTE_EXPONENT_RECORD, g_variant_builder_end(&pairs));
    if (result->doubt == DOUBT_INACCURATE)
        dp_notes_set_value(notes, NOTE_EXPONENT_INACCURATE, g_variant_new_boolean(TRUE));
    dp_notes_set_value(
        notes, NOTE_EXPONENT,
        g_variant_new("(dds)", result->exponent, result->time, verdict_name(result->verdict)));
}

static void clear(DpAnalysis *base)
{
    DpExponents *self = DP_EXPONENTS(base);
    g_clear_pointer(&self->unmeasured, g_ptr_array_unref);
}

static void update(DpAnalysis *base)
{
    DpExponents *self = DP_EXPONENTS(base);
    DpMap *map = dp_analysis_get_map(base);
    gboolean wanted = dp_analysis_get_switch(base, DP_MEASURE_CHAOS) ||
                      dp_analysis_get_switch(base, DP_COLOR_BY_CHAOS);
    if (wanted && batch_is_busy(base->batch) &&
        dp_map_find(map, g_ptr_array_index(self->unmeasured, 0), NULL))
        return;

    batch_stop(base->batch);
    clear(base);
    self->unmeasured = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; wanted && i < dp_map_get_size(map); i++) {
        if (!dp_notes_get(dp_trajectory_get_notes(dp_map_get(map, i)), NOTE_EXPONENT))
            g_ptr_array_add(self->unmeasured, g_object_ref(dp_map_get(map, i)));
    }
    self->task.model = *dp_map_get_model(map);
    self->task.count = self->unmeasured->len;
    if (self->task.count > 0)
        batch_start(base->batch, exponent_task_count_parts(&self->task));
}

static PendulumState get_start(gpointer self, guint index)
{
    return *motion_start(
        dp_trajectory_get_motion(g_ptr_array_index(DP_EXPONENTS(self)->unmeasured, index)));
}

static gboolean collect(gpointer self, guint index, const LyapunovResult *result,
                        const LyapunovRecord *record, GError **error)
{
    write_notes(dp_trajectory_get_notes(g_ptr_array_index(DP_EXPONENTS(self)->unmeasured, index)),
                result, record);
    dp_analysis_queue_update(self);
    return TRUE;
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpExponents *self = DP_EXPONENTS(base);
    if (!dp_analysis_get_switch(base, DP_COLOR_BY_CHAOS))
        return;

    DpMap *map = dp_analysis_get_map(base);
    guint count = 0;
    g_autofree double *exponents = g_new(double, scene->layers->len);
    double top = heat_least_top(dp_map_get_model(map), dp_map_get_energy(map));
    /* The layers are the shown trajectories, in their order. */
    for (guint i = 0; i < dp_map_get_size(map) && count < scene->layers->len; i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (!dp_map_shows(map, trajectory))
            continue;
        LyapunovResult result;
        exponents[count] =
            dp_trajectory_get_exponent(trajectory, &result, NULL) ? result.excess_exponent : NAN;
        top = fmax(top, exponents[count++]);
    }

    /* One legend serves both. */
    double heat_top = dp_heat_map_get_top(self->heat_map);
    if (!isnan(heat_top))
        top = heat_top;
    else
        heat_add_legend(scene, top);
    for (guint i = 0; i < count; i++)
        g_array_index(scene->layers, SceneLayer, i).color =
            isnan(exponents[i]) ? UNMEASURED_COLOR : heat_color(exponents[i] / top);
}

static void cancelled(DpAnalysis *base)
{
    dp_analysis_set_switch(base, DP_MEASURE_CHAOS, FALSE);
    dp_analysis_set_switch(base, DP_COLOR_BY_CHAOS, FALSE);
}

static void dp_exponents_class_init(DpExponentsClass *klass)
{
    static const GActionEntry actions[] = {
        {DP_MEASURE_CHAOS, .state = "false", .change_state = dp_analysis_change_switch},
        {DP_COLOR_BY_CHAOS, .state = "false", .change_state = dp_analysis_change_switch},
    };
    DpAnalysisClass *base = &klass->parent_class;
    base->title = N_("Measuring the trajectories");
    base->batch = EXPONENT_BATCH;
    base->task_offset = offsetof(DpExponents, task);
    base->priority = ENGINE_NORMAL;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->draw = draw;
    base->cancelled = cancelled;
    base->clear = clear;
}

static void dp_exponents_init(DpExponents *self)
{
    self->task = (ExponentTask){.get_start = get_start, .collect = collect, .user_data = self};
}

DpExponents *dp_exponents_new(DpSelection *selection, DpNotifier *notifier, DpHeatMap *heat_map)
{
    DpExponents *self = dp_analysis_new(DP_TYPE_EXPONENTS, selection, notifier);
    self->heat_map = heat_map;
    return self;
}
