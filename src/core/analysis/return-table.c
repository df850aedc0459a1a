/* The cells of the table, and the building of their patches. */
#include "core/analysis/return-table-private.h"
#include "core/methods/taylor.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A patch costs as much as some tens of visits without one. Near a small view, the cells of an
     * orbit that is still followed closely are likely to see many more, so its visits count more.
     */
    VISITS_TO_BUILD = 200,
    KEEN_VISIT = 6,
    RECURRING_VISIT = 34,

    SAMPLE_STEPS = 4000, /* of the integrator; slower crossings get no patch */
    SHORTEST_JUMP = 4,   /* crossings */
    LONGEST_JUMP = 1 << 15,
    JUMP_INTEGRATIONS = 3 * PATCH_SAMPLES, /* crossings; a jump that needs more is put off */
};

/* Of a Taylor step, in crossings by table: [short series][with a tangent]. */
static const double STEP_WORK[2][2] = {{7, 15}, {3, 6}};
static const double CROSSING_WORK = 20; /* finding it */
static const double USUAL_CROSSING_WORK = 250;
static const double WIDEST_JUMP = 0.1; /* of the image of a cell */

static int add_cells(ReturnTable *table, int count)
{
    for (int i = 0; i < count; i++)
        table->cells[table->cell_count++] = (Cell){.error = INFINITY};
    return table->cell_count - count;
}

static Forest plant(ReturnTable *table, Box box, int roots, int depth)
{
    Offset scale = {roots / (box.high.x - box.low.x), roots / (box.high.y - box.low.y)};
    return (Forest){box, scale, roots, add_cells(table, roots * roots), depth};
}

ReturnTable *return_table_new(const Chart *chart, const Box *view, double tolerance)
{
    /* Its pages are touched only as the table grows. */
    ReturnTable *table = malloc(sizeof *table);
    if (!table)
        return NULL;
    memset(table, 0, offsetof(ReturnTable, cells));
    table->chart = *chart;
    table->tolerance = tolerance;
    table->turn = 2 * M_PI / chart->width;
    table->integrator_work = USUAL_CROSSING_WORK;
    table->integrated = 1;
    patch_list_samples(table->samples);
    table->steps = plant(table, (Box){{-0.5, -0.5}, {0.5, 0.5}}, 32, 7);

    Offset size = {view->high.x - view->low.x, view->high.y - view->low.y};
    for (double margin = 0.5; table->jump_levels < MOST_JUMP_LEVELS &&
                              (1 + 2 * margin) * fmax(size.x, size.y) < 2 * WIDEST_JUMP;
         margin = 6 * margin + 2.5) {
        Box around = {{view->low.x - size.x * margin, view->low.y - size.y * margin},
                      {view->high.x + size.x * margin, view->high.y + size.y * margin}};
        table->jumps[table->jump_levels++] = plant(table, around, 3, 5);
    }
    return table;
}

void return_table_free(ReturnTable *table)
{
    free(table);
}

double return_table_work(const ReturnTable *table)
{
    return table->work;
}

double return_table_crossing_work(const ReturnTable *table)
{
    return fmax(table->integrator_work / table->integrated, USUAL_CROSSING_WORK);
}

static PendulumPoint point_of(const ReturnTable *table, Offset at)
{
    return (PendulumPoint){at.x * table->chart.width, at.y * table->chart.height};
}

static void spread_samples(const ReturnTable *table, const Place *place, Offset at, Offset *points)
{
    for (int i = 0; i < PATCH_SAMPLES; i++)
        points[i] = (Offset){at.x + (table->samples[i].x - place->at.x) / place->scale.x,
                             at.y + (table->samples[i].y - place->at.y) / place->scale.y};
}

/* The integrator's errors in a step must be well below those that are allowed in a crossing. They
 * keep their sign, so shear magnifies them most on a curve that is followed for long. */
static PendulumIntegrator integrator_for(double tolerance)
{
    return (PendulumIntegrator){
        .tolerance =
            fmin(fmax(tolerance < 1e-7 ? tolerance / 1000 : tolerance / 100, 1e-17), 1e-5)};
}

Motion *table_start_motion(const ReturnTable *table, Offset at, double tolerance)
{
    PendulumIntegrator integrator = integrator_for(tolerance);
    return motion_new_on_section(&table->chart.model, &integrator, table->chart.region.energy,
                                 point_of(table, at), NULL);
}

double table_count_work(ReturnTable *table, const MotionRun *run, uint64_t steps, size_t crossings,
                        bool has_tangent)
{
    bool is_short = motion_integrator(run->data)->tolerance >= TAYLOR_DRAFT_TOLERANCE;
    double work = (double)(steps - run->steps) * STEP_WORK[is_short][has_tangent] +
                  (double)crossings * CROSSING_WORK;
    table->work += work;
    table->integrator_work += work;
    table->integrated += (double)crossings;
    return work;
}

/* Moves each point to its next crossing and adds to its time. Returns whether all arrived. */
static bool integrate_once(ReturnTable *table, Offset *points, double *times, int count)
{
    MotionRun runs[PATCH_SAMPLES];
    PendulumCrossing found[PATCH_SAMPLES];
    int started = 0;
    for (Motion *motion;
         started < count && (motion = table_start_motion(table, points[started], table->tolerance));
         started++) {
        runs[started] = motion_run_default(motion);
        runs[started].crossings = &found[started];
        runs[started].capacity = 1;
        runs[started].steps = SAMPLE_STEPS;
    }
    bool arrived = started == count;
    if (arrived)
        motion_advance(runs, count);
    for (int i = 0; i < started; i++) {
        table_count_work(table, &runs[i], SAMPLE_STEPS, runs[i].found, false);
        arrived &= runs[i].found == 1;
        if (arrived) {
            points[i] = place_of(table, &found[i]);
            times[i] += found[i].time;
        }
        motion_free(runs[i].data);
    }
    return arrived;
}

/* Undoes the wrapping of angles between points that lie together, and returns their box. */
static Box gather(const ReturnTable *table, Offset *points)
{
    Box box = {points[0], points[0]};
    for (int i = 1; i < PATCH_SAMPLES; i++) {
        Offset *at = &points[i];
        if (fabs(at->x - points[0].x) > table->turn / 2)
            at->x -= copysign(table->turn, at->x - points[0].x);
        box.low =
            (Offset){at->x < box.low.x ? at->x : box.low.x, at->y < box.low.y ? at->y : box.low.y};
        box.high = (Offset){at->x > box.high.x ? at->x : box.high.x,
                            at->y > box.high.y ? at->y : box.high.y};
    }
    return box;
}

static void split(ReturnTable *table, const Place *place)
{
    if (place->depth < place->forest->depth && table->cell_count + 4 <= MOST_CELLS)
        place->cell->children = add_cells(table, 4);
}

/* A patch that is too rough for the finest orbits still serves the others. */
static void enter(ReturnTable *table, const Place *place, Offset *images, double duration,
                  uint64_t crossings)
{
    Entry *entry = &table->entries[table->entry_count];
    gather(table, images);
    entry->duration = duration;
    entry->crossings = crossings;
    double error = patch_fit(&entry->patch, images) / fmin((double)crossings, 100);
    if (error < LOOSEST_PATCH) {
        place->cell->patch = table->entry_count++;
        place->cell->error = (float)error;
    }
    if (!(place->cell->error <= (float)table->tolerance))
        split(table, place);
}

/* The map jumps where a motion grazes the section, and so does the time that it takes. */
static bool have_like_times(const double *times, int count)
{
    for (int i = 1; i < count; i++) {
        if (fabs(times[i] - times[0]) > 0.2 * times[0])
            return false;
    }
    return true;
}

static void build_step(ReturnTable *table, const Place *place, Offset at)
{
    Offset points[PATCH_SAMPLES];
    double times[PATCH_SAMPLES] = {0};
    spread_samples(table, place, at, points);
    if (integrate_once(table, points, times, PATCH_CHECKS) &&
        have_like_times(times, PATCH_CHECKS) &&
        integrate_once(table, points + PATCH_CHECKS, times + PATCH_CHECKS, PATCH_NODES))
        enter(table, place, points, times[PATCH_SAMPLES / 2], 1);
    else
        split(table, place);
    table->tries[place->depth]++;
    table->misses[place->depth] += place->cell->children != 0;
}

/* Where nearly all patches of this size have been too rough, the next is not even tried. Some that
 * are passed over count as successes, so the question is asked again now and then. */
static bool skip_depth(ReturnTable *table, const Place *place)
{
    int *tries = &table->tries[place->depth];
    if (4 * table->misses[place->depth] <= 3 * *tries + 1)
        return false;
    split(table, place);
    *tries += ++table->skips % 8 == 0;
    return true;
}

/* Counts a visit to a cell that could not serve. Returns whether it is time to build there. */
static bool is_due(const ReturnTable *table, Cell *cell, int weight)
{
    return cell->visits < VISITS_TO_BUILD && (cell->visits += weight) >= VISITS_TO_BUILD &&
           table->entry_count < MOST_PATCHES;
}

void table_visit_step(ReturnTable *table, const Place *place, Offset at, float tolerance,
                      bool recurs)
{
    bool is_keen = table->jump_levels > 0 && tolerance < 4 * table->tolerance;
    if (is_keen && place->cell->visits == 0 && skip_depth(table, place))
        place->cell->visits = VISITS_TO_BUILD;
    else if (is_due(table, place->cell, !is_keen ? 1 : recurs ? RECURRING_VISIT : KEEN_VISIT))
        build_step(table, place, at);
}

/* Takes the samples through one crossing. Returns how many were integrated, or −1 if one is lost.
 */
INLINE int step_samples(ReturnTable *table, Offset *points, double *duration)
{
    Offset missed[PATCH_SAMPLES];
    int owners[PATCH_SAMPLES], misses = 0;
    double time = 0;
    for (int i = 0; i < PATCH_SAMPLES; i++) {
        Place place;
        points[i].x = wrap(table, points[i].x);
        if (find_step(table, points[i], (float)table->tolerance, false, &place)) {
            const Entry *entry = &table->entries[place.cell->patch];
            points[i] = patch_apply(&entry->patch, place.at, NULL);
            time = entry->duration;
        } else {
            missed[misses] = points[i];
            owners[misses++] = i;
        }
    }
    table->work += PATCH_SAMPLES * 0.7;
    if (misses > 0) {
        double times[PATCH_SAMPLES] = {0};
        if (!integrate_once(table, missed, times, misses))
            return -1;
        for (int i = 0; i < misses; i++)
            points[owners[i]] = missed[i];
        time = times[0];
    }
    *duration += time;
    return misses;
}

static bool boxes_meet(const ReturnTable *table, const Box *a, const Box *b)
{
    double apart = wrap(table, (a->low.x + a->high.x - b->low.x - b->high.x) / 2);
    return a->low.y <= b->high.y && b->low.y <= a->high.y &&
           2 * fabs(apart) <= a->high.x - a->low.x + b->high.x - b->low.x;
}

/* Follows a whole cell until part of it is near the view again. No orbit can hit the view before
 * that, so none misses a hit by jumping. */
INLINE void build_jump(ReturnTable *table, const Place *place, Offset at)
{
    Offset points[PATCH_SAMPLES];
    spread_samples(table, place, at, points);
    double duration = 0;
    uint64_t crossings = 0;
    for (int integrated = 0; crossings < LONGEST_JUMP;) {
        int misses = step_samples(table, points, &duration);
        if (misses >= 0 && (integrated += misses) > JUMP_INTEGRATIONS) {
            place->cell->visits = -4 * VISITS_TO_BUILD;
            return;
        }
        crossings++;
        Box box = gather(table, points);
        if (misses < 0 || fmax(box.high.x - box.low.x, box.high.y - box.low.y) > 2 * WIDEST_JUMP) {
            split(table, place);
            return;
        }
        if (boxes_meet(table, &box, &place->forest->box))
            break;
    }
    if (crossings >= SHORTEST_JUMP && table->entry_count < MOST_PATCHES)
        enter(table, place, points, duration, crossings);
}

DEFINE_FOR_VECTORS(build_jump, (ReturnTable * table, const Place *place, Offset at),
                   (table, place, at))

void table_visit_jump(ReturnTable *table, const Place *place, Offset at)
{
    if (is_due(table, place->cell, KEEN_VISIT))
        build_jump_for_vectors(table, place, at);
}
