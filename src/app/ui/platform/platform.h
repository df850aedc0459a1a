/* What depends on how the program is installed and on the display that it runs on. */
#pragma once

#include <gtk/gtk.h>

/* Works from the build folder too. */
GSettings *dp_platform_open_settings(void);
/* The defaults, in memory only. */
GSettings *dp_platform_open_scratch_settings(void);

/* Call before the first window is shown. */
void dp_platform_choose_renderer(GdkDisplay *display);
/* Without a compositor, each window from now on gets the style class "opaque". */
void dp_platform_mark_opaque_windows(void);

/* Only X11 lets a program know and choose where its window is. The window must be realized. */
gboolean dp_platform_get_position(GtkWindow *window, int *x, int *y);
void dp_platform_set_position(GtkWindow *window, int x, int y);
