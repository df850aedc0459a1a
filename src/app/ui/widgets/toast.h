/* The one passing message of a window. It works around a fault of libadwaita 1.2, which crashes
 * when an AdwToast is dismissed while it slides in. */
#pragma once

#include <gtk/gtk.h>

#define DP_TYPE_TOAST (dp_toast_get_type())
G_DECLARE_FINAL_TYPE(DpToast, dp_toast, DP, TOAST, GtkBox)

/* Plain text. It takes the place of the last message, so that none waits until it is stale. */
void dp_toast_show(DpToast *self, const char *message, gboolean undoable);
void dp_toast_hide(DpToast *self);
gboolean dp_toast_offers_undo(DpToast *self);
