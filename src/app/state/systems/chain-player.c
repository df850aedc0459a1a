#include "app/state/systems/chain-player.h"
#include "app/state/playback/pace.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

enum {
    SAMPLES_PER_SECOND = 90,
    KEPT_SAMPLES = 1024,
    KEPT_STEPS = 500,
};

typedef struct {
    DpDocument *document;
    GSettings *preferences;
    DpNotifier *notifier;
    GSettings *settings;

    Chain start, now, preview;
    gboolean previewing;
    GArray *samples;
    EngineJob *job;

    GVariant *setup;    /* as last committed */
    GPtrArray *kept[2]; /* earlier and later set-ups, by DpUndoDirection */
} DpChainPlayerPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DpChainPlayer, dp_chain_player, DP_TYPE_PLAYER)

static guint changed_signal;

static DpChainPlayerPrivate *get_own(gpointer self)
{
    return dp_chain_player_get_instance_private(self);
}

const Chain *dp_chain_player_get_chain(DpChainPlayer *self)
{
    return get_own(self)->previewing ? &get_own(self)->preview : &get_own(self)->now;
}

double dp_chain_player_get_pace(DpChainPlayer *self)
{
    const Chain *chain = dp_chain_player_get_chain(self);
    return dp_pace(&chain->model, chain->energy);
}

gboolean dp_chain_player_get_previewing(DpChainPlayer *self)
{
    return get_own(self)->previewing;
}

const DpChainSample *dp_chain_player_get_samples(DpChainPlayer *self, size_t *count)
{
    *count = get_own(self)->previewing ? 0 : get_own(self)->samples->len;
    return (const DpChainSample *)(gpointer)get_own(self)->samples->data;
}

GSettings *dp_chain_player_get_preferences(DpChainPlayer *self)
{
    return get_own(self)->preferences;
}

DpNotifier *dp_chain_player_get_notifier(DpChainPlayer *self)
{
    return get_own(self)->notifier;
}

static void keep_samples(GArray *samples, const DpChainStride *stride)
{
    const DpChainSample *kept = (const DpChainSample *)(gpointer)samples->data;
    guint count = stride->leapt ? 0 : samples->len;
    /* In slow motion the last sample only follows the frame, until an interval has passed. */
    if (count >= 2 && kept[count - 1].time - kept[count - 2].time < stride->interval / 2)
        count--;
    g_array_append_vals(g_array_set_size(samples, count), stride->samples, stride->count);
    if (samples->len > KEPT_SAMPLES)
        g_array_remove_range(samples, 0, samples->len - KEPT_SAMPLES);
}

static void on_stride(gpointer data, gboolean finished, gpointer self);

static void start_stride(DpChainPlayer *self)
{
    DpChainPlayerPrivate *own = get_own(self);
    double until = dp_player_get_due(DP_PLAYER(self));
    if (own->job || own->previewing || !dp_player_get_playing(DP_PLAYER(self)) ||
        until <= own->now.time)
        return;

    DpChainStride *stride = g_new0(DpChainStride, 1);
    stride->chain = own->now;
    stride->until = until;
    stride->interval = dp_chain_player_get_pace(self) / SAMPLES_PER_SECOND;
    EngineTask task = {
        .slice = dp_chain_stride_take,
        .report = on_stride,
        .data = stride,
        .free_data = g_free,
        .priority = ENGINE_URGENT,
        .user_data = self,
    };
    own->job = engine_submit_task(dp_document_get_engine(own->document), &task);
}

static void on_stride(gpointer data, gboolean finished, gpointer self)
{
    if (!finished)
        return;
    const DpChainStride *stride = data;
    get_own(self)->job = NULL;
    get_own(self)->now = stride->chain;
    keep_samples(get_own(self)->samples, stride);
    dp_player_announce(self);
    start_stride(self);
}

static void tick(DpPlayer *player, gint64 frame_time)
{
    DpChainPlayer *self = DP_CHAIN_PLAYER(player);
    dp_player_run_clock(player, frame_time, get_own(self)->now.time,
                        get_own(self)->previewing ? 0 : dp_chain_player_get_pace(self));
    start_stride(self);
}

static void stop(DpPlayer *player)
{
    if (!dp_player_get_playing(player))
        return;
    g_clear_pointer(&get_own(player)->job, engine_job_cancel);
    dp_player_set_playing(player, FALSE);
    dp_player_announce(player);
}

static void back_to_start(DpPlayer *player)
{
    DpChainPlayerPrivate *own = get_own(player);
    stop(player);
    own->now = own->start;
    own->previewing = FALSE;
    g_array_set_size(own->samples, 0);
    dp_player_announce(player);
}

void dp_chain_player_set_start(DpChainPlayer *self, const Chain *start)
{
    get_own(self)->start = *start;
    back_to_start(DP_PLAYER(self));
}

void dp_chain_player_preview(DpChainPlayer *self, const Chain *chain)
{
    if (chain)
        get_own(self)->preview = *chain;
    get_own(self)->previewing = chain != NULL;
    dp_player_announce(DP_PLAYER(self));
}

void dp_chain_player_toggle(DpChainPlayer *self)
{
    dp_chain_player_preview(self, NULL);
    if (dp_player_get_playing(DP_PLAYER(self))) {
        stop(DP_PLAYER(self));
    } else if (get_own(self)->now.energy == 0) {
        dp_notify(get_own(self)->notifier, _("The pendulum is at rest. Drag a bob first."));
    } else {
        if (DP_CHAIN_PLAYER_GET_CLASS(self)->starting)
            DP_CHAIN_PLAYER_GET_CLASS(self)->starting(self);
        dp_player_set_playing(DP_PLAYER(self), TRUE);
        dp_player_announce(DP_PLAYER(self));
    }
}

static void store_setup(DpChainPlayer *self)
{
    g_settings_set_value(get_own(self)->settings, DP_CHAIN_PLAYER_GET_CLASS(self)->settings_key,
                         get_own(self)->setup);
    g_signal_emit(self, changed_signal, 0);
}

void dp_chain_player_commit(DpChainPlayer *self, gboolean new_step)
{
    DpChainPlayerPrivate *own = get_own(self);
    g_autoptr(GVariant) before = own->setup;
    own->setup = g_variant_ref_sink(DP_CHAIN_PLAYER_GET_CLASS(self)->save(self));
    if (new_step && !g_variant_equal(before, own->setup)) {
        if (own->kept[DP_UNDO]->len == KEPT_STEPS)
            g_ptr_array_remove_index(own->kept[DP_UNDO], 0);
        g_ptr_array_add(own->kept[DP_UNDO], g_steal_pointer(&before));
        g_ptr_array_set_size(own->kept[DP_REDO], 0);
    }
    store_setup(self);
}

gboolean dp_chain_player_can_undo(DpChainPlayer *self, DpUndoDirection direction)
{
    return get_own(self)->kept[direction]->len > 0;
}

void dp_chain_player_undo(DpChainPlayer *self, DpUndoDirection direction)
{
    DpChainPlayerPrivate *own = get_own(self);
    if (!dp_chain_player_can_undo(self, direction))
        return;
    g_ptr_array_add(own->kept[direction == DP_UNDO ? DP_REDO : DP_UNDO], own->setup);
    own->setup = g_ptr_array_steal_index(own->kept[direction], own->kept[direction]->len - 1);
    DP_CHAIN_PLAYER_GET_CLASS(self)->load(self, own->setup);
    store_setup(self);
}

void dp_chain_player_open(DpChainPlayer *self, DpDocument *document, GSettings *preferences,
                          DpNotifier *notifier, GSettings *settings)
{
    DpChainPlayerClass *klass = DP_CHAIN_PLAYER_GET_CLASS(self);
    get_own(self)->document = g_object_ref(document);
    get_own(self)->preferences = preferences;
    get_own(self)->notifier = notifier;
    get_own(self)->settings = g_object_ref(settings);

    g_autoptr(GVariant) stored = g_settings_get_value(settings, klass->settings_key);
    g_autoptr(GVariant) fallback = g_settings_get_default_value(settings, klass->settings_key);
    if (!klass->load(self, stored))
        klass->load(self, fallback);
    get_own(self)->setup = g_variant_ref_sink(klass->save(self));
}

static void finalize(GObject *object)
{
    DpChainPlayerPrivate *own = get_own(object);
    g_clear_pointer(&own->job, engine_job_cancel);
    g_array_unref(own->samples);
    g_variant_unref(own->setup);
    g_ptr_array_unref(own->kept[DP_UNDO]);
    g_ptr_array_unref(own->kept[DP_REDO]);
    g_object_unref(own->settings);
    g_object_unref(own->document);
    G_OBJECT_CLASS(dp_chain_player_parent_class)->finalize(object);
}

static void dp_chain_player_class_init(DpChainPlayerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    DP_PLAYER_CLASS(klass)->stop = stop;
    DP_PLAYER_CLASS(klass)->rewind = back_to_start;
    DP_PLAYER_CLASS(klass)->tick = tick;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_chain_player_init(DpChainPlayer *self)
{
    DpChainPlayerPrivate *own = get_own(self);
    own->samples = g_array_new(FALSE, FALSE, sizeof(DpChainSample));
    for (size_t i = 0; i < G_N_ELEMENTS(own->kept); i++)
        own->kept[i] = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
}
