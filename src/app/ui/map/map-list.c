#include "app/ui/map/map-list.h"
#include "app/state/signals.h"
#include "app/ui/map/map-card.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpMapList, dp_map_list, DP, MAP_LIST, GtkBox)

struct _DpMapList {
    GtkBox parent_instance;
    DpWorkspace *workspace;
    GListStore *items; /* for each model a GtkStringObject, its name, and then its maps */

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

static void bind_row(DpMapList *self, GtkListItem *row)
{
    DpWorkspace *workspace = self->workspace;
    gpointer item = gtk_list_item_get_item(row);
    gtk_list_item_set_activatable(row, DP_IS_MAP(item));
    gtk_list_item_set_child(row, DP_IS_MAP(item)
                                     ? dp_map_card_new(item, workspace->selection,
                                                       workspace->settings, workspace->autosave)
                                     : make_heading(item));
}

static void unbind_row(DpMapList *self, GtkListItem *row)
{
    gtk_list_item_set_child(row, NULL);
}

static void on_activate(DpMapList *self, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->items), position);
    if (DP_IS_MAP(item))
        dp_selection_set_map(self->workspace->selection, DP_MAP(item));
}

/* The default model comes first. */
static int compare_models(const Model *a, const Model *b)
{
    if (model_equal(a, b))
        return 0;
    Model usual = model_default();
    int order = model_equal(b, &usual) - model_equal(a, &usual);
    for (int i = 0; order == 0 && i < MODEL_PARAMETER_COUNT; i++)
        order = (model_get(a, i) > model_get(b, i)) - (model_get(a, i) < model_get(b, i));
    return order ? order : (int)a->section - (int)b->section;
}

static int compare_maps(gconstpointer a, gconstpointer b)
{
    return compare_models(dp_map_get_model(*(DpMap *const *)a),
                          dp_map_get_model(*(DpMap *const *)b));
}

static gboolean holds(GListModel *list, guint position, gpointer item)
{
    g_autoptr(GObject) held = g_list_model_get_item(list, position);
    if (!GTK_IS_STRING_OBJECT(held) || !GTK_IS_STRING_OBJECT(item))
        return held == item;
    return g_str_equal(gtk_string_object_get_string(GTK_STRING_OBJECT(held)),
                       gtk_string_object_get_string(item));
}

/* Replaces only the stretch that differs, so that the list stays where it was scrolled to. */
static void show_items(DpMapList *self, GPtrArray *items)
{
    GListModel *old = G_LIST_MODEL(self->items);
    guint count = g_list_model_get_n_items(old), shorter = MIN(count, items->len), head = 0,
          tail = 0;
    while (head < shorter && holds(old, head, items->pdata[head]))
        head++;
    while (head + tail < shorter &&
           holds(old, count - 1 - tail, items->pdata[items->len - 1 - tail]))
        tail++;
    if (head + tail < MAX(count, items->len))
        g_list_store_splice(self->items, head, count - head - tail,
                            head < items->len ? &items->pdata[head] : NULL,
                            items->len - head - tail);
}

static void list_maps(DpMapList *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    GListModel *all = dp_document_get_maps(self->workspace->document);
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(all); i++)
        g_ptr_array_add(maps, g_list_model_get_item(all, i));
    g_ptr_array_sort(maps, compare_maps); /* stable, so that energies stay in order */

    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < maps->len; i++) {
        const Model *model = dp_map_get_model(maps->pdata[i]);
        if (i == 0 || !model_equal(model, dp_map_get_model(maps->pdata[i - 1])))
            g_ptr_array_add(items, name_model(self, model));
        g_ptr_array_add(items, g_object_ref(maps->pdata[i]));
    }
    show_items(self, items);
    gtk_widget_set_visible(self->empty, items->len == 0);
    gtk_widget_set_visible(self->scroller, items->len > 0);
}

/* Or the list would keep maps alive that have been dropped. */
static void forget_maps(DpMapList *self)
{
    g_list_store_remove_all(self->items);
}

static void finalize(GObject *object)
{
    g_object_unref(DP_MAP_LIST(object)->items);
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
    self->items = g_list_store_new(G_TYPE_OBJECT);
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(g_object_ref(self->items)));
    gtk_list_view_set_model(self->rows, GTK_SELECTION_MODEL(model));
}

GtkWidget *dp_map_list_new(DpWorkspace *workspace)
{
    DpMapList *self = g_object_new(dp_map_list_get_type(), NULL);
    self->workspace = workspace;
    dp_observe(dp_document_get_maps(workspace->document), "items-changed", list_maps, self);
    dp_observe(workspace->models, "changed", list_maps, self);
    g_signal_connect_after(self, "map", G_CALLBACK(list_maps), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(forget_maps), NULL);
    return GTK_WIDGET(self);
}
