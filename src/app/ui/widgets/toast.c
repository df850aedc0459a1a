#include "app/ui/widgets/toast.h"

enum {
    SHORTEST_STAY = 5000, /* ms */
    STAY_PER_CHARACTER = 60,
    LINE_LENGTH = 50, /* characters that a line has room for before it wraps */
};

struct _DpToast {
    GtkBox parent_instance;
    GtkLabel *message;
    GtkWidget *undo;
    guint timer;
};

G_DEFINE_FINAL_TYPE(DpToast, dp_toast, GTK_TYPE_BOX)

void dp_toast_hide(DpToast *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

/* It stays while the pointer or the focus is on it. */
static gboolean on_time_up(gpointer toast)
{
    if (!(gtk_widget_get_state_flags(toast) &
          (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUS_WITHIN)))
        dp_toast_hide(toast);
    return G_SOURCE_CONTINUE;
}

void dp_toast_show(DpToast *self, const char *message, gboolean undoable)
{
    g_autofree char *text = g_utf8_make_valid(message, -1);
    int length = (int)g_utf8_strlen(text, -1);
    gtk_label_set_text(self->message, text);
    gtk_label_set_width_chars(self->message, MIN(length, LINE_LENGTH));
    gtk_widget_set_visible(self->undo, undoable);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);

    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(MAX(SHORTEST_STAY, STAY_PER_CHARACTER * length), on_time_up, self);
}

gboolean dp_toast_offers_undo(DpToast *self)
{
    return gtk_widget_is_visible(self->undo);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&DP_TOAST(object)->timer, g_source_remove);
    G_OBJECT_CLASS(dp_toast_parent_class)->dispose(object);
}

static void dp_toast_class_init(DpToastClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/toast.ui");
    gtk_widget_class_bind_template_child(widget_class, DpToast, message);
    gtk_widget_class_bind_template_child(widget_class, DpToast, undo);
    gtk_widget_class_bind_template_callback(widget_class, dp_toast_hide);
}

static void dp_toast_init(DpToast *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
