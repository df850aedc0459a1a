#include "app/state/live/backdrop.h"
#include "app/state/live/visible-part.h"
#include "app/state/signals.h"
#include "tasks/fill/probes.h"

static const double LEAST_HOLE = 3.5; /* cells; the user's curves must stand out between its own */

enum {
    REST = 150,             /* ms without a change before it is refined */
    SHOW_INTERVAL = 300000, /* µs between sketches within one pass */
};

/* What a task owns. */
typedef struct {
    Probes *probes;
} Work;

typedef enum {
    STAGE_NONE, /* nothing has been done for `part`, or it was given up */
    STAGE_COARSE,
    STAGE_RESTING,
    STAGE_REFINING,
    STAGE_DONE,
} Stage;

struct _DpBackdrop {
    GObject parent_instance;
    DpSelection *selection;
    GSettings *settings;
    GSignalGroup *map_signals;
    gboolean in_sight;

    Stage stage;
    MapPart part;
    EngineJob *job;
    Probes *resting;
    guint rest_timer;

    BackdropLayer *backdrop_layer;
    guint sketched_passes;
    gint64 sketched_at;
};

G_DEFINE_FINAL_TYPE(DpBackdrop, dp_backdrop, G_TYPE_OBJECT)

static guint changed_signal;

static void free_work(gpointer data)
{
    Work *work = data;
    g_clear_pointer(&work->probes, probes_free);
    g_free(work);
}

static gboolean fly_first_pass(gpointer data)
{
    Work *work = data;
    return probes_advance(work->probes) && probes_count_passes(work->probes) == 0;
}

static gboolean fly_on(gpointer data)
{
    return probes_advance(((Work *)data)->probes);
}

static void submit(DpBackdrop *self, Probes *probes, EngineTask task)
{
    task.data = g_memdup2(&(Work){probes}, sizeof(Work));
    task.free_data = free_work;
    task.user_data = self;
    self->job = engine_submit_task(
        dp_document_get_engine(dp_selection_get_document(self->selection)), &task);
}

static void set_backdrop_layer(DpBackdrop *self, BackdropLayer *backdrop_layer)
{
    g_clear_pointer(&self->backdrop_layer, backdrop_layer_unref);
    self->backdrop_layer = backdrop_layer;
    g_signal_emit(self, changed_signal, 0);
}

static void show(DpBackdrop *self, const Probes *probes)
{
    PendulumRegion region = model_region(&self->part.model, self->part.energy);
    BackdropLayer *backdrop_layer = backdrop_layer_new(&region);
    for (guint i = 0; i < probes_count(probes); i++)
        backdrop_layer_add(backdrop_layer, probes_get(probes, i)->hits,
                           probes_get(probes, i)->chaotic);
    self->sketched_passes = probes_count_passes(probes);
    self->sketched_at = g_get_monotonic_time();
    set_backdrop_layer(self, backdrop_layer);
}

static void on_refined(gpointer data, gboolean finished, gpointer user_data)
{
    DpBackdrop *self = user_data;
    const Probes *probes = ((Work *)data)->probes;
    if (finished) {
        self->job = NULL;
        self->stage = STAGE_DONE;
    }
    if (finished || probes_count_passes(probes) > self->sketched_passes ||
        g_get_monotonic_time() >= self->sketched_at + SHOW_INTERVAL)
        show(self, probes);
}

static gboolean refine(gpointer data)
{
    DpBackdrop *self = data;
    self->rest_timer = 0;
    self->stage = STAGE_REFINING;
    submit(self, g_steal_pointer(&self->resting),
           (EngineTask){fly_on, on_refined, .priority = ENGINE_BACKGROUND});
    return G_SOURCE_REMOVE;
}

static void update(DpBackdrop *self);

static void on_coarse(gpointer data, gboolean finished, gpointer user_data)
{
    DpBackdrop *self = user_data;
    self->job = NULL;
    self->stage = STAGE_RESTING;
    self->resting = g_steal_pointer(&((Work *)data)->probes);
    self->rest_timer = g_timeout_add(REST, refine, self);
    show(self, self->resting);
    update(self);
}

static void give_up(DpBackdrop *self)
{
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->resting, probes_free);
    g_clear_handle_id(&self->rest_timer, g_source_remove);
    self->stage = STAGE_NONE;
}

/* A first pass is never given up for a newer one, or a steady drag would show nothing. It is
 * urgent because it is short, and other work must not leave the wrong map on show. */
static void follow_map(DpBackdrop *self)
{
    MapPart part = dp_visible_part(dp_selection_get_map(self->selection), TRUE);
    if (self->stage == STAGE_COARSE ||
        (self->stage != STAGE_NONE && map_part_equal(&part, &self->part)))
        return;
    give_up(self);
    self->part = part;
    self->stage = STAGE_COARSE;
    submit(self, probes_new(&part, LEAST_HOLE),
           (EngineTask){fly_first_pass, on_coarse, .priority = ENGINE_URGENT, .quiet = TRUE});
}

static void update(DpBackdrop *self)
{
    if (!g_settings_get_boolean(self->settings, "backdrop")) {
        give_up(self);
        if (self->backdrop_layer)
            set_backdrop_layer(self, NULL);
    } else if (self->in_sight) {
        follow_map(self);
    } else if (self->stage != STAGE_DONE) {
        give_up(self);
    }
}

static void on_other_map(DpBackdrop *self)
{
    g_signal_group_set_target(self->map_signals, dp_selection_get_map(self->selection));
    update(self);
}

static void finalize(GObject *object)
{
    DpBackdrop *self = DP_BACKDROP(object);
    give_up(self);
    g_clear_pointer(&self->backdrop_layer, backdrop_layer_unref);
    g_object_unref(self->map_signals);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_backdrop_parent_class)->finalize(object);
}

static void dp_backdrop_class_init(DpBackdropClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_backdrop_init(DpBackdrop *self)
{
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "zoomed", G_CALLBACK(update), self);
}

DpBackdrop *dp_backdrop_new(DpSelection *selection, GSettings *settings)
{
    DpBackdrop *self = g_object_new(DP_TYPE_BACKDROP, NULL);
    self->selection = g_object_ref(selection);
    self->settings = settings;
    dp_observe(selection, "notify::map", on_other_map, self);
    dp_observe(settings, "changed::backdrop", update, self);
    on_other_map(self);
    return self;
}

void dp_backdrop_set_in_sight(DpBackdrop *self, gboolean in_sight)
{
    self->in_sight = in_sight;
    update(self);
}

BackdropLayer *dp_backdrop_get_backdrop_layer(DpBackdrop *self)
{
    return self->backdrop_layer;
}

gboolean dp_backdrop_is_busy(DpBackdrop *self)
{
    return self->stage != STAGE_NONE && self->stage != STAGE_DONE;
}
