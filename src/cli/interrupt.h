/* Defers SIGINT, SIGTERM and SIGHUP until a command has cleaned up. A later one acts at once. */
#pragma once

#include <glib.h>

/* Call before opening `output_path`. A stream leaves nothing to clean up, so it changes nothing. */
void interrupt_defer_for_output(const char *output_path);
gboolean interrupt_arrived(void);
/* Lets the signal, if one arrived, end the program, so that the shell sees why it ended. */
void interrupt_resume(void);
