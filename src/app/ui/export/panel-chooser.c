#include "app/ui/export/panel-chooser.h"
#include "app/state/signals.h"
#include "app/state/view-text.h"
#include "app/ui/widgets/choice.h"
#include "base/failure.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <langinfo.h>

enum {
    ONE_PANEL,
    ENERGIES,
    ZOOMS
};

enum {
    OFFERED_ENERGIES = 6,
    OFFERED_STEPS = 6,
};

/* A step of the zoom is offered if it magnifies the one before so many times in area. */
static const double LEAST_STEP = 4;

typedef struct {
    DpPanelView view;
    GtkCheckButton *check;
} Zoom;

/* The map or the fractal. */
typedef struct {
    Viewport whole, current;
    const GArray *steps;
    DpMap *map; /* NULL for the fractal */
} ZoomedPlot;

struct _DpPanelChooser {
    GtkBox parent_instance;
    GArray *offered; /* Zoom, the widest first */
    DpChoice *mode;
    GtkEditable *energies;
    GtkBox *zooms;
};

G_DEFINE_FINAL_TYPE(DpPanelChooser, dp_panel_chooser, GTK_TYPE_BOX)

static guint changed_signal, zooms_signal;

static void on_changed(DpPanelChooser *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void on_mode_chosen(DpPanelChooser *self)
{
    guint mode = dp_choice_get_selected(self->mode);
    gtk_widget_set_visible(GTK_WIDGET(self->energies), mode == ENERGIES);
    gtk_widget_set_visible(GTK_WIDGET(self->zooms), mode == ZOOMS);
    if (mode == ZOOMS && self->offered->len > 1)
        g_signal_emit(self, zooms_signal, 0);
    on_changed(self);
}

static void offer_energies(DpPanelChooser *self, DpDocument *document, DpMap *current)
{
    GListModel *maps = dp_document_get_maps(document);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0, count = 0; i < g_list_model_get_n_items(maps) && count < OFFERED_ENERGIES;
         i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        if (model_equal(dp_map_get_model(map), dp_map_get_model(current)))
            g_string_append_printf(text, "%s%.15g", count++ ? " " : "", dp_map_get_energy(map));
    }
    if (text->len == 0)
        g_string_printf(text, "%.15g", dp_map_get_energy(current));
    gtk_editable_set_text(self->energies, text->str);
}

static int compare_areas(gconstpointer first, gconstpointer second)
{
    double a = viewport_area(&((const Zoom *)first)->view.viewport);
    double b = viewport_area(&((const Zoom *)second)->view.viewport);
    return (a < b) - (a > b);
}

static gboolean holds_middle(const Viewport *outer, const Viewport *inner)
{
    return viewport_contains(outer, (PendulumPoint){(inner->x_min + inner->x_max) / 2,
                                                    (inner->y_min + inner->y_max) / 2});
}

static void offer_view(DpPanelChooser *self, const Viewport *viewport, const char *name)
{
    for (guint i = 0; i < self->offered->len; i++) {
        if (viewport_equal(&g_array_index(self->offered, Zoom, i).view.viewport, viewport))
            return;
    }
    Zoom zoom = {{*viewport, g_strdup(name)}};
    g_array_append_val(self->offered, zoom);
}

static void offer_history(DpPanelChooser *self, const ZoomedPlot *plot)
{
    const GArray *steps = plot->steps;
    const Viewport *inner = &plot->current;
    offer_view(self, inner, NULL);
    for (guint i = steps->len, count = 0; i-- > 0 && count < OFFERED_STEPS;) {
        const Viewport *view = &g_array_index(steps, Viewport, i);
        if (viewport_area(view) >= LEAST_STEP * viewport_area(inner) && holds_middle(view, inner)) {
            offer_view(self, view, NULL);
            inner = view;
            count++;
        }
    }
}

static const char *name_view(const ZoomedPlot *plot, const Viewport *view)
{
    if (viewport_equal(view, &plot->whole))
        return plot->map ? _("Whole map") : _("All releases");
    return viewport_equal(view, &plot->current) ? _("Current view") : _("Earlier view");
}

static void add_check(DpPanelChooser *self, Zoom *zoom, const ZoomedPlot *plot)
{
    const Viewport *view = &zoom->view.viewport;
    g_autofree char *factor =
        plot->map ? dp_view_format_map_zoom(dp_map_get_model(plot->map),
                                            dp_map_get_energy(plot->map), view)
                  : dp_view_format_factor(viewport_magnification(view, &plot->whole));
    const char *name = zoom->view.name ? zoom->view.name : name_view(plot, view);
    g_autofree char *text = g_strdup_printf("%s, %s", name, factor);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, NULL);
    zoom->check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "tooltip-text",
                               _("Give this view a panel, boxed in the one before"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(zoom->check), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                   -1);
    gtk_box_append(self->zooms, GTK_WIDGET(zoom->check));
    dp_observe(zoom->check, "toggled", on_changed, self);
}

/* At first the chain leads from the whole plot to the deepest named view, or else to the current.
 */
static void offer_zooms(DpPanelChooser *self, const ZoomedPlot *plot)
{
    gboolean has_names = self->offered->len > 0;
    offer_view(self, &plot->whole, NULL);
    offer_history(self, plot);
    g_array_sort(self->offered, compare_areas);
    for (guint i = 0; i < self->offered->len; i++)
        add_check(self, &g_array_index(self->offered, Zoom, i), plot);

    const Viewport *inner = NULL;
    for (guint i = self->offered->len; i-- > 0;) {
        Zoom *zoom = &g_array_index(self->offered, Zoom, i);
        if ((i == 0 || zoom->view.name || !has_names) &&
            (!inner || holds_middle(&zoom->view.viewport, inner))) {
            gtk_check_button_set_active(zoom->check, TRUE);
            inner = &zoom->view.viewport;
        }
    }
}

void dp_panel_chooser_offer_map(DpPanelChooser *self, DpWorkspace *workspace)
{
    DpMap *map = dp_selection_get_map(workspace->selection);
    offer_energies(self, workspace->document, map);
    const GArray *named = dp_named_views_get_all(workspace->named_views);
    for (guint i = 0; i < named->len; i++) {
        const NamedView *view = &g_array_index(named, NamedView, i);
        if (dp_map_matches(map, &view->model, view->energy))
            offer_view(self, &view->viewport, view->name);
    }
    offer_zooms(self, &(ZoomedPlot){dp_map_get_whole_view(map), *dp_map_get_viewport(map),
                                    dp_map_get_zoom_steps(map), map});
}

void dp_panel_chooser_offer_fractal(DpPanelChooser *self, DpFractal *fractal)
{
    dp_choice_hide(self->mode, ENERGIES);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->mode), _("One panel, or a chain of zooms"));
    offer_zooms(self, &(ZoomedPlot){*dp_fractal_get_whole_view(fractal),
                                    *dp_fractal_get_viewport(fractal),
                                    dp_fractal_get_zoom_steps(fractal)});
}

/* A comma between digits is a decimal mark if there is no point, and either spaces part the numbers
 * or the locale writes them so. */
static char **split_list(const char *text)
{
    gboolean has_decimal_commas =
        !strchr(text, '.') &&
        (g_regex_match_simple("\\d\\s*;|\\d\\s+\\d", text, 0, 0) || *nl_langinfo(RADIXCHAR) == ',');
    return g_regex_split_simple(has_decimal_commas ? ",?[\\s;]+|,$" : "[\\s;,]+", text, 0, 0);
}

/* In rising order, as `pendulum export` draws them. */
static gboolean read_energies(DpPanelChooser *self, GArray *energies, GError **error)
{
    g_auto(GStrv) words = split_list(gtk_editable_get_text(self->energies));
    for (char **word = words; *word; word++) {
        double energy;
        if (!**word)
            continue;
        if (!number_parse(*word, _("An energy"), &energy, error))
            return FALSE;
        guint place = 0;
        while (place < energies->len && g_array_index(energies, double, place) < energy)
            place++;
        if (place == energies->len || g_array_index(energies, double, place) != energy)
            g_array_insert_val(energies, place, energy);
    }
    return energies->len > 0 ||
           fail(error, FAILURE_BAD_INPUT, _("Type the energies, with spaces between them"));
}

static gboolean read_zooms(DpPanelChooser *self, GArray *views, GError **error)
{
    if (self->offered->len < 2)
        return fail(error, FAILURE_BAD_INPUT,
                    _("There are no zooms yet. Drag a rectangle on the plot first."));
    const DpPanelView *outer = NULL;
    for (guint i = 0; i < self->offered->len; i++) {
        const Zoom *zoom = &g_array_index(self->offered, Zoom, i);
        if (!gtk_check_button_get_active(zoom->check))
            continue;
        if (outer && !holds_middle(&outer->viewport, &zoom->view.viewport))
            return fail(error, FAILURE_BAD_INPUT,
                        _("The view of panel (%c) lies outside the one before it"),
                        'a' + views->len);
        outer = &zoom->view;
        DpPanelView copy = {outer->viewport, g_strdup(outer->name)};
        g_array_append_val(views, copy);
    }
    return outer || fail(error, FAILURE_BAD_INPUT, _("Tick the views that are to have a panel"));
}

gboolean dp_panel_chooser_read(DpPanelChooser *self, DpExport *export, GError **error)
{
    guint mode = dp_choice_get_selected(self->mode);
    if ((mode == ENERGIES && !read_energies(self, export->energies, error)) ||
        (mode == ZOOMS && !read_zooms(self, export->views, error)))
        return FALSE;
    guint count = export->energies->len + export->views->len;
    return count <= FIGURE_MAX_PANELS ||
           fail(error, FAILURE_BAD_INPUT, _("These are %u panels, but a figure holds %d at most"),
                count, FIGURE_MAX_PANELS);
}

static void clear_zoom(gpointer zoom)
{
    g_free(((Zoom *)zoom)->view.name);
}

static void finalize(GObject *object)
{
    g_array_unref(DP_PANEL_CHOOSER(object)->offered);
    G_OBJECT_CLASS(dp_panel_chooser_parent_class)->finalize(object);
}

static void dp_panel_chooser_class_init(DpPanelChooserClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    zooms_signal = dp_signal_new(klass, "zooms-chosen");
    g_type_ensure(DP_TYPE_CHOICE);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/panel-chooser.ui");
    gtk_widget_class_bind_template_child(widget_class, DpPanelChooser, mode);
    gtk_widget_class_bind_template_child(widget_class, DpPanelChooser, energies);
    gtk_widget_class_bind_template_child(widget_class, DpPanelChooser, zooms);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_mode_chosen);
}

static void dp_panel_chooser_init(DpPanelChooser *self)
{
    self->offered = g_array_new(FALSE, FALSE, sizeof(Zoom));
    g_array_set_clear_func(self->offered, clear_zoom);
    gtk_widget_init_template(GTK_WIDGET(self));
}
