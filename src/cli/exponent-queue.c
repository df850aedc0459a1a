#include "cli/exponent-queue.h"
#include "base/failure.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"
#include "engine/engine.h"

enum {
    /* Enough that one slow batch seldom leaves a thread idle. */
    BATCHES_PER_THREAD = 4
};

typedef struct {
    LyapunovBatch *batch;
    double progress;
    gboolean finished;
} Entry;

static void entry_free(gpointer data)
{
    Entry *entry = data;
    lyapunov_batch_free(entry->batch);
    g_free(entry);
}

static gboolean slice(gpointer batch)
{
    return lyapunov_batch_work(batch);
}

static void report(gpointer batch, gboolean finished, gpointer user_data)
{
    Entry *entry = user_data;
    entry->progress = lyapunov_batch_progress(batch);
    entry->finished = finished;
}

static gboolean submit(const ExponentQueue *queue, Engine *engine, guint index, GQueue *entries,
                       GError **error)
{
    PendulumError refusal;
    LyapunovBatch *batch = queue->create(index, queue->user_data, &refusal);
    if (!batch)
        return fail_with_reason(error, &refusal);
    Entry *entry = g_new0(Entry, 1);
    entry->batch = batch;
    g_queue_push_tail(entries, entry);
    engine_submit_task(engine, &(EngineTask){.slice = slice,
                                             .report = report,
                                             .data = batch,
                                             .priority = ENGINE_NORMAL,
                                             .user_data = entry});
    return TRUE;
}

static void show_progress(const ExponentQueue *queue, guint collected, const GQueue *entries)
{
    double done = collected;
    for (const GList *link = entries->head; link; link = link->next)
        done += ((const Entry *)link->data)->progress;
    terminal_show_progress(done / queue->batch_count);
}

static gboolean run_batches(const ExponentQueue *queue, GQueue *entries, GError **error)
{
    g_autoptr(Engine) engine = engine_new(queue->threads);
    guint window = BATCHES_PER_THREAD * engine_thread_count(engine);
    for (guint index = 0; index < queue->batch_count; index++) {
        while (entries->length < window && index + entries->length < queue->batch_count) {
            if (!submit(queue, engine, index + entries->length, entries, error))
                return FALSE;
        }
        const Entry *first = g_queue_peek_head(entries);
        while (!first->finished) {
            g_main_context_iteration(NULL, TRUE);
            if (!interrupt_check(error))
                return FALSE;
            show_progress(queue, index, entries);
        }
        if (!queue->collect(index, first->batch, queue->user_data, error))
            return FALSE;
        entry_free(g_queue_pop_head(entries));
    }
    return TRUE;
}

gboolean exponent_queue_run(const ExponentQueue *queue, GError **error)
{
    /* The batches outlive the engine, whose workers may be in the middle of one. */
    GQueue entries = G_QUEUE_INIT;
    gboolean done = run_batches(queue, &entries, error);
    g_queue_clear_full(&entries, entry_free);
    terminal_clear_progress();
    return done;
}
