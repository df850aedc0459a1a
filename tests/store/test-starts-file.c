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
    {HEADER "4/5,0*pi,-1/4\n2,1/2,10^-3\n", 3},
    {"E,q1,p1\n" ROWS, 3},
    {"energy,theta1,L1,p1,q1\n0.8,0,-0.25,9,9\n2,0.5,1e-3,9,9\n", 3},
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
    {"energy,L1,theta1,theta2,omega1,omega2\n1,0,0,0,0,0\n",
     "line 2: energy is 1, but the row's state has 0"},
    {"energy,theta1,theta2,L1,L2\n2.5,0,0,3,99\n", "line 2: energy is 2.5, but the row's state"},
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
    {HEADER ROWS "The end\n", "line 4: energy is \"The end\""},
    {HEADER "1,1/30/2026,0\n", "not a date"},
    {HEADER "1,0,(0.4)\n", "may mean a minus"},
    {HEADER "1 500.5,0,0\n", "mark for thousands"},
    {HEADER "J,deg,J s\n" ROWS, "units belong in the header"},
    {"theta1,theta2,v1,v2\n1,0,0,0\n", "no column omega1 or omega2"},
    {"theta1,theta2,v1,v2\n1,0,0,0\n", "no start is read from \"v1\", \"v2\""},
    {"theta1,theta2,p1\n1,0,0\n", "no column L2"},
    {"theta1,L1\n1,0\n", "no column energy"},
    {"theta1,theta2,L1,L2,m1,m2\n1,0,1,1,1,1\n", "\"L1\" looks like a length"},
    {"theta1,theta2,l1,l2\n1,0,1,1\n", "\"l1\" looks like a length"},
    {"theta1,theta2,w1,dtheta1,w2\n1,0,1,1,1\n", "columns 3 and 4 are both omega1"},
    {"id,energy,theta1,L1\n#1,1,0,0\n", "line 2: this may be a start or a comment"},
    {HEADER "\"1,0,0\n" ROWS, "line 2: a quote"},
    {"energy,theta1,L1,note\n1,0,0,\"a\n2,0,0,\"b\"\n", "line 2: a quote"},
    {HEADER "\"1,200\",0.5,0\n", "line 2: the mark in \"1,200\""},
    {"energy\ttheta1\tL1\n1,200\t0\t0\n", "line 2: the mark"},
    {"energy;theta1;L1\n1;0,5;0\n1.200;0;0\n", "line 3: the mark in \"1.200\""},
    {"energy;theta1;L1\n1.200,5;0;0\n",
     "line 2: energy is \"1.200,5\", but must be written without a mark"},
    {"energy;theta1;L1;crossings\n1;0;0;1.000\n", "line 2: crossings is \"1.000\""},
    {"energy,theta1,L1,crossings\n1,0,0,2.5\n", "whole number"},
    {"energy,theta1,L1,crossings\n1,0,0,0\n", "whole number"},
};

static char warned[1000]; /* by the last file, joined */

static GArray *try_parse(const char *bytes, size_t size, PendulumSection section, GError **error)
{
    Model model = model_default();
    model.section = section;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    GArray *rows = starts_file_parse(bytes, size, &model, warnings, error);
    g_ptr_array_add(warnings, NULL);
    g_autofree char *joined = g_strjoinv("\n", (char **)warnings->pdata);
    g_strlcpy(warned, joined, sizeof warned);
    return rows;
}

static GArray *parse(const char *bytes, size_t size, PendulumSection section)
{
    g_autoptr(GError) error = NULL;
    GArray *rows = try_parse(bytes, size, section, &error);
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
    g_assert_null(try_parse(bytes, size, PENDULUM_SECTION_THETA2, &error));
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

static void test_names_of_velocities(void)
{
    static const char *const headers[] = {"theta_1,theta_2,dtheta_1,dtheta_2",
                                          "theta1,theta2,theta1_dot,theta2_dot",
                                          "θ1,θ2,θ̇1,θ̇2",
                                          "th1,th2,w1,w2",
                                          "theta1,theta2,dθ1/dt (rad/s),dθ2/dt (rad/s)",
                                          "θ1,θ2,θ1',θ2′",
                                          "$\\phi_1$,$\\phi_2$,$\\dot\\phi_1$,$\\dot{\\phi}_2$",
                                          "theta1,theta2,omega1,omega2,dtheta1,w1,p1,L1,L2"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *text = g_strconcat(headers[i], "\n-3,pi/2,-0.3,90deg/s", NULL);
        PendulumState state = first_row(text, PENDULUM_SECTION_THETA2).state;
        g_assert_true(state.theta1 == -3 && state.theta2 == G_PI_2 && state.omega1 == -0.3 &&
                      state.omega2 == G_PI_2);
        g_assert_cmpstr(warned, ==, "");
    }
}

/* With the lower rod level, L1 = 2 ω1 and L2 = ω2; with both down, L = (2 ω1 + ω2, ω1 + ω2). */
static void test_momenta(void)
{
    static const struct {
        const char *text;
        double omega1, omega2;
    } cases[] = {
        {"theta1,theta2,p1,p2\n0,0,2,2", 0, 2},
        {"theta1,theta2,L1,L2\n0,0,3,1", 2, -1},
        {"theta1,theta2,p_θ1,p_θ2,m1,m2,l1,l2\n0,pi/2,3,1,1,1,1,1", 1.5, 1},
        {"energy,theta1,theta2,L1,L2\n3.75,0,pi/2,3,1", 1.5, 1},
        {"energy,theta1,theta2,L1,L2\n2.5,0,0,3,1", 2, -1}, /* crosses the section backwards */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        StartsRow row = first_row(cases[i].text, PENDULUM_SECTION_THETA2);
        g_assert_false(row.on_section);
        g_assert_cmpfloat_with_epsilon(row.state.omega1, cases[i].omega1, 1e-15);
        g_assert_cmpfloat_with_epsilon(row.state.omega2, cases[i].omega2, 1e-15);
        g_assert_cmpstr(warned, ==, "");
    }
}

static void test_warnings(void)
{
    static const struct {
        const char *text;
        guint rows;
        const char *pattern;
    } cases[] = {
        {"name," HEADER "a,1,0,0\nb,2,0,1\nTotal,3,0,1\n", 2, "line 4: *\"Total\" is not a start*"},
        {HEADER ROWS "Summe:\n", 2, "line 4: *left out"},
        {"name," HEADER "total,1,0,0\ntotal chaos,2,0,1\n", 2, ""},
        {HEADER "9,0,0\n9,120,0\n9,90,0\n", 3, "line 3: theta1 is 120 radians*120deg*header"},
        {"energy,theta1 (rad),L1\n9,120,0\n", 1, ""},
        {HEADER "0,0,0\n", 1, "line 2: *pivot, add 3,*"},
        {"energy,theta1,L1,mass1,mass2,g\n1,0,0,1,1,1.0000001\n1,0,0,1,3,9.81\n1,0,0,2,2,2\n", 3,
         "line 3: *has mass2 = 1, gravity = 1; *is --mass2 3 --gravity 9.81"},
        {"theta1,theta2,omega1,omega2,L1 (m),section\n1,0,0,0,2,theta1\n", 1,
         "*is --length1 2 --section theta1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) rows =
            parse(cases[i].text, strlen(cases[i].text), PENDULUM_SECTION_THETA2);
        g_assert_cmpuint(rows->len, ==, cases[i].rows);
        if (!g_pattern_match_simple(cases[i].pattern, warned) || strchr(warned, '\n'))
            g_error("expected \"%s\", but got: %s", cases[i].pattern, warned);
    }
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
        Model model = model_default();
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_assert_null(starts_file_read(path, &model, warnings, &error));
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
        g_autoptr(GArray) rows = try_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                           PENDULUM_SECTION_THETA2, &error);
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
    g_test_add_func("/starts-file/names-of-velocities", test_names_of_velocities);
    g_test_add_func("/starts-file/momenta", test_momenta);
    g_test_add_func("/starts-file/warnings", test_warnings);
    g_test_add_func("/starts-file/errors", test_errors);
    g_test_add_func("/starts-file/limit", test_limit);
    g_test_add_func("/starts-file/errors-name-the-file", test_errors_name_the_file);
    g_test_add_func("/starts-file/mutations", test_mutations);
    return g_test_run();
}
