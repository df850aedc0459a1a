#include "base/linux.h"

#include <fcntl.h>
#include <sys/resource.h>

enum {
    NICENESS = 7
};

char *linux_program_path(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

/* POSIX has one niceness for the whole process, but Linux keeps one for each thread. */
void linux_lower_thread_priority(void)
{
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}

gboolean linux_lock_byte(int descriptor, goffset offset)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = offset, .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}
