/* Four doubles in a 256-bit register, and four floats in a 128-bit one. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

typedef __m256d Doubles;
typedef __m128 Floats;
typedef uint64_t DoubleBits __attribute__((vector_size(32)));

#define doubles_fma _mm256_fmadd_pd
#define floats_fma _mm_fmadd_ps

#define doubles_max _mm256_max_pd
#define doubles_min _mm256_min_pd
#define floats_max _mm_max_ps

#define doubles_abs(a) _mm256_andnot_pd(_mm256_set1_pd(-0.0), a)
#define floats_abs(a) _mm_andnot_ps(_mm_set1_ps(-0.0F), a)

#define doubles_less(a, b) ((unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ)))

#define floats_from_parts(first, last) _mm256_cvtpd_ps(first)
#define floats_part(floats, part) _mm256_cvtps_pd(floats)
