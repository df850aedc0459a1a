/* Work done off the main thread. The program does not end before it has. */
#pragma once

#include "app/state/workspace/workspace.h"

typedef struct {
    gboolean (*work)(gpointer data, GError **error); /* on another thread */
    void (*done)(gpointer owner, gpointer data, const GError *error);
    GDestroyNotify free_data;
} DpExportKind;

/* Takes `data`, and keeps the object `owner` alive. */
void dp_export_job_run(const DpExportKind *kind, gpointer owner, gpointer data);

GSettings *dp_export_open_settings(DpWorkspace *workspace);
/* A name for the files of the map on show, such as map-E0.8.png. */
char *dp_export_suggest_name(DpWorkspace *workspace, const char *extension);
/* Tells the user that the file has been saved, or why not. */
void dp_export_report(DpWorkspace *workspace, const char *path, const GError *error);
