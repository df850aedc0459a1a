/* A blocking export on a thread of its own, with progress and cancellation. The program does not
 * end before its jobs have. */
#pragma once

#include "engine/monitor.h"

#define DP_TYPE_EXPORT_JOB (dp_export_job_get_type())
G_DECLARE_FINAL_TYPE(DpExportJob, dp_export_job, DP, EXPORT_JOB, GObject)

typedef struct {
    /* On the job's thread, which has a main context of its own. */
    gboolean (*work)(gpointer data, const Monitor *monitor, GError **error);
    /* On the main thread, and always: after a cancel, mostly with G_IO_ERROR_CANCELLED. */
    void (*done)(gpointer owner, gpointer data, const GError *error);
    gpointer data;
    GDestroyNotify free_data; /* on the main thread, after `done`; may be NULL */
    gpointer owner;           /* an object, which the job keeps alive */
    gboolean expendable;      /* Quit cancels it, as for a preview */
} DpExportWork;

/* The job is borrowed, until `done` has returned. */
DpExportJob *dp_export_job_start(const DpExportWork *work);
void dp_export_job_cancel(DpExportJob *self);
/* From 0 to 1. */
double dp_export_job_get_progress(DpExportJob *self);
