#include "store/tables/starts-file.h"
#include "base/failure.h"
#include "store/input.h"
#include "store/tables/table-reader.h"

#include <string.h>

#define BIT(title) (1U << (title))

/* The columns that have a meaning. */
typedef enum {
    TITLE_ENERGY,
    TITLE_THETA1,
    TITLE_THETA2,
    TITLE_OMEGA1,
    TITLE_OMEGA2,
    TITLE_L1,
    TITLE_L2,
    TITLE_CROSSINGS,
    TITLE_COUNT,
} Title;

enum {
    MAX_TITLE_LENGTH = 200, /* bytes */
    STATE_TITLES = BIT(TITLE_THETA1) | BIT(TITLE_THETA2) | BIT(TITLE_OMEGA1) | BIT(TITLE_OMEGA2)
};

typedef enum {
    UNIT_PLAIN,
    UNIT_DEGREES,
    UNIT_UNKNOWN,
} Unit;

static const char *const NAMES[TITLE_COUNT] = {"energy", "theta1", "theta2", "omega1",
                                               "omega2", "L1",     "L2",     "crossings"};

typedef struct {
    int column[TITLE_COUNT]; /* from 0; −1 where there is none */
    gboolean in_degrees[TITLE_COUNT];
    gboolean on_section;
} StartsHeader;

typedef struct {
    PendulumSection section;
    StartsHeader header;
    GArray *rows;
} StartsFile;

static const char *wanted_header(PendulumSection section)
{
    return section == PENDULUM_SECTION_THETA1 ? "energy,theta2,L2 or theta1,theta2,omega1,omega2"
                                              : "energy,theta1,L1 or theta1,theta2,omega1,omega2";
}

/* Small letters and digits alone, so that "Θ₁", "Theta 1" and "$\theta_1$" are all "theta1". Signs
 * that would change a value's meaning, as in "theta1/pi" or "theta1'", are kept. */
static char *simplify(const char *text, size_t length)
{
    g_autofree char *plain = g_utf8_normalize(text, length, G_NORMALIZE_ALL_COMPOSE);
    GString *simple = g_string_new(NULL);
    for (const char *at = plain; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
        if (letter == L'θ')
            g_string_append(simple, "theta");
        else if (letter == L'ω')
            g_string_append(simple, "omega");
        else if (letter == L'°')
            g_string_append(simple, "deg");
        else if (g_unichar_isalnum(letter) || (letter < 128 && strchr("'*^%", letter)))
            g_string_append_unichar(simple, letter);
    }
    return g_string_free(simple, FALSE);
}

static Unit read_unit(const char *simple, Title title)
{
    gboolean is_rate = title == TITLE_OMEGA1 || title == TITLE_OMEGA2;
    if (!*simple || (is_rate && g_str_equal(simple, "1s")))
        return UNIT_PLAIN;
    if (!(BIT(title) & STATE_TITLES))
        return UNIT_UNKNOWN;
    if (g_regex_match_simple("^(in)?rad(ian)?s?((per)?s(ec)?)?$", simple, 0, 0))
        return UNIT_PLAIN;
    if (g_regex_match_simple("^(in)?deg(ree)?s?((per)?s(ec)?)?$", simple, 0, 0))
        return UNIT_DEGREES;
    return UNIT_UNKNOWN;
}

/* TITLE_COUNT for any other column. An unknown word in brackets is a unit, as in "energy (J)";
 * without them it makes another name, as in "energy_error". */
static Title read_title(const char *text, Unit *unit)
{
    if (strlen(text) > MAX_TITLE_LENGTH)
        return TITLE_COUNT;
    size_t name_length = strcspn(text, "([");
    g_autofree char *name = simplify(text, name_length);
    g_autofree char *whole = simplify(text, strlen(text));
    *unit = UNIT_PLAIN;
    if (g_str_equal(name, "e"))
        return TITLE_ENERGY;
    for (Title title = 0; title < TITLE_COUNT; title++) {
        size_t length = strlen(NAMES[title]);
        if (g_ascii_strncasecmp(name, NAMES[title], length) != 0)
            continue;
        *unit = read_unit(whole + length, title);
        if (*unit != UNIT_UNKNOWN || name[length] == '\0')
            return title;
    }
    return TITLE_COUNT;
}

static guint count_titles(const TableReader *reader)
{
    guint titles = 0;
    for (int i = 0; i < table_reader_width(reader); i++) {
        Unit unit;
        titles |= BIT(read_title(table_reader_cell(reader, i), &unit));
    }
    return __builtin_popcount(titles & ~BIT(TITLE_COUNT));
}

static gboolean choose_kind(StartsHeader *header, guint titles, PendulumSection section,
                            GError **error)
{
    guint upper = BIT(TITLE_ENERGY) | BIT(TITLE_THETA1) | BIT(TITLE_L1);
    guint lower = BIT(TITLE_ENERGY) | BIT(TITLE_THETA2) | BIT(TITLE_L2);
    guint point = section == PENDULUM_SECTION_THETA1 ? lower : upper;
    guint other = section == PENDULUM_SECTION_THETA1 ? upper : lower;
    gboolean has_state = (titles & STATE_TITLES) == STATE_TITLES;
    header->on_section = (titles & point) == point;
    if (header->on_section != has_state)
        return TRUE;

    const char *wanted = wanted_header(section);
    if (has_state)
        return fail(error, FAILURE_BAD_INPUT,
                    "the header gives each start twice: keep either %s, and rename the rest",
                    wanted);
    if ((titles & other) == other)
        return fail(error, FAILURE_BAD_INPUT,
                    "these starts lie on the section %s = 0: choose that section, or give %s",
                    other == lower ? "theta1" : "theta2", wanted);
    guint nearest = titles & (BIT(TITLE_OMEGA1) | BIT(TITLE_OMEGA2)) ? STATE_TITLES : point;
    return fail(error, FAILURE_BAD_INPUT, "the header has no column %s, but must name %s",
                NAMES[__builtin_ctz(nearest & ~titles)], wanted);
}

static gboolean read_header(const TableReader *reader, gpointer data, GError **error)
{
    StartsFile *file = data;
    StartsHeader header = {0};
    memset(header.column, -1, sizeof header.column);
    guint titles = 0;
    for (int i = 0; i < table_reader_width(reader); i++) {
        const char *text = table_reader_cell(reader, i);
        Unit unit;
        Title title = read_title(text, &unit);
        if (title == TITLE_COUNT)
            continue;
        if (titles & BIT(title))
            return fail(error, FAILURE_BAD_INPUT, "columns %d and %d are both %s: rename one",
                        header.column[title] + 1, i + 1, NAMES[title]);
        if (unit == UNIT_UNKNOWN && BIT(title) & STATE_TITLES)
            return fail(error, FAILURE_BAD_INPUT, "the unit of \"%s\" must be rad or deg", text);
        titles |= BIT(title);
        header.column[title] = i;
        header.in_degrees[title] = unit == UNIT_DEGREES;
    }
    if (!choose_kind(&header, titles, file->section, error))
        return FALSE;
    file->header = header;
    return TRUE;
}

static gboolean read_value(TableReader *reader, const StartsHeader *header, Title title,
                           double *value, GError **error)
{
    int column = header->column[title];
    gboolean in_degrees = header->in_degrees[title];
    if (title == TITLE_THETA1 || title == TITLE_THETA2)
        return table_reader_angle(reader, column, NAMES[title], in_degrees, value, error);
    if (!table_reader_number(reader, column, NAMES[title], value, error))
        return FALSE;
    *value = in_degrees ? *value / 180 * G_PI : *value;
    return TRUE;
}

static gboolean read_point(TableReader *reader, const StartsFile *file, StartsRow *row,
                           GError **error)
{
    const StartsHeader *header = &file->header;
    gboolean plots_lower = file->section == PENDULUM_SECTION_THETA1;
    Title hanging = plots_lower ? TITLE_THETA1 : TITLE_THETA2;
    double angle = 0;
    if (*table_reader_cell(reader, header->column[hanging]) &&
        !read_value(reader, header, hanging, &angle, error))
        return FALSE;
    if (angle != 0)
        return fail(error, FAILURE_BAD_INPUT, "%s is %g, but must be 0 on this section",
                    NAMES[hanging], angle);
    return read_value(reader, header, TITLE_ENERGY, &row->energy, error) &&
           read_value(reader, header, plots_lower ? TITLE_THETA2 : TITLE_THETA1, &row->point.angle,
                      error) &&
           read_value(reader, header, plots_lower ? TITLE_L2 : TITLE_L1, &row->point.momentum,
                      error);
}

static gboolean read_state(TableReader *reader, const StartsHeader *header, PendulumState *state,
                           GError **error)
{
    return read_value(reader, header, TITLE_THETA1, &state->theta1, error) &&
           read_value(reader, header, TITLE_THETA2, &state->theta2, error) &&
           read_value(reader, header, TITLE_OMEGA1, &state->omega1, error) &&
           read_value(reader, header, TITLE_OMEGA2, &state->omega2, error);
}

static gboolean read_row(TableReader *reader, gpointer data, GError **error)
{
    StartsFile *file = data;
    StartsRow row = {.on_section = file->header.on_section, .line = table_reader_line(reader)};
    if (row.on_section ? !read_point(reader, file, &row, error)
                       : !read_state(reader, &file->header, &row.state, error))
        return FALSE;
    int column = file->header.column[TITLE_CROSSINGS];
    if (*table_reader_cell(reader, column) &&
        !table_reader_count(reader, column, NAMES[TITLE_CROSSINGS], &row.crossings, error))
        return FALSE;
    g_array_append_val(file->rows, row);
    return TRUE;
}

GArray *starts_file_parse(const char *bytes, size_t size, PendulumSection section, GError **error)
{
    const TableSchema schema = {
        .row_name = "start",
        .wanted_header = wanted_header(section),
        .max_rows = STARTS_FILE_MAX_ROWS,
        .count_titles = count_titles,
        .read_header = read_header,
        .read_row = read_row,
    };
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(StartsRow));
    StartsFile file = {.section = section, .rows = rows};
    return table_reader_parse(bytes, size, &schema, &file, error) ? g_steal_pointer(&rows) : NULL;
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
