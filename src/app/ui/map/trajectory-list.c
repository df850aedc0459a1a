#include "app/ui/map/trajectory-list.h"
#include "app/state/list/rows.h"
#include "app/state/signals.h"
#include "app/ui/map/group-row.h"
#include "app/ui/map/seed-form.h"
#include "app/ui/map/trajectory-row.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <glib/gi18n.h>

/* GTK cannot scroll to a new row before it has laid it out. */
enum {
    SCROLL_DELAY_MS = 100
};

G_DECLARE_FINAL_TYPE(DpTrajectoryList, dp_trajectory_list, DP, TRAJECTORY_LIST, GtkBox)

struct _DpTrajectoryList {
    GtkBox parent_instance;
    DpSelection *selection;
    DpRows *items;
    DpClassifier *classifier;
    gconstpointer followed; /* the selected trajectory, as last seen */
    GSignalGroup *map_signals;
    DpThrottle throttle;
    gconstpointer sought; /* the item to scroll to, which may be gone by then */
    guint scroller;

    GtkInscription *summary;
    GtkPopover *seed_popover;
    GtkStack *pages;
    GtkListView *rows;
    GtkSingleSelection *list_model;
};

G_DEFINE_FINAL_TYPE(DpTrajectoryList, dp_trajectory_list, GTK_TYPE_BOX)

static gboolean scroll_to_sought(gpointer data)
{
    DpTrajectoryList *self = data;
    guint position;
    if (dp_rows_find(self->items, self->sought, &position))
        gtk_widget_activate_action(GTK_WIDGET(self->rows), "list.scroll-to-item", "u", position);
    self->scroller = 0;
    return G_SOURCE_REMOVE;
}

static void scroll_soon(DpTrajectoryList *self, gconstpointer item)
{
    self->sought = item;
    if (!self->scroller)
        self->scroller = g_timeout_add(SCROLL_DELAY_MS, scroll_to_sought, self);
}

static void bind_row(DpTrajectoryList *self, GtkListItem *item)
{
    gpointer shown = gtk_list_item_get_item(item);
    gtk_list_item_set_selectable(item, !DP_IS_GROUP(shown));
    if (DP_IS_GROUP(shown)) {
        gtk_list_item_set_child(item, dp_group_row_new(self->selection, shown));
        return;
    }
    if (!DP_IS_TRAJECTORY_ROW(gtk_list_item_get_child(item)))
        gtk_list_item_set_child(item, dp_trajectory_row_new(self->selection));
    dp_trajectory_row_set_trajectory(DP_TRAJECTORY_ROW(gtk_list_item_get_child(item)), shown);
}

static void unbind_row(DpTrajectoryList *self, GtkListItem *item)
{
    if (DP_IS_TRAJECTORY_ROW(gtk_list_item_get_child(item)))
        dp_trajectory_row_set_trajectory(DP_TRAJECTORY_ROW(gtk_list_item_get_child(item)), NULL);
}

static void on_row_selected(DpTrajectoryList *self)
{
    gpointer item = gtk_single_selection_get_selected_item(self->list_model);
    if (DP_IS_TRAJECTORY(item) && dp_map_find(dp_selection_get_map(self->selection), item, NULL))
        dp_selection_set_trajectory(self->selection, item);
}

static void on_row_activated(DpTrajectoryList *self, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->items), position);
    if (DP_IS_GROUP(item)) {
        dp_rows_set_open(self->items, DP_GROUP(item), !dp_group_is_open(DP_GROUP(item)));
        scroll_soon(self, item);
    } else {
        dp_selection_toggle(self->selection);
    }
}

static void refresh_row(DpTrajectoryList *self, GtkWidget *row)
{
    if (DP_IS_GROUP_ROW(row))
        dp_group_row_refresh(DP_GROUP_ROW(row));
    else if (DP_IS_TRAJECTORY_ROW(row))
        dp_trajectory_row_refresh(DP_TRAJECTORY_ROW(row), self->classifier);
}

/* GTK keeps two hundred rows ready, of which a handful are visible. */
static void refresh_visible_rows(DpTrajectoryList *self)
{
    GtkWidget *list = GTK_WIDGET(self->rows);
    for (GtkWidget *item = gtk_widget_get_first_child(list); item;
         item = gtk_widget_get_next_sibling(item)) {
        graphene_rect_t bounds;
        if (gtk_widget_get_child_visible(item) && gtk_widget_compute_bounds(item, list, &bounds) &&
            bounds.origin.y + bounds.size.height >= 0 &&
            bounds.origin.y <= (float)gtk_widget_get_height(list))
            refresh_row(self, gtk_widget_get_first_child(item));
    }
}

static void summarize(DpTrajectoryList *self)
{
    DpMap *map = dp_selection_get_map(self->selection);
    guint size = dp_map_get_size(map);
    size_t points = dp_map_count_points(map);
    g_autofree char *trajectories =
        g_strdup_printf(ngettext("%'u trajectory", "%'u trajectories", size), size);
    g_autofree char *total = g_strdup_printf(ngettext("%'zu point", "%'zu points", points), points);
    dp_label_printf(self->summary, "%s, %s", trajectories, total);
}

static void refresh(gpointer self)
{
    summarize(self);
    refresh_visible_rows(self);
}

static void on_map_changed(DpTrajectoryList *self)
{
    dp_throttle_request(&self->throttle);
}

/* Rows come into view only with the next layout. */
static void on_scrolled(DpTrajectoryList *self)
{
    dp_throttle_postpone(&self->throttle);
}

static void follow_selection(DpTrajectoryList *self)
{
    DpMap *map = dp_selection_get_map(self->selection);
    g_signal_group_set_target(self->map_signals, map);
    gtk_stack_set_visible_child_name(self->pages, dp_map_get_size(map) == 0 ? "empty" : "rows");
    on_map_changed(self);
    on_scrolled(self);

    DpTrajectory *selected = dp_selection_get_trajectory(self->selection);
    guint position = GTK_INVALID_LIST_POSITION;
    if (dp_rows_find(self->items, selected, &position) && selected != self->followed)
        scroll_soon(self, selected);
    self->followed = selected;
    gtk_single_selection_set_selected(self->list_model, position);
}

static void dispose(GObject *object)
{
    DpTrajectoryList *self = DP_TRAJECTORY_LIST(object);
    dp_throttle_stop(&self->throttle);
    g_clear_handle_id(&self->scroller, g_source_remove);
    g_clear_object(&self->map_signals);
    G_OBJECT_CLASS(dp_trajectory_list_parent_class)->dispose(object);
    g_clear_object(&self->items);
    g_clear_object(&self->classifier);
}

static void dp_trajectory_list_class_init(DpTrajectoryListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                RESOURCE_PATH "/ui/trajectory-list.ui");
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryList, summary);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryList, seed_popover);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryList, pages);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryList, rows);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryList, list_model);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, unbind_row);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void dp_trajectory_list_init(DpTrajectoryList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "changed", G_CALLBACK(on_map_changed), self);
    GtkAdjustment *scrolling = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->rows));
    dp_observe(scrolling, "value-changed", on_scrolled, self);
    dp_observe(scrolling, "changed", on_scrolled, self);
}

GtkWidget *dp_trajectory_list_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpTrajectoryList *self = g_object_new(dp_trajectory_list_get_type(), NULL);
    self->selection = selection;
    self->items = dp_rows_new(selection);
    self->classifier = dp_classifier_new(selection);
    gtk_single_selection_set_model(self->list_model, G_LIST_MODEL(self->items));
    dp_observe(self->classifier, "changed", on_map_changed, self);
    gtk_popover_set_child(self->seed_popover, dp_seed_form_new(selection, settings, notifier));
    dp_observe(self->items, "updated", follow_selection, self);
    follow_selection(self);
    return GTK_WIDGET(self);
}
