#include "app/ui/map/trajectory-row.h"
#include "app/ui/map/row-button.h"
#include "app/ui/map/swatch.h"
#include "app/ui/map/trajectory-editor.h"
#include "core/methods/motion.h"

#include <glib/gi18n.h>

enum {
    GROUP_INDENT = 12 /* pixels */
};

struct _DpTrajectoryRow {
    GtkBox parent_instance;
    DpSelection *selection;
    DpTrajectory *trajectory;
    DpMap *map;

    GtkMenuButton *edit;
    DpSwatch *swatch;
    GtkLabel *name;
    GtkInscription *kind, *numbers;
    GtkBox *buttons;
    GtkButton *hide, *more; /* NULL, like the rest, until the row has been in view */
    GtkToggleButton *solo;
};

G_DEFINE_FINAL_TYPE(DpTrajectoryRow, dp_trajectory_row, GTK_TYPE_BOX)

/* NULL if all is well. */
static const char *find_problem(DpTrajectory *trajectory)
{
    if (dp_trajectory_is_unreadable(trajectory))
        return _("unreadable");
    if (dp_trajectory_is_imported(trajectory))
        return NULL;
    if (dp_trajectory_get_outcome(trajectory) == PENDULUM_DIVERGED)
        return _("blew up");
    if (dp_trajectory_get_energy_error(trajectory) > UNRELIABLE_ENERGY_ERROR)
        return _("unreliable");
    if (dp_trajectory_get_outcome(trajectory) == PENDULUM_NO_CROSSING)
        return _("does not cross");
    return NULL;
}

static gboolean needs_recomputing(DpTrajectory *trajectory)
{
    return dp_trajectory_is_imported(trajectory) || dp_trajectory_is_unreadable(trajectory);
}

static void show_title(DpTrajectoryRow *self)
{
    const char *problem = find_problem(self->trajectory);
    const char *name = dp_trajectory_get_name(self->trajectory);
    PendulumMethod method = motion_integrator(dp_trajectory_get_motion(self->trajectory))->method;
    g_autoptr(GString) title = g_string_new(name);
    if (dp_trajectory_is_imported(self->trajectory))
        g_string_append_printf(title, " · %s", _("imported"));
    else if (method != PENDULUM_TAYLOR)
        g_string_append_printf(title, " · %s", pendulum_method_name(method));
    if (problem)
        g_string_append_printf(title, " · %s", problem);
    dp_label_printf(self->name, "%s", title->str);
    if (problem)
        gtk_widget_add_css_class(GTK_WIDGET(self->name), "error");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->name), "error");
}

static void show_numbers(DpTrajectoryRow *self)
{
    size_t count = dp_trajectory_get_length(self->trajectory);
    if (dp_trajectory_is_loading(self->trajectory))
        dp_label_printf(self->numbers,
                        ngettext("%'zu point, not loaded", "%'zu points, not loaded", count),
                        count);
    else
        dp_label_printf(self->numbers,
                        ngettext("%'zu point, dE %.1g", "%'zu points, dE %.1g", count), count,
                        dp_trajectory_get_energy_error(self->trajectory));
}

static void show_buttons(DpTrajectoryRow *self)
{
    gtk_toggle_button_set_active(self->solo, dp_map_get_solo(self->map) == self->trajectory);
    if (dp_trajectory_get_visible(self->trajectory))
        dp_button_show(self->hide, "view-reveal-symbolic", _("Hide"));
    else
        dp_button_show(self->hide, "view-conceal-symbolic", _("Show"));
    if (needs_recomputing(self->trajectory))
        dp_button_show(self->more, "view-refresh-symbolic", _("Recompute"));
    else if (dp_trajectory_is_computing(self->trajectory))
        dp_button_show(self->more, "media-playback-pause-symbolic", _("Pause Computing"));
    else
        dp_button_show(self->more, "list-add-symbolic", _("More Points"));
}

static void refresh(DpTrajectoryRow *self)
{
    if (!self->trajectory)
        return;

    show_title(self);
    show_numbers(self);
    dp_swatch_set_color(self->swatch, dp_trajectory_get_color(self->trajectory));
    gtk_widget_set_opacity(GTK_WIDGET(self->swatch),
                           dp_map_shows(self->map, self->trajectory) ? 1 : 0.25);
    if (self->hide)
        show_buttons(self);
}

static void show_kind(DpTrajectoryRow *self, DpClassifier *classifier)
{
    gboolean unnamed =
        self->trajectory && g_ascii_string_to_unsigned(dp_trajectory_get_name(self->trajectory), 10,
                                                       0, G_MAXINT, NULL, NULL);
    g_autofree char *kind = unnamed ? dp_classifier_describe(classifier, self->trajectory) : NULL;
    dp_label_printf(self->kind, "%s%s", kind ? "· " : "", kind ? kind : "");
}

static void toggle_hidden(DpTrajectoryRow *self)
{
    dp_trajectory_set_visible(self->trajectory, !dp_trajectory_get_visible(self->trajectory));
}

static void toggle_solo(DpTrajectoryRow *self)
{
    gboolean is_solo = dp_map_get_solo(self->map) == self->trajectory;
    dp_map_set_solo(self->map, is_solo ? NULL : self->trajectory);
}

static void toggle_computing(DpTrajectoryRow *self)
{
    if (needs_recomputing(self->trajectory))
        dp_document_recompute(dp_selection_get_document(self->selection),
                              dp_selection_get_map(self->selection), self->trajectory);
    else if (dp_trajectory_is_computing(self->trajectory))
        dp_trajectory_pause(self->trajectory);
    else
        dp_document_compute_more(dp_selection_get_document(self->selection), self->trajectory);
}

static void remove_trajectory(DpTrajectoryRow *self)
{
    dp_document_remove(dp_selection_get_document(self->selection),
                       dp_selection_get_map(self->selection), self->trajectory);
}

/* GTK keeps two hundred rows ready, and each tooltip that is set waits for the X server. */
static void add_buttons(DpTrajectoryRow *self)
{
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->edit), _("Colour and Name"));
    self->hide = dp_row_button_add(self->buttons, GTK_TYPE_BUTTON, NULL, NULL,
                                   G_CALLBACK(toggle_hidden), self);
    self->solo = dp_row_button_add(self->buttons, GTK_TYPE_TOGGLE_BUTTON, "dp-solo-symbolic",
                                   _("Show Only This One"), G_CALLBACK(toggle_solo), self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->solo), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Solo"), -1);
    self->more = dp_row_button_add(self->buttons, GTK_TYPE_BUTTON, NULL, NULL,
                                   G_CALLBACK(toggle_computing), self);
    dp_row_button_add(self->buttons, GTK_TYPE_BUTTON, "user-trash-symbolic", _("Delete"),
                      G_CALLBACK(remove_trajectory), self);
}

void dp_trajectory_row_refresh(DpTrajectoryRow *self, DpClassifier *classifier)
{
    if (!self->hide)
        add_buttons(self);
    refresh(self);
    show_kind(self, classifier);
}

static void make_editor(GtkMenuButton *button, gpointer row)
{
    DpTrajectoryRow *self = row;
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_popover(button,
                                    dp_trajectory_editor_new(self->selection, self->trajectory));
}

void dp_trajectory_row_set_trajectory(DpTrajectoryRow *self, DpTrajectory *trajectory)
{
    if (gtk_menu_button_get_popover(self->edit))
        gtk_menu_button_set_popover(self->edit, NULL);
    g_set_object(&self->trajectory, trajectory);
    DpMap *map = trajectory ? dp_selection_get_map(self->selection) : NULL;
    g_set_object(&self->map, map);
    gtk_inscription_set_text(self->kind, "");
    gtk_widget_set_margin_start(
        GTK_WIDGET(self), trajectory && dp_trajectory_get_group(trajectory) ? GROUP_INDENT : 0);
    refresh(self);
}

static void dispose(GObject *object)
{
    DpTrajectoryRow *self = DP_TRAJECTORY_ROW(object);
    if (self->trajectory)
        dp_trajectory_row_set_trajectory(self, NULL);
    G_OBJECT_CLASS(dp_trajectory_row_parent_class)->dispose(object);
}

static void dp_trajectory_row_class_init(DpTrajectoryRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(DP_TYPE_SWATCH);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                RESOURCE_PATH "/ui/trajectory-row.ui");
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryRow, edit);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryRow, swatch);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryRow, name);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryRow, kind);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryRow, numbers);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryRow, buttons);
}

static void dp_trajectory_row_init(DpTrajectoryRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->edit, make_editor, self, NULL);
}

GtkWidget *dp_trajectory_row_new(DpSelection *selection)
{
    DpTrajectoryRow *self = g_object_new(DP_TYPE_TRAJECTORY_ROW, NULL);
    self->selection = selection;
    return GTK_WIDGET(self);
}
