#include "app/ui/map/trajectory-editor.h"
#include "app/state/signals.h"
#include "app/ui/map/swatch.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/rgba.h"

#include <glib/gi18n.h>

enum {
    SWATCHES_PER_ROW = 6
};

G_DECLARE_FINAL_TYPE(DpTrajectoryEditor, dp_trajectory_editor, DP, TRAJECTORY_EDITOR, GtkPopover)

struct _DpTrajectoryEditor {
    GtkPopover parent_instance;
    DpSelection *selection;
    DpTrajectory *trajectory;

    GtkEditable *name;
    GtkGrid *palette;
    GtkLabel *start;
};

G_DEFINE_FINAL_TYPE(DpTrajectoryEditor, dp_trajectory_editor, GTK_TYPE_POPOVER)

static void on_name_typed(DpTrajectoryEditor *self)
{
    const char *name = gtk_editable_get_text(self->name);
    if (*name && !g_str_equal(name, dp_trajectory_get_name(self->trajectory)))
        dp_trajectory_set_name(self->trajectory, name);
}

static void recolor(GtkWidget *widget, const char *action, GVariant *color)
{
    DpTrajectoryEditor *self = DP_TRAJECTORY_EDITOR(widget);
    dp_document_recolor(dp_selection_get_document(self->selection),
                        dp_selection_get_map(self->selection), self->trajectory,
                        g_variant_get_uint32(color));
}

static void on_color_chosen(DpTrajectoryEditor *self, int response, GtkWindow *dialog)
{
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(dialog), &rgba);
    if (response == GTK_RESPONSE_OK)
        dp_document_recolor(dp_selection_get_document(self->selection),
                            dp_selection_get_map(self->selection), self->trajectory,
                            dp_color_from_rgba(&rgba));
}

static void choose_other_color(DpTrajectoryEditor *self)
{
    GdkRGBA rgba = dp_color_to_rgba(dp_trajectory_get_color(self->trajectory), 1);
    GtkWindow *dialog =
        g_object_new(GTK_TYPE_COLOR_CHOOSER_DIALOG, "title", _("Colour of the Trajectory"),
                     "transient-for", gtk_widget_get_root(GTK_WIDGET(self)), "modal", TRUE,
                     "destroy-with-parent", TRUE, "use-alpha", FALSE, "rgba", &rgba, NULL);
    dp_observe(dialog, "response", on_color_chosen, self);
    g_signal_connect_after(dialog, "response", G_CALLBACK(gtk_window_destroy), NULL);
    gtk_popover_popdown(GTK_POPOVER(self));
    gtk_window_present(dialog);
}

static void add_palette(DpTrajectoryEditor *self)
{
    for (int i = 0; i < COLOR_PALETTE_SIZE; i++) {
        DpSwatch *swatch = g_object_new(DP_TYPE_SWATCH, NULL);
        dp_swatch_set_color(swatch, color_from_palette(i));
        GtkWidget *button = g_object_new(
            GTK_TYPE_BUTTON, "child", swatch, "has-frame", FALSE, "action-target",
            g_variant_new_uint32(color_from_palette(i)), "action-name", "editor.recolor", NULL);
        g_autofree char *name = g_strdup_printf(_("Colour %d"), i + 1);
        dp_name_control(button, name);
        gtk_grid_attach(self->palette, button, i % SWATCHES_PER_ROW, i / SWATCHES_PER_ROW, 1, 1);
    }
}

static char *describe_origin(DpTrajectory *trajectory)
{
    size_t damaged = dp_trajectory_count_damaged(trajectory);
    if (damaged > 0)
        return g_strdup_printf(ngettext("Imported without %'zu damaged point",
                                        "Imported without %'zu damaged points", damaged),
                               damaged);
    if (dp_trajectory_is_imported(trajectory))
        return g_strdup(_("Imported"));
    const Motion *data = dp_trajectory_get_motion(trajectory);
    return g_strdup_printf(_("Method %s"), pendulum_method_name(motion_integrator(data)->method));
}

static void describe_start(DpTrajectoryEditor *self)
{
    const Motion *data = dp_trajectory_get_motion(self->trajectory);
    const PendulumState *start = motion_start(data);
    g_autofree char *origin = describe_origin(self->trajectory);
    dp_label_printf(self->start, _("%s, from\nθ1 = %.9g, ω1 = %.9g\nθ2 = %.9g, ω2 = %.9g"), origin,
                    start->theta1, start->omega1, start->theta2, start->omega2);
}

static void finalize(GObject *object)
{
    g_object_unref(DP_TRAJECTORY_EDITOR(object)->trajectory);
    G_OBJECT_CLASS(dp_trajectory_editor_parent_class)->finalize(object);
}

static void dp_trajectory_editor_class_init(DpTrajectoryEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_install_action(widget_class, "editor.recolor", "u", recolor);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                RESOURCE_PATH "/ui/trajectory-editor.ui");
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryEditor, name);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryEditor, palette);
    gtk_widget_class_bind_template_child(widget_class, DpTrajectoryEditor, start);
    gtk_widget_class_bind_template_callback(widget_class, on_name_typed);
    gtk_widget_class_bind_template_callback(widget_class, choose_other_color);
}

static void dp_trajectory_editor_init(DpTrajectoryEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_palette(self);
    dp_observe(self->name, "activate", gtk_popover_popdown, self);
}

GtkWidget *dp_trajectory_editor_new(DpSelection *selection, DpTrajectory *trajectory)
{
    DpTrajectoryEditor *self = g_object_new(dp_trajectory_editor_get_type(), NULL);
    self->selection = selection;
    self->trajectory = g_object_ref(trajectory);
    gtk_editable_set_text(self->name, dp_trajectory_get_name(trajectory));
    describe_start(self);
    return GTK_WIDGET(self);
}
