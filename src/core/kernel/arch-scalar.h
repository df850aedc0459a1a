/* One lane in plain C. This file also explains the vocabulary that every arch-*.h provides. */
#pragma once

#include <math.h>
#include <stdint.h>

/* A Floats holds all the lanes. A register takes half as many doubles, so they come in PARTS. */
enum {
    LANES = 1,
    PARTS = 1
};
typedef double Doubles;
typedef float Floats;
typedef uint64_t DoubleBits;

/* a·b + c, rounded once. */
#define doubles_fma fma
#define floats_fma fmaf

/* Where those are calls into the C library, unrolling gains nothing. */
#ifndef FP_FAST_FMA
#define UNROLL
#endif

/* These give b if either is NaN. */
#define doubles_max(a, b) ((a) > (b) ? (a) : (b))
#define doubles_min(a, b) ((a) < (b) ? (a) : (b))
#define floats_max(a, b) ((a) > (b) ? (a) : (b))

#define doubles_abs fabs
#define floats_abs fabsf

/* One bit for each lane in which a < b. */
#define doubles_less(a, b) ((unsigned)((a) < (b)))

/* The first and the last part make a Floats. */
#define floats_from_parts(first, last) ((float)(first))
#define floats_part(floats, part) ((double)(floats))
