/* The one passing message of a window. Any widget inside an AdwToastOverlay can set it. */
#pragma once

#include <gtk/gtk.h>

/* Takes the place of the last message, so that none waits in a queue until it is out of date. */
void dp_toast_show(GtkWidget *widget, const char *message, gboolean undoable);
void dp_toast_withdraw(GtkWidget *widget);
gboolean dp_toast_offers_undo(GtkWidget *widget);
