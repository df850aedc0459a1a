/* Asks for a file. GTK's ways of doing so change between versions, so only this file knows one. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    DP_FILE_OPEN,
    DP_FILE_SAVE,
    DP_FILE_FOLDER
} DpFileMode;

typedef struct {
    DpFileMode mode;
    const char *title;
    const char *name;             /* suggested for saving */
    const char *kind, *extension; /* such as "Atlases" and "atlas"; NULL shows every file */
} DpFileRequest;

typedef void DpFileChosen(gpointer widget, const char *path);

/* Calls chosen(widget, path), unless the user cancels or the widget goes first. A name to save
 * under gets the extension if it has none. */
void dp_file_dialog_show(gpointer widget, const DpFileRequest *request, DpFileChosen *chosen);
