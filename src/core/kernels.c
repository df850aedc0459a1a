#include "kernels.h"
#include "refuse.h"

#include <stdlib.h>
#include <string.h>

Kernel kernel_scalar_exact, kernel_scalar_draft;

static bool always(void)
{
    return true;
}

#ifdef __x86_64__
Kernel kernel_packed_exact, kernel_packed_draft;
Kernel kernel_avx2_exact, kernel_avx2_draft;
Kernel kernel_avx512_exact, kernel_avx512_draft;

static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void)
{
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
}
#endif

/* Widest first. */
static const InstructionSet SETS[] = {
#ifdef __x86_64__
    {"avx512", 16, has_avx512, .exact = {kernel_avx512_exact, kernel_packed_exact},
     .draft = {kernel_avx512_draft, kernel_packed_draft}},
    {"avx2", 8, has_avx2, .exact = {kernel_avx2_exact, kernel_packed_exact},
     .draft = {kernel_avx2_draft, kernel_packed_draft}},
#endif
    {"scalar", 1, always, .exact = {kernel_scalar_exact, kernel_scalar_exact},
     .draft = {kernel_scalar_draft, kernel_scalar_draft}},
};

static const char *requested_name(void)
{
    const char *name = getenv("PENDULUM_KERNEL");
    return name && *name ? name : NULL;
}

/* The first set that runs here and has this name, or any name if it is NULL. */
static const InstructionSet *find_supported(const char *name)
{
    for (size_t i = 0; i < sizeof SETS / sizeof *SETS; i++) {
        if (SETS[i].is_supported() && (!name || strcmp(name, SETS[i].name) == 0))
            return &SETS[i];
    }
    return NULL;
}

const InstructionSet *kernels_select(void)
{
    const InstructionSet *set = find_supported(requested_name());
    return set ? set : find_supported(NULL);
}

const char *pendulum_kernel_name(void)
{
    return kernels_select()->name;
}

size_t pendulum_kernel_lanes(void)
{
    return kernels_select()->lanes;
}

bool pendulum_kernel_check(PendulumError *error)
{
    return find_supported(requested_name()) ||
           refuse(error,
                  "PENDULUM_KERNEL is \"%.40s\", which this processor cannot run: the kernels are "
                  "scalar, avx2 and avx512, and the widest one here is %s",
                  requested_name(), find_supported(NULL)->name);
}
