/* The Taylor recurrence, written once and included for each precision. The includer defines
 *     REAL, SCALAR    Doubles and double, or Floats and float
 *     SERIES          the name of the struct to declare
 *     NAMED(x)        doubles_x or floats_x
 *
 * With unit rods u and w, and tensions P and Q in suitable units, the equations of motion are
 *
 *     u'' = α Q w − P u + g1         |u| = 1          α = pull[UPPER] = C / A
 *     w'' = β P u − Q w + g2         |w| = 1          β = pull[LOWER] = C / B
 *
 * Both gravities point down, and point masses have g2 = 0.
 *
 * At order k, write U and V for the convolutions (P u)ₖ and (Q w)ₖ less their unknown terms Pₖ u₀
 * and Qₖ w₀. With n = (k + 1)(k + 2) and c = u₀·w₀, keeping both lengths at order k + 2 needs
 *
 *         Pₖ − α c Qₖ = u₀·(α V − U) + n/2 Σ uⱼ·uₖ₊₂₋ⱼ          j = 1 … k + 1
 *     Qₖ − β c Pₖ     = w₀·(β U − V) + n/2 Σ wⱼ·wₖ₊₂₋ⱼ
 *
 * The matrix is the same at every order. Then uₖ₊₂ and wₖ₊₂ follow from the equations of motion.
 *
 * A tangent is a second series, the derivative of the first along some displacement. Its
 * convolutions follow from the product rule, and its unknown terms meet the same matrix.
 *
 * Friction pushes across the rods as the tensions do along them: P u becomes P u + D u⊥, and Q w
 * likewise. The drags D are linear in the angular velocities, such as ω1 = u'·u⊥. At order k those
 * need the rods up to order k + 1 only, so they join the known terms. */

typedef struct {
    REAL pull[ROD_SLOTS];
    REAL inverse_diagonal, inverse_cross[ROD_SLOTS];
    REAL tension[ORDER - 1][ROD_SLOTS];
    REAL rod[ORDER + 1][ROD_SLOTS][AXIS_SLOTS];
#if KERNEL_FRICTION
    /* The drag on rod r is pivot_drag[r] ω + joint_drag[r] (ω − the other rod's ω). */
    REAL pivot_drag[RODS], joint_drag[RODS];
    REAL omega[ORDER - 1][RODS], drag[ORDER - 1][RODS];
#endif
} SERIES;

/* Keeps a coefficient in a register. The compiler would load it again for each use, and a step has
 * more loads than anything else. */
INLINE REAL NAMED(held)(REAL value)
{
#ifdef __AVX__
    if (!PACKED)
        __asm__("" : "+v"(value));
#endif
    return value;
}

INLINE REAL NAMED(axis)(const REAL rod[AXIS_SLOTS], int x)
{
    return NAMED(spread_axis)(rod[x % AXIS_SLOTS], x);
}

INLINE REAL NAMED(sum_axes)(const REAL rod[AXIS_SLOTS])
{
    REAL sum = NAMED(axis)(rod, 0);
    UNROLL
    for (int x = 1; x < AXES; x++)
        sum += NAMED(axis)(rod, x);
    return sum;
}

/* The known parts of one rod's convolutions: U or V in `force`, half the sum in `stretch`.
 * Terms are taken in pairs from the middle outwards. Each coefficient is then loaded once for both
 * sums, and the newest, which the processor may still be computing, are needed last. */
INLINE void NAMED(convolve)(const SERIES *s, int k, int r, REAL force[AXIS_SLOTS], REAL *stretch)
{
    REAL square[AXIS_SLOTS];
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++) {
        force[x] = square[x] = (REAL){0};
        if (k % 2 == 0) {
            REAL middle = NAMED(held)(s->rod[k / 2 + 1][r][x]);
            square[x] = 0.5F * middle * middle;
            if (k > 0)
                force[x] = s->tension[k / 2 - 1][r] * middle;
        }
    }

    UNROLL
    for (int j = (ORDER - 1) / 2; j >= 1; j--) {
        if (j > (k + 1) / 2)
            continue;
        REAL early_tension = j >= 2 ? NAMED(held)(s->tension[j - 2][r]) : (REAL){0};
        REAL late_tension = NAMED(held)(s->tension[k - j][r]);
        UNROLL
        for (int x = 0; x < AXIS_SLOTS; x++) {
            REAL early = NAMED(held)(s->rod[j][r][x]);
            REAL late = NAMED(held)(s->rod[k + 2 - j][r][x]);
            if (j >= 2)
                force[x] = NAMED(fma)(early_tension, late, force[x]);
            force[x] = NAMED(fma)(late_tension, early, force[x]);
            square[x] = NAMED(fma)(early, late, square[x]);
        }
    }

    *stretch = NAMED(sum_axes)(square);
}

/* The derivatives of those along the tangent `d`, and the terms Pₖ δu₀ and uₖ₊₂·δu₀, which are
 * known by now. The oldest coefficients of `d` come first. */
INLINE void NAMED(convolve_tangent)(const SERIES *s, const SERIES *d, int k, int r,
                                    REAL force[AXIS_SLOTS], REAL *stretch)
{
    REAL square[AXIS_SLOTS], tugged[AXIS_SLOTS];
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++)
        force[x] = square[x] = tugged[x] = (REAL){0};

    UNROLL
    for (int j = 0; j <= ORDER - 2; j++) {
        if (j > k)
            break;
        REAL tension = NAMED(held)(s->tension[k - j][r]);
        REAL tug = j >= 2 ? NAMED(held)(d->tension[j - 2][r]) : (REAL){0};
        UNROLL
        for (int x = 0; x < AXIS_SLOTS; x++) {
            REAL shift = NAMED(held)(d->rod[j][r][x]);
            REAL late = NAMED(held)(s->rod[k + 2 - j][r][x]);
            force[x] = NAMED(fma)(tension, shift, force[x]);
            if (j >= 2)
                tugged[x] = NAMED(fma)(tug, late, tugged[x]);
            square[x] = NAMED(fma)(shift, late, square[x]);
        }
    }

    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++) {
        REAL velocity = s->rod[1][r][x];
        if (k > 0)
            tugged[x] = NAMED(fma)(d->tension[k - 1][r], velocity, tugged[x]);
        force[x] += tugged[x];
        square[x] = NAMED(fma)(d->rod[k + 1][r][x], velocity, square[x]);
    }
    *stretch = NAMED(sum_axes)(square);
}

#if KERNEL_FRICTION
/* The terms of x' y − y' x at order k, in pairs. */
INLINE REAL NAMED(angular_velocity_term)(const SERIES *s, int k, int r)
{
    REAL sum = {0};
    for (int early = k / 2; early >= 0; early--) {
        const REAL *a = s->rod[early][r], *b = s->rod[k + 1 - early][r];
        REAL cross = NAMED(fma)(b[RIGHT], a[DOWN], -(b[DOWN] * a[RIGHT]));
        sum += cross * (SCALAR)(k + 1 - 2 * early);
    }
    return sum;
}

/* The angular velocities of order 0 are part of the state. */
INLINE void NAMED(add_drag)(SERIES *s, int k, REAL force[RODS][AXES])
{
    for (int r = 0; r < RODS && k > 0; r++)
        s->omega[k][r] = NAMED(angular_velocity_term)(s, k, r);

    UNROLL
    for (int r = 0; r < RODS; r++) {
        REAL omega = s->omega[k][r];
        s->drag[k][r] =
            NAMED(fma)(s->joint_drag[r], omega - s->omega[k][OTHER(r)], s->pivot_drag[r] * omega);
    }
    for (int j = 0; j <= k; j++) {
        UNROLL
        for (int r = 0; r < RODS; r++) {
            const REAL *rod = s->rod[k - j][r];
            force[r][RIGHT] = NAMED(fma)(s->drag[j][r], rod[DOWN], force[r][RIGHT]);
            force[r][DOWN] = NAMED(fma)(-s->drag[j][r], rod[RIGHT], force[r][DOWN]);
        }
    }
}
#endif

INLINE REAL NAMED(acceleration)(const SERIES *s, REAL force[ROD_SLOTS][AXIS_SLOTS],
                                const REAL *gravity, int r, int x)
{
    REAL sum = NAMED(fma)(s->pull[r], NAMED(swap_rods)(force[OTHER(r)][x]), -force[r][x]);
    if (gravity && x == DOWN % AXIS_SLOTS)
        sum += gravity[r];
    return sum;
}

/* Adds the tensions of order k and the rods of order k + 2 to one of the layers.
 * `gravity` acts on the motion at order 0, and is NULL otherwise. */
INLINE void NAMED(extend)(SERIES layers[LAYERS], int layer, int k, const REAL *gravity)
{
    const SERIES *s = &layers[MOTION];
    SERIES *grown = &layers[layer];
    const SCALAR n = (SCALAR)((k + 1) * (k + 2));
    REAL force[ROD_SLOTS][AXIS_SLOTS];
    REAL demand[ROD_SLOTS];

    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++) {
        if (layer == MOTION)
            NAMED(convolve)(s, k, r, force[r], &demand[r]);
        else
            NAMED(convolve_tangent)(s, grown, k, r, force[r], &demand[r]);
    }
#if KERNEL_FRICTION
    NAMED(add_drag)(grown, k, force);
#endif

    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++) {
        REAL known[AXIS_SLOTS];
        UNROLL
        for (int x = 0; x < AXIS_SLOTS; x++)
            known[x] = NAMED(acceleration)(s, force, gravity, r, x);

        demand[r] *= n;
        UNROLL
        for (int x = 0; x < AXES; x++)
            demand[r] = NAMED(fma)(NAMED(axis)(s->rod[0][r], x), NAMED(axis)(known, x), demand[r]);
    }

    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++) {
        REAL tension = NAMED(fma)(s->inverse_cross[r], NAMED(swap_rods)(demand[OTHER(r)]),
                                  s->inverse_diagonal * demand[r]);
        grown->tension[k][r] = tension;
        UNROLL
        for (int x = 0; x < AXIS_SLOTS; x++)
            force[r][x] = NAMED(fma)(tension, s->rod[0][r][x], force[r][x]);
    }

    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++) {
        UNROLL
        for (int x = 0; x < AXIS_SLOTS; x++)
            grown->rod[k + 2][r][x] = NAMED(acceleration)(s, force, gravity, r, x) * (1 / n);
    }

    /* Without this the compiler keeps coefficients in registers, and then has to spill them.
     * Packed, most of them fit. */
    if (!PACKED)
        __asm__ volatile("" : : "r"(grown) : "memory");
}

/* The largest component at order k. */
INLINE REAL NAMED(size)(const SERIES *s, int k)
{
    REAL size = NAMED(abs)(s->rod[k][0][0]);
    UNROLL
    for (int i = 1; i < SLOTS; i++)
        size = NAMED(max)(size, NAMED(abs)(s->rod[k][i / AXIS_SLOTS][i % AXIS_SLOTS]));
#if PACKED
    size = NAMED(max)(size, NAMED(swap_rods)(size));
    size = NAMED(max)(NAMED(spread_axis)(size, RIGHT), NAMED(spread_axis)(size, DOWN));
#endif
    return size;
}

INLINE REAL NAMED(largest)(const SERIES *layers, int count, int k)
{
    REAL size = NAMED(size)(&layers[MOTION], k);
    for (int layer = FIRST_TANGENT; layer < count; layer++)
        size = NAMED(max)(size, NAMED(size)(&layers[layer], k));
    return size;
}

/* Horner's scheme for the rods and their derivatives, from order `from` down to `to`. */
INLINE void NAMED(horner)(const SERIES *s, int from, int to, REAL at,
                          REAL value[ROD_SLOTS][AXIS_SLOTS], REAL slope[ROD_SLOTS][AXIS_SLOTS])
{
    REPEAT
    for (int k = from; k >= to; k--) {
        UNROLL
        for (int i = 0; i < SLOTS; i++) {
            int r = i / AXIS_SLOTS;
            int x = i % AXIS_SLOTS;
            slope[r][x] = NAMED(fma)(slope[r][x], at, value[r][x]);
            value[r][x] = NAMED(fma)(value[r][x], at, s->rod[k][r][x]);
        }
    }
}

#undef REAL
#undef SCALAR
#undef SERIES
#undef NAMED
