#include "store/tables/measurement-file.h"

#include "base/failure.h"
#include "base/number.h"
#include "store/tables/table-reader.h"

#include <math.h>
#include <string.h>

#define WANTED "t,theta1,theta2 or t,x1,y1,x2,y2"

typedef enum {
    ROLE_NONE,
    ROLE_TIME,
    ROLE_FRAME,
    ROLE_ANGLE,
    ROLE_X,
    ROLE_Y,
    ROLE_COUNT,
} Role;

typedef struct {
    const char *words, *title;
    double seconds;
} TimeUnit;

static const TimeUnit TIME_UNITS[] = {
    {"", "t", 1},
    {" ms msec millis millisecond milliseconds ", "t(ms)", 1e-3},
    {" us μs usec μsec micros microsecond microseconds ", "t(us)", 1e-6},
    {" ns nsec nanos nanosecond nanoseconds ", "t(ns)", 1e-9},
    {" min minute minutes ", "t(min)", 60},
};

static const char TIME_WORDS[] = " t time timestamp zeit temps tiempo tempo ";

typedef struct {
    Role role;
    int column;
    int number; /* the digit in the title, or 0 */
    const TimeUnit *time_unit;
    Stated in_degrees, relative;
} ColumnTitle;

typedef struct {
    /* For each role, by number and then from left to right. One too many is kept, to be counted. */
    ColumnTitle titles[ROLE_COUNT][MEASUREMENT_MAX_MARKS + 1];
    int counts[ROLE_COUNT];
    int width, marks;
} Layout;

typedef struct {
    const MeasurementFormat *format;
    MeasurementTable *table;
    Layout layout;
    gboolean is_guessed; /* from the first row's width */
    guint row, incomplete;
} Reading;

/* Titles */

/* Its words and numbers: "θ₁ (deg)" gives theta, 1 and deg. */
static GStrv split_title(const char *title)
{
    g_autofree char *plain = g_utf8_normalize(title, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *lower = g_utf8_strdown(plain ? plain : "", -1);
    g_autoptr(GRegex) word = g_regex_new("\\pL+|\\d+|°", 0, 0, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, lower, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        g_strv_builder_add(words, text);
    }
    return g_strv_builder_end(words);
}

/* `list` has a space before and after each of its words. */
static gboolean has_word(char **words, const char *list)
{
    for (; *words; words++) {
        g_autofree char *framed = g_strconcat(" ", *words, " ", NULL);
        if (strstr(list, framed))
            return TRUE;
    }
    return FALSE;
}

static Role role_of(const char *title, char **words)
{
    /* In "t/s" the slash gives a unit, and elsewhere a rate. */
    if (*words && has_word((char *[]){*words, NULL}, TIME_WORDS) &&
        g_regex_match_simple("^\\s*\\pL+\\s*/", title, 0, 0))
        return ROLE_TIME;
    /* Tracker writes velocity, acceleration and momentum as v_{x}, a_{x} and p_{x}. */
    if (g_regex_match_simple("^[vap]_?\\{?[xy]|^pixel_?\\{|/\\s*s|['′]", title, 0, 0) ||
        has_word(words, " dot vel velocity speed rate acc acceleration err error "))
        return ROLE_NONE;
    if (has_word(words, " x xa xb xc "))
        return ROLE_X;
    if (has_word(words, " y ya yb yc "))
        return ROLE_Y;
    if (has_word(words, " theta θ th phi φ angle winkel "))
        return ROLE_ANGLE;
    if (has_word(words, TIME_WORDS))
        return ROLE_TIME;
    return has_word(words, " frame ") ? ROLE_FRAME : ROLE_NONE;
}

static Stated stated(char **words, const char *yes, const char *no)
{
    if (has_word(words, yes))
        return STATED_YES;
    return has_word(words, no) ? STATED_NO : STATED_NOTHING;
}

static Role add_title(Layout *layout, const char *text)
{
    g_auto(GStrv) words = split_title(text);
    ColumnTitle title = {
        .role = role_of(text, words),
        .column = layout->width++,
        .time_unit = TIME_UNITS,
        .in_degrees = stated(words, " deg degree degrees ° ", " rad radian radians "),
        .relative = stated(words, " rel relative ", " abs absolute "),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TIME_UNITS); i++)
        title.time_unit = has_word(words, TIME_UNITS[i].words) ? &TIME_UNITS[i] : title.time_unit;
    for (char **word = words; *word; word++)
        title.number = g_ascii_isdigit(**word) ? **word - '0' : title.number;

    ColumnTitle *alike = layout->titles[title.role];
    if (layout->counts[title.role] <= MEASUREMENT_MAX_MARKS) {
        int place = layout->counts[title.role]++;
        for (; place > 0 && alike[place - 1].number > title.number; place--)
            alike[place] = alike[place - 1];
        alike[place] = title;
    }
    return title.role;
}

/* Positions win, since a tracker's own angles are about its origin and not about the hinges. */
static gboolean finish_layout(Layout *layout, const MeasurementFormat *format, GError **error)
{
    int marks = layout->counts[ROLE_X], angles = layout->counts[ROLE_ANGLE];
    if (marks >= 2 && marks <= MEASUREMENT_MAX_MARKS && layout->counts[ROLE_Y] == marks)
        layout->marks = marks;
    else if (marks == 1 || (marks == 0 && angles == 1))
        return fail(error, FAILURE_BAD_INPUT,
                    "the columns follow one %s, but a double pendulum needs two: " WANTED,
                    marks ? "point" : "angle");
    else if (angles != 2)
        return fail(
            error, FAILURE_BAD_INPUT,
            "the columns must be two angles, or x and y of two or three points, such as " WANTED
            "; name them, with - for one to skip");
    return layout->counts[ROLE_TIME] > 0 || format->rate > 0 ||
           fail(error, FAILURE_BAD_INPUT,
                "no column holds the time: give the rate, in samples a second");
}

static gboolean layout_from_list(Layout *layout, const char *list, const MeasurementFormat *format,
                                 GError **error)
{
    *layout = (Layout){0};
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        if (add_title(layout, g_strstrip(*name)) == ROLE_NONE && !g_str_equal(*name, "-"))
            return fail(error, FAILURE_BAD_INPUT,
                        "a column is named \"%s\", but must be t, theta1, theta2, x0, y0, x1, y1, "
                        "x2, y2 or -",
                        *name);
    }
    return finish_layout(layout, format, error);
}

static guint count_titles(const TableReader *reader)
{
    Layout layout = {0};
    guint known = 0;
    for (int i = 0; i < table_reader_width(reader); i++)
        known += add_title(&layout, table_reader_cell(reader, i)) != ROLE_NONE;
    return known >= 2 ? known : 0;
}

static gboolean read_header(const TableReader *reader, gpointer data, GError **error)
{
    Reading *reading = data;
    if (reading->format->columns)
        return TRUE;
    Layout layout = {0};
    for (int i = 0; i < table_reader_width(reader); i++)
        add_title(&layout, table_reader_cell(reader, i));
    if (!finish_layout(&layout, reading->format, error))
        return FALSE;
    if (reading->row > 0 && layout.marks != reading->layout.marks)
        return fail(error, FAILURE_BAD_INPUT, "this header names other things than the first");
    reading->layout = layout;
    reading->is_guessed = FALSE;
    return TRUE;
}

static gboolean do_without_header(const TableReader *reader, gpointer data, GError **error)
{
    static const char *const USUAL[] = {
        [2] = "theta1,theta2", [3] = "t,theta1,theta2",   [4] = "x1,y1,x2,y2",
        [5] = "t,x1,y1,x2,y2", [6] = "x0,y0,x1,y1,x2,y2", [7] = "t,x0,y0,x1,y1,x2,y2"};
    Reading *reading = data;
    int width = table_reader_width(reader);
    if (reading->format->columns)
        return TRUE;
    if (width >= (int)G_N_ELEMENTS(USUAL))
        return fail(error, FAILURE_BAD_INPUT,
                    "no header says what the %d columns are: name them, such as " WANTED, width);
    g_ptr_array_add(
        reading->table->notes,
        g_strdup("no header names the columns, so they were guessed from their number"));
    reading->is_guessed = TRUE;
    return layout_from_list(&reading->layout, USUAL[width], reading->format, error);
}

static const ColumnTitle *value_title(const Layout *layout, int value)
{
    if (layout->marks == 0)
        return &layout->titles[ROLE_ANGLE][value];
    return &layout->titles[value % 2 ? ROLE_Y : ROLE_X][value / 2];
}

static int count_values(const Layout *layout)
{
    return layout->marks ? 2 * layout->marks : 2;
}

static const char *value_name(const Layout *layout, int value)
{
    static const char *const NAMES[] = {"theta1", "theta2", "x0", "y0", "x1", "y1", "x2", "y2"};
    return NAMES[layout->marks ? 8 - 2 * layout->marks + value : value];
}

static char *describe_layout(const Layout *layout)
{
    const ColumnTitle *time = layout->counts[ROLE_TIME] ? layout->titles[ROLE_TIME] : NULL;
    GString *text = g_string_new(NULL);
    for (int column = 0; column < layout->width; column++) {
        const char *name = "-";
        if (time && time->column == column)
            name = time->time_unit->title;
        if (layout->counts[ROLE_FRAME] && layout->titles[ROLE_FRAME]->column == column)
            name = "frame";
        for (int i = 0; i < count_values(layout); i++)
            name = value_title(layout, i)->column == column ? value_name(layout, i) : name;
        g_string_append_printf(text, "%s%s", column ? "," : "", name);
    }
    return g_string_free(text, FALSE);
}

/* Rows */

static gboolean is_unmarked(const char *cell)
{
    static const char *const WORDS[] = {"",    "-",    "nan",  "-nan", "na",
                                        "n/a", "#n/a", "none", "null"};
    for (size_t i = 0; !g_ascii_isdigit(*cell) && i < G_N_ELEMENTS(WORDS); i++) {
        if (g_ascii_strcasecmp(cell, WORDS[i]) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean read_cell(TableReader *reader, const ColumnTitle *title, const char *name,
                          double *value, GError **error)
{
    *value = NAN;
    if (is_unmarked(table_reader_cell(reader, title->column)))
        return TRUE;
    if (title->role == ROLE_ANGLE)
        return table_reader_angle(reader, title->column, name, title->in_degrees == STATED_YES,
                                  value, error);
    return table_reader_number(reader, title->column, name, value, error);
}

static gboolean read_time(TableReader *reader, const Reading *reading, double *time, GError **error)
{
    const Layout *layout = &reading->layout;
    double rate = reading->format->rate;
    Role role = rate > 0 ? ROLE_FRAME : ROLE_TIME;
    *time = reading->row;
    if (layout->counts[role] &&
        !read_cell(reader, layout->titles[role], rate > 0 ? "frame" : "t", time, error))
        return FALSE;
    *time = rate > 0 ? *time / rate : *time * layout->titles[ROLE_TIME]->time_unit->seconds;
    return TRUE;
}

static gboolean read_row(TableReader *reader, gpointer data, GError **error)
{
    Reading *reading = data;
    const Layout *layout = &reading->layout;
    double surplus;
    if (reading->is_guessed && table_reader_width(reader) > layout->width &&
        number_parse(table_reader_cell(reader, layout->width), "", &surplus, NULL))
        return fail(error, FAILURE_BAD_INPUT,
                    "this row has more numbers than the first, and no header says what the columns "
                    "are: name them, such as " WANTED);
    MeasuredRow row = {0};
    if (!read_time(reader, reading, &row.time, error))
        return FALSE;
    gboolean complete = !isnan(row.time);
    for (int i = 0; i < count_values(layout); i++) {
        if (!read_cell(reader, value_title(layout, i), value_name(layout, i), &row.values[i],
                       error))
            return FALSE;
        complete &= !isnan(row.values[i]);
    }
    reading->row++;
    reading->incomplete += !complete;
    if (complete)
        g_array_append_val(reading->table->rows, row);
    return TRUE;
}

/* A clock that is set back begins a new trial, and one that stands still repeats a row. */
static gboolean order_times(MeasurementTable *table, GError **error)
{
    MeasuredRow *rows = (MeasuredRow *)table->rows->data;
    guint count = table->rows->len, kept = 0, trials = 0;
    double shift = 0, latest = INFINITY, step = 0;
    for (guint i = 0; i < count; i++) {
        MeasuredRow row = rows[i];
        if (row.time == latest)
            continue;
        row.begins_trial = row.time < latest;
        if (!row.begins_trial)
            step = row.time - latest;
        else if (kept > 0)
            shift = rows[kept - 1].time + fmax(step, 1e-3) - row.time;
        trials += row.begins_trial;
        latest = row.time;
        row.time += shift;
        rows[kept++] = row;
    }
    g_array_set_size(table->rows, kept);
    if (trials > 1 + count / 10)
        return fail(error, FAILURE_BAD_INPUT,
                    "the time runs backwards in %u of %u rows: sort the rows, or name the columns",
                    trials - 1, count);
    if (count - kept > 1 + count / 10)
        return fail(error, FAILURE_BAD_INPUT,
                    "the time stands still in %u of %u rows: save it with more digits, or give the "
                    "rate",
                    count - kept, count);
    if (trials > 1)
        g_ptr_array_add(table->notes,
                        g_strdup_printf("the time starts again, so these are %u trials", trials));
    return TRUE;
}

static const TableSchema SCHEMA = {
    .row_name = "sample",
    .wanted_header = WANTED,
    .max_rows = MEASUREMENT_MAX_ROWS,
    .count_titles = count_titles,
    .read_header = read_header,
    .read_row = read_row,
    .do_without_header = do_without_header,
    .allows_gaps = TRUE,
};

gboolean measurement_table_parse(MeasurementTable *table, GBytes *file,
                                 const MeasurementFormat *format, GError **error)
{
    table->rows = g_array_new(FALSE, FALSE, sizeof(MeasuredRow));
    table->notes = g_ptr_array_new_with_free_func(g_free);
    Reading reading = {format, table};
    const Layout *layout = &reading.layout;
    if ((format->columns && !layout_from_list(&reading.layout, format->columns, format, error)) ||
        !table_reader_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &SCHEMA, &reading,
                            table->notes, error))
        return FALSE;

    table->marks = layout->marks;
    table->columns = describe_layout(layout);
    table->in_degrees = layout->titles[ROLE_ANGLE][0].in_degrees;
    table->relative = layout->titles[ROLE_ANGLE][1].relative;
    if (table->marks == 0 && (table->in_degrees == STATED_NOTHING) !=
                                 (layout->titles[ROLE_ANGLE][1].in_degrees == STATED_NOTHING))
        return fail(error, FAILURE_BAD_INPUT, "only one angle has a unit: give both, or neither");
    if (reading.incomplete > 0)
        g_ptr_array_add(
            table->notes,
            g_strdup_printf("a value is missing in %u of %u rows, which the fit leaves out",
                            reading.incomplete, reading.row));
    return order_times(table, error);
}

void measurement_table_clear(MeasurementTable *table)
{
    g_clear_pointer(&table->rows, g_array_unref);
    g_clear_pointer(&table->notes, g_ptr_array_unref);
    g_clear_pointer(&table->columns, g_free);
}

/* Telling a measurement from a list of starts */

typedef struct {
    Reading reading; /* first, since the schema's own functions get the same pointer */
    gboolean has_header, has_hint, is_ours;
} Detection;

static gboolean detect_header(const TableReader *reader, gpointer data, GError **error)
{
    Detection *detection = data;
    Layout layout = {0};
    gboolean has_energy = FALSE, has_momentum = FALSE;
    for (int i = 0; i < table_reader_width(reader); i++) {
        const char *title = table_reader_cell(reader, i);
        g_auto(GStrv) words = split_title(title);
        add_title(&layout, title);
        has_energy |= has_word(words, " energy ");
        has_momentum |= g_str_equal(title, "L1") || g_str_equal(title, "L2");
        detection->is_ours |=
            has_word(words, " crossings trajectory ") || (has_energy && has_momentum);
    }
    detection->has_header = TRUE;
    detection->has_hint |=
        layout.counts[ROLE_TIME] || layout.counts[ROLE_FRAME] || layout.counts[ROLE_X];
    return detection->is_ours ? fail(error, FAILURE_BAD_INPUT, "this is no measurement")
                              : read_header(reader, data, error);
}

static gboolean has_many_lines(GBytes *file)
{
    gsize size, lines = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    for (gsize i = 0; i < size && lines < MEASUREMENT_MIN_ROWS; i++)
        lines += bytes[i] == '\n';
    return lines == MEASUREMENT_MIN_ROWS;
}

static gboolean detect_without_header(const TableReader *reader, gpointer data, GError **error)
{
    ((Detection *)data)->has_hint = TRUE;
    return fail(error, FAILURE_BAD_INPUT, "no header");
}

/* Crossings have a time too, but one of their angles is always 0. */
static gboolean varies(const GArray *rows, int value)
{
    const MeasuredRow *all = (const MeasuredRow *)rows->data;
    for (guint i = 1; i < rows->len; i++) {
        if (fabs(all[i].values[value] - all[0].values[value]) > 1e-6)
            return TRUE;
    }
    return FALSE;
}

Resemblance measurement_file_resemblance(GBytes *file)
{
    g_auto(MeasurementTable) table = {g_array_new(FALSE, FALSE, sizeof(MeasuredRow)),
                                      .notes = g_ptr_array_new_with_free_func(g_free)};
    Detection detection = {{&(MeasurementFormat){0}, &table}};
    TableSchema schema = SCHEMA;
    schema.read_header = detect_header;
    schema.do_without_header = detect_without_header;
    g_autoptr(GError) error = NULL;
    gboolean parsed = table_reader_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                         &schema, &detection, table.notes, &error);
    if (detection.is_ours || !detection.has_hint ||
        (!detection.has_header && !has_many_lines(file)))
        return RESEMBLES_NOTHING;
    return parsed && order_times(&table, NULL) && table.rows->len >= MEASUREMENT_MIN_ROWS &&
                   varies(table.rows, 0) && varies(table.rows, 1)
               ? RESEMBLES_CLEARLY
               : RESEMBLES_FAINTLY;
}
