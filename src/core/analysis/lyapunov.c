/* One tangent vector grows along the flow. Regular motion stretches it in proportion to the time
 * and chaos exponentially, so the verdict compares its growth with the time. Both are measured by
 * the motion's own rate, which keeps the verdict free of units. */
#include "core/analysis/lyapunov-private.h"
#include "core/methods/tangent.h"
#include "core/model/error.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_RUNNING = LYAPUNOV_SET_SIZE, /* starts under way at once */
    STEPS_AT_ONCE = 256,
    /* The entries of a record span a factor of 1000 in time, so this many span a factor of 4. */
    QUARTER_ENTRIES = 13,
    /* Of a map's samples, one in so many runs to the end, for the sea's exponent. */
    FULL_RUN_EVERY = 4,
};

static const double RECORD_SPAN = 1000;
static const double SAMPLE_TOLERANCE = 1e-8, ROUGH_TOLERANCE = 1e-7;

/* Ages are times multiplied by the motion's rate. */
static const double DEFAULT_AGE = 6000, ROUGH_AGE = 600, MIN_REGULAR_AGE = 200, SETTLED_AGE = 1500;
/* Growths are logarithms. */
static const double CHAOTIC_GROWTH = 20, MILD_SHEAR = 2.5, LINEAR_SLACK = 1;

typedef struct {
    PendulumState start;
    double rate;
    double end_time;
    bool may_stop_early;
    LyapunovRecord record;
} Measurement;

struct LyapunovSet {
    Model model;
    double tolerance;
    size_t count;
    Measurement *measurements;
    LyapunovResult *results;

    size_t begun, running;
    TangentRun runs[MAX_RUNNING];
    size_t index_of_run[MAX_RUNNING];
};

double lyapunov_default_time(const Model *model, double energy)
{
    return DEFAULT_AGE / verdict_rate(model, energy);
}

static bool check_input(const Model *model, const PendulumState *starts, size_t count, double time,
                        PendulumError *error)
{
    if (!model_check(model, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!model_check_state(model, &starts[i], error))
            return false;
    }
    return (time >= 0 && isfinite(time)) ||
           set_error(error, "the time is %g, but must be finite and greater than 0", time);
}

LyapunovSet *lyapunov_set_new(const Model *model, const PendulumState *starts, size_t count,
                              const LyapunovSettings *settings, PendulumError *error)
{
    LyapunovSettings chosen = settings ? *settings : (LyapunovSettings){0};
    if (!check_input(model, starts, count, chosen.time, error))
        return NULL;
    LyapunovSet *set = calloc(1, sizeof *set);
    if (!set || !(set->measurements = calloc(count + 1, sizeof *set->measurements)) ||
        !(set->results = calloc(count + 1, sizeof *set->results))) {
        lyapunov_set_free(set);
        set_error(error, "out of memory");
        return NULL;
    }

    set->model = *model;
    set->tolerance = chosen.rough ? ROUGH_TOLERANCE : 0;
    set->count = count;
    for (size_t i = 0; i < count; i++) {
        double rate = verdict_rate(model, model_energy(model, &starts[i]));
        double age = chosen.rough ? ROUGH_AGE : DEFAULT_AGE;
        set->measurements[i] = (Measurement){
            .start = starts[i], .rate = rate, .end_time = chosen.time ? chosen.time : age / rate};
    }
    return set;
}

void lyapunov_set_make_samples(LyapunovSet *set, size_t first)
{
    assert(set->begun == 0);
    set->tolerance = SAMPLE_TOLERANCE;
    for (size_t i = 0; i < set->count; i++)
        set->measurements[i].may_stop_early = (first + i) % FULL_RUN_EVERY != 0;
}

void lyapunov_set_free(LyapunovSet *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < set->running; i++)
        motion_free(set->runs[i].run.data);
    free(set->measurements);
    free(set->results);
    free(set);
}

static double next_entry_time(const Measurement *measurement)
{
    double left = (double)(LYAPUNOV_RECORD_SIZE - 1 - measurement->record.count);
    return measurement->end_time / pow(RECORD_SPAN, left / (LYAPUNOV_RECORD_SIZE - 1));
}

/* ln of the tangent's length, with rates measured by the motion's own. */
static double growth_of(const Tangent *tangent, double rate)
{
    const PendulumState *v = &tangent->direction;
    return tangent->log_growth +
           log(hypot(hypot(v->theta1, v->theta2), hypot(v->omega1, v->omega2) / rate));
}

/* A vector's length flickers along the motion, so growth is judged by its peaks. */
static double peak_growth(const LyapunovRecord *record, size_t entries)
{
    double peak = 0;
    for (size_t i = 0; i < entries; i++)
        peak = fmax(peak, record->exponents[i] * record->times[i]);
    return peak;
}

static Verdict judge(const Model *model, const Measurement *measurement)
{
    /* L1 + L2 is conserved as well as the energy, which leaves no room for chaos. */
    if (model->gravity == 0)
        return VERDICT_REGULAR;

    const LyapunovRecord *record = &measurement->record;
    double age = record->times[record->count - 1] * measurement->rate;
    double growth = peak_growth(record, record->count);
    if (growth > CHAOTIC_GROWTH + log(fmax(1, age / DEFAULT_AGE)))
        return VERDICT_CHAOTIC;
    if (age >= MIN_REGULAR_AGE && growth <= log(age) + MILD_SHEAR)
        return VERDICT_REGULAR;

    /* Strong shear takes longer to distinguish from weak chaos. */
    if (age < DEFAULT_AGE / 2 || record->count <= QUARTER_ENTRIES)
        return VERDICT_UNDECIDED;
    double lately = growth - peak_growth(record, record->count - QUARTER_ENTRIES);
    return lately <= log(4) + LINEAR_SLACK ? VERDICT_REGULAR : VERDICT_UNDECIDED;
}

/* A chaotic motion can cling to an island for a while, so order is believed later than chaos. */
static bool is_settled(const Measurement *measurement, const LyapunovResult *result)
{
    return result->verdict == VERDICT_CHAOTIC ||
           (result->verdict == VERDICT_REGULAR && result->time * measurement->rate >= SETTLED_AGE);
}

static void observe(LyapunovSet *set, size_t index, const TangentRun *run)
{
    Measurement *measurement = &set->measurements[index];
    LyapunovResult *result = &set->results[index];
    if (run->run.outcome == PENDULUM_DIVERGED) {
        result->finished = true;
        return;
    }

    bool on_entry = run->run.outcome == PENDULUM_REACHED_TIME;
    result->time = on_entry ? run->run.until : motion_now(run->run.data)->time;
    /* The largest exponent of a frictionless motion is never negative. */
    double growth = growth_of(&run->tangents[0], measurement->rate);
    result->exponent = growth > 0 && result->time > 0 ? growth / result->time : 0;
    if (!on_entry)
        return;

    LyapunovRecord *record = &measurement->record;
    record->times[record->count] = result->time;
    record->exponents[record->count++] = result->exponent;
    result->verdict = judge(&set->model, measurement);
    result->stopped_early = measurement->may_stop_early && record->count < LYAPUNOV_RECORD_SIZE &&
                            is_settled(measurement, result);
    result->finished = result->stopped_early || record->count == LYAPUNOV_RECORD_SIZE;
}

static void begin_run(LyapunovSet *set, size_t index)
{
    const Measurement *measurement = &set->measurements[index];
    PendulumIntegrator integrator = {.tolerance = set->tolerance};
    Motion *motion = motion_new(&set->model, &integrator, &measurement->start, NULL);
    if (!motion || motion_energy(motion) == 0) {
        set->results[index] = (LyapunovResult){
            .verdict = motion ? VERDICT_REGULAR : VERDICT_UNDECIDED, .finished = true};
        motion_free(motion);
        return;
    }

    /* Of length 1, and along no symmetry of the pendulum. */
    PendulumState vector = {2.0 / 9, -4.0 / 9, 5.0 / 9 * measurement->rate,
                            6.0 / 9 * measurement->rate};
    set->index_of_run[set->running] = index;
    set->runs[set->running++] = tangent_run_default(motion, &vector, 1);
}

static void advance_runs(LyapunovSet *set)
{
    while (set->running < MAX_RUNNING && set->begun < set->count)
        begin_run(set, set->begun++);
    for (size_t i = 0; i < set->running; i++) {
        MotionRun *run = &set->runs[i].run;
        run->until = next_entry_time(&set->measurements[set->index_of_run[i]]);
        run->steps = STEPS_AT_ONCE;
        run->patience = INFINITY;
    }
    tangent_advance(set->runs, set->running);

    for (size_t i = set->running; i-- > 0;) {
        observe(set, set->index_of_run[i], &set->runs[i]);
        if (set->results[set->index_of_run[i]].finished) {
            motion_free(set->runs[i].run.data);
            set->running--;
            set->runs[i] = set->runs[set->running];
            set->index_of_run[i] = set->index_of_run[set->running];
        }
    }
}

bool lyapunov_set_work(LyapunovSet *set)
{
    /* A lone start costs nearly as much as a vector full of them. */
    for (size_t done = 0; done < MAX_RUNNING; done += set->running + KERNEL_MAX_LANES / 2)
        advance_runs(set);
    return set->running > 0 || set->begun < set->count;
}

double lyapunov_set_progress(const LyapunovSet *set)
{
    double done = 0;
    for (size_t i = 0; i < set->begun; i++) {
        const LyapunovResult *result = &set->results[i];
        done += result->finished ? 1 : result->time / set->measurements[i].end_time;
    }
    return set->count > 0 ? done / (double)set->count : 1;
}

size_t lyapunov_set_count(const LyapunovSet *set)
{
    return set->count;
}

const LyapunovResult *lyapunov_set_results(const LyapunovSet *set)
{
    return set->results;
}

const LyapunovRecord *lyapunov_set_record(const LyapunovSet *set, size_t index)
{
    return &set->measurements[index].record;
}
