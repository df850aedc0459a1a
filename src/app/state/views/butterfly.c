#include "app/state/views/butterfly.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    TRAIL_LENGTH = 60
};

/* Seconds at 1×. A trail has a point so often, and is dropped if frames lie too far apart. */
static const double TRAIL_INTERVAL = 0.012, LONGEST_TRAIL_GAP = 0.15;
static const double OFF_CENTER = 1e-3; /* of a rectangle, for rounding */

struct _DpButterfly {
    GObject parent_instance;
    DpSelection *selection;
    DpNotifier *notifier;
    DpPlayer *player;
    GSettings *settings;
    GSignalGroup *map_signals;
    gboolean active;

    /* What the members were made from. */
    gboolean stale;
    DpButterflyMode mode;
    Model model;
    PendulumState start;
    GPtrArray *sources; /* DpTrajectory */

    Ensemble *ensemble; /* NULL without members */
    EngineJob *job;
    double goal;

    /* The ensemble as it was when it last stood still. */
    GArray *members;
    GPtrArray *separations;
    double time, trail_time;
};

G_DEFINE_FINAL_TYPE(DpButterfly, dp_butterfly, G_TYPE_OBJECT)

static guint changed_signal;

static void member_clear(gpointer data)
{
    FanMember *member = data;
    g_free(member->name);
    g_array_unref(member->trail);
}

/* Takes `motion`, which is NULL for a start that was rejected. */
static void add_member(DpButterfly *self, GPtrArray *ensemble, Motion *motion, const char *name,
                       Color color)
{
    if (!motion)
        return;
    motion_rewind(motion);
    g_ptr_array_add(ensemble, motion);
    FanMember member = {g_strdup(name), color,
                        .trail = g_array_new(FALSE, FALSE, sizeof(PendulumState))};
    g_array_append_val(self->members, member);
}

/* The watched trajectory itself if it has this method, so that the two agree to the bit. */
static Motion *start_with(DpButterfly *self, PendulumMethod method)
{
    const PendulumIntegrator *chosen = dp_selection_get_integrator(self->selection);
    if (self->sources->len > 0) {
        const Motion *watched = dp_trajectory_get_motion(self->sources->pdata[0]);
        if (motion_integrator(watched)->method == method)
            return motion_copy(watched);
    }
    PendulumIntegrator integrator =
        chosen->method == method ? *chosen : (PendulumIntegrator){method};
    return motion_new(&self->model, &integrator, &self->start, NULL);
}

Copies dp_butterfly_get_copies(DpButterfly *self)
{
    Copies copies = {self->start, g_settings_get_uint(self->settings, "copies"),
                     g_settings_get_double(self->settings, "difference")};
    double left, right, bottom, top;
    g_settings_get(self->settings, "rectangle", "(dddd)", &left, &right, &bottom, &top);
    const PendulumState *start = &self->start;
    if (start->omega1 == 0 && start->omega2 == 0 &&
        fabs(start->theta1 - (left + right) / 2) < OFF_CENTER * (right - left) &&
        fabs(start->theta2 - (bottom + top) / 2) < OFF_CENTER * (top - bottom)) {
        copies.width = right - left;
        copies.height = top - bottom;
    }
    return copies;
}

gboolean dp_butterfly_fills_rectangle(DpButterfly *self)
{
    return self->mode == DP_BUTTERFLY_COPIES && dp_butterfly_get_copies(self).width > 0;
}

static void add_copies(DpButterfly *self, GPtrArray *ensemble)
{
    Copies copies = dp_butterfly_get_copies(self);
    add_member(self, ensemble, start_with(self, PENDULUM_TAYLOR), NULL, copies_color(&copies, 0));
    for (guint i = 1; i < copies.count && ensemble->len > 0; i++) {
        PendulumState start = copies_start(&copies, i);
        const PendulumIntegrator *integrator = motion_integrator(ensemble->pdata[0]);
        add_member(self, ensemble, motion_new(&self->model, integrator, &start, NULL), NULL,
                   copies_color(&copies, i));
    }
}

static void add_members(DpButterfly *self, GPtrArray *ensemble)
{
    if (self->mode == DP_BUTTERFLY_COPIES)
        add_copies(self, ensemble);
    else if (self->mode == DP_BUTTERFLY_METHODS)
        for (PendulumMethod method = 0; method <= PENDULUM_HEUN; method++)
            add_member(self, ensemble, start_with(self, method), pendulum_method_name(method),
                       color_from_palette(method));
    else
        for (guint i = 0; i < self->sources->len; i++) {
            DpTrajectory *source = self->sources->pdata[i];
            add_member(self, ensemble, motion_copy(dp_trajectory_get_motion(source)),
                       dp_trajectory_get_name(source), dp_trajectory_get_color(source));
        }
}

static void extend_trails(DpButterfly *self, double elapsed)
{
    double pace = dp_player_get_frame(self->player)->pace;
    if (self->members->len > DP_BUTTERFLY_MOST_TRAJECTORIES ||
        self->time - self->trail_time < TRAIL_INTERVAL * pace)
        return;
    self->trail_time = self->time;
    for (guint i = 0; i < self->members->len; i++) {
        FanMember *member = &g_array_index(self->members, FanMember, i);
        if (elapsed > LONGEST_TRAIL_GAP * pace)
            g_array_set_size(member->trail, 0);
        if (member->trail->len == TRAIL_LENGTH)
            g_array_remove_index(member->trail, 0);
        g_array_append_val(member->trail, member->state);
    }
}

static void read_ensemble(DpButterfly *self)
{
    const Ensemble *ensemble = self->ensemble;
    for (guint i = 0; i < self->members->len; i++) {
        FanMember *member = &g_array_index(self->members, FanMember, i);
        const PendulumCheckpoint *now = motion_now(ensemble->members->pdata[i]);
        member->state = now->state;
        member->energy_error = now->energy_error;
        member->diverged = ensemble_has_diverged(ensemble, i);
    }
    g_ptr_array_set_size(self->separations, 0);
    for (guint i = 0; i < ensemble->separations->len; i++)
        g_ptr_array_add(self->separations, g_array_copy(ensemble->separations->pdata[i]));
    double elapsed = ensemble->time - self->time;
    self->time = ensemble->time;
    extend_trails(self, elapsed);
}

static void clear_members(DpButterfly *self)
{
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->ensemble, ensemble_unref);
    g_array_set_size(self->members, 0);
    g_ptr_array_set_size(self->separations, 0);
    self->goal = self->time = self->trail_time = 0;
}

static void start_over(DpButterfly *self)
{
    clear_members(self);
    g_autoptr(GPtrArray) ensemble = g_ptr_array_new_with_free_func((GDestroyNotify)motion_free);
    add_members(self, ensemble);
    if (ensemble->len > 0) {
        self->ensemble =
            ensemble_new(g_steal_pointer(&ensemble), self->mode == DP_BUTTERFLY_COPIES);
        read_ensemble(self);
    }
    self->stale = FALSE;
    g_signal_emit(self, changed_signal, 0);
}

static GPtrArray *find_sources(DpButterfly *self)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_object_unref);
    DpTrajectory *watched = dp_player_get_trajectory(self->player);
    DpMap *map = dp_selection_get_map(self->selection);
    if (self->mode != DP_BUTTERFLY_TRAJECTORIES) {
        if (watched)
            g_ptr_array_add(sources, g_object_ref(watched));
        return sources;
    }
    for (guint i = 0; i < dp_map_get_size(map) && sources->len < DP_BUTTERFLY_MOST_TRAJECTORIES;
         i++)
        if (dp_map_shows(map, dp_map_get(map, i)))
            g_ptr_array_add(sources, g_object_ref(dp_map_get(map, i)));
    return sources;
}

static gboolean same_items(const GPtrArray *a, const GPtrArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(gpointer)) == 0);
}

/* Returns whether they differ from those of the current members. */
static gboolean update_origins(DpButterfly *self, const DpFrame *frame)
{
    const PendulumState *start = frame->motion ? motion_start(frame->motion) : &frame->state;
    g_autoptr(GPtrArray) before = self->sources;
    self->sources = find_sources(self);
    gboolean same = same_items(before, self->sources) && state_equal(start, &self->start) &&
                    model_equal(&frame->model, &self->model);
    self->start = *start;
    self->model = frame->model;
    return !same;
}

GPtrArray *dp_butterfly_make_starts(DpButterfly *self)
{
    g_assert(!self->active);
    self->mode = g_settings_get_uint(self->settings, "butterfly-mode");
    self->stale = TRUE;
    update_origins(self, dp_player_get_held_frame(self->player));
    clear_members(self);
    GPtrArray *motions = g_ptr_array_new_with_free_func((GDestroyNotify)motion_free);
    add_members(self, motions);
    return motions;
}

static void follow(DpButterfly *self);

static void on_report(gpointer data, gboolean finished, gpointer user_data)
{
    DpButterfly *self = user_data;
    if (!finished)
        return;
    self->job = NULL;
    read_ensemble(self);
    follow(self);
    g_signal_emit(self, changed_signal, 0);
}

static void follow(DpButterfly *self)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    if (frame->previewing)
        return;
    self->stale |= frame->time < self->goal;
    if (!self->active)
        return;
    if (self->stale)
        self->mode = g_settings_get_uint(self->settings, "butterfly-mode");
    if (update_origins(self, frame) || self->stale)
        start_over(self);
    if (self->job || !self->ensemble || frame->time <= self->time)
        return;

    self->goal = self->ensemble->sampler.until = frame->time;
    EngineTask task = {ensemble_advance, on_report,     ensemble_ref(self->ensemble),
                       ensemble_unref,   ENGINE_NORMAL, self};
    self->job = engine_submit_task(
        dp_document_get_engine(dp_selection_get_document(self->selection)), &task);
}

static void renew(DpButterfly *self)
{
    self->stale = TRUE;
    follow(self);
}

static void on_map_changed(DpButterfly *self)
{
    if (!self->active || self->mode != DP_BUTTERFLY_TRAJECTORIES)
        return;
    follow(self);
    for (guint i = 0; i < self->members->len; i++) {
        FanMember *member = &g_array_index(self->members, FanMember, i);
        g_free(member->name);
        member->name = g_strdup(dp_trajectory_get_name(self->sources->pdata[i]));
        member->color = dp_trajectory_get_color(self->sources->pdata[i]);
    }
    g_signal_emit(self, changed_signal, 0);
}

void dp_butterfly_set_active(DpButterfly *self, gboolean active)
{
    self->active = active;
    follow(self);
    on_map_changed(self);
}

void dp_butterfly_release(DpButterfly *self)
{
    if (self->mode == DP_BUTTERFLY_TRAJECTORIES && self->sources->len == 0) {
        dp_notify(self->notifier, _("Nothing started: the map shows no trajectory"));
        return;
    }
    dp_player_stop(self->player);
    if (self->mode == DP_BUTTERFLY_TRAJECTORIES && !dp_selection_get_trajectory(self->selection))
        dp_selection_set_trajectory(self->selection, self->sources->pdata[0]);
    dp_player_rewind(self->player);
    dp_selection_toggle(self->selection);
}

DpButterflyMode dp_butterfly_get_mode(DpButterfly *self)
{
    return self->mode;
}

const Model *dp_butterfly_get_model(DpButterfly *self)
{
    return &self->model;
}

const FanMember *dp_butterfly_get_members(DpButterfly *self, size_t *count)
{
    *count = self->members->len;
    return (const FanMember *)(gpointer)self->members->data;
}

double dp_butterfly_get_time(DpButterfly *self)
{
    return self->time;
}

gboolean dp_butterfly_is_behind(DpButterfly *self)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    return self->ensemble && frame->time - self->time > fmax(frame->pace, frame->rate / 2);
}

const GPtrArray *dp_butterfly_get_separations(DpButterfly *self)
{
    return self->separations;
}

Graph *dp_butterfly_make_graph(DpButterfly *self)
{
    if (self->mode == DP_BUTTERFLY_COPIES) {
        Copies copies = dp_butterfly_get_copies(self);
        return separation_graph_of_copies(&self->model, self->separations, copies_spread(&copies));
    }
    const char *names[DP_BUTTERFLY_MOST_TRAJECTORIES];
    Color colors[DP_BUTTERFLY_MOST_TRAJECTORIES];
    g_assert(self->members->len <= DP_BUTTERFLY_MOST_TRAJECTORIES);
    for (guint i = 0; i < self->members->len; i++) {
        names[i] = g_array_index(self->members, FanMember, i).name;
        colors[i] = g_array_index(self->members, FanMember, i).color;
    }
    return separation_graph_new(&self->model, self->separations, names, colors);
}

static void finalize(GObject *object)
{
    DpButterfly *self = DP_BUTTERFLY(object);
    clear_members(self);
    g_array_unref(self->members);
    g_ptr_array_unref(self->separations);
    g_ptr_array_unref(self->sources);
    g_object_unref(self->map_signals);
    g_object_unref(self->settings);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_butterfly_parent_class)->finalize(object);
}

static void dp_butterfly_class_init(DpButterflyClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_butterfly_init(DpButterfly *self)
{
    self->stale = TRUE;
    self->model = model_default();
    self->sources = g_ptr_array_new();
    self->members = g_array_new(FALSE, FALSE, sizeof(FanMember));
    g_array_set_clear_func(self->members, member_clear);
    self->separations = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "changed", G_CALLBACK(on_map_changed), self);
}

DpButterfly *dp_butterfly_new(DpSelection *selection, GSettings *preferences, DpNotifier *notifier)
{
    DpButterfly *self = g_object_new(DP_TYPE_BUTTERFLY, NULL);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    self->player = dp_selection_get_player(selection);
    self->settings = g_settings_get_child(preferences, "views");
    g_object_bind_property(selection, "map", self->map_signals, "target", G_BINDING_SYNC_CREATE);
    dp_observe(self->player, "moved", follow, self);
    dp_observe(selection, "notify::map", follow, self);
    dp_observe(selection, "notify::integrator", renew, self);
    dp_observe(self->settings, "changed::butterfly-mode", renew, self);
    dp_observe(self->settings, "changed::copies", renew, self);
    dp_observe(self->settings, "changed::rectangle", renew, self);
    dp_observe(self->settings, "changed::difference", renew, self);
    return self;
}
