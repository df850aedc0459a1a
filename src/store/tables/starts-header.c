#include "store/tables/starts-header.h"
#include "base/failure.h"

#include <string.h>

#define BIT(field) (1U << (field))

enum {
    LONGEST_TITLE = 200, /* bytes */
    STATE_FIELDS = BIT(FIELD_THETA1) | BIT(FIELD_THETA2) | BIT(FIELD_OMEGA1) | BIT(FIELD_OMEGA2)
};

typedef enum {
    UNIT_PLAIN,
    UNIT_DEGREES,
    UNIT_UNKNOWN,
} Unit;

static const char *const NAMES[FIELD_COUNT] = {"energy", "theta1", "theta2", "omega1",
                                               "omega2", "L1",     "L2",     "crossings"};

const char *starts_field_name(Field field)
{
    return NAMES[field];
}

const char *starts_header_wanted(PendulumSection section)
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

static Unit read_unit(const char *simple, Field field)
{
    gboolean is_rate = field == FIELD_OMEGA1 || field == FIELD_OMEGA2;
    if (!*simple || (is_rate && g_str_equal(simple, "1s")))
        return UNIT_PLAIN;
    if (!(BIT(field) & STATE_FIELDS))
        return UNIT_UNKNOWN;
    if (g_regex_match_simple("^(in)?rad(ian)?s?((per)?s(ec)?)?$", simple, 0, 0))
        return UNIT_PLAIN;
    if (g_regex_match_simple("^(in)?deg(ree)?s?((per)?s(ec)?)?$", simple, 0, 0))
        return UNIT_DEGREES;
    return UNIT_UNKNOWN;
}

/* FIELD_COUNT for any other column. An unknown word in brackets is a unit, as in "energy (J)";
 * without them it makes another name, as in "energy_error". */
static Field read_title(const char *title, Unit *unit)
{
    if (strlen(title) > LONGEST_TITLE)
        return FIELD_COUNT;
    size_t name_length = strcspn(title, "([");
    g_autofree char *name = simplify(title, name_length);
    g_autofree char *whole = simplify(title, strlen(title));
    *unit = UNIT_PLAIN;
    if (g_str_equal(name, "e"))
        return FIELD_ENERGY;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        size_t length = strlen(NAMES[field]);
        if (g_ascii_strncasecmp(name, NAMES[field], length) != 0)
            continue;
        *unit = read_unit(whole + length, field);
        if (*unit != UNIT_UNKNOWN || name[length] == '\0')
            return field;
    }
    return FIELD_COUNT;
}

guint starts_header_score(const Record *record)
{
    guint fields = 0;
    for (guint i = 0; i < record_count(record); i++) {
        Unit unit;
        fields |= BIT(read_title(record_cell(record, i), &unit));
    }
    return __builtin_popcount(fields & ~BIT(FIELD_COUNT));
}

static gboolean choose_kind(StartsHeader *header, guint fields, PendulumSection section,
                            GError **error)
{
    guint upper = BIT(FIELD_ENERGY) | BIT(FIELD_THETA1) | BIT(FIELD_L1);
    guint lower = BIT(FIELD_ENERGY) | BIT(FIELD_THETA2) | BIT(FIELD_L2);
    guint point = section == PENDULUM_SECTION_THETA1 ? lower : upper;
    guint other = section == PENDULUM_SECTION_THETA1 ? upper : lower;
    gboolean has_state = (fields & STATE_FIELDS) == STATE_FIELDS;
    header->on_section = (fields & point) == point;
    if (header->on_section != has_state)
        return TRUE;

    const char *wanted = starts_header_wanted(section);
    if (has_state)
        return fail(error, FAILURE_BAD_INPUT,
                    "the header gives each start twice: keep either %s, and rename the rest",
                    wanted);
    if ((fields & other) == other)
        return fail(error, FAILURE_BAD_INPUT,
                    "these starts lie on the section %s = 0: choose that section, or give %s",
                    other == lower ? "theta1" : "theta2", wanted);
    guint nearest = fields & (BIT(FIELD_OMEGA1) | BIT(FIELD_OMEGA2)) ? STATE_FIELDS : point;
    return fail(error, FAILURE_BAD_INPUT, "the header has no column %s, but must name %s",
                NAMES[__builtin_ctz(nearest & ~fields)], wanted);
}

gboolean starts_header_read(StartsHeader *header, const Record *record, PendulumSection section,
                            GError **error)
{
    *header = (StartsHeader){.width = record_count(record)};
    memset(header->column, -1, sizeof header->column);
    guint fields = 0;
    for (guint i = 0; i < header->width; i++) {
        const char *title = record_cell(record, i);
        Unit unit;
        Field field = read_title(title, &unit);
        if (field == FIELD_COUNT)
            continue;
        if (fields & BIT(field))
            return fail(error, FAILURE_BAD_INPUT, "columns %d and %u are both %s: rename one",
                        header->column[field] + 1, i + 1, NAMES[field]);
        if (unit == UNIT_UNKNOWN && BIT(field) & STATE_FIELDS)
            return fail(error, FAILURE_BAD_INPUT, "the unit of \"%s\" must be rad or deg", title);
        fields |= BIT(field);
        header->column[field] = i;
        header->in_degrees[field] = unit == UNIT_DEGREES;
    }
    return choose_kind(header, fields, section, error);
}
