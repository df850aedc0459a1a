/* Numerics version 1. Stored atlases carry on from these bits, so no hash here may change. */
#include <pendulum/data.h>

#include <glib.h>
#include <string.h>

enum {
    CROSSINGS = 8, /* before the checkpoint, and again after it */
};

static const PendulumModel MODELS[] = {
    {1, 1, 1, 1, 1},
    {0.2, 3, 0.3, 0.2, 9.81},
    {1.7, 0.03, 0.7, 2.9, 1.62},
    {3, 0.7, 1.1, 0.6, 0},
};

/* In the model's unit: from a tiny swing to fast rotation. */
static const double ENERGIES[] = {1e-9, 0.7, 9.3, 4e4};

static const struct {
    const char *name;
    PendulumIntegrator integrator;
    const char *hashes[G_N_ELEMENTS(MODELS)];
} PINS[] = {
    {"taylor", {PENDULUM_TAYLOR}, {"f9be9cd48dbb", "c64484bcfb69", "fe4071a69258", "1186eec02bfc"}},
    {"taylor-1e-12",
     {.tolerance = 1e-12},
     {"2eba44b7de08", "3ff0e16bbcb9", "846391e5a794", "244d35d4d8d3"}},
    {"taylor-1e-8",
     {.tolerance = 1e-8},
     {"f03df3669b76", "0823fa76d17f", "2e6cff084a2f", "a5bb4c51177c"}},
    {"taylor-1e-4",
     {.tolerance = 1e-4},
     {"d3f3ff0262e8", "db9c30a20552", "23863fd8bb8c", "9e7ea9e9e458"}},
    {"lpa", {PENDULUM_LPA, 2e-4}, {"c52fdff74fcd", "231ad00b1d12", "af0dcce67931", "c8d6907a53b9"}},
    {"heun", {PENDULUM_HEUN}, {"20fda5b7e3df", "a93a2084b440", "d3930daf8477", "d156157da72e"}},
};

static void hash_numbers(GChecksum *hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint64 bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        bits = GUINT64_TO_LE(bits);
        g_checksum_update(hash, (const guchar *)&bits, sizeof bits);
    }
}

#define HASH(hash, ...) \
    hash_numbers(hash, (double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

/* Angles count in single precision: the last bit of atan2 is the C library's own. Without
 * volatile, GCC 12 drops the rounding when it vectorises. */
static double coarse(double angle)
{
    volatile float rounded = angle;
    return rounded;
}

static void hash_checkpoint(GChecksum *hash, const PendulumCheckpoint *now)
{
    HASH(hash, coarse(now->state.theta1), coarse(now->state.theta2), now->state.omega1,
         now->state.omega2, now->time, now->energy_error, now->step, now->crossings,
         now->last_crossing_time, now->step_start_time, now->step_crossings);
    hash_numbers(hash, now->step_variables, G_N_ELEMENTS(now->step_variables));
}

/* The limit on steps ends the motions that cross seldom or never. */
static void hash_crossings(GChecksum *hash, PendulumData *data)
{
    PendulumCrossing crossings[CROSSINGS];
    PendulumRun run = pendulum_run_default(data);
    run.crossings = crossings;
    run.capacity = CROSSINGS;
    run.steps = 40000;
    pendulum_advance(&run, 1);

    HASH(hash, run.outcome, run.found);
    for (const PendulumCrossing *c = crossings; c < crossings + run.found; c++)
        HASH(hash, c->time, coarse(c->angle), c->momentum, c->other_momentum, c->energy_error);
    hash_checkpoint(hash, pendulum_data_now(data));
}

/* Stops inside a step, and carries on from the checkpoint in a copy that has not moved. */
static void hash_trajectory(GChecksum *hash, PendulumData *data)
{
    g_assert_nonnull(data);
    PendulumData *resumed = pendulum_data_copy(data);
    const PendulumIntegrator *integrator = pendulum_data_integrator(data);
    HASH(hash, pendulum_data_energy(data), integrator->step, integrator->tolerance);
    hash_crossings(hash, data);

    PendulumRun run = pendulum_run_default(data);
    run.until = 1.03 * pendulum_data_now(data)->time;
    pendulum_advance(&run, 1);
    hash_checkpoint(hash, pendulum_data_now(data));

    pendulum_data_restore(resumed, pendulum_data_now(data));
    hash_crossings(hash, resumed);
    pendulum_data_free(resumed);
    pendulum_data_free(data);
}

static void hash_section(GChecksum *hash, const PendulumModel *model,
                         const PendulumIntegrator *integrator)
{
    const PendulumState state = {2.1, -0.8, 0.4, 1.3};
    hash_trajectory(hash, pendulum_data_new(model, integrator, &state, NULL));

    for (size_t i = 0; i < G_N_ELEMENTS(ENERGIES); i++) {
        double energy = ENERGIES[i] * pendulum_model_energy_unit(model);
        PendulumRegion region = pendulum_region(model, energy);
        double angle = energy < 1e-3 ? 1e-6 : 0.1;
        PendulumPoint point = {angle, 0.4 * pendulum_region_max_momentum(&region, angle)};
        hash_trajectory(hash, pendulum_data_new_on_section(model, integrator, energy, point, NULL));
    }
}

static void test_bits(gconstpointer index)
{
    size_t pin = GPOINTER_TO_SIZE(index);
    for (size_t i = 0; i < G_N_ELEMENTS(MODELS); i++) {
        g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
        PendulumModel model = MODELS[i];
        hash_section(hash, &model, &PINS[pin].integrator);
        model.section = PENDULUM_SECTION_THETA1;
        hash_section(hash, &model, &PINS[pin].integrator);

        if (!g_str_has_prefix(g_checksum_get_string(hash), PINS[pin].hashes[i])) {
            g_test_message("%s, model %zu, now gives %.12s", PINS[pin].name, i,
                           g_checksum_get_string(hash));
            g_test_fail();
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(PINS); i++) {
        g_autofree char *path = g_strconcat("/trajectories/", PINS[i].name, NULL);
        g_test_add_data_func(path, GSIZE_TO_POINTER(i), test_bits);
    }
    return g_test_run();
}
