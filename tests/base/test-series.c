#include "base/series.h"

enum {
    LENGTH = 100000
};

static PendulumCrossing crossing_at(size_t index)
{
    double n = (double)index;
    return (PendulumCrossing){n, n + 0.25, -n, 2 * n, n / 8};
}

static void grow_to(Series *series, size_t length)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    PendulumCrossing batch[300];
    for (size_t count; (count = series_count(series)) < length;) {
        size_t size = (size_t)g_rand_int_range(random, 0, G_N_ELEMENTS(batch));
        size = MIN(size, length - count);
        for (size_t i = 0; i < size; i++)
            batch[i] = crossing_at(count + i);
        series_append(series, batch, size);
    }
}

static void assert_crossing(PendulumCrossing found, size_t index)
{
    PendulumCrossing expected = crossing_at(index);
    g_assert_cmpmem(&found, sizeof found, &expected, sizeof expected);
}

static void assert_range(const Series *series, size_t from, size_t to)
{
    SeriesIter iter = series_iter(series, from, to);
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        for (size_t i = 0; i < span.count; i++)
            assert_crossing(series_span_get(&span, i), from++);
    }
    g_assert_cmpuint(from, ==, to);
}

static void test_any_range(void)
{
    g_autoptr(Series) series = series_new();
    assert_range(series, 0, 0);
    grow_to(series, LENGTH);
    assert_range(series, 0, LENGTH);
    for (size_t from = 0; from < 2000; from++) {
        assert_range(series, from, from + from % 200);
        assert_crossing(series_get(series, LENGTH - 1 - from), LENGTH - 1 - from);
    }
}

static void test_values_never_move(void)
{
    Series *series = series_new();
    grow_to(series, 10);
    g_autoptr(Series) snapshot = series_ref(series);
    SeriesIter iter = series_iter(snapshot, 0, 10);
    SeriesSpan span;
    g_assert_true(series_iter_next(&iter, &span));

    grow_to(series, LENGTH);
    series_unref(series);
    assert_crossing(series_span_get(&span, 9), 9);
}

static gpointer append_all(gpointer series)
{
    grow_to(series, LENGTH);
    return NULL;
}

static void test_read_while_appending(void)
{
    g_autoptr(Series) series = series_new();
    GThread *writer = g_thread_new("writer", append_all, series);
    for (size_t seen = 0, count; seen < LENGTH; seen = count) {
        count = series_count(series);
        assert_range(series, seen, count);
        g_thread_yield();
    }
    g_thread_join(writer);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/series/any-range", test_any_range);
    g_test_add_func("/series/values-never-move", test_values_never_move);
    g_test_add_func("/series/read-while-appending", test_read_while_appending);
    return g_test_run();
}
