#include "app/ui/export/export-job.h"

#include <glib/gi18n.h>

typedef struct {
    const DpExportKind *kind;
    gpointer owner, data;
    GError *error;
    gulong shutdown_handler;
} Job;

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_task_return_boolean(task, job->kind->work(job->data, &job->error));
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Job *job = data;
    GApplication *application = g_application_get_default();
    job->kind->done(job->owner, job->data, job->error);
    job->kind->free_data(job->data);
    g_clear_error(&job->error);
    g_object_unref(job->owner);
    g_signal_handler_disconnect(application, job->shutdown_handler);
    g_application_release(application);
}

/* Quit disregards a hold, and would cut the file short. */
static void wait_for(GTask *task)
{
    g_autoptr(GTask) kept = g_object_ref(task);
    while (!g_task_get_completed(kept))
        g_main_context_iteration(NULL, TRUE);
}

void dp_export_job_run(const DpExportKind *kind, gpointer owner, gpointer data)
{
    GApplication *application = g_application_get_default();
    Job *job = g_new(Job, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, job);
    *job = (Job){kind, g_object_ref(owner), data, NULL,
                 g_signal_connect_swapped(application, "shutdown", G_CALLBACK(wait_for), task)};
    g_application_hold(application);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, work);
}

GSettings *dp_export_open_settings(DpWorkspace *workspace)
{
    return g_settings_get_child(workspace->settings, "export");
}

char *dp_export_suggest_name(DpWorkspace *workspace, const char *extension)
{
    char energy[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(energy, sizeof energy, "%.6g",
                    dp_map_get_energy(dp_selection_get_map(workspace->selection)));
    /* Translators: a file's name, from the energy and the extension. */
    return g_strdup_printf(_("map-E%s.%s"), energy, extension);
}

void dp_export_report(DpWorkspace *workspace, const char *path, const GError *error)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (error)
        dp_notify(workspace->notifier, _("Nothing was exported: %s"), error->message);
    else
        dp_notify(workspace->notifier, _("Exported “%s”"), name);
}
