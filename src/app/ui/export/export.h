/* Turns a subject into a file, a picture or a command, with the options that the user chose last.
 */
#pragma once

#include "app/ui/export/export-job.h"
#include "app/ui/export/subject.h"
#include "app/ui/widgets/file-dialog.h"

/* Of one panel. */
DpExport *dp_export_new(const DpExportScope *scope, const DpSubject *subject);
void dp_export_free(DpExport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpExport, dp_export_free)

/* Such as map-E0.8.png. */
char *dp_export_suggest_name(const DpExport *self, const char *extension);

typedef enum {
    DP_EXPORT_FIGURE,  /* the name's extension decides the format */
    DP_EXPORT_NUMBERS, /* likewise */
    DP_EXPORT_CLIPBOARD,
    DP_EXPORT_PREVIEW,
} DpExportKind;

typedef struct {
    DpExportKind kind;
    gboolean succeeded, cancelled;
    const char *message; /* for the user */
    GdkTexture *preview;
} DpExportOutcome;

typedef void DpExportDone(gpointer owner, const DpExportOutcome *outcome);

/* Takes the export. `done` is always called, later, and the object `owner` lives until then. */
DpExportJob *dp_export_start(DpExport *self, DpExportKind kind, const char *path, gpointer owner,
                             DpExportDone *done);
/* Returns the message for the user. */
char *dp_export_copy_command(DpExport *self);

/* Asks for the name of a table, of the kind that was saved last. */
void dp_export_ask_for_table(const DpExport *self, const char *title, gpointer owner,
                             GtkWindow *parent, DpFileChosen *chosen);
