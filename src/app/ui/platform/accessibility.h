/* Corrects what GTK 4.8's own controls report to a screen reader, in every window of the program.
 */
#pragma once

#include <gtk/gtk.h>

/* Call it once, before the first window is shown. */
void dp_accessibility_install(void);
/* Names a list's row by its first label. That happens by itself when the row is mapped. */
void dp_accessibility_name_item(GtkWidget *item);
