/* The first picture of a map, and the holes that it starts in. */
#include "tasks/fill/sketch.h"

#include <math.h>

static const Viewport EVERYWHERE = {-INFINITY, INFINITY, -INFINITY, INFINITY};

static double sketch_sea(Model model, double energy)
{
    MapPart whole = map_part_whole(&model, energy);
    g_autoptr(BackdropLayer) layer = sketch_draw(&whole);
    size_t points = backdrop_layer_count_points(layer);
    g_assert_cmpuint(points, >=, SKETCH_POINTS);
    g_assert_cmpuint(points, <, SKETCH_POINTS + SKETCH_POINTS / 10);
    return 1 - (double)backdrop_layer_count_curve_points(layer, &EVERYWHERE) / (double)points;
}

static void test_no_false_chaos(void)
{
    g_assert_cmpfloat(sketch_sea((Model){1, 1, 1, 1, 0}, 1), ==, 0);
    g_assert_cmpfloat(sketch_sea((Model){1, 10, 1, 1, 1}, 1e4), ==, 0);
    g_assert_cmpfloat(sketch_sea(model_default(), 0.01), ==, 0);
    g_assert_cmpfloat(sketch_sea(model_default(), 0.3), ==, 0);
}

static void test_quick_chaos_is_sand(void)
{
    g_assert_cmpfloat(sketch_sea(model_default(), 4.5), >, 0.95);
    g_assert_cmpfloat_with_epsilon(sketch_sea(model_default(), 13), 0.5, 0.2);
}

/* The great island at this energy, in the middle of the top. */
static void test_island_keeps_its_curves(void)
{
    Model model = model_default();
    MapPart whole = map_part_whole(&model, 20);
    g_autoptr(BackdropLayer) layer = sketch_draw(&whole);
    g_assert_cmpuint(backdrop_layer_count_curve_points(layer, &(Viewport){-0.8, 0.8, 5, 8.5}), >,
                     300);
}

static void test_only_much_of_a_map(void)
{
    Model model = model_default();
    MapPart part = map_part_of_view(&model, 1, &(Viewport){0.1, 0.9, 0, 1.5}, FALSE);
    g_assert_true(sketch_suits(&part));
    g_autoptr(BackdropLayer) layer = sketch_draw(&part);
    size_t points = backdrop_layer_count_curve_points(layer, &EVERYWHERE);
    g_assert_cmpuint(points, >, 2000);
    g_assert_cmpuint(backdrop_layer_count_curve_points(layer, &(Viewport){0.1, 0.9, 0, 1.5}), ==,
                     points);

    part.high.angle = 0.2;
    g_assert_false(sketch_suits(&part));
    part = map_part_whole(&model, 0);
    g_assert_false(sketch_suits(&part));
}

/* The left edge joins the right, and every cell is in the region. */
static void test_clearance_is_the_distance(void)
{
    enum {
        SIZE = 100,
        POINTS = 12,
        MOST = 24
    };
    Model model = model_default();
    MapPart part = map_part_of_view(&model, 1000, &(Viewport){-G_PI, G_PI, -9, 9}, FALSE);
    g_autoptr(Coverage) coverage = coverage_new(&part, SIZE);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int columns[POINTS], rows[POINTS];
    for (int i = 0; i < POINTS; i++) {
        columns[i] = g_rand_int_range(random, 0, SIZE);
        rows[i] = g_rand_int_range(random, 0, SIZE);
        coverage_add(coverage,
                     map_part_point(&part, (columns[i] + 0.5) / SIZE, (rows[i] + 0.5) / SIZE));
    }
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
        int column = cell / SIZE, row = cell % SIZE;
        double nearest = MIN(MIN(row + 1, SIZE - row), MOST);
        for (int i = 0; i < POINTS; i++)
            nearest = fmin(nearest, hypot(remainder(column - columns[i], SIZE), row - rows[i]));
        PendulumPoint point = map_part_point(&part, (column + 0.5) / SIZE, (row + 0.5) / SIZE);
        g_assert_cmpfloat_with_epsilon(coverage_clearance(coverage, point, MOST), nearest, 1e-12);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sketch/no-false-chaos", test_no_false_chaos);
    g_test_add_func("/sketch/sand", test_quick_chaos_is_sand);
    g_test_add_func("/sketch/island", test_island_keeps_its_curves);
    g_test_add_func("/sketch/parts", test_only_much_of_a_map);
    g_test_add_func("/sketch/clearance", test_clearance_is_the_distance);
    return g_test_run();
}
