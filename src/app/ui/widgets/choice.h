/* One of a few, as a row of linked buttons: the properties "labels" and "selected".
 * A drop-down inside a popover would leave GTK 4.8 unable to close the popover. */
#pragma once

#include <gtk/gtk.h>

#define DP_TYPE_CHOICE (dp_choice_get_type())
G_DECLARE_FINAL_TYPE(DpChoice, dp_choice, DP, CHOICE, GtkBox)

guint dp_choice_get_selected(DpChoice *self);
void dp_choice_set_selected(DpChoice *self, guint index);
void dp_choice_hide(DpChoice *self, guint index);
