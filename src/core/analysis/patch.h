/* A polynomial that stands in for a smooth map on the square from −1 to 1. */
#pragma once

#include "core/analysis/chart.h"

enum {
    PATCH_DEGREE = 11, /* in both variables together; odd */
    PATCH_NODES = (PATCH_DEGREE + 1) * (PATCH_DEGREE + 2) / 2,
    PATCH_CHECKS = 8,
    PATCH_SAMPLES = PATCH_CHECKS + PATCH_NODES,
    PATCH_COLUMNS = (PATCH_DEGREE + 1) / 2,
};

/* The coefficients of uⁱ vʲ in x and in y, then those of uⁱ vʲ⁺¹. */
typedef double PatchTerm __attribute__((vector_size(32), aligned(16)));

typedef struct {
    PatchTerm terms[PATCH_COLUMNS * (PATCH_COLUMNS + 1)]; /* in the order of their use */
} Patch;

/* Where patch_fit() needs the map. The first PATCH_CHECKS are spread over the square, and only test
 * the polynomial that the others make. */
void patch_list_samples(Offset samples[PATCH_SAMPLES]);
/* Returns an estimate of the largest error. */
double patch_fit(Patch *patch, const Offset images[PATCH_SAMPLES]);

#define PATCH_UNROLL _Pragma("GCC unroll 16")

/* The image of a point. `tangent`, unless NULL, is multiplied by the Jacobian there. Nothing is
 * fused, so vectors of any width give the same bits. */
static inline __attribute__((always_inline)) Offset patch_apply(const Patch *patch, Offset at,
                                                                Offset *tangent)
{
    const PatchTerm *term = patch->terms;
    const double u = at.x, v = at.y, square = v * v;

    /* Horner's rule in u, for all the columns side by side. Column c has the powers 2c and 2c + 1
     * of v. */
    PatchTerm values[PATCH_COLUMNS], slopes[PATCH_COLUMNS];
    PATCH_UNROLL
    for (int i = PATCH_DEGREE - 1; i >= 0; i--) {
        PATCH_UNROLL
        for (int c = 0; i + 2 * c < PATCH_DEGREE; c++) {
            bool is_first = i + 2 * c == PATCH_DEGREE - 1;
            slopes[c] = is_first ? *term++ : slopes[c] * u + values[c];
            values[c] = (is_first ? slopes[c] : values[c]) * u + *term++;
        }
    }

    PatchTerm sum = values[0], by_u = slopes[0], by_square = {0};
    double power = 1;
    PATCH_UNROLL
    for (int c = 1; c < PATCH_COLUMNS; c++) {
        by_square += values[c] * (c * power);
        power *= square;
        sum += values[c] * power;
        by_u += slopes[c] * power;
    }
    if (tangent) {
        double dv = tangent->y;
        PatchTerm change = by_u * tangent->x + by_square * (2 * v * dv);
        *tangent = (Offset){change[0] + v * change[2] + dv * sum[2],
                            change[1] + v * change[3] + dv * sum[3]};
    }
    return (Offset){sum[0] + v * sum[2], sum[1] + v * sum[3]};
}
