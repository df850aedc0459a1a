/* Arithmetic on all lanes at once, over the vocabulary of one instruction set. Everything here is
 * exactly rounded or plain bit work, so that each lane gets the same bits from every set. */
#pragma once

#include KERNEL_ARCH

#include <string.h>

/* The kernel's loops have small constant bounds. Unrolled, they index registers, not arrays. */
#ifndef UNROLL
#define UNROLL _Pragma("GCC unroll 32")
#endif
/* With many lanes, the long loops stay rolled so that a step fits the instruction cache. */
#if defined(__AVX__) && !defined(PACKED)
#define REPEAT _Pragma("GCC unroll 1")
#else
#define REPEAT UNROLL
#endif
#define INLINE static inline __attribute__((always_inline))

enum {
    PART_LANES = LANES / PARTS
};

/* Subtracting zero is free, and spreads a scalar over the lanes. */
INLINE Doubles doubles_all(double value)
{
    return value - (Doubles){0};
}

INLINE double lane_get(const Doubles *vector, int lane)
{
    double value;
    memcpy(&value, (const char *)vector + lane * sizeof value, sizeof value);
    return value;
}

INLINE float lane_get_float(const Floats *vector, int lane)
{
    float value;
    memcpy(&value, (const char *)vector + lane * sizeof value, sizeof value);
    return value;
}

INLINE void lane_set(Doubles *vector, int lane, double value)
{
    memcpy((char *)vector + lane * sizeof value, &value, sizeof value);
}

typedef union {
    Doubles value;
    DoubleBits bits;
} Reinterpreted;

/* For a magnitude that is not negative, or by a rounding error only. */
INLINE Doubles with_sign_of(Doubles magnitude, Doubles sign)
{
    Reinterpreted word = {.value = magnitude};
    word.bits |= (Reinterpreted){.value = sign}.bits & 0x8000000000000000U;
    return word.value;
}

/* log₂ x for x > 0, too low by at most 0.09; −1023 for 0. A double's bits, read as a fixed-point
 * number, are just that. They become a double again as the mantissa of 4096. */
INLINE Doubles rough_log2(Doubles x)
{
    Reinterpreted word = {.value = x};
    word.bits = (word.bits >> 12) | 0x40B0000000000000U;
    return word.value - (4096 + 1023);
}

/* Adding this rounds to a whole number, and leaves that plus the exponent bias in the low bits. */
#define ROUNDER (0x1.8p52 + 1023)

INLINE Doubles nearest_whole(Doubles x)
{
    return (x + ROUNDER) - ROUNDER;
}

/* 2ⁿ exactly, for a whole n. */
INLINE Doubles whole_exp2(Doubles n)
{
    Reinterpreted word = {.value = n + ROUNDER};
    word.bits <<= 52;
    return word.value;
}

/* 2ˣ to 0.3%. */
INLINE Doubles rough_exp2(Doubles x)
{
    Doubles whole = nearest_whole(x);
    Doubles rest = x - whole;
    return whole_exp2(whole) * (1 + rest * (0.7036 + rest * 0.2426));
}
