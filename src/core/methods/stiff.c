/* The method for strong friction: implicit steps, by collocation at the Radau IIA nodes.
 *
 * A power series must resolve the time in which friction stops an arm, long after it has done so.
 * These steps grow as long as the motion that is left allows.
 *
 * The speeds are v = (ω1, ω2 − ω1), so that each friction acts on one of them, and a locked joint's
 * speed is not a difference of two large ones. The equations are those of mechanics.h, the first
 * being the sum of both:
 *
 *     M(θ) v' + K v − F(θ, v) = 0          K = diag(k1, k2)
 *
 * The unknowns are v' at the nodes. All is in scaled units. */
#include "core/methods/flips.h"

#include <math.h>
#include <string.h>

enum {
    STAGES = 8, /* order 15 at the end of a step, and 8 inside it */
    UNKNOWNS = RODS * STAGES,
    MAX_ITERATIONS = 24,
    MAX_ATTEMPTS = 200,
    SERIES_ORDER = 24,
};

/* The roots of P₈(2c − 1) − P₇(2c − 1), in Legendre's polynomials. */
static const double NODES[STAGES] = {
    0.022479386438712497, 0.11467905316090424, 0.26578982278458946, 0.45284637366944464,
    0.6473752828868303,   0.8197593082631076,  0.9437374394630779,  1,
};

/* Relative errors of the speeds inside a step: the least that can be asked for, and that which the
 * rounding of the angles alone may cause. */
static const double MIN_TOLERANCE = 1e-11, NOISE = 1e-12;
static const double MAX_GROWTH = 4, LONGEST_STEP = 1e150;

/* A checkpoint's step variables. */
typedef struct {
    double angle[RODS], speed[RODS];
    double heat;
    double duration; /* to try first; 0 at the start */
} StiffState;

_Static_assert(sizeof(StiffState) <= sizeof((PendulumCheckpoint){0}).step_variables,
               "a checkpoint holds the state");

typedef double Stages[STAGES];
typedef double Polynomial[STAGES + 1]; /* in the fraction of the step */

typedef struct {
    const Mechanics *model;
    ModelConstants k;
    double tolerance, swing_rate;
    /* The integral up to node i, and the double integral, of 1 at node j and 0 at the others. */
    Stages once[STAGES], twice[STAGES];

    StiffState from;
    double duration;
    Stages acceleration[RODS], speed[RODS], angle[RODS];
    Polynomial angle_series[RODS];

    /* The Jacobian, with its rows scaled to 1, as LU factors. */
    double factors[UNKNOWNS][UNKNOWNS], row_scale[UNKNOWNS];
    int pivots[UNKNOWNS];
} Collocation;

static double evaluate(const Polynomial series, double fraction)
{
    double sum = 0;
    for (int k = STAGES; k >= 0; k--)
        sum = sum * fraction + series[k];
    return sum;
}

/* Interpolates the rates by divided differences, and integrates them from `start`. */
static void integrate(const Stages rates, double start, double duration, Polynomial series)
{
    double *c = series + 1;
    memcpy(c, rates, sizeof(Stages));
    for (int level = 1; level < STAGES; level++) {
        for (int i = STAGES - 1; i >= level; i--)
            c[i] = (c[i] - c[i - 1]) / (NODES[i] - NODES[i - level]);
    }
    for (int level = STAGES - 2; level >= 0; level--) {
        for (int i = level; i < STAGES - 1; i++)
            c[i] -= NODES[level] * c[i + 1];
    }
    series[0] = start;
    for (int k = 1; k <= STAGES; k++)
        series[k] *= duration / k;
}

static void integrate_to_nodes(const Stages rates, double start, double duration, Polynomial series,
                               Stages values)
{
    integrate(rates, start, duration, series);
    for (int i = 0; i < STAGES; i++)
        values[i] = evaluate(series, NODES[i]);
}

static void collocation_init(Collocation *c, const Motion *motion)
{
    c->model = &motion->scaled.model;
    c->k = mechanics_constants(c->model);
    c->tolerance = fmax(motion->integrator.tolerance, MIN_TOLERANCE);
    c->swing_rate = mechanics_fastest_rate(c->model, 0);
    memcpy(&c->from, motion->now.step_variables, sizeof c->from);

    for (int j = 0; j < STAGES; j++) {
        Stages unit = {0}, once, twice;
        Polynomial series;
        unit[j] = 1;
        integrate_to_nodes(unit, 0, 1, series, once);
        integrate_to_nodes(once, 0, 1, series, twice);
        for (int i = 0; i < STAGES; i++) {
            c->once[i][j] = once[i];
            c->twice[i][j] = twice[i];
        }
    }
}

/* From the accelerations to the speeds and the angles. */
static void update_stages(Collocation *c)
{
    Stages omega = {0};
    for (int r = 0; r < RODS; r++) {
        Polynomial series;
        integrate_to_nodes(c->acceleration[r], c->from.speed[r], c->duration, series, c->speed[r]);
        for (int i = 0; i < STAGES; i++)
            omega[i] += c->speed[r][i];
        integrate_to_nodes(omega, c->from.angle[r], c->duration, c->angle_series[r], c->angle[r]);
    }
}

static void compute_residuals(const Collocation *c, double residuals[UNKNOWNS])
{
    const ModelConstants *k = &c->k;
    for (int i = 0; i < STAGES; i++) {
        Direction upper = direction_of(c->angle[UPPER][i]),
                  lower = direction_of(c->angle[LOWER][i]);
        Direction bend = direction_between(upper, lower);
        double omega1 = c->speed[UPPER][i], omega2 = omega1 + c->speed[LOWER][i];
        double alpha1 = c->acceleration[UPPER][i], alpha2 = alpha1 + c->acceleration[LOWER][i];
        double first = k->inertia1 * alpha1 + k->weight1 * upper.sin +
                       k->coupling * (bend.cos * alpha2 + bend.sin * omega2 * omega2);
        double second = k->inertia2 * alpha2 + k->weight2 * lower.sin +
                        k->coupling * (bend.cos * alpha1 - bend.sin * omega1 * omega1);
        residuals[i] = first + second + c->model->friction1 * omega1;
        residuals[STAGES + i] = second + c->model->friction2 * c->speed[LOWER][i];
    }
}

/* Inertia, friction and weight. The terms in ω² are slow, and are left to the iteration. */
static void fill_jacobian(Collocation *c)
{
    const ModelConstants *k = &c->k;
    const double friction[RODS] = {c->model->friction1, c->model->friction2};
    double h = c->duration;
    for (int i = 0; i < STAGES; i++) {
        Direction upper = direction_of(c->angle[UPPER][i]),
                  lower = direction_of(c->angle[LOWER][i]);
        double coupling = k->coupling * direction_between(upper, lower).cos;
        /* Both matrices are symmetric, so row + column tells their elements apart. */
        const double inertia[] = {k->inertia1 + k->inertia2 + 2 * coupling, k->inertia2 + coupling,
                                  k->inertia2};
        double spring = k->weight2 * lower.cos;
        const double weight[] = {k->weight1 * upper.cos + spring, spring, spring};
        for (int row = 0; row < RODS; row++) {
            for (int n = 0; n < UNKNOWNS; n++) {
                int column = n / STAGES, j = n % STAGES;
                c->factors[row * STAGES + i][n] =
                    (i == j ? inertia[row + column] : 0) +
                    (row == column ? h * friction[row] * c->once[i][j] : 0) +
                    h * h * weight[row + column] * c->twice[i][j];
            }
        }
    }
}

static void factor_jacobian(Collocation *c)
{
    double(*a)[UNKNOWNS] = c->factors;
    for (int i = 0; i < UNKNOWNS; i++) {
        double size = 0;
        for (int j = 0; j < UNKNOWNS; j++)
            size += fabs(a[i][j]);
        c->row_scale[i] = 1 / size;
        for (int j = 0; j < UNKNOWNS; j++)
            a[i][j] *= c->row_scale[i];
    }
    for (int n = 0; n < UNKNOWNS; n++) {
        int pivot = n;
        for (int i = n + 1; i < UNKNOWNS; i++)
            pivot = fabs(a[i][n]) > fabs(a[pivot][n]) ? i : pivot;
        c->pivots[n] = pivot;
        for (int j = n; j < UNKNOWNS; j++) {
            double swapped = a[n][j];
            a[n][j] = a[pivot][j];
            a[pivot][j] = swapped;
        }
        for (int i = n + 1; i < UNKNOWNS; i++) {
            a[i][n] /= a[n][n];
            for (int j = n + 1; j < UNKNOWNS; j++)
                a[i][j] -= a[i][n] * a[n][j];
        }
    }
}

static void solve(const Collocation *c, double x[UNKNOWNS])
{
    for (int n = 0; n < UNKNOWNS; n++)
        x[n] *= c->row_scale[n];
    for (int n = 0; n < UNKNOWNS; n++) {
        double swapped = x[c->pivots[n]];
        x[c->pivots[n]] = x[n];
        x[n] = swapped;
        for (int i = n + 1; i < UNKNOWNS; i++)
            x[i] -= c->factors[i][n] * swapped;
    }
    for (int n = UNKNOWNS - 1; n >= 0; n--) {
        for (int j = n + 1; j < UNKNOWNS; j++)
            x[n] -= c->factors[n][j] * x[j];
        x[n] /= c->factors[n][n];
    }
}

static double allowed_error(const Collocation *c)
{
    double speed = fabs(c->from.speed[UPPER]) + fabs(c->from.speed[LOWER]);
    speed += fabs(c->speed[UPPER][STAGES - 1]) + fabs(c->speed[LOWER][STAGES - 1]);
    double angle = fabs(c->from.angle[UPPER]) + fabs(c->from.angle[LOWER]);
    return c->tolerance * speed / 2 + NOISE * angle * fmin(1 / c->duration, c->swing_rate);
}

/* Newton's method, until rounding stops it. Returns whether it has come that far. */
static bool collocate(Collocation *c)
{
    memset(c->acceleration, 0, sizeof c->acceleration);
    update_stages(c);
    fill_jacobian(c);
    factor_jacobian(c);

    double last_change = INFINITY;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        double x[UNKNOWNS], change = 0;
        compute_residuals(c, x);
        solve(c, x);
        for (int n = 0; n < UNKNOWNS; n++) {
            c->acceleration[n / STAGES][n % STAGES] -= x[n];
            change += fabs(x[n]) * c->duration / STAGES;
        }
        update_stages(c);
        double allowed = allowed_error(c);
        if (change <= 1e-3 * allowed || (change <= allowed && change > last_change / 2))
            return true;
        if (!(change < 4 * last_change))
            return false;
        last_change = change;
    }
    return false;
}

/* The angles' slopes meet the speeds at the nodes, and miss them most at the start. */
static double relative_error(const Collocation *c)
{
    double omega1 = c->from.speed[UPPER], omega2 = omega1 + c->from.speed[LOWER];
    double error = fmax(fabs(c->angle_series[UPPER][1] / c->duration - omega1),
                        fabs(c->angle_series[LOWER][1] / c->duration - omega2));
    return error > 0 ? error / allowed_error(c) : 0;
}

/* Takes a step, and returns the duration to try next; NaN if there is no step to be found. */
static double take_step(Collocation *c)
{
    c->duration = c->from.duration > 0 ? c->from.duration : 0.1 / mechanics_friction_rate(c->model);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        /* A longer turn would need more terms of its sine. */
        double speed = fabs(c->from.speed[UPPER]) + fabs(c->from.speed[LOWER]);
        c->duration = fmin(c->duration, fmin(1 / speed, LONGEST_STEP));
        if (!collocate(c)) {
            c->duration /= 2;
            continue;
        }
        double error = relative_error(c);
        double factor = fmin(0.8 / sqrt(sqrt(sqrt(error))), MAX_GROWTH);
        if (error <= 1)
            return c->duration * factor;
        c->duration *= fmax(factor, 0.1);
    }
    return NAN;
}

/* (sin θ)' = θ' cos θ and (cos θ)' = −θ' sin θ give the rods' series term by term. */
static void expand_step(const Collocation *c, TaylorStep *step)
{
    step->order = SERIES_ORDER;
    for (int r = 0; r < RODS; r++) {
        const double *angle = c->angle_series[r];
        Direction start = direction_of(angle[0]);
        step->rod[0][r][RIGHT] = start.sin;
        step->rod[0][r][DOWN] = start.cos;
        for (int k = 1; k <= SERIES_ORDER; k++) {
            double sine = 0, cosine = 0;
            for (int j = 1; j <= k && j <= STAGES; j++) {
                sine += j * angle[j] * step->rod[k - j][r][DOWN];
                cosine -= j * angle[j] * step->rod[k - j][r][RIGHT];
            }
            step->rod[k][r][RIGHT] = sine / k;
            step->rod[k][r][DOWN] = cosine / k;
        }
    }

    Stages power;
    for (int i = 0; i < STAGES; i++)
        power[i] = mechanics_power(c->model, c->speed[UPPER][i], c->speed[LOWER][i]);
    integrate(power, c->from.heat, c->duration, step->heat);
    step->heat_terms = STAGES + 1;
}

static Pose pose_at_start(const StiffState *state)
{
    return (Pose){direction_of(state->angle[UPPER]), direction_of(state->angle[LOWER]),
                  state->speed[UPPER], state->speed[UPPER] + state->speed[LOWER], state->heat};
}

static void stiff_begin(const PendulumState *state, double *variables)
{
    StiffState start = {{state->theta1, state->theta2},
                        {state->omega1, state->omega2 - state->omega1}};
    memcpy(variables, &start, sizeof start);
}

static bool end_at_flip(MotionRun *run, const TaylorStep *step, const StiffState *end)
{
    double first = INFINITY;
    for (int r = 0; r < RODS; r++)
        first = fmin(first, taylor_find_flip(step, r, direction_of(end->angle[r]).sin));
    if (first > 1)
        return false;
    *run->flip_time =
        (step->step.start + first * step->step.duration) * run->data->scaled.time_unit;
    run->outcome = PENDULUM_FOUND_ALL;
    return true;
}

/* Returns whether the run ends in the step. Otherwise its end becomes the next start. */
static bool advance_step(MotionRun *run, Collocation *c, TaylorStep *step)
{
    Pose pose = pose_at_start(&c->from);
    if (run_end_at_rest(run, &pose, step->step.start))
        return true;
    StiffState to = {.duration = take_step(c)};
    if (isnan(to.duration)) {
        run->outcome = PENDULUM_DIVERGED;
        return true;
    }

    step->step.duration = c->duration;
    expand_step(c, step);
    to.heat = evaluate(step->heat, 1);
    for (int r = 0; r < RODS; r++) {
        to.angle[r] = pendulum_wrap_angle(c->angle[r][STAGES - 1]);
        to.speed[r] = c->speed[r][STAGES - 1];
    }
    if (run->flip_time && end_at_flip(run, step, &to))
        return true;
    if (taylor_visit_step(run, step, direction_of(to.angle[taylor_section_rod(run->data)]).sin))
        return true;
    c->from = to;
    step->step.start += c->duration;
    return false;
}

static void stiff_advance(MotionRun *run)
{
    Motion *motion = run->data;
    Collocation c;
    collocation_init(&c, motion);
    TaylorStep step = {.step.start = motion->now.step_start_time / motion->scaled.time_unit};
    uint64_t taken = 0;
    while (taken < run->steps && !advance_step(run, &c, &step))
        taken++;

    memcpy(motion->now.step_variables, &c.from, sizeof c.from);
    if (run->outcome == PENDULUM_RUNNING) {
        Pose pose = pose_at_start(&c.from);
        run_pause(run, &pose, step.step.start, step.step.duration, taken);
    } else {
        motion->now.step_start_time = step.step.start * motion->scaled.time_unit;
        run->steps -= taken;
    }
}

const Method METHOD_STIFF = {.begin = stiff_begin, .advance = stiff_advance};
