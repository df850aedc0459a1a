#include "app/ui/widgets/side-panel.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

typedef struct {
    const DpPageInfo *info;
    GtkWidget *content;
    GtkToggleButton *button;
} Page;

struct _DpSidePanel {
    GtkBox parent_instance;
    GSettings *settings;
    GtkBox *buttons;
    GArray *pages;

    GtkLabel *title;
    GtkBox *contents;
};

G_DEFINE_FINAL_TYPE(DpSidePanel, dp_side_panel, GTK_TYPE_BOX)

static void follow_setting(DpSidePanel *self)
{
    g_autofree char *name = g_settings_get_string(self->settings, DP_SIDE_PANEL_KEY);
    gboolean any_open = FALSE;
    for (guint i = 0; i < self->pages->len; i++) {
        const Page *page = &g_array_index(self->pages, Page, i);
        gboolean open = g_str_equal(name, page->info->name);
        gtk_widget_set_visible(page->content, open);
        gtk_toggle_button_set_active(page->button, open);
        if (open) {
            g_auto(GStrv) parts = g_strsplit(_(page->info->title), "_", 2);
            g_autofree char *title = g_strjoinv(NULL, parts);
            gtk_label_set_text(self->title, title);
        }
        any_open |= open;
    }
    gtk_widget_set_visible(GTK_WIDGET(self), any_open);
}

static void close_panel(DpSidePanel *self)
{
    g_settings_set_string(self->settings, DP_SIDE_PANEL_KEY, "");
}

/* The window has its own use for the key, too. */
static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    close_panel(DP_SIDE_PANEL(widget));
    return FALSE;
}

static void on_clicked(DpSidePanel *self, GtkToggleButton *button)
{
    const char *name = "";
    for (guint i = 0; i < self->pages->len; i++) {
        const Page *page = &g_array_index(self->pages, Page, i);
        if (page->button == button && !gtk_widget_get_visible(page->content))
            name = page->info->name;
    }
    g_settings_set_string(self->settings, DP_SIDE_PANEL_KEY, name);
}

static GtkWidget *make_button(const DpPageInfo *info)
{
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "tooltip-text", _(info->tooltip),
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    GtkWidget *label = gtk_label_new_with_mnemonic(_(info->title));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name(info->icon));
    gtk_box_append(GTK_BOX(box), label);
    gtk_button_set_child(GTK_BUTTON(button), box);
    gtk_widget_add_css_class(button, "page-button");
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gtk_label_get_text(GTK_LABEL(label)), -1);
    return button;
}

void dp_side_panel_add(DpSidePanel *self, const DpPageInfo *info, GtkWidget *content)
{
    Page page = {info, content, GTK_TOGGLE_BUTTON(make_button(info))};
    g_array_append_val(self->pages, page);
    gtk_widget_set_vexpand(content, TRUE);
    gtk_box_append(self->contents, content);
    gtk_box_append(self->buttons, GTK_WIDGET(page.button));
    dp_observe(page.button, "clicked", on_clicked, self);
    follow_setting(self);
}

static void dispose(GObject *object)
{
    g_array_set_size(DP_SIDE_PANEL(object)->pages, 0);
    G_OBJECT_CLASS(dp_side_panel_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_array_unref(DP_SIDE_PANEL(object)->pages);
    G_OBJECT_CLASS(dp_side_panel_parent_class)->finalize(object);
}

static void dp_side_panel_class_init(DpSidePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/side-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, DpSidePanel, title);
    gtk_widget_class_bind_template_child(widget_class, DpSidePanel, contents);
    gtk_widget_class_bind_template_callback(widget_class, close_panel);
}

static void dp_side_panel_init(DpSidePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->pages = g_array_new(FALSE, FALSE, sizeof(Page));
}

GtkWidget *dp_side_panel_new(GSettings *settings, GtkBox *buttons)
{
    DpSidePanel *self = g_object_new(DP_TYPE_SIDE_PANEL, NULL);
    self->settings = settings;
    self->buttons = buttons;
    dp_observe(settings, "changed::" DP_SIDE_PANEL_KEY, follow_setting, self);
    return GTK_WIDGET(self);
}
