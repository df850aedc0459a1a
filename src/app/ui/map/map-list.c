#include "app/ui/map/map-list.h"
#include "app/state/signals.h"
#include "app/ui/map/map-card.h"

enum {
    COLUMNS = 4
};

G_DECLARE_FINAL_TYPE(DpMapList, dp_map_list, DP, MAP_LIST, GtkBox)

struct _DpMapList {
    GtkBox parent_instance;
    DpSelection *selection;
    GSettings *settings;
    DpAutosave *autosave;

    GtkWidget *empty, *scroller;
    GtkGridView *grid;
};

G_DEFINE_FINAL_TYPE(DpMapList, dp_map_list, GTK_TYPE_BOX)

static void set_up_card(DpMapList *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, dp_map_card_new(self->selection, self->settings, self->autosave));
}

static void bind_card(DpMapList *self, GtkListItem *item)
{
    dp_map_card_set_map(DP_MAP_CARD(gtk_list_item_get_child(item)), gtk_list_item_get_item(item));
}

static void unbind_card(DpMapList *self, GtkListItem *item)
{
    dp_map_card_set_map(DP_MAP_CARD(gtk_list_item_get_child(item)), NULL);
}

static void on_activate(DpMapList *self, guint position)
{
    g_autoptr(DpMap) map = g_list_model_get_item(
        dp_document_get_maps(dp_selection_get_document(self->selection)), position);
    dp_selection_set_map(self->selection, map);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER)));
}

static void fit_to_maps(DpMapList *self)
{
    guint count =
        g_list_model_get_n_items(dp_document_get_maps(dp_selection_get_document(self->selection)));
    gtk_widget_set_visible(self->empty, count == 0);
    gtk_widget_set_visible(self->scroller, count > 0);
    gtk_grid_view_set_min_columns(self->grid, CLAMP(count, 1, COLUMNS));
    gtk_grid_view_set_max_columns(self->grid, CLAMP(count, 1, COLUMNS));
}

/* Cards exist only while the list is open, and then only for the rows near the visible ones. */
static void open_list(DpMapList *self)
{
    GListModel *maps = dp_document_get_maps(dp_selection_get_document(self->selection));
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(g_object_ref(maps));
    gtk_grid_view_set_model(self->grid, GTK_SELECTION_MODEL(model));

    guint shown;
    if (g_list_store_find(G_LIST_STORE(maps), dp_selection_get_map(self->selection), &shown))
        gtk_widget_activate_action(GTK_WIDGET(self->grid), "list.scroll-to-item", "u", shown);
}

static void close_list(DpMapList *self)
{
    gtk_grid_view_set_model(self->grid, NULL);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dp_map_list_parent_class)->root(widget);
    GtkWidget *popover = gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER);
    g_signal_handlers_disconnect_by_data(popover, widget);
    dp_observe(popover, "show", open_list, widget);
    dp_observe(popover, "closed", close_list, widget);
}

static void dp_map_list_class_init(DpMapListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->root = root;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/map-list.ui");
    gtk_widget_class_bind_template_child(widget_class, DpMapList, empty);
    gtk_widget_class_bind_template_child(widget_class, DpMapList, scroller);
    gtk_widget_class_bind_template_child(widget_class, DpMapList, grid);
    gtk_widget_class_bind_template_callback(widget_class, set_up_card);
    gtk_widget_class_bind_template_callback(widget_class, bind_card);
    gtk_widget_class_bind_template_callback(widget_class, unbind_card);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void dp_map_list_init(DpMapList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_map_list_new(DpSelection *selection, GSettings *settings, DpAutosave *autosave)
{
    DpMapList *self = g_object_new(dp_map_list_get_type(), NULL);
    self->selection = selection;
    self->settings = settings;
    self->autosave = autosave;
    dp_observe(dp_document_get_maps(dp_selection_get_document(selection)), "items-changed",
               fit_to_maps, self);
    fit_to_maps(self);
    return GTK_WIDGET(self);
}
