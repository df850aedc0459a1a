/* Puts off Ctrl-C and its kin until a command has tidied up. A later one acts at once. */
#pragma once

#include <glib.h>

/* Call before opening `output_path`. A stream leaves nothing to tidy, so it changes nothing. */
void interrupt_defer_for_output(const char *output_path);
gboolean interrupt_arrived(void);
/* Fails once a signal has arrived. */
gboolean interrupt_check(GError **error);
/* Lets the signal, if one arrived, end the program, so that the shell sees why it ended. */
void interrupt_resume(void);
