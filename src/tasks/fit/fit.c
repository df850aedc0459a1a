#include "tasks/fit/fit.h"

#include "base/failure.h"
#include "base/shared.h"
#include "tasks/fit/ratios.h"
#include "tasks/fit/solver.h"

enum {
    PART_SAMPLES = 1024 /* about, in one part of a batch */
};

static const double MAX_LEFT_OUT = 0.3;               /* of the samples in which something moves */
static const double MAX_UNEXPLAINED = 0.02;           /* of the amplitude, unless it is noise */
static const double LOOSE = 0.05, UNDETERMINED = 0.5; /* relative uncertainties */

/* Judging the result */

static gboolean fail_undetermined(GError **error)
{
    return fail(error, FAILURE_FAILED,
                "the motion does not determine the pendulum: measure larger swings, or more");
}

static gboolean find_uncertainties(const Solver *solver, double gravity, Fit *fit, GError **error)
{
    NormalEquations sum = solver_sum_pieces(solver);
    if (!solver->converged || !normal_factor(&sum, SHARED_COUNT))
        return fail_undetermined(error);
    const double *ratios = solver->estimate.shared;
    double worst = 0;
    for (int i = 0; i < RATIO_COUNT; i++) {
        double gradient[SHARED_COUNT] = {0};
        gradient[i] = 1;
        fit->ratios[i] = (Fitted){ratios[i], solver_uncertainty(solver, &sum, gradient)};
        if (i < RATIO_FRICTION1)
            worst = fmax(worst, fit->ratios[i].uncertainty / ratios[i]);
    }
    double length = gravity * ratios[RATIO_COUPLING] / ratios[RATIO_WEIGHT2];
    const double gradient[SHARED_COUNT] = {[RATIO_COUPLING] = length / ratios[RATIO_COUPLING],
                                           [RATIO_WEIGHT2] = -length / ratios[RATIO_WEIGHT2]};
    fit->length1 = (Fitted){length, solver_uncertainty(solver, &sum, gradient)};

    if (worst > LOOSE)
        g_ptr_array_add(fit->warnings,
                        g_strdup_printf("the ratios are known to %.0f%% only: larger swings or a "
                                        "longer run would fix them better",
                                        100 * worst));
    return worst <= UNDETERMINED || fail_undetermined(error);
}

/* Noise changes from one sample to the next. The rest of the residuals, which does not, is motion
 * that the model lacks. */
static gboolean check_residuals(const Solver *solver, Fit *fit, GError **error)
{
    const Estimate *estimate = &solver->estimate;
    double upper = 0, lower = 0, mixed = 0, products = 0;
    double left_out = solver->left_out;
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
        return solver_fail_unexplained(error);
    if (left_out > 0.02)
        g_ptr_array_add(fit->warnings,
                        g_strdup_printf("the model cannot follow %.0f%% of the motion, which is "
                                        "left out: was the pendulum touched, or a mark lost?",
                                        100 * left_out));
    return TRUE;
}

static gboolean judge(const Solver *solver, double gravity, Fit *fit, GError **error)
{
    return check_residuals(solver, fit, error) && find_uncertainties(solver, gravity, fit, error) &&
           (ratios_to_model(solver->estimate.shared, gravity, fit->measurement->length_ratio,
                            &fit->model) ||
            fail(error, FAILURE_FAILED, "the fitted pendulum lies beyond the limits of a model"));
}

static gboolean is_clearly_better(const Fit *fit, const Fit *other)
{
    return log(other->spread / fit->spread) > 0.2 + 20.0 / fit->used;
}

/* The batch. A round of one part takes a step, and the next round compares the pieces. */

/* One reading of the lower angle. It ends with a fit or with the cause why it has none. */
typedef struct {
    Fit *fit;
    GError *cause;
} Attempt;

/* The parts share it, since one may outlast the task on a worker. */
struct FitState {
    Attempt attempts[2]; /* the measurement, and its rival if it has one */
    guint count, current;
    double gravity;
    Solver solver; /* of the current attempt; without pieces until that has begun */
    gboolean comparing;
};

typedef struct {
    FitState *state;
    guint first, end; /* pieces */
} Part;

static void state_clear(gpointer data)
{
    SHARED_BEFORE_CLEAR(data);
    FitState *state = data;
    for (guint i = 0; i < state->count; i++) {
        g_clear_pointer(&state->attempts[i].fit, fit_free);
        g_clear_error(&state->attempts[i].cause);
    }
    solver_clear(&state->solver);
}

static void state_unref(FitState *state)
{
    SHARED_BEFORE_RELEASE(state);
    g_atomic_rc_box_release_full(state, state_clear);
}

/* Goes on until there are pieces to compare, or no attempt is left. */
static void take_step(FitState *state)
{
    Solver *solver = &state->solver;
    for (; state->current < state->count; state->current++) {
        Fit *fit = state->attempts[state->current].fit;
        GError **cause = &state->attempts[state->current].cause;
        gboolean sound = solver->pieces ? solver_step(solver, cause)
                                        : solver_init(solver, fit->measurement, fit->states,
                                                      fit->residuals, cause);
        if (sound && !solver->finished)
            return;
        if (!sound || !judge(solver, state->gravity, fit, cause))
            g_clear_pointer(&state->attempts[state->current].fit, fit_free);
        solver_clear(solver);
    }
}

static guint pieces_per_part(const Solver *solver)
{
    return 1 + PART_SAMPLES / solver_piece(solver, 0)->count;
}

static gpointer begin_part(gpointer owner, guint number, GError **error)
{
    Part part = {g_atomic_rc_box_acquire(((FitTask *)owner)->state)};
    if (part.state->comparing) {
        guint size = pieces_per_part(&part.state->solver);
        part.first = number * size;
        part.end = MIN(part.first + size, part.state->solver.pieces->len);
    }
    return g_memdup2(&part, sizeof part);
}

static gboolean work_on_part(gpointer data)
{
    const Part *part = data;
    Solver *solver = &part->state->solver;
    if (!part->state->comparing)
        take_step(part->state);
    for (guint i = part->first; i < part->end; i++)
        piece_compare(solver_piece(solver, i), &solver->estimate);
    return FALSE;
}

static void free_part(gpointer data)
{
    state_unref(((Part *)data)->state);
    g_free(data);
}

static guint next_round(gpointer owner)
{
    const FitTask *task = owner;
    FitState *state = task->state;
    if (state->current == state->count) {
        if (task->finished)
            task->finished(task->user_data);
        return 0;
    }
    state->comparing = !state->comparing;
    guint size = pieces_per_part(&state->solver);
    return state->comparing ? (state->solver.pieces->len + size - 1) / size : 1;
}

const BatchKind FIT_BATCH = {begin_part, work_on_part, .free = free_part, .next_round = next_round};

static Fit *fit_new(Measurement *measurement)
{
    Fit *fit = g_new0(Fit, 1);
    fit->measurement = measurement_ref(measurement);
    fit->states = g_new(PendulumState, measurement->count);
    fit->residuals = g_malloc_n(measurement->count, sizeof *fit->residuals);
    fit->warnings = g_ptr_array_new_with_free_func(g_free);
    return fit;
}

void fit_task_prepare(FitTask *task, Measurement *measurement, double gravity)
{
    fit_task_clear(task);
    FitState *state = task->state = g_atomic_rc_box_new(FitState);
    *state = (FitState){{{fit_new(measurement)}}, 1, .gravity = gravity};
    if (measurement->rival)
        state->attempts[state->count++].fit = fit_new(measurement->rival);
}

void fit_task_clear(FitTask *task)
{
    g_clear_pointer(&task->state, state_unref);
}

Fit *fit_task_take_result(FitTask *task, GError **error)
{
    g_assert(task->state->current == task->state->count);
    Attempt *attempts = task->state->attempts;
    g_autoptr(Fit) fit = g_steal_pointer(&attempts[0].fit);
    g_autoptr(Fit) rival = g_steal_pointer(&attempts[1].fit);
    if (!fit && !rival) {
        g_propagate_error(error, g_steal_pointer(&attempts[0].cause));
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

Fit *fit_run(Measurement *measurement, double gravity, guint threads, const Monitor *monitor,
             GError **error)
{
    FitTask task = {0};
    fit_task_prepare(&task, measurement, gravity);
    gboolean ended = batch_run(&FIT_BATCH, &task, 1, threads, monitor, error);
    Fit *fit = ended ? fit_task_take_result(&task, error) : NULL;
    fit_task_clear(&task);
    return fit;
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
