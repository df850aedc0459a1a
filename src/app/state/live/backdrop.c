#include "app/state/live/backdrop.h"
#include "app/state/live/visible-part.h"
#include "app/state/signals.h"
#include "tasks/backdrop.h"

enum {
    REFINE_DELAY = 150,     /* ms without a change before it is refined */
    SHOW_INTERVAL = 300000, /* µs between layers within one pass */
};

/* What a task owns. */
typedef struct {
    Probes *probes;
} Work;

typedef enum {
    STAGE_NONE, /* nothing has been done for `part`, or it was stopped */
    STAGE_COARSE,
    STAGE_WAITING,
    STAGE_REFINING,
    STAGE_DONE,
} Stage;

struct _DpBackdrop {
    GObject parent_instance;
    DpSelection *selection;
    GSettings *settings;
    GSignalGroup *map_signals;
    gboolean visible;

    Stage stage;
    MapPart part;
    EngineJob *job;
    Probes *waiting;
    guint refine_timer;

    BackdropLayer *layer;
    guint shown_passes;
    gint64 shown_at;
};

G_DEFINE_FINAL_TYPE(DpBackdrop, dp_backdrop, G_TYPE_OBJECT)

static guint changed_signal;

static void free_work(gpointer data)
{
    Work *work = data;
    g_clear_pointer(&work->probes, probes_free);
    g_free(work);
}

static gboolean run_first_pass(gpointer data)
{
    Work *work = data;
    return probes_advance(work->probes) && probes_count_passes(work->probes) == 0;
}

static gboolean run_later_passes(gpointer data)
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

static void set_layer(DpBackdrop *self, BackdropLayer *layer)
{
    g_clear_pointer(&self->layer, backdrop_layer_unref);
    self->layer = layer;
    g_signal_emit(self, changed_signal, 0);
}

static void show(DpBackdrop *self, const Probes *probes)
{
    self->shown_passes = probes_count_passes(probes);
    self->shown_at = g_get_monotonic_time();
    set_layer(self, backdrop_make_layer(&self->part, probes));
}

static void on_refined(gpointer data, gboolean finished, gpointer user_data)
{
    DpBackdrop *self = user_data;
    const Probes *probes = ((Work *)data)->probes;
    if (finished) {
        self->job = NULL;
        self->stage = STAGE_DONE;
    }
    if (finished || probes_count_passes(probes) > self->shown_passes ||
        g_get_monotonic_time() >= self->shown_at + SHOW_INTERVAL)
        show(self, probes);
}

static gboolean refine(gpointer data)
{
    DpBackdrop *self = data;
    self->refine_timer = 0;
    self->stage = STAGE_REFINING;
    submit(self, g_steal_pointer(&self->waiting),
           (EngineTask){run_later_passes, on_refined, .priority = ENGINE_BACKGROUND});
    return G_SOURCE_REMOVE;
}

static void update(DpBackdrop *self);

static void on_coarse(gpointer data, gboolean finished, gpointer user_data)
{
    DpBackdrop *self = user_data;
    self->job = NULL;
    self->stage = STAGE_WAITING;
    self->waiting = g_steal_pointer(&((Work *)data)->probes);
    self->refine_timer = g_timeout_add(REFINE_DELAY, refine, self);
    show(self, self->waiting);
    update(self);
}

static void stop(DpBackdrop *self)
{
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->waiting, probes_free);
    g_clear_handle_id(&self->refine_timer, g_source_remove);
    self->stage = STAGE_NONE;
}

/* A first pass is never dropped for a newer one, or a steady drag would show nothing. It is
 * urgent because it is short, and other work must not leave the wrong map in view. */
static void follow_map(DpBackdrop *self)
{
    MapPart part = dp_visible_part(dp_selection_get_map(self->selection), TRUE);
    if (self->stage == STAGE_COARSE ||
        (self->stage != STAGE_NONE && map_part_equal(&part, &self->part)))
        return;
    stop(self);
    self->part = part;
    self->stage = STAGE_COARSE;
    submit(self, backdrop_probes_new(&part),
           (EngineTask){run_first_pass, on_coarse, .priority = ENGINE_URGENT, .quiet = TRUE});
}

static void update(DpBackdrop *self)
{
    if (!g_settings_get_boolean(self->settings, "backdrop")) {
        stop(self);
        if (self->layer)
            set_layer(self, NULL);
    } else if (self->visible) {
        follow_map(self);
    } else if (self->stage != STAGE_DONE) {
        stop(self);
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
    stop(self);
    g_clear_pointer(&self->layer, backdrop_layer_unref);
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

void dp_backdrop_set_visible(DpBackdrop *self, gboolean visible)
{
    self->visible = visible;
    update(self);
}

BackdropLayer *dp_backdrop_get_layer(DpBackdrop *self)
{
    return self->layer;
}

gboolean dp_backdrop_is_busy(DpBackdrop *self)
{
    return self->stage != STAGE_NONE && self->stage != STAGE_DONE;
}
