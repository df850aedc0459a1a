#include "app/state/live/filler.h"
#include "app/state/actions.h"
#include "app/state/live/visible-part.h"
#include "app/state/selection/selection.h"
#include "app/state/signals.h"
#include "tasks/fill/fill.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MOST_TRAJECTORIES = 60,
    POINTS_IN_SIGHT = 2000, /* for each */
    SLICE = 4000,           /* µs */
};

static const double CHOOSING_SHARE = 0.6; /* of the progress */

struct _DpFiller {
    GObject parent_instance;
    DpSelection *selection;
    GSettings *settings;
    DpNotifier *notifier;
    GActionMap *actions;

    EngineJob *choice;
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

static void add_start(DpFiller *self, const FillStart *start, guint number)
{
    g_autoptr(Motion) data = motion_new_on_section(
        dp_map_get_model(dp_selection_get_map(self->selection)),
        dp_selection_get_integrator(self->selection),
        dp_map_get_energy(dp_selection_get_map(self->selection)), start->point, NULL);
    if (!data || dp_map_find_twin(dp_selection_get_map(self->selection), data))
        return;

    DpTrajectory *trajectory = dp_trajectory_new_numbered(g_steal_pointer(&data), number);
    if (start->chaotic)
        dp_trajectory_set_color(trajectory, COLOR_SEA);
    size_t points = (size_t)fmin(POINTS_IN_SIGHT / start->share_in_sight, DP_POINTS_PER_RUN);
    dp_trajectory_extend(trajectory,
                         dp_document_get_engine(dp_selection_get_document(self->selection)), points,
                         ENGINE_NORMAL);
    dp_observe(trajectory, "changed", on_trajectory_changed, self);
    g_ptr_array_add(self->computing, trajectory);
    self->points_wanted += points;
}

static void add_starts(DpFiller *self, const Fill *fill)
{
    size_t count;
    const FillStart *starts = fill_get_starts(fill, &count);
    guint first = dp_map_next_number(dp_selection_get_map(self->selection));
    self->points_wanted = 0;
    for (size_t i = 0; i < count; i++)
        add_start(self, &starts[i], first + self->computing->len);

    if (self->computing->len > 0)
        dp_document_add(dp_selection_get_document(self->selection),
                        dp_selection_get_map(self->selection),
                        (DpTrajectory **)self->computing->pdata, self->computing->len);
    else
        dp_notify(self->notifier, _("Nothing added: this part of the map has no gaps to fill"));
}

static gboolean choose(gpointer fill)
{
    gint64 deadline = g_get_monotonic_time() + SLICE;
    while (fill_advance(fill)) {
        if (g_get_monotonic_time() >= deadline)
            return TRUE;
    }
    return FALSE;
}

static void on_choosing(gpointer fill, gboolean finished, gpointer user_data)
{
    DpFiller *self = user_data;
    if (finished) {
        self->choice = NULL;
        add_starts(self, fill);
    }
    set_progress(self, CHOOSING_SHARE * fill_progress(fill));
}

void dp_filler_start(DpFiller *self)
{
    DpMap *map = dp_selection_get_map(self->selection);
    if (dp_filler_is_busy(self) ||
        !dp_map_require_points(dp_selection_get_map(self->selection), self->notifier))
        return;
    if (dp_map_get_energy(map) == 0) {
        dp_notify(self->notifier, _("Nothing added: at energy 0 the pendulum is at rest"));
        return;
    }

    MapPart part = dp_visible_part(map, g_settings_get_boolean(self->settings, "mirror"));
    Fill *fill = fill_new(&part, MOST_TRAJECTORIES);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (dp_trajectory_get_visible(trajectory))
            fill_avoid(fill, dp_trajectory_get_series(trajectory),
                       dp_trajectory_get_count(trajectory));
    }
    EngineTask task = {choose, on_choosing, fill, (GDestroyNotify)fill_free, ENGINE_URGENT, self};
    self->choice = engine_submit_task(
        dp_document_get_engine(dp_selection_get_document(self->selection)), &task);
    set_progress(self, 0);
}

void dp_filler_cancel(DpFiller *self)
{
    g_clear_pointer(&self->choice, engine_job_cancel);
    while (self->computing->len > 0) {
        g_autoptr(DpTrajectory) trajectory = g_ptr_array_steal_index_fast(self->computing, 0);
        g_signal_handlers_disconnect_by_data(trajectory, self);
        dp_trajectory_pause(trajectory);
    }
    set_progress(self, 0);
}

gboolean dp_filler_is_busy(DpFiller *self)
{
    return self->choice || self->computing->len > 0;
}

double dp_filler_get_progress(DpFiller *self)
{
    return self->progress;
}

/* Starts that were chosen for one map mean nothing on another. */
static void on_other_map(DpFiller *self)
{
    if (self->choice)
        dp_filler_cancel(self);
}

static void finalize(GObject *object)
{
    DpFiller *self = DP_FILLER(object);
    g_clear_pointer(&self->choice, engine_job_cancel);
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
    self->settings = settings;
    self->notifier = notifier;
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
