/* One lane, whose four components share a 256-bit register: a lone trajectory needs a quarter of
 * the instructions that way. The vocabulary is explained in arch-scalar.h and components.h. */
#pragma once

#include "core/kernel/four-wide.h"

#define PACKED 1

enum {
    LANES = 1,
    PARTS = 1
};

#define doubles_swap_rods(a) _mm256_permute_pd(a, 0x5)
#define floats_swap_rods(a) _mm_permute_ps(a, 0xB1)

#define doubles_spread_axis(a, x) \
    ((x) ? _mm256_permute2f128_pd(a, a, 0x11) : _mm256_permute2f128_pd(a, a, 0x00))
#define floats_spread_axis(a, x) ((x) ? _mm_movehl_ps(a, a) : _mm_movelh_ps(a, a))
