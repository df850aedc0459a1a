#include "tasks/chaos.h"

enum {
    MAPS = 2,
    SAMPLES = 70
};

typedef struct {
    guint known, count[MAPS];
    double exponents[MAPS][SAMPLES];
} Samples;

static guint count_known(gpointer samples, guint map)
{
    return map == 0 ? ((Samples *)samples)->known : 0;
}

static gboolean collect(gpointer user_data, guint map, const LyapunovResult *results, guint count,
                        GError **error)
{
    Samples *samples = user_data;
    g_assert_cmpuint(samples->count[map] + count, <=, SAMPLES);
    for (guint i = 0; i < count; i++)
        samples->exponents[map][samples->count[map]++] = results[i].exponent;
    return TRUE;
}

static Samples measure(gboolean in_passes, guint known)
{
    Samples samples = {known, {known}};
    ShareTask task = {model_default(), (double[]){4, 6}, MAPS,    SAMPLES,
                      in_passes,       count_known,      collect, &samples};
    g_assert_true(batch_run(&SHARE_BATCH, &task, share_task_count_parts(&task), 2, NULL, NULL));
    g_assert_cmpuint(samples.count[0], ==, SAMPLES);
    g_assert_cmpuint(samples.count[1], ==, SAMPLES);
    return samples;
}

/* The window works in passes, and resumes; the command line goes map after map. */
static void test_passes_take_the_same_samples(void)
{
    Samples whole = measure(FALSE, 0), resumed = measure(TRUE, 32);
    for (guint map = 0; map < MAPS; map++) {
        for (guint i = count_known(&resumed, map); i < SAMPLES; i++)
            g_assert_cmpfloat(resumed.exponents[map][i], ==, whole.exponents[map][i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chaos/passes-take-the-same-samples", test_passes_take_the_same_samples);
    return g_test_run();
}
