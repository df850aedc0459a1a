#include "tasks/fit/pieces.h"

#include "core/methods/motion.h"
#include "tasks/fit/least-squares.h"
#include "tasks/fit/ratios.h"

#include <string.h>

enum {
    UNKNOWN_COUNT = STATE_COUNT + SHARED_COUNT,
    /* The motion, and one beside it for each derivative. They fill vector lanes together. */
    MOTION_COUNT = 1 + STATE_COUNT + RATIO_COUNT,
    BLOCK = 128, /* samples that are integrated at once */
    MAX_STEPS_PER_BLOCK = 100000,
};

G_STATIC_ASSERT((int)UNKNOWN_COUNT <= (int)NORMAL_MAX_SIZE);

static const double NUDGE = 1e-7; /* of a finite difference, relative */
static const double STRAY_SIGMAS = 8, MIN_STRAY = 0.02;
static const double MAX_START_STEP = 0.3; /* rad */
static const double STILL = 0.03;         /* of the amplitude */

gboolean estimate_prepare(Estimate *estimate)
{
    /* Friction may be 0, so its size is that which would stop the lighter arm in a time scale. */
    double inertia2 = estimate->shared[RATIO_INERTIA2];
    double friction = inertia2 / (1 + inertia2) / estimate->measurement->time_scale;
    for (int i = 0; i < RATIO_COUNT; i++)
        estimate->sizes[i] = i < RATIO_FRICTION1 ? estimate->shared[i] : friction;

    for (int i = 0; i <= RATIO_COUNT; i++) {
        double ratios[RATIO_COUNT];
        memcpy(ratios, estimate->shared, sizeof ratios);
        if (i > 0)
            ratios[i - 1] += NUDGE * estimate->sizes[i - 1];
        if (!ratios_to_model(ratios, 1, 0, &estimate->models[i]))
            return FALSE;
    }
    return TRUE;
}

double estimate_stray_limit(const Estimate *estimate)
{
    return fmax(STRAY_SIGMAS * estimate->noise, MIN_STRAY * estimate->measurement->amplitude);
}

/* Cutting */

static double turn_between(const MeasuredSample *from, const MeasuredSample *to, int arm)
{
    return pendulum_wrap_angle(to->angle[arm] - from->angle[arm]);
}

/* The slope at the first sample, of a parabola through three. */
static PendulumState state_from_samples(const Measurement *measurement, const Piece *piece)
{
    double wanted = 0.2 * measurement->time_scale / measurement->time_step;
    guint stride = MAX((guint)fmin(wanted, (piece->count - 1) / 2.0), 1);
    const MeasuredSample *a = &measurement->samples[piece->first], *b = a + stride, *c = b + stride;
    double omega[2];
    for (int arm = 0; arm < 2; arm++) {
        double early = turn_between(a, b, arm) / (b->time - a->time);
        double late = turn_between(b, c, arm) / (c->time - b->time);
        omega[arm] = early - (late - early) * (b->time - a->time) / (c->time - a->time);
    }
    return (PendulumState){a->angle[0], a->angle[1], omega[0], omega[1]};
}

static void add_piece(GArray *pieces, const Estimate *estimate, guint first, guint count)
{
    const Measurement *measurement = estimate->measurement;
    const MeasuredSample *start = &measurement->samples[first];
    double moved = 0;
    for (guint i = 1; i < count && moved <= STILL * measurement->amplitude; i++)
        moved = hypot(turn_between(start, start + i, 0), turn_between(start, start + i, 1));
    if (moved <= STILL * measurement->amplitude)
        return;
    Piece piece = {first, count, estimate->states[first]};
    if (isnan(piece.start.theta1))
        piece.start = state_from_samples(measurement, &piece);
    g_array_append_val(pieces, piece);
}

GArray *pieces_cut(const Estimate *estimate, double duration, guint min_samples)
{
    const Measurement *measurement = estimate->measurement;
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint first = 0, end = 1; first < measurement->count; first = end++) {
        while (end < measurement->count && !measurement_has_gap(measurement, end))
            end++;
        guint64 samples = end - first;
        double lasts = measurement->samples[end - 1].time - measurement->samples[first].time;
        guint most = samples / min_samples;
        guint count = MAX((guint)fmin(round(lasts / duration), most), 1);
        for (guint i = 0; i < count && samples > STATE_COUNT; i++) {
            guint from = samples * i / count, to = samples * (i + 1) / count;
            add_piece(pieces, estimate, first + from, to - from);
        }
    }
    return pieces;
}

/* Comparing */

static double *variable_of(PendulumState *state, int index)
{
    double *variables[] = {&state->theta1, &state->theta2, &state->omega1, &state->omega2};
    return variables[index];
}

/* What makes a variable of the state about as large as an angle. */
static double variable_unit(const Estimate *estimate, int index)
{
    return index < 2 ? 1 : 1 / estimate->measurement->time_scale;
}

static double nudge_of(const Estimate *estimate, int unknown)
{
    return unknown < STATE_COUNT
               ? NUDGE * estimate->measurement->amplitude * variable_unit(estimate, unknown)
               : NUDGE * estimate->sizes[unknown - STATE_COUNT];
}

static gboolean start_motions(const Piece *piece, const Estimate *estimate, Motion **motions)
{
    for (int i = 0; i < MOTION_COUNT; i++) {
        PendulumState start = piece->start;
        if (i >= 1 && i <= STATE_COUNT)
            *variable_of(&start, i - 1) += nudge_of(estimate, i - 1);
        motions[i] = motion_new(&estimate->models[MAX(i - STATE_COUNT, 0)],
                                &(PendulumIntegrator){0}, &start, NULL);
        if (!motions[i])
            return FALSE;
    }
    return TRUE;
}

static gboolean integrate(Motion **motions, const MeasuredSample *samples, guint count,
                          double start_time, PendulumState (*states)[BLOCK])
{
    g_assert(count > 0);
    double times[BLOCK];
    for (guint i = 0; i < count; i++)
        times[i] = samples[i].time - start_time;
    MotionRun runs[MOTION_COUNT];
    for (int i = 0; i < MOTION_COUNT; i++) {
        runs[i] = motion_run_default(motions[i]);
        runs[i].until = times[count - 1];
        runs[i].steps = MAX_STEPS_PER_BLOCK;
        runs[i].patience = INFINITY;
        runs[i].times = times;
        runs[i].states = states[i];
        runs[i].state_count = count;
    }
    motion_advance(runs, MOTION_COUNT);
    for (int i = 0; i < MOTION_COUNT; i++) {
        if (runs[i].states_found < count)
            return FALSE;
    }
    return TRUE;
}

static double small_turn(double from, double to)
{
    return fabs(to - from) < G_PI ? to - from : pendulum_wrap_angle(to - from);
}

/* Adds one angle of one sample, with Cauchy's weight, and returns its residual. An error q of the
 * pivot turns the upper arm by −q · (cos θ1, −sin θ1). */
static double add_angle(NormalEquations *normal, const Estimate *estimate, double measured, int arm,
                        PendulumState (*states)[BLOCK], guint index)
{
    double angle = *variable_of(&states[0][index], arm), row[UNKNOWN_COUNT] = {0};
    for (int i = 1; i < MOTION_COUNT; i++)
        row[i - 1] =
            small_turn(angle, *variable_of(&states[i][index], arm)) / nudge_of(estimate, i - 1);

    double *shared = row + STATE_COUNT;
    shared[SHARED_ZERO + arm] = 1;
    if (arm == 0 && estimate->measurement->pivot_noise > 0) {
        shared[SHARED_PIVOT] = -cos(angle);
        shared[SHARED_PIVOT + 1] = sin(angle);
    }
    for (int i = SHARED_ZERO; i < SHARED_COUNT; i++)
        angle += shared[i] * estimate->shared[i];

    double residual = small_turn(angle, measured), noise = estimate->noise;
    double excess = residual / estimate_stray_limit(estimate);
    normal_add(normal, row, residual, 1 / (noise * noise * (1 + pow(excess * excess, 2))));
    return residual;
}

/* Schur's complement: what is left of the normal equations once the start has followed. */
static gboolean eliminate_start(Piece *piece, NormalEquations *normal)
{
    if (!normal_factor(normal, STATE_COUNT))
        return FALSE;
    for (int k = 0; k < STATE_COUNT; k++)
        piece->own_step[k] = normal->vector[k];
    normal_substitute(normal, STATE_COUNT, piece->own_step);

    double *entry = piece->matrix;
    for (int i = 0; i < SHARED_COUNT; i++) {
        const double *row = normal->matrix[STATE_COUNT + i];
        piece->vector[i] = normal->vector[STATE_COUNT + i];
        for (int k = 0; k < STATE_COUNT; k++) {
            piece->response[i][k] = row[k];
            piece->vector[i] -= row[k] * piece->own_step[k];
        }
        normal_substitute(normal, STATE_COUNT, piece->response[i]);
        for (int j = 0; j <= i; j++, entry++) {
            *entry = row[STATE_COUNT + j];
            for (int k = 0; k < STATE_COUNT; k++)
                *entry -= row[k] * piece->response[j][k];
        }
    }
    return TRUE;
}

static gboolean compare(Piece *piece, const Estimate *estimate, Motion **motions)
{
    const MeasuredSample *samples = estimate->measurement->samples;
    NormalEquations normal = {UNKNOWN_COUNT};
    g_autofree PendulumState(*states)[BLOCK] = g_malloc(MOTION_COUNT * sizeof *states);
    for (guint first = piece->first, end = first + piece->count; first < end; first += BLOCK) {
        guint count = MIN(end - first, BLOCK);
        if (!integrate(motions, samples + first, count, samples[piece->first].time, states))
            return FALSE;
        for (guint i = 0; i < count; i++) {
            gboolean stray = FALSE;
            estimate->states[first + i] = states[0][i];
            for (int arm = 0; arm < 2; arm++) {
                double residual =
                    add_angle(&normal, estimate, samples[first + i].angle[arm], arm, states, i);
                estimate->residuals[first + i][arm] = residual;
                stray |= fabs(residual) > estimate_stray_limit(estimate);
            }
            piece->strays += stray;
        }
    }
    return eliminate_start(piece, &normal);
}

void piece_compare(Piece *piece, const Estimate *estimate)
{
    Motion *motions[MOTION_COUNT] = {0};
    piece->strays = 0;
    piece->usable = start_motions(piece, estimate, motions) && compare(piece, estimate, motions);
    for (int i = 0; i < MOTION_COUNT; i++)
        motion_free(motions[i]);
}

void piece_follow(Piece *piece, const Estimate *estimate, const double step[SHARED_COUNT],
                  double share)
{
    if (!piece->usable)
        return;
    double moves[STATE_COUNT], size = 0;
    for (int k = 0; k < STATE_COUNT; k++) {
        moves[k] = piece->own_step[k];
        for (int i = 0; i < SHARED_COUNT; i++)
            moves[k] -= share * piece->response[i][k] * step[i];
        size = fmax(size, fabs(moves[k]) / variable_unit(estimate, k));
    }
    for (int k = 0; k < STATE_COUNT; k++)
        *variable_of(&piece->start, k) += moves[k] * fmin(1, MAX_START_STEP / size);
}
