#include "app/state/document/map.h"
#include "app/state/signals.h"
#include "app/state/zoom-steps.h"
#include "base/number.h"
#include "store/atlas/atlas.h"
#include "tasks/notes.h"

#include <glib/gi18n.h>
#include <math.h>

struct _DpMap {
    GObject parent_instance;

    Model model;
    double energy;
    GPtrArray *trajectories;
    DpTrajectory *solo;
    gboolean is_incomplete;

    guint freeze_count;
    /* While frozen: the size before, and how many at each end are the same as then. */
    guint earlier_size, same_head, same_tail;
    gboolean has_changed;

    Viewport viewport;
    GArray *zoom_steps;
};

static void list_model_init(GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(DpMap, dp_map, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static guint changed_signal, zoomed_signal;

static GType get_item_type(GListModel *list)
{
    return DP_TYPE_TRAJECTORY;
}

static guint get_n_items(GListModel *list)
{
    return dp_map_get_size(DP_MAP(list));
}

static gpointer get_item(GListModel *list, guint position)
{
    return position < get_n_items(list) ? g_object_ref(dp_map_get(DP_MAP(list), position)) : NULL;
}

static void list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

static void finalize(GObject *object)
{
    DpMap *self = DP_MAP(object);
    for (guint i = 0; i < self->trajectories->len; i++)
        g_signal_handlers_disconnect_by_data(self->trajectories->pdata[i], self);
    g_ptr_array_unref(self->trajectories);
    g_array_unref(self->zoom_steps);
    G_OBJECT_CLASS(dp_map_parent_class)->finalize(object);
}

static void dp_map_class_init(DpMapClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    zoomed_signal = dp_signal_new(klass, "zoomed");
}

static void dp_map_init(DpMap *self)
{
    self->trajectories = g_ptr_array_new_with_free_func(g_object_unref);
    self->zoom_steps = dp_zoom_steps_new();
}

static void emit_changed(DpMap *self)
{
    self->has_changed = TRUE;
    if (self->freeze_count == 0)
        g_signal_emit(self, changed_signal, 0);
}

void dp_map_freeze(DpMap *self)
{
    if (self->freeze_count++ > 0)
        return;
    self->earlier_size = self->trajectories->len;
    self->same_head = self->same_tail = G_MAXUINT;
    self->has_changed = FALSE;
}

void dp_map_thaw(DpMap *self)
{
    g_assert(self->freeze_count > 0);
    if (--self->freeze_count > 0 || !self->has_changed)
        return;
    if (self->same_head != G_MAXUINT) {
        guint same = self->same_head + self->same_tail;
        g_list_model_items_changed(G_LIST_MODEL(self), self->same_head, self->earlier_size - same,
                                   self->trajectories->len - same);
    }
    emit_changed(self);
}

/* After a trajectory has been added at `position`, or removed from there. */
static void note_item_change(DpMap *self, guint position, guint added)
{
    self->same_head = MIN(self->same_head, position);
    self->same_tail = MIN(self->same_tail, self->trajectories->len - position - added);
    emit_changed(self);
}

Viewport dp_map_get_whole_view(DpMap *self)
{
    PendulumRegion region = model_region(&self->model, self->energy);
    return viewport_around_region(&region);
}

DpMap *dp_map_new(const Model *model, double energy)
{
    DpMap *self = g_object_new(DP_TYPE_MAP, NULL);
    self->model = *model;
    self->energy = energy;
    self->viewport = dp_map_get_whole_view(self);
    return self;
}

const Model *dp_map_get_model(DpMap *self)
{
    return &self->model;
}

double dp_map_get_energy(DpMap *self)
{
    return self->energy;
}

gboolean dp_map_matches(DpMap *self, const Model *model, double energy)
{
    return model_equal(&self->model, model) && atlas_same_energy(energy, self->energy);
}

char *dp_map_make_note_key(DpMap *self, const char *name)
{
    char energy[NUMBER_TEXT_SIZE];
    number_format(self->energy, energy);
    g_autofree char *prefix = g_strconcat(name, " ", energy, NULL);
    return note_model_key(prefix, &self->model);
}

guint dp_map_get_size(DpMap *self)
{
    return self->trajectories->len;
}

DpTrajectory *dp_map_get(DpMap *self, guint position)
{
    return g_ptr_array_index(self->trajectories, position);
}

/* From the end, where Undo and Clear Map work. */
gboolean dp_map_find(DpMap *self, DpTrajectory *trajectory, guint *position)
{
    guint end = self->trajectories->len;
    while (end > 0 && dp_map_get(self, end - 1) != trajectory)
        end--;
    if (end > 0 && position)
        *position = end - 1;
    return end > 0;
}

size_t dp_map_count_points(DpMap *self)
{
    size_t points = 0;
    for (guint i = 0; i < self->trajectories->len; i++)
        points += dp_trajectory_get_length(dp_map_get(self, i));
    return points;
}

static gboolean holds_any(DpMap *self, gboolean (*test)(DpTrajectory *))
{
    for (guint i = 0; i < self->trajectories->len; i++) {
        if (test(dp_map_get(self, i)))
            return TRUE;
    }
    return FALSE;
}

gboolean dp_map_is_loading(DpMap *self)
{
    return holds_any(self, dp_trajectory_is_loading);
}

gboolean dp_map_has_imports(DpMap *self)
{
    return holds_any(self, dp_trajectory_is_imported);
}

void dp_map_set_incomplete(DpMap *self, gboolean is_incomplete)
{
    self->is_incomplete = is_incomplete;
}

gboolean dp_map_require_points(DpMap *self, DpNotifier *notifier)
{
    if (self->is_incomplete) {
        dp_notify(notifier, _("The atlas is still loading. Try again in a moment."));
        return FALSE;
    }
    for (guint i = 0; i < dp_map_get_size(self); i++) {
        DpTrajectory *trajectory = dp_map_get(self, i);
        if (!dp_trajectory_is_loading(trajectory) ||
            !(dp_trajectory_get_visible(trajectory) || dp_map_shows(self, trajectory)))
            continue;
        if (dp_trajectory_is_unreadable(trajectory))
            dp_notify(notifier,
                      _("Some points of “%s” cannot be read. Recompute or hide it first."),
                      dp_trajectory_get_name(trajectory));
        else
            dp_notify(notifier, _("The map is still loading. Try again in a moment."));
        return FALSE;
    }
    return TRUE;
}

guint dp_map_next_number(DpMap *self)
{
    guint highest = dp_map_get_size(self);
    for (guint i = 0; i < dp_map_get_size(self); i++) {
        guint64 number;
        if (g_ascii_string_to_unsigned(dp_trajectory_get_name(dp_map_get(self, i)), 10, 0, G_MAXINT,
                                       &number, NULL))
            highest = MAX(highest, (guint)number);
    }
    return highest + 1;
}

void dp_map_insert(DpMap *self, guint position, DpTrajectory *trajectory)
{
    g_assert(model_equal(&self->model, &dp_trajectory_get_identity(trajectory)->model));
    dp_map_freeze(self);
    position = MIN(position, self->trajectories->len);
    g_ptr_array_insert(self->trajectories, (int)position, g_object_ref(trajectory));
    /* Not dp_observe(), whose cost grows with the number that one object observes. */
    g_signal_connect_swapped(trajectory, "changed", G_CALLBACK(emit_changed), self);
    self->solo = NULL; /* or the newcomer would not be seen */
    note_item_change(self, position, 1);
    dp_map_thaw(self);
}

void dp_map_remove(DpMap *self, DpTrajectory *trajectory)
{
    guint position;
    if (!dp_map_find(self, trajectory, &position))
        return;

    dp_map_freeze(self);
    g_autoptr(DpTrajectory) removed = g_ptr_array_steal_index(self->trajectories, position);
    g_signal_handlers_disconnect_by_data(removed, self);
    if (self->solo == removed)
        self->solo = NULL;
    note_item_change(self, position, 0);
    dp_map_thaw(self);
}

DpTrajectory *dp_map_get_solo(DpMap *self)
{
    return self->solo;
}

void dp_map_set_solo(DpMap *self, DpTrajectory *trajectory)
{
    g_assert(!trajectory || dp_map_find(self, trajectory, NULL));
    self->solo = trajectory;
    emit_changed(self);
}

void dp_map_reveal(DpMap *self, DpTrajectory *trajectory)
{
    dp_trajectory_set_visible(trajectory, TRUE);
    if (!dp_map_shows(self, trajectory))
        dp_map_set_solo(self, NULL);
}

gboolean dp_map_shows(DpMap *self, DpTrajectory *trajectory)
{
    return self->solo ? trajectory == self->solo : dp_trajectory_get_visible(trajectory);
}

Scene *dp_map_make_scene(DpMap *self, DpTrajectory *selected)
{
    Scene *scene = scene_new_for_map(&self->model, self->energy);
    scene->viewport = self->viewport;
    for (guint i = 0; i < self->trajectories->len; i++) {
        DpTrajectory *trajectory = dp_map_get(self, i);
        if (!dp_map_shows(self, trajectory))
            continue;
        SceneLayer layer = {
            .series = dp_trajectory_get_series(trajectory),
            .count = dp_trajectory_get_count(trajectory),
            .color = dp_trajectory_get_color(trajectory),
            .selected = trajectory == selected,
        };
        layer.has_start = motion_start_point(dp_trajectory_get_motion(trajectory), &layer.start);
        scene_add_layer(scene, &layer);
    }
    return scene;
}

DpTrajectory *dp_map_find_series(DpMap *self, const Series *series)
{
    for (guint i = 0; i < self->trajectories->len; i++) {
        if (dp_trajectory_get_series(dp_map_get(self, i)) == series)
            return dp_map_get(self, i);
    }
    return NULL;
}

DpTrajectory *dp_map_find_motion(DpMap *self, const Motion *motion)
{
    for (guint i = 0; i < self->trajectories->len; i++) {
        if (dp_trajectory_matches(dp_map_get(self, i), motion))
            return dp_map_get(self, i);
    }
    return NULL;
}

const Viewport *dp_map_get_viewport(DpMap *self)
{
    return &self->viewport;
}

gboolean dp_map_is_zoomed(DpMap *self)
{
    Viewport whole = dp_map_get_whole_view(self);
    return !viewport_equal(&self->viewport, &whole);
}

static void follow_zoom_steps(DpMap *self)
{
    Viewport whole = dp_map_get_whole_view(self), before = self->viewport;
    self->viewport = dp_zoom_steps_get_view(self->zoom_steps, &whole);
    if (viewport_equal(&before, &self->viewport))
        return;
    g_signal_emit(self, zoomed_signal, 0);
    emit_changed(self);
}

void dp_map_zoom_to(DpMap *self, const Viewport *viewport, gboolean new_step)
{
    if (!viewport_equal(viewport, &self->viewport))
        dp_zoom_steps_add(self->zoom_steps, *viewport, new_step);
    follow_zoom_steps(self);
}

GArray *dp_map_get_zoom_steps(DpMap *self)
{
    return self->zoom_steps;
}

void dp_map_zoom_back(DpMap *self)
{
    dp_zoom_steps_go_back(self->zoom_steps);
    follow_zoom_steps(self);
}

void dp_map_zoom_reset(DpMap *self)
{
    g_array_set_size(self->zoom_steps, 0);
    follow_zoom_steps(self);
}
