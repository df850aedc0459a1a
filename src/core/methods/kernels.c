#include "core/methods/kernels.h"
#include "core/methods/scheduling.h"
#include "core/model/error.h"

#include <stdlib.h>
#include <string.h>

#define KERNEL_PAIR(pair, name, lanes)                   \
    Kernel kernel_##name##_exact, kernel_##name##_draft; \
    static const KernelPair pair = {lanes, kernel_##name##_exact, kernel_##name##_draft}

KERNEL_PAIR(SCALAR, scalar, 1);
KERNEL_PAIR(SCALAR_TANGENT, scalar_tangent, 1);

static bool always(void)
{
    return true;
}

#ifdef __x86_64__
KERNEL_PAIR(PACKED, packed, 1);
KERNEL_PAIR(PACKED_TANGENT, packed_tangent, 1);
KERNEL_PAIR(HALF, half, 4);
KERNEL_PAIR(AVX2, avx2, 8);
KERNEL_PAIR(AVX2_TANGENT, avx2_tangent, 8);
KERNEL_PAIR(AVX512, avx512, 16);

static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void)
{
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
}
#elif defined(__aarch64__)
KERNEL_PAIR(NEON, neon, 2);
KERNEL_PAIR(NEON_TANGENT, neon_tangent, 2);
#endif

/* Widest first. */
static const InstructionSet SETS[] = {
#ifdef __x86_64__
    {"avx512", has_avx512, {{&AVX512, &AVX2, &HALF, &PACKED}, {&AVX2_TANGENT, &PACKED_TANGENT}}},
    {"avx2", has_avx2, {{&AVX2, &HALF, &PACKED}, {&AVX2_TANGENT, &PACKED_TANGENT}}},
#elif defined(__aarch64__)
    {"neon", always, {{&NEON, &SCALAR}, {&NEON_TANGENT, &SCALAR_TANGENT}}},
#endif
    {"scalar", always, {{&SCALAR}, {&SCALAR_TANGENT}}},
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

size_t kernel_lanes(void)
{
    return kernels_select()->widths[FAMILY_PLAIN][0]->lanes;
}

bool kernel_check(PendulumError *error)
{
    return find_supported(requested_name()) ||
           set_error(
               error,
               "PENDULUM_KERNEL is \"%.40s\", which this processor cannot run: the kernels are "
               "scalar, avx2, avx512 and neon, and the widest one here is %s",
               requested_name(), find_supported(NULL)->name);
}
