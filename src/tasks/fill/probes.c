#include "tasks/fill/probes.h"

enum {
    LEG = 48,        /* hits, after which a probe is asked whether it still finds empty cells */
    SHORE_GRID = 48, /* the cells around a point of this grid are its surroundings */
    ROUGH_CROSSINGS = 256, /* after which a rough probe waits no longer for its verdict */
    LEAST_RETURNS = 8,     /* of a probe that is dropped for an elder */
};

/* Work is counted in integrated crossings, whatever they cost in this model. */
typedef struct {
    int grid;
    double min_hole;  /* cells; 0 for the caller's */
    double min_yield; /* the share of a leg's hits that must be new */
    double work;      /* after which no probe starts; each new point earns WORK_PER_POINT more */
    double sea_work;  /* after which probes start only near the shore */
    double probe_work;
} Pass;

static const Pass PASSES[] = {
    [PASS_COARSE] = {224, 2.6, 0.35, 20000, 8000, 600},
    [PASS_FINE] = {PROBES_FINEST_GRID, 0, 0.3, 15000, 6000, 1500},
    [PASS_THOROUGH] = {PROBES_FINEST_GRID, 0, 0.3, 300000, 200000, 6000},
};

static const double WORK_PER_POINT[] = {2, 0.4}; /* by whether the part is magnified */
/* What a chaotic probe may spend on each new point, and save up. */
static const double SEA_POINT_WORK[] = {4, 2}, MOST_CREDIT = 40;
/* Chaos that takes this many times as long as is usual to show itself clings to an island. */
static const double SLOW_CHAOS = 2.5;

typedef struct {
    Probe *probe;
    guint serial;
    PendulumPoint claim; /* how near to its start an older probe must land to make it redundant */
    gboolean redundant;
    double first_work, credit;
    guint leg_hits, leg_news;
    guint quota; /* hits, while curves are lengthened */
} Runner;

struct Probes {
    ProbeSetup setup;
    ReturnTable *table;
    double min_hole;
    ProbeGrade grade;
    GPtrArray *all; /* Probe */
    Coverage *sea;  /* the points that chaotic probes have kept */
    Coverage *shore;
    double log_delays;   /* the sum of ln(crossings until a probe proved chaotic) */
    guint chaotic_count; /* of those */

    /* The present piece of work. */
    Pass pass;
    Coverage *coverage; /* NULL while curves are lengthened */
    double lengthening; /* the factor */
    gboolean lengthens_all;
    double first_work, sea_work;
    size_t new_points;
    guint veterans, recalled; /* probes of earlier pieces, and those that have run again */
    gboolean has_holes;
    Runner runners[TABLE_MOST_ORBITS];
    guint runner_count, serials;
};

Probes *probes_new(const MapPart *part, double min_hole, int sea_grid)
{
    Probes *probes = g_new0(Probes, 1);
    const ProbeSetup *setup = &probes->setup;
    probes->setup = probe_setup(part);
    probes->table = return_table_new(&setup->chart, &setup->view, setup->tolerance);
    if (!probes->table)
        g_error("out of memory");
    probes->min_hole = min_hole;
    probes->all = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    probes->sea = coverage_new(&setup->part, sea_grid);
    probes->shore = coverage_new(&setup->part, SHORE_GRID);
    return probes;
}

void probes_free(Probes *probes)
{
    g_clear_pointer(&probes->coverage, coverage_free);
    coverage_free(probes->sea);
    coverage_free(probes->shore);
    g_ptr_array_unref(probes->all);
    return_table_free(probes->table);
    g_free(probes);
}

void probes_allow_rough(Probes *probes)
{
    probes->grade = probes->setup.is_magnified ? GRADE_ACCURATE : GRADE_ROUGH;
}

static gboolean is_chaotic(const Probe *probe)
{
    return probe->verdict == VERDICT_CHAOTIC;
}

static double in_crossings(const Probes *probes, double work)
{
    return work / return_table_crossing_work(probes->table);
}

static double spent(const Probes *probes)
{
    return in_crossings(probes, return_table_work(probes->table) - probes->first_work);
}

static double allowed(const Probes *probes)
{
    return probes->pass.work +
           WORK_PER_POINT[probes->setup.is_magnified] * (double)probes->new_points;
}

static void begin_piece(Probes *probes, Pass pass)
{
    g_assert(probes->runner_count == 0);
    g_clear_pointer(&probes->coverage, coverage_free);
    probes->pass = pass;
    probes->first_work = return_table_work(probes->table);
    probes->sea_work = 0;
    probes->new_points = probes->recalled = 0;
    probes->veterans = probes->all->len;
    probes->has_holes = pass.grid > 0;
}

void probes_begin_pass(Probes *probes, ProbePass pass)
{
    begin_piece(probes, PASSES[pass]);
    if (probes->pass.min_hole == 0)
        probes->pass.min_hole = probes->min_hole;
    probes->coverage = coverage_new(&probes->setup.part, probes->pass.grid);
    for (guint i = 0; i < probes->all->len; i++)
        probe_cover(probes_get(probes, i), probes->coverage, G_MAXUINT);
}

/* Undecided curves are left alone if there are enough others, since many are about to escape. */
static gboolean is_lengthened(const Probes *probes, const Probe *probe)
{
    return probe->follower && (probe->verdict == VERDICT_REGULAR || probes->lengthens_all);
}

/* One curve may take four times its share of the effort. */
void probes_begin_lengthening(Probes *probes, size_t points, double effort)
{
    probes->lengthens_all = 4 * probes_count_points(probes, VERDICT_REGULAR) <
                            probes_count_points(probes, VERDICT_UNDECIDED);
    size_t hits = 0;
    guint curves = 0;
    for (guint i = 0; i < probes->all->len; i++) {
        const Probe *probe = probes_get(probes, i);
        hits += is_lengthened(probes, probe) ? probe->hits->len : 0;
        curves += is_lengthened(probes, probe);
    }
    begin_piece(probes, (Pass){.work = effort, .probe_work = 4 * effort / MAX(curves, 1)});
    probes->lengthening = 1 + (double)points / (double)MAX(hits, 1);
}

static Probe *launch(Probes *probes, PendulumPoint start)
{
    Probe *probe = probe_new(&probes->setup, start, probes->grade);
    g_ptr_array_add(probes->all, probe);
    g_array_append_vals(probe->hits, &(Hit){start, 0}, 1);
    coverage_add(probes->coverage, start);
    return probe;
}

static gboolean next_runner(Probes *probes, Runner *runner)
{
    *runner = (Runner){.serial = probes->serials++};
    while (probes->recalled < probes->veterans) {
        Probe *probe = g_ptr_array_index(probes->all, probes->recalled++);
        if (probes->coverage ? !probe->follower : !is_lengthened(probes, probe))
            continue;
        runner->probe = probe;
        runner->first_work = probe->work;
        runner->quota = (guint)fmin(ceil(probe->hits->len * probes->lengthening), G_MAXUINT);
        return TRUE;
    }

    Hole hole;
    const Coverage *within = probes->sea_work > probes->pass.sea_work ? probes->shore : NULL;
    probes->has_holes = probes->has_holes &&
                        coverage_next_hole(probes->coverage, probes->pass.min_hole, within, &hole);
    if (probes->has_holes) {
        runner->probe = launch(probes, hole.middle);
        runner->claim = (PendulumPoint){hole.reach.angle / 2, hole.reach.momentum / 2};
    }
    return probes->has_holes;
}

/* Holes that look apart may belong to one ring or one chain of islands. The older probe keeps it.
 */
static void overtake(Probes *probes, const Runner *older, PendulumPoint point)
{
    for (guint i = 0; i < probes->runner_count; i++) {
        Runner *runner = &probes->runners[i];
        PendulumPoint start = runner->probe->start;
        if (fabs(point.momentum - start.momentum) >= runner->claim.momentum)
            continue;
        double apart = probes->setup.part.mirror ? fabs(point.angle) - fabs(start.angle)
                                                 : point.angle - start.angle;
        runner->redundant |= fabs(apart) < runner->claim.angle && runner->serial > older->serial;
    }
}

/* A probe has just proved chaotic, so its hits so far are thinned to the density of the sea. */
static void move_to_sea(Probes *probes, Probe *probe)
{
    guint kept = 0;
    for (guint i = 0; i < probe->hits->len; i++) {
        Hit hit = *probe_hit(probe, i);
        if (coverage_add(probes->sea, hit.point) || i == 0)
            g_array_index(probe->hits, Hit, kept++) = hit;
    }
    g_array_set_size(probe->hits, kept);

    double delay = log((double)probe->crossings);
    probes->log_delays += delay;
    if (delay > probes->log_delays / ++probes->chaotic_count + log(SLOW_CHAOS))
        coverage_add_around(probes->shore, probe->start);
}

static void take_hits(Probes *probes, Runner *runner)
{
    Probe *probe = runner->probe;
    gboolean was_chaotic = is_chaotic(probe);
    double work_before = probe->work;
    Hit hits[TABLE_MOST_HITS];
    int count = probe_take_hits(probe, &probes->setup, hits);
    if (is_chaotic(probe) && !was_chaotic) {
        move_to_sea(probes, probe);
        runner->credit = probes->setup.is_magnified ? fmax(runner->credit, 0) : MOST_CREDIT;
    }

    for (int i = 0; i < count; i++) {
        runner->leg_hits++;
        if (!map_part_shows(&probes->setup.part, hits[i].point) ||
            (is_chaotic(probe) && !coverage_add(probes->sea, hits[i].point)))
            continue;
        g_array_append_val(probe->hits, hits[i]);
        if (!probes->coverage)
            continue;
        gboolean is_new = coverage_add(probes->coverage, hits[i].point);
        is_new |= is_chaotic(probe) && !probes->setup.is_magnified &&
                  probes->pass.grid == PROBES_FINEST_GRID;
        runner->leg_news += is_new;
        runner->credit += is_new * SEA_POINT_WORK[probes->setup.is_magnified];
        probes->new_points += is_new;
        if (is_new && !runner->redundant && !is_chaotic(probe))
            overtake(probes, runner, hits[i].point);
    }
    runner->credit -= in_crossings(probes, probe->work - work_before);
    runner->credit = CLAMP(runner->credit, -MOST_CREDIT, MOST_CREDIT);
}

static gboolean is_redundant(const Runner *runner)
{
    return runner->redundant && !is_chaotic(runner->probe) &&
           runner->probe->returns >= LEAST_RETURNS;
}

static gboolean runs_on(const Probes *probes, Runner *runner)
{
    const Probe *probe = runner->probe;
    const Pass *pass = &probes->pass;
    if (!probe->follower || is_redundant(runner))
        return FALSE;
    if (is_chaotic(probe)
            ? runner->credit <= 0 || !probes->coverage
            : in_crossings(probes, probe->work - runner->first_work) > pass->probe_work)
        return FALSE;
    if (!probes->coverage)
        return probe->hits->len < runner->quota;
    if (runner->leg_hits < LEG)
        return TRUE;

    gboolean yields = runner->leg_news >= pass->min_yield * runner->leg_hits;
    runner->leg_hits = runner->leg_news = 0;
    return yields || (probe_awaits_verdict(probe, FALSE) &&
                      (probe->grade == GRADE_ACCURATE || probe->crossings < ROUGH_CROSSINGS));
}

static void retire(Probes *probes, const Runner *runner)
{
    Probe *probe = runner->probe;
    if (is_chaotic(probe)) {
        probes->sea_work += in_crossings(probes, probe->work - runner->first_work);
        probe_end(probe);
    } else if (is_redundant(runner)) {
        g_ptr_array_remove(probes->all, probe);
    } else if (probes->coverage) {
        for (guint i = 0; i < probe->hits->len; i++)
            coverage_add_around(probes->shore, probe_hit(probe, i)->point);
    }
}

static void advance_orbits(Probes *probes, Probe **running, int count)
{
    TableOrbit *orbits[TABLE_MOST_ORBITS];
    int found = 0;
    for (int i = 0; i < count; i++) {
        orbits[found] = probe_get_orbit(running[i]);
        found += orbits[found] != NULL;
    }
    return_table_advance(probes->table, orbits, found);
}

static void run_round(Probes *probes)
{
    Probe *running[TABLE_MOST_ORBITS];
    for (guint i = 0; i < probes->runner_count; i++)
        running[i] = probes->runners[i].probe;
    advance_orbits(probes, running, (int)probes->runner_count);
    for (guint i = 0; i < probes->runner_count; i++)
        take_hits(probes, &probes->runners[i]);

    guint kept = 0;
    for (guint i = 0; i < probes->runner_count; i++) {
        if (runs_on(probes, &probes->runners[i]))
            probes->runners[kept++] = probes->runners[i];
        else
            retire(probes, &probes->runners[i]);
    }
    probes->runner_count = kept;
}

gboolean probes_advance(Probes *probes)
{
    while (probes->runner_count < TABLE_MOST_ORBITS && spent(probes) < allowed(probes) &&
           next_runner(probes, &probes->runners[probes->runner_count]))
        probes->runner_count++;
    if (probes->runner_count == 0)
        return FALSE;
    run_round(probes);
    return TRUE;
}

void probes_judge(Probes *probes, const PendulumPoint *starts, size_t count, Verdict *verdicts)
{
    Probe *running[TABLE_MOST_ORBITS];
    size_t indices[TABLE_MOST_ORBITS], next = 0;
    for (int busy = 0; busy > 0 || next < count;) {
        for (; busy < TABLE_MOST_ORBITS && next < count; busy++) {
            running[busy] = probe_new(&probes->setup, starts[next], GRADE_ACCURATE);
            indices[busy] = next++;
        }
        advance_orbits(probes, running, busy);
        for (int i = busy; i-- > 0;) {
            Probe *probe = running[i];
            probe_take_hits(probe, &probes->setup, (Hit[TABLE_MOST_HITS]){0});
            if (probe_awaits_verdict(probe, TRUE) &&
                in_crossings(probes, probe->work) < PASSES[PASS_FINE].probe_work)
                continue;
            verdicts[indices[i]] = probe->verdict;
            probe_free(probe);
            running[i] = running[--busy];
            indices[i] = indices[busy];
        }
    }
}

gboolean probes_left_holes(const Probes *probes)
{
    return probes->has_holes;
}

double probes_work(const Probes *probes)
{
    return in_crossings(probes, return_table_work(probes->table));
}

double probes_progress(const Probes *probes)
{
    return fmin(spent(probes) / fmax(allowed(probes), 1), 1);
}

const MapPart *probes_get_part(const Probes *probes)
{
    return &probes->setup.part;
}

gboolean probes_are_magnified(const Probes *probes)
{
    return probes->setup.is_magnified;
}

guint probes_count(const Probes *probes)
{
    return probes->all->len;
}

const Probe *probes_get(const Probes *probes, guint index)
{
    return g_ptr_array_index(probes->all, index);
}

size_t probes_count_points(const Probes *probes, Verdict verdict)
{
    size_t count = 0;
    for (guint i = 0; i < probes->all->len; i++) {
        const Probe *probe = probes_get(probes, i);
        count += probe->verdict == verdict ? probe->hits->len : 0;
    }
    return count;
}
