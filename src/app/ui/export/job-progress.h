/* A bar for an export, with the time that it may still take and a button that cancels it. It is
 * hidden while it has no job. */
#pragma once

#include "app/ui/export/export-job.h"

#include <gtk/gtk.h>

#define DP_TYPE_JOB_PROGRESS (dp_job_progress_get_type())
G_DECLARE_FINAL_TYPE(DpJobProgress, dp_job_progress, DP, JOB_PROGRESS, GtkBox)

/* Both are NULL once the job is done. */
void dp_job_progress_set_job(DpJobProgress *self, DpExportJob *job, const char *title);
