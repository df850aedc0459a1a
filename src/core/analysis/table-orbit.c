/* Follows orbits through the table, and through the integrator where it has no patch. */
#include "core/analysis/return-map.h"
#include "core/analysis/return-table-private.h"

#include <assert.h>

enum {
    ROUND_LOOKUPS = 256,
    ROUND_STEPS = 192,
    SAMPLE_SPACING = 17, /* lookups */
    TANGENT_BURST = 5,   /* crossings that the integrator makes between two samples, at most */
};

static bool has_tangent(const TableOrbit *orbit)
{
    return orbit->tangent.x != 0 || orbit->tangent.y != 0;
}

static bool recurs(const TableOrbit *orbit)
{
    return orbit->returns >= 3 && orbit->crossings < 300 * orbit->returns;
}

INLINE bool note_crossing(TableOrbit *orbit)
{
    if (!box_holds(&orbit->watched, orbit->at) &&
        !(orbit->mirror && box_holds(&orbit->watched, (Offset){-orbit->at.x, orbit->at.y})))
        return false;
    orbit->returns++;
    orbit->hits[orbit->hit_count++] = (TableHit){orbit->at, orbit->crossings};
    return true;
}

INLINE void sample(TableOrbit *orbit, bool is_hit)
{
    Offset tangent = orbit->tangent;
    if (has_tangent(orbit))
        orbit->samples[orbit->sample_count++] =
            (TableSample){orbit->time, tangent.x * tangent.x + tangent.y * tangent.y,
                          orbit->log_growth, is_hit ? orbit->hit_count : 0};
}

INLINE void apply(const ReturnTable *table, const Place *place, bool carries_tangent,
                  TableOrbit *orbit)
{
    const Entry *entry = &table->entries[place->cell->patch];
    Offset tangent = {orbit->tangent.x * place->scale.x, orbit->tangent.y * place->scale.y};
    Offset image = patch_apply(&entry->patch, place->at, carries_tangent ? &tangent : NULL);
    orbit->tangent = tangent;
    orbit->at = image;
    orbit->crossings += entry->crossings;
    orbit->time += entry->duration;
    orbit->square_errors += (double)place->cell->error * place->cell->error;
}

typedef struct {
    TableOrbit *orbit;
    uint64_t first_crossing;
    int lookups; /* that are left */
    float tolerance;
    int first_level; /* of the jumps that pass over none of its hits */
} Walker;

INLINE bool find_patch(ReturnTable *table, const Walker *walker, Place *place)
{
    Offset at = walker->orbit->at;
    int level = table->jump_levels;
    while (level > walker->first_level && box_holds(&table->jumps[level - 1].box, at))
        level--;
    for (; level < table->jump_levels; level++) {
        if (!locate(table, &table->jumps[level], at, walker->tolerance, place))
            continue;
        if (place->cell->error > walker->tolerance)
            table_visit_jump(table, place, at);
        if (place->cell->error <= walker->tolerance)
            return true;
    }
    return find_step(table, at, walker->tolerance, recurs(walker->orbit), place);
}

/* Returns whether the walker goes on. */
INLINE bool finish_lookup(const ReturnTable *table, Walker *walker)
{
    TableOrbit *orbit = walker->orbit;
    orbit->at.x = wrap(table, orbit->at.x);
    orbit->work++;
    bool is_hit = note_crossing(orbit);
    if (is_hit || walker->lookups % SAMPLE_SPACING == 1)
        sample(orbit, is_hit);
    walker->lookups = orbit->hit_count < TABLE_MOST_HITS / 2 ? walker->lookups - 1 : 0;
    return walker->lookups > 0;
}

/* Moves a walker that has stopped behind those that go on. */
INLINE void stop_walker(Walker *walkers, int index, int *walking)
{
    Walker stopped = walkers[index];
    walkers[index] = walkers[--*walking];
    walkers[*walking] = stopped;
}

/* The polynomials are evaluated in a loop of their own, with no branch that waits for a result, so
 * that the processor overlaps them. Walkers that find no patch keep some of their lookups. */
INLINE void walk(ReturnTable *table, Walker *walkers, int count)
{
    Place places[TABLE_MOST_ORBITS];
    for (int walking = count; walking > 0;) {
        for (int i = 0; i < walking;) {
            if (find_patch(table, &walkers[i], &places[i]))
                i++;
            else
                stop_walker(walkers, i, &walking);
        }
        for (int i = 0; i < walking; i++) {
            if (has_tangent(walkers[i].orbit))
                apply(table, &places[i], true, walkers[i].orbit);
        }
        for (int i = 0; i < walking; i++) {
            if (!has_tangent(walkers[i].orbit))
                apply(table, &places[i], false, walkers[i].orbit);
        }
        table->work += walking;
        for (int i = walking; i-- > 0;) {
            if (!finish_lookup(table, &walkers[i]))
                stop_walker(walkers, i, &walking);
        }
    }
}

DEFINE_FOR_VECTORS(walk, (ReturnTable * table, Walker *walkers, int count), (table, walkers, count))

double table_orbit_error(const TableOrbit *orbit)
{
    return orbit->drift + sqrt(orbit->square_errors);
}

void table_orbit_suspend(TableOrbit *orbit)
{
    motion_free(orbit->run.run.data);
    orbit->run.run.data = NULL;
}

static bool begin_run(const ReturnTable *table, TableOrbit *orbit)
{
    table_orbit_suspend(orbit);
    Motion *motion = table_start_motion(table, orbit->at, orbit->tolerance);
    if (!motion)
        return false;
    orbit->run = (TangentRun){motion_run_default(motion)};
    if (has_tangent(orbit)) {
        PendulumState vector = return_map_lift(&table->chart, motion_start(motion), orbit->tangent);
        /* On the region's edge the rod only touches the section. */
        if (!isfinite(vector.omega1 + vector.omega2))
            return false;
        orbit->run = tangent_run_default(motion, &vector, 1);
    }
    orbit->run_tolerance = orbit->tolerance;
    orbit->run_growth = orbit->log_growth;
    orbit->run_time = orbit->time;
    orbit->run_drift = 0;
    return true;
}

/* The longer the table has been of no use, the more crossings pass before it is asked again. */
static void plan_run(const ReturnTable *table, TableOrbit *orbit)
{
    MotionRun *run = &orbit->run.run;
    bool carries_on = run->data && orbit->tolerance < 100 * orbit->run_tolerance &&
                      (orbit->run.count > 0) == has_tangent(orbit);
    uint64_t integrated = run->data ? motion_now(run->data)->crossings : 0;
    if (!carries_on && !begin_run(table, orbit)) {
        table_orbit_suspend(orbit);
        orbit->lost = true;
        return;
    }
    run->found = 0;
    double burst = has_tangent(orbit) ? fmin(1 + (double)integrated / 8, TANGENT_BURST)
                                      : fmin(1 + (double)integrated / 2, TABLE_MOST_HITS / 2.0);
    run->capacity = (size_t)burst;
    orbit->run_waited = 0;
}

static bool is_in_run(const TableOrbit *orbit)
{
    return orbit->run.run.data && orbit->run.run.found < orbit->run.run.capacity;
}

static void finish_run(ReturnTable *table, TableOrbit *orbit)
{
    const MotionRun *run = &orbit->run.run;
    const PendulumCheckpoint *now = motion_now(run->data);
    if (orbit->run.count > 0) {
        const Tangent *tangent = &orbit->run.tangents[0];
        orbit->tangent = return_map_project(&table->chart, &now->state, tangent->direction);
        orbit->log_growth = orbit->run_growth + tangent->log_growth;
    }
    orbit->time = orbit->run_time + now->time;
    orbit->drift += fmax(fabs(now->energy_error) - orbit->run_drift, 0);
    orbit->run_drift = fmax(orbit->run_drift, fabs(now->energy_error));

    bool is_hit = false;
    for (size_t i = 0; i < run->found; i++) {
        Place place;
        if (i > 0)
            find_step(table, orbit->at, (float)orbit->tolerance, recurs(orbit), &place);
        orbit->at = place_of(table, &orbit->found[i]);
        orbit->crossings++;
        is_hit = note_crossing(orbit);
    }
    sample(orbit, is_hit);
}

static void review_run(ReturnTable *table, TableOrbit *orbit, size_t found_before)
{
    const MotionRun *run = &orbit->run.run;
    orbit->work +=
        table_count_work(table, run, ROUND_STEPS, run->found - found_before, orbit->run.count > 0);
    orbit->run_waited = run->found > found_before ? 0 : orbit->run_waited + ROUND_STEPS;

    if (run->outcome == PENDULUM_FOUND_ALL) {
        finish_run(table, orbit);
    } else if (run->outcome != PENDULUM_TOOK_STEPS || orbit->run_waited > RETURN_MAX_STEPS) {
        table_orbit_suspend(orbit);
        orbit->lost = true;
    }
}

static void integrate(ReturnTable *table, TableOrbit *const *orbits, int count)
{
    MotionRun plain[TABLE_MOST_ORBITS];
    TangentRun carrying[TABLE_MOST_ORBITS];
    size_t plain_count = 0, carrying_count = 0;
    for (int i = 0; i < count; i++) {
        TangentRun *run = &orbits[i]->run;
        run->run.crossings = orbits[i]->found;
        run->run.steps = ROUND_STEPS;
        if (run->count > 0)
            carrying[carrying_count++] = *run;
        else
            plain[plain_count++] = run->run;
    }
    motion_advance(plain, plain_count);
    tangent_advance(carrying, carrying_count);

    for (int i = count; i-- > 0;) {
        TangentRun *run = &orbits[i]->run;
        size_t found_before = run->run.found;
        if (run->count > 0)
            *run = carrying[--carrying_count];
        else
            run->run = plain[--plain_count];
        review_run(table, orbits[i], found_before);
    }
}

/* A round is short beside the orbit's past, so that its caller can stop it in time. */
static Walker begin_walk(const ReturnTable *table, TableOrbit *orbit)
{
    if (has_tangent(orbit)) {
        double length = offset_length(orbit->tangent);
        orbit->tangent = (Offset){orbit->tangent.x / length, orbit->tangent.y / length};
        orbit->log_growth += log(length);
    }
    int level = orbit->mirror ? table->jump_levels : 0;
    while (level < table->jump_levels &&
           !(box_holds(&table->jumps[level].box, orbit->watched.low) &&
             box_holds(&table->jumps[level].box, orbit->watched.high)))
        level++;
    return (Walker){orbit, orbit->crossings,
                    (int)fmin(2 + (double)orbit->crossings / 10, ROUND_LOOKUPS),
                    (float)orbit->tolerance, level};
}

void return_table_advance(ReturnTable *table, TableOrbit *const *orbits, int count)
{
    assert(count <= TABLE_MOST_ORBITS);
    Walker walkers[TABLE_MOST_ORBITS];
    int walking = 0;
    for (int i = 0; i < count; i++) {
        orbits[i]->work = orbits[i]->hit_count = orbits[i]->sample_count = 0;
        if (!orbits[i]->lost && !is_in_run(orbits[i]))
            walkers[walking++] = begin_walk(table, orbits[i]);
    }
    walk_for_vectors(table, walkers, walking);
    for (int i = 0; i < walking; i++) {
        TableOrbit *orbit = walkers[i].orbit;
        if (orbit->crossings != walkers[i].first_crossing)
            table_orbit_suspend(orbit);
        if (walkers[i].lookups > 0)
            plan_run(table, orbit);
    }

    TableOrbit *integrated[TABLE_MOST_ORBITS];
    int integrating = 0;
    for (int i = 0; i < count; i++) {
        if (is_in_run(orbits[i]))
            integrated[integrating++] = orbits[i];
    }
    integrate(table, integrated, integrating);
}
