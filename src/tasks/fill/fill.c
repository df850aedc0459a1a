/* Probes explore the part in more detail than is asked for. Then the probe that lies furthest from
 * all that is drawn is chosen, again and again. The integrator confirms the verdict on each. */
#include "tasks/fill/fill.h"

#include "core/analysis/lyapunov.h"
#include "tasks/fill/island-chain.h"
#include "tasks/fill/sea.h"

enum {
    SLICE = 4000,             /* µs */
    MOST_CHOICES = 4,         /* each is made anew, without the starts that failed their test */
    TESTED_CROSSINGS = 2000,  /* an accurate probe with so many has outlasted that test */
    SAMPLES = 24,             /* points of a probe by which its distance is evaluated */
    SEA_POINTS = 1000,        /* those of a chaotic probe that are taken to be drawn */
    AVOID_SLICE = 200000,     /* points */
    SCATTER_TRIES = 1024,     /* for each start */
    SCATTER_BUDGET = 1 << 23, /* tries for all */
};

/* Crossings: of all the trajectories, and of one. In a magnified part most are out of sight. */
static const double ALL_CROSSINGS = 400000, MOST_CROSSINGS = 50000;
/* Of a trajectory: what it should get, what it is cut down to if work is short, and the least that
 * shows a curve. */
static const double FULL_POINTS = 2000, SPARE_POINTS = 100, LEAST_POINTS = 25;
/* Chaos that is in sight less often would spray the rest of the map, and show nothing here. */
static const double LEAST_SEA_SHARE = 0.1;
static const double GRAZING_SHARE = 0.01; /* of a part's area */

/* Cells of the finest grid. */
static const double MIN_HOLE = 2, MAGNIFIED_HOLE = 5, MAX_CLEARANCE = 32, MIN_CLEARANCE = 1.2;
static const double FULL_SIZE = 12; /* a smaller curve scores less, being nearly a dot */

/* What a distance is multiplied by. */
static const double NEW_ISLAND_WEIGHT = 4, SEA_WEIGHT = 4;

typedef enum {
    UNTESTED,
    CONFIRMED,
    REJECTED,
} Test;

typedef struct {
    const Probe *probe;
    IslandChain chain;
    gboolean is_new_island;
    double score; /* when last evaluated; it can only fall */
    double first_score;
    Test test;
} Candidate;

typedef struct {
    Series *series;
    size_t count;
} Drawn;

struct Fill {
    MapPart part;
    size_t most;
    gboolean needs_all; /* however long they take to compute */
    Probes *probes;
    ProbePass pass;
    gboolean explored, met_rare_returns;
    GArray *drawn;      /* Drawn, still to be put on the grid */
    Coverage *coverage; /* NULL, as are the probes, if the part is empty */
    GArray *candidates;
    guint considered; /* probes that have become candidates */

    guint choices;
    Coverage *unchosen; /* the coverage before the first */
    GPtrArray *chosen;  /* Candidate */
    guint seas;         /* of those, the chaotic ones */
    double cost;        /* crossings that put one more point of each in sight */
    LyapunovSet *confirmation;
    GArray *starts;
};

static void clear_drawn(gpointer drawn)
{
    series_unref(((Drawn *)drawn)->series);
}

Color fill_color(Verdict verdict, guint number)
{
    if (verdict == VERDICT_REGULAR)
        return color_from_palette(number - 1);
    return verdict == VERDICT_CHAOTIC ? COLOR_SEA : COLOR_UNDECIDED;
}

Fill *fill_new(const MapPart *part, size_t most)
{
    Fill *fill = g_new(Fill, 1);
    *fill = (Fill){
        .part = map_part_trim(part),
        .most = most,
        .drawn = g_array_new(FALSE, FALSE, sizeof(Drawn)),
        .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate)),
        .chosen = g_ptr_array_new(),
        .starts = g_array_new(FALSE, FALSE, sizeof(FillStart)),
    };
    g_array_set_clear_func(fill->drawn, clear_drawn);
    if (map_part_is_empty(&fill->part))
        return fill;
    fill->coverage = coverage_new(&fill->part, PROBES_FINEST_GRID);
    gboolean is_magnified = probe_setup(&fill->part).is_magnified;
    fill->probes = probes_new(&fill->part, is_magnified ? MAGNIFIED_HOLE : MIN_HOLE,
                              PROBES_FINEST_GRID / (is_magnified ? 2 : 1));
    probes_allow_rough(fill->probes);
    probes_begin_pass(fill->probes, fill->pass = PASS_COARSE);
    return fill;
}

void fill_free(Fill *fill)
{
    g_clear_pointer(&fill->probes, probes_free);
    g_clear_pointer(&fill->confirmation, lyapunov_set_free);
    g_ptr_array_unref(fill->chosen);
    g_clear_pointer(&fill->coverage, coverage_free);
    g_clear_pointer(&fill->unchosen, coverage_free);
    g_array_unref(fill->drawn);
    g_array_unref(fill->candidates);
    g_array_unref(fill->starts);
    g_free(fill);
}

void fill_avoid(Fill *fill, Series *series, size_t count)
{
    g_assert(!fill->explored);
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
    guint hits = probe->hits->len;
    double sum = 0;
    for (guint i = hits - MIN(hits, SAMPLES); i < hits; i++)
        sum += coverage_clearance(fill->coverage, probe_hit(probe, i)->point, MAX_CLEARANCE);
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

/* Crossings for each that is in sight. */
static double cost_of(const Probe *probe)
{
    return (double)(probe->crossings + 1) / (double)(probe->returns + 1);
}

static gboolean is_affordable(const Fill *fill, const Probe *probe)
{
    if (probe->verdict == VERDICT_CHAOTIC)
        return probe->returns >= SAMPLES && cost_of(probe) * LEAST_SEA_SHARE < 1;
    return fill->needs_all || (cost_of(probe) * LEAST_POINTS < MOST_CROSSINGS &&
                               (fill->cost + cost_of(probe)) * SPARE_POINTS < ALL_CROSSINGS);
}

static double evaluate(Fill *fill, const Candidate *candidate)
{
    const Probe *probe = candidate->probe;
    if (!is_affordable(fill, probe)) {
        fill->met_rare_returns = TRUE;
        return 0;
    }
    double clearance = mean_clearance(fill, probe);
    if (clearance < MIN_CLEARANCE)
        return 0;
    if (probe->verdict == VERDICT_CHAOTIC)
        return fill->seas < 4 + fill->most / 8 ? clearance * SEA_WEIGHT / (1 + fill->seas / 4.0)
                                               : 0;
    double visibility = sqrt(fmin(measure_size(fill, &candidate->chain) / FULL_SIZE, 1));
    return clearance * visibility * (candidate->is_new_island ? NEW_ISLAND_WEIGHT : 1);
}

/* In a magnified part, the integrator's run is too short to settle what the probe could not. */
static void add_candidate(Fill *fill, const Probe *probe)
{
    if (probe->verdict == VERDICT_UNDECIDED && cost_of(probe) > 3)
        return;
    Candidate candidate = {probe, island_chain_of_probe(probe), .is_new_island = TRUE};
    if (probe->verdict == VERDICT_REGULAR && probe->grade == GRADE_ACCURATE &&
        probe->crossings >= TESTED_CROSSINGS)
        candidate.test = CONFIRMED;
    candidate.first_score = evaluate(fill, &candidate);
    if (candidate.first_score > 0)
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
    gboolean chaotic = probe->verdict == VERDICT_CHAOTIC;
    g_ptr_array_add(fill->chosen, chosen);
    probe_cover(probe, fill->coverage, chaotic ? SEA_POINTS : G_MAXUINT);
    fill->seas += chaotic;
    fill->cost += cost_of(probe);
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
    return fill->chosen->len < fill->most;
}

static void begin_choice(Fill *fill)
{
    if (fill->choices++ == 0)
        fill->unchosen = coverage_copy(fill->coverage);
    coverage_free(fill->coverage);
    fill->coverage = coverage_copy(fill->unchosen);
    g_ptr_array_set_size(fill->chosen, 0);
    fill->cost = fill->seas = 0;
    for (guint i = 0; i < fill->candidates->len; i++) {
        Candidate *candidate = &g_array_index(fill->candidates, Candidate, i);
        candidate->is_new_island = TRUE;
        candidate->score = candidate->test == REJECTED ? 0 : candidate->first_score;
    }
}

/* Returns whether there is any start to test. */
static gboolean begin_confirmation(Fill *fill)
{
    g_autofree PendulumState *states = g_new(PendulumState, fill->chosen->len);
    size_t count = 0;
    for (guint i = 0; i < fill->chosen->len; i++) {
        const Candidate *candidate = g_ptr_array_index(fill->chosen, i);
        if (candidate->test == UNTESTED)
            model_section_state(&fill->part.model, fill->part.energy, candidate->probe->start,
                                &states[count++], NULL);
    }
    if (count == 0)
        return FALSE;
    PendulumError reason;
    fill->confirmation = lyapunov_set_new(&fill->part.model, states, count,
                                          &(LyapunovSettings){.stop_when_decided = true}, &reason);
    if (!fill->confirmation) /* the starts are in the region, so memory has run out */
        g_error("%s", reason.message);
    return TRUE;
}

/* A probe that has not proved chaotic was chosen as a curve. */
static Verdict expected_verdict(const Candidate *candidate)
{
    return candidate->probe->verdict == VERDICT_CHAOTIC ? VERDICT_CHAOTIC : VERDICT_REGULAR;
}

/* Returns whether all have passed. */
static gboolean end_confirmation(Fill *fill)
{
    const LyapunovResult *result = lyapunov_set_results(fill->confirmation);
    gboolean passed = TRUE;
    for (guint i = 0; i < fill->chosen->len; i++) {
        Candidate *candidate = g_ptr_array_index(fill->chosen, i);
        if (candidate->test == UNTESTED)
            candidate->test =
                result++->verdict == expected_verdict(candidate) ? CONFIRMED : REJECTED;
        passed &= candidate->test == CONFIRMED;
    }
    g_clear_pointer(&fill->confirmation, lyapunov_set_free);
    return passed;
}

static void list_starts(Fill *fill)
{
    double points = CLAMP(ALL_CROSSINGS / fill->cost, SPARE_POINTS, FULL_POINTS);
    for (guint i = 0; i < fill->chosen->len; i++) {
        const Candidate *candidate = g_ptr_array_index(fill->chosen, i);
        Verdict verdict = expected_verdict(candidate);
        double crossings = verdict == VERDICT_CHAOTIC ? 0 : points * cost_of(candidate->probe);
        FillStart start = {candidate->probe->start, verdict,
                           (guint64)CLAMP(crossings, FULL_POINTS, MOST_CROSSINGS)};
        if (candidate->test == CONFIRMED)
            g_array_append_val(fill->starts, start);
    }
}

static void explore(Fill *fill)
{
    if (probes_advance(fill->probes))
        return;
    fill->explored = fill->pass != PASS_COARSE;
    fill->pass = probes_are_magnified(fill->probes) ? PASS_FINE : PASS_THOROUGH;
    if (!fill->explored)
        probes_begin_pass(fill->probes, fill->pass);
}

static gboolean choose_and_confirm(Fill *fill)
{
    if (!fill->confirmation) {
        if (consider_best(fill) || begin_confirmation(fill))
            return TRUE;
    } else if (lyapunov_set_work(fill->confirmation)) {
        return TRUE;
    } else if (!end_confirmation(fill) && fill->choices < MOST_CHOICES) {
        begin_choice(fill);
        return TRUE;
    }
    list_starts(fill);
    return FALSE;
}

static gboolean advance(Fill *fill)
{
    if (!fill->probes)
        return FALSE;
    if (!fill->explored)
        explore(fill);
    else if (fill->drawn->len > 0)
        cover_drawn(fill);
    else if (fill->considered < probes_count(fill->probes))
        add_candidate(fill, probes_get(fill->probes, fill->considered++));
    else if (fill->choices == 0)
        begin_choice(fill);
    else
        return choose_and_confirm(fill);
    return TRUE;
}

gboolean fill_work(Fill *fill)
{
    gint64 deadline = g_get_monotonic_time() + SLICE;
    while (advance(fill)) {
        if (g_get_monotonic_time() >= deadline)
            return TRUE;
    }
    return FALSE;
}

double fill_progress(const Fill *fill)
{
    if (!fill->probes || fill->choices > 1)
        return 1;
    if (fill->explored)
        return 0.6 + (fill->confirmation ? 0.4 * lyapunov_set_progress(fill->confirmation) : 0);
    return 0.3 * ((fill->pass != PASS_COARSE) + probes_progress(fill->probes));
}

const FillStart *fill_get_starts(const Fill *fill, size_t *count)
{
    *count = fill->starts->len;
    return (const FillStart *)(gconstpointer)fill->starts->data;
}

gboolean fill_met_rare_returns(const Fill *fill)
{
    return fill->met_rare_returns;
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

static double area_of(const MapPart *part)
{
    return (part->high.angle - part->low.angle) * (part->high.momentum - part->low.momentum);
}

/* More starts than the probes have holes for: outside the sea, if possible. There may be a great
 * many, so the table alone judges them. */
static void scatter(Fill *fill, FillStart *starts, size_t count)
{
    g_autoptr(Sea) sea = sea_new(fill->probes, PROBES_FINEST_GRID / 2);
    g_autofree PendulumPoint *points = g_new(PendulumPoint, count);
    g_autofree Verdict *verdicts = g_new(Verdict, count);
    size_t most_tries = MIN(SCATTER_BUDGET / count, SCATTER_TRIES);
    /* Points of a part that only grazes the region would almost never fall inside. */
    MapPart overlap = map_part_overlap(&fill->part);
    const MapPart *part =
        area_of(&overlap) < GRAZING_SHARE * area_of(&fill->part) ? &overlap : &fill->part;
    guint64 n = 0;
    for (size_t i = 0; i < count; i++) {
        guint tries = 0;
        do
            points[i] = next_scattered(part, &n);
        while (!sea_leaves_dry(sea, points[i]) && ++tries < most_tries);
    }
    probes_judge(fill->probes, points, count, verdicts);
    for (size_t i = 0; i < count; i++)
        starts[i] = (FillStart){points[i], verdicts[i], (guint64)FULL_POINTS};
}

void fill_choose_starts(const MapPart *part, FillStart *starts, size_t count)
{
    g_autoptr(Fill) fill = fill_new(part, count);
    fill->needs_all = TRUE;
    while (advance(fill))
        continue;

    size_t chosen;
    const FillStart *best = fill_get_starts(fill, &chosen);
    for (size_t i = 0; i < chosen; i++)
        starts[i] = best[i];
    if (chosen < count)
        scatter(fill, starts + chosen, count - chosen);
}
