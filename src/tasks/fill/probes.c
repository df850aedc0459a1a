#include "tasks/fill/probes.h"

#include <math.h>

enum {
    LANES = 16,       /* runs in each round, twins included; the same for every kernel */
    ROUND = 768,      /* steps */
    ROUND_ROOM = 128, /* crossings */
    LEG = 48,         /* hits, after which a probe is asked whether it still finds empty cells */
    MOST_SLIP = 8,    /* crossings */
    MOST_MISSES = 3,  /* in a row, of a twin that has not parted */
};

typedef struct {
    int grid;
    double least_hole;  /* cells; 0 for the caller's */
    double least_yield; /* the share of a leg's hits that must be new */
    guint rounds;       /* at most; only a magnified part needs them all */
    guint probe_rounds;
    size_t twin_crossings; /* a twin waits here for the next pass */
    size_t enough;         /* hits in all */
} Pass;

static const Pass PASSES[] = {
    {116, 2.2, 0.4, 100, 30, 64, 5000},
    {224, 2.6, 0.35, 1000, 250, PROBE_OPENING, SIZE_MAX},
    {PROBES_FINEST_GRID, 0, 0.3, 9000, 1500, PROBE_OPENING, SIZE_MAX},
};

/* Beyond this magnification, the drift of a quick trajectory would blur its curve. */
static const double MOST_QUICK_ZOOM = 12;
static const double QUICK_TOLERANCE = 1e-7;
/* As shares of the whole map's size. The gap between regular twins grows only linearly. */
static const double TWIN_GAP = 1e-7, PARTED_GAP = 4e-3;

typedef struct {
    Probe probe;
    Motion *data; /* NULL once it can go no further */
    Motion *twin; /* NULL once its class is known */
    size_t twin_count, compared, misses;
    double twin_momenta[PROBE_OPENING];

    guint serial;
    PendulumPoint claim; /* how near to its start an elder must land to make it needless */
    gboolean needless;
    guint rounds, leg_hits, leg_news;
} Flight;

struct Probes {
    MapPart part;
    double least_hole;
    double height; /* of the whole map */
    PendulumIntegrator integrator;

    GPtrArray *flights;
    guint serials;
    Flight *aloft[LANES];
    guint aloft_count;

    guint pass, rounds;
    size_t hits;
    Coverage *coverage;       /* NULL between passes */
    guint veterans, recalled; /* the flights of earlier passes, and those that have flown again */
    PendulumCrossing crossings[LANES][ROUND_ROOM];
};

static void flight_free(gpointer data)
{
    Flight *flight = data;
    g_clear_pointer(&flight->data, motion_free);
    g_clear_pointer(&flight->twin, motion_free);
    series_unref(flight->probe.hits);
    g_free(flight);
}

Probes *probes_new(const MapPart *part, double least_hole)
{
    Probes *probes = g_new0(Probes, 1);
    probes->part = map_part_trim(part);
    probes->least_hole = least_hole;
    probes->flights = g_ptr_array_new_with_free_func(flight_free);
    if (map_part_is_empty(&probes->part))
        probes->pass = G_N_ELEMENTS(PASSES);

    MapPart whole = map_part_whole(&part->model, part->energy);
    probes->height = 2 * whole.high.momentum;
    if (MOST_QUICK_ZOOM * (part->high.angle - part->low.angle) > 2 * whole.high.angle &&
        MOST_QUICK_ZOOM * (part->high.momentum - part->low.momentum) > probes->height)
        probes->integrator.tolerance = QUICK_TOLERANCE;
    return probes;
}

void probes_free(Probes *probes)
{
    g_clear_pointer(&probes->coverage, coverage_free);
    g_ptr_array_unref(probes->flights);
    g_free(probes);
}

static Motion *start_at(const Probes *probes, PendulumPoint start)
{
    return motion_new_on_section(&probes->part.model, &probes->integrator, probes->part.energy,
                                 start, NULL);
}

static Flight *launch(Probes *probes, const Hole *hole)
{
    PendulumPoint start = hole->middle, beside = start;
    beside.momentum -= copysign(TWIN_GAP * probes->height, start.momentum);

    Flight *flight = g_new0(Flight, 1);
    flight->probe.start = start;
    flight->probe.hits = series_new();
    flight->data = start_at(probes, start);
    flight->twin = start_at(probes, beside);
    flight->serial = probes->serials++;
    flight->claim = (PendulumPoint){hole->reach.angle / 2, hole->reach.momentum / 2};
    g_ptr_array_add(probes->flights, flight);
    coverage_add(probes->coverage, start);
    return flight;
}

static Flight *next_flight(Probes *probes)
{
    if (probes->recalled < probes->veterans) {
        Flight *flight = g_ptr_array_index(probes->flights, probes->recalled++);
        flight->claim = (PendulumPoint){0};
        flight->rounds = flight->leg_hits = flight->leg_news = 0;
        return flight;
    }
    double least = PASSES[probes->pass].least_hole;
    Hole hole;
    return coverage_next_hole(probes->coverage, least > 0 ? least : probes->least_hole, &hole)
               ? launch(probes, &hole)
               : NULL;
}

static Motion *flying_twin(const Probes *probes, const Flight *flight)
{
    return flight->twin_count < PASSES[probes->pass].twin_crossings ? flight->twin : NULL;
}

static void fill_lanes(Probes *probes)
{
    guint lanes = 0;
    for (guint i = 0; i < probes->aloft_count; i++)
        lanes += flying_twin(probes, probes->aloft[i]) ? 2 : 1;

    for (Flight *flight; lanes + 2 <= LANES && (flight = next_flight(probes));) {
        if (!flight->data)
            continue;
        probes->aloft[probes->aloft_count++] = flight;
        lanes += flying_twin(probes, flight) ? 2 : 1;
    }
}

/* Holes that look apart may belong to one ring or one chain of islands. The elder keeps it. */
static void overtake(Probes *probes, const Flight *elder, PendulumPoint point)
{
    for (guint i = 0; i < probes->aloft_count; i++) {
        Flight *flight = probes->aloft[i];
        PendulumPoint start = flight->probe.start;
        double apart =
            probes->part.mirror ? fabs(point.angle) - fabs(start.angle) : point.angle - start.angle;
        if (fabs(point.momentum - start.momentum) < flight->claim.momentum &&
            fabs(apart) < flight->claim.angle && flight->serial > elder->serial)
            flight->needless = TRUE;
    }
}

static gboolean is_needless(const Flight *flight)
{
    return flight->needless && !flight->probe.chaotic;
}

static void take_crossings(Probes *probes, Flight *flight, const MotionRun *run)
{
    Probe *probe = &flight->probe;
    for (size_t i = 0; i < run->found; i++, probe->crossings++) {
        PendulumPoint point = {run->crossings[i].angle, run->crossings[i].momentum};
        if (probe->crossings < PROBE_OPENING)
            probe->opening[probe->crossings] = point;
        if (!map_part_shows(&probes->part, point))
            continue;
        series_append(probe->hits, &run->crossings[i], 1);
        probes->hits++;
        flight->leg_hits++;
        flight->leg_news += coverage_add(probes->coverage, point);
        if (!flight->needless && !probe->chaotic)
            overtake(probes, flight, point);
    }
    if (run->outcome == PENDULUM_NO_CROSSING || run->outcome == PENDULUM_DIVERGED)
        g_clear_pointer(&flight->data, motion_free);
}

static void take_twin_crossings(Flight *flight, const MotionRun *run)
{
    for (size_t i = 0; i < run->found && flight->twin_count < PROBE_OPENING; i++)
        flight->twin_momenta[flight->twin_count++] = run->crossings[i].momentum;
}

/* One of the two may graze the section where the other just misses it, so the counts can slip. */
static gboolean has_match(const Probes *probes, const Flight *flight, size_t index)
{
    for (size_t i = index - MIN(index, MOST_SLIP); i <= index + MOST_SLIP; i++) {
        if (fabs(flight->twin_momenta[index] - flight->probe.opening[i].momentum) <
            PARTED_GAP * probes->height)
            return TRUE;
    }
    return FALSE;
}

static void compare_twin(const Probes *probes, Flight *flight)
{
    size_t known = MIN(flight->probe.crossings, PROBE_OPENING);
    for (; flight->compared < flight->twin_count && flight->compared + MOST_SLIP < known;
         flight->compared++) {
        flight->misses = has_match(probes, flight, flight->compared) ? 0 : flight->misses + 1;
        flight->probe.chaotic |= flight->misses > MOST_MISSES;
    }
    if (flight->probe.chaotic || flight->compared + MOST_SLIP == PROBE_OPENING)
        g_clear_pointer(&flight->twin, motion_free);
}

static gboolean flies_on(const Probes *probes, Flight *flight)
{
    const Pass *pass = &PASSES[probes->pass];
    if (!flight->data || ++flight->rounds >= pass->probe_rounds)
        return FALSE;
    if (is_needless(flight) && flight->probe.crossings >= LEG)
        return FALSE;
    if (flight->leg_hits < LEG)
        return TRUE;

    gboolean yields = flight->leg_news >= pass->least_yield * flight->leg_hits;
    flight->leg_hits = flight->leg_news = 0;
    return yields || (flight->twin && probes->pass > 0);
}

static MotionRun plan_run(Probes *probes, Motion *data, guint lane)
{
    MotionRun run = motion_run_default(data);
    run.crossings = probes->crossings[lane];
    run.capacity = ROUND_ROOM;
    run.steps = ROUND;
    return run;
}

static void fly_round(Probes *probes)
{
    MotionRun runs[LANES];
    guint lanes = 0;
    for (guint i = 0; i < probes->aloft_count; i++) {
        Motion *pair[] = {probes->aloft[i]->data, flying_twin(probes, probes->aloft[i])};
        for (guint j = 0; j < 2 && pair[j]; j++, lanes++)
            runs[lanes] = plan_run(probes, pair[j], lanes);
    }
    motion_advance(runs, lanes);

    const MotionRun *run = runs;
    for (guint i = 0; i < probes->aloft_count; i++) {
        take_crossings(probes, probes->aloft[i], run++);
        if (flying_twin(probes, probes->aloft[i]))
            take_twin_crossings(probes->aloft[i], run++);
        if (probes->aloft[i]->twin)
            compare_twin(probes, probes->aloft[i]);
    }

    guint kept = 0;
    for (guint i = 0; i < probes->aloft_count; i++) {
        if (flies_on(probes, probes->aloft[i]))
            probes->aloft[kept++] = probes->aloft[i];
    }
    probes->aloft_count = kept;
    probes->rounds++;
}

static void dismiss_needless(Probes *probes)
{
    for (guint i = probes->flights->len; i-- > 0;) {
        if (is_needless(g_ptr_array_index(probes->flights, i)))
            g_ptr_array_remove_index(probes->flights, i);
    }
}

static void begin_pass(Probes *probes)
{
    dismiss_needless(probes);
    probes->coverage = coverage_new(&probes->part, PASSES[probes->pass].grid);
    probes->veterans = probes->flights->len;
    for (guint i = 0; i < probes->veterans; i++) {
        const Series *hits = probes_get(probes, i)->hits;
        coverage_add_series(probes->coverage, hits, 0, series_count(hits));
    }
}

static void end_pass(Probes *probes)
{
    g_clear_pointer(&probes->coverage, coverage_free);
    probes->aloft_count = probes->recalled = probes->rounds = 0;
    if (++probes->pass == G_N_ELEMENTS(PASSES))
        dismiss_needless(probes);
}

gboolean probes_advance(Probes *probes)
{
    if (probes->pass == G_N_ELEMENTS(PASSES))
        return FALSE;
    if (!probes->coverage)
        begin_pass(probes);

    fill_lanes(probes);
    const Pass *pass = &PASSES[probes->pass];
    if (probes->aloft_count > 0 && probes->rounds < pass->rounds && probes->hits < pass->enough)
        fly_round(probes);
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
    return probes->flights->len;
}

const Probe *probes_get(const Probes *probes, guint index)
{
    return &((const Flight *)g_ptr_array_index(probes->flights, index))->probe;
}
