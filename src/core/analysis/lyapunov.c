/* One tangent vector grows along the flow. Regular motion stretches it in proportion to the time
 * and chaos exponentially, so the verdict compares its growth with the time. Both are measured by
 * the motion's own rate, which keeps the verdict free of units. */
#include "core/analysis/lyapunov-private.h"
#include "core/methods/tangent.h"
#include "core/model/error.h"

#include <math.h>
#include <stdlib.h>

enum {
    WINDOW = LYAPUNOV_BATCH_SIZE, /* starts under way at once */
    STEPS_AT_ONCE = 256,
    /* The entries of a record span a factor of 1000 in time, so this many span a factor of 4. */
    QUARTER_ENTRIES = 13,
    /* In a census, one sample in so many runs to the end, for the sea's exponent. */
    CENSUS_FULL_EVERY = 4,
};

static const double RECORD_SPAN = 1000;
static const double CENSUS_TOLERANCE = 1e-8, ROUGH_TOLERANCE = 1e-7;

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
} Subject;

struct LyapunovBatch {
    Model model;
    double tolerance;
    size_t count;
    Subject *subjects;
    LyapunovResult *results;

    size_t begun, running;
    TangentRun runs[WINDOW];
    size_t subject_of[WINDOW];
};

const char *lyapunov_verdict_name(LyapunovVerdict verdict)
{
    if (verdict == LYAPUNOV_UNDECIDED)
        return "undecided";
    return verdict == LYAPUNOV_REGULAR ? "regular" : "chaotic";
}

/* Of the slowest motion, that of the stretched pendulum: √(1 + E/6) for the default model. */
static double motion_rate(const Model *model, double energy)
{
    double inertia = model_stretched_inertia(model);
    double rate = sqrt(2 * model->gravity / model_reach(model) + 5 * energy / (6 * inertia));
    return rate > 0 ? rate : 1;
}

double lyapunov_default_time(const Model *model, double energy)
{
    return DEFAULT_AGE / motion_rate(model, energy);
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

LyapunovBatch *lyapunov_batch_new(const Model *model, const PendulumState *starts, size_t count,
                                  const LyapunovSettings *settings, PendulumError *error)
{
    LyapunovSettings chosen = settings ? *settings : (LyapunovSettings){0};
    if (!check_input(model, starts, count, chosen.time, error))
        return NULL;
    LyapunovBatch *batch = calloc(1, sizeof *batch);
    if (!batch || !(batch->subjects = calloc(count + 1, sizeof *batch->subjects)) ||
        !(batch->results = calloc(count + 1, sizeof *batch->results))) {
        lyapunov_batch_free(batch);
        set_error(error, "out of memory");
        return NULL;
    }

    batch->model = *model;
    batch->tolerance = chosen.rough ? ROUGH_TOLERANCE : 0;
    batch->count = count;
    for (size_t i = 0; i < count; i++) {
        double rate = motion_rate(model, model_energy(model, &starts[i]));
        double age = chosen.rough ? ROUGH_AGE : DEFAULT_AGE;
        batch->subjects[i] = (Subject){
            .start = starts[i], .rate = rate, .end_time = chosen.time ? chosen.time : age / rate};
    }
    return batch;
}

void lyapunov_batch_make_census(LyapunovBatch *batch, size_t first)
{
    batch->tolerance = CENSUS_TOLERANCE;
    for (size_t i = 0; i < batch->count; i++)
        batch->subjects[i].may_stop_early = (first + i) % CENSUS_FULL_EVERY != 0;
}

void lyapunov_batch_free(LyapunovBatch *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->running; i++)
        motion_free(batch->runs[i].run.data);
    free(batch->subjects);
    free(batch->results);
    free(batch);
}

static double next_entry_time(const Subject *subject)
{
    double left = (double)(LYAPUNOV_RECORD_SIZE - 1 - subject->record.count);
    return subject->end_time / pow(RECORD_SPAN, left / (LYAPUNOV_RECORD_SIZE - 1));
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

static LyapunovVerdict judge(const Model *model, const Subject *subject)
{
    /* L1 + L2 is conserved as well as the energy, which leaves no room for chaos. */
    if (model->gravity == 0)
        return LYAPUNOV_REGULAR;

    const LyapunovRecord *record = &subject->record;
    double age = record->times[record->count - 1] * subject->rate;
    double growth = peak_growth(record, record->count);
    if (growth > CHAOTIC_GROWTH + log(fmax(1, age / DEFAULT_AGE)))
        return LYAPUNOV_CHAOTIC;
    if (age >= MIN_REGULAR_AGE && growth <= log(age) + MILD_SHEAR)
        return LYAPUNOV_REGULAR;

    /* Strong shear takes longer to distinguish from weak chaos. */
    if (age < DEFAULT_AGE / 2 || record->count <= QUARTER_ENTRIES)
        return LYAPUNOV_UNDECIDED;
    double lately = growth - peak_growth(record, record->count - QUARTER_ENTRIES);
    return lately <= log(4) + LINEAR_SLACK ? LYAPUNOV_REGULAR : LYAPUNOV_UNDECIDED;
}

/* A chaotic motion can cling to an island for a while, so order is believed later than chaos. */
static bool is_settled(const Subject *subject, const LyapunovResult *result)
{
    return result->verdict == LYAPUNOV_CHAOTIC ||
           (result->verdict == LYAPUNOV_REGULAR && result->time * subject->rate >= SETTLED_AGE);
}

static void take_note(LyapunovBatch *batch, size_t index, const TangentRun *run)
{
    Subject *subject = &batch->subjects[index];
    LyapunovResult *result = &batch->results[index];
    if (run->run.outcome == PENDULUM_DIVERGED) {
        result->finished = true;
        return;
    }

    bool on_entry = run->run.outcome == PENDULUM_REACHED_TIME;
    result->time = on_entry ? run->run.until : motion_now(run->run.data)->time;
    /* The largest exponent of a frictionless motion is never negative. */
    double growth = growth_of(&run->tangents[0], subject->rate);
    result->exponent = growth > 0 && result->time > 0 ? growth / result->time : 0;
    if (!on_entry)
        return;

    LyapunovRecord *record = &subject->record;
    record->times[record->count] = result->time;
    record->exponents[record->count++] = result->exponent;
    result->verdict = judge(&batch->model, subject);
    result->cut_short = subject->may_stop_early && record->count < LYAPUNOV_RECORD_SIZE &&
                        is_settled(subject, result);
    result->finished = result->cut_short || record->count == LYAPUNOV_RECORD_SIZE;
}

static void begin_subject(LyapunovBatch *batch, size_t index)
{
    const Subject *subject = &batch->subjects[index];
    PendulumIntegrator integrator = {.tolerance = batch->tolerance};
    Motion *motion = motion_new(&batch->model, &integrator, &subject->start, NULL);
    if (!motion || motion_energy(motion) == 0) {
        batch->results[index] = (LyapunovResult){
            .verdict = motion ? LYAPUNOV_REGULAR : LYAPUNOV_UNDECIDED, .finished = true};
        motion_free(motion);
        return;
    }

    /* Of length 1, and along no symmetry of the pendulum. */
    PendulumState vector = {2.0 / 9, -4.0 / 9, 5.0 / 9 * subject->rate, 6.0 / 9 * subject->rate};
    batch->subject_of[batch->running] = index;
    batch->runs[batch->running++] = tangent_run_default(motion, &vector, 1);
}

static void advance_window(LyapunovBatch *batch)
{
    while (batch->running < WINDOW && batch->begun < batch->count)
        begin_subject(batch, batch->begun++);
    for (size_t i = 0; i < batch->running; i++) {
        MotionRun *run = &batch->runs[i].run;
        run->until = next_entry_time(&batch->subjects[batch->subject_of[i]]);
        run->steps = STEPS_AT_ONCE;
        run->patience = INFINITY;
    }
    tangent_advance(batch->runs, batch->running);

    for (size_t i = batch->running; i-- > 0;) {
        take_note(batch, batch->subject_of[i], &batch->runs[i]);
        if (batch->results[batch->subject_of[i]].finished) {
            motion_free(batch->runs[i].run.data);
            batch->running--;
            batch->runs[i] = batch->runs[batch->running];
            batch->subject_of[i] = batch->subject_of[batch->running];
        }
    }
}

bool lyapunov_batch_work(LyapunovBatch *batch)
{
    /* A lone start costs nearly as much as a vector full of them. */
    for (size_t done = 0; done < WINDOW; done += batch->running + KERNEL_MAX_LANES / 2)
        advance_window(batch);
    return batch->running > 0 || batch->begun < batch->count;
}

double lyapunov_batch_progress(const LyapunovBatch *batch)
{
    double done = 0;
    for (size_t i = 0; i < batch->begun; i++) {
        const LyapunovResult *result = &batch->results[i];
        done += result->finished ? 1 : result->time / batch->subjects[i].end_time;
    }
    return batch->count > 0 ? done / (double)batch->count : 1;
}

size_t lyapunov_batch_count(const LyapunovBatch *batch)
{
    return batch->count;
}

const LyapunovResult *lyapunov_batch_results(const LyapunovBatch *batch)
{
    return batch->results;
}

const LyapunovRecord *lyapunov_batch_record(const LyapunovBatch *batch, size_t index)
{
    return &batch->subjects[index].record;
}
