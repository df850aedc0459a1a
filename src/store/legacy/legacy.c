#include "store/legacy/legacy.h"
#include "base/failure.h"
#include "store/input.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_VERSION = 101,
    PADDED_VERSION = 104,
    LAST_VERSION = 105
};

/* A file is a short header, 21 doubles, a colour with flags, and three doubles for each point. */
enum {
    VALUE_THETA1,
    VALUE_THETA2,
    VALUE_OMEGA1,
    VALUE_OMEGA2,
    VALUE_ENERGY = 14,
    VALUE_COUNT = 21
};

enum {
    STYLE_SIZE = 5, /* red, green, blue, unused, flags */
    FLAG_HIDDEN = 0x02,
    LEGACY_POINT_SIZE = 3 * sizeof(double)
};

/* His integrator stays well within this relative energy error. */
static const double MAX_ENERGY_ERROR = 0.05;

/* Offsets, bytes. */
typedef struct {
    size_t values, style, points;
} FileLayout;

static FileLayout layout_of(guint8 version)
{
    FileLayout layout = {.values = version == LAST_VERSION ? 5 : 20};
    layout.style = layout.values + VALUE_COUNT * sizeof(double);
    layout.points = layout.style + STYLE_SIZE + (version == PADDED_VERSION ? 32 : 0);
    return layout;
}

static double double_at(const guint8 *bytes, size_t index)
{
    union {
        guint64 bits;
        double value;
    } number;
    memcpy(&number, bytes + index * sizeof number, sizeof number);
    number.bits = GUINT64_FROM_LE(number.bits);
    return number.value;
}

static double round_energy(double energy)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.12g", energy), NULL);
}

static double energy_error(const LegacyTrajectory *trajectory, const PendulumState *state)
{
    Model model = model_default();
    double excess = model_energy(&model, state) - trajectory->energy;
    return excess == 0 ? 0 : excess / trajectory->energy;
}

static gboolean is_valid(const LegacyTrajectory *trajectory, const PendulumState *state)
{
    Model model = model_default();
    return model_check_state(&model, state, NULL) &&
           fabs(energy_error(trajectory, state)) <= MAX_ENERGY_ERROR;
}

static PendulumCrossing crossing_at(const LegacyTrajectory *trajectory, const PendulumState *state)
{
    Model model = model_default();
    PendulumPair momenta = model_momenta(&model, state);
    return (PendulumCrossing){
        .time = NAN,
        .angle = pendulum_wrap_angle(state->theta1),
        .momentum = momenta.upper,
        .other_momentum = momenta.lower,
        .energy_error = energy_error(trajectory, state),
    };
}

/* Text may begin with a version's byte, as "energy" does, but a header has control codes. */
static gboolean is_text(const guint8 *bytes, size_t size)
{
    if (size >= 2 && bytes[0] + bytes[1] == 0xFF + 0xFE) /* UTF-16's byte order mark */
        return TRUE;
    for (size_t i = 0; i < MIN(size, 256); i++) {
        if (bytes[i] < ' ' && !g_ascii_isspace(bytes[i]))
            return FALSE;
    }
    return size > 1;
}

static gboolean read_header(LegacyTrajectory *trajectory, const guint8 *bytes, size_t size,
                            GError **error)
{
    if (size == 0)
        return fail(error, FAILURE_BAD_INPUT, "the file is empty");
    if (is_text(bytes, size))
        return fail(error, FAILURE_BAD_INPUT,
                    "this is text, not a file of Foerster's DoublePendulum; a table of starts is "
                    "for pendulum section --starts");
    if (bytes[0] < FIRST_VERSION || bytes[0] > LAST_VERSION)
        return fail(error, FAILURE_BAD_INPUT,
                    "this is not a file of Foerster's DoublePendulum, versions %d to %d",
                    FIRST_VERSION, LAST_VERSION);
    FileLayout layout = layout_of(bytes[0]);
    if (size < layout.points)
        return fail(error, FAILURE_BAD_INPUT,
                    "the file has %zu bytes, but one of Foerster's version %d has at least %zu",
                    size, bytes[0], layout.points);

    const guint8 *values = bytes + layout.values, *style = bytes + layout.style;
    trajectory->energy = round_energy(double_at(values, VALUE_ENERGY));
    trajectory->color = style[0] << 16 | style[1] << 8 | style[2];
    trajectory->hidden = (style[STYLE_SIZE - 1] & FLAG_HIDDEN) != 0;
    trajectory->start =
        (PendulumState){double_at(values, VALUE_THETA1), double_at(values, VALUE_THETA2),
                        double_at(values, VALUE_OMEGA1), double_at(values, VALUE_OMEGA2)};

    Model model = model_default();
    if (!model_check_energy(&model, trajectory->energy, NULL) ||
        !is_valid(trajectory, &trajectory->start))
        return fail(error, FAILURE_BAD_INPUT,
                    "the file is damaged or not one of Foerster's: its start does not have its "
                    "energy, %g",
                    trajectory->energy);
    return TRUE;
}

static void place_start(LegacyTrajectory *trajectory)
{
    const PendulumState *start = &trajectory->start;
    Model model = model_default();
    PendulumCrossing crossing = crossing_at(trajectory, start);
    PendulumState state;
    trajectory->point = (PendulumPoint){crossing.angle, crossing.momentum};
    trajectory->on_section =
        start->theta2 == 0 && start->omega2 >= 0 &&
        model_section_state(&model, trajectory->energy, trajectory->point, &state, NULL);
}

static gboolean is_start(const PendulumState *start, const PendulumState *state)
{
    double size = fabs(start->theta1) + fabs(start->omega1) + fabs(start->omega2);
    return fabs(state->theta1 - start->theta1) + fabs(start->theta2) +
               fabs(state->omega1 - start->omega1) + fabs(state->omega2 - start->omega2) <=
           1e-12 * size;
}

/* The count in the header is sometimes too low, so the length decides. */
static void read_points(LegacyTrajectory *trajectory, const guint8 *points, size_t size)
{
    for (size_t i = 0; i < size / LEGACY_POINT_SIZE; i++) {
        const guint8 *point = points + i * LEGACY_POINT_SIZE;
        PendulumState state = {double_at(point, 0), 0, double_at(point, 1), double_at(point, 2)};
        if (!is_valid(trajectory, &state)) {
            trajectory->damaged++;
        } else if (i == 0 && is_start(&trajectory->start, &state)) {
            trajectory->stored_start = TRUE;
        } else {
            PendulumCrossing crossing = crossing_at(trajectory, &state);
            g_array_append_val(trajectory->crossings, crossing);
        }
    }
    trajectory->damaged += size % LEGACY_POINT_SIZE != 0;
}

LegacyTrajectory *legacy_parse(const char *name, const void *bytes, size_t size, GError **error)
{
    g_autoptr(LegacyTrajectory) trajectory = g_new0(LegacyTrajectory, 1);
    trajectory->name = g_filename_display_basename(name);
    trajectory->crossings = g_array_new(FALSE, FALSE, sizeof(PendulumCrossing));
    if (!read_header(trajectory, bytes, size, error)) {
        g_autofree char *display_name = g_filename_display_name(name);
        g_prefix_error(error, "%s: ", display_name);
        return NULL;
    }
    const guint8 *file = bytes;
    size_t offset = layout_of(file[0]).points;
    place_start(trajectory);
    read_points(trajectory, file + offset, size - offset);
    return g_steal_pointer(&trajectory);
}

LegacyTrajectory *legacy_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = input_read(path, error);
    if (!bytes)
        return NULL;
    return legacy_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

void legacy_trajectory_free(LegacyTrajectory *trajectory)
{
    g_array_unref(trajectory->crossings);
    g_free(trajectory->name);
    g_free(trajectory);
}

gboolean legacy_recognises(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return FALSE;
    guint8 header[256];
    size_t size = fread(header, 1, sizeof header, file);
    fclose(file);
    return read_header(&(LegacyTrajectory){0}, header, size, NULL);
}

/* A damaged file is known by its name, so that it is reported and not passed over. */
static gboolean has_legacy_name(const char *name)
{
    return g_regex_match_simple("^(E\\d+(P\\d+)?|\\d+([.,]\\d+)?)\\.\\d{3,}$", name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean list_folder(const char *top, GPtrArray *paths, guint *ignored, GError **error)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, &cause);
        if (!folder)
            return fail(error, FAILURE_BAD_INPUT, "%s", cause->message);
        for (const char *name; (name = g_dir_read_name(folder));) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            /* A link to a folder may lead in a circle. */
            if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&path));
            else if (has_legacy_name(name) ? g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                           : legacy_recognises(path))
                g_ptr_array_add(paths, g_steal_pointer(&path));
            else if (ignored)
                ++*ignored;
        }
    }
    return TRUE;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *legacy_list(const char *path, guint *ignored, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (ignored)
        *ignored = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(paths, g_strdup(path));
    else if (!list_folder(path, paths, ignored, error))
        return NULL;

    if (paths->len == 0) {
        g_autofree char *name = g_filename_display_name(path);
        fail(error, FAILURE_BAD_INPUT,
             "%s holds no file of Foerster's DoublePendulum, such as E0P8.012 or 0.8.012", name);
        return NULL;
    }
    g_ptr_array_sort(paths, compare_paths);
    return g_steal_pointer(&paths);
}
