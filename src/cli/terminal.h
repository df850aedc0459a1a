/* Standard error: messages, and a progress bar if it is a terminal. */
#pragma once

#include <glib.h>

void terminal_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Warns that an energy error is past UNRELIABLE_ENERGY_ERROR. */
void terminal_warn_unreliable(const char *subject, double energy_error);

/* Starts the clock of a progress bar, which stays hidden if the results go to a terminal too. */
void terminal_begin_progress(const char *output_path);
/* From 0 to 1. Cheap enough to call often, and draws nothing for quick work. */
void terminal_show_progress(double fraction);
void terminal_clear_progress(void);
