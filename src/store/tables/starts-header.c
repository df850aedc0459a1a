#include "store/tables/starts-header.h"
#include "base/failure.h"

#include <string.h>

#define BIT(title) (1U << (title))

enum {
    MAX_TITLE_LENGTH = 200, /* bytes */
    MAX_QUOTED_TITLES = 4,
    ANGLES = BIT(TITLE_THETA1) | BIT(TITLE_THETA2),
    VELOCITIES = BIT(TITLE_OMEGA1) | BIT(TITLE_OMEGA2),
    MOMENTA = BIT(TITLE_L1) | BIT(TITLE_L2),
};

const char *const TITLE_NAMES[TITLE_COUNT] = {"energy", "theta1", "theta2", "omega1",
                                              "omega2", "L1",     "L2",     "crossings"};

/* As simplify() leaves them, with # for the number of the rod. Files use such names for other
 * things too, so they count only where the header needs them. */
static const struct {
    const char *pattern;
    Title of_upper_rod;
} SYNONYMS[] = {
    {"th#", TITLE_THETA1},
    {"phi#", TITLE_THETA1},
    {"q#", TITLE_THETA1},
    {"angle#", TITLE_THETA1},
    {"dtheta#", TITLE_OMEGA1},
    {"dtheta#dt", TITLE_OMEGA1},
    {"theta#dot", TITLE_OMEGA1},
    {"thetadot#", TITLE_OMEGA1},
    {"dottheta#", TITLE_OMEGA1},
    {"theta#d", TITLE_OMEGA1},
    {"theta#'", TITLE_OMEGA1},
    {"theta'#", TITLE_OMEGA1},
    {"w#", TITLE_OMEGA1},
    {"dth#", TITLE_OMEGA1},
    {"th#dot", TITLE_OMEGA1},
    {"dphi#", TITLE_OMEGA1},
    {"phi#dot", TITLE_OMEGA1},
    {"phidot#", TITLE_OMEGA1},
    {"dotphi#", TITLE_OMEGA1},
    {"dq#", TITLE_OMEGA1},
    {"q#dot", TITLE_OMEGA1},
    {"qdot#", TITLE_OMEGA1},
    {"p#", TITLE_L1},
    {"ptheta#", TITLE_L1},
    {"momentum#", TITLE_L1},
};

typedef enum {
    UNIT_NONE,
    UNIT_RADIANS,
    UNIT_DEGREES,
    UNIT_UNKNOWN,
} Unit;

/* What one cell of the header says. */
typedef struct {
    Title title; /* TITLE_COUNT for any other column */
    Unit unit;
    gboolean is_synonym;
} Heading;

const char *starts_header_wanted(PendulumSection section)
{
    return section == PENDULUM_SECTION_THETA1
               ? "energy,theta2,L2 or theta1,theta2,omega1,omega2 or theta1,theta2,L1,L2"
               : "energy,theta1,L1 or theta1,theta2,omega1,omega2 or theta1,theta2,L1,L2";
}

/* One cell */

/* Small letters and digits alone, so that "Θ₁", "Theta 1" and "$\theta_1$" are all "theta1". Signs
 * that would change a value's meaning, as in "theta1^2" or "theta1'", are kept. */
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
        else if (letter == L'φ')
            g_string_append(simple, "phi");
        else if (letter == 0x307) /* COMBINING DOT ABOVE */
            g_string_append(simple, "dot");
        else if (letter == L'′' || letter == L'’')
            g_string_append_c(simple, '\'');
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
        return UNIT_NONE;
    if (!(BIT(title) & (ANGLES | VELOCITIES)))
        return UNIT_UNKNOWN;
    if (g_regex_match_simple("^(in)?rad(ian)?s?((per)?s(ec)?)?$", simple, 0, 0))
        return UNIT_RADIANS;
    if (g_regex_match_simple("^(in)?deg(ree)?s?((per)?s(ec)?)?$", simple, 0, 0))
        return UNIT_DEGREES;
    return UNIT_UNKNOWN;
}

/* Without a unit in brackets. */
static char *simplify_name(const char *text)
{
    return strlen(text) > MAX_TITLE_LENGTH ? g_strdup("") : simplify(text, strcspn(text, "(["));
}

/* An unknown word in brackets is a unit, as in "energy (J)"; without them it makes another name, as
 * in "energy_error". */
static gboolean matches(const char *name, const char *whole, const char *known, Heading *heading)
{
    size_t length = strlen(known);
    if (g_ascii_strncasecmp(name, known, length) != 0)
        return FALSE;
    heading->unit = read_unit(whole + length, heading->title);
    return heading->unit != UNIT_UNKNOWN || name[length] == '\0';
}

static Heading read_heading(const char *text)
{
    g_autofree char *name = simplify_name(text);
    if (!*name || g_str_equal(name, "e"))
        return (Heading){*name ? TITLE_ENERGY : TITLE_COUNT};
    g_autofree char *whole = simplify(text, strlen(text));
    for (Heading heading = {0}; heading.title < TITLE_COUNT; heading.title++) {
        if (matches(name, whole, TITLE_NAMES[heading.title], &heading))
            return heading;
    }
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(SYNONYMS); i++) {
        char known[16];
        g_strlcpy(known, SYNONYMS[i / 2].pattern, sizeof known);
        Heading heading = {SYNONYMS[i / 2].of_upper_rod + i % 2, .is_synonym = TRUE};
        if (matches(name, whole, g_strdelimit(known, "#", i % 2 ? '2' : '1'), &heading))
            return heading;
    }
    return (Heading){TITLE_COUNT};
}

guint starts_header_count_titles(const TableReader *reader)
{
    guint titles = 0;
    for (int i = 0; i < table_reader_width(reader); i++)
        titles |= BIT(read_heading(table_reader_cell(reader, i)).title);
    return __builtin_popcount(titles & ~BIT(TITLE_COUNT));
}

/* The whole header */

/* The symbols of the later parameters, such as a1 and k1, have too many other meanings. */
static void find_model_columns(const TableReader *reader, StartsHeader *header)
{
    for (int column = 0; column < table_reader_width(reader); column++) {
        g_autofree char *name = simplify_name(table_reader_cell(reader, column));
        if (g_str_equal(name, "section"))
            header->section_column = column;
        for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
            const ModelParameter *parameter = &MODEL_PARAMETERS[i];
            gboolean may_be_symbol = i < MODEL_BASIC_PARAMETER_COUNT && *name != 'l';
            if (g_str_equal(name, parameter->name) ||
                (may_be_symbol && g_str_equal(name, parameter->symbol)))
                header->parameter_column[i] = column;
        }
    }
}

/* L1 and L2 are lengths in many books. Unless they belong to a point of the map, they are so here
 * if they are in small letters, have a length's unit, or stand beside masses without lengths. */
static void take_as_lengths(const TableReader *reader, StartsHeader *header)
{
    for (int rod = 0; rod < 2; rod++) {
        int *column = &header->column[TITLE_L1 + rod];
        int *length = &header->parameter_column[PARAMETER_length1 + rod];
        const char *text = table_reader_cell(reader, *column);
        if (*column >= 0 && *length < 0 &&
            (header->parameter_column[PARAMETER_mass1 + rod] >= 0 || *text == 'l' ||
             g_regex_match_simple("[[(] *[cm]?m *[])]", text, 0, 0))) {
            *length = *column;
            *column = -1;
        }
    }
}

static guint titles_of(const StartsHeader *header)
{
    guint titles = 0;
    for (Title title = 0; title < TITLE_COUNT; title++)
        titles |= header->column[title] >= 0 ? BIT(title) : 0;
    return titles;
}

/* Synonyms fill only the places that are still empty. */
static gboolean place_columns(const TableReader *reader, gboolean synonyms, StartsHeader *header,
                              GError **error)
{
    guint taken = titles_of(header);
    for (int i = 0; i < table_reader_width(reader); i++) {
        const char *text = table_reader_cell(reader, i);
        Heading heading = read_heading(text);
        Title title = heading.title;
        if (title >= TITLE_COUNT || heading.is_synonym != synonyms || taken & BIT(title))
            continue;
        if (header->column[title] >= 0)
            return fail(error, FAILURE_BAD_INPUT, "columns %d and %d are both %s: rename one",
                        header->column[title] + 1, i + 1, TITLE_NAMES[title]);
        if (heading.unit == UNIT_UNKNOWN && BIT(title) & (ANGLES | VELOCITIES))
            return fail(error, FAILURE_BAD_INPUT, "the unit of \"%s\" must be rad or deg", text);
        header->column[title] = i;
        header->has_unit[title] = heading.unit != UNIT_NONE;
        header->in_degrees[title] = heading.unit == UNIT_DEGREES;
    }
    return TRUE;
}

static guint titles_of_point(gboolean plots_lower)
{
    return BIT(TITLE_ENERGY) | BIT(TITLE_THETA1 + plots_lower) | BIT(TITLE_L1 + plots_lower);
}

static gboolean find_forms(StartsHeader *header, gboolean plots_lower)
{
    guint missing = ~titles_of(header);
    header->has_point = !(missing & titles_of_point(plots_lower));
    header->has_velocities = !(missing & (ANGLES | VELOCITIES));
    header->has_momenta = !(missing & (ANGLES | MOMENTA));
    return header->has_point || header->has_velocities || header->has_momenta;
}

static void append_unused_titles(GString *text, const TableReader *reader)
{
    int count = 0;
    for (int i = 0; i < table_reader_width(reader) && count < MAX_QUOTED_TITLES; i++) {
        const char *cell = table_reader_cell(reader, i);
        if (*cell && strlen(cell) < 40 && read_heading(cell).title == TITLE_COUNT)
            g_string_append_printf(text, "%s\"%s\"", count++ ? ", " : "; no start is read from ",
                                   cell);
    }
}

/* Names what the form that the header comes nearest to still lacks. */
static gboolean fail_incomplete(const TableReader *reader, const StartsHeader *header,
                                PendulumSection section, GError **error)
{
    gboolean plots_lower = section == PENDULUM_SECTION_THETA1;
    guint titles = titles_of(header);
    if (!(titles_of_point(!plots_lower) & ~titles))
        return fail(error, FAILURE_BAD_INPUT,
                    "these starts lie on the section %s = 0: choose that section, or give %s",
                    plots_lower ? "theta2" : "theta1", starts_header_wanted(section));

    guint nearest = titles_of_point(plots_lower);
    if (titles & VELOCITIES || (titles & (ANGLES | MOMENTA)) == ANGLES)
        nearest = ANGLES | VELOCITIES;
    else if ((titles & ANGLES) == ANGLES && !(titles & BIT(TITLE_ENERGY)))
        nearest = ANGLES | MOMENTA;
    g_autoptr(GString) text = g_string_new(NULL);
    for (Title title = 0; title < TITLE_COUNT; title++) {
        if (nearest & ~titles & BIT(title))
            g_string_append_printf(text, "%s%s", text->len ? " or " : "", TITLE_NAMES[title]);
    }
    g_string_append_printf(text, ", but must name %s", starts_header_wanted(section));
    int length = header->parameter_column[PARAMETER_length1];
    if (read_heading(table_reader_cell(reader, length)).title == TITLE_L1)
        g_string_append_printf(text, "; \"%s\" looks like a length, so call momenta p1,p2",
                               table_reader_cell(reader, length));
    else
        append_unused_titles(text, reader);
    return fail(error, FAILURE_BAD_INPUT, "the header has no column %s", text->str);
}

gboolean starts_header_read(const TableReader *reader, PendulumSection section,
                            StartsHeader *header, GError **error)
{
    gboolean plots_lower = section == PENDULUM_SECTION_THETA1;
    StartsHeader found = {.section_column = -1};
    memset(found.column, -1, sizeof found.column);
    memset(found.parameter_column, -1, sizeof found.parameter_column);
    find_model_columns(reader, &found);
    if (!place_columns(reader, FALSE, &found, error))
        return FALSE;
    find_forms(&found, plots_lower);
    if (!found.has_point && titles_of_point(!plots_lower) & ~titles_of(&found))
        take_as_lengths(reader, &found);
    find_forms(&found, plots_lower);
    if (!found.has_point && !found.has_velocities && !place_columns(reader, TRUE, &found, error))
        return FALSE;
    if (!find_forms(&found, plots_lower))
        return fail_incomplete(reader, &found, section, error);
    *header = found;
    return TRUE;
}
