#include "app/state/live/backdrop.h"
#include "app/state/live/visible-part.h"
#include "app/state/signals.h"
#include "tasks/backdrop.h"

enum {
    REFINE_DELAY = 150, /* ms without a change before a sketch is refined */
    REMEMBERED = 16,    /* views, of about 10 MB each */
};

/* What a task owns. */
typedef struct {
    Backdrop *backdrop;
} Work;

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
    EngineJob *job;
    Backdrop *waiting;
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

static void free_work(gpointer data)
{
    Work *work = data;
    g_clear_pointer(&work->backdrop, backdrop_free);
    g_free(work);
}

static gboolean make_first_picture(gpointer data)
{
    Work *work = data;
    return backdrop_work(work->backdrop) && !backdrop_get_layer(work->backdrop);
}

static gboolean make_later_pictures(gpointer data)
{
    return backdrop_work(((Work *)data)->backdrop);
}

static void submit(DpBackdrop *self, Backdrop *backdrop, EngineTask task)
{
    task.data = g_memdup2(&(Work){backdrop}, sizeof(Work));
    task.free_data = free_work;
    task.user_data = self;
    self->job = engine_submit_task(
        dp_document_get_engine(dp_selection_get_document(self->selection)), &task);
}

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

static void take_picture(DpBackdrop *self, const Backdrop *backdrop)
{
    hold(&self->latest, backdrop_get_layer(backdrop));
    g_autoptr(BackdropLayer) best = self->older && self->stage != STAGE_DONE
                                        ? backdrop_layer_succeed(self->older, self->latest)
                                        : backdrop_layer_ref(self->latest);
    if (best == self->latest)
        hold(&self->older, NULL);
    show(self, best);
}

static void on_refined(gpointer data, gboolean finished, gpointer user_data)
{
    DpBackdrop *self = user_data;
    const Backdrop *backdrop = ((Work *)data)->backdrop;
    if (finished) {
        self->job = NULL;
        self->stage = STAGE_DONE;
    }
    if (finished || backdrop_get_layer(backdrop) != self->latest) {
        take_picture(self, backdrop);
        remember(self);
    }
}

static gboolean refine(gpointer data)
{
    DpBackdrop *self = data;
    self->refine_timer = 0;
    self->stage = STAGE_REFINING;
    EnginePriority priority = backdrop_is_sketch(self->waiting) ? ENGINE_BACKGROUND : ENGINE_NORMAL;
    submit(self, g_steal_pointer(&self->waiting),
           (EngineTask){make_later_pictures, on_refined, .priority = priority});
    return G_SOURCE_REMOVE;
}

static void update(DpBackdrop *self);

static void on_first_picture(gpointer data, gboolean finished, gpointer user_data)
{
    DpBackdrop *self = user_data;
    self->job = NULL;
    self->stage = STAGE_WAITING;
    self->waiting = g_steal_pointer(&((Work *)data)->backdrop);
    take_picture(self, self->waiting);
    if (backdrop_is_sketch(self->waiting))
        self->refine_timer = g_timeout_add(REFINE_DELAY, refine, self);
    else
        refine(self);
    update(self);
}

static void stop(DpBackdrop *self)
{
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->waiting, backdrop_free);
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
 * urgent because it is short, and other work must not leave the wrong map in view. */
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
    submit(self, backdrop_new(&part, BACKDROP_PICTURE_POINTS),
           (EngineTask){make_first_picture, on_first_picture, .priority = ENGINE_URGENT,
                        .quiet = TRUE});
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

BackdropLayer *dp_backdrop_get_finished(DpBackdrop *self)
{
    MapPart part = dp_visible_part(dp_selection_get_map(self->selection), TRUE);
    const Picture *known = recall(self, &part);
    return known && known->finished ? known->layer : NULL;
}

gboolean dp_backdrop_is_busy(DpBackdrop *self)
{
    return self->stage != STAGE_NONE && self->stage != STAGE_DONE;
}
