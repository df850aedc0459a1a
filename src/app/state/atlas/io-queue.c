#include "app/state/atlas/io-queue.h"

#include <pthread.h>

typedef struct {
    const DpIoRequestKind *kind;
    gpointer data;
    int priority;
    guint64 number;
    GError *error;
} IoRequest;

struct DpIoQueue {
    GSource source; /* ready when a request has finished */
    GThread *thread;
    guint64 pushed, completed;

    /* Not GLib's locks and queues, which ThreadSanitizer cannot follow. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GSequence *pending;
    GQueue finished;
    gboolean closing;
};

static void request_free(gpointer data, gpointer unused)
{
    IoRequest *request = data;
    if (request->kind->free_data)
        request->kind->free_data(request->data);
    g_clear_error(&request->error);
    g_free(request);
}

static int compare_requests(gconstpointer a, gconstpointer b, gpointer unused)
{
    const IoRequest *first = a, *second = b;
    if (first->priority != second->priority)
        return first->priority > second->priority ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

static gpointer run_requests(gpointer data)
{
    DpIoQueue *queue = data;
    pthread_mutex_lock(&queue->lock);
    while (!queue->closing) {
        if (g_sequence_is_empty(queue->pending)) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        GSequenceIter *first = g_sequence_get_begin_iter(queue->pending);
        IoRequest *request = g_sequence_get(first);
        g_sequence_remove(first);

        pthread_mutex_unlock(&queue->lock);
        request->kind->run(request->data, &request->error);
        pthread_mutex_lock(&queue->lock);

        g_queue_push_tail(&queue->finished, request);
        g_source_set_ready_time(&queue->source, 0);
        pthread_cond_broadcast(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void dp_io_queue_wait(DpIoQueue *queue)
{
    g_assert(queue->completed < queue->pushed);
    pthread_mutex_lock(&queue->lock);
    while (!queue->finished.head)
        pthread_cond_wait(&queue->changed, &queue->lock);
    IoRequest *request = g_queue_pop_head(&queue->finished);
    pthread_mutex_unlock(&queue->lock);

    queue->completed++;
    request->kind->done(request->data, request->error);
    request_free(request, NULL);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer user_data)
{
    DpIoQueue *queue = (DpIoQueue *)source;
    pthread_mutex_lock(&queue->lock);
    g_source_set_ready_time(source, -1);
    guint64 end = queue->completed + queue->finished.length;
    pthread_mutex_unlock(&queue->lock);

    /* A `done` may wait for other requests, or free the queue. */
    while (!g_source_is_destroyed(source) && queue->completed < end)
        dp_io_queue_wait(queue);
    return G_SOURCE_CONTINUE;
}

DpIoQueue *dp_io_queue_new(void)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    DpIoQueue *queue = (DpIoQueue *)g_source_new(&functions, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    queue->pending = g_sequence_new(NULL);
    g_source_attach(&queue->source, NULL);
    queue->thread = g_thread_new("atlas", run_requests, queue);
    return queue;
}

void dp_io_queue_free(DpIoQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closing = TRUE;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    g_thread_join(queue->thread);

    g_sequence_foreach(queue->pending, request_free, NULL);
    g_sequence_free(queue->pending);
    g_queue_foreach(&queue->finished, request_free, NULL);
    g_queue_clear(&queue->finished);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    g_source_destroy(&queue->source);
    g_source_unref(&queue->source);
}

void dp_io_queue_push(DpIoQueue *queue, const DpIoRequestKind *kind, gpointer data, int priority)
{
    IoRequest *request = g_new(IoRequest, 1);
    *request = (IoRequest){kind, data, priority, queue->pushed++};
    pthread_mutex_lock(&queue->lock);
    g_sequence_insert_sorted(queue->pending, request, compare_requests, NULL);
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}
