#include "core/analysis/return-map.h"
#include "core/methods/tangent.h"

enum {
    AT_ONCE = 2 * KERNEL_MAX_LANES
};

/* A state or a displacement, by the rods' roles: the map plots one, and the other crosses. */
typedef struct {
    double angle, rate;
    double crossing_angle, crossing_rate;
} Roles;

/* At a crossing, with k the coupling C of ModelConstants and primes for the crossing rod:
 *     δL  = I δω + k cos θ δω' − k sin θ ω' (δθ − δθ'), and δL' likewise
 *     dL/dt = −k sin θ ω ω' − weight sin θ */
typedef struct {
    Roles state;
    double inertia, crossing_inertia;
    double coupling, twist; /* k cos θ and k sin θ */
    double torque;          /* dL/dt */
} Linearisation;

static bool plots_lower(const Chart *chart)
{
    return chart->model.section == PENDULUM_SECTION_THETA1;
}

static Roles roles_of(const Chart *chart, const PendulumState *s)
{
    return plots_lower(chart) ? (Roles){s->theta2, s->omega2, s->theta1, s->omega1}
                              : (Roles){s->theta1, s->omega1, s->theta2, s->omega2};
}

static PendulumState state_of(const Chart *chart, Roles r)
{
    return plots_lower(chart) ? (PendulumState){r.crossing_angle, r.angle, r.crossing_rate, r.rate}
                              : (PendulumState){r.angle, r.crossing_angle, r.rate, r.crossing_rate};
}

static Linearisation linearise(const Chart *chart, const PendulumState *state)
{
    ModelConstants constants = model_constants(&chart->model);
    Roles at = roles_of(chart, state);
    double k = constants.coupling;
    return (Linearisation){
        .state = at,
        .inertia = chart->region.inertia,
        .crossing_inertia = plots_lower(chart) ? constants.inertia1 : constants.inertia2,
        .coupling = k * cos(at.angle),
        .twist = k * sin(at.angle),
        .torque = -(k * at.rate * at.crossing_rate + chart->region.weight) * sin(at.angle),
    };
}

/* Stays on the section and keeps the energy: δE = ω δL + ω' δL' − dL/dt δθ = 0. */
PendulumState return_map_lift(const Chart *chart, const PendulumState *crossing, Offset offset)
{
    const Linearisation at = linearise(chart, crossing), *l = &at;
    double angle = offset.x * chart->width;
    double momentum = offset.y * chart->height;
    double other = (l->torque * angle - l->state.rate * momentum) / l->state.crossing_rate;
    momentum += l->twist * l->state.crossing_rate * angle;
    other += l->twist * l->state.rate * angle;

    double share = l->coupling / l->crossing_inertia;
    double rate = (momentum - share * other) / (l->inertia - share * l->coupling);
    return state_of(chart, (Roles){angle, rate, 0, other / l->crossing_inertia - share * rate});
}

Offset return_map_project(const Chart *chart, const PendulumState *crossing, PendulumState vector)
{
    const Linearisation at = linearise(chart, crossing), *l = &at;
    Roles d = roles_of(chart, &vector);
    double delay = -d.crossing_angle / l->state.crossing_rate;
    double momentum = l->inertia * d.rate + l->coupling * d.crossing_rate -
                      l->twist * l->state.crossing_rate * (d.angle - d.crossing_angle);
    return (Offset){(d.angle + l->state.rate * delay) / chart->width,
                    (momentum + l->torque * delay) / chart->height};
}

static bool begin_run(const Chart *chart, PendulumPoint point, PendulumCrossing *crossing,
                      TangentRun *run)
{
    Motion *motion = motion_new_on_section(&chart->model, &(PendulumIntegrator){0},
                                           chart->region.energy, point, NULL);
    if (!motion)
        return false;
    const PendulumState *start = motion_start(motion);
    /* On the region's edge the rod only touches the section. */
    if (!(roles_of(chart, start).crossing_rate > 0)) {
        motion_free(motion);
        return false;
    }

    PendulumState vectors[] = {return_map_lift(chart, start, (Offset){1, 0}),
                               return_map_lift(chart, start, (Offset){0, 1})};
    *run = tangent_run_default(motion, vectors, 2);
    run->run.crossings = crossing;
    run->run.capacity = 1;
    run->run.steps = RETURN_MAX_STEPS;
    return true;
}

static Passage passage_of(const Chart *chart, const TangentRun *run)
{
    if (run->run.outcome != PENDULUM_FOUND_ALL)
        return (Passage){0};
    const PendulumCrossing *crossing = run->run.crossings;
    const PendulumState *end = &motion_now(run->run.data)->state;
    Offset left = return_map_project(chart, end, tangent_vector(&run->tangents[0]));
    Offset right = return_map_project(chart, end, tangent_vector(&run->tangents[1]));
    Matrix jacobian = {left.x, right.x, left.y, right.y};
    return (Passage){isfinite(matrix_norm(jacobian)),
                     {crossing->angle, crossing->momentum},
                     crossing->time,
                     jacobian};
}

static void map_group(const Chart *chart, const PendulumPoint *points, size_t count,
                      Passage *passages)
{
    TangentRun runs[AT_ONCE];
    PendulumCrossing crossings[AT_ONCE];
    size_t running = 0;
    for (size_t i = 0; i < count; i++) {
        passages[i] = (Passage){0};
        running += begin_run(chart, points[i], &crossings[i], &runs[running]);
    }
    tangent_advance(runs, running);
    for (size_t i = 0; i < running; i++) {
        passages[runs[i].run.crossings - crossings] = passage_of(chart, &runs[i]);
        motion_free(runs[i].run.data);
    }
}

bool return_map(const Chart *chart, const PendulumPoint *points, size_t count, Passage *passages)
{
    for (size_t first = 0; first < count; first += AT_ONCE)
        map_group(chart, points + first, count - first < AT_ONCE ? count - first : AT_ONCE,
                  passages + first);
    for (size_t i = 0; i < count; i++) {
        if (!passages[i].returned)
            return false;
    }
    return true;
}
