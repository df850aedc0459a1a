/* Advances one planar double pendulum in each lane. The build compiles this file as the function
 * KERNEL_NAME, once for each instruction set (KERNEL_ARCH), length of series (KERNEL_DRAFT), and
 * with tangents (KERNEL_TANGENTS), with friction (KERNEL_FRICTION) or with neither. */
#include "core/kernel/exchange.h"
#include "core/kernel/friction.h"
#include "core/kernel/tangents.h"
#include "core/methods/dispatch.h"

Kernel KERNEL_NAME;

_Static_assert((int)LANES <= KERNEL_MAX_LANES, "callers have room for every lane");

typedef struct {
    Expansion expansion;
    Doubles deadline[PARTS];
    Tally tallies[PARTS];
#if KERNEL_FRICTION
    Friction frictions[PARTS];
#endif
} Lanes;

static void set_deadline(Lanes *lanes, int lane, const MotionRun *run)
{
    lane_fill(&lanes->deadline[lane / PART_LANES], lane % PART_LANES, run_deadline(run));
}

static void load_layer(Head *head, int at, const double *variables)
{
    TaylorState state;
    memcpy(&state, variables, sizeof state);
    for (int r = 0; r < RODS; r++)
        load_rod(head, at, r, state.rod[r], state.velocity[r]);
}

static TaylorState save_layer(const Head *head, int at, double *variables)
{
    TaylorState state;
    for (int r = 0; r < RODS; r++)
        read_rod(head, at, r, state.rod[r], state.velocity[r]);
    memcpy(variables, &state, sizeof state);
    return state;
}

static void load_tangents(Lanes *lanes, int lane, const TangentRun *run)
{
    Part *part = &lanes->expansion.parts[lane / PART_LANES];
    Tally *tally = &lanes->tallies[lane / PART_LANES];
    int at = lane % PART_LANES;

    for (int t = 0; t < run->count; t++) {
        load_layer(&part->head[FIRST_TANGENT + t], at, run->step_tangents[t].variables);
        lane_fill(&tally->exponent[t], at, run->step_tangents[t].exponent);
    }
    for (int r = 0; r < RODS; r++) {
        for (int x = 0; x < AXES; x++)
            lane_set(&tally->angle[r % ROD_SLOTS], at + ELEMENT(r, x), run->step_angles[r]);
    }
}

static void load_lane(Lanes *lanes, int lane, const MotionRun *run)
{
    Part *part = &lanes->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;
    const Motion *motion = run->data;

    TaylorConstants constants = taylor_motion_constants(motion);
    load_constants(part, at, &constants);
    lane_fill(&part->time, at, motion->now.step_start_time / motion->scaled.time_unit);
    set_deadline(lanes, lane, run);
#if KERNEL_FRICTION
    load_friction(&lanes->frictions[lane / PART_LANES], part, at, motion);
#else
    load_layer(&part->head[MOTION], at, motion->now.step_variables);
#endif
    if (TANGENTS)
        load_tangents(lanes, lane, (const TangentRun *)run);
}

/* Spare lanes repeat the first run, and are never read. */
static void load_lanes(Lanes *lanes, MotionRun *const *runs, size_t count)
{
    lanes->expansion.tangents = TANGENTS ? ((const TangentRun *)runs[0])->count : 0;
    for (int lane = 0; lane < LANES; lane++)
        load_lane(lanes, lane, runs[(size_t)lane < count ? lane : 0]);
    expansion_finish_loading(&lanes->expansion);
}

/* Keeps the start of the lane's present step, and returns it as a pose. */
static Pose save_lane(const Lanes *lanes, int lane, Motion *motion)
{
    const Part *part = &lanes->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;

    motion->now.step_start_time = lane_get(&part->time, at) * motion->scaled.time_unit;
#if KERNEL_FRICTION
    Pose pose = read_damped_pose(&lanes->frictions[lane / PART_LANES], part, at);
    memcpy(motion->now.step_variables, &pose, sizeof pose);
    return pose;
#else
    TaylorState state = save_layer(&part->head[MOTION], at, motion->now.step_variables);
    return taylor_pose(&state);
#endif
}

static void read_step(const Expansion *e, int layer, int lane, TaylorStep *step)
{
    const Part *part = &e->parts[lane / PART_LANES];
    step->order = ORDER;
    step->heat_terms = 0;
    step->step.start = lane_get(&part->time, lane % PART_LANES);
    step->step.duration = lane_get(&part->duration, lane % PART_LANES);
    read_series(e, layer, lane, AXES, step->rod);
}

/* After save_lane(), does the same for the tangents, and reports them where the trajectory stands:
 * at the start of the step, or inside it. */
static void save_tangents(const Lanes *lanes, int lane, TangentRun *run)
{
    const Part *part = &lanes->expansion.parts[lane / PART_LANES];
    const Tally *tally = &lanes->tallies[lane / PART_LANES];
    int at = lane % PART_LANES;
    const Motion *motion = run->run.data;
    double elapsed = (motion->now.time - motion->now.step_start_time) / motion->scaled.time_unit;

    TaylorState tangents[TANGENT_MAX_COUNT];
    for (int t = 0; t < run->count; t++) {
        TangentSeed *seed = &run->step_tangents[t];
        tangents[t] = save_layer(&part->head[FIRST_TANGENT + t], at, seed->variables);
        seed->exponent = lane_get(&tally->exponent[t], at);
        if (elapsed > 0) {
            TaylorStep step;
            read_step(&lanes->expansion, FIRST_TANGENT + t, lane, &step);
            tangents[t] = taylor_state_at(&step, elapsed / step.step.duration);
        }
    }
    for (int r = 0; r < RODS; r++)
        run->step_angles[r] = lane_get(&tally->angle[r % ROD_SLOTS], at + ELEMENT(r, RIGHT));
    tangent_run_report(run, tangents);
}

/* One bit for each lane whose step surely holds no crossing and ends before its deadline. These
 * are the proofs of roots.c. */
INLINE unsigned uneventful_lanes(const Lanes *lanes, int rod)
{
    const Expansion *e = &lanes->expansion;
    Floats bound = sine_bulge(e, rod);
    unsigned uneventful = 0;
    UNROLL
    for (int p = 0; p < PARTS; p++) {
        const Part *part = &e->parts[p];
        Doubles bulge = floats_part(bound, p);
        Doubles from = SLOT(part->head[MOTION].rod[0], rod, RIGHT);
        Doubles to = SLOT(part->end_rod[MOTION], rod, RIGHT);
        unsigned right = doubles_less(bulge, doubles_min(from, to));
        unsigned left = doubles_less(doubles_max(from, to), -bulge);
        unsigned falling = doubles_less(4 * bulge, from - to);
        unsigned early = doubles_less(part->time + part->duration, lanes->deadline[p]);
#if KERNEL_FRICTION
        early &= lanes->frictions[p].moving;
#endif
        uneventful |= ((right | left | falling) & early) << (p * PART_LANES);
    }
    return uneventful >> ELEMENT(rod, RIGHT);
}

/* Returns whether the run ends inside the lane's step. */
static bool visit_lane(Lanes *lanes, int lane, MotionRun *run)
{
    const Expansion *e = &lanes->expansion;
    const Part *part = &e->parts[lane / PART_LANES];
    int at = lane % PART_LANES;

    TaylorStep step;
    read_step(e, MOTION, lane, &step);
#if KERNEL_FRICTION
    const Friction *friction = &lanes->frictions[lane / PART_LANES];
    if (!(friction->moving >> at & 1)) {
        Pose pose = save_lane(lanes, lane, run->data);
        if (run_end_at_rest(run, &pose, step.step.start))
            return true;
    }
    read_heat(friction, at, &step);
#endif

    int rod = taylor_section_rod(run->data);
    double end_sine = lane_get(&SLOT(part->end_rod[MOTION], rod, RIGHT), at + ELEMENT(rod, RIGHT));
    if (!taylor_visit_step(run, &step, end_sine)) {
        set_deadline(lanes, lane, run);
        return false;
    }
    save_lane(lanes, lane, run->data);
    if (TANGENTS)
        save_tangents(lanes, lane, (TangentRun *)run);
    return true;
}

INLINE void take_step(Lanes *lanes)
{
#if KERNEL_FRICTION
    take_damped_step(&lanes->expansion, lanes->frictions);
#else
    expansion_take_step(&lanes->expansion);
#endif
}

INLINE void move_to_end(Lanes *lanes)
{
    UNROLL
    for (int p = 0; p < PARTS; p++) {
        Part *part = &lanes->expansion.parts[p];
        if (TANGENTS)
            move_tangents_to_end(&lanes->tallies[p], part, lanes->expansion.tangents);
        move_layer_to_end(part, MOTION);
#if KERNEL_FRICTION
        move_friction_to_end(&lanes->frictions[p], part);
#endif
        part->time += part->duration;
    }
}

void KERNEL_NAME(MotionRun *const *runs, size_t count)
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
        take_step(&lanes);
        for (unsigned todo = used & ~uneventful_lanes(&lanes, rod); todo; todo &= todo - 1) {
            int lane = __builtin_ctz(todo);
            ended |= visit_lane(&lanes, lane, runs[lane]);
        }
        move_to_end(&lanes);
    }

    for (int lane = 0; (size_t)lane < count; lane++) {
        MotionRun *run = runs[lane];
        if (run->outcome != PENDULUM_RUNNING) {
            run->steps -= taken - 1;
            continue;
        }
        const Part *part = &lanes.expansion.parts[lane / PART_LANES];
        Pose pose = save_lane(&lanes, lane, run->data);
        run_pause(run, &pose, lane_get(&part->time, lane % PART_LANES),
                  lane_get(&part->duration, lane % PART_LANES), taken);
        if (TANGENTS)
            save_tangents(&lanes, lane, (TangentRun *)run);
    }
}
