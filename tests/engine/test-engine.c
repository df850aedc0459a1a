#include "base/series.h"
#include "engine/engine.h"

#include <math.h>
#include <stdatomic.h>

typedef struct Receiver {
    GArray *crossings;
    PendulumCheckpoint checkpoint;
    PendulumOutcome outcome;
    size_t deliveries, largest_delivery;
    EngineJob *job;
    struct Receiver *to_cancel; /* cancelled from the handler */
} Receiver;

static void receiver_clear(Receiver *receiver)
{
    g_array_unref(receiver->crossings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Receiver, receiver_clear)

static void on_delivery(const Delivery *delivery, gpointer user_data)
{
    Receiver *receiver = user_data;
    g_assert_nonnull(receiver->job);
    g_assert_cmpint(receiver->outcome, ==, PENDULUM_RUNNING);
    g_array_append_vals(receiver->crossings, delivery->crossings, (guint)delivery->count);
    g_assert_cmpuint(delivery->checkpoint.crossings, ==,
                     receiver->checkpoint.crossings + delivery->count);
    receiver->checkpoint = delivery->checkpoint;
    receiver->outcome = delivery->outcome;
    receiver->deliveries++;
    receiver->largest_delivery = MAX(receiver->largest_delivery, delivery->count);
    if (receiver->to_cancel)
        g_clear_pointer(&receiver->to_cancel->job, engine_job_cancel);
}

static void follow(Receiver *receiver, Engine *engine, EngineRun run)
{
    *receiver = (Receiver){.crossings = g_array_new(FALSE, FALSE, sizeof(PendulumCrossing)),
                           .checkpoint = *motion_now(run.motion)};
    run.handler = on_delivery;
    run.user_data = receiver;
    receiver->job = engine_submit_run(engine, &run);
}

static void wait_for_end(const Receiver *receiver)
{
    while (receiver->outcome == PENDULUM_RUNNING)
        g_main_context_iteration(NULL, TRUE);
}

/* The nth of a mixture of energies, sections, tolerances and methods. */
static Motion *mixed_start(int n)
{
    Model model = model_default();
    model.section = n % 5 == 1 ? PENDULUM_SECTION_THETA1 : PENDULUM_SECTION_THETA2;
    PendulumIntegrator integrator = {.tolerance = n % 7 == 2 ? 1e-6 : 0};
    if (n % 19 == 3)
        integrator = (PendulumIntegrator){n % 2 ? PENDULUM_LPA : PENDULUM_HEUN, 0.01};
    return motion_new_on_section(&model, &integrator, 1 + 0.1 * n, (PendulumPoint){0.1, 0.2}, NULL);
}

static void follow_mixed(Receiver *receiver, Engine *engine, int n, uint64_t crossings,
                         EnginePriority priority)
{
    g_autoptr(Motion) data = mixed_start(n);
    EngineRun run = engine_run_default(data, crossings);
    run.priority = priority;
    follow(receiver, engine, run);
}

static void assert_equals_core(const Receiver *receiver, Motion *data)
{
    size_t count = receiver->crossings->len;
    g_autofree PendulumCrossing *expected = g_new(PendulumCrossing, count);
    MotionRun run = motion_run_default(data);
    run.crossings = expected;
    run.capacity = count;
    motion_advance(&run, 1);
    g_assert_cmpmem(receiver->crossings->data, count * sizeof *expected, expected,
                    run.found * sizeof *expected);
}

static void test_same_bits(void)
{
    enum {
        RUNS = 45
    };
    for (guint threads = 1; threads <= 5; threads += 2) {
        g_autoptr(Engine) engine = engine_new(threads);
        Receiver receivers[RUNS];
        for (int n = 0; n < RUNS; n++)
            follow_mixed(&receivers[n], engine, n, n ? 5 * n : 1500, n % 4 ? ENGINE_NORMAL : n % 3);
        for (int n = 0; n < RUNS; n++) {
            wait_for_end(&receivers[n]);
            g_assert_cmpint(receivers[n].outcome, ==, PENDULUM_FOUND_ALL);
            g_assert_cmpuint(receivers[n].crossings->len, ==, n ? 5 * n : 1500);
            g_autoptr(Motion) data = mixed_start(n);
            assert_equals_core(&receivers[n], data);
            receiver_clear(&receivers[n]);
        }
    }
}

static void test_resumes_from_any_delivery(void)
{
    g_autoptr(Engine) engine = engine_new(2);
    g_auto(Receiver) first;
    follow_mixed(&first, engine, 35, UINT64_MAX, ENGINE_URGENT);
    first.to_cancel = &first;
    while (first.job)
        g_main_context_iteration(NULL, TRUE);

    g_autoptr(Motion) data = mixed_start(35);
    motion_restore(data, &first.checkpoint);
    g_auto(Receiver) rest;
    follow(&rest, engine, engine_run_default(data, first.checkpoint.crossings + 50));
    wait_for_end(&rest);
    g_assert_cmpuint(first.deliveries, ==, 1);
    g_assert_cmpuint(rest.crossings->len, ==, 50);

    g_array_append_vals(first.crossings, rest.crossings->data, rest.crossings->len);
    motion_rewind(data);
    assert_equals_core(&first, data);
}

static PendulumOutcome outcome_of(PendulumState start, uint64_t crossings, double until)
{
    g_autoptr(Engine) engine = engine_new(1);
    Model model = model_default();
    g_autoptr(Motion) data = motion_new(&model, &(PendulumIntegrator){0}, &start, NULL);
    EngineRun run = engine_run_default(data, crossings);
    run.until = until;
    run.patience = MIN(run.patience, 100);
    g_auto(Receiver) receiver;
    follow(&receiver, engine, run);
    wait_for_end(&receiver);
    return receiver.outcome;
}

static void test_outcomes(void)
{
    g_assert_cmpint(outcome_of((PendulumState){0, 0, 6, 6}, 19, 20), ==, PENDULUM_REACHED_TIME);
    g_assert_cmpint(outcome_of((PendulumState){0, 0, 6, 6}, 18, 20), ==, PENDULUM_FOUND_ALL);
    g_assert_cmpint(outcome_of((PendulumState){0, 0, 6, 6}, 0, 20), ==, PENDULUM_FOUND_ALL);
    g_assert_cmpint(outcome_of((PendulumState){0, 0, -6, -6}, 1, 200), ==, PENDULUM_NO_CROSSING);
    g_assert_cmpint(outcome_of((PendulumState){0}, 1, INFINITY), ==, PENDULUM_NO_CROSSING);
}

static void test_cancel_from_handler(void)
{
    enum {
        RUNS = 2000
    };
    g_autoptr(Engine) engine = engine_new(3);
    g_autofree Receiver *receivers = g_new(Receiver, RUNS);
    for (int n = 0; n < RUNS; n++) {
        follow_mixed(&receivers[n], engine, n % 50, n % 2 ? UINT64_MAX : 2, ENGINE_NORMAL);
        receivers[n].to_cancel = &receivers[n | 1];
    }
    for (int n = 0; n < RUNS; n += 2)
        wait_for_end(&receivers[n]);
    for (int n = 0; n < RUNS; n++) {
        g_assert_true(n % 2 == 0 || !receivers[n].job);
        receiver_clear(&receivers[n]);
    }
}

typedef struct {
    int slices, limit; /* a limit of 0 never ends */
    int reports;
    gboolean finished;
    atomic_bool inside, sliced, freed;
} Counter;

static gboolean count_slice(gpointer data)
{
    Counter *counter = data;
    g_assert_false(atomic_exchange(&counter->inside, TRUE));
    counter->slices++;
    g_usleep(100);
    gboolean has_more = counter->slices != counter->limit;
    counter->inside = FALSE;
    counter->sliced = TRUE;
    return has_more;
}

static void count_report(gpointer data, gboolean finished, gpointer user_data)
{
    Counter *counter = data;
    g_assert_false(atomic_exchange(&counter->inside, TRUE));
    g_assert_false(counter->finished);
    g_assert_cmpint(finished, ==, counter->slices == counter->limit);
    g_usleep(300);
    counter->reports++;
    counter->finished = finished;
    counter->inside = FALSE;
}

static void count_free(gpointer data)
{
    Counter *counter = data;
    g_assert_false(atomic_exchange(&counter->freed, TRUE));
}

static EngineJob *submit_counter(Engine *engine, Counter *counter, EnginePriority priority)
{
    EngineTask task = {count_slice, count_report, counter, count_free, priority};
    return engine_submit_task(engine, &task);
}

static void test_tasks(void)
{
    Counter finite = {.limit = 300}, cancelled = {0}, abandoned = {0};
    Engine *engine = engine_new(3);
    submit_counter(engine, &finite, ENGINE_URGENT);
    EngineJob *job = submit_counter(engine, &cancelled, ENGINE_NORMAL);
    submit_counter(engine, &abandoned, ENGINE_BACKGROUND);
    while (cancelled.reports < 3)
        g_main_context_iteration(NULL, TRUE);
    engine_job_cancel(job);

    int reports = cancelled.reports;
    while (!finite.finished)
        g_main_context_iteration(NULL, TRUE);
    engine_free(engine);
    g_assert_cmpint(finite.slices, ==, 300);
    g_assert_cmpint(cancelled.reports, ==, reports);
    g_assert_true(finite.freed && cancelled.freed && abandoned.freed);
}

static void test_priorities(void)
{
    Counter normal = {0}, ahead = {.limit = 50}, background = {.limit = 1};
    g_autoptr(Engine) engine = engine_new(1);
    g_auto(Receiver) endless;
    follow_mixed(&endless, engine, 0, UINT64_MAX, ENGINE_NORMAL);
    EngineJob *job = submit_counter(engine, &normal, ENGINE_NORMAL);
    g_auto(Receiver) urgent;
    follow_mixed(&urgent, engine, 4, 500, ENGINE_URGENT);
    wait_for_end(&urgent);
    while (normal.reports == 0 || endless.deliveries == 0)
        g_main_context_iteration(NULL, TRUE);

    engine_job_cancel(job);
    engine_job_cancel(endless.job);
    submit_counter(engine, &ahead, ENGINE_NORMAL);
    submit_counter(engine, &background, ENGINE_BACKGROUND);
    while (!background.sliced)
        g_usleep(1000);
    g_assert_cmpint(ahead.slices, ==, 50);
}

/* The one worker reaches the background task only once the endless run has been held back. */
static void test_backlog_is_bounded(void)
{
    Counter probe = {.limit = 1};
    g_autoptr(Engine) engine = engine_new(1);
    g_auto(Receiver) endless;
    follow_mixed(&endless, engine, 0, UINT64_MAX, ENGINE_NORMAL);
    submit_counter(engine, &probe, ENGINE_BACKGROUND);
    while (!probe.sliced)
        g_usleep(1000);
    while (endless.deliveries < 2)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(endless.largest_delivery, <, 6000);
}

static void test_idle_engine_is_silent(void)
{
    g_autoptr(Engine) engine = engine_new(2);
    g_auto(Receiver) receiver;
    follow_mixed(&receiver, engine, 0, 100, ENGINE_NORMAL);
    wait_for_end(&receiver);

    GMainContext *context = g_main_context_default();
    int priority, timeout;
    g_assert_true(g_main_context_acquire(context));
    g_assert_false(g_main_context_prepare(context, &priority));
    g_main_context_query(context, priority, &timeout, NULL, 0);
    g_main_context_release(context);
    g_assert_cmpint(timeout, ==, -1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/same-bits", test_same_bits);
    g_test_add_func("/engine/resumes-from-any-delivery", test_resumes_from_any_delivery);
    g_test_add_func("/engine/outcomes", test_outcomes);
    g_test_add_func("/engine/cancel-from-handler", test_cancel_from_handler);
    g_test_add_func("/engine/tasks", test_tasks);
    g_test_add_func("/engine/priorities", test_priorities);
    g_test_add_func("/engine/backlog-is-bounded", test_backlog_is_bounded);
    g_test_add_func("/engine/idle-engine-is-silent", test_idle_engine_is_silent);
    return g_test_run();
}
