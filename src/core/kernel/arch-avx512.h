/* Sixteen lanes in 512-bit registers. The vocabulary is explained in arch-scalar.h. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

enum {
    LANES = 16,
    PARTS = 2
};
typedef __m512d Doubles;
typedef __m512 Floats;
typedef uint64_t DoubleBits __attribute__((vector_size(64)));

#define doubles_fma _mm512_fmadd_pd
#define floats_fma _mm512_fmadd_ps

#define doubles_max _mm512_max_pd
#define doubles_min _mm512_min_pd
#define floats_max _mm512_max_ps

#define doubles_abs _mm512_abs_pd
#define floats_abs _mm512_abs_ps

#define doubles_less(a, b) ((unsigned)_mm512_cmp_pd_mask(a, b, _CMP_LT_OQ))

#define floats_from_parts(first, last) \
    _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(first)), _mm512_cvtpd_ps(last), 1)
#define floats_part(floats, part) \
    _mm512_cvtps_pd((part) ? _mm512_extractf32x8_ps(floats, 1) : _mm512_castps512_ps256(floats))
