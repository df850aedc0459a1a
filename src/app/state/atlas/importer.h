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
