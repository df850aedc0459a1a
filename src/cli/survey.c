#include "survey.h"
#include "failure.h"
#include "interrupt.h"
#include "terminal.h"

#include <math.h>

enum {
    RUNS_PER_LANE = 2, /* under way at once, so that a lane never waits for the main loop */
    MAX_MESSAGES = 10, /* of each kind */
};

typedef struct {
    const Starts *starts;
    const SurveyLimits *limits;
    Sink *sink;
    Engine *engine;
    guint submitted, ended, fell_short, unreliable;
    double progress; /* in trajectories */
    GError *error;
} Survey;

/* Follows one start after another. */
typedef struct {
    Survey *survey;
    guint index;
    PendulumData *start;
    double progress, worst_energy_error;
} Slot;

static char *describe_shortfall(const Slot *slot, const EngineBatch *last)
{
    const PendulumCheckpoint *end = &last->checkpoint;
    if (last->outcome == PENDULUM_DIVERGED)
        return g_strdup_printf("diverged after %" G_GUINT64_FORMAT " crossings; use a smaller --dt",
                               end->crossings);
    if (pendulum_data_energy(slot->start) == 0)
        return g_strdup("no crossing within any time: the pendulum is at rest");
    if (end->crossings == 0)
        return g_strdup_printf("no crossing within %g; --max-time sets how long to wait",
                               end->time);
    if (last->outcome == PENDULUM_NO_CROSSING)
        return g_strdup_printf("no crossing within %g of crossing %" G_GUINT64_FORMAT
                               "; --max-time sets how long to wait",
                               end->time - end->last_crossing_time, end->crossings);
    return g_strdup_printf("only %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " crossings within --max-time %g",
                           end->crossings, slot->survey->limits->crossings, end->time);
}

static gboolean is_complete(const SurveyLimits *limits, const EngineBatch *last)
{
    if (last->outcome == PENDULUM_REACHED_TIME)
        return !limits->crossings_required && last->checkpoint.crossings > 0;
    return last->outcome == PENDULUM_FOUND_ALL;
}

static void judge(const Slot *slot, const EngineBatch *last)
{
    Survey *survey = slot->survey;
    if (slot->worst_energy_error > PENDULUM_UNRELIABLE_ERROR &&
        ++survey->unreliable <= MAX_MESSAGES) {
        g_autofree char *subject = g_strdup_printf("trajectory %u", slot->index + 1);
        terminal_warn_unreliable(subject, slot->worst_energy_error);
    }
    if (!is_complete(survey->limits, last) && ++survey->fell_short <= MAX_MESSAGES) {
        g_autofree char *shortfall = describe_shortfall(slot, last);
        terminal_say("trajectory %u: %s", slot->index + 1, shortfall);
    }
}

static void note_batch(Slot *slot, const EngineBatch *batch)
{
    double worst = fmax(slot->worst_energy_error, fabs(batch->checkpoint.energy_error));
    for (size_t i = 0; i < batch->count; i++)
        worst = MAX(worst, fabs(batch->crossings[i].energy_error));
    slot->worst_energy_error = worst;

    const SurveyLimits *limits = slot->survey->limits;
    double progress = batch->outcome != PENDULUM_RUNNING
                          ? 1
                          : fmax((double)batch->checkpoint.crossings / (double)limits->crossings,
                                 batch->checkpoint.time / limits->max_time);
    slot->survey->progress += progress - slot->progress;
    slot->progress = progress;
}

static void submit_next(Survey *survey, Slot *slot);

static void on_batch(const EngineBatch *batch, gpointer user_data)
{
    Slot *slot = user_data;
    Survey *survey = slot->survey;
    Sink *sink = survey->sink;
    if (survey->error || !sink->add(sink, slot->index, slot->start, batch, &survey->error))
        return;
    note_batch(slot, batch);
    if (batch->outcome == PENDULUM_RUNNING)
        return;

    judge(slot, batch);
    survey->ended++;
    if (survey->submitted < starts_count(survey->starts))
        submit_next(survey, slot);
}

static void submit_next(Survey *survey, Slot *slot)
{
    pendulum_data_free(slot->start);
    guint index = survey->submitted++;
    *slot = (Slot){survey, index, starts_create_data(survey->starts, index)};

    EngineRun run = engine_run_default(slot->start, survey->limits->crossings);
    run.until = survey->limits->max_time;
    if (isfinite(run.until) && pendulum_data_energy(slot->start) > 0)
        run.patience = INFINITY;
    run.handler = on_batch;
    run.user_data = slot;
    engine_submit_run(survey->engine, &run);
}

static void follow_all(Survey *survey)
{
    guint count = starts_count(survey->starts);
    survey->engine = engine_new(survey->limits->threads);
    size_t lanes = pendulum_kernel_lanes() * engine_thread_count(survey->engine);
    size_t slot_count = MIN(count, RUNS_PER_LANE * lanes);
    g_autofree Slot *slots = g_new0(Slot, slot_count);
    for (size_t i = 0; i < slot_count; i++)
        submit_next(survey, &slots[i]);

    while (survey->ended < count && !survey->error && interrupt_check(&survey->error)) {
        g_main_context_iteration(NULL, TRUE);
        terminal_show_progress(survey->progress / count);
    }
    terminal_clear_progress();

    engine_free(survey->engine);
    for (size_t i = 0; i < slot_count; i++)
        pendulum_data_free(slots[i].start);
}

gboolean survey_run(const Starts *starts, const SurveyLimits *limits, Sink *sink, GError **error)
{
    Survey survey = {.starts = starts, .limits = limits, .sink = sink};
    follow_all(&survey);
    if (survey.error) {
        g_propagate_error(error, survey.error);
        return FALSE;
    }
    if (!sink->commit(sink, error))
        return FALSE;

    if (survey.unreliable > MAX_MESSAGES)
        terminal_say("warning: %u trajectories in all are unreliable", survey.unreliable);
    return survey.fell_short == 0 ||
           fail(error, FAILURE_FAILED,
                "%u of %u trajectories fell short; the output holds what was found",
                survey.fell_short, starts_count(starts));
}
