#include "base/series.h"
#include "engine/engine.h"

#include <math.h>
#include <stdatomic.h>

typedef struct Follower {
    GArray *crossings;
    PendulumCheckpoint checkpoint;
    PendulumOutcome outcome;
    size_t batches, largest_batch;
    EngineJob *job;
    struct Follower *victim; /* cancelled from the handler */
} Follower;

static void follower_clear(Follower *follower)
{
    g_array_unref(follower->crossings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Follower, follower_clear)

static void on_batch(const EngineBatch *batch, gpointer user_data)
{
    Follower *follower = user_data;
    g_assert_nonnull(follower->job);
    g_assert_cmpint(follower->outcome, ==, PENDULUM_RUNNING);
    g_array_append_vals(follower->crossings, batch->crossings, (guint)batch->count);
    g_assert_cmpuint(batch->checkpoint.crossings, ==,
                     follower->checkpoint.crossings + batch->count);
    follower->checkpoint = batch->checkpoint;
    follower->outcome = batch->outcome;
    follower->batches++;
    follower->largest_batch = MAX(follower->largest_batch, batch->count);
    if (follower->victim)
        g_clear_pointer(&follower->victim->job, engine_job_cancel);
}

static void follow(Follower *follower, Engine *engine, EngineRun run)
{
    *follower = (Follower){.crossings = g_array_new(FALSE, FALSE, sizeof(PendulumCrossing)),
                           .checkpoint = *motion_now(run.data)};
    run.handler = on_batch;
    run.user_data = follower;
    follower->job = engine_submit_run(engine, &run);
}

static void wait_for_end(const Follower *follower)
{
    while (follower->outcome == PENDULUM_RUNNING)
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

static void follow_mixed(Follower *follower, Engine *engine, int n, uint64_t crossings,
                         EnginePriority priority)
{
    g_autoptr(Motion) data = mixed_start(n);
    EngineRun run = engine_run_default(data, crossings);
    run.priority = priority;
    follow(follower, engine, run);
}

static void assert_equals_core(const Follower *follower, Motion *data)
{
    size_t count = follower->crossings->len;
    g_autofree PendulumCrossing *expected = g_new(PendulumCrossing, count);
    MotionRun run = motion_run_default(data);
    run.crossings = expected;
    run.capacity = count;
    motion_advance(&run, 1);
    g_assert_cmpmem(follower->crossings->data, count * sizeof *expected, expected,
                    run.found * sizeof *expected);
}

static void test_same_bits(void)
{
    enum {
        RUNS = 45
    };
    for (guint threads = 1; threads <= 5; threads += 2) {
        g_autoptr(Engine) engine = engine_new(threads);
        Follower followers[RUNS];
        for (int n = 0; n < RUNS; n++)
            follow_mixed(&followers[n], engine, n, n ? 5 * n : 1500, n % 4 ? ENGINE_NORMAL : n % 3);
        for (int n = 0; n < RUNS; n++) {
            wait_for_end(&followers[n]);
            g_assert_cmpint(followers[n].outcome, ==, PENDULUM_FOUND_ALL);
            g_assert_cmpuint(followers[n].crossings->len, ==, n ? 5 * n : 1500);
            g_autoptr(Motion) data = mixed_start(n);
            assert_equals_core(&followers[n], data);
            follower_clear(&followers[n]);
        }
    }
}

static void test_resumes_from_any_batch(void)
{
    g_autoptr(Engine) engine = engine_new(2);
    g_auto(Follower) first;
    follow_mixed(&first, engine, 35, UINT64_MAX, ENGINE_URGENT);
    first.victim = &first;
    while (first.job)
        g_main_context_iteration(NULL, TRUE);

    g_autoptr(Motion) data = mixed_start(35);
    motion_restore(data, &first.checkpoint);
    g_auto(Follower) rest;
    follow(&rest, engine, engine_run_default(data, first.checkpoint.crossings + 50));
    wait_for_end(&rest);
    g_assert_cmpuint(first.batches, ==, 1);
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
    g_auto(Follower) follower;
    follow(&follower, engine, run);
    wait_for_end(&follower);
    return follower.outcome;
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
    g_autofree Follower *followers = g_new(Follower, RUNS);
    for (int n = 0; n < RUNS; n++) {
        follow_mixed(&followers[n], engine, n % 50, n % 2 ? UINT64_MAX : 2, ENGINE_NORMAL);
        followers[n].victim = &followers[n | 1];
    }
    for (int n = 0; n < RUNS; n += 2)
        wait_for_end(&followers[n]);
    for (int n = 0; n < RUNS; n++) {
        g_assert_true(n % 2 == 0 || !followers[n].job);
        follower_clear(&followers[n]);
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
    g_auto(Follower) endless;
    follow_mixed(&endless, engine, 0, UINT64_MAX, ENGINE_NORMAL);
    EngineJob *job = submit_counter(engine, &normal, ENGINE_NORMAL);
    g_auto(Follower) urgent;
    follow_mixed(&urgent, engine, 4, 500, ENGINE_URGENT);
    wait_for_end(&urgent);
    while (normal.reports == 0 || endless.batches == 0)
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
static void test_outbox_is_bounded(void)
{
    Counter probe = {.limit = 1};
    g_autoptr(Engine) engine = engine_new(1);
    g_auto(Follower) endless;
    follow_mixed(&endless, engine, 0, UINT64_MAX, ENGINE_NORMAL);
    submit_counter(engine, &probe, ENGINE_BACKGROUND);
    while (!probe.sliced)
        g_usleep(1000);
    while (endless.batches < 2)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(endless.largest_batch, <, 6000);
}

static void test_idle_engine_is_silent(void)
{
    g_autoptr(Engine) engine = engine_new(2);
    g_auto(Follower) follower;
    follow_mixed(&follower, engine, 0, 100, ENGINE_NORMAL);
    wait_for_end(&follower);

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
    g_test_add_func("/engine/resumes-from-any-batch", test_resumes_from_any_batch);
    g_test_add_func("/engine/outcomes", test_outcomes);
    g_test_add_func("/engine/cancel-from-handler", test_cancel_from_handler);
    g_test_add_func("/engine/tasks", test_tasks);
    g_test_add_func("/engine/priorities", test_priorities);
    g_test_add_func("/engine/outbox-is-bounded", test_outbox_is_bounded);
    g_test_add_func("/engine/idle-engine-is-silent", test_idle_engine_is_silent);
    return g_test_run();
}
