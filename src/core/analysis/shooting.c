/* Node k moves across the flow by m[k], and its segment lasts δt[k] longer. To first order, the
 * segment then ends on the next node if
 *
 *     m[k + 1] = J[k] m[k] + gap[k] + δλ ∂gap[k]/∂λ
 *     δt[k]    = −(shear[k] · m[k] + lead[k] + δλ ∂lead[k]/∂λ)
 *
 * Once round the ring, that leaves two equations for m[0] and δλ. */
#include "core/analysis/shooting.h"
#include "core/methods/tangent.h"

enum {
    MAX_ITERATIONS = 12,
    MAX_SETBACKS = 2, /* iterations that leave the gap wider than the narrowest so far */
};

static const double MAX_MOVE = 0.15;
static const double CONVERGED_MOVE = 1e-13;
/* Where the trace is near 2, rounding keeps the moves long although the cycle has closed. */
static const double CLOSED_GAP = 1e-15, NEARLY_CLOSED_GAP = 1e-13, MAX_CLOSED_GAP = 1e-10;
/* The relative error of one segment's Jacobian, with a margin. */
static const double JACOBIAN_ERROR = 3e-13;
static const double LAMBDA_NUDGE = 1e-7, MAX_LAMBDA_NUDGE = 1e-2;
/* Without gravity, a Jacobian this near to having the eigenvalue 1 is taken to have it. */
static const double NEARLY_SINGULAR = 0.05, FAINT_GRAVITY = 1e-3, FAINT_PULL = 1e-5;
/* As a share of the region. */
static const double SAME_POINT = 1e-8;

typedef struct {
    FlowOffset miss;      /* of its end, from the next node */
    FlowOffset miss_rate; /* ∂/∂λ */
    Matrix jacobian;
    Offset shear; /* the lead that a move of its start causes */
    PendulumPair turns;
} Segment;

/* The linear equations of one Newton step. */
typedef struct {
    int count;
    Segment segments[CYCLE_MAX_NODES];
    Matrix monodromy;
    Offset gap, gap_rate; /* of all segments, carried to the end */
    double widest_gap, noise;
} Equations;

static bool begin_segment(const Cycle *cycle, int node, TangentRun *run)
{
    Motion *motion = cycle_start_motion(cycle, node);
    if (!motion)
        return false;
    FlowFrame frame = flow_frame(&cycle->surface, &cycle->nodes[node]);
    const PendulumState vectors[] = {flow_frame_displacement(&frame, (Offset){1, 0}),
                                     flow_frame_displacement(&frame, (Offset){0, 1})};
    *run = tangent_run_default(motion, vectors, 2);
    run->run.until = cycle->durations[node];
    return true;
}

static Segment end_segment(const Cycle *cycle, int node, const TangentRun *run)
{
    const PendulumState *end = &motion_now(run->run.data)->state;
    FlowFrame frame = flow_frame(&cycle->surface, end);
    PendulumState first = tangent_vector(&run->tangents[0]);
    PendulumState second = tangent_vector(&run->tangents[1]);
    FlowOffset x = flow_frame_offset(&frame, &first), y = flow_frame_offset(&frame, &second);
    return (Segment){
        .miss = cycle_offset_from_node(cycle, (node + 1) % cycle->count, end),
        .jacobian = {x.across.x, y.across.x, x.across.y, y.across.y},
        .shear = {x.lead, y.lead},
        .turns = run->turns,
    };
}

static bool shoot(const Cycle *cycle, Segment *segments)
{
    TangentRun runs[CYCLE_MAX_NODES];
    int begun = 0;
    while (begun < cycle->count && begin_segment(cycle, begun, &runs[begun]))
        begun++;
    bool arrived = begun == cycle->count;
    if (arrived)
        tangent_advance(runs, (size_t)begun);
    for (int k = 0; k < begun; k++) {
        arrived = arrived && runs[k].run.outcome == PENDULUM_REACHED_TIME;
        if (arrived)
            segments[k] = end_segment(cycle, k, &runs[k]);
        motion_free(runs[k].run.data);
    }
    return arrived;
}

/* By a finite difference, which serves any parameter. Its error only slows the convergence. */
static bool measure_rates(const Cycle *cycle, const CycleFamily *family, Segment *segments)
{
    double nudge = cycle_value(cycle, family) < family->middle ? LAMBDA_NUDGE : -LAMBDA_NUDGE;
    Cycle nudged = *cycle;
    Segment others[CYCLE_MAX_NODES];
    /* Next to gravity 0 there is a gap in the models that are allowed. */
    while (!cycle_shift(&nudged, family, nudge)) {
        nudged = *cycle;
        nudge *= 10;
        if (fabs(nudge) > MAX_LAMBDA_NUDGE)
            return false;
    }
    if (!shoot(&nudged, others))
        return false;
    for (int k = 0; k < cycle->count; k++) {
        FlowOffset a = segments[k].miss, b = others[k].miss;
        segments[k].miss_rate =
            (FlowOffset){{(b.across.x - a.across.x) / nudge, (b.across.y - a.across.y) / nudge},
                         (b.lead - a.lead) / nudge};
    }
    return true;
}

/* A NULL family holds λ. */
static bool linearise(const Cycle *cycle, const CycleFamily *family, Equations *equations)
{
    *equations = (Equations){.count = cycle->count, .monodromy = MATRIX_IDENTITY};
    if (!shoot(cycle, equations->segments) ||
        (family && !measure_rates(cycle, family, equations->segments)))
        return false;

    for (int k = 0; k < cycle->count; k++) {
        const Segment *segment = &equations->segments[k];
        Matrix j = segment->jacobian;
        equations->monodromy = matrix_product(j, equations->monodromy);
        equations->gap = offset_sum(matrix_apply(j, equations->gap), segment->miss.across);
        equations->gap_rate =
            offset_sum(matrix_apply(j, equations->gap_rate), segment->miss_rate.across);
        double gap =
            hypot(offset_length(segment->miss.across), segment->miss.lead / cycle->durations[k]);
        equations->widest_gap = fmax(equations->widest_gap, gap);
        equations->noise = fmax(equations->noise, NEARLY_CLOSED_GAP * matrix_norm(j));
    }
    return isfinite(matrix_norm(equations->monodromy) + offset_length(equations->gap));
}

/* Completes a change from its first move. `gaps` is 1 to close the gaps, or 0 to keep them. */
static CycleChange propagate(const Equations *equations, Offset move, double lambda, double gaps)
{
    CycleChange change = {.lambda = lambda};
    for (int k = 0; k < equations->count; k++) {
        const Segment *s = &equations->segments[k];
        change.moves[k] = move;
        change.delays[k] = -(s->shear.x * move.x + s->shear.y * move.y + gaps * s->miss.lead +
                             lambda * s->miss_rate.lead);
        move = matrix_apply(s->jacobian, move);
        move.x += gaps * s->miss.across.x + lambda * s->miss_rate.across.x;
        move.y += gaps * s->miss.across.y + lambda * s->miss_rate.across.y;
    }
    return change;
}

static Matrix less_identity(Matrix m)
{
    return (Matrix){m.a - 1, m.b, m.c, m.d - 1};
}

/* The smaller singular value of M − I, roughly. */
static double weakest_pull(Matrix monodromy)
{
    return fabs(2 - monodromy.a - monodromy.d) / matrix_norm(less_identity(monodromy));
}

static double gravity_share(const Cycle *cycle)
{
    const EnergySurface *surface = &cycle->surface;
    return (surface->constants.weight1 + surface->constants.weight2) / surface->energy;
}

/* Without gravity a turned orbit is an orbit too, so M − I has rank 1. At a high energy it nearly
 * has, and a tangent could point anywhere in that plane. */
static bool is_degenerate(const Cycle *cycle, Matrix monodromy)
{
    double gravity = gravity_share(cycle);
    return gravity < FAINT_GRAVITY &&
           weakest_pull(monodromy) < (gravity == 0 ? NEARLY_SINGULAR : FAINT_PULL);
}

/* The move m for which M m + shift = m. With `shortest`, M − I is taken to have rank 1. */
static Offset fixed_point(Matrix monodromy, Offset shift, bool shortest)
{
    Matrix a = less_identity(monodromy);
    /* det(M − I) = 2 − trace, without the cancellation. */
    double divisor = shortest ? pow(matrix_norm(a), 2) : 2 - monodromy.a - monodromy.d;
    Offset move = matrix_apply(shortest ? (Matrix){a.a, a.c, a.b, a.d} : matrix_inverse(a), shift);
    return (Offset){-move.x / divisor, -move.y / divisor};
}

/* Of (m[0], δλ). */
typedef struct {
    double x, y, lambda;
} Vector;

static Vector cross(Vector a, Vector b)
{
    return (Vector){a.y * b.lambda - a.lambda * b.y, a.lambda * b.x - a.x * b.lambda,
                    a.x * b.y - a.y * b.x};
}

static void rows_of(const Equations *equations, Vector rows[2])
{
    Matrix a = less_identity(equations->monodromy);
    rows[0] = (Vector){a.a, a.b, equations->gap_rate.x};
    rows[1] = (Vector){a.c, a.d, equations->gap_rate.y};
}

/* The third equation keeps (m[0], δλ) orthogonal to the tangent. Cramer's rule solves the three. */
static CycleChange newton_step(const Cycle *cycle, const Equations *equations,
                               const CycleChange *tangent)
{
    Offset gap = equations->gap;
    Matrix m = equations->monodromy;
    bool degenerate = is_degenerate(cycle, m);
    bool singular = weakest_pull(m) < JACOBIAN_ERROR || (degenerate && gravity_share(cycle) == 0);
    if (!tangent || degenerate)
        return propagate(equations, fixed_point(m, gap, singular), 0, 1);

    Vector rows[2], along = {tangent->moves[0].x, tangent->moves[0].y, tangent->lambda};
    rows_of(equations, rows);
    Vector u = cross(rows[1], along), v = cross(along, rows[0]);
    double divisor = -(rows[0].x * u.x + rows[0].y * u.y + rows[0].lambda * u.lambda);
    Offset move = {(gap.x * u.x + gap.y * v.x) / divisor, (gap.x * u.y + gap.y * v.y) / divisor};
    return propagate(equations, move, (gap.x * u.lambda + gap.y * v.lambda) / divisor, 1);
}

static void scale_change(CycleChange *change, int count, double factor)
{
    for (int k = 0; k < count; k++) {
        change->moves[k] = (Offset){change->moves[k].x * factor, change->moves[k].y * factor};
        change->delays[k] *= factor;
    }
    change->lambda *= factor;
}

static CycleChange find_tangent(const Cycle *cycle, const Equations *equations,
                                const CycleChange *sense)
{
    Vector rows[2];
    rows_of(equations, rows);
    Vector along = cross(rows[0], rows[1]);
    if (is_degenerate(cycle, equations->monodromy)) {
        Offset move = fixed_point(equations->monodromy, equations->gap_rate, true);
        along = (Vector){move.x, move.y, 1};
    }
    CycleChange tangent = propagate(equations, (Offset){along.x, along.y}, along.lambda, 0);
    double length = sqrt(cycle_change_dot(&tangent, &tangent, cycle->count));
    scale_change(&tangent, cycle->count,
                 copysign(1 / length, cycle_change_dot(&tangent, sense, cycle->count)));
    return tangent;
}

static double longest_move(const CycleChange *change, const Cycle *cycle)
{
    double longest = fabs(change->lambda);
    for (int k = 0; k < cycle->count; k++)
        longest = fmax(longest, offset_length(change->moves[k]));
    return longest;
}

/* An error δJ of one segment changes the trace by tr(δJ · the product of all the others). */
static double trace_error(const Equations *equations)
{
    double sum = 0;
    Matrix from_node = equations->monodromy;
    for (int k = 0; k < equations->count; k++) {
        Matrix j = equations->segments[k].jacobian;
        Matrix others = matrix_product(from_node, matrix_inverse(j));
        sum += matrix_norm(j) * matrix_norm(others);
        from_node = matrix_product(j, others);
    }
    return sum * fmax(JACOBIAN_ERROR, equations->widest_gap);
}

static void record_figures(Cycle *cycle, const Equations *equations)
{
    cycle->monodromy = equations->monodromy;
    cycle->trace = cycle->monodromy.a + cycle->monodromy.d;
    double margin = fabs(fabs(cycle->trace) - 2);
    if (margin < 1e-3 && margin <= trace_error(equations))
        cycle->trace = copysign(2, cycle->trace);

    PendulumPair turns = {0, 0};
    for (int k = 0; k < cycle->count; k++) {
        turns.upper += equations->segments[k].turns.upper;
        turns.lower += equations->segments[k].turns.lower;
    }
    cycle->turns1 = (int)lround(turns.upper);
    cycle->turns2 = (int)lround(turns.lower);
}

bool shooting_close_in_family(Cycle *cycle, const CycleFamily *family, CycleChange *tangent,
                              double max_shift)
{
    const PendulumState origin = cycle->nodes[0];
    const double first_duration = cycle_duration(cycle);
    /* A long orbit has no large basin, so one that does not converge quickly never will. */
    int patience = cycle->count == CYCLE_MAX_NODES ? 1 : 2;
    double least_gap = INFINITY;
    for (int i = 0, setbacks = 0;
         i < patience * MAX_ITERATIONS && setbacks <= patience * MAX_SETBACKS; i++) {
        Equations equations;
        if (!linearise(cycle, family, &equations))
            return false;
        CycleChange step = newton_step(cycle, &equations, tangent);
        double move = longest_move(&step, cycle), gap = equations.widest_gap;
        bool stalled = gap < fmin(equations.noise, MAX_CLOSED_GAP) && gap > least_gap / 2;
        if ((move < CONVERGED_MOVE && gap < equations.noise) || gap < CLOSED_GAP || stalled) {
            record_figures(cycle, &equations);
            if (tangent)
                *tangent = find_tangent(cycle, &equations, tangent);
            return true;
        }

        setbacks += gap > least_gap;
        least_gap = fmin(least_gap, gap);
        if (!(offset_length(step.moves[0]) < 10 * max_shift) ||
            !cycle_apply(cycle, family, &step, fmin(1, MAX_MOVE / move)) ||
            offset_length(cycle_offset_from_node(cycle, 0, &origin).across) > max_shift ||
            cycle_duration(cycle) > 2 * first_duration)
            return false;
    }
    return false;
}

bool shooting_close(Cycle *cycle, double max_shift)
{
    return shooting_close_in_family(cycle, NULL, NULL, max_shift);
}

bool shooting_find_null_vector(Cycle *cycle, double sense, CycleChange *direction)
{
    Equations equations;
    if (!linearise(cycle, NULL, &equations))
        return false;
    record_figures(cycle, &equations);
    Offset move = matrix_eigenvector(equations.monodromy, 1);
    *direction = propagate(&equations, move, 0, 0);
    scale_change(direction, cycle->count,
                 sense / sqrt(cycle_change_dot(direction, direction, cycle->count)));
    return true;
}

static int least_period(const Chart *chart, const Orbit *orbit)
{
    for (int period = 1; period < orbit->period; period++) {
        if (orbit->period % period == 0 &&
            chart_distance(chart, orbit->points[0], orbit->points[period]) < SAME_POINT)
            return period;
    }
    return orbit->period;
}

// NOLINTNEXTLINE(misc-no-recursion): the period falls each time
Orbit *shooting_find_orbit(const Chart *chart, PendulumPoint guess, double duration, int crossings,
                           double max_shift)
{
    Cycle cycle;
    if (!cycle_init(&cycle, chart, guess, duration, crossings) ||
        !shooting_close(&cycle, max_shift))
        return NULL;
    Orbit *orbit = cycle_to_orbit(&cycle, &(double){0});
    if (!orbit)
        return NULL;
    orbit_start_at(orbit, chart_nearest(chart, orbit->points, orbit->period, guess));
    int period = least_period(chart, orbit);
    if (period == orbit->period)
        return orbit;

    guess = orbit->points[0];
    duration = orbit->duration * period / orbit->period;
    orbit_free(orbit);
    return shooting_find_orbit(chart, guess, duration, period, max_shift);
}
