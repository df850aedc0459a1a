#include "base/linux.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sched.h>

#define MOUNTS "proc/self/mountinfo", "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
#define V2 "30 20 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1(top)                                        \
    "31 20 0:27 / /set rw - cgroup cgroup rw,cpuset\n" \
    "32 20 0:28 " top " /c\\040pu rw - cgroup cgroup rw,cpu,cpuacct\n"
#define OWN "proc/self/cgroup"
#define V1_QUOTA(folder, quota) \
    folder "/cpu.cfs_quota_us", quota "\n", folder "/cpu.cfs_period_us", "100000\n"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the texts are joined from lines */
static const struct {
    double quota;
    const char *files[16]; /* names and contents, in turn */
} MACHINES[] = {
    {INFINITY, {NULL}},
    {INFINITY, {MOUNTS V2, OWN, "0::/a\n", "cg/a/cpu.max", "max 100000\n"}},
    {1.5, {MOUNTS V2, OWN, "0::/\n", "cg/cpu.max", "150000 100000\n"}},
    {2,
     {MOUNTS V2, OWN, "0::/a/b:c/d\n", "cg/a/cpu.max", "100000 50000\n", "cg/a/b:c/cpu.max",
      "800000 100000\n", "cg/other/cpu.max", "1000 100000\n"}},
    {INFINITY, {MOUNTS V2, OWN, "0::/../outside\n", "cg/cpu.max", "100000 100000\n"}},
    {INFINITY, {MOUNTS V2 " - cgroup\n", OWN, "junk\n0::/\n", "cg/cpu.max", "5 0\n"}},
    {INFINITY, {MOUNTS V1("/"), OWN, "3:cpu,cpuacct:/\n", V1_QUOTA("c pu", "-1")}},
    {3,
     {MOUNTS V2 V1("/"), OWN, "4:cpuset:/x\n3:cpu,cpuacct:/job\n0::/\n",
      V1_QUOTA("c pu/job", "300000"), V1_QUOTA("c pu/x", "100000")}},
    {0.5, {MOUNTS V1("/box/1"), OWN, "3:cpu,cpuacct:/box/1\n", V1_QUOTA("c pu", "50000")}},
    {INFINITY, {MOUNTS V1("/box/1"), OWN, "3:cpu,cpuacct:/box/12\n", V1_QUOTA("c pu", "50000")}},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void test_quotas(void)
{
    g_autofree char *scratch = g_dir_make_tmp(NULL, NULL);
    g_assert_nonnull(scratch);
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        g_autofree char *root = g_strdup_printf("%s/%zu", scratch, i);
        for (const char *const *file = MACHINES[i].files; *file; file += 2) {
            g_autofree char *path = g_build_filename(root, file[0], NULL);
            g_autofree char *folder = g_path_get_dirname(path);
            g_mkdir_with_parents(folder, 0700);
            g_assert_true(g_file_set_contents(path, file[1], -1, NULL));
        }
        g_test_message("machine %zu", i);
        g_assert_cmpfloat(linux_cgroup_cpu_quota(root), ==, MACHINES[i].quota);
    }
    g_spawn_sync(NULL, (char *[]){"rm", "-r", scratch, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                 NULL, NULL, NULL, NULL);
}

static void test_affinity(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    g_assert_no_errno(sched_setaffinity(0, sizeof one, &one));
    g_assert_cmpuint(linux_usable_processors(), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/linux/quotas", test_quotas);
    g_test_add_func("/linux/affinity", test_affinity);
    return g_test_run();
}
