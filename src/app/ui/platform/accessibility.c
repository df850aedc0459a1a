#include "app/ui/platform/accessibility.h"

#include <gtk/gtk.h>

static gboolean is_control(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
           GTK_IS_ENTRY(widget) || GTK_IS_SPIN_BUTTON(widget) || GTK_IS_SCALE(widget);
}

/* The focus goes to a button inside these, but the name and the tooltip are on the outside. */
static GtkWidget *get_outside(GtkWidget *control)
{
    GtkWidget *parent = gtk_widget_get_parent(control);
    return GTK_IS_MENU_BUTTON(parent) || GTK_IS_DROP_DOWN(parent) || GTK_IS_COLOR_BUTTON(parent)
               ? parent
               : control;
}

static void describe_by_tooltip(GtkWidget *control)
{
    const char *tooltip = gtk_widget_get_tooltip_text(get_outside(control));
    if (tooltip)
        gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       tooltip, -1);
}

static void fix_name(GtkWidget *control)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(control);
    GtkWidget *outside = get_outside(control);
    if (outside != control && !GTK_IS_MENU_BUTTON(outside)) {
        /* It would be called "GtkToggleButton". */
        gtk_accessible_update_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY, outside,
                                       NULL, -1);
    } else if (gtk_accessible_get_accessible_role(accessible) == GTK_ACCESSIBLE_ROLE_TAB ||
               (GTK_IS_BUTTON(control) && gtk_button_get_use_underline(GTK_BUTTON(control)) &&
                GTK_IS_LABEL(gtk_button_get_child(GTK_BUTTON(control))))) {
        /* Its label names it already: "_Undo Undo". */
        gtk_accessible_reset_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL);
    }
}

static gboolean is_list_item(GtkWidget *widget)
{
    GtkWidget *parent = gtk_widget_get_parent(widget);
    return GTK_IS_LIST_VIEW(parent) || GTK_IS_GRID_VIEW(parent);
}

/* The widget after this one in reading order, or NULL at the end of `top`. */
static GtkWidget *get_next(GtkWidget *widget, GtkWidget *top)
{
    GtkWidget *next = gtk_widget_get_first_child(widget);
    for (; !next && widget != top; widget = gtk_widget_get_parent(widget))
        next = gtk_widget_get_next_sibling(widget);
    return next;
}

void dp_accessibility_name_item(GtkWidget *item)
{
    GtkWidget *part = item;
    while (part &&
           !(gtk_widget_get_mapped(part) && (GTK_IS_LABEL(part) || GTK_IS_INSCRIPTION(part))))
        part = get_next(part, item);
    if (part)
        gtk_accessible_update_relation(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                       part, NULL, -1);
}

static gboolean is_fixed(GtkWidget *control)
{
    return g_signal_handler_find(get_outside(control), G_SIGNAL_MATCH_FUNC | G_SIGNAL_MATCH_DATA, 0,
                                 0, NULL, describe_by_tooltip, control) != 0;
}

static gboolean on_map(GSignalInvocationHint *hint, guint count, const GValue *values,
                       gpointer data)
{
    GtkWidget *widget = g_value_get_object(&values[0]);
    if (is_list_item(widget))
        dp_accessibility_name_item(widget);
    if (is_control(widget) && !is_fixed(widget)) {
        fix_name(widget);
        describe_by_tooltip(widget);
        g_signal_connect_object(get_outside(widget), "notify::tooltip-text",
                                G_CALLBACK(describe_by_tooltip), widget, G_CONNECT_SWAPPED);
    }
    return TRUE;
}

void dp_accessibility_install(void)
{
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
