#include "tasks/fill/probe.h"

#include "tasks/fill/curve-arc.h"

enum {
    /* An arc is sought for a curve whose hits cost more than this, once it has come so far. */
    COSTLY_HIT = 100,
    ARC_CROSSINGS = 2048,
    RARE_RETURNS = 100, /* after which such a curve is judged by the time */
    FIRST_FIT = 256,    /* crossings around the view */
    LAST_FIT = 512,
};

/* A crossing's tolerance is a share of the view, down to the rounding of the integrator. */
static const double TOLERANCE = 3e-8, LEAST_TOLERANCE = 2e-14;
static const double ROUGHNESS = 7000; /* a factor on that */
static const double MOST_TOLERANCE = 1e-5;
/* Growth of this many times the linear has magnified the earlier errors, so later ones may
 * be as large. */
static const double FORGIVING_GROWTH = 100;
/* A curve whose hits are costly is at least so many times the size of the view. */
static const double LONG_CURVE = 30;
/* Half the side of a box for an arc: at first as a share of the map, and at least in views. */
static const double FIRST_SURVEY = 0.05, LEAST_SURVEY = 12;

/* Growth beyond the linear, as a logarithm, that ends the search for an arc. */
static const double MOST_ARC_EXCESS = 3;
static const Offset FIRST_TANGENT = {0.6, 0.8};

typedef struct Follower {
    TableOrbit orbit;
    double rate;
    /* Chaos is slow in a small island, so its age is counted in returns. An orbit that leaves the
     * view, or seldom returns, has only the time to go by. */
    Growth by_time, by_returns;

    /* The search for an arc follows the start again, and watches a larger box. */
    TableOrbit survey;
    Growth by_survey; /* with its age in returns to that box */
    GArray *near;     /* TableHit; NULL unless it is under way */
    double survey_reach;
    guint64 next_survey; /* crossing */
    guint next_fit;
    gboolean has_arc;
    CurveArc arc;
} Follower;

static Offset place_of(const Chart *chart, PendulumPoint point)
{
    return (Offset){point.angle / chart->width, point.momentum / chart->height};
}

ProbeSetup probe_setup(const MapPart *part)
{
    ProbeSetup setup = {*part};
    chart_init(&setup.chart, &part->model, part->energy, NULL);
    Box view = {place_of(&setup.chart, part->low), place_of(&setup.chart, part->high)};
    setup.view = view;
    setup.size = fmin(view.high.x - view.low.x, view.high.y - view.low.y);
    setup.is_magnified = fmax(view.high.x - view.low.x, view.high.y - view.low.y) < 0.25;
    setup.tolerance = fmax(TOLERANCE * fmin(setup.size, 0.05), LEAST_TOLERANCE);
    setup.part.mirror &= !setup.is_magnified && part->low.angle < 0 && part->high.angle > 0;
    return setup;
}

Probe *probe_new(const ProbeSetup *setup, PendulumPoint start, ProbeGrade grade)
{
    const MapPart *part = &setup->part;
    Follower *follower = g_new0(Follower, 1);
    follower->rate = verdict_rate(&part->model, part->energy);
    follower->by_time = follower->by_returns = growth_new(&part->model, part->energy);
    follower->survey_reach = FIRST_SURVEY;
    follower->next_survey = ARC_CROSSINGS;
    follower->orbit.at = place_of(&setup->chart, start);
    follower->orbit.tolerance = setup->tolerance * (grade == GRADE_ACCURATE ? 1 : ROUGHNESS);
    follower->orbit.watched = setup->view;
    follower->orbit.mirror = part->mirror;
    if (!growth_is_final(&follower->by_time))
        follower->orbit.tangent = FIRST_TANGENT;

    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){start, growth_verdict(&follower->by_time, NULL),
                     g_array_new(FALSE, FALSE, sizeof(Hit)), .grade = grade, .follower = follower};
    return probe;
}

static void end_survey(Follower *follower)
{
    table_orbit_suspend(&follower->survey);
    g_clear_pointer(&follower->near, g_array_unref);
}

void probe_end(Probe *probe)
{
    if (!probe->follower)
        return;
    table_orbit_suspend(&probe->follower->orbit);
    end_survey(probe->follower);
    g_clear_pointer(&probe->follower, g_free);
}

void probe_free(Probe *probe)
{
    probe_end(probe);
    g_array_unref(probe->hits);
    g_free(probe);
}

static double age_in_returns(const Probe *probe)
{
    return 2 * G_PI * (double)probe->returns;
}

gboolean probe_awaits_verdict(const Probe *probe, gboolean thorough)
{
    const Follower *follower = probe->follower;
    if (!follower || follower->has_arc || growth_is_final(&follower->by_time) ||
        probe->verdict == VERDICT_CHAOTIC)
        return FALSE;
    double age = fmin(age_in_returns(probe), follower->orbit.time * follower->rate);
    return probe->verdict == VERDICT_UNDECIDED ? age < 2 * VERDICT_FULL_AGE
                                               : thorough && age < VERDICT_FULL_AGE;
}

TableOrbit *probe_get_orbit(Probe *probe)
{
    Follower *follower = probe->follower;
    return follower->has_arc ? NULL : follower->near ? &follower->survey : &follower->orbit;
}

static Hit hit_of(const ProbeSetup *setup, TableHit hit)
{
    return (Hit){{hit.at.x * setup->chart.width, hit.at.y * setup->chart.height}, hit.crossing};
}

static double growth_at(const TableSample *sample)
{
    return sample->log_growth + log(sample->square) / 2;
}

static gboolean has_costly_hits(const Probe *probe)
{
    return probe->work > COSTLY_HIT * (double)probe->returns;
}

static void add_samples(Probe *probe, const ProbeSetup *setup)
{
    Follower *follower = probe->follower;
    const TableOrbit *orbit = &follower->orbit;
    double error = table_orbit_error(orbit);
    double size = setup->size * (has_costly_hits(probe) ? LONG_CURVE : 1);
    for (int i = 0; i < orbit->sample_count; i++) {
        const TableSample *sample = &orbit->samples[i];
        double growth = growth_at(sample);
        double returns = (double)(probe->returns - orbit->hit_count + sample->hits);
        gboolean is_return = sample->hits > 0 && setup->is_magnified;
        if (is_return)
            growth_add(&follower->by_returns, 2 * G_PI * returns, growth, error / size);
        if (!is_return || i == orbit->sample_count - 1)
            growth_add(&follower->by_time, sample->time * follower->rate, growth, error);
    }
}

/* The sea needs less accuracy than a curve. */
static double roughness(const Probe *probe)
{
    return probe->grade == GRADE_ACCURATE && probe->verdict != VERDICT_CHAOTIC ? 1 : ROUGHNESS;
}

static void judge(Probe *probe, const ProbeSetup *setup)
{
    Follower *follower = probe->follower;
    TableOrbit *orbit = &follower->orbit;
    add_samples(probe, setup);
    Doubt doubt;
    probe->verdict = growth_verdict(&follower->by_returns, &doubt);
    gboolean is_rare = doubt != DOUBT_NONE && doubt != DOUBT_UNSTEADY && has_costly_hits(probe) &&
                       probe->returns >= RARE_RETURNS;
    if (growth_is_final(&follower->by_time) || !setup->is_magnified || is_rare)
        probe->verdict = growth_verdict(&follower->by_time, NULL);
    if (probe->verdict == VERDICT_CHAOTIC ||
        (probe->verdict == VERDICT_REGULAR && !probe_awaits_verdict(probe, TRUE)))
        orbit->tangent = (Offset){0};

    double forgiven = setup->tolerance * exp(growth_excess(&follower->by_time)) / FORGIVING_GROWTH;
    orbit->tolerance = fmax(setup->tolerance * roughness(probe), fmin(forgiven, MOST_TOLERANCE));
}

static void consider_survey(Probe *probe, const ProbeSetup *setup)
{
    Follower *follower = probe->follower;
    const Box *view = &setup->view;
    double least = LEAST_SURVEY * fmax(view->high.x - view->low.x, view->high.y - view->low.y);
    if (probe->verdict == VERDICT_CHAOTIC || probe->crossings < follower->next_survey ||
        !has_costly_hits(probe) || least > 4 * follower->survey_reach ||
        growth_excess(&follower->by_time) > MOST_ARC_EXCESS)
        return;

    Offset start = place_of(&setup->chart, probe->start);
    double reach = fmax(follower->survey_reach, least);
    follower->survey = (TableOrbit){
        .at = start,
        .tangent = growth_is_final(&follower->by_time) ? (Offset){0} : FIRST_TANGENT,
        .tolerance = setup->tolerance,
        .watched = {{start.x - reach, start.y - reach}, {start.x + reach, start.y + reach}},
    };
    follower->near = g_array_new(FALSE, FALSE, sizeof(TableHit));
    g_array_append_vals(follower->near, &(TableHit){start, 0}, 1);
    follower->next_fit = FIRST_FIT;
    follower->by_survey = growth_new(&setup->part.model, setup->part.energy);
}

/* A curve that is not smooth enough for one box gets a smaller one later. */
static void continue_survey(Probe *probe, const ProbeSetup *setup)
{
    Follower *follower = probe->follower;
    const TableOrbit *survey = &follower->survey;
    GArray *near = follower->near;
    for (int i = 0; i < survey->sample_count; i++) {
        const TableSample *sample = &survey->samples[i];
        if (sample->hits > 0)
            growth_add(&follower->by_survey, 2 * G_PI * (near->len + sample->hits),
                       growth_at(sample), table_orbit_error(survey) / follower->survey_reach);
    }
    g_array_append_vals(near, survey->hits, survey->hit_count);
    if (near->len >= follower->next_fit) {
        follower->has_arc =
            growth_verdict(&follower->by_survey, NULL) == VERDICT_REGULAR &&
            curve_arc_fit(&follower->arc, (TableHit *)near->data, near->len, &setup->view);
        follower->next_fit *= 2;
    }
    if (follower->has_arc)
        probe->verdict = VERDICT_REGULAR;
    if (follower->has_arc || follower->next_fit > LAST_FIT || survey->lost ||
        growth_excess(&follower->by_survey) > MOST_ARC_EXCESS) {
        follower->survey_reach /= 8;
        follower->next_survey = MAX(2 * survey->crossings, probe->crossings);
        end_survey(follower);
    }
}

static int draw_arc(Probe *probe, const ProbeSetup *setup, Hit *hits)
{
    int count = 0;
    for (int i = 0; i < TABLE_MOST_HITS; i++) {
        TableHit hit = curve_arc_next(&probe->follower->arc);
        if (hit.crossing > probe->follower->orbit.crossings && box_holds(&setup->view, hit.at))
            hits[count++] = hit_of(setup, hit);
        probe->crossings = MAX(probe->crossings, hit.crossing);
    }
    probe->work += TABLE_MOST_HITS;
    probe->returns += count;
    return count;
}

int probe_take_hits(Probe *probe, const ProbeSetup *setup, Hit hits[TABLE_MOST_HITS])
{
    Follower *follower = probe->follower;
    TableOrbit *orbit = probe_get_orbit(probe);
    if (!orbit)
        return draw_arc(probe, setup, hits);
    probe->work += orbit->work;
    if (follower->near) {
        continue_survey(probe, setup);
        return 0;
    }

    int count = orbit->hit_count;
    for (int i = 0; i < count; i++)
        hits[i] = hit_of(setup, orbit->hits[i]);
    probe->returns += count;
    if (orbit->crossings > probe->crossings) {
        probe->crossings = orbit->crossings;
        if (offset_length(orbit->tangent) > 0)
            judge(probe, setup);
        consider_survey(probe, setup);
    }
    if (orbit->lost)
        probe_end(probe);
    return count;
}

void probe_cover(const Probe *probe, Coverage *coverage, guint most)
{
    for (guint i = 0; i < MIN(probe->hits->len, most); i++)
        coverage_add(coverage, probe_hit(probe, i)->point);
}
