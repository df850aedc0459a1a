/* Two lanes in AArch64's 128-bit registers. The vocabulary is explained in arch-scalar.h. */
#pragma once

#include <arm_neon.h>
#include <stdint.h>

enum {
    LANES = 2,
    PARTS = 1
};
typedef float64x2_t Doubles;
typedef float32x2_t Floats;
typedef uint64x2_t DoubleBits;

#define doubles_fma(a, b, c) vfmaq_f64(c, a, b)
#define floats_fma(a, b, c) vfma_f32(c, a, b)

/* NEON's own maximum and minimum treat NaN and the sign of zero in another way. */
#define doubles_max(a, b) vbslq_f64(vcgtq_f64(a, b), a, b)
#define doubles_min(a, b) vbslq_f64(vcltq_f64(a, b), a, b)
#define floats_max(a, b) vbsl_f32(vcgt_f32(a, b), a, b)

#define doubles_abs vabsq_f64
#define floats_abs vabs_f32

#define doubles_less(a, b) ((unsigned)vaddvq_u64(vcltq_f64(a, b) & (DoubleBits){1, 2}))

#define floats_from_parts(first, last) vcvt_f32_f64(first)
#define floats_part(floats, part) vcvt_f64_f32(floats)
