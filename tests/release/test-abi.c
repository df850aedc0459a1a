/* A program compiled against the release still compiles, links and finds its fields. The layouts
 * are those of 64-bit systems. */
#include <pendulum/data.h>
#include <pendulum/model.h>

#include <glib.h>

#define HAS_TYPE(expression, type) __builtin_types_compatible_p(__typeof__(expression), type)
#define VALUE(name, value) _Static_assert((name) == (value), #name " has another value")
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " has another size")
#define FIELD(type, field, field_type, offset)                                                    \
    _Static_assert(offsetof(type, field) == (offset) && HAS_TYPE(((type *)0)->field, field_type), \
                   #type "." #field " has another place or type")

VALUE(PENDULUM_SECTION_THETA2, 0);
VALUE(PENDULUM_SECTION_THETA1, 1);

VALUE(PENDULUM_TAYLOR, 0);
VALUE(PENDULUM_LPA, 1);
VALUE(PENDULUM_HEUN, 2);

VALUE(PENDULUM_RUNNING, 0);
VALUE(PENDULUM_FOUND_ALL, 1);
VALUE(PENDULUM_REACHED_TIME, 2);
VALUE(PENDULUM_TOOK_STEPS, 3);
VALUE(PENDULUM_NO_CROSSING, 4);
VALUE(PENDULUM_DIVERGED, 5);

SIZE(PendulumError, 256);
FIELD(PendulumError, message, char[256], 0);

SIZE(PendulumModel, 48);
FIELD(PendulumModel, mass1, double, 0);
FIELD(PendulumModel, mass2, double, 8);
FIELD(PendulumModel, length1, double, 16);
FIELD(PendulumModel, length2, double, 24);
FIELD(PendulumModel, gravity, double, 32);
FIELD(PendulumModel, section, PendulumSection, 40);

SIZE(PendulumState, 32);
FIELD(PendulumState, theta1, double, 0);
FIELD(PendulumState, theta2, double, 8);
FIELD(PendulumState, omega1, double, 16);
FIELD(PendulumState, omega2, double, 24);

SIZE(PendulumPair, 16);
FIELD(PendulumPair, upper, double, 0);
FIELD(PendulumPair, lower, double, 8);

SIZE(PendulumPoint, 16);
FIELD(PendulumPoint, angle, double, 0);
FIELD(PendulumPoint, momentum, double, 8);

SIZE(PendulumRegion, 24);
FIELD(PendulumRegion, energy, double, 0);
FIELD(PendulumRegion, inertia, double, 8);
FIELD(PendulumRegion, weight, double, 16);

SIZE(PendulumIntegrator, 24);
FIELD(PendulumIntegrator, method, PendulumMethod, 0);
FIELD(PendulumIntegrator, step, double, 8);
FIELD(PendulumIntegrator, tolerance, double, 16);

SIZE(PendulumCrossing, 40);
FIELD(PendulumCrossing, time, double, 0);
FIELD(PendulumCrossing, angle, double, 8);
FIELD(PendulumCrossing, momentum, double, 16);
FIELD(PendulumCrossing, other_momentum, double, 24);
FIELD(PendulumCrossing, energy_error, double, 32);

SIZE(PendulumCheckpoint, 152);
FIELD(PendulumCheckpoint, state, PendulumState, 0);
FIELD(PendulumCheckpoint, time, double, 32);
FIELD(PendulumCheckpoint, energy_error, double, 40);
FIELD(PendulumCheckpoint, step, double, 48);
FIELD(PendulumCheckpoint, crossings, uint64_t, 56);
FIELD(PendulumCheckpoint, last_crossing_time, double, 64);
FIELD(PendulumCheckpoint, step_variables, double[8], 72);
FIELD(PendulumCheckpoint, step_start_time, double, 136);
FIELD(PendulumCheckpoint, step_crossings, uint32_t, 144);

SIZE(PendulumRun, 64);
FIELD(PendulumRun, data, PendulumData *, 0);
FIELD(PendulumRun, crossings, PendulumCrossing *, 8);
FIELD(PendulumRun, capacity, size_t, 16);
FIELD(PendulumRun, until, double, 24);
FIELD(PendulumRun, steps, uint64_t, 32);
FIELD(PendulumRun, patience, double, 40);
FIELD(PendulumRun, found, size_t, 48);
FIELD(PendulumRun, outcome, PendulumOutcome, 56);

typedef void (*Function)(void);

/* Compiles only if the function has just this signature. */
#define FUNCTION(result, name, ...) \
    _Generic(&(name), __typeof__(result)(*)(__VA_ARGS__) : (Function)(name))

/* Volatile, so that the linker must find each in the shared library. */
static const volatile Function FUNCTIONS[] = {
    FUNCTION(PendulumModel, pendulum_model_default, void),
    FUNCTION(bool, pendulum_model_equal, const PendulumModel *, const PendulumModel *),
    FUNCTION(bool, pendulum_model_check, const PendulumModel *, PendulumError *),
    FUNCTION(bool, pendulum_model_check_energy, const PendulumModel *, double, PendulumError *),
    FUNCTION(bool, pendulum_model_check_state, const PendulumModel *, const PendulumState *,
             PendulumError *),
    FUNCTION(double, pendulum_model_energy_unit, const PendulumModel *),
    FUNCTION(double, pendulum_energy, const PendulumModel *, const PendulumState *),
    FUNCTION(PendulumPair, pendulum_momenta, const PendulumModel *, const PendulumState *),
    FUNCTION(PendulumPair, pendulum_accelerations, const PendulumModel *, const PendulumState *),
    FUNCTION(double, pendulum_wrap_angle, double),
    FUNCTION(PendulumRegion, pendulum_region, const PendulumModel *, double),
    FUNCTION(double, pendulum_region_max_angle, const PendulumRegion *),
    FUNCTION(double, pendulum_region_max_momentum, const PendulumRegion *, double),
    FUNCTION(bool, pendulum_region_contains, const PendulumRegion *, PendulumPoint),
    FUNCTION(bool, pendulum_section_state, const PendulumModel *, double, PendulumPoint,
             PendulumState *, PendulumError *),
    FUNCTION(const char *, pendulum_method_name, PendulumMethod),
    FUNCTION(bool, pendulum_integrator_check, const PendulumIntegrator *, PendulumError *),
    FUNCTION(PendulumData *, pendulum_data_new, const PendulumModel *, const PendulumIntegrator *,
             const PendulumState *, PendulumError *),
    FUNCTION(PendulumData *, pendulum_data_new_on_section, const PendulumModel *,
             const PendulumIntegrator *, double, PendulumPoint, PendulumError *),
    FUNCTION(PendulumData *, pendulum_data_copy, const PendulumData *),
    FUNCTION(void, pendulum_data_free, PendulumData *),
    FUNCTION(const PendulumModel *, pendulum_data_model, const PendulumData *),
    FUNCTION(const PendulumIntegrator *, pendulum_data_integrator, const PendulumData *),
    FUNCTION(const PendulumState *, pendulum_data_start, const PendulumData *),
    FUNCTION(double, pendulum_data_energy, const PendulumData *),
    FUNCTION(bool, pendulum_data_start_point, const PendulumData *, PendulumPoint *),
    FUNCTION(double, pendulum_data_patience, const PendulumData *),
    FUNCTION(const PendulumCheckpoint *, pendulum_data_now, const PendulumData *),
    FUNCTION(void, pendulum_data_restore, PendulumData *, const PendulumCheckpoint *),
    FUNCTION(void, pendulum_data_rewind, PendulumData *),
    FUNCTION(PendulumRun, pendulum_run_default, PendulumData *),
    FUNCTION(void, pendulum_advance, PendulumRun *, size_t),
    FUNCTION(const char *, pendulum_kernel_name, void),
};

static void test_functions(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
        g_assert_true(FUNCTIONS[i] != NULL);
}

static void test_defaults(void)
{
    PendulumModel model = pendulum_model_default();
    g_assert_true(
        pendulum_model_equal(&model, &(PendulumModel){1, 1, 1, 1, 1, PENDULUM_SECTION_THETA2}));
    g_assert_cmpstr(pendulum_method_name(PENDULUM_TAYLOR), ==, "taylor");
    g_assert_cmpstr(pendulum_method_name(PENDULUM_LPA), ==, "lpa");
    g_assert_cmpstr(pendulum_method_name(PENDULUM_HEUN), ==, "heun");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/abi/functions", test_functions);
    g_test_add_func("/abi/defaults", test_defaults);
    return g_test_run();
}
