/* As probes do, each trajectory starts in a hole and runs while it finds empty cells. But all take
 * the same number of long steps at a time, which keeps the vector lanes full, and none carries a
 * tangent, which would triple its cost. A few that look chaotic are given one afterwards. */
#include "tasks/fill/sketch.h"

#include "core/analysis/chart.h"
#include "core/analysis/stretching.h"
#include "core/analysis/verdict.h"

enum {
    RUNNERS = 16,
    ROUND_STEPS = 128,
    ROUND_CROSSINGS = 64, /* that there is room for */
    MOST_ROUNDS = 200,
    MOST_IDLE_ROUNDS = 8,
    GRID = 116,
    LEG = 44, /* crossings, after which a trajectory is asked whether it still finds empty cells */

    SAMPLES = 36,     /* crossings among which the closest two are sought */
    SEPARATION = 8,   /* and for which those are then compared */
    TRIALS = 8,       /* trajectories that get a tangent */
    TRIAL_STEPS = 96, /* between two looks at it */
    TRIAL_ROUNDS = 18,
    SEA_GRID = 32,
};

static const double LEAST_SHARE = 0.2; /* of the map's width and height */
static const double TOLERANCE = 2e-6, TRIAL_TOLERANCE = 1e-7;
static const double MOST_ENERGY_ERROR = 0.01; /* beyond which points would leave the region */
static const double MIN_HOLE = 2.2;           /* cells */
static const double MIN_YIELD = 0.4;          /* the share of a leg's points that must be new */
static const double CHAOTIC_SEPARATION = 0.15, CHAOTIC_FACTOR = 5;

typedef struct {
    Motion *motion;
    GArray *points; /* PendulumPoint, in view or not */
    guint shown;
    guint leg_shown, leg_news, leg_start;
    guint idle_rounds; /* since its last crossing */
    gboolean is_chaotic;
} Path;

typedef struct {
    MapPart part;
    Chart chart;
    Coverage *coverage;
    gboolean has_holes;
    GPtrArray *paths;
    GQueue resting; /* Path that could go on */
    Path *runners[RUNNERS];
    guint running;
    size_t shown;
} Sketch;

gboolean sketch_suits(const MapPart *part)
{
    MapPart trimmed = map_part_trim(part);
    return !map_part_is_empty(&trimmed) && map_part_zoom(&trimmed) * LEAST_SHARE < 1;
}

static void free_path(gpointer data)
{
    Path *path = data;
    motion_free(path->motion);
    g_array_unref(path->points);
    g_free(path);
}

static PendulumPoint point_of(const Path *path, guint index)
{
    return g_array_index(path->points, PendulumPoint, index);
}

static void add_point(Sketch *sketch, Path *path, PendulumPoint point)
{
    g_array_append_val(path->points, point);
    if (!map_part_shows(&sketch->part, point))
        return;
    sketch->shown++;
    path->shown++;
    path->leg_shown++;
    path->leg_news += coverage_add(sketch->coverage, point);
}

/* When no hole is left, the earlier ones make up the points. */
static Path *next_runner(Sketch *sketch)
{
    Hole hole;
    while ((sketch->has_holes =
                sketch->has_holes && coverage_next_hole(sketch->coverage, MIN_HOLE, NULL, &hole))) {
        Motion *motion = motion_new_on_section(&sketch->part.model,
                                               &(PendulumIntegrator){.tolerance = TOLERANCE},
                                               sketch->part.energy, hole.middle, NULL);
        if (!motion)
            continue;
        Path *path = g_new(Path, 1);
        *path = (Path){motion, g_array_sized_new(FALSE, FALSE, sizeof(PendulumPoint), 4 * LEG)};
        g_ptr_array_add(sketch->paths, path);
        add_point(sketch, path, hole.middle);
        return path;
    }
    return g_queue_pop_head(&sketch->resting);
}

/* Returns whether the path runs on. */
static gboolean take_crossings(Sketch *sketch, Path *path, const MotionRun *run)
{
    for (size_t i = 0; i < run->found; i++) {
        if (!(fabs(run->crossings[i].energy_error) < MOST_ENERGY_ERROR))
            return FALSE;
        add_point(sketch, path,
                  (PendulumPoint){run->crossings[i].angle, run->crossings[i].momentum});
    }
    path->idle_rounds = run->found > 0 ? 0 : path->idle_rounds + 1;
    if (path->points->len < path->leg_start + LEG)
        return path->idle_rounds < MOST_IDLE_ROUNDS;
    gboolean yields = path->leg_news > MIN_YIELD * path->leg_shown;
    if (!yields && path->leg_shown > 0)
        g_queue_push_tail(&sketch->resting, path);
    path->leg_start = path->points->len;
    path->leg_shown = path->leg_news = 0;
    return yields;
}

/* Returns whether any ran. */
static gboolean run_round(Sketch *sketch)
{
    while (sketch->running < RUNNERS && (sketch->runners[sketch->running] = next_runner(sketch)))
        sketch->running++;

    MotionRun runs[RUNNERS];
    PendulumCrossing found[RUNNERS][ROUND_CROSSINGS];
    guint count = sketch->running;
    for (guint i = 0; i < count; i++) {
        runs[i] = motion_run_default(sketch->runners[i]->motion);
        runs[i].crossings = found[i];
        runs[i].capacity = ROUND_CROSSINGS;
        runs[i].steps = ROUND_STEPS;
    }
    motion_advance(runs, count);

    sketch->running = 0;
    for (guint i = 0; i < count; i++) {
        if (take_crossings(sketch, sketch->runners[i], &runs[i]))
            sketch->runners[sketch->running++] = sketch->runners[i];
    }
    return count > 0;
}

static double squared_distance(const Sketch *sketch, const Path *path, guint i, guint j)
{
    PendulumPoint a = point_of(path, i), b = point_of(path, j);
    double angle = fabs(a.angle - b.angle);
    double x = MIN(angle, 2 * G_PI - angle) / sketch->chart.width;
    double y = (a.momentum - b.momentum) / sketch->chart.height;
    return x * x + y * y;
}

/* On a curve, two crossings that are close have successors that are close. */
static gboolean looks_chaotic(const Sketch *sketch, const Path *path)
{
    if (path->points->len < 2 * SEPARATION)
        return FALSE;
    double least = INFINITY, most = 0;
    guint first = 0, second = 0;
    for (guint i = 1; i < MIN(path->points->len - SEPARATION, SAMPLES); i++) {
        for (guint j = 0; j < i; j++) {
            double distance = squared_distance(sketch, path, i, j);
            if (distance < least) {
                least = distance;
                first = j;
                second = i;
            }
        }
    }
    for (guint i = 1; i <= SEPARATION; i++)
        most = fmax(most, squared_distance(sketch, path, first + i, second + i));
    return sqrt(most) > fmax(CHAOTIC_SEPARATION, CHAOTIC_FACTOR * sqrt(least));
}

/* Follows their starts again, each with a tangent, for as long as quick chaos takes to show. */
static void judge(const Sketch *sketch, Path *const *paths, guint count)
{
    const Model *model = &sketch->part.model;
    double energy = sketch->part.energy, rate = verdict_rate(model, energy);
    TangentRun runs[TRIALS];
    Growth growths[TRIALS];
    for (guint i = 0; i < count; i++) {
        Motion *motion = motion_new(model, &(PendulumIntegrator){.tolerance = TRIAL_TOLERANCE},
                                    motion_start(paths[i]->motion), NULL);
        if (!motion)
            g_error("out of memory");
        runs[i] = stretching_run(motion, rate);
        growths[i] = growth_new(model, energy);
    }
    guint proved = 0;
    for (int round = 0; round < TRIAL_ROUNDS && 2 * proved < count; round++) {
        for (guint i = 0; i < count; i++)
            runs[i].run.steps = TRIAL_STEPS;
        tangent_advance(runs, count);
        proved = 0;
        for (guint i = 0; i < count; i++) {
            const PendulumCheckpoint *now = motion_now(runs[i].run.data);
            if (runs[i].run.outcome == PENDULUM_TOOK_STEPS)
                growth_add(&growths[i], now->time * rate, stretching_log(&runs[i], rate),
                           fabs(now->energy_error));
            paths[i]->is_chaotic = growth_verdict(&growths[i], NULL) == VERDICT_CHAOTIC;
            proved += paths[i]->is_chaotic;
        }
    }
    for (guint i = 0; i < count; i++)
        motion_free(runs[i].run.data);
}

static int compare_lengths(gconstpointer a, gconstpointer b)
{
    return (int)(*(Path *const *)b)->points->len - (int)(*(Path *const *)a)->points->len;
}

static gboolean lies_in(const Path *path, const Coverage *sea)
{
    guint inside = 0;
    for (guint i = 0; i < path->points->len; i++)
        inside += coverage_has(sea, point_of(path, i));
    return 2 * inside > path->points->len;
}

/* The sea is made of those that prove chaotic, and of those that look so and mingle with them. */
static void find_sea(const Sketch *sketch)
{
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    for (guint i = 0; i < sketch->paths->len; i++) {
        if (looks_chaotic(sketch, sketch->paths->pdata[i]))
            g_ptr_array_add(suspects, sketch->paths->pdata[i]);
    }
    g_ptr_array_sort(suspects, compare_lengths);
    Path **paths = (Path **)suspects->pdata;
    judge(sketch, paths, MIN(suspects->len, TRIALS));

    MapPart whole = map_part_whole(&sketch->part.model, sketch->part.energy);
    g_autoptr(Coverage) sea = coverage_new(&whole, SEA_GRID);
    for (guint i = 0; i < suspects->len; i++) {
        for (guint j = 0; paths[i]->is_chaotic && j < paths[i]->points->len; j++)
            coverage_add(sea, point_of(paths[i], j));
    }
    for (guint i = 0; i < suspects->len; i++)
        paths[i]->is_chaotic = paths[i]->is_chaotic || lies_in(paths[i], sea);
}

BackdropLayer *sketch_draw(const MapPart *part)
{
    g_assert(sketch_suits(part));
    Sketch sketch = {map_part_trim(part), .has_holes = TRUE,
                     .paths = g_ptr_array_new_with_free_func(free_path)};
    chart_init(&sketch.chart, &part->model, part->energy, NULL);
    sketch.coverage = coverage_new(&sketch.part, GRID);
    size_t wanted = part->mirror ? SKETCH_POINTS / 2 : SKETCH_POINTS;
    for (int round = 0; round < MOST_ROUNDS && sketch.shown < wanted && run_round(&sketch); round++)
        continue;
    find_sea(&sketch);

    BackdropLayer *layer = map_part_new_layer(&sketch.part);
    for (guint i = 0; i < sketch.paths->len; i++) {
        const Path *path = sketch.paths->pdata[i];
        for (guint j = 0; j < path->points->len; j++) {
            if (map_part_shows(&sketch.part, point_of(path, j)))
                backdrop_layer_add(layer, point_of(path, j),
                                   path->is_chaotic ? VERDICT_CHAOTIC : VERDICT_UNDECIDED);
        }
    }
    g_queue_clear(&sketch.resting);
    g_ptr_array_unref(sketch.paths);
    coverage_free(sketch.coverage);
    return layer;
}
