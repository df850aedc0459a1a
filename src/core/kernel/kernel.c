/* Advances one trajectory in each lane. The build compiles this file once for each instruction set
 * (KERNEL_ARCH) and length of series (KERNEL_DRAFT), as the function KERNEL_NAME. */
#include "../kernels.h"
#include "expansion.h"

Kernel KERNEL_NAME;

_Static_assert(LANES <= PENDULUM_MAX_LANES, "callers have room for every lane");

typedef struct {
    Expansion expansion;
    Doubles deadline[PARTS];
} Lanes;

static void set_deadline(Lanes *lanes, int lane, const PendulumRun *run)
{
    lane_fill(&lanes->deadline[lane / PART_LANES], lane % PART_LANES, run_deadline(run));
}

static void load_lane(Lanes *lanes, int lane, const PendulumRun *run)
{
    Part *part = &lanes->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;
    const PendulumData *data = run->data;

    TaylorConstants constants = taylor_constants(data);
    lane_fill(&part->gravity, at, -0.0);
    lane_set(&part->gravity, at + ELEMENT(UPPER, DOWN), constants.gravity);
    lane_fill(&part->log_amplitude, at, constants.amplitude);
    lane_fill(&part->log_tolerance, at, constants.tolerance);
    lane_fill(&part->time, at, data->now.step_start_time / data->scaled.time_unit);
    set_deadline(lanes, lane, run);

    TaylorState state;
    memcpy(&state, data->now.step_variables, sizeof state);
    for (int r = 0; r < RODS; r++) {
        for (int x = 0; x < AXES; x++) {
            int element = at + ELEMENT(r, x);
            lane_set(&part->head.pull[r % ROD_SLOTS], element, constants.pull[r]);
            lane_set(&SLOT(part->head.rod[0], r, x), element, state.rod[r][x]);
            lane_set(&SLOT(part->head.rod[1], r, x), element, state.velocity[r][x]);
        }
    }
}

/* Spare lanes repeat the first run, and are never read. */
static void load_lanes(Lanes *lanes, PendulumRun *const *runs, size_t count)
{
    Expansion *e = &lanes->expansion;
    for (int lane = 0; lane < LANES; lane++)
        load_lane(lanes, lane, runs[(size_t)lane < count ? lane : 0]);
    for (int p = 0; p < PARTS; p++) {
        e->parts[p].log_amplitude = rough_log2(e->parts[p].log_amplitude);
        e->parts[p].log_tolerance = rough_log2(e->parts[p].log_tolerance);
    }
    for (int r = 0; r < ROD_SLOTS; r++)
        e->tail.pull[r] = NARROWED(e, head.pull[r]);
}

/* Keeps the start of the lane's present step, and returns it as a pose. */
static Pose save_lane(const Lanes *lanes, int lane, PendulumData *data)
{
    const Part *part = &lanes->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;

    TaylorState state;
    for (int r = 0; r < RODS; r++) {
        for (int x = 0; x < AXES; x++) {
            state.rod[r][x] = lane_get(&SLOT(part->head.rod[0], r, x), at + ELEMENT(r, x));
            state.velocity[r][x] = lane_get(&SLOT(part->head.rod[1], r, x), at + ELEMENT(r, x));
        }
    }
    memcpy(data->now.step_variables, &state, sizeof state);
    data->now.step_start_time = lane_get(&part->time, at) * data->scaled.time_unit;
    return taylor_pose(&state);
}

/* One bit for each lane whose step surely holds no crossing and ends before its deadline. These
 * are the proofs of roots.c, with a margin for the floats. */
INLINE unsigned uneventful_lanes(const Lanes *lanes, int rod)
{
    const Expansion *e = &lanes->expansion;
    Floats bound = {0};
    UNROLL
    for (int k = ORDER; k >= 2; k--)
        bound = floats_fma(bound, e->tail_duration,
                           floats_abs(SLOT(e->tail.rod[k], rod, RIGHT)) * (float)(k * (k - 1)));
    bound *= e->tail_duration * e->tail_duration * (1.001F / 8);

    unsigned uneventful = 0;
    UNROLL
    for (int p = 0; p < PARTS; p++) {
        const Part *part = &e->parts[p];
        Doubles bulge = floats_part(bound, p);
        Doubles from = SLOT(part->head.rod[0], rod, RIGHT);
        Doubles to = SLOT(part->end_rod, rod, RIGHT);
        unsigned right = doubles_less(bulge, doubles_min(from, to));
        unsigned left = doubles_less(doubles_max(from, to), -bulge);
        unsigned falling = doubles_less(4 * bulge, from - to);
        unsigned early = doubles_less(part->time + part->duration, lanes->deadline[p]);
        uneventful |= ((right | left | falling) & early) << (p * PART_LANES);
    }
    return uneventful >> ELEMENT(rod, RIGHT);
}

/* Returns whether the run ends inside the lane's step. */
static bool visit_lane(Lanes *lanes, int lane, PendulumRun *run)
{
    const Expansion *e = &lanes->expansion;
    const Part *part = &e->parts[lane / PART_LANES];
    int at = lane % PART_LANES;

    TaylorStep step;
    step.order = ORDER;
    step.step.start = lane_get(&part->time, at);
    step.step.duration = lane_get(&part->duration, at);

    double tail_duration = lane_get_float(&e->tail_duration, lane);
    double head_power = 1;
    double tail_power = 1;
    UNROLL
    for (int k = 0; k <= ORDER; k++) {
        UNROLL
        for (int i = 0; i < RODS * AXES; i++) {
            int r = i / AXES;
            int x = i % AXES;
            step.rod[k][r][x] =
                k <= HEAD_ORDER
                    ? lane_get(&SLOT(part->head.rod[k], r, x), at + ELEMENT(r, x)) * head_power
                    : lane_get_float(&SLOT(e->tail.rod[k], r, x), lane + ELEMENT(r, x)) *
                          tail_power;
        }
        head_power *= step.step.duration;
        tail_power *= tail_duration;
    }

    int rod = taylor_section_rod(run->data);
    double end_sine = lane_get(&SLOT(part->end_rod, rod, RIGHT), at + ELEMENT(rod, RIGHT));
    bool ended = taylor_visit_step(run, &step, end_sine);
    if (ended)
        save_lane(lanes, lane, run->data);
    else
        set_deadline(lanes, lane, run);
    return ended;
}

INLINE void move_to_end(Expansion *e)
{
    UNROLL
    for (int p = 0; p < PARTS; p++) {
        Part *part = &e->parts[p];
        UNROLL
        for (int i = 0; i < SLOTS; i++) {
            int r = i / AXIS_SLOTS;
            int x = i % AXIS_SLOTS;
            part->head.rod[0][r][x] = part->end_rod[r][x];
            part->head.rod[1][r][x] = part->end_velocity[r][x];
        }
        part->time += part->duration;
    }
}

void KERNEL_NAME(PendulumRun *const *runs, size_t count)
{
    Lanes lanes;
    load_lanes(&lanes, runs, count);

    uint64_t budget = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        budget = runs[i]->steps < budget ? runs[i]->steps : budget;

    const int rod = taylor_section_rod(runs[0]->data);
    const unsigned used = (1U << count) - 1;
    bool ended = false;
    uint64_t taken = 0;
    for (; taken < budget && !ended; taken++) {
        expansion_take_step(&lanes.expansion);
        for (unsigned todo = used & ~uneventful_lanes(&lanes, rod); todo; todo &= todo - 1) {
            int lane = __builtin_ctz(todo);
            ended |= visit_lane(&lanes, lane, runs[lane]);
        }
        move_to_end(&lanes.expansion);
    }

    for (int lane = 0; (size_t)lane < count; lane++) {
        PendulumRun *run = runs[lane];
        if (run->outcome != PENDULUM_RUNNING) {
            run->steps -= taken - 1;
            continue;
        }
        const Part *part = &lanes.expansion.parts[lane / PART_LANES];
        Pose pose = save_lane(&lanes, lane, run->data);
        run_pause(run, &pose, lane_get(&part->time, lane % PART_LANES),
                  lane_get(&part->duration, lane % PART_LANES), taken);
    }
}
