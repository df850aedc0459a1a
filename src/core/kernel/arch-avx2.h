/* Eight lanes in 256-bit registers. The vocabulary is explained in arch-scalar.h. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

enum {
    LANES = 8,
    PARTS = 2
};
typedef __m256d Doubles;
typedef __m256 Floats;
typedef uint64_t DoubleBits __attribute__((vector_size(32)));

#define doubles_fma _mm256_fmadd_pd
#define floats_fma _mm256_fmadd_ps

#define doubles_max _mm256_max_pd
#define doubles_min _mm256_min_pd
#define floats_max _mm256_max_ps

#define doubles_abs(a) _mm256_andnot_pd(_mm256_set1_pd(-0.0), a)
#define floats_abs(a) _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a)

#define doubles_less(a, b) ((unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ)))

#define floats_from_parts(first, last) \
    _mm256_set_m128(_mm256_cvtpd_ps(last), _mm256_cvtpd_ps(first))
#define floats_part(floats, part) \
    _mm256_cvtps_pd((part) ? _mm256_extractf128_ps(floats, 1) : _mm256_castps256_ps128(floats))
