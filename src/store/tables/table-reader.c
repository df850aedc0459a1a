#include "store/tables/table-reader.h"
#include "base/failure.h"
#include "base/number.h"
#include "store/input.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    MAX_TITLE_LINES = 1000,
    LONGEST_HEADER = 1 << 16,  /* bytes */
    REPEATED_HEADER_TITLES = 3 /* below the first header, fewer known titles make a bad row */
};

/* What the numbers so far show about one mark, point or comma. */
typedef struct {
    gboolean is_decimal;
    guint ambiguous_line; /* the first with a number like 1,234, or 0 */
    char ambiguous[NUMBER_TEXT_SIZE];
} MarkUse;

struct TableReader {
    const TableSchema *schema;
    gpointer data;
    GPtrArray *warnings, *warned_formats;

    const char *at; /* the beginning of the current row */
    guint line, rows;
    GString *cells;  /* of the current row, each ended by a zero */
    GArray *offsets; /* size_t, where each cell begins */

    char separators[8]; /* those that a header may use; ' ' stands for any run of blanks */
    char separator;
    int header_width;
    MarkUse point, comma;
};

/* Cells */

/* `at` is just past the opening quote. Returns the place just past the closing one, or NULL. */
static const char *append_quoted(GString *text, const char *at)
{
    for (const char *quote; (quote = strchr(at, '"')); at = quote + 2) {
        g_string_append_len(text, at, quote - at);
        if (quote[1] != '"')
            return quote + 1;
        g_string_append_c(text, '"');
    }
    return NULL;
}

/* Returns the place of the character that ends the cell, or NULL. */
static const char *append_cell(GString *text, const char *at, char separator)
{
    const char ends[] = {'\n', separator, separator == ' ' ? '\t' : '\0', '\0'};
    size_t start = text->len;
    at += strspn(at, separator == '\t' ? " " : " \t");
    gboolean quoted = *at == '"';
    if (quoted && !(at = append_quoted(text, at + 1)))
        return NULL;

    size_t length = strcspn(at, ends);
    /* Text after a closing quote means that the quote belongs to another cell. */
    if (quoted && strspn(at, " \t") < length)
        return NULL;
    at += length;
    g_string_append_len(text, at - length, length);
    /* A unit stays with its name: theta1 (deg). */
    char following = at[strspn(at, " \t")];
    if (separator == ' ' && (following == '(' || following == '[')) {
        length = strcspn(at, ")]\n");
        length += strcspn(at + length, ends);
        g_string_append_len(text, at, length);
        at += length;
    }
    while (text->len > start && g_ascii_isspace(text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
    return at;
}

/* Returns where the next row begins, or NULL if a quote is left open. Quotes are RFC 4180's. */
static const char *split_row(TableReader *reader, const char *row, char separator)
{
    g_string_truncate(reader->cells, 0);
    g_array_set_size(reader->offsets, 0);
    guint filled = 0;
    for (const char *at = row;; at++) {
        size_t start = reader->cells->len;
        g_array_append_val(reader->offsets, start);
        if (!(at = append_cell(reader->cells, at, separator)))
            return NULL;
        if (reader->cells->len > start)
            filled = reader->offsets->len;
        g_string_append_c(reader->cells, '\0');
        if (*at == '\n' || *at == '\0') {
            g_array_set_size(reader->offsets, filled);
            return *at ? at + 1 : at;
        }
    }
}

guint table_reader_line(const TableReader *reader)
{
    return reader->line;
}

int table_reader_width(const TableReader *reader)
{
    return (int)reader->offsets->len;
}

const char *table_reader_cell(const TableReader *reader, int column)
{
    if (column < 0 || column >= table_reader_width(reader))
        return "";
    return reader->cells->str + g_array_index(reader->offsets, size_t, column);
}

void table_reader_warn(TableReader *reader, const char *format, ...)
{
    if (g_ptr_array_find(reader->warned_formats, format, NULL))
        return;
    g_ptr_array_add(reader->warned_formats, (gpointer)format);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(reader->warnings, g_strdup_printf("line %u: %s", reader->line, text));
}

/* Numbers */

/* Whether the mark in a number could as well set off thousands. */
static gboolean may_group_thousands(const char *number, const char *mark)
{
    const char *first = mark;
    while (first > number && g_ascii_isdigit(first[-1]))
        first--;
    return first < mark && mark - first <= 3 && *first != '0' && strspn(mark + 1, DIGITS) == 3 &&
           g_ascii_tolower(mark[4]) != 'e';
}

static void note_mark(TableReader *reader, const char *number)
{
    const char *mark = strpbrk(number, ".,");
    if (!mark)
        return;
    MarkUse *use = *mark == '.' ? &reader->point : &reader->comma;
    if (!may_group_thousands(number, mark)) {
        use->is_decimal = TRUE;
    } else if (!use->ambiguous_line) {
        use->ambiguous_line = reader->line;
        g_utf8_strncpy(use->ambiguous, number, sizeof use->ambiguous / 4 + 1);
    }
}

static gboolean check_marks(const TableReader *reader, GError **error)
{
    gboolean expects_comma = reader->comma.is_decimal || reader->separator == ';';
    const MarkUse *use = NULL;
    if (reader->comma.ambiguous_line && (reader->point.is_decimal || !expects_comma))
        use = &reader->comma;
    else if (reader->point.ambiguous_line && reader->comma.is_decimal)
        use = &reader->point;
    return !use || fail(error, FAILURE_BAD_INPUT,
                        "line %u: the mark in \"%s\" may set off decimals or thousands: use "
                        "decimal points throughout, and no mark for thousands",
                        use->ambiguous_line, use->ambiguous);
}

/* A short cut past number_parse(), for the numbers that fill large files. */
static gboolean read_plain(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    return !*end && errno != ERANGE && !text[strspn(text, DIGITS "+-.e")];
}

static gboolean check_filled(const char *text, int column, const char *name, GError **error)
{
    return *text || fail(error, FAILURE_BAD_INPUT, "%s is missing: column %d must hold a number",
                         name, column + 1);
}

gboolean table_reader_number(TableReader *reader, int column, const char *name, double *value,
                             GError **error)
{
    const char *text = table_reader_cell(reader, column);
    if (!check_filled(text, column, name, error) ||
        !(read_plain(text, value) || number_parse(text, name, value, error)))
        return FALSE;
    note_mark(reader, text);
    return TRUE;
}

typedef gboolean AngularParser(const char *text, const char *what, gboolean in_degrees,
                               double *radians, GError **error);

static gboolean read_angular(TableReader *reader, int column, AngularParser *parse,
                             const char *name, gboolean in_degrees, double *radians, GError **error)
{
    const char *text = table_reader_cell(reader, column);
    if (!check_filled(text, column, name, error))
        return FALSE;
    if (read_plain(text, radians))
        *radians = in_degrees ? *radians / 180 * G_PI : *radians;
    else if (!parse(text, name, in_degrees, radians, error))
        return FALSE;
    note_mark(reader, text);
    return TRUE;
}

gboolean table_reader_angle(TableReader *reader, int column, const char *name, gboolean in_degrees,
                            double *radians, GError **error)
{
    return read_angular(reader, column, number_parse_angle, name, in_degrees, radians, error);
}

gboolean table_reader_rate(TableReader *reader, int column, const char *name, gboolean in_degrees,
                           double *radians, GError **error)
{
    return read_angular(reader, column, number_parse_rate, name, in_degrees, radians, error);
}

gboolean table_reader_count(const TableReader *reader, int column, const char *name, guint64 *count,
                            GError **error)
{
    const char *text = table_reader_cell(reader, column), *mark = strpbrk(text, ".,");
    double value;
    if (!number_parse(text, name, &value, error))
        return FALSE;
    if (mark && may_group_thousands(text, mark))
        return fail(error, FAILURE_BAD_INPUT,
                    "%s is \"%s\", but must be written without a point or comma", name, text);
    if (value < 1 || value > 1e15 || value != floor(value))
        return fail(error, FAILURE_BAD_INPUT,
                    "%s is %.15g, but must be a whole number from 1 to 1e15", name, value);
    *count = value;
    return TRUE;
}

/* The header */

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

static void move_to(TableReader *reader, const char *line)
{
    for (; reader->at < line; reader->at = next_line(reader->at))
        reader->line++;
}

/* Splits the line in the way that gives the most known titles, and returns their number. NumPy and
 * gnuplot write the header as a comment. */
static guint split_as_header(TableReader *reader, char *separator, const char **next)
{
    const char *row = reader->at + strspn(reader->at, "#% ");
    guint best = 0;
    for (const char *candidate = reader->separators; *candidate; candidate++) {
        const char *end = split_row(reader, row, *candidate);
        guint titles = end && end - row < LONGEST_HEADER ? reader->schema->count_titles(reader) : 0;
        if (titles > best) {
            best = titles;
            *separator = *candidate;
        }
    }
    if (best > 0)
        *next = split_row(reader, row, *separator);
    return best;
}

/* Leaves `error` alone if the line has too few known titles to be meant as a header. */
static gboolean read_header(TableReader *reader, guint min_titles, GError **error)
{
    char separator = 0;
    const char *next = NULL;
    if (split_as_header(reader, &separator, &next) < min_titles ||
        !reader->schema->read_header(reader, reader->data, error))
        return FALSE;
    reader->header_width = table_reader_width(reader);
    reader->separator = separator;
    move_to(reader, next);
    return TRUE;
}

/* A line such as sep=; by which spreadsheets name their separator. */
static void note_separator(TableReader *reader)
{
    const char *at = reader->at + (*reader->at == '"');
    if (g_ascii_strncasecmp(at, "sep=", 4) == 0 && g_ascii_ispunct(at[4]) && at[4] != '"')
        reader->separators[0] = at[4];
}

static gboolean is_row_of_numbers(const char *line)
{
    g_autofree char *text = g_strndup(line, MIN(strcspn(line, "\n"), LONGEST_HEADER));
    return g_regex_match_simple("^\\s*(\"?[-+]?\\.?\\d[-+.\\deE]*\"?([,;|\\s]+|$)){3,}+$", text, 0,
                                0);
}

/* Whether some separator splits the line into two numbers or more, and nothing else. */
static gboolean split_as_numbers(TableReader *reader)
{
    for (const char *candidate = reader->separators; *candidate; candidate++) {
        int numbers = 0, others = !split_row(reader, reader->at, *candidate);
        for (int i = 0; !others && i < table_reader_width(reader); i++) {
            const char *cell = table_reader_cell(reader, i);
            double value;
            if (*cell)
                *(!strchr(cell, ' ') && number_parse(cell, "", &value, NULL) ? &numbers
                                                                             : &others) += 1;
        }
        if (numbers >= 2 && !others) {
            reader->separator = *candidate;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_header(TableReader *reader, GError **error)
{
    g_autoptr(GError) last_cause = NULL;
    for (; *reader->at && reader->line <= MAX_TITLE_LINES; move_to(reader, next_line(reader->at))) {
        if (reader->schema->do_without_header && !last_cause && split_as_numbers(reader)) {
            reader->header_width = G_MAXINT;
            return reader->schema->do_without_header(reader, reader->data, error);
        }
        if (is_row_of_numbers(reader->at))
            break;
        note_separator(reader);
        g_autoptr(GError) cause = NULL;
        if (read_header(reader, 1, &cause))
            return TRUE;
        if (cause) {
            g_prefix_error(&cause, "line %u: ", reader->line);
            g_clear_error(&last_cause);
            last_cause = g_steal_pointer(&cause);
        }
    }
    const char *wanted = reader->schema->wanted_header;
    if (last_cause)
        return fail(error, FAILURE_BAD_INPUT, "%s", last_cause->message);
    if (is_row_of_numbers(reader->at))
        return fail(error, FAILURE_BAD_INPUT, "line %u: numbers must come below a header, %s",
                    reader->line, wanted);
    return fail(error, FAILURE_BAD_INPUT, "there is no header: a line must name %s", wanted);
}

/* Rows */

static gboolean check_width(const TableReader *reader, GError **error)
{
    int count = table_reader_width(reader), width = reader->header_width;
    /* Between blanks, a cell left out would shift the rest unseen. */
    if (count == width ||
        (count < width && (reader->separator != ' ' || reader->schema->allows_gaps)))
        return TRUE;
    return fail(error, FAILURE_BAD_INPUT, "the row has %d cells, but the header names %d%s", count,
                width,
                reader->separator == ',' ? "; decimal commas need semicolons between cells" : "");
}

static gboolean read_row(TableReader *reader, GError **error)
{
    return check_width(reader, error) && reader->schema->read_row(reader, reader->data, error);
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

/* With a label such as #1 or #ff0000 in the first column, a row looks like a comment. */
static gboolean skip_comment(TableReader *reader, GError **error)
{
    const char *sign = strchr(reader->at, '#');
    TableReader trial = *reader;
    if (sign[1] != ' ' && split_row(&trial, trial.at, trial.separator) && read_row(&trial, NULL))
        return fail(error, FAILURE_BAD_INPUT,
                    "this may be a %s or a comment: put its first cell in quotes, or a space "
                    "after the #",
                    reader->schema->row_name);
    move_to(reader, next_line(reader->at));
    return TRUE;
}

/* A table copied from Markdown ends with a fence. */
static gboolean is_blank(const TableReader *reader)
{
    int width = table_reader_width(reader);
    return width == 0 || (width == 1 && g_str_equal(table_reader_cell(reader, 0), "```"));
}

/* The label with which a spreadsheet, in one of the commoner languages, sums up the rows above. */
static const char *summary_label(const TableReader *reader)
{
    static const char *const LABELS[] = {
        "total",          "totals",     "grand total", "subtotal", "sum",    "average",
        "mean",           "totale",     "totaal",      "summe",    "gesamt", "ergebnis",
        "gesamtergebnis", "mittelwert", "somme",       "suma",     "summa",  "итого",
        "合計",           "合计",       "总计",        NULL};
    const char *first = "";
    for (int i = 0; !*first && i < table_reader_width(reader); i++)
        first = table_reader_cell(reader, i);
    if (reader->rows == 0 || !g_unichar_isalpha(g_utf8_get_char(first)))
        return NULL;
    g_autofree char *label = g_utf8_strdown(first, -1);
    return g_strv_contains(LABELS, g_strchomp(g_strdelimit(label, ":", ' '))) ? first : NULL;
}

static gboolean may_be_units(const TableReader *reader)
{
    double value;
    for (int i = 0; i < table_reader_width(reader); i++) {
        if (number_parse(table_reader_cell(reader, i), "", &value, NULL))
            return FALSE;
    }
    return reader->rows == 0 && table_reader_width(reader) > 1;
}

static gboolean read_line(TableReader *reader, GError **error)
{
    if (is_comment(reader->at, reader->separator))
        return skip_comment(reader, error);
    const char *next = split_row(reader, reader->at, reader->separator);
    if (!next)
        return fail(error, FAILURE_BAD_INPUT, "a quote opens a cell, but none ends it");

    const char *label = summary_label(reader);
    if (label) {
        table_reader_warn(reader, "a row labelled \"%s\" is not a %s, and is left out", label,
                          reader->schema->row_name);
    } else if (!is_blank(reader)) {
        g_autoptr(GError) cause = NULL;
        if (!read_row(reader, &cause)) {
            const char *advice =
                may_be_units(reader) ? "; units belong in the header, as in theta1 (deg)" : "";
            /* Joined files repeat the header. */
            return read_header(reader, REPEATED_HEADER_TITLES, NULL) ||
                   fail(error, FAILURE_BAD_INPUT, "%s%s", cause->message, advice);
        }
        if (++reader->rows > reader->schema->max_rows)
            return fail(error, FAILURE_BAD_INPUT, "a file may have at most %u %ss",
                        reader->schema->max_rows, reader->schema->row_name);
    }
    move_to(reader, next);
    return TRUE;
}

static gboolean read_rows(TableReader *reader, GError **error)
{
    guint header_line = reader->line - 1;
    while (*reader->at) {
        if (!read_line(reader, error)) {
            g_prefix_error(error, "line %u: ", reader->line);
            return FALSE;
        }
    }
    return reader->rows > 0 || fail(error, FAILURE_BAD_INPUT, "line %u: no %s follows the header",
                                    header_line, reader->schema->row_name);
}

gboolean table_reader_parse(const char *bytes, size_t size, const TableSchema *schema,
                            gpointer data, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) warned_formats = g_ptr_array_new();
    g_autofree char *text = input_decode(bytes, size, error);
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(size_t));
    TableReader reader = {
        .schema = schema,
        .data = data,
        .warnings = warnings,
        .warned_formats = warned_formats,
        .at = text,
        .line = 1,
        .cells = cells,
        .offsets = offsets,
        .separators = "|\t;, ",
    };
    return text && find_header(&reader, error) && read_rows(&reader, error) &&
           check_marks(&reader, error);
}
