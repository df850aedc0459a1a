/* A dot of one colour. */
#pragma once

#include "base/color.h"

#include <gtk/gtk.h>

#define DP_TYPE_SWATCH (dp_swatch_get_type())
G_DECLARE_FINAL_TYPE(DpSwatch, dp_swatch, DP, SWATCH, GtkWidget)

void dp_swatch_set_color(DpSwatch *self, Color color);
