#include "base/failure.h"
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void test_parse(void)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"0.8", 0.8},    {"0,8", 0.8},   {"−0,3", -0.3},    {" \t2 \n", 2},
                 {"\u00A07", 7},  {"1e−3", 1e-3}, {"+.5", 0.5},      {"5.", 5},
                 {"1E+2", 100.0}, {"0e-999", 0},  {"－０．８", -0.8}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value;
        g_assert_true(number_parse(cases[i].text, "x", &value, NULL));
        g_assert_cmpfloat(value, ==, cases[i].value);
    }
}

static void test_errors(void)
{
    static const char *const texts[] = {"",      " ",       "nan", "inf",   "-infinity", "0x10",
                                        "1e999", "1e-999",  "1x",  "1 2",   "1,000.5",   "--1",
                                        "1e",    "\xFF%s1", ".",   "30deg", "1,2,3"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        double value = 7;
        g_assert_false(number_parse(texts[i], "the mass", &value, &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
        g_assert_true(g_str_has_prefix(error->message, "the mass is \""));
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        g_assert_cmpfloat(value, ==, 7);
    }
}

static double angle_of(const char *text, gboolean in_degrees)
{
    double radians = NAN;
    number_parse_angle(text, "θ", in_degrees, &radians, NULL);
    return radians;
}

static void test_angles(void)
{
    g_assert_cmpfloat(angle_of("180deg", FALSE), ==, G_PI);
    g_assert_cmpfloat(angle_of(" −90 ° ", FALSE), ==, -G_PI / 2);
    g_assert_cmpfloat(angle_of("45", TRUE), ==, G_PI / 4);
    g_assert_cmpfloat(angle_of("0,5 RAD", TRUE), ==, 0.5);
    g_assert_cmpfloat(angle_of("0.5", FALSE), ==, 0.5);
    g_assert_cmpfloat(angle_of("pi/2", TRUE), ==, G_PI_2);
    g_assert_cmpfloat(angle_of("360/4 degrees", FALSE), ==, G_PI_2);
    g_assert_cmpfloat_with_epsilon(angle_of("0.5*180/pi", TRUE), 0.5, 1e-15);
    g_assert_true(isnan(angle_of("pi-1deg", FALSE)));
    g_assert_true(isnan(angle_of("deg", FALSE)));
    g_assert_true(isnan(angle_of("1raddeg", FALSE)));
}

static void test_expressions(void)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"pi/2", G_PI / 2},
        {"3*pi/7", 3 * G_PI / 7},
        {"3π/7", 3 * G_PI / 7},
        {"0.49*pi", 0.49 * G_PI},
        {"0,49 × PI", 0.49 * G_PI},
        {"−π", -G_PI},
        {"1/30", 1.0 / 30},
        {"-1 / -4", 0.25},
        {"pi-1e-3", G_PI - 1e-3},
        {"1+2*3", 7},
        {"(1+2)*3", 9},
        {"1/(2pi)", 1 / (2 * G_PI)},
        {"10^6", 1e6},
        {"-2**2", -4},
        {"2^-2", 0.25},
        {"3*sqrt(2+2)", 6},
        {"8/2*2", 8},
        {"1e-3-1e-3", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = NAN;
        number_parse(cases[i].text, "x", &value, NULL);
        g_assert_cmpfloat(value, ==, cases[i].value);
    }
}

static void test_bad_expressions(void)
{
    static const char *const texts[] = {"1/0",        "1/(1/0)", "1/2pi", "pi2",       "pie",
                                        "1 1/2",      "(1",      "1)",    "()",        "2*",
                                        "sqrt(-1)",   "sqrt4",   "2^3^2", "x^0",       "1/30/2026",
                                        "2026-01-30", "01/30",   "1-2",   "0.5 - 0.8", "10^-999"};
    double value;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_test_message("%s", texts[i]);
        g_assert_false(number_parse(texts[i], "x", &value, NULL));
    }
    g_autofree char *deep = g_strnfill(1000000, '(');
    g_assert_false(number_parse(deep, "x", &value, NULL));
}

static double rate_of(const char *text, gboolean in_degrees)
{
    double radians = NAN;
    number_parse_rate(text, "ω", in_degrees, &radians, NULL);
    return radians;
}

static void test_rates(void)
{
    g_assert_cmpfloat(rate_of("90deg/s", FALSE), ==, G_PI_2);
    g_assert_cmpfloat(rate_of("90 °/sec", FALSE), ==, G_PI_2);
    g_assert_cmpfloat(rate_of("90", TRUE), ==, G_PI_2);
    g_assert_cmpfloat(rate_of("pi/2 rad/s", TRUE), ==, G_PI_2);
    g_assert_true(isnan(rate_of("90deg/min", FALSE)));
    g_assert_true(isnan(angle_of("90deg/s", FALSE)));
}

static gboolean is_warned_of(const char *text)
{
    g_autofree char *warning = number_warn_of_degrees(text, "θ", angle_of(text, FALSE));
    return warning != NULL;
}

static void test_bare_degrees(void)
{
    static const char *const degrees[] = {"120", "-10", "7", "11", "22.5", "179.99", "360"};
    static const char *const radians[] = {"3",    "6.28",   "120rad",       "720deg",
                                          "3*pi", "12.566", "57.293847561", "1e6"};
    for (size_t i = 0; i < G_N_ELEMENTS(degrees); i++)
        g_assert_true(is_warned_of(degrees[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(radians); i++)
        g_assert_false(is_warned_of(radians[i]));
}

static void test_layout(void)
{
    static const char *const texts[] = {
        "0",      "-0",    "0.8",    "20",   "-1.5", "0.0001", "1e-5", "1000000000000000",
        "1.5e16", "64000", "5e-324", "1e23", "-inf", "123.25", "nan",  "0.30000000000000004"};
    char text[NUMBER_TEXT_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_assert_cmpuint(number_format(g_ascii_strtod(texts[i], NULL), text), ==, strlen(texts[i]));
        g_assert_cmpstr(text, ==, texts[i]);
    }
}

static void test_counts(void)
{
    for (int shift = 0; shift < 64; shift++) {
        guint64 counts[] = {G_MAXUINT64 >> shift, (G_MAXUINT64 >> shift) / 2 + 1, (guint64)shift};
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
            char text[NUMBER_TEXT_SIZE];
            g_autofree char *expected = g_strdup_printf("%" G_GUINT64_FORMAT, counts[i]);
            number_format_count(counts[i], text);
            g_assert_cmpstr(text, ==, expected);
        }
    }
}

static void assert_reads_back(double value)
{
    char text[NUMBER_TEXT_SIZE];
    number_format(value, text);
    g_assert_cmpfloat(g_ascii_strtod(text, NULL), ==, value);
}

static void test_reads_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300000; i++) {
        guint64 bits = (guint64)g_rand_int(random) << 32;
        bits |= g_rand_int(random);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            assert_reads_back(value);
        assert_reads_back(g_rand_double_range(random, -4, 4));
    }
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        double power = ldexp(1, exponent);
        assert_reads_back(nextafter(power, 0));
        assert_reads_back(power);
        assert_reads_back(nextafter(power, INFINITY));
    }
    assert_reads_back(DBL_MAX);
    assert_reads_back(1e23);
}

static void test_short_numbers_stay_short(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 50000; i++) {
        int digits = g_rand_int_range(random, 0, 100000000);
        g_autofree char *typed =
            g_strdup_printf("3.%d7e-%d", digits, g_rand_int_range(random, 5, 300));
        char text[NUMBER_TEXT_SIZE];
        number_format(g_ascii_strtod(typed, NULL), text);
        g_assert_cmpstr(text, ==, typed);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/number/parse", test_parse);
    g_test_add_func("/number/errors", test_errors);
    g_test_add_func("/number/angles", test_angles);
    g_test_add_func("/number/expressions", test_expressions);
    g_test_add_func("/number/bad-expressions", test_bad_expressions);
    g_test_add_func("/number/rates", test_rates);
    g_test_add_func("/number/bare-degrees", test_bare_degrees);
    g_test_add_func("/number/layout", test_layout);
    g_test_add_func("/number/counts", test_counts);
    g_test_add_func("/number/reads-back", test_reads_back);
    g_test_add_func("/number/short-numbers-stay-short", test_short_numbers_stay_short);
    return g_test_run();
}
