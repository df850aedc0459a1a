#include "tasks/fit/fit.h"

#include "base/failure.h"
#include "engine/batch.h"
#include "tasks/fit/least-squares.h"
#include "tasks/fit/pieces.h"
#include "tasks/fit/ratios.h"

#include <string.h>

enum {
    PART_SAMPLES = 1024, /* about, in one part of a batch */
    MAX_PASSES = 30,     /* of a stage */
    SUBSET = 4000,       /* the most residuals that a median is taken over */
    MIN_PIECES = 3,
};

/* Short pieces converge from a poor guess, and long ones fix the ratios better. */
typedef struct {
    double scales; /* a piece's duration, in time scales */
    guint min_samples;
    double tolerance; /* of the last step, in standard deviations */
} Stage;

static const Stage STAGES[] = {{1.5, 6, 3}, {3.5, 12, 0.2}};

static const double MAX_STEP = 0.2;         /* of a ratio, relative, and of a zero, rad */
static const double MIN_NOISE = 1e-8;       /* of the amplitude; the derivatives hold no more */
static const double MAX_LEFT_OUT = 0.3;     /* of the samples in which something moves */
static const double MAX_UNEXPLAINED = 0.02; /* of the amplitude, unless it is noise */
static const double LOOSE = 0.05, UNDETERMINED = 0.5; /* relative uncertainties */

typedef struct {
    Estimate estimate;
    GArray *pieces;
    guint pieces_per_part;
    guint threads;
    const Monitor *monitor;
    guint passes;
    gboolean converged; /* the latest stage */
} Solver;

/* One pass over the pieces */

typedef struct {
    const Estimate *estimate;
    Piece *next, *end;
} Part;

static Piece *piece_at(const Solver *solver, guint index)
{
    return &g_array_index(solver->pieces, Piece, index);
}

static gpointer begin_part(gpointer owner, guint index, GError **error)
{
    const Solver *solver = owner;
    guint first = index * solver->pieces_per_part;
    Part part = {&solver->estimate, piece_at(solver, first),
                 piece_at(solver, MIN(first + solver->pieces_per_part, solver->pieces->len))};
    return g_memdup2(&part, sizeof part);
}

static gboolean work_on_part(gpointer data)
{
    Part *part = data;
    for (; part->next < part->end; part->next++)
        piece_compare(part->next, part->estimate);
    return FALSE;
}

/* The number of passes is not known, so each takes a share of what is left of the bar. */
static gboolean report_progress(double fraction, gpointer user_data)
{
    const Solver *solver = user_data;
    return monitor_progress(solver->monitor, 1 - pow(0.8, solver->passes + fraction), NULL);
}

static gboolean compare_pieces(Solver *solver, GError **error)
{
    static const BatchKind KIND = {begin_part, work_on_part, .free = g_free};
    const Monitor monitor = {report_progress, .user_data = solver};
    guint parts = (solver->pieces->len + solver->pieces_per_part - 1) / solver->pieces_per_part;
    gboolean done = batch_run(&KIND, solver, parts, solver->threads, &monitor, error);
    solver->passes++;
    return done;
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
        const Piece *piece = piece_at(solver, i);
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

static NormalEquations sum_pieces(const Solver *solver)
{
    NormalEquations sum = pivot_prior(&solver->estimate);
    for (guint p = 0; p < solver->pieces->len; p++) {
        const Piece *piece = piece_at(solver, p);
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

static gboolean fail_undetermined(GError **error)
{
    return fail(error, FAILURE_FAILED,
                "the motion does not determine the pendulum: measure larger swings, or more");
}

static gboolean fail_unexplained(GError **error)
{
    return fail(error, FAILURE_FAILED,
                "no freely swinging double pendulum follows these angles: check the columns, and "
                "that nothing drives or holds the arms");
}

/* Gauss-Newton. It ends on a comparison, so that the pieces and residuals are those of the result.
 */
static gboolean run_stage(Solver *solver, const Stage *stage, GError **error)
{
    Estimate *estimate = &solver->estimate;
    const Measurement *measurement = estimate->measurement;
    g_clear_pointer(&solver->pieces, g_array_unref);
    solver->pieces =
        pieces_cut(estimate, stage->scales * measurement->time_scale, stage->min_samples);
    if (solver->pieces->len < MIN_PIECES)
        return fail(error, FAILURE_FAILED, "it is too short: too little of it moves without a gap");
    solver->pieces_per_part = 1 + PART_SAMPLES / piece_at(solver, 0)->count;

    for (int pass = 0;; pass++) {
        double step[SHARED_COUNT];
        if (!compare_pieces(solver, error))
            return FALSE;
        NormalEquations sum = sum_pieces(solver);
        if (!solve_step(&sum, estimate->shared, step))
            return fail_unexplained(error);
        /* Weights of their own would let one angle draw all the model's errors onto the other. */
        double noise = hypot(measure_noise(solver, 0), measure_noise(solver, 1)) / G_SQRT2;
        solver->converged = pass > 0 && step_length(&sum, step) < stage->tolerance &&
                            fabs(log(noise / estimate->noise)) < stage->tolerance / 3;
        if (solver->converged || pass == MAX_PASSES)
            return TRUE;

        double share = take_step(estimate, step);
        for (guint i = 0; i < solver->pieces->len; i++)
            piece_follow(piece_at(solver, i), estimate, step, share);
        estimate->noise = noise;
    }
}

/* Forgets the states of whatever lies in no piece that was kept. Returns the share of the pieces'
 * samples that were lost. */
static double forget_left_out(const Solver *solver)
{
    const Estimate *estimate = &solver->estimate;
    guint next = 0, moving = 0, lost = 0;
    for (guint p = 0; p <= solver->pieces->len; p++) {
        const Piece *piece = p < solver->pieces->len ? piece_at(solver, p) : NULL;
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

/* Judging the result */

/* Half the 95% interval of gradient · the unknowns. Least squares takes the residuals for
 * independent noise, and the scatter between the pieces does not; the wider of the two counts. */
static double uncertainty_of(const Solver *solver, const NormalEquations *factored,
                             const double gradient[SHARED_COUNT])
{
    double influence[SHARED_COUNT], variance = 0, scatter = 0, total = 0, count = 0;
    memcpy(influence, gradient, sizeof influence);
    normal_substitute(factored, SHARED_COUNT, influence);
    for (int i = 0; i < SHARED_COUNT; i++)
        variance += gradient[i] * influence[i];
    for (guint p = 0; p < solver->pieces->len; p++) {
        double pull = 0;
        for (int i = 0; i < SHARED_COUNT && is_kept(piece_at(solver, p)); i++)
            pull += influence[i] * piece_at(solver, p)->vector[i];
        count += is_kept(piece_at(solver, p));
        total += pull;
        scatter += pull * pull;
    }
    scatter = (scatter - total * total / count) * count / (count - 1);
    double student = 1.96 + 2.5 / (count - 1);
    return student * sqrt(fmax(variance, scatter));
}

static gboolean find_uncertainties(const Solver *solver, double gravity, Fit *fit, GError **error)
{
    NormalEquations sum = sum_pieces(solver);
    if (!solver->converged || !normal_factor(&sum, SHARED_COUNT))
        return fail_undetermined(error);
    const double *ratios = solver->estimate.shared;
    double worst = 0;
    for (int i = 0; i < RATIO_COUNT; i++) {
        double gradient[SHARED_COUNT] = {0};
        gradient[i] = 1;
        fit->ratios[i] = (Fitted){ratios[i], uncertainty_of(solver, &sum, gradient)};
        if (i < RATIO_FRICTION1)
            worst = fmax(worst, fit->ratios[i].uncertainty / ratios[i]);
    }
    double length = gravity * ratios[RATIO_COUPLING] / ratios[RATIO_WEIGHT2];
    const double gradient[SHARED_COUNT] = {[RATIO_COUPLING] = length / ratios[RATIO_COUPLING],
                                           [RATIO_WEIGHT2] = -length / ratios[RATIO_WEIGHT2]};
    fit->length1 = (Fitted){length, uncertainty_of(solver, &sum, gradient)};

    if (worst > LOOSE)
        g_ptr_array_add(fit->warnings,
                        g_strdup_printf("the ratios are known to %.0f%% only: larger swings or a "
                                        "longer run would fix them better",
                                        100 * worst));
    return worst <= UNDETERMINED || fail_undetermined(error);
}

/* Noise changes from one sample to the next. The rest of the residuals, which does not, is motion
 * that the model lacks. */
static gboolean check_residuals(const Solver *solver, double left_out, Fit *fit, GError **error)
{
    const Estimate *estimate = &solver->estimate;
    double upper = 0, lower = 0, mixed = 0, products = 0;
    const double *previous = NULL;
    for (guint i = 0; i < estimate->measurement->count; i++) {
        const double *now = fit->residuals[i];
        if (!(fmax(fabs(now[0]), fabs(now[1])) <= estimate_stray_limit(estimate)))
            continue;
        fit->used++;
        upper += now[0] * now[0];
        lower += now[1] * now[1];
        mixed += now[0] * now[1];
        products += previous ? now[0] * previous[0] + now[1] * previous[1] : 0;
        previous = now;
    }
    double squares = upper + lower;
    fit->spread = (upper * lower - mixed * mixed) / fit->used / fit->used;
    fit->rms = sqrt(squares / (2 * fit->used));
    double unexplained = sqrt(fmax(products, 0) / (2 * fit->used));
    if (left_out > MAX_LEFT_OUT ||
        (unexplained > MAX_UNEXPLAINED * estimate->measurement->amplitude &&
         products > squares / 4))
        return fail_unexplained(error);
    if (left_out > 0.02)
        g_ptr_array_add(fit->warnings,
                        g_strdup_printf("the model cannot follow %.0f%% of the motion, which is "
                                        "left out: was the pendulum touched, or a mark lost?",
                                        100 * left_out));
    return TRUE;
}

static gboolean solve(Solver *solver, double gravity, Fit *fit, GError **error)
{
    Estimate *estimate = &solver->estimate;
    const Measurement *measurement = estimate->measurement;
    memcpy(estimate->shared, measurement->guess, sizeof measurement->guess);
    estimate->noise = 0.05 * measurement->amplitude;
    if (!estimate_prepare(estimate))
        return fail_unexplained(error);

    double left_out = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        if (!run_stage(solver, &STAGES[i], error))
            return FALSE;
        left_out = forget_left_out(solver);
    }
    return check_residuals(solver, left_out, fit, error) &&
           find_uncertainties(solver, gravity, fit, error) &&
           (ratios_to_model(estimate->shared, gravity, measurement->length_ratio, &fit->model) ||
            fail(error, FAILURE_FAILED, "the fitted pendulum lies beyond the limits of a model"));
}

static Fit *fit_one(Measurement *measurement, double gravity, guint threads, const Monitor *monitor,
                    GError **error)
{
    g_autoptr(Fit) fit = g_new0(Fit, 1);
    fit->measurement = measurement_ref(measurement);
    fit->states = g_new(PendulumState, measurement->count);
    fit->residuals = g_malloc_n(measurement->count, sizeof *fit->residuals);
    fit->warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < measurement->count; i++)
        fit->states[i].theta1 = NAN;

    Solver solver = {{measurement, .states = fit->states, .residuals = fit->residuals},
                     .threads = threads,
                     .monitor = monitor};
    gboolean solved = solve(&solver, gravity, fit, error);
    g_clear_pointer(&solver.pieces, g_array_unref);
    return solved ? g_steal_pointer(&fit) : NULL;
}

static gboolean is_clearly_better(const Fit *fit, const Fit *other)
{
    return log(other->spread / fit->spread) > 0.2 + 20.0 / fit->used;
}

Fit *fit_run(Measurement *measurement, double gravity, guint threads, const Monitor *monitor,
             GError **error)
{
    g_autoptr(GError) cause = NULL, rival_cause = NULL;
    g_autoptr(Fit) fit = fit_one(measurement, gravity, threads, monitor, &cause);
    g_autoptr(Fit) rival = NULL;
    if (measurement->rival && !g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        rival = fit_one(measurement->rival, gravity, threads, monitor, &rival_cause);
    if (g_error_matches(rival_cause, G_IO_ERROR, G_IO_ERROR_CANCELLED) || (!fit && !rival)) {
        g_propagate_error(error, g_error_copy(fit ? rival_cause : cause));
        return NULL;
    }
    if (!fit || (rival && is_clearly_better(rival, fit)))
        return g_steal_pointer(&rival);
    if (rival && !is_clearly_better(fit, rival))
        g_ptr_array_add(fit->warnings,
                        g_strdup("another pendulum fits as well if the lower angle is measured "
                                 "another way: name its column theta2(abs) or theta2(rel)"));
    return g_steal_pointer(&fit);
}

void fit_free(Fit *fit)
{
    measurement_unref(fit->measurement);
    g_free(fit->states);
    g_free(fit->residuals);
    g_ptr_array_unref(fit->warnings);
    g_free(fit);
}

char *fit_describe(const Fit *fit)
{
    GString *text = g_string_new("Fitted to a measurement, in SI units. Angles fix only these "
                                 "ratios, so the masses,\ncentres and inertias are those of one of "
                                 "many pendulums that move alike.");
    for (int i = 0; i < RATIO_COUNT; i++) {
        char value[G_ASCII_DTOSTR_BUF_SIZE], uncertainty[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            text, "\n%s = %s ± %s", RATIO_NAMES[i],
            g_ascii_formatd(value, sizeof value, "%.6g", fit->ratios[i].value),
            g_ascii_formatd(uncertainty, sizeof uncertainty, "%.2g", fit->ratios[i].uncertainty));
    }
    return g_string_free(text, FALSE);
}
