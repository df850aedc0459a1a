#include "app/ui/export/job-progress.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    REFRESH_MILLISECONDS = 200,
    SECONDS_BEFORE_ESTIMATE = 4,
};

struct _DpJobProgress {
    GtkBox parent_instance;
    DpExportJob *job;
    char *title;
    gint64 start_time;
    guint timer;
    GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(DpJobProgress, dp_job_progress, GTK_TYPE_BOX)

static char *describe(DpJobProgress *self, double fraction)
{
    double seconds = (double)(g_get_monotonic_time() - self->start_time) / G_USEC_PER_SEC;
    if (seconds < SECONDS_BEFORE_ESTIMATE || fraction <= 0 || fraction >= 1)
        return g_strdup(self->title);
    double left = seconds * (1 - fraction) / fraction;
    return left > 90 ? g_strdup_printf(_("%s, about %.0f min left"), self->title, left / 60)
                     : g_strdup_printf(_("%s, about %.0f s left"), self->title, 5 * ceil(left / 5));
}

static gboolean refresh(gpointer widget)
{
    DpJobProgress *self = widget;
    double fraction = dp_export_job_get_progress(self->job);
    g_autofree char *text = describe(self, fraction);
    gtk_progress_bar_set_fraction(self->bar, fraction);
    gtk_progress_bar_set_text(self->bar, text);
    return G_SOURCE_CONTINUE;
}

static void forget_job(DpJobProgress *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_object(&self->job);
    g_clear_pointer(&self->title, g_free);
}

void dp_job_progress_set_job(DpJobProgress *self, DpExportJob *job, const char *title)
{
    forget_job(self);
    gtk_widget_set_visible(GTK_WIDGET(self), job != NULL);
    if (!job)
        return;
    self->job = g_object_ref(job);
    self->title = g_strdup(title);
    self->start_time = g_get_monotonic_time();
    self->timer = g_timeout_add(REFRESH_MILLISECONDS, refresh, self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    refresh(self);
}

static void stop(DpJobProgress *self)
{
    if (self->job)
        dp_export_job_cancel(self->job);
}

static void dispose(GObject *object)
{
    forget_job(DP_JOB_PROGRESS(object));
    G_OBJECT_CLASS(dp_job_progress_parent_class)->dispose(object);
}

static void dp_job_progress_class_init(DpJobProgressClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void dp_job_progress_init(DpJobProgress *self)
{
    self->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "hexpand", TRUE, "valign",
                             GTK_ALIGN_CENTER, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("S_top"), "use-underline", TRUE, "tooltip-text",
                     _("Write nothing, and leave an older file as it was"), NULL);
    dp_observe(button, "clicked", stop, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->bar));
    gtk_box_append(GTK_BOX(self), button);
    g_object_set(self, "spacing", 12, "visible", FALSE, NULL);
}
