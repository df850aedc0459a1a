#include "engine/async-call.h"

enum {
    CALLS = 200
};

typedef struct {
    gint *gate; /* the work waits until this is set; may be NULL */
    int input, output, done, freed;
} Job;

static void square(gpointer data)
{
    Job *job = data;
    while (job->gate && !g_atomic_int_get(job->gate))
        g_usleep(100);
    job->output = job->input * job->input;
}

static void on_done(gpointer data, gpointer user_data)
{
    Job *job = data;
    g_assert_true(g_thread_self() == user_data);
    g_assert_cmpint(job->output, ==, job->input * job->input);
    g_assert_cmpint(job->freed, ==, 0);
    job->done++;
}

static void on_free(gpointer job)
{
    ((Job *)job)->freed++;
}

static AsyncCall *start(Job *job)
{
    return async_call_start(&(AsyncWork){square, on_done, job, on_free, g_thread_self()});
}

static void test_each_call_ends_once(void)
{
    Job jobs[CALLS];
    for (int i = 0; i < CALLS; i++) {
        jobs[i] = (Job){.input = i};
        AsyncCall *call = start(&jobs[i]);
        if (i % 3 == 1)
            async_call_cancel(call);
        if (i % 6 == 2)
            g_assert_true(async_call_wait(call, G_TIME_SPAN_MINUTE));
    }
    for (int i = 0; i < CALLS; i++) {
        while (!jobs[i].freed)
            g_main_context_iteration(NULL, TRUE);
    }
    g_assert_false(g_main_context_pending(NULL));
    for (int i = 0; i < CALLS; i++) {
        g_assert_cmpint(jobs[i].done, ==, i % 3 != 1);
        g_assert_cmpint(jobs[i].freed, ==, 1);
    }
}

static void test_wait_gives_up(void)
{
    gint gate = 0;
    Job job = {&gate, 7};
    g_assert_false(async_call_wait(start(&job), 1000));
    g_assert_cmpint(job.done, ==, 0);
    g_atomic_int_set(&gate, 1);
    while (!job.done)
        g_main_context_iteration(NULL, TRUE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/async-call/ends-once", test_each_call_ends_once);
    g_test_add_func("/async-call/wait-gives-up", test_wait_gives_up);
    return g_test_run();
}
