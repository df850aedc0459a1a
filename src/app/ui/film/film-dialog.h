/* Export Film: the choice of a film, its preview, and its progress. */
#pragma once

#include "app/ui/export/scope.h"

/* Adds the window's action "export-film". */
void dp_film_dialog_add_action(const DpExportScope *scope);
