/* The Taylor recurrence, written once and included for each precision. The includer defines
 *     REAL, SCALAR    Doubles and double, or Floats and float
 *     SERIES          the name of the struct to declare
 *     NAMED(x)        doubles_x or floats_x
 *
 * With unit rods u and w, and tensions P and Q in suitable units, the equations of motion are
 *
 *     u'' = α Q w − P u + g          |u| = 1          α = pull[UPPER] = m2 l2 / (M l1)
 *     w'' = β P u − Q w              |w| = 1          β = pull[LOWER] = l1 / l2
 *
 * At order k, write A and B for the convolutions (P u)ₖ and (Q w)ₖ less their unknown terms Pₖ u₀
 * and Qₖ w₀. With n = (k + 1)(k + 2) and c = u₀·w₀, keeping both lengths at order k + 2 needs
 *
 *         Pₖ − α c Qₖ = u₀·(α B − A) + n/2 Σ uⱼ·uₖ₊₂₋ⱼ          j = 1 … k + 1
 *     Qₖ − β c Pₖ     = w₀·(β A − B) + n/2 Σ wⱼ·wₖ₊₂₋ⱼ
 *
 * The matrix is the same at every order. Then uₖ₊₂ and wₖ₊₂ follow from the equations of motion. */

typedef struct {
    REAL pull[RODS];
    REAL inverse_diagonal, inverse_cross[RODS];
    REAL tension[ORDER - 1][RODS];
    REAL rod[ORDER + 1][RODS][AXES];
} SERIES;

/* The known parts of one rod's convolutions: A or B in `force`, half the sum in `stretch`.
 * Terms are taken in pairs from the middle outwards. Each coefficient is then loaded once for both
 * sums, and the newest, which the processor may still be computing, are needed last. */
INLINE void NAMED(convolve)(const SERIES *s, int k, int r, REAL force[AXES], REAL *stretch)
{
    REAL square[AXES];
    UNROLL
    for (int x = 0; x < AXES; x++) {
        force[x] = square[x] = (REAL){0};
        if (k % 2 == 0) {
            REAL middle = s->rod[k / 2 + 1][r][x];
            square[x] = 0.5F * middle * middle;
            if (k > 0)
                force[x] = s->tension[k / 2 - 1][r] * middle;
        }
    }

    UNROLL
    for (int j = (k + 1) / 2; j >= 1; j--) {
        UNROLL
        for (int x = 0; x < AXES; x++) {
            REAL early = s->rod[j][r][x];
            REAL late = s->rod[k + 2 - j][r][x];
            if (j >= 2)
                force[x] = NAMED(fma)(s->tension[j - 2][r], late, force[x]);
            force[x] = NAMED(fma)(s->tension[k - j][r], early, force[x]);
            square[x] = NAMED(fma)(early, late, square[x]);
        }
    }

    *stretch = square[0];
    UNROLL
    for (int x = 1; x < AXES; x++)
        *stretch += square[x];
}

INLINE REAL NAMED(acceleration)(const SERIES *s, REAL force[RODS][AXES], const REAL *gravity, int r,
                                int x)
{
    REAL sum = NAMED(fma)(s->pull[r], force[RODS - 1 - r][x], -force[r][x]);
    if (gravity && r == UPPER && x == DOWN)
        sum += *gravity;
    return sum;
}

/* Adds the tensions of order k and the rods of order k + 2. `gravity` is NULL above order 0. */
INLINE void NAMED(extend)(SERIES *s, int k, const REAL *gravity)
{
    const SCALAR n = (SCALAR)((k + 1) * (k + 2));
    REAL force[RODS][AXES];
    REAL demand[RODS];

    UNROLL
    for (int r = 0; r < RODS; r++)
        NAMED(convolve)(s, k, r, force[r], &demand[r]);

    UNROLL
    for (int r = 0; r < RODS; r++) {
        demand[r] *= n;
        UNROLL
        for (int x = 0; x < AXES; x++)
            demand[r] = NAMED(fma)(s->rod[0][r][x], NAMED(acceleration)(s, force, gravity, r, x),
                                   demand[r]);
    }

    UNROLL
    for (int r = 0; r < RODS; r++) {
        REAL tension =
            NAMED(fma)(s->inverse_cross[r], demand[RODS - 1 - r], s->inverse_diagonal * demand[r]);
        s->tension[k][r] = tension;
        UNROLL
        for (int x = 0; x < AXES; x++)
            force[r][x] = NAMED(fma)(tension, s->rod[0][r][x], force[r][x]);
    }

    UNROLL
    for (int r = 0; r < RODS; r++) {
        UNROLL
        for (int x = 0; x < AXES; x++)
            s->rod[k + 2][r][x] = NAMED(acceleration)(s, force, gravity, r, x) * (1 / n);
    }

    /* Without this the compiler keeps coefficients in registers, and then has to spill them. */
    __asm__ volatile("" : : "r"(s) : "memory");
}

/* The largest component at order k. */
INLINE REAL NAMED(size)(const SERIES *s, int k)
{
    REAL size = NAMED(abs)(s->rod[k][0][0]);
    UNROLL
    for (int i = 1; i < RODS * AXES; i++)
        size = NAMED(max)(size, NAMED(abs)(s->rod[k][i / AXES][i % AXES]));
    return size;
}

/* Horner's scheme for the rods and their derivatives, from order `from` down to `to`. */
INLINE void NAMED(horner)(const SERIES *s, int from, int to, REAL at, REAL value[RODS][AXES],
                          REAL slope[RODS][AXES])
{
    UNROLL
    for (int k = from; k >= to; k--) {
        UNROLL
        for (int i = 0; i < RODS * AXES; i++) {
            int r = i / AXES;
            int x = i % AXES;
            slope[r][x] = NAMED(fma)(slope[r][x], at, value[r][x]);
            value[r][x] = NAMED(fma)(value[r][x], at, s->rod[k][r][x]);
        }
    }
}

#undef REAL
#undef SCALAR
#undef SERIES
#undef NAMED
