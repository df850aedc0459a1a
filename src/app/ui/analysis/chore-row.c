#include "app/ui/analysis/chore-row.h"
#include "app/state/signals.h"
#include "app/ui/widgets/throttle.h"

G_DECLARE_FINAL_TYPE(DpChoreRow, dp_chore_row, DP, CHORE_ROW, GtkBox)

struct _DpChoreRow {
    GtkBox parent_instance;
    DpChore *chore;
    DpThrottle throttle;
    gboolean was_busy; /* at the last refresh */
    GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(DpChoreRow, dp_chore_row, GTK_TYPE_BOX)

static void refresh(gpointer widget)
{
    DpChoreRow *self = widget;
    gboolean busy = dp_chore_is_busy(self->chore);
    gtk_widget_set_visible(widget, busy && self->was_busy);
    gtk_progress_bar_set_fraction(self->bar, dp_chore_get_progress(self->chore));
    self->was_busy = busy;
}

static void on_changed(DpChoreRow *self)
{
    dp_throttle_request(&self->throttle);
}

static void cancel(DpChoreRow *self)
{
    dp_chore_cancel(self->chore);
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_CHORE_ROW(object)->throttle);
    g_clear_object(&DP_CHORE_ROW(object)->chore);
    G_OBJECT_CLASS(dp_chore_row_parent_class)->dispose(object);
}

static void dp_chore_row_class_init(DpChoreRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/chore-row.ui");
    gtk_widget_class_bind_template_child(widget_class, DpChoreRow, bar);
    gtk_widget_class_bind_template_callback(widget_class, cancel);
}

static void dp_chore_row_init(DpChoreRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
}

GtkWidget *dp_chore_row_new(DpChore *chore)
{
    DpChoreRow *self = g_object_new(dp_chore_row_get_type(), NULL);
    self->chore = g_object_ref(chore);
    gtk_progress_bar_set_text(self->bar, dp_chore_get_title(chore));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   dp_chore_get_title(chore), -1);
    dp_observe(chore, "changed", on_changed, self);
    return GTK_WIDGET(self);
}
