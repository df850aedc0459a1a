/* A button that enlarges the pane it is in, by hiding the other side of every GtkPaned around it.
 */
#pragma once

#include <gtk/gtk.h>

#define DP_TYPE_ENLARGE_BUTTON (dp_enlarge_button_get_type())
G_DECLARE_FINAL_TYPE(DpEnlargeButton, dp_enlarge_button, DP, ENLARGE_BUTTON, GtkButton)

/* Shows the other panes again, if this button has hidden them. */
void dp_enlarge_button_restore(DpEnlargeButton *self);
