#include "tasks/plan/plan.h"
#include "engine/batch.h"

#include <math.h>

enum {
    SHORT_RUN = 500,        /* crossings; such runs end faster than the main loop replaces them */
    SAVE_INTERVAL = 500000, /* µs */
};

typedef struct {
    const Plan *plan;
    guint *order; /* of the plan's items */
    const PlanSettings *settings;
    Sink *sink;
    gint64 next_save;
} Runner;

typedef struct {
    const PlanItem *item;
    Motion *start;
    double progress, worst_energy_error;
} ActiveItem;

void plan_add(Plan *plan, PlanItem item)
{
    item.index = plan->items->len;
    g_array_append_val(plan->items, item);
}

void plan_clear(Plan *plan)
{
    g_array_unref(plan->items);
}

static gpointer begin(gpointer owner, guint part, GError **error)
{
    const Runner *runner = owner;
    const Plan *plan = runner->plan;
    const PlanItem *item = plan_item(plan, runner->order[part]);
    return g_memdup2(&(ActiveItem){item, plan->create_motion(plan->source, item)},
                     sizeof(ActiveItem));
}

static double get_progress(gpointer active)
{
    return ((const ActiveItem *)active)->progress;
}

static void free_active(gpointer active)
{
    motion_free(((ActiveItem *)active)->start);
    g_free(active);
}

static EngineRun describe_run(gpointer owner, gpointer data)
{
    const ActiveItem *active = data;
    EngineRun run = engine_run_default(active->start, active->item->crossings);
    run.until = ((const Runner *)owner)->settings->max_time;
    if (isfinite(run.until) && motion_energy(active->start) > 0)
        run.patience = INFINITY;
    return run;
}

static gboolean is_complete(const PlanItem *item, const Delivery *last)
{
    if (last->outcome == PENDULUM_REACHED_TIME)
        return !item->required && last->checkpoint.crossings > 0;
    return last->outcome == PENDULUM_FOUND_ALL;
}

static gboolean save_if_due(Runner *runner, GError **error)
{
    Sink *sink = runner->sink;
    if (!sink->save || g_get_monotonic_time() < runner->next_save)
        return TRUE;
    runner->next_save = g_get_monotonic_time() + SAVE_INTERVAL;
    return sink->save(sink, error);
}

static gboolean receive(gpointer owner, gpointer data, const Delivery *delivery, GError **error)
{
    Runner *runner = owner;
    ActiveItem *active = data;
    const PlanItem *item = active->item;
    if (!runner->sink->add(runner->sink, item, active->start, delivery, error))
        return FALSE;

    const PendulumCheckpoint *now = &delivery->checkpoint;
    double worst = fmax(active->worst_energy_error, delivery_worst_energy_error(delivery));
    active->worst_energy_error = worst;

    const PlanSettings *settings = runner->settings;
    active->progress =
        fmax((double)now->crossings / (double)item->crossings, now->time / settings->max_time);
    if (delivery->outcome != PENDULUM_RUNNING && settings->ended) {
        PlanResult result = {item, active->start, delivery, !is_complete(item, delivery), worst};
        settings->ended(&result, settings->user_data);
    }
    return save_if_due(runner, error);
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
static size_t choose_width(const Plan *plan, size_t lanes)
{
    double total = 0, longest = 1;
    for (guint i = 0; i < plan->items->len; i++) {
        total += (double)plan_item(plan, i)->crossings;
        longest = fmax(longest, (double)plan_item(plan, i)->crossings);
    }
    size_t affordable = (size_t)ceil(total / longest);
    size_t spare = total < (double)SHORT_RUN * plan->items->len ? lanes : 1 + lanes / 8;
    return CLAMP(affordable, lanes, lanes + spare);
}

static gboolean run_items(Runner *runner, const Monitor *monitor, GError **error)
{
    static const BatchKind KIND = {.begin = begin,
                                   .progress = get_progress,
                                   .free = free_active,
                                   .describe_run = describe_run,
                                   .receive = receive};
    g_autoptr(Engine) engine = engine_new(runner->settings->threads);
    g_autoptr(Batch) batch = batch_new(engine, &KIND, runner, ENGINE_NORMAL);
    size_t lanes = kernel_lanes() * engine_thread_count(engine);
    batch_set_width(batch, (guint)choose_width(runner->plan, lanes));
    batch_start(batch, runner->plan->items->len);
    return batch_wait(batch, monitor, error);
}

gboolean plan_run(const Plan *plan, const PlanSettings *settings, Sink *sink,
                  const Monitor *monitor, GError **error)
{
    g_autofree guint *order = choose_order(plan);
    Runner runner = {plan, order, settings, sink};
    g_autoptr(GError) cause = NULL;
    if (save_if_due(&runner, &cause) && run_items(&runner, monitor, &cause))
        return sink->commit(sink, error);

    gboolean stopped = g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    if (!stopped || !sink->save || sink->save(sink, error))
        g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}
