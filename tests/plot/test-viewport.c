#include "plot/area.h"

static const Viewport WHOLE = {-2, 2, -5, 5};

static void test_zoom_holds_its_anchor(void)
{
    PlotArea area = {WHOLE, 70, 30, 600, 400, 1};
    PlotPosition pointer = {211, 307};
    PendulumPoint anchor = plot_area_unproject(&area, pointer);
    for (int i = 0; i < 9; i++)
        area.viewport = viewport_zoom(&area.viewport, plot_area_unproject(&area, pointer), 10);

    PlotPosition now = plot_area_project(&area, anchor);
    g_assert_cmpfloat_with_epsilon(now.x, pointer.x, 0.01);
    g_assert_cmpfloat_with_epsilon(now.y, pointer.y, 0.01);
    g_assert_cmpfloat_with_epsilon(area.viewport.x_max - area.viewport.x_min, 4e-9, 1e-14);
}

static void test_confine(void)
{
    Viewport view = viewport_confine(&(Viewport){1.5, 2.5, -9, 9}, &WHOLE);
    g_assert_true(viewport_equal(&view, &(Viewport){1, 2, -5, 5}));

    view = viewport_confine(&(Viewport){1, 1, 2, 2}, &WHOLE);
    g_assert_cmpfloat_with_epsilon(view.x_max - view.x_min, 4e-12, 1e-15);
    g_assert_cmpfloat_with_epsilon(viewport_zoom_left(&view, &WHOLE), 1, 1e-3);

    PendulumPoint anchor = {0.3, 0.7};
    view = viewport_zoom(&WHOLE, anchor, 1.1);
    view = viewport_zoom(&view, anchor, 1 / 1.1);
    view = viewport_confine(&view, &WHOLE);
    g_assert_true(viewport_equal(&view, &WHOLE));
}

static void test_rest_has_a_view(void)
{
    Model model = model_default();
    PendulumRegion region = model_region(&model, 0);
    Viewport view = viewport_around_region(&region);
    g_assert_cmpfloat(view.x_min, <, view.x_max);
    g_assert_cmpfloat(view.y_min, <, view.y_max);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/viewport/zoom-holds-its-anchor", test_zoom_holds_its_anchor);
    g_test_add_func("/viewport/confine", test_confine);
    g_test_add_func("/viewport/rest-has-a-view", test_rest_has_a_view);
    return g_test_run();
}
