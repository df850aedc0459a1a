#include "app/state/list/classifier.h"
#include "app/state/signals.h"
#include "tasks/chaos.h"
#include "tasks/fill/island-chain.h"

#include <glib/gi18n.h>

/* Crossings by which islands are counted. With few, a curve near a resonance looks like a chain. */
enum {
    LEAST_CROSSINGS = 500,
    MOST_CROSSINGS = 2000,
};

typedef struct {
    gboolean judged;
    Verdict verdict;
    guint islands;
    size_t counted_by; /* crossings */
} Finding;

struct _DpClassifier {
    GObject parent_instance;
    DpSelection *selection;
    GHashTable *findings; /* by trajectory, of which it holds a reference */
    GPtrArray *waiting;   /* borrowed from there; the batch has the first task.count */
    ExponentTask task;
    Batch *batch;
    guint start_source;
};

G_DEFINE_FINAL_TYPE(DpClassifier, dp_classifier, G_TYPE_OBJECT)

static guint changed_signal;

static PendulumState get_start(gpointer self, guint index)
{
    return *motion_start(dp_trajectory_get_motion(DP_CLASSIFIER(self)->waiting->pdata[index]));
}

static gboolean collect(gpointer classifier, guint index, const LyapunovResult *result,
                        const LyapunovRecord *record, GError **error)
{
    DpClassifier *self = classifier;
    Finding *finding = g_hash_table_lookup(self->findings, self->waiting->pdata[index]);
    *finding = (Finding){TRUE, result->verdict};
    g_signal_emit(self, changed_signal, 0);
    return TRUE;
}

static gboolean start_waiting(gpointer classifier)
{
    DpClassifier *self = classifier;
    self->start_source = 0;
    if (batch_is_busy(self->batch))
        return G_SOURCE_REMOVE;
    g_ptr_array_remove_range(self->waiting, 0, self->task.count);
    self->task.model = *dp_map_get_model(dp_selection_get_map(self->selection));
    self->task.count = self->waiting->len;
    if (self->task.count > 0)
        batch_start(self->batch, exponent_task_count_parts(&self->task));
    return G_SOURCE_REMOVE;
}

/* Those that are asked about together share a vector's lanes. */
static void queue_start(DpClassifier *self)
{
    if (!self->start_source && self->waiting->len > self->task.count)
        self->start_source = g_idle_add(start_waiting, self);
}

/* Anew whenever the crossings have doubled, until there are enough. */
static guint count_islands(Finding *finding, DpTrajectory *trajectory)
{
    size_t count = MIN(dp_trajectory_get_count(trajectory), MOST_CROSSINGS);
    if (count < LEAST_CROSSINGS || count == finding->counted_by ||
        (count < 2 * finding->counted_by && count < MOST_CROSSINGS))
        return finding->islands;

    g_autofree PendulumPoint *points = g_new(PendulumPoint, count);
    for (size_t i = 0; i < count; i++) {
        PendulumCrossing crossing = series_get(dp_trajectory_get_series(trajectory), i);
        points[i] = (PendulumPoint){crossing.angle, crossing.momentum};
    }
    finding->counted_by = count;
    finding->islands = island_chain_period(points, count);
    return finding->islands;
}

char *dp_classifier_describe(DpClassifier *self, DpTrajectory *trajectory)
{
    const Motion *motion = dp_trajectory_get_motion(trajectory);
    if (dp_trajectory_is_imported(trajectory) ||
        motion_integrator(motion)->method != PENDULUM_TAYLOR ||
        !model_equal(motion_model(motion), dp_map_get_model(dp_selection_get_map(self->selection))))
        return NULL;

    Finding *finding = g_hash_table_lookup(self->findings, trajectory);
    /* Its curve comes first. */
    if (!finding && dp_trajectory_is_computing(trajectory) &&
        dp_trajectory_get_count(trajectory) < MOST_CROSSINGS)
        return NULL;
    if (!finding) {
        g_hash_table_insert(self->findings, g_object_ref(trajectory), g_new0(Finding, 1));
        g_ptr_array_add(self->waiting, trajectory);
        queue_start(self);
    }
    if (!finding || !finding->judged)
        return NULL;
    if (finding->verdict != VERDICT_REGULAR)
        return g_strdup(finding->verdict == VERDICT_CHAOTIC ? _("chaotic") : _("undecided"));
    guint islands = count_islands(finding, trajectory);
    return islands > 1 ? g_strdup_printf(_("regular, island of %u"), islands)
                       : g_strdup(_("regular"));
}

static void forget(DpClassifier *self)
{
    batch_stop(self->batch);
    self->task.count = 0;
    g_ptr_array_set_size(self->waiting, 0);
    g_hash_table_remove_all(self->findings);
}

static void finalize(GObject *object)
{
    DpClassifier *self = DP_CLASSIFIER(object);
    g_object_unref(self->batch);
    g_clear_handle_id(&self->start_source, g_source_remove);
    g_ptr_array_unref(self->waiting);
    g_hash_table_unref(self->findings);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_classifier_parent_class)->finalize(object);
}

static void dp_classifier_class_init(DpClassifierClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_classifier_init(DpClassifier *self)
{
    self->findings = g_hash_table_new_full(NULL, NULL, g_object_unref, g_free);
    self->waiting = g_ptr_array_new();
    self->task = (ExponentTask){.settings = {.stop_when_decided = true},
                                .get_start = get_start,
                                .collect = collect,
                                .user_data = self};
}

DpClassifier *dp_classifier_new(DpSelection *selection)
{
    DpClassifier *self = g_object_new(DP_TYPE_CLASSIFIER, NULL);
    self->selection = g_object_ref(selection);
    self->batch = batch_new(dp_document_get_engine(dp_selection_get_document(selection)),
                            &EXPONENT_BATCH, &self->task, ENGINE_BACKGROUND);
    dp_observe(self->batch, "changed", queue_start, self);
    dp_observe(selection, "notify::map", forget, self);
    return self;
}
