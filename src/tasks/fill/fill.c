/* Probes explore the part in more detail than is asked for. Then the probe that lies furthest from
 * all that is drawn is chosen, again and again. */
#include "tasks/fill/fill.h"

#include "base/failure.h"
#include "tasks/fill/island-chain.h"

#include <math.h>

enum {
    SLICE = 4000,             /* µs */
    SAMPLES = 24,             /* points of a probe by which its distance is evaluated */
    SEA_POINTS = 1000,        /* those of a chaotic probe that are taken to be drawn */
    AVOID_SLICE = 200000,     /* points */
    SCATTER_TRIES = 1024,     /* for each start */
    SCATTER_BUDGET = 1 << 23, /* tries for all */
};

/* Cells of the finest grid. */
static const double MIN_HOLE = 2, MAX_CLEARANCE = 32, MIN_CLEARANCE = 1.2;
static const double FULL_SIZE = 12; /* a smaller curve scores less, being nearly a dot */

/* What a distance is multiplied by. */
static const double NEW_ISLAND_WEIGHT = 4, SEA_WEIGHT = 4;

typedef struct {
    const Probe *probe;
    IslandChain chain;
    gboolean is_new_island;
    double score; /* when last evaluated; it can only fall */
} Candidate;

typedef struct {
    Series *series;
    size_t count;
} Drawn;

struct Fill {
    MapPart part;
    size_t most;
    Probes *probes;
    GArray *drawn;      /* Drawn, still to be put on the grid */
    Coverage *coverage; /* NULL if the part is empty */
    GArray *candidates;
    guint considered; /* probes that have become candidates */
    guint seas;       /* chaotic starts so far */
    GArray *starts;
};

static void clear_drawn(gpointer drawn)
{
    series_unref(((Drawn *)drawn)->series);
}

Fill *fill_new(const MapPart *part, size_t most)
{
    Fill *fill = g_new(Fill, 1);
    *fill = (Fill){
        .part = map_part_trim(part),
        .most = most,
        .probes = probes_new(part, MIN_HOLE),
        .drawn = g_array_new(FALSE, FALSE, sizeof(Drawn)),
        .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate)),
        .starts = g_array_new(FALSE, FALSE, sizeof(FillStart)),
    };
    g_array_set_clear_func(fill->drawn, clear_drawn);
    if (!map_part_is_empty(&fill->part))
        fill->coverage = coverage_new(&fill->part, PROBES_FINEST_GRID);
    return fill;
}

void fill_free(Fill *fill)
{
    probes_free(fill->probes);
    g_clear_pointer(&fill->coverage, coverage_free);
    g_array_unref(fill->drawn);
    g_array_unref(fill->candidates);
    g_array_unref(fill->starts);
    g_free(fill);
}

void fill_avoid(Fill *fill, Series *series, size_t count)
{
    g_assert(probes_count(fill->probes) == 0);
    g_array_append_vals(fill->drawn, &(Drawn){series_ref(series), count}, 1);
}

static void cover_drawn(Fill *fill)
{
    Drawn *last = &g_array_index(fill->drawn, Drawn, fill->drawn->len - 1);
    size_t from = last->count - MIN(last->count, AVOID_SLICE);
    coverage_add_series(fill->coverage, last->series, from, last->count);
    last->count = from;
    if (from == 0)
        g_array_remove_index(fill->drawn, fill->drawn->len - 1);
}

static double mean_clearance(const Fill *fill, const Probe *probe)
{
    size_t hits = series_count(probe->hits), samples = MIN(hits, SAMPLES);
    double sum = 0;
    for (size_t i = hits - samples; i < hits; i++) {
        PendulumCrossing hit = series_get(probe->hits, i);
        sum += coverage_clearance(fill->coverage, (PendulumPoint){hit.angle, hit.momentum},
                                  MAX_CLEARANCE);
    }
    return sum / SAMPLES;
}

/* Of its first island, in cells. */
static double measure_size(const Fill *fill, const IslandChain *chain)
{
    const MapPart *part = &fill->part;
    PendulumPoint reach = chain->islands[0].reach;
    return PROBES_FINEST_GRID * (reach.angle / (part->high.angle - part->low.angle) +
                                 reach.momentum / (part->high.momentum - part->low.momentum));
}

static double evaluate(const Fill *fill, const Candidate *candidate)
{
    double clearance = mean_clearance(fill, candidate->probe);
    if (clearance < MIN_CLEARANCE)
        return 0;
    if (candidate->probe->chaotic)
        return fill->seas < 4 + fill->most / 8 ? clearance * SEA_WEIGHT / (1 + fill->seas / 4.0)
                                               : 0;
    double visibility = sqrt(fmin(measure_size(fill, &candidate->chain) / FULL_SIZE, 1));
    return clearance * visibility * (candidate->is_new_island ? NEW_ISLAND_WEIGHT : 1);
}

static void add_candidate(Fill *fill, const Probe *probe)
{
    Candidate candidate = {probe, island_chain_of_probe(probe), .is_new_island = TRUE};
    candidate.score = evaluate(fill, &candidate);
    g_array_append_val(fill->candidates, candidate);
}

static Candidate *find_best(const Fill *fill)
{
    Candidate *best = NULL;
    for (guint i = 0; i < fill->candidates->len; i++) {
        Candidate *candidate = &g_array_index(fill->candidates, Candidate, i);
        if (candidate->score > (best ? best->score : 0))
            best = candidate;
    }
    return best;
}

static void choose(Fill *fill, Candidate *chosen)
{
    const Probe *probe = chosen->probe;
    size_t hits = series_count(probe->hits);
    FillStart start = {probe->start, probe->chaotic, (double)hits / (double)probe->crossings};
    g_array_append_val(fill->starts, start);
    coverage_add_series(fill->coverage, probe->hits, 0,
                        probe->chaotic ? MIN(hits, SEA_POINTS) : hits);
    fill->seas += probe->chaotic;
    chosen->score = 0;

    for (guint i = 0; i < fill->candidates->len; i++) {
        Candidate *other = &g_array_index(fill->candidates, Candidate, i);
        if (island_chain_is_nested(&chosen->chain, &other->chain, fill->part.mirror))
            other->is_new_island = FALSE;
    }
}

/* The best by an old score is the best of all if a new one leaves it so. */
static gboolean consider_best(Fill *fill)
{
    Candidate *best = find_best(fill);
    if (!best)
        return FALSE;
    best->score = evaluate(fill, best);
    if (best == find_best(fill))
        choose(fill, best);
    return fill->starts->len < fill->most;
}

gboolean fill_advance(Fill *fill)
{
    if (!fill->coverage || fill->starts->len >= fill->most)
        return FALSE;
    if (probes_advance(fill->probes))
        return TRUE;

    if (fill->drawn->len > 0)
        cover_drawn(fill);
    else if (fill->considered < probes_count(fill->probes))
        add_candidate(fill, probes_get(fill->probes, fill->considered++));
    else
        return consider_best(fill);
    return TRUE;
}

gboolean fill_work(Fill *fill)
{
    gint64 deadline = g_get_monotonic_time() + SLICE;
    while (fill_advance(fill)) {
        if (g_get_monotonic_time() >= deadline)
            return TRUE;
    }
    return FALSE;
}

double fill_progress(const Fill *fill)
{
    return probes_progress(fill->probes);
}

const FillStart *fill_get_starts(const Fill *fill, size_t *count)
{
    *count = fill->starts->len;
    return (const FillStart *)(gconstpointer)fill->starts->data;
}

static Coverage *cover_sea(const Fill *fill)
{
    Coverage *sea = coverage_new(&fill->part, PROBES_FINEST_GRID / 2);
    for (guint i = 0; i < probes_count(fill->probes); i++) {
        const Probe *probe = probes_get(fill->probes, i);
        if (probe->chaotic)
            coverage_add_series(sea, probe->hits, 0, series_count(probe->hits));
    }
    return sea;
}

/* The nth point of a sequence that spreads evenly over the region however soon it is cut off. Its
 * strides are the inverse powers of the plastic number. */
static PendulumPoint next_scattered(const MapPart *part, guint64 *n)
{
    PendulumRegion region = model_region(&part->model, part->energy);
    for (;;) {
        double index = (double)++*n;
        double across = index * 0.7548776662466927, up = index * 0.5698402909980532;
        PendulumPoint point = map_part_point(part, across - floor(across), up - floor(up));
        if (pendulum_region_contains(&region, point))
            return point;
    }
}

/* More starts than the probes have holes for: outside the sea, if possible. */
static void scatter(const Fill *fill, FillStart *starts, size_t count)
{
    Coverage *sea = cover_sea(fill);
    size_t most_tries = MIN(SCATTER_BUDGET / MAX(count, 1), SCATTER_TRIES);
    guint64 n = 0;
    for (size_t i = 0; i < count; i++) {
        guint tries = 0;
        FillStart start = {.share_in_sight = 1};
        do {
            start.point = next_scattered(&fill->part, &n);
            start.chaotic = coverage_clearance(sea, start.point, 2) < 2;
        } while (start.chaotic && ++tries < most_tries);
        starts[i] = start;
    }
    coverage_free(sea);
}

gboolean fill_choose_starts(const Model *model, double energy, FillStart *starts, size_t count,
                            GError **error)
{
    PendulumError reason;
    if (!model_check(model, &reason) || !model_check_energy(model, energy, &reason))
        return fail_with_reason(error, &reason);
    if (energy == 0)
        return fail(error, FAILURE_BAD_INPUT,
                    "energy 0 has no map to fill, since the pendulum is at rest: "
                    "the energy must be above 0");

    MapPart whole = map_part_whole(model, energy);
    g_autoptr(Fill) fill = fill_new(&whole, count);
    while (fill_advance(fill))
        continue;

    size_t chosen;
    const FillStart *best = fill_get_starts(fill, &chosen);
    for (size_t i = 0; i < chosen; i++)
        starts[i] = best[i];
    scatter(fill, starts + chosen, count - chosen);
    return TRUE;
}
