/* Every point of a curve is the image of a seed that lies very near the orbit, on the eigenvector,
 * so no error builds up along the curve. The stable manifold is the mirror image of the mirrored
 * orbit's unstable manifold, which spares running time backwards. */
#include "core/analysis/manifold.h"
#include "core/analysis/manifold-curve.h"
#include "core/analysis/return-map.h"
#include "core/methods/motion.h"
#include "core/model/error.h"

#include <float.h>
#include <stdlib.h>

enum {
    CURVES_PER_POINT = 4,
    PROBES = 4 * KERNEL_MAX_LANES,
    STEPS_AT_ONCE = 1024,
    MAX_CROSSINGS = 4096, /* from a seed to its point */
};

static const double DEFAULT_LENGTH = 24, TOLERANCE = 1e-4;
/* The eigenvector is off the manifold by the square of this. */
static const double SEED_DISTANCE = 1e-5;
/* Orbits whose points are closer than this belong to a fine chain. */
static const double FINE_SPACING = 0.02;
static const double FINEST_PLACE = 1e-9;

typedef struct {
    ManifoldKind kind;
    PendulumPoint origin;
    Offset direction;
    CurveRefiner refiner;
} Curve;

/* A seed on its way to a curve. */
typedef struct {
    Curve *curve;
    double place;
} Probe;

struct Manifolds {
    Chart chart;
    int period;
    double multiplier; /* the eigenvalue outside the unit circle */
    double length, seed_distance;

    Probe probes[PROBES];
    MotionRun runs[PROBES];
    size_t probe_count;
    size_t next_curve;

    size_t curve_count;
    Curve curves[];
};

/* From a point of the orbit to the nearest other, at most 1. */
static double spacing_of(const Chart *chart, const Orbit *orbit)
{
    double least = 1;
    for (int k = 1; k < orbit->period; k++)
        least = fmin(least, chart_distance(chart, orbit->points[0], orbit->points[k]));
    return least;
}

/* Each eigenvector is carried round the orbit the way in which it grows, which is stable. */
static void find_directions(Manifolds *manifolds, const Passage *passages)
{
    int period = manifolds->period;
    Matrix monodromy = MATRIX_IDENTITY;
    for (int k = 0; k < period; k++)
        monodromy = matrix_product(passages[k].jacobian, monodromy);
    Offset unstable = matrix_eigenvector(monodromy, manifolds->multiplier);
    Offset stable = matrix_eigenvector(monodromy, 1 / manifolds->multiplier);
    for (int k = 0; k < period; k++) {
        int back = period - 1 - k;
        stable = offset_direction(matrix_apply(matrix_inverse(passages[back].jacobian), stable));
        for (int side = 0; side < 2; side++) {
            double sign = side ? -1 : 1;
            manifolds->curves[CURVES_PER_POINT * k + side].direction =
                (Offset){sign * unstable.x, sign * unstable.y};
            manifolds->curves[CURVES_PER_POINT * back + 2 + side].direction =
                (Offset){sign * stable.x, sign * stable.y};
        }
        unstable = offset_direction(matrix_apply(passages[k].jacobian, unstable));
    }
}

/* The saddles of a fine chain get curves and tolerances to the scale of its islands. */
static void begin_curves(Manifolds *manifolds, const Orbit *orbit, double length)
{
    double scale = fmin(1, spacing_of(&manifolds->chart, orbit) / FINE_SPACING);
    double tolerance = TOLERANCE * scale;
    manifolds->length =
        length > 0
            ? length
            : fmin(DEFAULT_LENGTH, scale < 1 ? 4 * orbit->period * scale * FINE_SPACING : INFINITY);
    manifolds->seed_distance = SEED_DISTANCE * scale;
    double nearest_seed = manifolds->seed_distance / fabs(manifolds->multiplier);

    for (size_t i = 0; i < manifolds->curve_count; i++) {
        Curve *curve = &manifolds->curves[i];
        curve->kind = i % CURVES_PER_POINT >= 2 ? MANIFOLD_STABLE : MANIFOLD_UNSTABLE;
        curve->origin = orbit->points[i / CURVES_PER_POINT];
        curve->refiner = (CurveRefiner){
            .chart = &manifolds->chart,
            .tolerance = tolerance,
            .max_length = manifolds->length / (2 * orbit->period),
            .resolution = fmax(FINEST_PLACE, DBL_EPSILON / nearest_seed),
        };
        PendulumPoint seed = chart_move(&manifolds->chart, curve->origin, curve->direction,
                                        manifolds->seed_distance);
        curve_refiner_begin(&curve->refiner, curve->origin,
                            (CurveNode){log(manifolds->seed_distance), seed, LINK_SMOOTH});
    }
}

static bool check_orbit(const Chart *chart, const Orbit *orbit, Passage *passages,
                        PendulumError *error)
{
    if (orbit->period > MANIFOLD_MAX_PERIOD)
        return set_error(error, "the period is %d, but manifolds are computed only up to period %d",
                         orbit->period, MANIFOLD_MAX_PERIOD);
    if (!(fabs(orbit->trace) > 2))
        return set_error(error, "the trace is %g, but only an orbit with |trace| > 2 has manifolds",
                         orbit->trace);
    return return_map(chart, orbit->points, (size_t)orbit->period, passages) ||
           set_error(error, "the orbit's points do not return to the section");
}

Manifolds *manifolds_new(const Model *model, const Orbit *orbit, double length,
                         PendulumError *error)
{
    Chart chart;
    Passage passages[MANIFOLD_MAX_PERIOD] = {0};
    if (!chart_init(&chart, model, orbit->energy, error) ||
        !check_orbit(&chart, orbit, passages, error))
        return NULL;
    size_t count = (size_t)orbit->period * CURVES_PER_POINT;
    Manifolds *manifolds = calloc(1, sizeof *manifolds + count * sizeof(Curve));
    if (!manifolds) {
        set_error(error, "out of memory");
        return NULL;
    }

    manifolds->chart = chart;
    manifolds->period = orbit->period;
    manifolds->multiplier = orbit_multiplier(orbit).real;
    manifolds->curve_count = count;
    find_directions(manifolds, passages);
    begin_curves(manifolds, orbit, length);
    return manifolds;
}

void manifolds_free(Manifolds *manifolds)
{
    if (!manifolds)
        return;
    for (size_t i = 0; i < manifolds->probe_count; i++)
        motion_free(manifolds->runs[i].data);
    for (size_t i = 0; i < manifolds->curve_count; i++)
        free(manifolds->curves[i].refiner.points);
    free(manifolds);
}

static PendulumPoint mirror_if_stable(const Curve *curve, PendulumPoint point)
{
    if (curve->kind == MANIFOLD_STABLE)
        point.angle = pendulum_wrap_angle(-point.angle);
    return point;
}

static void launch_probe(Manifolds *manifolds, Curve *curve, double place)
{
    double stretch = log(fabs(manifolds->multiplier));
    double periods = fmax(1, ceil((place - log(manifolds->seed_distance)) / stretch));
    if (periods * manifolds->period > MAX_CROSSINGS) {
        curve->refiner.finished = true;
        return;
    }

    /* A negative multiplier swaps the orbit's two sides in each period. */
    double side = manifolds->multiplier < 0 && fmod(periods, 2) != 0 ? -1 : 1;
    PendulumPoint seed = chart_move(&manifolds->chart, curve->origin, curve->direction,
                                    side * exp(place - periods * stretch));
    Motion *motion =
        motion_new_on_section(&manifolds->chart.model, &(PendulumIntegrator){0},
                              manifolds->chart.region.energy, mirror_if_stable(curve, seed), NULL);
    if (!motion) {
        curve_refiner_supply(&curve->refiner, place, (PendulumPoint){NAN, NAN});
        return;
    }
    manifolds->probes[manifolds->probe_count] = (Probe){curve, place};
    MotionRun *run = &manifolds->runs[manifolds->probe_count++];
    *run = motion_run_default(motion);
    run->capacity = (size_t)periods * (size_t)manifolds->period;
}

/* Shares the probes among the curves that still grow. */
static void launch_round(Manifolds *manifolds)
{
    size_t growing = 0;
    for (size_t i = 0; i < manifolds->curve_count; i++) {
        curve_refiner_commit(&manifolds->curves[i].refiner);
        growing += !manifolds->curves[i].refiner.finished;
    }
    size_t share = growing > 0 && growing < PROBES ? PROBES / growing : 1;
    for (size_t i = 0; i < manifolds->curve_count && manifolds->probe_count + share <= PROBES;
         i++) {
        Curve *curve = &manifolds->curves[manifolds->next_curve];
        manifolds->next_curve = (manifolds->next_curve + 1) % manifolds->curve_count;
        double places[PROBES];
        size_t count = curve_refiner_request(&curve->refiner, places, share);
        for (size_t k = 0; k < count; k++)
            launch_probe(manifolds, curve, places[k]);
    }
}

static PendulumPoint arrival_point(const Manifolds *manifolds, const MotionRun *run)
{
    if (run->outcome != PENDULUM_FOUND_ALL)
        return (PendulumPoint){NAN, NAN};
    const PendulumState *state = &motion_now(run->data)->state;
    PendulumPair momenta = model_momenta(&manifolds->chart.model, state);
    if (manifolds->chart.model.section == PENDULUM_SECTION_THETA1)
        return (PendulumPoint){state->theta2, momenta.lower};
    return (PendulumPoint){state->theta1, momenta.upper};
}

static void advance_probes(Manifolds *manifolds)
{
    for (size_t i = 0; i < manifolds->probe_count; i++)
        manifolds->runs[i].steps = STEPS_AT_ONCE;
    motion_advance(manifolds->runs, manifolds->probe_count);

    for (size_t i = manifolds->probe_count; i-- > 0;) {
        MotionRun *run = &manifolds->runs[i];
        if (run->outcome == PENDULUM_TOOK_STEPS)
            continue;
        Probe *probe = &manifolds->probes[i];
        curve_refiner_supply(&probe->curve->refiner, probe->place,
                             mirror_if_stable(probe->curve, arrival_point(manifolds, run)));
        motion_free(run->data);
        manifolds->probe_count--;
        *run = manifolds->runs[manifolds->probe_count];
        *probe = manifolds->probes[manifolds->probe_count];
    }
}

bool manifolds_work(Manifolds *manifolds)
{
    if (manifolds->probe_count == 0)
        launch_round(manifolds);
    advance_probes(manifolds);
    for (size_t i = 0; i < manifolds->curve_count; i++) {
        if (!manifolds->curves[i].refiner.finished)
            return true;
    }
    return false;
}

double manifolds_progress(const Manifolds *manifolds)
{
    double sum = 0;
    for (size_t i = 0; i < manifolds->curve_count; i++)
        sum += curve_refiner_progress(&manifolds->curves[i].refiner);
    return sum / (double)manifolds->curve_count;
}

double manifolds_completeness(const Manifolds *manifolds)
{
    double sum = 0;
    for (size_t i = 0; i < manifolds->curve_count; i++) {
        const CurveRefiner *refiner = &manifolds->curves[i].refiner;
        sum += fmin(refiner->length / refiner->max_length, 1);
    }
    return sum / (double)manifolds->curve_count;
}

size_t manifolds_curve_count(const Manifolds *manifolds)
{
    return manifolds->curve_count;
}

ManifoldCurve manifolds_curve(const Manifolds *manifolds, size_t index)
{
    const Curve *curve = &manifolds->curves[index];
    return (ManifoldCurve){curve->kind, curve->refiner.points, curve->refiner.count};
}
