/* Says what is wrong with the atlas, for as long as it is. */
#pragma once

#include "app/state/atlas/autosave.h"

#include <adwaita.h>

GtkWidget *dp_atlas_banner_new(DpAutosave *autosave);
