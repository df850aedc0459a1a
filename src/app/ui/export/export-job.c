#include "app/ui/export/export-job.h"

enum {
    PROGRESS_STEPS = 1 << 20
};

struct _DpExportJob {
    GObject parent_instance;
    DpExportWork work;
    gboolean finished;
    int progress, cancelled; /* atomic */
};

G_DEFINE_FINAL_TYPE(DpExportJob, dp_export_job, G_TYPE_OBJECT)

static gboolean note_progress(double fraction, gpointer job)
{
    DpExportJob *self = job;
    g_atomic_int_set(&self->progress, (int)(fraction * PROGRESS_STEPS));
    return !g_atomic_int_get(&self->cancelled);
}

static void run(GTask *task, gpointer job, gpointer data, GCancellable *cancellable)
{
    DpExportJob *self = job;
    GError *error = NULL;
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    gboolean done =
        self->work.work(self->work.data, &(Monitor){note_progress, .user_data = self}, &error);
    g_main_context_pop_thread_default(context);
    if (done)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void finish(GObject *job, GAsyncResult *result, gpointer unused)
{
    DpExportJob *self = DP_EXPORT_JOB(job);
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    self->work.done(self->work.owner, self->work.data, error);
    if (self->work.free_data)
        self->work.free_data(self->work.data);
    g_object_unref(self->work.owner);
    self->finished = TRUE;
    g_signal_handlers_disconnect_by_data(g_application_get_default(), self);
    g_application_release(g_application_get_default());
}

/* Quit disregards a hold, and would cut the file short. */
static void wait_for_end(DpExportJob *self)
{
    g_autoptr(DpExportJob) kept = g_object_ref(self);
    if (kept->work.expendable)
        dp_export_job_cancel(kept);
    while (!kept->finished)
        g_main_context_iteration(NULL, TRUE);
}

static void dp_export_job_class_init(DpExportJobClass *klass)
{
}

static void dp_export_job_init(DpExportJob *self)
{
}

DpExportJob *dp_export_job_start(const DpExportWork *work)
{
    DpExportJob *self = g_object_new(DP_TYPE_EXPORT_JOB, NULL);
    self->work = *work;
    g_object_ref(work->owner);
    g_application_hold(g_application_get_default());
    g_signal_connect_swapped(g_application_get_default(), "shutdown", G_CALLBACK(wait_for_end),
                             self);
    g_autoptr(GTask) task = g_task_new(self, NULL, finish, NULL);
    g_task_run_in_thread(task, run);
    g_object_unref(self); /* the task holds it */
    return self;
}

void dp_export_job_cancel(DpExportJob *self)
{
    g_atomic_int_set(&self->cancelled, TRUE);
}

double dp_export_job_get_progress(DpExportJob *self)
{
    return (double)g_atomic_int_get(&self->progress) / PROGRESS_STEPS;
}
