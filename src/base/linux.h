/* The calls that only Linux has. A port to another system replaces this one file. */
#pragma once

#include <glib.h>

/* The running program's file, or NULL. */
char *linux_program_path(void);

/* Makes the calling thread, and no other, give way to the rest. */
void linux_lower_thread_priority(void);

/* How many threads can compute at once, given the CPU affinity and the cgroups' quotas. */
guint linux_usable_processors(void);
/* The tightest CPU quota of this process's cgroups and their ancestors, v1 or v2, in processors;
 * infinite if there is none. /proc and the mounts are looked for under `root`. */
double linux_cgroup_cpu_quota(const char *root);

/* Takes or ends a lock (F_RDLCK, F_WRLCK or F_UNLCK) that lasts until `descriptor` is closed,
 * whatever other descriptors of the file are closed meanwhile. Does not wait. Sets errno when it
 * fails. */
gboolean linux_lock_range(int descriptor, int type, goffset offset, goffset length);
/* Whether anyone else has a lock on this byte, or may have. */
gboolean linux_is_locked(int descriptor, goffset offset);
