#include "engine/async-call.h"

#include <pthread.h>
#include <time.h>

enum {
    MAX_THREADS = 4
};

struct AsyncCall {
    GSource source; /* becomes ready when the work has ended */
    AsyncWork work;
    gboolean cancelled, ended;
};

/* Not GTask's pool, whose locks ThreadSanitizer cannot see. */
static struct {
    pthread_mutex_t lock; /* guards the rest, and the calls' flags */
    pthread_cond_t call_added, call_ended;
    GQueue calls; /* that have not begun */
    guint threads, idle_threads;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};

/* Releases the lock meanwhile. */
static void run(AsyncCall *call)
{
    if (!call->cancelled) {
        pthread_mutex_unlock(&pool.lock);
        call->work.work(call->work.data);
        pthread_mutex_lock(&pool.lock);
    }
    call->ended = TRUE;
    g_source_set_ready_time(&call->source, 0);
    pthread_cond_broadcast(&pool.call_ended);
}

static gpointer serve_calls(gpointer unused)
{
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (pool.calls.head)
            run(g_queue_pop_head(&pool.calls));
        pool.idle_threads++;
        pthread_cond_wait(&pool.call_added, &pool.lock);
        pool.idle_threads--;
    }
    return NULL;
}

static void finish(AsyncCall *call)
{
    if (!call->cancelled)
        call->work.done(call->work.data, call->work.user_data);
    if (call->work.free_data)
        call->work.free_data(call->work.data);
}

gboolean async_call_wait(AsyncCall *call, gint64 timeout)
{
    gint64 end = g_get_monotonic_time() + timeout;
    struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
    pthread_mutex_lock(&pool.lock);
    while (!call->ended &&
           pthread_cond_clockwait(&pool.call_ended, &pool.lock, CLOCK_MONOTONIC, &deadline) == 0)
        continue;
    gboolean ended = call->ended;
    pthread_mutex_unlock(&pool.lock);
    if (ended) {
        finish(call);
        g_source_destroy(&call->source);
    }
    return ended;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer user_data)
{
    async_call_wait((AsyncCall *)source, 0);
    return G_SOURCE_REMOVE;
}

AsyncCall *async_call_start(const AsyncWork *work)
{
    static GSourceFuncs functions = {.dispatch = dispatch};

    AsyncCall *call = (AsyncCall *)g_source_new(&functions, sizeof *call);
    call->work = *work;
    g_source_set_static_name(&call->source, "async call");
    g_source_attach(&call->source, g_main_context_get_thread_default());
    g_source_unref(&call->source);

    pthread_mutex_lock(&pool.lock);
    g_queue_push_tail(&pool.calls, call);
    if (pool.calls.length > pool.idle_threads && pool.threads < MAX_THREADS) {
        pool.threads++;
        g_thread_unref(g_thread_new("async-call", serve_calls, NULL));
    }
    pthread_cond_signal(&pool.call_added);
    pthread_mutex_unlock(&pool.lock);
    return call;
}

void async_call_cancel(AsyncCall *call)
{
    pthread_mutex_lock(&pool.lock);
    call->cancelled = TRUE;
    pthread_mutex_unlock(&pool.lock);
}
