/* Brings in Foerster's files, folders of them and starts files. They are read on a thread, and
 * added as one step that can be undone. What the document has already is not added twice. */
#pragma once

#include "app/state/atlas/autosave.h"

/* Tells the user what came in. Failures also go to the autosave's notice, if there is a autosave.
 */
void dp_import(DpSelection *selection, DpAutosave *autosave, DpNotifier *notifier,
               const char *const *paths);

/* The points that its import skipped. */
size_t dp_import_count_damaged(DpTrajectory *trajectory);
