#include "app/ui/analysis/progress-row.h"
#include "app/state/signals.h"
#include "app/ui/widgets/throttle.h"

G_DECLARE_FINAL_TYPE(DpProgressRow, dp_progress_row, DP, PROGRESS_ROW, GtkBox)

struct _DpProgressRow {
    GtkBox parent_instance;
    Batch *batch;
    DpThrottle throttle;
    gboolean was_busy; /* at the last refresh */
    GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(DpProgressRow, dp_progress_row, GTK_TYPE_BOX)

static void refresh(gpointer widget)
{
    DpProgressRow *self = widget;
    gboolean busy = batch_is_busy(self->batch);
    gtk_widget_set_visible(widget, busy && self->was_busy);
    gtk_progress_bar_set_fraction(self->bar, batch_get_progress(self->batch));
    self->was_busy = busy;
}

static void on_changed(DpProgressRow *self)
{
    dp_throttle_request(&self->throttle);
}

static void cancel(DpProgressRow *self)
{
    batch_cancel(self->batch);
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_PROGRESS_ROW(object)->throttle);
    g_clear_object(&DP_PROGRESS_ROW(object)->batch);
    G_OBJECT_CLASS(dp_progress_row_parent_class)->dispose(object);
}

static void dp_progress_row_class_init(DpProgressRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/progress-row.ui");
    gtk_widget_class_bind_template_child(widget_class, DpProgressRow, bar);
    gtk_widget_class_bind_template_callback(widget_class, cancel);
}

static void dp_progress_row_init(DpProgressRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
}

GtkWidget *dp_progress_row_new(Batch *batch, const char *title)
{
    DpProgressRow *self = g_object_new(dp_progress_row_get_type(), NULL);
    self->batch = g_object_ref(batch);
    gtk_progress_bar_set_text(self->bar, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    dp_observe(batch, "changed", on_changed, self);
    return GTK_WIDGET(self);
}
