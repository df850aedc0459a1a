#include "app/ui/map/map-list.h"
#include "app/state/document/map-registry.h"
#include "app/state/list-change.h"
#include "app/state/signals.h"
#include "app/ui/map/map-card.h"
#include "app/ui/platform/accessibility.h"

#include <adwaita.h>
#include <glib/gi18n.h>

enum {
    CARD_HEIGHT = 76
};

G_DECLARE_FINAL_TYPE(DpMapList, dp_map_list, DP, MAP_LIST, GtkBox)

struct _DpMapList {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    GPtrArray *items;     /* for each model a GtkStringObject, its name, and then its maps */
    GListStore *store;    /* the same */
    guint scroll_tick;    /* a tick callback, or 0 */
    gboolean is_laid_out; /* since that was added */

    GtkWidget *empty, *scroller;
    GtkListView *rows;
};

G_DEFINE_FINAL_TYPE(DpMapList, dp_map_list, GTK_TYPE_BOX)

static GtkStringObject *name_model(DpMapList *self, const Model *model)
{
    g_autofree char *name = dp_model_library_describe(self->workspace->models, model);
    g_autofree char *title = model->section == PENDULUM_SECTION_THETA1
                                 ? g_strdup_printf(_("%s, section θ1 = 0"), name)
                                 : g_strdup(name);
    return gtk_string_object_new(title);
}

static GtkWidget *make_heading(GtkStringObject *name)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", gtk_string_object_get_string(name), "xalign", 0.0,
                     "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, "caption-heading");
    return label;
}

static gboolean add_card(GtkWidget *bin, GdkFrameClock *clock, gpointer map)
{
    DpWorkspace *workspace =
        DP_MAP_LIST(gtk_widget_get_ancestor(bin, dp_map_list_get_type()))->workspace;
    if (!adw_bin_get_child(ADW_BIN(bin)))
        adw_bin_set_child(ADW_BIN(bin), dp_map_card_new(map, workspace->selection,
                                                        workspace->settings, workspace->autosave));
    dp_accessibility_name_item(gtk_widget_get_parent(bin));
    return G_SOURCE_REMOVE;
}

/* In the next frame, since a row is mapped during the layout. */
static void queue_card(GtkWidget *bin, DpMap *map)
{
    gtk_widget_add_tick_callback(bin, add_card, g_object_ref(map), g_object_unref);
}

/* GTK binds two hundred rows, and maps the few that are in view. Only those get a card. */
static void bind_row(DpMapList *self, GtkListItem *row)
{
    gpointer item = gtk_list_item_get_item(row);
    gtk_list_item_set_activatable(row, DP_IS_MAP(item));
    if (!DP_IS_MAP(item)) {
        gtk_list_item_set_child(row, make_heading(item));
        return;
    }
    GtkWidget *bin = g_object_new(ADW_TYPE_BIN, "height-request", CARD_HEIGHT, NULL);
    g_signal_connect(bin, "map", G_CALLBACK(queue_card), item);
    gtk_list_item_set_child(row, bin);
}

static void unbind_row(DpMapList *self, GtkListItem *row)
{
    gtk_list_item_set_child(row, NULL);
}

static void on_activate(DpMapList *self, guint position)
{
    if (DP_IS_MAP(self->items->pdata[position]))
        dp_selection_set_map(self->workspace->selection, self->items->pdata[position]);
}

/* The default model comes first. */
static int compare_maps(gconstpointer first, gconstpointer second, gpointer usual)
{
    const Model *a = dp_map_get_model(*(DpMap *const *)first),
                *b = dp_map_get_model(*(DpMap *const *)second);
    int order = dp_compare_models(a, b);
    if (order == 0 || model_equal(a, usual))
        return -ABS(order);
    return model_equal(b, usual) ? 1 : order;
}

static gboolean items_equal(gconstpointer a, gconstpointer b)
{
    return a == b || (GTK_IS_STRING_OBJECT((gpointer)a) && GTK_IS_STRING_OBJECT((gpointer)b) &&
                      g_str_equal(gtk_string_object_get_string((gpointer)a),
                                  gtk_string_object_get_string((gpointer)b)));
}

/* Takes `items`. */
static void show_items(DpMapList *self, GPtrArray *items)
{
    g_autoptr(GPtrArray) old = self->items;
    self->items = items;
    self->is_laid_out = FALSE;
    DpListChange change = dp_list_change_between(old, items, items_equal);
    if (change.removed > 0 || change.added > 0)
        g_list_store_splice(self->store, change.position, change.removed,
                            change.added > 0 ? &items->pdata[change.position] : NULL, change.added);
    gtk_widget_set_visible(self->empty, items->len == 0);
    gtk_widget_set_visible(self->scroller, items->len > 0);
}

/* A list can scroll only to rows that it has laid out, which it does after a frame's ticks. */
static gboolean scroll_to_current(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    DpMapList *self = DP_MAP_LIST(widget);
    if (!self->is_laid_out) {
        self->is_laid_out = TRUE;
        return G_SOURCE_CONTINUE;
    }
    guint position; /* the first map comes with its heading */
    if (g_ptr_array_find(self->items, dp_selection_get_map(self->workspace->selection), &position))
        gtk_widget_activate_action(GTK_WIDGET(self->rows), "list.scroll-to-item", "u",
                                   position > 1 ? position : 0);
    self->scroll_tick = 0;
    return G_SOURCE_REMOVE;
}

static void scroll_soon(DpMapList *self)
{
    self->is_laid_out = FALSE;
    if (!self->scroll_tick && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->scroll_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_current, NULL, NULL);
}

static void list_maps(DpMapList *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    GListModel *all = dp_document_get_maps(self->workspace->document);
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(all); i++)
        g_ptr_array_add(maps, g_list_model_get_item(all, i));
    Model usual = model_default();
    /* The sort is stable, so energies stay in order. */
    g_ptr_array_sort_with_data(maps, compare_maps, &usual);

    GPtrArray *items = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < maps->len; i++) {
        const Model *model = dp_map_get_model(maps->pdata[i]);
        if (i == 0 || !model_equal(model, dp_map_get_model(maps->pdata[i - 1])))
            g_ptr_array_add(items, name_model(self, model));
        g_ptr_array_add(items, g_object_ref(maps->pdata[i]));
    }
    gboolean was_listed =
        g_ptr_array_find(self->items, dp_selection_get_map(self->workspace->selection), NULL);
    show_items(self, items);
    if (!was_listed)
        scroll_soon(self);
}

/* Or the list would keep maps alive that have been dropped. */
static void forget_maps(DpMapList *self)
{
    g_list_store_remove_all(self->store);
    g_ptr_array_set_size(self->items, 0);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(DP_MAP_LIST(object)->items);
    g_object_unref(DP_MAP_LIST(object)->store);
    G_OBJECT_CLASS(dp_map_list_parent_class)->finalize(object);
}

static void dp_map_list_class_init(DpMapListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/map-list.ui");
    gtk_widget_class_bind_template_child(widget_class, DpMapList, empty);
    gtk_widget_class_bind_template_child(widget_class, DpMapList, scroller);
    gtk_widget_class_bind_template_child(widget_class, DpMapList, rows);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, unbind_row);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void dp_map_list_init(DpMapList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->items = g_ptr_array_new();
    self->store = g_list_store_new(G_TYPE_OBJECT);
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(g_object_ref(self->store)));
    gtk_list_view_set_model(self->rows, GTK_SELECTION_MODEL(model));
}

GtkWidget *dp_map_list_new(DpWorkspace *workspace)
{
    DpMapList *self = g_object_new(dp_map_list_get_type(), NULL);
    self->workspace = workspace;
    dp_observe(dp_document_get_maps(workspace->document), "items-changed", list_maps, self);
    dp_observe(workspace->selection, "notify::map", scroll_soon, self);
    dp_observe(workspace->models, "changed", list_maps, self);
    g_signal_connect_after(self, "map", G_CALLBACK(list_maps), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(forget_maps), NULL);
    return GTK_WIDGET(self);
}
