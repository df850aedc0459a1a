/* The maps that hold something, as thumbnails by energy. For a popover. */
#pragma once

#include "app/state/atlas/autosave.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_list_new(DpSelection *selection, GSettings *settings, DpAutosave *autosave);
