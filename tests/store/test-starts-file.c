#include "base/failure.h"
#include "scratch.h"
#include "store/tables/starts-file.h"

#include <math.h>
#include <string.h>

#define HEADER "energy,theta1,L1\n"
#define ROWS "0.8,0,-0.25\n2,0.5,1e-3\n"

/* Each holds the starts of ROWS, the second on this line. */
static const struct {
    const char *text;
    guint line;
} SPELLINGS[] = {
    {HEADER ROWS, 3},
    {"\uFEFFENERGY,Theta1,l1\r\n0.8,0,-0.25\r\n2,0.5,1e-3", 3},
    {"energy,theta1,L1\r0.8,0,-0.25\r2,0.5,1e-3\r\x1A", 3},
    {"Energy;θ1;L1\n0,8;0;−0,25\n2;0,5;1E-03\n", 3},
    {"L₁\tΘ₁\tE\n-0,25\t0\t0,8\n0,001\t,5\t2\n", 3},
    {"\"energy\", \"theta 1\" ,\"L_1\"\n\"0,8\",\"0\",\"-0,25\"\n 2 , +0.5 , 0.001 \n", 3},
    {"My \"starts\n\nenergy, by hand,,\n,,\n" HEADER "\n0.8,0,-0.25,,\n,,\n2,0.5,1e-3\n\n", 9},
    {"```csv\n" HEADER ROWS "```\n", 4},
    {"By (hand)é\n" HEADER ROWS, 4},
    {"Starts with energy theta1 L1\n" HEADER ROWS, 4},
    {"sep=:\nenergy:theta1:L1\n0.8:0:-0.25\n2:0.5:1e-3\n", 4},
    {"# made by hand\n" HEADER "0.8,0,-0.25\n#3,0,0\n # \"note\n2,0.5,1e-3\n", 6},
    {"# energy  theta1 (rad)  L1\n  0.8  0\t-0.25\n2 0.5 1e-3 \n", 3},
    {",energy (J),$\\theta_1$ [rad],L1 (kg m²/s)\n0,0.8,0,-0.25\n1,2,0.5rad,1e-3\n", 3},
    {"note,energy,energy_error,theta1,L1,more\n\"a,\n\"\"b\",0.8,9,0,-0.25\n5\",2,,0.5,1e-3,x\n",
     4},
    {"energy,theta1,L1,theta2\n0.8,0,-0.25,0\n2,0.5,1e-3\n", 3},
    {HEADER "0.8,0,-0.25\n\uFEFFL1;energy;theta1\n1e-3;2;0,5\n", 4},
    {"energy;theta1;L1\n0,800;0;-0,250\n2,000;0,500;0,001\n", 3},
};

static const struct {
    const char *text, *message;
} REFUSALS[] = {
    {"", "no header"},
    {HEADER, "line 1: no start"},
    {ROWS, "line 1: numbers must come below a header"},
    {"title\n1,0,0\n" HEADER ROWS, "line 2: numbers must"},
    {"energy,theta1\n1,0\n", "line 1: the header has no column L1"},
    {"theta1,theta2,omega1\n1,0,0\n", "no column omega2"},
    {"energy,theta2,L2\n" ROWS, "section theta1 = 0"},
    {"energy,theta1,L1,θ1\n" ROWS, "columns 2 and 4 are both theta1"},
    {"energy,theta1 (turns),L1\n" ROWS, "rad or deg"},
    {"energy,theta1/π,L1\n" ROWS, "no column theta1"},
    {"energy,L1,theta1,theta2,omega1,omega2\n1,0,0,0,0,0\n", "each start twice"},
    {"energy,theta1,L1,theta2\n1,0,0,0.1\n", "line 2: theta2 is 0.1"},
    {HEADER ROWS "0,8,0,1\n", "line 4: the row has 4 cells"},
    {"n energy theta1 L1 m\n1 0 0 0\n", "line 2: the row has 4 cells"},
    {HEADER "1,,0\n", "line 2: theta1 is missing"},
    {HEADER "1,0\n", "line 2: L1 is missing"},
    {HEADER "1,0,nan\n", "line 2: L1 is \"nan\""},
    {HEADER "1e999,0,0\n", "line 2: energy is"},
    {HEADER "0x1,0,0\n", "line 2: energy is"},
    {HEADER "1,0,1deg\n", "line 2: L1 is"},
    {HEADER ROWS "#DIV/0!,0,0\n", "line 4: energy is \"#DIV/0!\""},
    {HEADER ROWS "#####,0,0\n", "line 4: energy is"},
    {HEADER ROWS "Total\n", "line 4: energy is \"Total\""},
    {"id,energy,theta1,L1\n#1,1,0,0\n", "line 2: this may be a start or a comment"},
    {HEADER "\"1,0,0\n" ROWS, "line 2: a quote"},
    {"energy,theta1,L1,note\n1,0,0,\"a\n2,0,0,\"b\"\n", "line 2: a quote"},
    {HEADER "\"1,200\",0.5,0\n", "line 2: the mark in \"1,200\""},
    {"energy\ttheta1\tL1\n1,200\t0\t0\n", "line 2: the mark"},
    {"energy;theta1;L1\n1;0,5;0\n1.200;0;0\n", "line 3: the mark in \"1.200\""},
    {"energy;theta1;L1\n1.200,5;0;0\n", "line 2: energy is"},
    {"energy;theta1;L1;crossings\n1;0;0;1.000\n", "line 2: crossings is \"1.000\""},
    {"energy,theta1,L1,crossings\n1,0,0,2.5\n", "whole number"},
    {"energy,theta1,L1,crossings\n1,0,0,0\n", "whole number"},
};

static GArray *parse(const char *bytes, size_t size, PendulumSection section)
{
    g_autoptr(GError) error = NULL;
    GArray *rows = starts_file_parse(bytes, size, section, &error);
    g_assert_no_error(error);
    return rows;
}

static StartsRow first_row(const char *text, PendulumSection section)
{
    g_autoptr(GArray) rows = parse(text, strlen(text), section);
    return g_array_index(rows, StartsRow, 0);
}

static void assert_clean_rows(const char *bytes, size_t size, guint line)
{
    static const double expected[2][3] = {{0.8, 0, -0.25}, {2, 0.5, 1e-3}};
    g_autoptr(GArray) rows = parse(bytes, size, PENDULUM_SECTION_THETA2);
    g_assert_cmpuint(rows->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
        const StartsRow *row = &g_array_index(rows, StartsRow, i);
        g_assert_true(row->on_section && row->crossings == 0);
        g_assert_cmpfloat(row->energy, ==, expected[i][0]);
        g_assert_cmpfloat(row->point.angle, ==, expected[i][1]);
        g_assert_cmpfloat(row->point.momentum, ==, expected[i][2]);
    }
    g_assert_cmpuint(g_array_index(rows, StartsRow, 1).line, ==, line);
}

static void assert_refused(const char *bytes, size_t size, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(starts_file_parse(bytes, size, PENDULUM_SECTION_THETA2, &error));
    g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
    if (!strstr(error->message, message))
        g_error("expected \"%s\" in: %s", message, error->message);
}

static void test_spellings(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        g_test_message("%zu", i);
        assert_clean_rows(SPELLINGS[i].text, strlen(SPELLINGS[i].text), SPELLINGS[i].line);
    }
}

static void test_encodings(void)
{
    static const char *const encodings[] = {"UTF-16",   "UTF-16LE", "UTF-16BE", "UTF-32",
                                            "UTF-32LE", "UTF-32BE", "LATIN1"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        size_t size;
        g_autofree char *bytes =
            g_convert("Größe\r\n" HEADER ROWS, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        assert_clean_rows(bytes, size, 4);
    }
    static const char workbook[] = "PK\3\4\24\0\0\0\10\0";
    assert_refused(workbook, sizeof workbook, "not plain text");
    assert_refused(HEADER ROWS, sizeof(HEADER ROWS), "not plain text");
}

static void test_degrees(void)
{
    static const char *const texts[] = {
        HEADER "1,90deg,0",
        HEADER "1,90\xB0,0",
        ("# These are the starts that we used in the second of the experiments in the "
         "morning\n" HEADER "1,90°,0"),
        "energy,theta1 (deg),L1\n1,90,0",
        "energy,θ₁ [°],L1\n1,90,0",
        "energy,theta1_deg,L1\n1,90,0",
        "energy,theta1 in degrees,L1\n1,90,0",
        "energy theta1 (deg) L1\n1 90 0",
        "energy theta1  (deg) L1\n1 90 0",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_assert_cmpfloat(first_row(texts[i], PENDULUM_SECTION_THETA2).point.angle, ==, G_PI_2);
}

static void test_other_columns(void)
{
    StartsRow row = first_row("L2,crossings,θ2,energy\n1,1e3,2,3", PENDULUM_SECTION_THETA1);
    g_assert_true(row.point.momentum == 1 && row.point.angle == 2 && row.energy == 3);
    g_assert_cmpuint(row.crossings, ==, 1000);

    row = first_row("ω₂ (deg/s),Ω1 (rad/s),θ2,θ1,energy\n180,1,2,3,x", PENDULUM_SECTION_THETA2);
    g_assert_false(row.on_section);
    g_assert_true(row.state.omega2 == G_PI && row.state.omega1 == 1 && row.state.theta2 == 2 &&
                  row.state.theta1 == 3);
}

static void test_errors(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(REFUSALS); i++) {
        g_test_message("%s", REFUSALS[i].message);
        assert_refused(REFUSALS[i].text, strlen(REFUSALS[i].text), REFUSALS[i].message);
    }
}

static void test_limit(void)
{
    g_autoptr(GString) text = g_string_new(HEADER);
    for (guint i = 0; i <= STARTS_FILE_MAX_ROWS; i++)
        g_string_append(text, "1,0,0\n");
    assert_refused(text->str, text->len, "line 1000002: a file may have at most 1000000");
}

static void test_errors_name_the_file(void)
{
    g_autofree char *path = scratch_path("mine.csv");
    for (int exists = 0; exists < 2; exists++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(starts_file_read(path, PENDULUM_SECTION_THETA2, &error));
        g_assert_nonnull(strstr(error->message, "mine.csv: "));
        g_assert_true(g_file_set_contents(path, "", 0, NULL));
    }
}

static void test_mutations(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    guint read = 0;
    for (guint i = 0; i < 20000; i++) {
        const char *text = SPELLINGS[i % G_N_ELEMENTS(SPELLINGS)].text;
        g_autoptr(GBytes) file = scratch_mutate(random, text, strlen(text));
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) rows = starts_file_parse(
            g_bytes_get_data(file, NULL), g_bytes_get_size(file), PENDULUM_SECTION_THETA2, &error);
        g_assert_true(rows ? !error : g_utf8_validate(error->message, -1, NULL));
        for (guint k = 0; rows && k < rows->len; k++, read++) {
            const StartsRow *row = &g_array_index(rows, StartsRow, k);
            g_assert_true(isfinite(row->energy) && isfinite(row->point.angle) &&
                          isfinite(row->point.momentum));
            g_assert_cmpuint(row->line, >, k == 0 ? 1 : row[-1].line);
        }
    }
    g_assert_cmpuint(read, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/starts-file/spellings", test_spellings);
    g_test_add_func("/starts-file/encodings", test_encodings);
    g_test_add_func("/starts-file/degrees", test_degrees);
    g_test_add_func("/starts-file/other-columns", test_other_columns);
    g_test_add_func("/starts-file/errors", test_errors);
    g_test_add_func("/starts-file/limit", test_limit);
    g_test_add_func("/starts-file/errors-name-the-file", test_errors_name_the_file);
    g_test_add_func("/starts-file/mutations", test_mutations);
    return g_test_run();
}
