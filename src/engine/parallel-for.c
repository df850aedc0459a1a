#include "engine/parallel-for.h"
#include "base/linux.h"

#include <pthread.h>

/* More would only wait for memory. */
enum {
    MAX_WIDTH = 4
};

typedef struct {
    ParallelBody body;
    gpointer data;
    guint parts, begun, ended;
    GList link;
} Loop;

/* Not a GThreadPool, whose locks ThreadSanitizer cannot see. */
static struct {
    pthread_mutex_t lock; /* guards the rest, and the loops' counts */
    pthread_cond_t loop_added, loop_ended;
    GQueue loops; /* with parts that have not begun */
    guint threads;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};

/* Releases the lock meanwhile. */
static void run_next_part(Loop *loop)
{
    guint part = loop->begun++;
    if (loop->begun == loop->parts)
        g_queue_unlink(&pool.loops, &loop->link);
    pthread_mutex_unlock(&pool.lock);
    loop->body(part, loop->parts, loop->data);
    pthread_mutex_lock(&pool.lock);
    if (++loop->ended == loop->parts)
        pthread_cond_broadcast(&pool.loop_ended);
}

static gpointer serve_loops(gpointer unused)
{
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        if (pool.loops.head)
            run_next_part(pool.loops.head->data);
        else
            pthread_cond_wait(&pool.loop_added, &pool.lock);
    }
    return NULL;
}

guint parallel_for_width(void)
{
    return MIN(linux_usable_processors(), MAX_WIDTH);
}

void parallel_for(guint parts, ParallelBody body, gpointer data)
{
    g_assert(parts > 0);
    Loop loop = {body, data, parts, .link.data = &loop};
    pthread_mutex_lock(&pool.lock);
    for (; pool.threads + 1 < MIN(parts, MAX_WIDTH); pool.threads++)
        g_thread_unref(g_thread_new("parallel-for", serve_loops, NULL));
    g_queue_push_tail_link(&pool.loops, &loop.link);
    if (parts > 1)
        pthread_cond_broadcast(&pool.loop_added);

    while (loop.begun < parts)
        run_next_part(&loop);
    while (loop.ended < parts)
        pthread_cond_wait(&pool.loop_ended, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
