/* Every crossing of the reference tables. */
#include "sample.h"
#include "table.h"

#include <math.h>

typedef struct {
    const char *starts, *crossings, *angle;
    PendulumSection section;
    bool from_point;
} Suite;

/* NULL if the row cannot start in the suite's way. */
static Motion *start_case(const Suite *suite, const Table *starts, size_t row)
{
    Model model = {
        table_number(starts, row, "mass1"),   table_number(starts, row, "mass2"),
        table_number(starts, row, "length1"), table_number(starts, row, "length2"),
        table_number(starts, row, "gravity"), suite->section,
    };
    PendulumState state = {
        table_number(starts, row, "theta1"),
        table_number(starts, row, "theta2"),
        table_number(starts, row, "omega1"),
        table_number(starts, row, "omega2"),
    };
    if (!suite->from_point)
        return sample_from_state(model, TAYLOR, state);

    double energy = table_number(starts, row, "energy");
    PendulumPoint point = {state.theta1, table_number(starts, row, "L1")};
    return isnan(energy) ? NULL : sample_from_point(model, TAYLOR, energy, point);
}

/* Returns the share of the tolerance that the trajectory's next crossing uses. */
static double check_crossing(const Suite *suite, Motion *motion, const Table *table, size_t row)
{
    PendulumCrossing found;
    sample_cross(motion, &found, 1);
    g_assert_cmpuint(motion_now(motion)->crossings, ==, table_number(table, row, "n"));

    PendulumRegion region = model_region(motion_model(motion), motion_energy(motion));
    double scale = pendulum_region_max_momentum(&region, 0);
    bool plots_lower = suite->section == PENDULUM_SECTION_THETA1;
    double errors[] = {
        found.time / table_number(table, row, "t") - 1,
        pendulum_wrap_angle(found.angle - table_number(table, row, suite->angle)),
        (found.momentum - table_number(table, row, plots_lower ? "L2" : "L1")) / scale,
        (found.other_momentum - table_number(table, row, plots_lower ? "L1" : "L2")) / scale,
    };

    double worst = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        double share = fabs(errors[i]) / table_number(table, row, "tolerance");
        if (!(share <= 1))
            g_test_fail_printf("%s:%zu: value %zu is off by %g tolerances", suite->crossings,
                               row + 2, i + 1, share);
        worst = fmax(worst, share);
    }
    return worst;
}

static void test_suite(const void *argument)
{
    const Suite *suite = argument;
    g_autoptr(Table) starts = table_read(suite->starts);
    g_autoptr(Table) crossings = table_read(suite->crossings);

    size_t row = 0;
    size_t checked = 0;
    double worst = 0;
    for (size_t start = 0; start < table_rows(starts); start++) {
        g_autoptr(Motion) motion = start_case(suite, starts, start);
        double name = table_number(starts, start, "case");
        for (; row < table_rows(crossings) && table_number(crossings, row, "case") == name; row++) {
            if (motion) {
                worst = fmax(worst, check_crossing(suite, motion, crossings, row));
                checked++;
            }
        }
    }
    g_assert_cmpuint(row, ==, table_rows(crossings));
    g_assert_cmpuint(checked, >, row / 2);
    g_test_message("%zu crossings, using at most %.2g of their tolerance", checked, worst);
}

int main(int argc, char **argv)
{
    static const Suite states = {"starts.csv", "crossings.csv", "theta1"};
    static const Suite points = {"starts.csv", "crossings.csv", "theta1", .from_point = true};
    static const Suite upper = {"upper-starts.csv", "upper-crossings.csv", "theta2",
                                PENDULUM_SECTION_THETA1};
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/reference/from-states", &states, test_suite);
    g_test_add_data_func("/reference/from-points", &points, test_suite);
    g_test_add_data_func("/reference/upper-section", &upper, test_suite);
    return g_test_run();
}
