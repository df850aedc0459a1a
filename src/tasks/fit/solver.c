#include "tasks/fit/solver.h"

#include "base/failure.h"

#include <string.h>

enum {
    MAX_PASSES = 30, /* of a stage */
    SUBSET = 4000,   /* the most residuals that a median is taken over */
    MIN_PIECES = 3,
};

/* Short pieces converge from a poor guess, and long ones fix the ratios better. */
typedef struct {
    double scales; /* a piece's duration, in time scales */
    guint min_samples;
    double tolerance; /* of the last step, in standard deviations */
} Stage;

static const Stage STAGES[] = {{1.5, 6, 3}, {3.5, 12, 0.2}};

static const double MAX_STEP = 0.2;   /* of a ratio, relative, and of a zero, rad */
static const double MIN_NOISE = 1e-8; /* of the amplitude; the derivatives hold no more */

Piece *solver_piece(const Solver *solver, guint index)
{
    return &g_array_index(solver->pieces, Piece, index);
}

/* Whether a piece counts: one that the model cannot follow was pushed, held or badly marked. */
static gboolean is_kept(const Piece *piece)
{
    return piece->usable && 3 * piece->strays <= piece->count;
}

/* A piece's start takes up two of each angle's degrees of freedom. */
static double measure_noise(const Solver *solver, int arm)
{
    const Estimate *estimate = &solver->estimate;
    guint stride = 1 + estimate->measurement->count / SUBSET, count = 0;
    g_autofree double *residuals = g_new(double, SUBSET + solver->pieces->len);
    for (guint i = 0, skip = 0; i < solver->pieces->len; i++) {
        const Piece *piece = solver_piece(solver, i);
        double inflation = sqrt(piece->count / (piece->count - 2.0));
        for (; piece->usable && skip < piece->count; skip += stride)
            residuals[count++] = inflation * estimate->residuals[piece->first + skip][arm];
        skip -= piece->usable ? piece->count : 0;
    }
    return fmax(SIGMA_PER_MEDIAN * median_size(residuals, count),
                MIN_NOISE * estimate->measurement->amplitude);
}

/* The shared unknowns */

/* What the joint's circle says of the pivot: an error q shortens the arm by q · (sin θ1, cos θ1).
 * Angles that were measured as such have no pivot to correct. */
static NormalEquations pivot_prior(const Estimate *estimate)
{
    const Measurement *measurement = estimate->measurement;
    NormalEquations prior = {SHARED_COUNT}, circle = {3};
    for (guint i = 0; i < measurement->count && measurement->pivot_noise > 0; i++) {
        double angle = measurement->samples[i].angle[0];
        normal_add(&circle, (double[]){1, sin(angle), cos(angle)}, 0,
                   1 / (measurement->pivot_noise * measurement->pivot_noise));
    }
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            double entry =
                measurement->pivot_noise == 0
                    ? i == j
                    : circle.matrix[1 + MAX(i, j)][1 + MIN(i, j)] -
                          circle.matrix[1 + i][0] * circle.matrix[1 + j][0] / circle.matrix[0][0];
            prior.matrix[SHARED_PIVOT + i][SHARED_PIVOT + j] = entry;
            prior.vector[SHARED_PIVOT + i] -= entry * estimate->shared[SHARED_PIVOT + j];
        }
    }
    return prior;
}

NormalEquations solver_sum_pieces(const Solver *solver)
{
    NormalEquations sum = pivot_prior(&solver->estimate);
    for (guint p = 0; p < solver->pieces->len; p++) {
        const Piece *piece = solver_piece(solver, p);
        const double *entry = piece->matrix;
        for (int i = 0; i < SHARED_COUNT && is_kept(piece); i++) {
            sum.vector[i] += piece->vector[i];
            for (int j = 0; j <= i; j++)
                sum.matrix[i][j] += *entry++;
        }
    }
    return sum;
}

/* Friction cannot be negative: one that would be is held at 0, by an equation of great weight. */
static gboolean solve_step(const NormalEquations *sum, const double *shared, double *step)
{
    NormalEquations held = *sum;
    for (int round = 0; round < 3; round++) {
        if (!normal_solve(&held, step))
            return FALSE;
        for (int i = RATIO_FRICTION1; i <= RATIO_FRICTION2; i++) {
            if (shared[i] + step[i] < 0 && held.matrix[i][i] == sum->matrix[i][i]) {
                held.matrix[i][i] += 1e12 * sum->matrix[i][i];
                held.vector[i] -= 1e12 * sum->matrix[i][i] * shared[i];
                break;
            }
        }
    }
    return TRUE;
}

/* Takes as much of the step as is safe and leaves a pendulum, and returns that share. */
static double take_step(Estimate *estimate, const double *step)
{
    double share = 1, before[SHARED_COUNT];
    memcpy(before, estimate->shared, sizeof before);
    for (int i = 0; i < SHARED_COUNT; i++) {
        double size = i < RATIO_COUNT ? estimate->sizes[i] : 1;
        share = fmin(share, MAX_STEP * size / fabs(step[i]));
    }
    for (;; share /= 2) {
        for (int i = 0; i < SHARED_COUNT; i++)
            estimate->shared[i] = before[i] + share * step[i];
        for (int i = RATIO_FRICTION1; i <= RATIO_FRICTION2; i++) {
            if (estimate->shared[i] < 1e-10 * estimate->sizes[i])
                estimate->shared[i] = 0;
        }
        if (estimate_prepare(estimate))
            return share;
    }
}

/* In standard deviations. */
static double step_length(const NormalEquations *sum, const double *step)
{
    double square = 0;
    for (int i = 0; i < SHARED_COUNT; i++) {
        for (int j = 0; j <= i; j++)
            square += (i == j ? 1 : 2) * step[i] * sum->matrix[i][j] * step[j];
    }
    return sqrt(fmax(square, 0));
}

gboolean solver_fail_unexplained(GError **error)
{
    return fail(error, FAILURE_FAILED,
                "no freely swinging double pendulum follows these angles: check the columns, and "
                "that nothing drives or holds the arms");
}

/* Stages */

/* Forgets the states of whatever lies in no piece that was kept. Returns the share of the pieces'
 * samples that were lost. */
static double forget_left_out(const Solver *solver)
{
    const Estimate *estimate = &solver->estimate;
    guint next = 0, moving = 0, lost = 0;
    for (guint p = 0; p <= solver->pieces->len; p++) {
        const Piece *piece = p < solver->pieces->len ? solver_piece(solver, p) : NULL;
        moving += piece ? piece->count : 0;
        lost += !piece ? 0 : is_kept(piece) ? piece->strays : piece->count;
        if (piece && !is_kept(piece))
            continue;
        for (; next < (piece ? piece->first : estimate->measurement->count); next++) {
            estimate->states[next] = (PendulumState){NAN, NAN, NAN, NAN};
            estimate->residuals[next][0] = estimate->residuals[next][1] = NAN;
        }
        next += piece ? piece->count : 0;
    }
    return (double)lost / moving;
}

static gboolean begin_stage(Solver *solver, GError **error)
{
    const Stage *stage = &STAGES[solver->stage];
    double duration = stage->scales * solver->estimate.measurement->time_scale;
    g_clear_pointer(&solver->pieces, g_array_unref);
    solver->pieces = pieces_cut(&solver->estimate, duration, stage->min_samples);
    solver->pass = 0;
    return solver->pieces->len >= MIN_PIECES ||
           fail(error, FAILURE_FAILED, "it is too short: too little of it moves without a gap");
}

gboolean solver_init(Solver *solver, const Measurement *measurement, PendulumState *states,
                     double (*residuals)[2], GError **error)
{
    *solver = (Solver){{measurement, .noise = 0.05 * measurement->amplitude, .states = states,
                        .residuals = residuals}};
    memcpy(solver->estimate.shared, measurement->guess, sizeof measurement->guess);
    for (guint i = 0; i < measurement->count; i++)
        states[i].theta1 = NAN;
    if (!estimate_prepare(&solver->estimate))
        return solver_fail_unexplained(error);
    return begin_stage(solver, error);
}

void solver_clear(Solver *solver)
{
    g_clear_pointer(&solver->pieces, g_array_unref);
}

gboolean solver_step(Solver *solver, GError **error)
{
    Estimate *estimate = &solver->estimate;
    NormalEquations sum = solver_sum_pieces(solver);
    double step[SHARED_COUNT], tolerance = STAGES[solver->stage].tolerance;
    if (!solve_step(&sum, estimate->shared, step))
        return solver_fail_unexplained(error);
    /* Weights of their own would let one angle draw all the model's errors onto the other. */
    double noise = hypot(measure_noise(solver, 0), measure_noise(solver, 1)) / G_SQRT2;
    solver->converged = solver->pass > 0 && step_length(&sum, step) < tolerance &&
                        fabs(log(noise / estimate->noise)) < tolerance / 3;
    if (solver->converged || solver->pass == MAX_PASSES) {
        solver->left_out = forget_left_out(solver);
        solver->finished = ++solver->stage == G_N_ELEMENTS(STAGES);
        return solver->finished || begin_stage(solver, error);
    }

    double share = take_step(estimate, step);
    for (guint i = 0; i < solver->pieces->len; i++)
        piece_follow(solver_piece(solver, i), estimate, step, share);
    estimate->noise = noise;
    solver->pass++;
    return TRUE;
}

/* Least squares takes the residuals for
 * independent noise, and the scatter between the pieces does not; the wider of the two counts. */
double solver_uncertainty(const Solver *solver, const NormalEquations *factored,
                          const double gradient[SHARED_COUNT])
{
    double influence[SHARED_COUNT], variance = 0, scatter = 0, total = 0, count = 0;
    memcpy(influence, gradient, sizeof influence);
    normal_substitute(factored, SHARED_COUNT, influence);
    for (int i = 0; i < SHARED_COUNT; i++)
        variance += gradient[i] * influence[i];
    for (guint p = 0; p < solver->pieces->len; p++) {
        double pull = 0;
        for (int i = 0; i < SHARED_COUNT && is_kept(solver_piece(solver, p)); i++)
            pull += influence[i] * solver_piece(solver, p)->vector[i];
        count += is_kept(solver_piece(solver, p));
        total += pull;
        scatter += pull * pull;
    }
    scatter = (scatter - total * total / count) * count / (count - 1);
    double student = 1.96 + 2.5 / (count - 1);
    return student * sqrt(fmax(variance, scatter));
}
