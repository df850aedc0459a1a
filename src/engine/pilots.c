#include "pilots.h"

#include <math.h>

enum {
    LANES = 16,       /* runs in each round, twins included; the same for every kernel */
    ROUND = 768,      /* steps */
    ROUND_ROOM = 128, /* crossings */
    LEG = 48,         /* hits, after which a pilot is asked whether it still finds empty cells */
    MOST_SLIP = 8,    /* crossings */
    MOST_MISSES = 3,  /* in a row, of a twin that has not parted */
};

typedef struct {
    int grid;
    double least_hole;  /* cells; 0 for the caller's */
    double least_yield; /* the share of a leg's hits that must be new */
    guint rounds;       /* at most; only a magnified part needs them all */
    guint pilot_rounds;
    size_t twin_crossings; /* a twin waits here for the next pass */
    size_t enough;         /* hits in all */
} Pass;

static const Pass PASSES[] = {
    {116, 2.2, 0.4, 100, 30, 64, 5000},
    {224, 2.6, 0.35, 1000, 250, PILOT_OPENING, SIZE_MAX},
    {PILOTS_FINEST_GRID, 0, 0.3, 9000, 1500, PILOT_OPENING, SIZE_MAX},
};

/* Beyond this magnification, the drift of a quick trajectory would blur its curve. */
static const double MOST_QUICK_ZOOM = 12;
static const double QUICK_TOLERANCE = 1e-7;
/* As shares of the whole map's size. The gap between regular twins grows only linearly. */
static const double TWIN_GAP = 1e-7, PARTED_GAP = 4e-3;

typedef struct {
    Pilot pilot;
    PendulumData *data; /* NULL once it can go no further */
    PendulumData *twin; /* NULL once its class is known */
    size_t twin_count, compared, misses;
    double twin_momenta[PILOT_OPENING];

    guint serial;
    PendulumPoint claim; /* how near to its start an elder must land to make it needless */
    gboolean needless;
    guint rounds, leg_hits, leg_news;
} Flight;

struct Pilots {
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
    g_clear_pointer(&flight->data, pendulum_data_free);
    g_clear_pointer(&flight->twin, pendulum_data_free);
    series_unref(flight->pilot.hits);
    g_free(flight);
}

Pilots *pilots_new(const MapPart *part, double least_hole)
{
    Pilots *pilots = g_new0(Pilots, 1);
    pilots->part = map_part_trim(part);
    pilots->least_hole = least_hole;
    pilots->flights = g_ptr_array_new_with_free_func(flight_free);
    if (map_part_is_empty(&pilots->part))
        pilots->pass = G_N_ELEMENTS(PASSES);

    MapPart whole = map_part_whole(&part->model, part->energy);
    pilots->height = 2 * whole.high.momentum;
    if (MOST_QUICK_ZOOM * (part->high.angle - part->low.angle) > 2 * whole.high.angle &&
        MOST_QUICK_ZOOM * (part->high.momentum - part->low.momentum) > pilots->height)
        pilots->integrator.tolerance = QUICK_TOLERANCE;
    return pilots;
}

void pilots_free(Pilots *pilots)
{
    g_clear_pointer(&pilots->coverage, coverage_free);
    g_ptr_array_unref(pilots->flights);
    g_free(pilots);
}

static PendulumData *start_at(const Pilots *pilots, PendulumPoint start)
{
    return pendulum_data_new_on_section(&pilots->part.model, &pilots->integrator,
                                        pilots->part.energy, start, NULL);
}

static Flight *launch(Pilots *pilots, const Hole *hole)
{
    PendulumPoint start = hole->middle, beside = start;
    beside.momentum -= copysign(TWIN_GAP * pilots->height, start.momentum);

    Flight *flight = g_new0(Flight, 1);
    flight->pilot.start = start;
    flight->pilot.hits = series_new();
    flight->data = start_at(pilots, start);
    flight->twin = start_at(pilots, beside);
    flight->serial = pilots->serials++;
    flight->claim = (PendulumPoint){hole->reach.angle / 2, hole->reach.momentum / 2};
    g_ptr_array_add(pilots->flights, flight);
    coverage_add(pilots->coverage, start);
    return flight;
}

static Flight *next_flight(Pilots *pilots)
{
    if (pilots->recalled < pilots->veterans) {
        Flight *flight = g_ptr_array_index(pilots->flights, pilots->recalled++);
        flight->claim = (PendulumPoint){0};
        flight->rounds = flight->leg_hits = flight->leg_news = 0;
        return flight;
    }
    double least = PASSES[pilots->pass].least_hole;
    Hole hole;
    return coverage_next_hole(pilots->coverage, least > 0 ? least : pilots->least_hole, &hole)
               ? launch(pilots, &hole)
               : NULL;
}

static PendulumData *flying_twin(const Pilots *pilots, const Flight *flight)
{
    return flight->twin_count < PASSES[pilots->pass].twin_crossings ? flight->twin : NULL;
}

static void fill_lanes(Pilots *pilots)
{
    guint lanes = 0;
    for (guint i = 0; i < pilots->aloft_count; i++)
        lanes += flying_twin(pilots, pilots->aloft[i]) ? 2 : 1;

    for (Flight *flight; lanes + 2 <= LANES && (flight = next_flight(pilots));) {
        if (!flight->data)
            continue;
        pilots->aloft[pilots->aloft_count++] = flight;
        lanes += flying_twin(pilots, flight) ? 2 : 1;
    }
}

/* Holes that look apart may belong to one ring or one chain of islands. The elder keeps it. */
static void overtake(Pilots *pilots, const Flight *elder, PendulumPoint point)
{
    for (guint i = 0; i < pilots->aloft_count; i++) {
        Flight *flight = pilots->aloft[i];
        PendulumPoint start = flight->pilot.start;
        double apart =
            pilots->part.mirror ? fabs(point.angle) - fabs(start.angle) : point.angle - start.angle;
        if (fabs(point.momentum - start.momentum) < flight->claim.momentum &&
            fabs(apart) < flight->claim.angle && flight->serial > elder->serial)
            flight->needless = TRUE;
    }
}

static gboolean is_needless(const Flight *flight)
{
    return flight->needless && !flight->pilot.chaotic;
}

static void take_crossings(Pilots *pilots, Flight *flight, const PendulumRun *run)
{
    Pilot *pilot = &flight->pilot;
    for (size_t i = 0; i < run->found; i++, pilot->crossings++) {
        PendulumPoint point = {run->crossings[i].angle, run->crossings[i].momentum};
        if (pilot->crossings < PILOT_OPENING)
            pilot->opening[pilot->crossings] = point;
        if (!map_part_shows(&pilots->part, point))
            continue;
        series_append(pilot->hits, &run->crossings[i], 1);
        pilots->hits++;
        flight->leg_hits++;
        flight->leg_news += coverage_add(pilots->coverage, point);
        if (!flight->needless && !pilot->chaotic)
            overtake(pilots, flight, point);
    }
    if (run->outcome == PENDULUM_NO_CROSSING || run->outcome == PENDULUM_DIVERGED)
        g_clear_pointer(&flight->data, pendulum_data_free);
}

static void take_twin_crossings(Flight *flight, const PendulumRun *run)
{
    for (size_t i = 0; i < run->found && flight->twin_count < PILOT_OPENING; i++)
        flight->twin_momenta[flight->twin_count++] = run->crossings[i].momentum;
}

/* One of the two may graze the section where the other just misses it, so the counts can slip. */
static gboolean has_match(const Pilots *pilots, const Flight *flight, size_t index)
{
    for (size_t i = index - MIN(index, MOST_SLIP); i <= index + MOST_SLIP; i++) {
        if (fabs(flight->twin_momenta[index] - flight->pilot.opening[i].momentum) <
            PARTED_GAP * pilots->height)
            return TRUE;
    }
    return FALSE;
}

static void compare_twin(const Pilots *pilots, Flight *flight)
{
    size_t known = MIN(flight->pilot.crossings, PILOT_OPENING);
    for (; flight->compared < flight->twin_count && flight->compared + MOST_SLIP < known;
         flight->compared++) {
        flight->misses = has_match(pilots, flight, flight->compared) ? 0 : flight->misses + 1;
        flight->pilot.chaotic |= flight->misses > MOST_MISSES;
    }
    if (flight->pilot.chaotic || flight->compared + MOST_SLIP == PILOT_OPENING)
        g_clear_pointer(&flight->twin, pendulum_data_free);
}

static gboolean flies_on(const Pilots *pilots, Flight *flight)
{
    const Pass *pass = &PASSES[pilots->pass];
    if (!flight->data || ++flight->rounds >= pass->pilot_rounds)
        return FALSE;
    if (is_needless(flight) && flight->pilot.crossings >= LEG)
        return FALSE;
    if (flight->leg_hits < LEG)
        return TRUE;

    gboolean yields = flight->leg_news >= pass->least_yield * flight->leg_hits;
    flight->leg_hits = flight->leg_news = 0;
    return yields || (flight->twin && pilots->pass > 0);
}

static PendulumRun plan_run(Pilots *pilots, PendulumData *data, guint lane)
{
    PendulumRun run = pendulum_run_default(data);
    run.crossings = pilots->crossings[lane];
    run.capacity = ROUND_ROOM;
    run.steps = ROUND;
    return run;
}

static void fly_round(Pilots *pilots)
{
    PendulumRun runs[LANES];
    guint lanes = 0;
    for (guint i = 0; i < pilots->aloft_count; i++) {
        PendulumData *pair[] = {pilots->aloft[i]->data, flying_twin(pilots, pilots->aloft[i])};
        for (guint j = 0; j < 2 && pair[j]; j++, lanes++)
            runs[lanes] = plan_run(pilots, pair[j], lanes);
    }
    pendulum_advance(runs, lanes);

    const PendulumRun *run = runs;
    for (guint i = 0; i < pilots->aloft_count; i++) {
        take_crossings(pilots, pilots->aloft[i], run++);
        if (flying_twin(pilots, pilots->aloft[i]))
            take_twin_crossings(pilots->aloft[i], run++);
        if (pilots->aloft[i]->twin)
            compare_twin(pilots, pilots->aloft[i]);
    }

    guint kept = 0;
    for (guint i = 0; i < pilots->aloft_count; i++) {
        if (flies_on(pilots, pilots->aloft[i]))
            pilots->aloft[kept++] = pilots->aloft[i];
    }
    pilots->aloft_count = kept;
    pilots->rounds++;
}

static void dismiss_needless(Pilots *pilots)
{
    for (guint i = pilots->flights->len; i-- > 0;) {
        if (is_needless(g_ptr_array_index(pilots->flights, i)))
            g_ptr_array_remove_index(pilots->flights, i);
    }
}

static void begin_pass(Pilots *pilots)
{
    dismiss_needless(pilots);
    pilots->coverage = coverage_new(&pilots->part, PASSES[pilots->pass].grid);
    pilots->veterans = pilots->flights->len;
    for (guint i = 0; i < pilots->veterans; i++) {
        const Series *hits = pilots_get(pilots, i)->hits;
        coverage_add_series(pilots->coverage, hits, 0, series_count(hits));
    }
}

static void end_pass(Pilots *pilots)
{
    g_clear_pointer(&pilots->coverage, coverage_free);
    pilots->aloft_count = pilots->recalled = pilots->rounds = 0;
    if (++pilots->pass == G_N_ELEMENTS(PASSES))
        dismiss_needless(pilots);
}

gboolean pilots_advance(Pilots *pilots)
{
    if (pilots->pass == G_N_ELEMENTS(PASSES))
        return FALSE;
    if (!pilots->coverage)
        begin_pass(pilots);

    fill_lanes(pilots);
    const Pass *pass = &PASSES[pilots->pass];
    if (pilots->aloft_count > 0 && pilots->rounds < pass->rounds && pilots->hits < pass->enough)
        fly_round(pilots);
    else
        end_pass(pilots);
    return pilots->pass < G_N_ELEMENTS(PASSES);
}

guint pilots_count_passes(const Pilots *pilots)
{
    return pilots->pass;
}

/* A pass seldom needs all its rounds, so its early ones count for more. */
double pilots_progress(const Pilots *pilots)
{
    double done = 0, all = 0;
    for (guint pass = 0; pass < G_N_ELEMENTS(PASSES); pass++) {
        double rounds = pass == pilots->pass ? pilots->rounds : PASSES[pass].rounds;
        done += pass <= pilots->pass ? sqrt(rounds) : 0;
        all += sqrt(PASSES[pass].rounds);
    }
    return done / all;
}

guint pilots_count(const Pilots *pilots)
{
    return pilots->flights->len;
}

const Pilot *pilots_get(const Pilots *pilots, guint index)
{
    return &((const Flight *)g_ptr_array_index(pilots->flights, index))->pilot;
}
