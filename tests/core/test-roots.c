/* Root isolation on polynomials whose roots are known. */
#include "core/methods/roots.h"

#include <glib.h>

/* −(s − a)(s − b) rises at a alone, and its negative at b alone. */
static void test_graze(void)
{
    for (int bits = 2; bits <= 24; bits++) {
        double a = 0.3125 + 0x1p-26;
        double b = a + 1.0 / (1 << bits);
        for (int sign = -1; sign <= 1; sign += 2) {
            double c[] = {sign * a * b, -sign * (a + b), sign};
            double roots[4];
            g_assert_cmpint(roots_rising(c, 2, c[0] + c[1] + c[2], roots, 4), ==, 1);
            g_assert_cmpfloat_with_epsilon(roots[0], sign < 0 ? a : b, 1e-15 / (b - a));
        }
    }
}

static void test_near_miss(void)
{
    double c[] = {-0.09 - 1e-15, 0.6, -1};
    double roots[4];
    g_assert_cmpint(roots_rising(c, 2, c[0] + c[1] + c[2], roots, 4), ==, 0);
}

/* (s − 0.2)(s − 0.5)(s − 0.9) */
static void test_several(void)
{
    double c[] = {-0.09, 0.73, -1.6, 1};
    double roots[2] = {0};
    g_assert_cmpint(roots_rising(c, 3, 0.04, roots, 1), ==, 1);
    g_assert_cmpfloat(roots[1], ==, 0);
    g_assert_cmpint(roots_rising(c, 3, 0.04, roots, 2), ==, 2);
    g_assert_cmpfloat_with_epsilon(roots[0], 0.2, 1e-15);
    g_assert_cmpfloat_with_epsilon(roots[1], 0.9, 1e-14);
}

/* A root at a joint belongs to the step that ends there. */
static void test_ends(void)
{
    double roots[1];
    g_assert_cmpint(roots_rising((double[]){0, 1}, 1, 1, roots, 1), ==, 0);
    g_assert_cmpint(roots_rising((double[]){0, 0, 0}, 2, 0, roots, 1), ==, 0);
    g_assert_cmpint(roots_rising((double[]){-1, 1}, 1, -1e-17, roots, 1), ==, 0);
    g_assert_cmpint(roots_rising((double[]){-1, 1}, 1, 0, roots, 1), ==, 1);
    g_assert_cmpfloat(roots[0], ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/roots/graze", test_graze);
    g_test_add_func("/roots/near-miss", test_near_miss);
    g_test_add_func("/roots/several", test_several);
    g_test_add_func("/roots/ends", test_ends);
    return g_test_run();
}
