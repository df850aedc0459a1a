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
    GtkWindow *parent;            /* NULL if the owner is a widget in that window */
} DpFileRequest;

typedef void DpFileChosen(gpointer owner, const char *path);

/* Calls chosen(owner, path), unless the user cancels or the owner, an object, goes first. A name to
 * save under gets the extension if it has none. */
void dp_file_dialog_show(gpointer owner, const DpFileRequest *request, DpFileChosen *chosen);
