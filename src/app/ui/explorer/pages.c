#include "app/ui/explorer/pages.h"

#include <glib/gi18n.h>

typedef struct {
    const DpPage *page;
    DpWorkspace *workspace;
} LazyPage;

static void build_page(AdwBin *bin, const LazyPage *lazy)
{
    if (!adw_bin_get_child(bin))
        adw_bin_set_child(bin, lazy->page->build(lazy->workspace));
}

static void free_lazy(gpointer lazy, GClosure *closure)
{
    g_free(lazy);
}

GtkWidget *dp_page_new_lazy(const DpPage *page, DpWorkspace *workspace)
{
    GtkWidget *bin = adw_bin_new();
    LazyPage *lazy = g_memdup2(&(LazyPage){page, workspace}, sizeof *lazy);
    g_signal_connect_data(bin, "map", G_CALLBACK(build_page), lazy, free_lazy, 0);
    return bin;
}

void dp_pages_fill(AdwViewStack *stack, const DpPage *pages, guint count, DpWorkspace *workspace)
{
    for (guint i = 0; i < count; i++) {
        const DpPageInfo *info = &pages[i].info;
        GtkWidget *page =
            i == 0 ? pages[i].build(workspace) : dp_page_new_lazy(&pages[i], workspace);
        adw_view_stack_add_titled_with_icon(stack, page, info->name, _(info->title), info->icon);
    }
}

/* Only the small titles of a narrow switcher: the window must be able to shrink from the others. */
static void keep_titles_whole(GtkWidget *widget) // NOLINT(misc-no-recursion): a tree of widgets
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (GTK_IS_LABEL(child) && gtk_widget_has_css_class(widget, "narrow"))
            gtk_label_set_ellipsize(GTK_LABEL(child), PANGO_ELLIPSIZE_NONE);
        keep_titles_whole(child);
    }
}

/* A switcher has a button for each page, and no way of its own to give them tooltips. */
void dp_pages_label_switcher(AdwViewSwitcher *switcher, const DpPage *pages, guint count)
{
    /* Equal widths would cut the longest title short in a small window. */
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(GTK_WIDGET(switcher));
    if (GTK_IS_BOX_LAYOUT(layout))
        gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(layout), FALSE);
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(switcher));
    for (guint i = 0; button && i < count; i++) {
        gtk_widget_set_tooltip_text(button, _(pages[i].info.tooltip));
        gtk_widget_set_focus_on_click(button, FALSE);
        keep_titles_whole(button);
        button = gtk_widget_get_next_sibling(button);
    }
}
