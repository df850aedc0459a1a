#include "tasks/fill/probes.h"

#include <math.h>

enum {
    LANES = 16,           /* runs in each round, twins included; the same for every kernel */
    ROUND = 768,          /* steps */
    ROUND_CAPACITY = 128, /* crossings */
    STRETCH = 48,         /* hits, after which a probe stops unless it still finds empty cells */
    MAX_SLIP = 8,         /* crossings */
    MAX_MISSES = 3,       /* in a row, of a twin that has not diverged */
};

typedef struct {
    int grid;
    double min_hole;  /* cells; 0 for the caller's */
    double min_yield; /* the share of a stretch's hits that must be new */
    guint rounds;     /* at most; only a magnified part needs them all */
    guint probe_rounds;
    size_t twin_crossings; /* a twin pauses here until the next pass */
    size_t enough;         /* hits in all */
} Pass;

static const Pass PASSES[] = {
    {116, 2.2, 0.4, 100, 30, 64, 5000},
    {224, 2.6, 0.35, 1000, 250, PROBE_FIRST_POINTS, SIZE_MAX},
    {PROBES_FINEST_GRID, 0, 0.3, 9000, 1500, PROBE_FIRST_POINTS, SIZE_MAX},
};

/* Beyond this magnification, the drift of a quick trajectory would blur its curve. */
static const double MAX_QUICK_ZOOM = 12;
static const double QUICK_TOLERANCE = 1e-7;
/* As shares of the whole map's size. The gap between regular twins grows only linearly. */
static const double TWIN_GAP = 1e-7, DIVERGED_GAP = 4e-3;

typedef struct {
    Probe probe;
    Motion *motion; /* NULL once it can go no further */
    Motion *twin;   /* NULL once its class is known */
    size_t twin_count, compared, misses;
    double twin_momenta[PROBE_FIRST_POINTS];

    guint serial;
    PendulumPoint margin; /* how near to its start an older one must land to make it redundant */
    gboolean redundant;
    guint rounds, stretch_hits, stretch_new_cells;
} ProbeState;

struct Probes {
    MapPart part;
    double min_hole;
    double height; /* of the whole map */
    PendulumIntegrator integrator;

    GPtrArray *states;
    guint serials;
    ProbeState *active[LANES];
    guint active_count;

    guint pass, rounds;
    size_t hits;
    Coverage *coverage;     /* NULL between passes */
    guint earlier, resumed; /* the probes of earlier passes, and those of them resumed */
    PendulumCrossing crossings[LANES][ROUND_CAPACITY];
};

static void probe_state_free(gpointer data)
{
    ProbeState *state = data;
    g_clear_pointer(&state->motion, motion_free);
    g_clear_pointer(&state->twin, motion_free);
    series_unref(state->probe.hits);
    g_free(state);
}

Probes *probes_new(const MapPart *part, double min_hole)
{
    Probes *probes = g_new0(Probes, 1);
    probes->part = map_part_trim(part);
    probes->min_hole = min_hole;
    probes->states = g_ptr_array_new_with_free_func(probe_state_free);
    if (map_part_is_empty(&probes->part))
        probes->pass = G_N_ELEMENTS(PASSES);

    MapPart whole = map_part_whole(&part->model, part->energy);
    probes->height = 2 * whole.high.momentum;
    if (MAX_QUICK_ZOOM * (part->high.angle - part->low.angle) > 2 * whole.high.angle &&
        MAX_QUICK_ZOOM * (part->high.momentum - part->low.momentum) > probes->height)
        probes->integrator.tolerance = QUICK_TOLERANCE;
    return probes;
}

void probes_free(Probes *probes)
{
    g_clear_pointer(&probes->coverage, coverage_free);
    g_ptr_array_unref(probes->states);
    g_free(probes);
}

static Motion *start_at(const Probes *probes, PendulumPoint start)
{
    return motion_new_on_section(&probes->part.model, &probes->integrator, probes->part.energy,
                                 start, NULL);
}

static ProbeState *add_probe(Probes *probes, const Hole *hole)
{
    PendulumPoint start = hole->middle, beside = start;
    beside.momentum -= copysign(TWIN_GAP * probes->height, start.momentum);

    ProbeState *state = g_new0(ProbeState, 1);
    state->probe.start = start;
    state->probe.hits = series_new();
    state->motion = start_at(probes, start);
    state->twin = start_at(probes, beside);
    state->serial = probes->serials++;
    state->margin = (PendulumPoint){hole->reach.angle / 2, hole->reach.momentum / 2};
    g_ptr_array_add(probes->states, state);
    coverage_add(probes->coverage, start);
    return state;
}

static ProbeState *next_probe(Probes *probes)
{
    if (probes->resumed < probes->earlier) {
        ProbeState *state = g_ptr_array_index(probes->states, probes->resumed++);
        state->margin = (PendulumPoint){0};
        state->rounds = state->stretch_hits = state->stretch_new_cells = 0;
        return state;
    }
    double least = PASSES[probes->pass].min_hole;
    Hole hole;
    return coverage_next_hole(probes->coverage, least > 0 ? least : probes->min_hole, &hole)
               ? add_probe(probes, &hole)
               : NULL;
}

static Motion *running_twin(const Probes *probes, const ProbeState *state)
{
    return state->twin_count < PASSES[probes->pass].twin_crossings ? state->twin : NULL;
}

static void fill_lanes(Probes *probes)
{
    guint lanes = 0;
    for (guint i = 0; i < probes->active_count; i++)
        lanes += running_twin(probes, probes->active[i]) ? 2 : 1;

    for (ProbeState *state; lanes + 2 <= LANES && (state = next_probe(probes));) {
        if (!state->motion)
            continue;
        probes->active[probes->active_count++] = state;
        lanes += running_twin(probes, state) ? 2 : 1;
    }
}

/* Holes that look apart may belong to one ring or one chain of islands. The older probe keeps it.
 */
static void mark_redundant(Probes *probes, const ProbeState *older, PendulumPoint point)
{
    for (guint i = 0; i < probes->active_count; i++) {
        ProbeState *state = probes->active[i];
        PendulumPoint start = state->probe.start;
        double apart =
            probes->part.mirror ? fabs(point.angle) - fabs(start.angle) : point.angle - start.angle;
        if (fabs(point.momentum - start.momentum) < state->margin.momentum &&
            fabs(apart) < state->margin.angle && state->serial > older->serial)
            state->redundant = TRUE;
    }
}

static gboolean is_redundant(const ProbeState *state)
{
    return state->redundant && !state->probe.chaotic;
}

static void take_crossings(Probes *probes, ProbeState *state, const MotionRun *run)
{
    Probe *probe = &state->probe;
    for (size_t i = 0; i < run->found; i++, probe->crossings++) {
        PendulumPoint point = {run->crossings[i].angle, run->crossings[i].momentum};
        if (probe->crossings < PROBE_FIRST_POINTS)
            probe->first_points[probe->crossings] = point;
        if (!map_part_shows(&probes->part, point))
            continue;
        series_append(probe->hits, &run->crossings[i], 1);
        probes->hits++;
        state->stretch_hits++;
        state->stretch_new_cells += coverage_add(probes->coverage, point);
        if (!state->redundant && !probe->chaotic)
            mark_redundant(probes, state, point);
    }
    if (run->outcome == PENDULUM_NO_CROSSING || run->outcome == PENDULUM_DIVERGED)
        g_clear_pointer(&state->motion, motion_free);
}

static void take_twin_crossings(ProbeState *state, const MotionRun *run)
{
    for (size_t i = 0; i < run->found && state->twin_count < PROBE_FIRST_POINTS; i++)
        state->twin_momenta[state->twin_count++] = run->crossings[i].momentum;
}

/* One of the two may graze the section where the other just misses it, so the counts can slip. */
static gboolean has_match(const Probes *probes, const ProbeState *state, size_t index)
{
    for (size_t i = index - MIN(index, MAX_SLIP); i <= index + MAX_SLIP; i++) {
        if (fabs(state->twin_momenta[index] - state->probe.first_points[i].momentum) <
            DIVERGED_GAP * probes->height)
            return TRUE;
    }
    return FALSE;
}

static void compare_twin(const Probes *probes, ProbeState *state)
{
    size_t known = MIN(state->probe.crossings, PROBE_FIRST_POINTS);
    for (; state->compared < state->twin_count && state->compared + MAX_SLIP < known;
         state->compared++) {
        state->misses = has_match(probes, state, state->compared) ? 0 : state->misses + 1;
        state->probe.chaotic |= state->misses > MAX_MISSES;
    }
    if (state->probe.chaotic || state->compared + MAX_SLIP == PROBE_FIRST_POINTS)
        g_clear_pointer(&state->twin, motion_free);
}

static gboolean should_continue(const Probes *probes, ProbeState *state)
{
    const Pass *pass = &PASSES[probes->pass];
    if (!state->motion || ++state->rounds >= pass->probe_rounds)
        return FALSE;
    if (is_redundant(state) && state->probe.crossings >= STRETCH)
        return FALSE;
    if (state->stretch_hits < STRETCH)
        return TRUE;

    gboolean yields = state->stretch_new_cells >= pass->min_yield * state->stretch_hits;
    state->stretch_hits = state->stretch_new_cells = 0;
    return yields || (state->twin && probes->pass > 0);
}

static MotionRun lane_run(Probes *probes, Motion *motion, guint lane)
{
    MotionRun run = motion_run_default(motion);
    run.crossings = probes->crossings[lane];
    run.capacity = ROUND_CAPACITY;
    run.steps = ROUND;
    return run;
}

static void advance_round(Probes *probes)
{
    MotionRun runs[LANES];
    guint lanes = 0;
    for (guint i = 0; i < probes->active_count; i++) {
        Motion *pair[] = {probes->active[i]->motion, running_twin(probes, probes->active[i])};
        for (guint j = 0; j < 2 && pair[j]; j++, lanes++)
            runs[lanes] = lane_run(probes, pair[j], lanes);
    }
    motion_advance(runs, lanes);

    const MotionRun *run = runs;
    for (guint i = 0; i < probes->active_count; i++) {
        take_crossings(probes, probes->active[i], run++);
        if (running_twin(probes, probes->active[i]))
            take_twin_crossings(probes->active[i], run++);
        if (probes->active[i]->twin)
            compare_twin(probes, probes->active[i]);
    }

    guint kept = 0;
    for (guint i = 0; i < probes->active_count; i++) {
        if (should_continue(probes, probes->active[i]))
            probes->active[kept++] = probes->active[i];
    }
    probes->active_count = kept;
    probes->rounds++;
}

static void remove_redundant(Probes *probes)
{
    for (guint i = probes->states->len; i-- > 0;) {
        if (is_redundant(g_ptr_array_index(probes->states, i)))
            g_ptr_array_remove_index(probes->states, i);
    }
}

static void begin_pass(Probes *probes)
{
    remove_redundant(probes);
    probes->coverage = coverage_new(&probes->part, PASSES[probes->pass].grid);
    probes->earlier = probes->states->len;
    for (guint i = 0; i < probes->earlier; i++) {
        const Series *hits = probes_get(probes, i)->hits;
        coverage_add_series(probes->coverage, hits, 0, series_count(hits));
    }
}

static void end_pass(Probes *probes)
{
    g_clear_pointer(&probes->coverage, coverage_free);
    probes->active_count = probes->resumed = probes->rounds = 0;
    if (++probes->pass == G_N_ELEMENTS(PASSES))
        remove_redundant(probes);
}

gboolean probes_advance(Probes *probes)
{
    if (probes->pass == G_N_ELEMENTS(PASSES))
        return FALSE;
    if (!probes->coverage)
        begin_pass(probes);

    fill_lanes(probes);
    const Pass *pass = &PASSES[probes->pass];
    if (probes->active_count > 0 && probes->rounds < pass->rounds && probes->hits < pass->enough)
        advance_round(probes);
    else
        end_pass(probes);
    return probes->pass < G_N_ELEMENTS(PASSES);
}

guint probes_count_passes(const Probes *probes)
{
    return probes->pass;
}

/* A pass seldom needs all its rounds, so its early ones count for more. */
double probes_progress(const Probes *probes)
{
    double done = 0, all = 0;
    for (guint pass = 0; pass < G_N_ELEMENTS(PASSES); pass++) {
        double rounds = pass == probes->pass ? probes->rounds : PASSES[pass].rounds;
        done += pass <= probes->pass ? sqrt(rounds) : 0;
        all += sqrt(PASSES[pass].rounds);
    }
    return done / all;
}

guint probes_count(const Probes *probes)
{
    return probes->states->len;
}

const Probe *probes_get(const Probes *probes, guint index)
{
    return &((const ProbeState *)g_ptr_array_index(probes->states, index))->probe;
}
