/* Holds a GtkPaned, and keeps its divider at a proportion of the room: the property "share". */
#pragma once

#include <adwaita.h>

#define DP_TYPE_SPLIT (dp_split_get_type())
G_DECLARE_FINAL_TYPE(DpSplit, dp_split, DP, SPLIT, AdwBin)
