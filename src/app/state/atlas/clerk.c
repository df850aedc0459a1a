#include "clerk.h"

struct DpClerk {
    GSource source; /* ready when there is something to report */
    gpointer owner;
    GThreadPool *thread;
    GAsyncQueue *finished;
    guint sent, reported;
    int closing; /* atomic */
};

typedef struct {
    const DpErrand *errand;
    gpointer data;
    int urgency;
    guint number;
    GError *error;
} Slip;

static void slip_free(gpointer data)
{
    Slip *slip = data;
    slip->errand->free_data(slip->data);
    g_clear_error(&slip->error);
    g_free(slip);
}

static int compare_slips(gconstpointer a, gconstpointer b, gpointer user_data)
{
    const Slip *first = a;
    const Slip *second = b;
    if (first->urgency != second->urgency)
        return first->urgency > second->urgency ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

static void run(gpointer data, gpointer user_data)
{
    Slip *slip = data;
    DpClerk *clerk = user_data;
    if (!g_atomic_int_get(&clerk->closing))
        slip->errand->run(slip->data, &slip->error);
    g_async_queue_push(clerk->finished, slip);
    g_source_set_ready_time(&clerk->source, 0);
}

static void report(DpClerk *clerk, Slip *slip)
{
    clerk->reported++;
    slip->errand->done(clerk->owner, slip->data, slip->error);
    slip_free(slip);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer user_data)
{
    DpClerk *clerk = (DpClerk *)source;
    g_source_set_ready_time(source, -1);
    for (int left = g_async_queue_length(clerk->finished); left > 0; left--) {
        Slip *slip = g_source_is_destroyed(source) ? NULL : g_async_queue_try_pop(clerk->finished);
        if (!slip) /* a report has waited for the others, or has freed the clerk */
            break;
        report(clerk, slip);
    }
    return G_SOURCE_CONTINUE;
}

DpClerk *dp_clerk_new(gpointer owner)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    DpClerk *clerk = (DpClerk *)g_source_new(&functions, sizeof *clerk);
    clerk->owner = owner;
    clerk->finished = g_async_queue_new_full(slip_free);
    clerk->thread = g_thread_pool_new(run, clerk, 1, TRUE, NULL);
    g_thread_pool_set_sort_function(clerk->thread, compare_slips, NULL);
    g_source_attach(&clerk->source, NULL);
    return clerk;
}

void dp_clerk_free(DpClerk *clerk)
{
    g_atomic_int_set(&clerk->closing, TRUE);
    g_thread_pool_free(clerk->thread, FALSE, TRUE);
    g_async_queue_unref(clerk->finished);
    g_source_destroy(&clerk->source);
    g_source_unref(&clerk->source);
}

void dp_clerk_send(DpClerk *clerk, const DpErrand *errand, gpointer data, int urgency)
{
    Slip *slip = g_new(Slip, 1);
    *slip = (Slip){errand, data, urgency, clerk->sent++};
    g_thread_pool_push(clerk->thread, slip, NULL);
}

gboolean dp_clerk_wait(DpClerk *clerk)
{
    if (clerk->reported == clerk->sent)
        return FALSE;
    report(clerk, g_async_queue_pop(clerk->finished));
    return TRUE;
}
