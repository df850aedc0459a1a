#include "cli/plan-runner.h"
#include "base/failure.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"
#include "core/methods/methods.h"
#include "core/methods/scheduling.h"

#include <math.h>

enum {
    SHORT_RUN = 500,     /* crossings; such runs end faster than the main loop replaces them */
    MAX_MESSAGES = 10,   /* of each kind */
    SAVE_INTERVAL = 500, /* ms */
};

typedef struct {
    const Plan *plan;
    guint *order; /* of the plan's items */
    const PlanLimits *limits;
    Sink *sink;
    Engine *engine;
    guint submitted, ended, fell_short, unreliable;
    double progress; /* in trajectories */
    GError *error;
} PlanRunner;

/* Follows one start after another. */
typedef struct {
    PlanRunner *survey;
    const PlanItem *item;
    Motion *start;
    double progress, worst_energy_error;
} Slot;

static char *describe_shortfall(const Slot *slot, const EngineBatch *last)
{
    const PendulumCheckpoint *end = &last->checkpoint;
    if (last->outcome == PENDULUM_DIVERGED)
        return g_strdup_printf("diverged after %" G_GUINT64_FORMAT " crossings; use a smaller --dt",
                               end->crossings);
    if (motion_energy(slot->start) == 0)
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
                           end->crossings, slot->item->crossings, end->time);
}

static gboolean is_complete(const PlanItem *item, const EngineBatch *last)
{
    if (last->outcome == PENDULUM_REACHED_TIME)
        return !item->required && last->checkpoint.crossings > 0;
    return last->outcome == PENDULUM_FOUND_ALL;
}

static void judge(const Slot *slot, const EngineBatch *last)
{
    PlanRunner *survey = slot->survey;
    if (slot->worst_energy_error > UNRELIABLE_ENERGY_ERROR &&
        ++survey->unreliable <= MAX_MESSAGES) {
        g_autofree char *subject = g_strdup_printf("trajectory %u", slot->item->number);
        terminal_warn_unreliable(subject, slot->worst_energy_error);
    }
    if (!is_complete(slot->item, last) && ++survey->fell_short <= MAX_MESSAGES) {
        g_autofree char *shortfall = describe_shortfall(slot, last);
        terminal_say("trajectory %u: %s", slot->item->number, shortfall);
    }
}

static void note_batch(Slot *slot, const EngineBatch *batch)
{
    double worst = fmax(slot->worst_energy_error, fabs(batch->checkpoint.energy_error));
    for (size_t i = 0; i < batch->count; i++)
        worst = MAX(worst, fabs(batch->crossings[i].energy_error));
    slot->worst_energy_error = worst;

    const PlanLimits *limits = slot->survey->limits;
    double progress =
        batch->outcome != PENDULUM_RUNNING
            ? 1
            : fmax((double)batch->checkpoint.crossings / (double)slot->item->crossings,
                   batch->checkpoint.time / limits->max_time);
    slot->survey->progress += progress - slot->progress;
    slot->progress = progress;
}

static void submit_next(PlanRunner *survey, Slot *slot);

static void on_batch(const EngineBatch *batch, gpointer user_data)
{
    Slot *slot = user_data;
    PlanRunner *survey = slot->survey;
    Sink *sink = survey->sink;
    if (survey->error || !sink->add(sink, slot->item, slot->start, batch, &survey->error))
        return;
    note_batch(slot, batch);
    if (batch->outcome == PENDULUM_RUNNING)
        return;

    judge(slot, batch);
    survey->ended++;
    if (survey->submitted < survey->plan->items->len)
        submit_next(survey, slot);
}

static void submit_next(PlanRunner *survey, Slot *slot)
{
    motion_free(slot->start);
    const Plan *plan = survey->plan;
    const PlanItem *item = plan_item(plan, survey->order[survey->submitted++]);
    *slot = (Slot){survey, item, plan->create_data(plan->source, item)};

    EngineRun run = engine_run_default(slot->start, item->crossings);
    run.until = survey->limits->max_time;
    if (isfinite(run.until) && motion_energy(slot->start) > 0)
        run.patience = INFINITY;
    run.handler = on_batch;
    run.user_data = slot;
    engine_submit_run(survey->engine, &run);
}

static int longest_first(gconstpointer a, gconstpointer b, gpointer plan)
{
    guint64 first = plan_item(plan, *(const guint *)a)->crossings;
    guint64 second = plan_item(plan, *(const guint *)b)->crossings;
    return (first < second) - (first > second);
}

/* A long trajectory that began last would run on alone, beside empty lanes. */
static guint *choose_order(const Plan *plan)
{
    guint *order = g_new(guint, plan->items->len);
    for (guint i = 0; i < plan->items->len; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)plan->items->len, sizeof *order, longest_first, (gpointer)plan);
    return order;
}

/* Spare runs keep a lane from waiting for the main loop. But all take turns, so they slow the
 * longest, and there are only as many as still let it end with the rest. */
static size_t count_slots(const Plan *plan, size_t lanes)
{
    double total = 0, longest = 1;
    for (guint i = 0; i < plan->items->len; i++) {
        total += (double)plan_item(plan, i)->crossings;
        longest = fmax(longest, (double)plan_item(plan, i)->crossings);
    }
    size_t affordable = (size_t)ceil(total / longest);
    size_t spare = total < (double)SHORT_RUN * plan->items->len ? lanes : 1 + lanes / 8;
    return MIN(plan->items->len, CLAMP(affordable, lanes, lanes + spare));
}

static gboolean on_save_due(gpointer user_data)
{
    PlanRunner *survey = user_data;
    if (!survey->error && survey->sink->save)
        survey->sink->save(survey->sink, &survey->error);
    return G_SOURCE_CONTINUE;
}

static void follow_all(PlanRunner *survey)
{
    guint count = survey->plan->items->len;
    survey->engine = engine_new(survey->limits->threads);
    size_t lanes = kernel_lanes() * engine_thread_count(survey->engine);
    size_t slot_count = count_slots(survey->plan, lanes);
    g_autofree Slot *slots = g_new0(Slot, slot_count);
    for (size_t i = 0; i < slot_count; i++)
        submit_next(survey, &slots[i]);

    guint timer = g_timeout_add(SAVE_INTERVAL, on_save_due, survey);
    while (survey->ended < count && !survey->error && !interrupt_arrived()) {
        g_main_context_iteration(NULL, TRUE);
        terminal_show_progress(survey->progress / count);
    }
    g_source_remove(timer);
    terminal_clear_progress();

    engine_free(survey->engine);
    for (size_t i = 0; i < slot_count; i++)
        motion_free(slots[i].start);
}

static gboolean break_off(Sink *sink, GError **error)
{
    if (!sink->save)
        return interrupt_check(error);
    return sink->save(sink, error) &&
           fail(error, FAILURE_FAILED,
                "interrupted; what was found is saved, and the same command carries on from there");
}

gboolean plan_run(const Plan *plan, const PlanLimits *limits, Sink *sink, GError **error)
{
    g_autofree guint *order = choose_order(plan);
    PlanRunner survey = {.plan = plan, .order = order, .limits = limits, .sink = sink};
    follow_all(&survey);
    if (survey.error) {
        g_propagate_error(error, survey.error);
        return FALSE;
    }
    if (survey.ended < plan->items->len)
        return break_off(sink, error);
    if (!sink->commit(sink, error))
        return FALSE;

    if (survey.unreliable > MAX_MESSAGES)
        terminal_say("warning: %u trajectories in all are unreliable", survey.unreliable);
    return survey.fell_short == 0 ||
           fail(error, FAILURE_FAILED,
                "%u of %u trajectories fell short; the output holds what was found",
                survey.fell_short, plan->items->len);
}
