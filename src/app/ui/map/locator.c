#include "app/ui/map/locator.h"
#include "app/state/signals.h"
#include "app/state/view-text.h"
#include "app/ui/plot/plot-canvas.h"
#include "app/ui/widgets/label.h"
#include "plot/region.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

static const double LEAST_BOX = 5; /* pixels; a smaller view is marked by a cross as well */

G_DECLARE_FINAL_TYPE(DpLocator, dp_locator, DP, LOCATOR, AdwBin)

struct _DpLocator {
    AdwBin parent_instance;
    DpSelection *selection;
    DpNamedViews *views;
    DpBackdrop *backdrop;
    GSignalGroup *map_signals;

    GtkMenuButton *button;
    GtkWidget *icon, *place, *named_box;
    GtkDrawingArea *drawing;
    GtkLabel *zoom, *complaint;
    GtkEditable *range, *name;
    GtkListBox *named;
};

G_DEFINE_FINAL_TYPE(DpLocator, dp_locator, ADW_TYPE_BIN)

static DpMap *get_map(DpLocator *self)
{
    return dp_selection_get_map(self->selection);
}

static void draw_view(cairo_t *cr, const PlotArea *area, const Viewport *view)
{
    PlotPosition from = plot_area_project(area, (PendulumPoint){view->x_min, view->y_max});
    PlotPosition to = plot_area_project(area, (PendulumPoint){view->x_max, view->y_min});
    double width = round(fmax(to.x - from.x, LEAST_BOX - 1));
    double height = round(fmax(to.y - from.y, LEAST_BOX - 1));
    double left = floor((from.x + to.x - width) / 2) + 0.5;
    double top = floor((from.y + to.y - height) / 2) + 0.5;
    cairo_rectangle(cr, left, top, width, height);
    for (int side = -1; side <= 1 && fmax(width, height) < LEAST_BOX; side += 2) {
        cairo_move_to(cr, left + width * (1 + side) / 2, top + height / 2);
        cairo_rel_line_to(cr, side * LEAST_BOX, 0);
        cairo_move_to(cr, left + width / 2, top + height * (1 + side) / 2);
        cairo_rel_line_to(cr, 0, side * LEAST_BOX);
    }
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *widget, cairo_t *cr, int width, int height, gpointer data)
{
    DpLocator *self = data;
    DpMap *map = get_map(self);
    const PlotTheme *theme = dp_plot_get_theme();
    PendulumRegion region = model_region(dp_map_get_model(map), dp_map_get_energy(map));
    PlotArea area = {dp_map_get_whole_view(map),
                     0,
                     0,
                     width,
                     height,
                     gtk_widget_get_scale_factor(GTK_WIDGET(widget))};
    region_trace(cr, &region, &area);
    plot_set_color(cr, theme->paper, 1);
    cairo_fill(cr);
    BackdropLayer *overview = dp_backdrop_get_overview(self->backdrop);
    if (overview)
        backdrop_layer_draw(overview, cr, &area, theme);

    cairo_set_line_width(cr, 1);
    region_trace(cr, &region, &area);
    plot_set_color(cr, theme->outline, 1);
    cairo_stroke(cr);
    plot_set_color(cr, theme->ink, 1);
    draw_view(cr, &area, dp_map_get_viewport(map));
}

static void on_zoomed(DpLocator *self)
{
    DpMap *map = get_map(self);
    gboolean is_zoomed = dp_map_is_zoomed(map);
    gtk_widget_set_visible(self->icon, !is_zoomed);
    gtk_widget_set_visible(self->place, is_zoomed);
    if (!is_zoomed)
        return;
    g_autofree char *zoom = dp_view_format_map_zoom(dp_map_get_model(map), dp_map_get_energy(map),
                                                    dp_map_get_viewport(map));
    dp_label_printf(self->zoom, "%s", zoom);
    gtk_widget_queue_draw(GTK_WIDGET(self->drawing));
}

static void on_other_map(DpLocator *self)
{
    g_signal_group_set_target(self->map_signals, get_map(self));
    on_zoomed(self);
}

static void on_shown(DpLocator *self)
{
    g_autofree char *range = dp_view_format(dp_map_get_viewport(get_map(self)));
    gtk_editable_set_text(self->range, range);
    gtk_widget_hide(GTK_WIDGET(self->complaint));
}

static gboolean take_range(DpLocator *self)
{
    /* The text is rounded, so it moves the view only if it was changed. */
    g_autofree char *shown = dp_view_format(dp_map_get_viewport(get_map(self)));
    const char *text = gtk_editable_get_text(self->range);
    g_autoptr(GError) error = NULL;
    Viewport view;
    if (!g_str_equal(text, shown) && dp_view_parse(text, &view, &error))
        dp_named_views_zoom_to(self->views, &view, &error);
    gtk_label_set_text(self->complaint, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->complaint), error != NULL);
    return error == NULL;
}

static void go(DpLocator *self)
{
    if (take_range(self))
        gtk_menu_button_popdown(self->button);
}

static void keep(DpLocator *self)
{
    if (!take_range(self))
        return;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
    g_autofree char *range = dp_view_format(dp_map_get_viewport(get_map(self)));
    dp_named_views_keep(self->views, *name ? name : range);
    gtk_editable_set_text(self->name, "");
}

static void visit(DpLocator *self, GtkListBoxRow *row)
{
    dp_named_views_visit(self->views, gtk_list_box_row_get_index(row));
    gtk_menu_button_popdown(self->button);
}

static void forget(GtkWidget *widget, const char *action, GVariant *index)
{
    DpLocator *self = DP_LOCATOR(widget);
    gtk_widget_grab_focus(GTK_WIDGET(self->name)); /* from the button that is about to go */
    dp_named_views_forget(self->views, g_variant_get_uint32(index));
}

static GtkWidget *make_row(const NamedView *view, guint index)
{
    g_autofree char *zoom = dp_view_format_map_zoom(&view->model, view->energy, &view->viewport);
    g_autofree char *title = g_markup_escape_text(view->name, -1);
    g_autofree char *subtitle = g_strdup_printf("E = %.6g, %s", view->energy, zoom);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle",
                                  subtitle, "activatable", TRUE, NULL);
    GtkWidget *button = dp_icon_button_new("user-trash-symbolic", _("Forget This View"));
    g_object_set(button, "action-target", g_variant_new_uint32(index), "action-name",
                 "locator.forget", NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
    return row;
}

static void list_views(DpLocator *self)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->named, 0));)
        gtk_list_box_remove(self->named, GTK_WIDGET(row));
    const GArray *views = dp_named_views_get_all(self->views);
    for (guint i = 0; i < views->len; i++)
        gtk_list_box_append(self->named, make_row(&g_array_index(views, NamedView, i), i));
    gtk_widget_set_visible(self->named_box, views->len > 0);
}

static void dispose(GObject *object)
{
    DpLocator *self = DP_LOCATOR(object);
    g_clear_object(&self->map_signals);
    G_OBJECT_CLASS(dp_locator_parent_class)->dispose(object);
}

static void dp_locator_class_init(DpLocatorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_install_action(widget_class, "locator.forget", "u", forget);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/locator.ui");
    gtk_widget_class_bind_template_child(widget_class, DpLocator, button);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, icon);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, place);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, drawing);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, zoom);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, range);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, complaint);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, name);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, named_box);
    gtk_widget_class_bind_template_child(widget_class, DpLocator, named);
    gtk_widget_class_bind_template_callback(widget_class, on_shown);
    gtk_widget_class_bind_template_callback(widget_class, go);
    gtk_widget_class_bind_template_callback(widget_class, keep);
    gtk_widget_class_bind_template_callback(widget_class, visit);
}

static void dp_locator_init(DpLocator *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->drawing, draw, self, NULL);
    dp_observe(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw,
               self->drawing);
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "zoomed", G_CALLBACK(on_zoomed), self);
}

GtkWidget *dp_locator_new(DpSelection *selection, DpNamedViews *views, DpBackdrop *backdrop)
{
    DpLocator *self = g_object_new(dp_locator_get_type(), NULL);
    self->selection = selection;
    self->views = views;
    self->backdrop = backdrop;
    dp_observe(selection, "notify::map", on_other_map, self);
    dp_observe(backdrop, "changed", gtk_widget_queue_draw, self->drawing);
    dp_observe(views, "changed", list_views, self);
    on_other_map(self);
    list_views(self);
    return GTK_WIDGET(self);
}
