#include "app/state/live/filler.h"
#include "app/state/actions.h"
#include "app/state/document/group.h"
#include "app/state/live/visible-part.h"
#include "app/state/selection/selection.h"
#include "app/state/signals.h"
#include "engine/batch.h"
#include "tasks/fill/fill.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MOST_TRAJECTORIES = 60,
};

static const double CHOOSING_SHARE = 0.6; /* of the progress */

struct _DpFiller {
    GObject parent_instance;
    DpSelection *selection;
    DpDocument *document;
    GSettings *settings;
    DpNotifier *notifier;
    GActionMap *actions;

    Batch *choosing;
    GPtrArray *computing; /* DpTrajectory */
    size_t points_wanted;
    double progress;
};

G_DEFINE_FINAL_TYPE(DpFiller, dp_filler, G_TYPE_OBJECT)

static guint changed_signal;

static void set_progress(DpFiller *self, double progress)
{
    self->progress = progress;
    g_signal_emit(self, changed_signal, 0);
}

static void on_trajectory_changed(DpFiller *self, DpTrajectory *changed)
{
    if (!dp_trajectory_is_computing(changed)) {
        g_signal_handlers_disconnect_by_data(changed, self);
        g_ptr_array_remove_fast(self->computing, changed);
    }

    size_t missing = 0;
    for (guint i = 0; i < self->computing->len; i++) {
        DpTrajectory *trajectory = g_ptr_array_index(self->computing, i);
        size_t target = dp_trajectory_get_target(trajectory);
        missing += target - MIN(dp_trajectory_get_count(trajectory), target);
    }
    double left = fmin((double)missing / (double)self->points_wanted, 1);
    set_progress(self, 1 - (1 - CHOOSING_SHARE) * left);
}

static void add_start(DpFiller *self, DpMap *map, const FillStart *start, guint number)
{
    g_autoptr(Motion) motion =
        motion_new_on_section(dp_map_get_model(map), dp_selection_get_integrator(self->selection),
                              dp_map_get_energy(map), start->point, NULL);
    if (!motion || dp_map_find_motion(map, motion))
        return;

    DpTrajectory *trajectory = dp_trajectory_new_numbered(g_steal_pointer(&motion), number);
    dp_trajectory_set_color(trajectory, fill_color(start->verdict, number));
    size_t points = start->crossings;
    dp_trajectory_extend(trajectory, dp_document_get_engine(self->document), points, ENGINE_NORMAL);
    dp_observe(trajectory, "changed", on_trajectory_changed, self);
    g_ptr_array_add(self->computing, trajectory);
    self->points_wanted += points;
}

static gboolean add_starts(gpointer owner, guint part, gpointer fill, GError **error)
{
    DpFiller *self = owner;
    DpMap *map = dp_selection_get_map(self->selection);
    size_t count;
    const FillStart *starts = fill_get_starts(fill, &count);
    guint first = dp_map_next_number(map);
    self->points_wanted = 0;
    for (size_t i = 0; i < count; i++)
        add_start(self, map, &starts[i], first + self->computing->len);

    dp_group_form(map, (DpTrajectory **)self->computing->pdata, self->computing->len);
    if (self->computing->len > 0)
        dp_document_add(self->document, map, (DpTrajectory **)self->computing->pdata,
                        self->computing->len);
    else if (fill_met_rare_returns(fill))
        dp_notify(self->notifier, _("Nothing added: trajectories return to this view too seldom to "
                                    "draw it. Zoom out, or into an island"));
    else
        dp_notify(self->notifier, _("Nothing added: this part of the map has no gaps to fill"));
    return TRUE;
}

static gpointer begin_choosing(gpointer owner, guint number, GError **error)
{
    DpFiller *self = owner;
    DpMap *map = dp_selection_get_map(self->selection);
    MapPart part = dp_visible_part(map, g_settings_get_boolean(self->settings, "mirror"));
    Fill *fill = fill_new(&part, MOST_TRAJECTORIES);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (dp_trajectory_get_visible(trajectory))
            fill_avoid(fill, dp_trajectory_get_series(trajectory),
                       dp_trajectory_get_count(trajectory));
    }
    return fill;
}

BATCH_DEFINE_SLICED(fill)
static const BatchKind CHOOSING = {begin_choosing, BATCH_SLICED(fill), add_starts};

static void on_choosing(DpFiller *self)
{
    set_progress(self, CHOOSING_SHARE * batch_get_progress(self->choosing));
}

void dp_filler_start(DpFiller *self)
{
    DpMap *map = dp_selection_get_map(self->selection);
    if (dp_filler_is_busy(self) || !dp_map_require_points(map, self->notifier))
        return;
    MapPart part = dp_visible_part(map, FALSE);
    if (dp_map_get_energy(map) == 0)
        dp_notify(self->notifier, _("Nothing added: at energy 0 the pendulum is at rest"));
    else if (map_part_is_too_deep(&part))
        dp_notify(self->notifier, _("Nothing added: this view is magnified beyond the limit"));
    else
        batch_start(self->choosing, 1);
}

void dp_filler_cancel(DpFiller *self)
{
    batch_stop(self->choosing);
    while (self->computing->len > 0) {
        g_autoptr(DpTrajectory) trajectory = g_ptr_array_steal_index_fast(self->computing, 0);
        g_signal_handlers_disconnect_by_data(trajectory, self);
        dp_trajectory_pause(trajectory);
    }
    set_progress(self, 0);
}

gboolean dp_filler_is_busy(DpFiller *self)
{
    return batch_is_busy(self->choosing) || self->computing->len > 0;
}

double dp_filler_get_progress(DpFiller *self)
{
    return self->progress;
}

/* Starts that were chosen for one map mean nothing on another. */
static void on_other_map(DpFiller *self)
{
    if (batch_is_busy(self->choosing))
        dp_filler_cancel(self);
}

static void finalize(GObject *object)
{
    DpFiller *self = DP_FILLER(object);
    g_object_unref(self->choosing);
    g_ptr_array_unref(self->computing);
    g_clear_object(&self->actions);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_filler_parent_class)->finalize(object);
}

static void dp_filler_class_init(DpFillerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_filler_init(DpFiller *self)
{
    self->computing = g_ptr_array_new_with_free_func(g_object_unref);
}

DpFiller *dp_filler_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpFiller *self = g_object_new(DP_TYPE_FILLER, NULL);
    self->selection = g_object_ref(selection);
    self->document = dp_selection_get_document(selection);
    self->settings = settings;
    self->notifier = notifier;
    self->choosing =
        batch_new(dp_document_get_engine(self->document), &CHOOSING, self, ENGINE_URGENT);
    dp_observe(self->choosing, "changed", on_choosing, self);
    dp_observe(selection, "notify::map", on_other_map, self);
    return self;
}

static void on_fill(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_filler_start(self);
}

static void on_cancel(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_filler_cancel(self);
}

static void update_actions(DpFiller *self)
{
    dp_action_enable(self->actions, "fill",
                     dp_selection_get_active(self->selection) && !dp_filler_is_busy(self));
    dp_action_enable(self->actions, "cancel-fill", dp_filler_is_busy(self));
}

void dp_filler_add_actions(DpFiller *self, GActionMap *map)
{
    static const GActionEntry ENTRIES[] = {{"fill", on_fill}, {"cancel-fill", on_cancel}};
    self->actions = dp_actions_new(map, ENTRIES, G_N_ELEMENTS(ENTRIES), self);
    g_signal_connect(self, "changed", G_CALLBACK(update_actions), NULL);
    dp_observe(self->selection, "notify::active", update_actions, self);
    update_actions(self);
}
