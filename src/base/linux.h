/* The calls that only Linux has. A port to another system replaces this one file. */
#pragma once

#include <glib.h>

/* The running program's file, or NULL. */
char *linux_program_path(void);

/* Makes the calling thread, and no other, give way to the rest. */
void linux_lower_thread_priority(void);

/* Locks one byte until `descriptor` is closed, whatever other descriptors of the file are closed
 * meanwhile. Does not wait. Sets errno when it fails. */
gboolean linux_lock_byte(int descriptor, goffset offset);
