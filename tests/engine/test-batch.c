#include "base/failure.h"
#include "engine/batch.h"
#include "engine/parallel-for.h"

#include <stdatomic.h>

enum {
    PARTS = 40,
    NEVER = G_MAXINT
};

typedef struct {
    guint skip, fail_to_begin, fail_to_collect, restart_at;
    Batch *batch;
    guint collected[2 * PARTS], count;
    guint begun, widest;
} Owner;

static atomic_int alive;

static Owner plain_owner(void)
{
    return (Owner){NEVER, NEVER, NEVER, NEVER};
}

/* A part is the number of slices that it has left. Every eighth is slow. */
static gpointer begin(gpointer data, guint part, GError **error)
{
    Owner *owner = data;
    if (part == owner->fail_to_begin)
        fail(error, FAILURE_FAILED, "cannot begin");
    if (part == owner->fail_to_begin || part == owner->skip)
        return NULL;
    alive++;
    owner->begun++;
    owner->widest = MAX(owner->widest, owner->begun - owner->count);
    return g_memdup2(&(int){part % 8 == 0 ? 30 : 1}, sizeof(int));
}

static gboolean work(gpointer slices)
{
    g_usleep(100);
    return --*(int *)slices > 0;
}

static void free_part(gpointer slices)
{
    alive--;
    g_free(slices);
}

static gboolean collect(gpointer data, guint part, gpointer slices, GError **error)
{
    Owner *owner = data;
    g_assert_cmpint(*(int *)slices, ==, 0);
    if (part == owner->fail_to_collect)
        return fail(error, FAILURE_FAILED, "cannot collect");
    owner->collected[owner->count++] = part;
    if (part == owner->restart_at)
        batch_start(owner->batch, 2);
    return TRUE;
}

static const BatchKind KIND = {begin, work, NULL, free_part, collect};

static void test_ordered(void)
{
    Owner owner = plain_owner();
    owner.skip = 5;
    g_assert_true(batch_run(&KIND, &owner, PARTS, 2, NULL, NULL));
    g_assert_cmpuint(owner.count, ==, PARTS - 1);
    for (guint i = 0; i < owner.count; i++)
        g_assert_cmpuint(owner.collected[i], ==, i + (i >= owner.skip));
    g_assert_cmpuint(owner.widest, ==, 8);
    g_assert_cmpint(alive, ==, 0);
}

static void test_errors(void)
{
    for (int in_collect = 0; in_collect < 2; in_collect++) {
        Owner owner = plain_owner();
        *(in_collect ? &owner.fail_to_collect : &owner.fail_to_begin) = 17;
        g_autoptr(GError) error = NULL;
        g_assert_false(batch_run(&KIND, &owner, PARTS, 2, NULL, &error));
        g_assert_cmpstr(error->message, ==, in_collect ? "cannot collect" : "cannot begin");
        g_assert_cmpuint(owner.count, <=, 17);
        g_assert_cmpint(alive, ==, 0);
    }
}

static gboolean stop_halfway(double fraction, gpointer last)
{
    g_assert_cmpfloat(fraction, >=, *(double *)last);
    *(double *)last = fraction;
    return fraction < 0.5;
}

static void test_monitor_stops(void)
{
    Owner owner = plain_owner();
    double last = 0;
    g_autoptr(GError) error = NULL;
    g_assert_false(
        batch_run(&KIND, &owner, 2 * PARTS, 1, &(Monitor){stop_halfway, NULL, &last}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(last, >=, 0.5);
    g_assert_cmpuint(owner.count, <, 2 * PARTS);
    g_assert_cmpint(alive, ==, 0);
}

static void test_restart_from_collect(void)
{
    Engine *engine = engine_new(2);
    Owner owner = plain_owner();
    owner.restart_at = 10;
    owner.batch = batch_new(engine, &KIND, &owner, ENGINE_NORMAL);
    batch_start(owner.batch, PARTS);
    g_assert_true(batch_wait(owner.batch, NULL, NULL));
    const guint *last = owner.collected + owner.count - 3;
    g_assert_cmpuint(last[0], ==, 10);
    g_assert_cmpuint(last[1] + last[2], ==, 1);

    batch_start(owner.batch, PARTS);
    g_object_unref(owner.batch);
    g_assert_cmpuint(engine_job_count(engine), ==, 0);
    engine_free(engine);
    g_assert_cmpint(alive, ==, 0);
}

/* Of 3, 2 and 1 parts. */
static guint next_round(gpointer data)
{
    const Owner *owner = data;
    g_assert_cmpuint(owner->count, ==, owner->begun);
    return owner->count == 3 ? 2 : owner->count == 5;
}

static void test_rounds(void)
{
    const BatchKind kind = {begin, work, NULL, free_part, collect, .next_round = next_round};
    Owner owner = plain_owner();
    double last = 0;
    g_assert_true(batch_run(&kind, &owner, 3, 2, &(Monitor){stop_halfway, NULL, &last}, NULL));
    const guint expected[] = {0, 1, 2, 0, 1, 0};
    g_assert_cmpmem(owner.collected, owner.count * sizeof(guint), expected, sizeof expected);
    g_assert_cmpfloat(last, >, 0.1);

    owner = plain_owner();
    owner.fail_to_collect = 2;
    g_assert_false(batch_run(&kind, &owner, 3, 2, NULL, NULL));
    g_assert_cmpuint(owner.begun, ==, 3);
    g_assert_cmpint(alive, ==, 0);
}

static void count_call(guint part, guint parts, gpointer calls)
{
    ((guint *)calls)[part]++;
}

static void run_loops(guint part, guint parts, gpointer unused)
{
    guint calls[7] = {0};
    for (guint round = 1; round <= 500; round++) {
        parallel_for(G_N_ELEMENTS(calls), count_call, calls);
        for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
            g_assert_cmpuint(calls[i], ==, round);
    }
}

static void test_parallel_for_from_several_threads(void)
{
    parallel_for(2, run_loops, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/ordered", test_ordered);
    g_test_add_func("/batch/errors", test_errors);
    g_test_add_func("/batch/monitor-stops", test_monitor_stops);
    g_test_add_func("/batch/restart-from-collect", test_restart_from_collect);
    g_test_add_func("/batch/rounds", test_rounds);
    g_test_add_func("/parallel-for/from-several-threads", test_parallel_for_from_several_threads);
    return g_test_run();
}
