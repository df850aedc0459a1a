#include "app/state/live/backdrop.h"
#include "app/state/live/visible-part.h"
#include "app/state/signals.h"
#include "engine/async-call.h"
#include "engine/batch.h"
#include "tasks/backdrop.h"
#include "tasks/fill/sketch.h"

enum {
    REFINE_DELAY = 150,  /* ms without a change before a sketch is refined */
    LONGEST_FIRST = 250, /* ms, after which the work goes on without a first picture */
    QUICK_SKETCH = 16,   /* ms, for which a frame may wait */
    REMEMBERED = 16,     /* views, of a few MB each */
};

/* Of a part that is too small for a sketch, the first picture is the backdrop's own. */
typedef struct {
    MapPart part;
    BackdropLayer *sketch;
    Backdrop *backdrop;
    gint64 cost; /* of the sketch; µs */
} FirstPicture;

typedef enum {
    STAGE_NONE, /* nothing has been done for the part, or it was stopped */
    STAGE_FIRST,
    STAGE_WAITING,
    STAGE_REFINING,
    STAGE_DONE,
} Stage;

typedef struct {
    MapPart part;
    BackdropLayer *layer;
    gboolean finished;
} Picture;

struct _DpBackdrop {
    GObject parent_instance;
    DpSelection *selection;
    GSettings *settings;
    GSignalGroup *map_signals;
    gboolean visible;

    Stage stage;
    MapPart part;
    AsyncCall *first_picture;
    size_t sketch_points;
    gint64 sketch_cost; /* of the latest; µs */
    Backdrop *begun;    /* on its way from there to the batch */
    Batch *batch;
    guint refine_timer;

    BackdropLayer *layer;
    MapPart layer_part;
    BackdropLayer *latest; /* of the work under way, shown or not */
    BackdropLayer *older;  /* of the same map, which stays until that work has done better */
    Picture overview;      /* the latest of a whole map */
    GArray *remembered;    /* Picture, the latest last */
};

G_DEFINE_FINAL_TYPE(DpBackdrop, dp_backdrop, G_TYPE_OBJECT)

static guint changed_signal;

static void hold(BackdropLayer **slot, BackdropLayer *layer)
{
    BackdropLayer *held = layer ? backdrop_layer_ref(layer) : NULL;
    g_clear_pointer(slot, backdrop_layer_unref);
    *slot = held;
}

static void show(DpBackdrop *self, BackdropLayer *layer)
{
    self->layer_part = self->part;
    if (layer && map_part_zoom(&self->part) < 1) {
        self->overview.part = self->part;
        hold(&self->overview.layer, layer);
    }
    if (layer == self->layer)
        return;
    hold(&self->layer, layer);
    g_signal_emit(self, changed_signal, 0);
}

static void clear_picture(gpointer picture)
{
    g_clear_pointer(&((Picture *)picture)->layer, backdrop_layer_unref);
}

static Picture *recall(DpBackdrop *self, const MapPart *part)
{
    for (guint i = 0; i < self->remembered->len; i++) {
        Picture *picture = &g_array_index(self->remembered, Picture, i);
        if (map_part_equal(&picture->part, part))
            return picture;
    }
    return NULL;
}

static void remember(DpBackdrop *self)
{
    GArray *all = self->remembered;
    const Picture *before = recall(self, &self->part);
    if (before || all->len == REMEMBERED)
        g_array_remove_index(all, before ? before - (Picture *)all->data : 0);
    Picture picture = {self->part, backdrop_layer_ref(self->layer), self->stage == STAGE_DONE};
    g_array_append_val(all, picture);
}

static void take_picture(DpBackdrop *self, BackdropLayer *layer)
{
    hold(&self->latest, layer);
    g_autoptr(BackdropLayer) best = self->older && self->stage != STAGE_DONE
                                        ? backdrop_layer_succeed(self->older, layer)
                                        : backdrop_layer_ref(layer);
    if (best == layer)
        hold(&self->older, NULL);
    show(self, best);
}

static gpointer begin_refining(gpointer owner, guint part, GError **error)
{
    DpBackdrop *self = owner;
    return self->begun ? g_steal_pointer(&self->begun)
                       : backdrop_new(&self->part, BACKDROP_PICTURE_POINTS);
}

/* The first pictures may have fewer points than the sketch. */
static void on_refined(gpointer owner, guint part, gpointer backdrop)
{
    DpBackdrop *self = owner;
    BackdropLayer *layer = backdrop_get_layer(backdrop);
    if (!layer || layer == self->latest || backdrop_layer_count_points(layer) < self->sketch_points)
        return;
    take_picture(self, layer);
    remember(self);
}

static gboolean on_finished(gpointer owner, guint part, gpointer backdrop, GError **error)
{
    DpBackdrop *self = owner;
    self->stage = STAGE_DONE;
    take_picture(self, backdrop_get_layer(backdrop));
    remember(self);
    return TRUE;
}

BATCH_DEFINE_SLICED(backdrop)
static const BatchKind REFINING = {begin_refining, BATCH_SLICED(backdrop), on_finished, on_refined};

/* A sketch will do while the user's own trajectories compute. */
static gboolean refine(gpointer data)
{
    DpBackdrop *self = data;
    self->refine_timer = 0;
    self->stage = STAGE_REFINING;
    self->batch = batch_new(dp_document_get_engine(dp_selection_get_document(self->selection)),
                            &REFINING, self, self->begun ? ENGINE_NORMAL : ENGINE_BACKGROUND);
    batch_start(self->batch, 1);
    return G_SOURCE_REMOVE;
}

static void make_first_picture(gpointer data)
{
    FirstPicture *first = data;
    gint64 start = g_get_monotonic_time();
    if (sketch_suits(&first->part)) {
        first->sketch = sketch_draw(&first->part);
        first->cost = g_get_monotonic_time() - start;
        return;
    }
    gint64 deadline = start + LONGEST_FIRST * G_TIME_SPAN_MILLISECOND;
    first->backdrop = backdrop_new(&first->part, BACKDROP_PICTURE_POINTS);
    while (backdrop_work(first->backdrop) && !backdrop_get_layer(first->backdrop) &&
           g_get_monotonic_time() < deadline)
        continue;
}

static void free_first_picture(gpointer data)
{
    FirstPicture *first = data;
    g_clear_pointer(&first->sketch, backdrop_layer_unref);
    g_clear_pointer(&first->backdrop, backdrop_free);
    g_free(first);
}

static void update(DpBackdrop *self);

static void on_first_picture(gpointer data, gpointer user_data)
{
    FirstPicture *first = data;
    DpBackdrop *self = user_data;
    self->first_picture = NULL;
    self->stage = STAGE_WAITING;
    self->begun = g_steal_pointer(&first->backdrop);
    self->sketch_cost = first->cost;
    self->sketch_points = first->sketch ? backdrop_layer_count_points(first->sketch) : 0;
    BackdropLayer *layer = first->sketch ? first->sketch : backdrop_get_layer(self->begun);
    if (layer)
        take_picture(self, layer);
    if (first->sketch)
        self->refine_timer = g_timeout_add(REFINE_DELAY, refine, self);
    else
        refine(self);
    update(self);
}

static void stop(DpBackdrop *self)
{
    g_clear_pointer(&self->first_picture, async_call_cancel);
    g_clear_object(&self->batch);
    g_clear_handle_id(&self->refine_timer, g_source_remove);
    hold(&self->latest, NULL);
    hold(&self->older, NULL);
    self->stage = STAGE_NONE;
}

static gboolean shows_map_of(DpBackdrop *self, const MapPart *part)
{
    return self->layer && self->layer_part.energy == part->energy &&
           model_equal(&self->layer_part.model, &part->model);
}

/* A first picture is not dropped for a newer one, or a steady drag would show nothing. It is
 * short, and does not queue for a worker: other work must not leave the wrong map in view. */
static void follow_map(DpBackdrop *self)
{
    MapPart part = dp_visible_part(dp_selection_get_map(self->selection), TRUE);
    const Picture *known = recall(self, &part);
    if ((self->stage == STAGE_FIRST && !known) ||
        (self->stage != STAGE_NONE && map_part_equal(&part, &self->part)))
        return;
    stop(self);
    self->part = part;
    self->stage = STAGE_DONE;
    if (known)
        show(self, known->layer);
    if (known && known->finished) {
        remember(self);
        return;
    }
    if (map_part_is_too_deep(&part)) {
        show(self, NULL);
        return;
    }
    hold(&self->older, shows_map_of(self, &part) ? self->layer : NULL);
    self->stage = STAGE_FIRST;
    self->first_picture = async_call_start(&(AsyncWork){
        make_first_picture, on_first_picture,
        g_memdup2(&(FirstPicture){part}, sizeof(FirstPicture)), free_first_picture, self});
}

static void update(DpBackdrop *self)
{
    if (!g_settings_get_boolean(self->settings, "backdrop")) {
        stop(self);
        clear_picture(&self->overview);
        show(self, NULL);
        g_array_set_size(self->remembered, 0);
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
    clear_picture(&self->overview);
    g_array_unref(self->remembered);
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
    self->remembered = g_array_new(FALSE, FALSE, sizeof(Picture));
    g_array_set_clear_func(self->remembered, clear_picture);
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

BackdropLayer *dp_backdrop_get_overview(DpBackdrop *self)
{
    const MapPart *part = &self->overview.part;
    return dp_map_matches(dp_selection_get_map(self->selection), &part->model, part->energy)
               ? self->overview.layer
               : NULL;
}

gboolean dp_backdrop_is_sketching(DpBackdrop *self)
{
    return self->stage == STAGE_FIRST && sketch_suits(&self->part);
}

void dp_backdrop_await_sketch(DpBackdrop *self)
{
    gint64 limit = QUICK_SKETCH * G_TIME_SPAN_MILLISECOND;
    if (dp_backdrop_is_sketching(self) && self->sketch_cost < limit)
        async_call_wait(self->first_picture, limit);
}

gboolean dp_backdrop_is_busy(DpBackdrop *self)
{
    return self->stage != STAGE_NONE && self->stage != STAGE_DONE;
}
