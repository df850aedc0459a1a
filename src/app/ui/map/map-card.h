/* One map in the list of maps: its thumbnail, its energy and what it holds. */
#pragma once

#include "app/state/atlas/autosave.h"

#include <gtk/gtk.h>

#define DP_TYPE_MAP_CARD (dp_map_card_get_type())
G_DECLARE_FINAL_TYPE(DpMapCard, dp_map_card, DP, MAP_CARD, GtkBox)

GtkWidget *dp_map_card_new(DpMap *map, DpSelection *selection, GSettings *settings,
                           DpAutosave *autosave);
