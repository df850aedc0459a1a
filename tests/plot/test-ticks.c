#include "plot/ticks.h"

#include <math.h>
#include <string.h>

static char *join_labels(const Ticks *ticks)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < ticks->count; i++)
        if (*ticks->items[i].label)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", ticks->items[i].label);
    return g_string_free(text, FALSE);
}

static void check(Ticks ticks, const char *labels, const char *caption)
{
    g_autofree char *actual_labels = join_labels(&ticks);
    g_autofree char *actual_caption = ticks_caption(&ticks, "x", NULL);
    g_assert_cmpstr(actual_labels, ==, labels);
    g_assert_cmpstr(actual_caption, ==, caption);
}

static void test_examples(void)
{
    check(ticks_degrees(-180, 180, 5), "−180 −90 0 90 180", "x");
    check(ticks_degrees(-190, 190, 2), "−180 0 180", "x");
    check(ticks_degrees(-64, 64, 7), "−60 −30 0 30 60", "x");
    check(ticks_degrees(26.5, 30.1, 4), "", "x");
    check(ticks_linear_in_print(1.09074, 1.09208, 3), "1.0910 1.0915 1.0920", "x");
    check(ticks_linear_in_print(-2.1e-6, 2.1e-6, 5), "−2 −1 0 1 2", "x / 10⁻⁶");
    Ticks narrow = ticks_linear(0.7 - 1.1e-9, 0.7 + 2.1e-9, 4);
    g_autofree char *caption = ticks_caption(&narrow, "θ", "rad");
    g_assert_cmpstr(caption, ==, "θ − 0.7 (10⁻⁹ rad)");
    check(ticks_linear(-1.1, 1.1, 5), "−1.0 −0.5 0 0.5 1.0", "x");
    check(ticks_linear(-520, 520, 3), "−500 0 500", "x");
    check(ticks_linear(-2.1e-6, 2.1e-6, 5), "−2 −1 0 1 2", "x / 10⁻⁶");
    check(ticks_linear(-1.1e7, 1.1e7, 3), "−1 0 1", "x / 10⁷");
    check(ticks_linear(0.7 - 1.1e-9, 0.7 + 2.1e-9, 4), "−1 0 1 2", "(x − 0.7) / 10⁻⁹");
    check(ticks_linear(-1.2345678 - 1e-10, -1.2345678 + 2.1e-9, 3), "0 1 2",
          "(x + 1.2345678) / 10⁻⁹");
    check(ticks_logarithmic(-3, 3, 7), "0.001 0.01 0.1 1 10 100 1000", "x");
    check(ticks_logarithmic(-4, 0.5, 7), "10⁻⁴ 10⁻³ 10⁻² 10⁻¹ 10⁰", "x");
    check(ticks_logarithmic(-16.5, 0.5, 4), "10⁻¹⁵ 10⁻¹⁰ 10⁻⁵ 10⁰", "x");
}

static void test_impossible_ranges(void)
{
    const double ranges[][2] = {{1, 1}, {2, 1}, {0, NAN}, {0, INFINITY}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        g_assert_cmpuint(ticks_linear(ranges[i][0], ranges[i][1], 5).count, ==, 0);
        g_assert_cmpuint(ticks_logarithmic(ranges[i][0], ranges[i][1], 5).count, ==, 0);
    }
}

static double read_label(const char *label)
{
    gboolean negative = g_str_has_prefix(label, "−");
    return negative ? -g_ascii_strtod(label + strlen("−"), NULL) : g_ascii_strtod(label, NULL);
}

/* What a reader works out from the label and the caption is where the tick stands. */
static void test_labels_are_true_at_any_zoom(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 20000; trial++) {
        double whole = pow(10, g_rand_double_range(random, -9, 9));
        double span = whole * pow(10, g_rand_double_range(random, -11.7, 0.3));
        double min = whole * g_rand_double_range(random, -1, 1), slack = span / 1000;
        int room = g_rand_int_range(random, 0, 30), labels = 0;

        Ticks ticks = ticks_linear(min, min + span, room);
        for (guint i = 0; i < ticks.count; i++) {
            const Tick *tick = &ticks.items[i];
            g_assert_cmpfloat(fabs(tick->value - min - span / 2), <, span / 2 + slack);
            if (!*tick->label)
                continue;
            labels++;
            g_assert_cmpint(g_utf8_strlen(tick->label, -1), <=, TICKS_LABEL_LENGTH);
            g_assert_cmpfloat_with_epsilon(ticks.offset +
                                               read_label(tick->label) * pow(10, ticks.exponent),
                                           tick->value, slack);
        }
        g_assert_cmpint(labels, >=, 2);
        g_assert_cmpint(labels, <=, CLAMP(room, 4, TICKS_MAX_LABELS) + 1);
    }
}

static void test_zoomed_logarithmic_axis_keeps_labels(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 5000; trial++) {
        double min = g_rand_double_range(random, -12, 6);
        double span = pow(10, g_rand_double_range(random, -8, 0.4));
        Ticks ticks = ticks_logarithmic(min, min + span, g_rand_int_range(random, 3, 20));
        int labels = 0;
        for (guint i = 0; i < ticks.count; i++) {
            g_assert_cmpfloat(fabs(ticks.items[i].value - min - span / 2), <, 0.501 * span);
            labels += *ticks.items[i].label != '\0';
        }
        g_assert_cmpint(labels, >=, 2);
    }
}

static void test_round_numbers(void)
{
    static const struct {
        double value;
        const char *text;
    } CASES[] = {
        {0, "0"}, {0.1414, "0.14"}, {0.99999e-6, "10⁻⁶"}, {2.5e-9, "2.5·10⁻⁹"}, {300, "3·10²"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = ticks_format_round(CASES[i].value);
        g_assert_cmpstr(text, ==, CASES[i].text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ticks/examples", test_examples);
    g_test_add_func("/ticks/round-numbers", test_round_numbers);
    g_test_add_func("/ticks/impossible-ranges", test_impossible_ranges);
    g_test_add_func("/ticks/true-at-any-zoom", test_labels_are_true_at_any_zoom);
    g_test_add_func("/ticks/zoomed-logarithmic", test_zoomed_logarithmic_axis_keeps_labels);
    return g_test_run();
}
