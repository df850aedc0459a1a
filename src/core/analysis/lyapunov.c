/* One tangent vector grows along the flow of each start, and verdict.h judges its growth. Where
 * only a verdict or a rough exponent is wanted the tolerance is loose at first, and a start is run
 * again at a tighter one if the errors could have made its growth. */
#include "core/analysis/lyapunov.h"
#include "core/analysis/stretching.h"
#include "core/model/error.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_RUNNING = LYAPUNOV_SET_SIZE,
    STEPS_AT_ONCE = 64, /* between observations */
    RUNS_PER_SLICE = 256,
    /* Where one rod is far quicker than the other, a run to the full age takes millions. */
    MANY_STEPS = 60000,
};

/* From the loosest. The last is the integrator's default. */
typedef enum {
    ACCURACY_ROUGH,
    ACCURACY_LOOSE,
    ACCURACY_TIGHT,
    ACCURACY_FULL,
} Accuracy;

static const double TOLERANCES[] = {[ACCURACY_ROUGH] = 1e-7,
                                    [ACCURACY_LOOSE] = 1e-9,
                                    [ACCURACY_TIGHT] = 1e-13,
                                    [ACCURACY_FULL] = 0};

static const double RECORD_SPAN = 1000; /* from its first time to its last */
static const double ROUGH_AGE = VERDICT_FULL_AGE / 10;

typedef struct {
    PendulumState start;
    double energy, rate;
    double end_time;

    Accuracy accuracy;
    uint64_t steps;
    Growth growth;
    LyapunovRecord record;
    double progress; /* which a second run does not take back */
} Member;

struct LyapunovSet {
    Model model;
    LyapunovSettings settings;
    size_t count;
    Member *members;
    LyapunovResult *results;

    size_t begun, running;
    TangentRun runs[MAX_RUNNING];
    size_t index_of_run[MAX_RUNNING];
};

double lyapunov_default_time(const Model *model, double energy)
{
    return VERDICT_FULL_AGE / verdict_rate(model, energy);
}

static bool check_input(const Model *model, const PendulumState *starts, size_t count, double time,
                        PendulumError *error)
{
    if (!model_check_conservative(model, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!model_check_state(model, &starts[i], error))
            return false;
    }
    return (time >= 0 && isfinite(time)) ||
           set_error(error, "the time is %g, but must be finite and greater than 0", time);
}

static Member plan_member(const Model *model, const PendulumState *start,
                          const LyapunovSettings *settings)
{
    double energy = model_energy(model, start);
    double rate = verdict_rate(model, energy);
    double age = settings->rough ? ROUGH_AGE : VERDICT_FULL_AGE;
    bool for_verdict = settings->stop_when_decided || settings->for_share;
    Accuracy accuracy = for_verdict ? ACCURACY_LOOSE : ACCURACY_FULL;
    return (Member){
        .start = *start,
        .energy = energy,
        .rate = rate,
        .end_time = settings->time > 0 ? settings->time : age / rate,
        .accuracy = settings->rough ? ACCURACY_ROUGH : accuracy,
    };
}

LyapunovSet *lyapunov_set_new(const Model *model, const PendulumState *starts, size_t count,
                              const LyapunovSettings *settings, PendulumError *error)
{
    LyapunovSettings chosen = settings ? *settings : (LyapunovSettings){0};
    if (!check_input(model, starts, count, chosen.time, error))
        return NULL;
    LyapunovSet *set = calloc(1, sizeof *set);
    if (!set || !(set->members = calloc(count + 1, sizeof *set->members)) ||
        !(set->results = calloc(count + 1, sizeof *set->results))) {
        lyapunov_set_free(set);
        set_error(error, "out of memory");
        return NULL;
    }

    set->model = *model;
    set->settings = chosen;
    set->count = count;
    for (size_t i = 0; i < count; i++)
        set->members[i] = plan_member(model, &starts[i], &chosen);
    return set;
}

void lyapunov_set_free(LyapunovSet *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < set->running; i++)
        motion_free(set->runs[i].run.data);
    free(set->members);
    free(set->results);
    free(set);
}

/* Begins a start's run, or begins it again. One that cannot move is finished at once. */
static void begin_run(LyapunovSet *set, size_t index)
{
    assert(set->running < MAX_RUNNING);
    Member *member = &set->members[index];
    member->growth = growth_new(&set->model, member->energy);
    member->steps = 0;
    member->record.count = 0;

    LyapunovResult *result = &set->results[index];
    *result = (LyapunovResult){0};
    result->verdict = growth_verdict(&member->growth, &result->doubt);
    PendulumIntegrator integrator = {.tolerance = TOLERANCES[member->accuracy]};
    Motion *motion = motion_new(&set->model, &integrator, &member->start, NULL);
    if (!motion || member->energy == 0) {
        result->finished = true;
        motion_free(motion);
        return;
    }

    set->index_of_run[set->running] = index;
    set->runs[set->running++] = stretching_run(motion, member->rate);
}

static void end_run(LyapunovSet *set, size_t run)
{
    motion_free(set->runs[run].run.data);
    set->running--;
    set->runs[run] = set->runs[set->running];
    set->index_of_run[run] = set->index_of_run[set->running];
}

static double next_record_time(const Member *member)
{
    assert(member->record.count < LYAPUNOV_RECORD_SIZE);
    double left = (double)(LYAPUNOV_RECORD_SIZE - 1 - member->record.count);
    return member->end_time / pow(RECORD_SPAN, left / (LYAPUNOV_RECORD_SIZE - 1));
}

static double excess_exponent(const Growth *growth, const LyapunovResult *result)
{
    if (result->verdict == VERDICT_UNDECIDED && result->time > 0)
        return fmin(growth_excess(growth) / result->time, result->exponent);
    return result->verdict == VERDICT_CHAOTIC ? result->exponent : 0;
}

static void observe(const Model *model, const TangentRun *run, Member *member,
                    LyapunovResult *result)
{
    const PendulumCheckpoint *now = motion_now(run->run.data);
    bool is_recorded = run->run.outcome == PENDULUM_REACHED_TIME;
    double time = is_recorded ? run->run.until : now->time;
    double log_growth = stretching_log(run, member->rate);
    double drift = fabs(model_energy(model, &now->state) / member->energy - 1);
    growth_add(&member->growth, time * member->rate, log_growth, drift);

    result->time = time;
    result->verdict = growth_verdict(&member->growth, &result->doubt);
    /* The largest exponent of a frictionless motion is never negative. */
    result->exponent = log_growth > 0 && time > 0 ? log_growth / time : 0;
    result->excess_exponent = excess_exponent(&member->growth, result);
    member->steps += STEPS_AT_ONCE - run->run.steps;
    member->progress = fmax(member->progress, time / member->end_time);

    LyapunovRecord *record = &member->record;
    if (is_recorded) {
        record->times[record->count] = time;
        record->exponents[record->count++] = result->exponent;
    }
    result->finished = record->count == LYAPUNOV_RECORD_SIZE;
}

static bool may_stop_early(const LyapunovSet *set, size_t index)
{
    const Member *member = &set->members[index];
    Verdict verdict = set->results[index].verdict;
    if (verdict == VERDICT_UNDECIDED)
        return false;
    if (set->settings.for_share)
        return verdict == VERDICT_REGULAR || index % LYAPUNOV_FULL_RUN_EVERY != 0;
    return set->settings.stop_when_decided &&
           (growth_is_final(&member->growth) || member->steps >= MANY_STEPS);
}

static void collect_run(LyapunovSet *set, size_t run)
{
    size_t index = set->index_of_run[run];
    Member *member = &set->members[index];
    LyapunovResult *result = &set->results[index];
    if (set->runs[run].run.outcome == PENDULUM_DIVERGED)
        *result =
            (LyapunovResult){.time = result->time, .doubt = DOUBT_INACCURATE, .finished = true};
    else
        observe(&set->model, &set->runs[run], member, result);

    if (result->doubt == DOUBT_INACCURATE && member->accuracy < ACCURACY_FULL) {
        end_run(set, run);
        member->accuracy = member->accuracy < ACCURACY_TIGHT ? ACCURACY_TIGHT : ACCURACY_FULL;
        begin_run(set, index);
    } else if (result->finished || may_stop_early(set, index)) {
        result->stopped_early = !result->finished;
        result->finished = true;
        end_run(set, run);
    }
}

static void advance_runs(LyapunovSet *set)
{
    while (set->running < MAX_RUNNING && set->begun < set->count)
        begin_run(set, set->begun++);
    for (size_t i = 0; i < set->running; i++) {
        MotionRun *run = &set->runs[i].run;
        run->until = next_record_time(&set->members[set->index_of_run[i]]);
        run->steps = STEPS_AT_ONCE;
        run->patience = INFINITY;
    }
    tangent_advance(set->runs, set->running);

    /* Backwards, because a run that ends is replaced by the last. */
    for (size_t i = set->running; i-- > 0;)
        collect_run(set, i);
}

bool lyapunov_set_work(LyapunovSet *set)
{
    /* A lone start costs nearly as much as a vector full of them. */
    for (size_t done = 0; done < RUNS_PER_SLICE; done += set->running + KERNEL_MAX_LANES / 2)
        advance_runs(set);
    return set->running > 0 || set->begun < set->count;
}

double lyapunov_set_progress(const LyapunovSet *set)
{
    /* A start that is being run again is not quite done, however far it came before. */
    double done = 0;
    for (size_t i = 0; i < set->begun; i++)
        done += set->results[i].finished ? 1 : fmin(set->members[i].progress, 0.999);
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
    assert(index < set->count);
    return &set->members[index].record;
}
