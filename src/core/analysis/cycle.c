#include "core/analysis/cycle.h"
#include "core/analysis/list.h"

#include <assert.h>

enum {
    MIN_NODES = 8,
    /* Stops in each segment at which the rods' rates are compared. */
    SAMPLES = 7,
    CROSSINGS_AT_ONCE = 16,
};

/* As a share of the duration. */
static const double SAME_TIME = 1e-10;

double cycle_duration(const Cycle *cycle)
{
    double sum = 0;
    for (int k = 0; k < cycle->count; k++)
        sum += cycle->durations[k];
    return sum;
}

Motion *cycle_start_motion(const Cycle *cycle, int node)
{
    return motion_new(&cycle->surface.model, &(PendulumIntegrator){0}, &cycle->nodes[node], NULL);
}

static bool advance_to(Motion *motion, double time)
{
    MotionRun run = motion_run_default(motion);
    run.until = time;
    motion_advance(&run, 1);
    return run.outcome == PENDULUM_REACHED_TIME;
}

bool cycle_init(Cycle *cycle, const Chart *chart, PendulumPoint start, double duration,
                int crossings)
{
    int count = (crossings + MIN_NODES - 1) / MIN_NODES * MIN_NODES;
    *cycle = (Cycle){.count = count < CYCLE_MAX_NODES ? count : CYCLE_MAX_NODES};
    double energy = chart->region.energy;
    if (!energy_surface_init(&cycle->surface, &chart->model, energy) ||
        !model_section_state(&chart->model, energy, start, &cycle->nodes[0], NULL))
        return false;

    Motion *motion = cycle_start_motion(cycle, 0);
    bool laid = motion != NULL;
    for (int k = 0; k < cycle->count; k++)
        cycle->durations[k] = duration / cycle->count;
    for (int k = 1; laid && k < cycle->count; k++) {
        laid = advance_to(motion, k * duration / cycle->count);
        cycle->nodes[k] = motion_now(motion)->state;
        laid = laid && energy_surface_project(&cycle->surface, &cycle->nodes[k]);
    }
    motion_free(motion);
    return laid;
}

bool cycle_respace(Cycle *cycle)
{
    const Cycle old = *cycle;
    double spacing = cycle_duration(&old) / old.count;
    double passed = 0;
    for (int k = 0, from = 0; k < old.count; k++) {
        while (passed + old.durations[from] < k * spacing)
            passed += old.durations[from++];
        Motion *motion = cycle_start_motion(&old, from);
        bool reached = motion && advance_to(motion, k * spacing - passed);
        if (reached)
            cycle->nodes[k] = motion_now(motion)->state;
        motion_free(motion);
        cycle->durations[k] = spacing;
        if (!reached)
            return false;
    }
    return true;
}

double cycle_value(const Cycle *cycle, const CycleFamily *family)
{
    return family->parameter == ORBIT_ENERGY ? cycle->surface.energy
                                             : model_get(&cycle->surface.model, family->parameter);
}

static bool project_nodes(Cycle *cycle)
{
    for (int k = 0; k < cycle->count; k++) {
        if (!(cycle->durations[k] > 0) ||
            !energy_surface_project(&cycle->surface, &cycle->nodes[k]))
            return false;
    }
    return true;
}

bool cycle_set_value(Cycle *cycle, const CycleFamily *family, double value)
{
    Model model = cycle->surface.model;
    if (family->parameter != ORBIT_ENERGY)
        model_set(&model, family->parameter, value);
    return energy_surface_init(&cycle->surface, &model,
                               family->parameter == ORBIT_ENERGY ? value : cycle->surface.energy) &&
           project_nodes(cycle);
}

bool cycle_shift(Cycle *cycle, const CycleFamily *family, double by)
{
    double value = cycle_value(cycle, family);
    return cycle_set_value(cycle, family,
                           family->unit > 0 ? value + by * family->unit : value * exp(by));
}

bool cycle_apply(Cycle *cycle, const CycleFamily *family, const CycleChange *change, double times)
{
    for (int k = 0; k < cycle->count; k++) {
        FlowFrame frame = flow_frame(&cycle->surface, &cycle->nodes[k]);
        PendulumState displacement = flow_frame_displacement(&frame, change->moves[k]);
        cycle->nodes[k] = state_move(&cycle->nodes[k], &displacement, times);
        cycle->durations[k] += times * change->delays[k];
    }
    return change->lambda != 0 ? cycle_shift(cycle, family, times * change->lambda)
                               : project_nodes(cycle);
}

FlowOffset cycle_offset_from_node(const Cycle *cycle, int node, const PendulumState *state)
{
    FlowFrame frame = flow_frame(&cycle->surface, &cycle->nodes[node]);
    PendulumState difference = state_difference(&cycle->nodes[node], state);
    return flow_frame_offset(&frame, &difference);
}

CycleChange cycle_difference(const Cycle *from, const Cycle *to, const CycleFamily *family)
{
    assert(from->count == to->count);
    double a = cycle_value(from, family), b = cycle_value(to, family);
    CycleChange change = {.lambda = family->unit > 0 ? (b - a) / family->unit : log(b / a)};
    for (int k = 0; k < from->count; k++) {
        change.moves[k] = cycle_offset_from_node(from, k, &to->nodes[k]).across;
        change.delays[k] = to->durations[k] - from->durations[k];
    }
    return change;
}

double cycle_change_dot(const CycleChange *a, const CycleChange *b, int count)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += a->moves[k].x * b->moves[k].x + a->moves[k].y * b->moves[k].y;
    return sum / count + a->lambda * b->lambda;
}

/* What one period of a closed cycle passes through. */
typedef struct {
    PendulumCrossing *crossings; /* timed from the first node */
    size_t count, capacity;
    double square1, square2, product; /* integrals of ω1², ω2² and ω1 ω2 */
} Record;

static bool record_crossings(Record *record, const MotionRun *run, double start_time)
{
    for (size_t i = 0; i < run->found; i++) {
        PendulumCrossing *crossings =
            list_make_room(record->crossings, sizeof *crossings, record->count, &record->capacity);
        if (!crossings)
            return false;
        record->crossings = crossings;
        crossings[record->count] = run->crossings[i];
        crossings[record->count++].time += start_time;
    }
    return run->outcome == PENDULUM_FOUND_ALL || run->outcome == PENDULUM_REACHED_TIME;
}

/* Advances each segment to this share of its duration. */
static bool record_stretch(Record *record, const Cycle *cycle, Motion **motions, double share)
{
    PendulumCrossing crossings[CYCLE_MAX_NODES][CROSSINGS_AT_ONCE];
    MotionRun runs[CYCLE_MAX_NODES];
    for (bool more = true; more;) {
        for (int k = 0; k < cycle->count; k++) {
            runs[k] = motion_run_default(motions[k]);
            runs[k].crossings = crossings[k];
            runs[k].capacity = CROSSINGS_AT_ONCE;
            runs[k].until = share * cycle->durations[k];
        }
        motion_advance(runs, (size_t)cycle->count);
        more = false;
        double time = 0;
        for (int k = 0; k < cycle->count; time += cycle->durations[k++]) {
            if (!record_crossings(record, &runs[k], time))
                return false;
            more |= runs[k].outcome == PENDULUM_FOUND_ALL;
        }
    }
    for (int k = 0; k < cycle->count; k++) {
        const PendulumState *state = &motion_now(motions[k])->state;
        record->square1 += state->omega1 * state->omega1 * cycle->durations[k];
        record->square2 += state->omega2 * state->omega2 * cycle->durations[k];
        record->product += state->omega1 * state->omega2 * cycle->durations[k];
    }
    return true;
}

static int compare_times(const void *a, const void *b)
{
    double first = ((const PendulumCrossing *)a)->time,
           second = ((const PendulumCrossing *)b)->time;
    return (first > second) - (first < second);
}

/* The segments overlap a little, so a crossing on a node is found once or twice, but never lost. */
static bool record_cycle(Record *record, const Cycle *cycle)
{
    Motion *motions[CYCLE_MAX_NODES];
    bool sound = true;
    for (int k = 0; k < cycle->count; k++) {
        motions[k] = cycle_start_motion(cycle, k);
        sound = sound && motions[k];
    }
    for (int i = 1; sound && i <= SAMPLES; i++)
        sound =
            record_stretch(record, cycle, motions, (1 + SAME_TIME * cycle->count) * i / SAMPLES);
    for (int k = 0; k < cycle->count; k++)
        motion_free(motions[k]);
    if (!sound || record->count == 0)
        return false;

    PendulumCrossing *crossings = record->crossings;
    qsort(crossings, record->count, sizeof *crossings, compare_times);
    double duration = cycle_duration(cycle);
    double previous = crossings[record->count - 1].time - duration;
    size_t kept = 0;
    for (size_t i = 0; i < record->count; i++) {
        if (crossings[i].time - previous > SAME_TIME * duration)
            crossings[kept++] = crossings[i];
        previous = crossings[i].time;
    }
    record->count = kept;
    return kept >= 1 && kept <= ORBIT_MAX_PERIOD;
}

Orbit *cycle_to_orbit(const Cycle *cycle, double *phase)
{
    Record record = {0};
    Orbit *orbit = record_cycle(&record, cycle) ? orbit_new((int)record.count) : NULL;
    if (orbit) {
        double size = sqrt(record.square1) * sqrt(record.square2);
        orbit->energy = cycle->surface.energy;
        orbit->duration = cycle_duration(cycle);
        orbit_set_trace(orbit, cycle->trace, cycle->monodromy.b >= cycle->monodromy.c);
        orbit->turns1 = cycle->turns1;
        orbit->turns2 = cycle->turns2;
        orbit->correlation = size > 0 ? record.product / size : 0;

        int first = 0;
        double least = INFINITY;
        for (int k = 0; k < orbit->period; k++) {
            const PendulumCrossing *crossing = &record.crossings[k];
            orbit->points[k] = (PendulumPoint){crossing->angle, crossing->momentum};
            double away = fabs(remainder(crossing->time / orbit->duration - *phase, 1));
            first = away < least ? k : first;
            least = fmin(least, away);
        }
        *phase = record.crossings[first].time / orbit->duration;
        orbit_start_at(orbit, first);
    }
    free(record.crossings);
    return orbit;
}
