#include "store/tables/starts-file.h"
#include "base/failure.h"
#include "base/number.h"
#include "store/input.h"
#include "store/tables/starts-header.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    MAX_TITLE_LINES = 1000,
    LONGEST_HEADER = 1 << 16, /* bytes */
    HEADER_SCORE = 3          /* a row that names fewer fields may be a title */
};

/* What the numbers so far tell about one mark, point or comma. */
typedef struct {
    gboolean is_decimal;
    guint doubtful_line; /* the first with a number like 1,234, or 0 */
    char doubtful[NUMBER_TEXT_SIZE];
} MarkUse;

typedef struct {
    PendulumSection section;
    const char *at; /* the beginning of a line */
    guint line;
    Record *record;
    char separators[8]; /* those that a header may use */
    char separator;
    StartsHeader header;
    MarkUse point, comma;
    GArray *rows;
} Reader;

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

static void move_to(Reader *reader, const char *line)
{
    for (; reader->at < line; reader->at = next_line(reader->at))
        reader->line++;
}

/* Whether the mark in a number could as well set off thousands. */
static gboolean may_group_thousands(const char *number, const char *mark)
{
    const char *first = mark;
    while (first > number && g_ascii_isdigit(first[-1]))
        first--;
    return first < mark && mark - first <= 3 && *first != '0' && strspn(mark + 1, DIGITS) == 3 &&
           g_ascii_tolower(mark[4]) != 'e';
}

static void note_mark(Reader *reader, const char *number)
{
    const char *mark = strpbrk(number, ".,");
    if (!mark)
        return;
    MarkUse *use = *mark == '.' ? &reader->point : &reader->comma;
    if (!may_group_thousands(number, mark)) {
        use->is_decimal = TRUE;
    } else if (!use->doubtful_line) {
        use->doubtful_line = reader->line;
        g_utf8_strncpy(use->doubtful, number, sizeof use->doubtful / 4 + 1);
    }
}

static gboolean check_marks(const Reader *reader, GError **error)
{
    gboolean expects_comma = reader->comma.is_decimal || reader->separator == ';';
    const MarkUse *use = NULL;
    if (reader->comma.doubtful_line && (reader->point.is_decimal || !expects_comma))
        use = &reader->comma;
    else if (reader->point.doubtful_line && reader->comma.is_decimal)
        use = &reader->point;
    return !use || fail(error, FAILURE_BAD_INPUT,
                        "line %u: the mark in \"%s\" may set off decimals or thousands: use "
                        "decimal points throughout, and no mark for thousands",
                        use->doubtful_line, use->doubtful);
}

static const char *cell_of(const Reader *reader, Field field)
{
    int column = reader->header.column[field];
    return column < 0 ? "" : record_cell(reader->record, column);
}

/* A short cut past number_parse(), for the numbers that fill large files. */
static gboolean read_plain(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    return !*end && errno != ERANGE && !text[strspn(text, DIGITS "+-.e")];
}

static gboolean read_value(Reader *reader, Field field, double *value, GError **error)
{
    const char *text = cell_of(reader, field), *name = starts_field_name(field);
    gboolean in_degrees = reader->header.in_degrees[field];
    if (!*text)
        return fail(error, FAILURE_BAD_INPUT, "%s is missing: column %d must hold a number", name,
                    reader->header.column[field] + 1);

    gboolean is_angle = field == FIELD_THETA1 || field == FIELD_THETA2;
    gboolean is_plain = read_plain(text, value);
    if (!is_plain && !(is_angle ? number_parse_angle(text, name, in_degrees, value, error)
                                : number_parse(text, name, value, error)))
        return FALSE;
    if (in_degrees && (is_plain || !is_angle))
        *value = *value / 180 * G_PI;
    note_mark(reader, text);
    return TRUE;
}

static gboolean read_crossings(const Reader *reader, guint64 *crossings, GError **error)
{
    const char *text = cell_of(reader, FIELD_CROSSINGS), *mark = strpbrk(text, ".,");
    double count;
    if (!*text)
        return TRUE;
    if (!number_parse(text, "crossings", &count, error))
        return FALSE;
    if (mark && may_group_thousands(text, mark))
        return fail(error, FAILURE_BAD_INPUT,
                    "crossings is \"%s\", but must be written without a point or comma", text);
    if (count < 1 || count > 1e15 || count != floor(count))
        return fail(error, FAILURE_BAD_INPUT,
                    "crossings is %.15g, but must be a whole number from 1 to 1e15", count);
    *crossings = count;
    return TRUE;
}

static gboolean read_point(Reader *reader, StartsRow *row, GError **error)
{
    gboolean plots_lower = reader->section == PENDULUM_SECTION_THETA1;
    Field hanging = plots_lower ? FIELD_THETA1 : FIELD_THETA2;
    double angle = 0;
    if (*cell_of(reader, hanging) && !read_value(reader, hanging, &angle, error))
        return FALSE;
    if (angle != 0)
        return fail(error, FAILURE_BAD_INPUT, "%s is %g, but must be 0 on this section",
                    starts_field_name(hanging), angle);
    return read_value(reader, FIELD_ENERGY, &row->energy, error) &&
           read_value(reader, plots_lower ? FIELD_THETA2 : FIELD_THETA1, &row->point.angle,
                      error) &&
           read_value(reader, plots_lower ? FIELD_L2 : FIELD_L1, &row->point.momentum, error);
}

static gboolean read_state(Reader *reader, PendulumState *state, GError **error)
{
    return read_value(reader, FIELD_THETA1, &state->theta1, error) &&
           read_value(reader, FIELD_THETA2, &state->theta2, error) &&
           read_value(reader, FIELD_OMEGA1, &state->omega1, error) &&
           read_value(reader, FIELD_OMEGA2, &state->omega2, error);
}

static gboolean check_width(const Reader *reader, GError **error)
{
    guint count = record_count(reader->record), width = reader->header.width;
    /* Between blanks, a cell left out would shift the rest unseen. */
    if (count == width || (count < width && reader->separator != ' '))
        return TRUE;
    return fail(error, FAILURE_BAD_INPUT, "the row has %u cells, but the header names %u%s", count,
                width,
                reader->separator == ',' ? "; decimal commas need semicolons between cells" : "");
}

static gboolean read_row(Reader *reader, StartsRow *row, GError **error)
{
    *row = (StartsRow){.on_section = reader->header.on_section, .line = reader->line};
    return check_width(reader, error) &&
           (row->on_section ? read_point(reader, row, error)
                            : read_state(reader, &row->state, error)) &&
           read_crossings(reader, &row->crossings, error);
}

/* Splits the line in the way that names the most fields, and returns their number. NumPy and
 * gnuplot write the header as a comment. */
static guint split_as_header(Reader *reader, char *separator, const char **next)
{
    const char *row = reader->at + strspn(reader->at, "#% ");
    guint best = 0;
    for (const char *candidate = reader->separators; *candidate; candidate++) {
        const char *end = record_split(reader->record, row, *candidate);
        guint score = end && end - row < LONGEST_HEADER ? starts_header_score(reader->record) : 0;
        if (score > best) {
            best = score;
            *separator = *candidate;
        }
    }
    if (best > 0)
        *next = record_split(reader->record, row, *separator);
    return best;
}

/* Leaves `error` alone if the line names too few fields to be meant as a header. */
static gboolean take_header(Reader *reader, guint least_score, GError **error)
{
    char separator = 0;
    const char *next = NULL;
    StartsHeader header;
    if (split_as_header(reader, &separator, &next) < least_score ||
        !starts_header_read(&header, reader->record, reader->section, error))
        return FALSE;
    reader->header = header;
    reader->separator = separator;
    move_to(reader, next);
    return TRUE;
}

/* A line such as sep=; by which spreadsheets name their separator. */
static void note_separator(Reader *reader)
{
    const char *at = reader->at + (*reader->at == '"');
    if (g_ascii_strncasecmp(at, "sep=", 4) == 0 && g_ascii_ispunct(at[4]) && at[4] != '"')
        reader->separators[0] = at[4];
}

static gboolean holds_a_start(const char *line)
{
    g_autofree char *text = g_strndup(line, MIN(strcspn(line, "\n"), LONGEST_HEADER));
    return g_regex_match_simple("^\\s*(\"?[-+]?\\.?\\d[-+.\\deE]*\"?([,;|\\s]+|$)){3,}+$", text, 0,
                                0);
}

static gboolean find_header(Reader *reader, GError **error)
{
    g_autoptr(GError) nearest = NULL;
    for (; *reader->at && reader->line <= MAX_TITLE_LINES; move_to(reader, next_line(reader->at))) {
        if (holds_a_start(reader->at))
            break;
        note_separator(reader);
        g_autoptr(GError) fault = NULL;
        if (take_header(reader, 1, &fault))
            return TRUE;
        if (fault) {
            g_prefix_error(&fault, "line %u: ", reader->line);
            g_clear_error(&nearest);
            nearest = g_steal_pointer(&fault);
        }
    }
    const char *wanted = starts_header_wanted(reader->section);
    if (nearest)
        return fail(error, FAILURE_BAD_INPUT, "%s", nearest->message);
    if (holds_a_start(reader->at))
        return fail(error, FAILURE_BAD_INPUT, "line %u: numbers must come below a header, %s",
                    reader->line, wanted);
    return fail(error, FAILURE_BAD_INPUT, "there is no header: a line must name %s", wanted);
}

/* Spreadsheets write their errors with the same sign: #N/A, #DIV/0!, #NAME?, #####. */
static gboolean is_comment(const char *line, char separator)
{
    line += strspn(line, " ");
    if (*line != '#')
        return FALSE;
    const char *end = line + 1 + strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (end > line + 1 && (*end == '/' || *end == '!' || *end == '?'))
        return FALSE;
    size_t signs = strspn(line, "#");
    return signs < 3 || separator == ' ' || line[signs] != separator;
}

/* With a label such as #1 or #ff0000 in the first column, a start looks like a comment. */
static gboolean skip_comment(Reader *reader, GError **error)
{
    const char *sign = strchr(reader->at, '#');
    Reader trial = *reader;
    StartsRow row;
    if (sign[1] != ' ' && record_split(trial.record, trial.at, trial.separator) &&
        read_row(&trial, &row, NULL))
        return fail(error, FAILURE_BAD_INPUT,
                    "this may be a start or a comment: put its first cell in quotes, or a space "
                    "after the #");
    move_to(reader, next_line(reader->at));
    return TRUE;
}

/* A table copied from Markdown ends with a fence. */
static gboolean is_blank(const Record *record)
{
    return record_count(record) == 0 ||
           (record_count(record) == 1 && g_str_equal(record_cell(record, 0), "```"));
}

static gboolean read_line(Reader *reader, GError **error)
{
    if (is_comment(reader->at, reader->separator))
        return skip_comment(reader, error);
    const char *next = record_split(reader->record, reader->at, reader->separator);
    if (!next)
        return fail(error, FAILURE_BAD_INPUT, "a quote opens a cell, but none ends it");

    if (!is_blank(reader->record)) {
        StartsRow row;
        g_autoptr(GError) fault = NULL;
        if (!read_row(reader, &row, &fault)) /* joined files repeat the header */
            return take_header(reader, HEADER_SCORE, NULL) ||
                   fail(error, FAILURE_BAD_INPUT, "%s", fault->message);
        if (reader->rows->len == STARTS_FILE_MAX_ROWS)
            return fail(error, FAILURE_BAD_INPUT, "a file may have at most %d starts",
                        STARTS_FILE_MAX_ROWS);
        g_array_append_val(reader->rows, row);
    }
    move_to(reader, next);
    return TRUE;
}

static gboolean read_rows(Reader *reader, GError **error)
{
    guint header_line = reader->line - 1;
    while (*reader->at) {
        if (!read_line(reader, error)) {
            g_prefix_error(error, "line %u: ", reader->line);
            return FALSE;
        }
    }
    return reader->rows->len > 0 ||
           fail(error, FAILURE_BAD_INPUT, "line %u: no start follows the header", header_line);
}

GArray *starts_file_parse(const char *bytes, size_t size, PendulumSection section, GError **error)
{
    g_autofree char *text = input_decode(bytes, size, error);
    if (!text)
        return NULL;
    g_autoptr(Record) record = record_new();
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(StartsRow));
    Reader reader = {
        .section = section,
        .at = text,
        .line = 1,
        .record = record,
        .separators = "|\t;, ",
        .rows = rows,
    };
    if (!find_header(&reader, error) || !read_rows(&reader, error) || !check_marks(&reader, error))
        return NULL;
    return g_steal_pointer(&rows);
}

GArray *starts_file_read(const char *path, PendulumSection section, GError **error)
{
    g_autoptr(GBytes) bytes = input_read(path, error);
    if (!bytes)
        return NULL;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    GArray *rows = starts_file_parse(data, size, section, error);
    if (!rows) {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", g_str_equal(path, "-") ? "standard input" : name);
    }
    return rows;
}
