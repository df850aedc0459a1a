#include "app/state/atlas/io-queue.h"

struct DpIoQueue {
    GSource source; /* ready when there is something to report */
    gpointer owner;
    GThreadPool *thread;
    GAsyncQueue *finished;
    guint sent, reported;
    int closing; /* atomic */
};

typedef struct {
    const DpIoRequest *request;
    gpointer data;
    int urgency;
    guint number;
    GError *error;
} Slip;

static void slip_free(gpointer data)
{
    Slip *slip = data;
    slip->request->free_data(slip->data);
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
    DpIoQueue *io_queue = user_data;
    if (!g_atomic_int_get(&io_queue->closing))
        slip->request->run(slip->data, &slip->error);
    g_async_queue_push(io_queue->finished, slip);
    g_source_set_ready_time(&io_queue->source, 0);
}

static void report(DpIoQueue *io_queue, Slip *slip)
{
    io_queue->reported++;
    slip->request->done(io_queue->owner, slip->data, slip->error);
    slip_free(slip);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer user_data)
{
    DpIoQueue *io_queue = (DpIoQueue *)source;
    g_source_set_ready_time(source, -1);
    for (int left = g_async_queue_length(io_queue->finished); left > 0; left--) {
        Slip *slip =
            g_source_is_destroyed(source) ? NULL : g_async_queue_try_pop(io_queue->finished);
        if (!slip) /* a report has waited for the others, or has freed the I/O queue */
            break;
        report(io_queue, slip);
    }
    return G_SOURCE_CONTINUE;
}

DpIoQueue *dp_io_queue_new(gpointer owner)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    DpIoQueue *io_queue = (DpIoQueue *)g_source_new(&functions, sizeof *io_queue);
    io_queue->owner = owner;
    io_queue->finished = g_async_queue_new_full(slip_free);
    io_queue->thread = g_thread_pool_new(run, io_queue, 1, TRUE, NULL);
    g_thread_pool_set_sort_function(io_queue->thread, compare_slips, NULL);
    g_source_attach(&io_queue->source, NULL);
    return io_queue;
}

void dp_io_queue_free(DpIoQueue *io_queue)
{
    g_atomic_int_set(&io_queue->closing, TRUE);
    g_thread_pool_free(io_queue->thread, FALSE, TRUE);
    g_async_queue_unref(io_queue->finished);
    g_source_destroy(&io_queue->source);
    g_source_unref(&io_queue->source);
}

void dp_io_queue_send(DpIoQueue *io_queue, const DpIoRequest *request, gpointer data, int urgency)
{
    Slip *slip = g_new(Slip, 1);
    *slip = (Slip){request, data, urgency, io_queue->sent++};
    g_thread_pool_push(io_queue->thread, slip, NULL);
}

gboolean dp_io_queue_wait(DpIoQueue *io_queue)
{
    if (io_queue->reported == io_queue->sent)
        return FALSE;
    report(io_queue, g_async_queue_pop(io_queue->finished));
    return TRUE;
}
