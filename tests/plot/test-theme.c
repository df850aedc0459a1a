#include "plot/theme.h"

static void test_only_colours_near_the_paper_change(void)
{
    for (guint i = 0; i < 2 * COLOR_PALETTE_SIZE; i++) {
        Color color = color_from_palette(i / 2);
        g_assert_cmphex(plot_legible_color(plot_theme(i % 2), color), ==, color);
    }
    g_assert_cmphex(plot_legible_color(plot_theme(FALSE), 0xFFFFFF), ==, 0x949597);
    g_assert_cmphex(plot_legible_color(plot_theme(TRUE), 0xFFFFFF), ==, 0xFFFFFF);
    g_assert_cmphex(plot_legible_color(plot_theme(TRUE), 0x000000), ==, 0x717173);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/theme/legible", test_only_colours_near_the_paper_change);
    return g_test_run();
}
