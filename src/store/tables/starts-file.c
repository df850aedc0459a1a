#include "store/tables/starts-file.h"
#include "base/failure.h"
#include "base/number.h"
#include "core/model/conventions.h"
#include "store/input.h"
#include "store/tables/starts-header.h"

#include <math.h>

/* Relative, with room for the digits that a spreadsheet drops. */
static const double SAME_PARAMETER = 1e-6, SAME_START = 1e-3;

typedef struct {
    const Model *model;
    StartsHeader header;
    GArray *rows;
} StartsFile;

static gboolean read_header(const TableReader *reader, gpointer data, GError **error)
{
    StartsFile *file = data;
    return starts_header_read(reader, file->model->section, &file->header, error);
}

/* The model */

/* Appends the options that would give the row's model, and what the model in use has instead. */
static void compare_model(const TableReader *reader, const StartsFile *file, GString *options,
                          GString *in_use)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        const char *name = MODEL_PARAMETERS[i].name;
        const char *text = table_reader_cell(reader, file->header.parameter_column[i]);
        double value, own = *text ? model_get(file->model, i) : 0;
        if (!*text || !number_parse(text, name, &value, NULL) ||
            fabs(value - own) <= SAME_PARAMETER * fabs(own))
            continue;
        char number[NUMBER_TEXT_SIZE];
        number_format(value, number);
        g_string_append_printf(options, " --%s %s", name, number);
        number_format(own, number);
        g_string_append_printf(in_use, ", %s = %s", name, number);
    }
    gboolean plots_lower = file->model->section == PENDULUM_SECTION_THETA1;
    const char *own = MODEL_SECTION_NAMES[file->model->section];
    const char *other =
        MODEL_SECTION_NAMES[plots_lower ? PENDULUM_SECTION_THETA2 : PENDULUM_SECTION_THETA1];
    if (g_str_equal(table_reader_cell(reader, file->header.section_column), other)) {
        g_string_append_printf(options, " --section %s", other);
        g_string_append_printf(in_use, ", section = %s", own);
    }
}

/* Warns if it is not. */
static gboolean is_for_model_in_use(TableReader *reader, const StartsFile *file)
{
    g_autoptr(GString) options = g_string_new(NULL);
    g_autoptr(GString) in_use = g_string_new(NULL);
    compare_model(reader, file, options, in_use);
    if (options->len > 0)
        table_reader_warn(reader,
                          "the file's model differs from the one in use, which has%s; the file's "
                          "is%s",
                          in_use->str + 1, options->str);
    return options->len == 0;
}

/* The start */

static gboolean read_value(TableReader *reader, const StartsHeader *header, Title title,
                           double *value, GError **error)
{
    int column = header->column[title];
    const char *name = TITLE_NAMES[title];
    gboolean in_degrees = header->in_degrees[title];
    if (title == TITLE_OMEGA1 || title == TITLE_OMEGA2)
        return table_reader_rate(reader, column, name, in_degrees, value, error);
    if (title != TITLE_THETA1 && title != TITLE_THETA2)
        return table_reader_number(reader, column, name, value, error);
    if (!table_reader_angle(reader, column, name, in_degrees, value, error))
        return FALSE;

    g_autofree char *warning =
        header->has_unit[title]
            ? NULL
            : number_warn_of_degrees(table_reader_cell(reader, column), name, *value);
    if (warning)
        table_reader_warn(reader, "%s, or (deg) in the header", warning);
    return TRUE;
}

static gboolean read_state(TableReader *reader, const StartsFile *file, PendulumState *state,
                           GError **error)
{
    const StartsHeader *header = &file->header;
    if (!read_value(reader, header, TITLE_THETA1, &state->theta1, error) ||
        !read_value(reader, header, TITLE_THETA2, &state->theta2, error))
        return FALSE;
    if (header->has_velocities)
        return read_value(reader, header, TITLE_OMEGA1, &state->omega1, error) &&
               read_value(reader, header, TITLE_OMEGA2, &state->omega2, error);
    PendulumPair momenta;
    if (!read_value(reader, header, TITLE_L1, &momenta.upper, error) ||
        !read_value(reader, header, TITLE_L2, &momenta.lower, error))
        return FALSE;
    *state = model_state_of_momenta(file->model, state->theta1, state->theta2, momenta);
    return TRUE;
}

static gboolean read_point(TableReader *reader, const StartsFile *file, StartsRow *row,
                           GError **error)
{
    const StartsHeader *header = &file->header;
    int rod = file->model->section == PENDULUM_SECTION_THETA1;
    return read_value(reader, header, TITLE_ENERGY, &row->energy, error) &&
           read_value(reader, header, TITLE_THETA1 + rod, &row->point.angle, error) &&
           read_value(reader, header, TITLE_L1 + rod, &row->point.momentum, error);
}

static double momentum_scale(const Model *model, double energy)
{
    return sqrt(2 * model_region(model, energy).inertia * fabs(energy));
}

/* A row with a point and a state, as pendulum info lists them, must mean one start by both. */
static gboolean check_agreement(const Model *model, const StartsRow *row, GError **error)
{
    gboolean plots_lower = model->section == PENDULUM_SECTION_THETA1;
    PendulumPair momenta = model_momenta(model, &row->state);
    double energy = model_energy(model, &row->state);
    double momentum = plots_lower ? momenta.lower : momenta.upper;
    gboolean same_energy = fabs(row->energy - energy) <= SAME_START * fabs(energy);
    if (same_energy &&
        fabs(row->point.momentum - momentum) <= SAME_START * momentum_scale(model, energy))
        return TRUE;
    return fail(error, FAILURE_BAD_INPUT,
                "%s is %g, but the row's state has %g with the model in use: give the file's "
                "model, or remove the columns that are not meant",
                TITLE_NAMES[same_energy ? TITLE_L1 + plots_lower : TITLE_ENERGY],
                same_energy ? row->point.momentum : row->energy, same_energy ? momentum : energy);
}

/* A start that was made from its point is made so again, and keeps its energy to the bit. */
static gboolean point_gives_state(const Model *model, const StartsRow *row)
{
    PendulumState state;
    return model_section_state(model, row->energy, row->point, &state, NULL) &&
           state_equal(&state, &row->state);
}

/* Two states share each point: the map's crosses upwards, and the other back. A row that has the
 * hanging arm's momentum says which it means. */
static gboolean has_other_momentum(TableReader *reader, const StartsFile *file,
                                   const StartsRow *row)
{
    const Model *model = file->model;
    int rod = model->section != PENDULUM_SECTION_THETA1;
    const int *column = file->header.column;
    double given;
    PendulumState state;
    if (!file->header.has_momenta || !*table_reader_cell(reader, column[TITLE_THETA1 + rod]) ||
        !number_parse(table_reader_cell(reader, column[TITLE_L1 + rod]), "", &given, NULL) ||
        !model_section_state(model, row->energy, row->point, &state, NULL))
        return FALSE;
    PendulumPair own = model_momenta(model, &state);
    return fabs(given - (rod ? own.lower : own.upper)) >
           SAME_START * momentum_scale(model, row->energy);
}

static gboolean read_start(TableReader *reader, const StartsFile *file, StartsRow *row,
                           GError **error)
{
    const StartsHeader *header = &file->header;
    const Model *model = file->model;
    gboolean same_model = is_for_model_in_use(reader, file);
    if (!header->has_point)
        return read_state(reader, file, &row->state, error);

    Title hanging = model->section == PENDULUM_SECTION_THETA1 ? TITLE_THETA1 : TITLE_THETA2;
    double angle = 0;
    if (!read_point(reader, file, row, error) ||
        (*table_reader_cell(reader, header->column[hanging]) &&
         !read_value(reader, header, hanging, &angle, error)))
        return FALSE;
    row->on_section = angle == 0 && !header->has_velocities &&
                      !(same_model && has_other_momentum(reader, file, row));
    if (row->on_section)
        return TRUE;
    if (!header->has_velocities && !header->has_momenta)
        return fail(error, FAILURE_BAD_INPUT, "%s is %g, but must be 0 on this section",
                    TITLE_NAMES[hanging], angle);

    if (!read_state(reader, file, &row->state, error))
        return FALSE;
    row->on_section = point_gives_state(model, row);
    return row->on_section || !same_model || check_agreement(model, row, error);
}

static gboolean read_row(TableReader *reader, gpointer data, GError **error)
{
    StartsFile *file = data;
    StartsRow row = {.line = table_reader_line(reader)};
    int column = file->header.column[TITLE_CROSSINGS];
    if (!read_start(reader, file, &row, error) ||
        (*table_reader_cell(reader, column) &&
         !table_reader_count(reader, column, TITLE_NAMES[TITLE_CROSSINGS], &row.crossings, error)))
        return FALSE;
    PendulumError warning;
    if (row.on_section && row.energy == 0 &&
        !model_check_above_rest(file->model, row.energy, &warning))
        table_reader_warn(reader, "%s", warning.message);
    g_array_append_val(file->rows, row);
    return TRUE;
}

GArray *starts_file_parse(const char *bytes, size_t size, const Model *model, GPtrArray *warnings,
                          GError **error)
{
    const TableSchema schema = {
        .row_name = "start",
        .wanted_header = starts_header_wanted(model->section),
        .max_rows = STARTS_FILE_MAX_ROWS,
        .count_titles = starts_header_count_titles,
        .read_header = read_header,
        .read_row = read_row,
    };
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(StartsRow));
    StartsFile file = {.model = model, .rows = rows};
    return table_reader_parse(bytes, size, &schema, &file, warnings, error) ? g_steal_pointer(&rows)
                                                                            : NULL;
}

GArray *starts_file_read(const char *path, const Model *model, GPtrArray *warnings, GError **error)
{
    g_autoptr(GBytes) bytes = input_read(path, error);
    if (!bytes)
        return NULL;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new_with_free_func(g_free);
    GArray *rows = starts_file_parse(data, size, model, unnamed, error);

    g_autofree char *name =
        g_str_equal(path, "-") ? g_strdup("standard input") : g_filename_display_name(path);
    for (guint i = 0; i < unnamed->len; i++)
        g_ptr_array_add(warnings, g_strdup_printf("%s: %s", name, (char *)unnamed->pdata[i]));
    if (!rows)
        g_prefix_error(error, "%s: ", name);
    return rows;
}
