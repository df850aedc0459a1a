/* Imports files into the document, off the main loop, as one step that can be undone. What the
 * document has already is not added twice. The user is notified of what came in, and failures go to
 * the autosave's notice. */
#pragma once

#include "app/state/atlas/autosave.h"

typedef struct DpImporter DpImporter;

DpImporter *dp_importer_new(DpSelection *selection, DpAutosave *autosave, DpNotifier *notifier);
/* Drops the imports that have not finished. */
void dp_importer_free(DpImporter *importer);

/* Starts get the current model and integrator. Imports take turns. */
void dp_importer_add(DpImporter *importer, const char *const *paths);
/* The same for files of which the user has not said that they hold starts. */
void dp_importer_add_dropped(DpImporter *importer, const char *const *paths);

/* Without this, a measurement is an error like any other table that holds no starts. */
typedef void DpOpenMeasurement(gpointer owner, const char *path);
void dp_importer_pass_measurements(DpImporter *importer, DpOpenMeasurement *open, gpointer owner);
