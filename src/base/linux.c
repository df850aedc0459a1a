#include "base/linux.h"

#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    NICENESS = 7,
    MAX_PROCESSORS = 8192, /* that a kernel can be built for */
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

gboolean linux_lock_range(int descriptor, int type, goffset offset, goffset length)
{
    struct flock lock = {.l_type = (short)type, .l_start = offset, .l_len = length};
    return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}

gboolean linux_is_locked(int descriptor, goffset offset)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = offset, .l_len = 1};
    return fcntl(descriptor, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

/* Processors */

/* Empty if the file cannot be read. */
static char *read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static gboolean lists_cpu(const char *controllers)
{
    g_auto(GStrv) names = g_strsplit(controllers, ",", -1);
    return g_strv_contains((const char *const *)names, "cpu");
}

/* Each line is ID:CONTROLLERS:PATH, and that of v2 names no controllers. */
static char *find_own_cgroup(const char *root, gboolean v2)
{
    g_autofree char *text = read_text(root, "proc/self/cgroup");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) == 3 && (v2 ? !*fields[1] : lists_cpu(fields[1])))
            return g_strdup(fields[2]);
    }
    return NULL;
}

/* "No quota" is max in v2, and -1 in v1. */
static double read_quota(const char *folder, gboolean v2)
{
    g_autofree char *first = read_text(folder, v2 ? "cpu.max" : "cpu.cfs_quota_us");
    g_autofree char *second = v2 ? NULL : read_text(folder, "cpu.cfs_period_us");
    char *rest;
    double quota = g_ascii_strtod(first, &rest), period = g_ascii_strtod(v2 ? rest : second, NULL);
    return quota > 0 && period > 0 ? quota / period : INFINITY;
}

/* A line of mountinfo is: ID PARENT DEVICE ROOT MOUNT-POINT … - TYPE SOURCE OPTIONS. In a
 * container, ROOT is a cgroup below the top, and only that part of the tree shows. */
static double quota_under_mount(const char *root, const char *line)
{
    const char *dash = strstr(line, " - cgroup");
    if (!dash)
        return INFINITY;
    g_auto(GStrv) mount = g_strsplit(line, " ", 6);
    g_auto(GStrv) system = g_strsplit(dash + strlen(" - "), " ", -1);
    gboolean v2 = g_str_equal(system[0], "cgroup2");
    if (g_strv_length(mount) < 6 || g_strv_length(system) < 3 || !(v2 || lists_cpu(system[2])))
        return INFINITY;

    g_autofree char *top = g_strcompress(mount[3]), *mount_point = g_strcompress(mount[4]);
    g_autofree char *own = find_own_cgroup(root, v2);
    size_t hidden = g_str_equal(top, "/") ? 0 : strlen(top);
    if (!own || strncmp(own, top, hidden) != 0 || (own[hidden] && own[hidden] != '/') ||
        g_str_has_prefix(own, "/.."))
        return INFINITY;

    double quota = INFINITY;
    for (char *end = own + strlen(own); end; end = strrchr(own + hidden, '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(root, mount_point, own + hidden, NULL);
        quota = fmin(quota, read_quota(folder, v2));
    }
    return quota;
}

double linux_cgroup_cpu_quota(const char *root)
{
    g_autofree char *text = read_text(root, "proc/self/mountinfo");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    double quota = INFINITY;
    for (char **line = lines; *line; line++)
        quota = fmin(quota, quota_under_mount(root, *line));
    return quota;
}

guint linux_usable_processors(void)
{
    static gsize usable;
    if (g_once_init_enter(&usable)) {
        cpu_set_t allowed[MAX_PROCESSORS / CPU_SETSIZE];
        guint count = sched_getaffinity(getpid(), sizeof allowed, allowed) == 0
                          ? CPU_COUNT_S(sizeof allowed, allowed)
                          : g_get_num_processors();
        g_once_init_leave(&usable, (gsize)fmin(count, ceil(linux_cgroup_cpu_quota("/"))));
    }
    return usable;
}
