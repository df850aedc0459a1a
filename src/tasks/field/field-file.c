/* Of a symmetric view only the upper half is computed and stored. Stored row r belongs to shard
 * r mod N + 1. docs/fractal.md describes the saved file. */
#include "tasks/field/field-file.h"
#include "base/failure.h"
#include "engine/batch.h"
#include "plot/figure.h"
#include "store/atlas/atlas.h"

#include <errno.h>
#include <float.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    FORMAT = 1,
    MAX_HEADER_SIZE = 8192,
};

static const char GROUP[] = "Field", MODEL_GROUP[] = "Model";

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* as the floats of a saved file are */

struct FieldFile {
    FieldJob job;
    FieldGrid grid;
    Shard shard;
    int stored_rows;
    int descriptor;
    float *row;
    int read_errno;
};

static gboolean resolves(const FieldAxis *axis)
{
    double largest = fabs(axis->origin) + fabs(axis->step) * axis->count / 2;
    return isfinite(largest) && fabs(axis->step) >= fmax(largest * DBL_EPSILON, DBL_MIN);
}

gboolean field_job_check(const FieldJob *job, GError **error)
{
    FigureOptions size = {.width = job->width, .height = job->height};
    if (!field_plane_check(&job->plane, error) || !figure_options_check(&size, error))
        return FALSE;
    FieldGrid grid = field_grid_of_view(&job->view, job->width, job->height);
    return (grid.columns.step > 0 && grid.rows.step < 0 && resolves(&grid.columns) &&
            resolves(&grid.rows)) ||
           fail(error, FAILURE_BAD_INPUT,
                "the view is too narrow or too wide for doubles to tell %d × %d cells apart",
                job->width, job->height);
}

static FieldFile *field_file_new(const FieldJob *job, Shard shard, GError **error)
{
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("pendulum-XXXXXX", &path, error);
    if (descriptor < 0)
        return NULL;
    g_unlink(path);

    FieldGrid grid = field_grid_of_view(&job->view, job->width, job->height);
    gboolean symmetric =
        job->plane.energy == 0 && grid.columns.origin == 0 && grid.rows.origin == 0;
    FieldFile file = {*job,       grid,
                      shard,      symmetric ? (job->height + 1) / 2 : job->height,
                      descriptor, g_new(float, job->width)};
    return g_memdup2(&file, sizeof file);
}

void field_file_free(FieldFile *file)
{
    close(file->descriptor);
    g_free(file->row);
    g_free(file);
}

const FieldJob *field_file_get_job(const FieldFile *file)
{
    return &file->job;
}

static int stored_row(const FieldFile *file, int row)
{
    return row < file->stored_rows ? row : file->job.height - 1 - row;
}

gboolean field_file_has_row(const FieldFile *file, int row)
{
    return shard_of_start(stored_row(file, row) + 1, file->shard.count) == file->shard.index;
}

static off_t offset_of(const FieldFile *file, guint row, guint column)
{
    return ((off_t)row * file->job.width + column) * (off_t)sizeof(float);
}

static gboolean fail_with_temporary(int number, GError **error)
{
    return fail(error, FAILURE_FAILED, "cannot use a temporary file in %s: %s", g_get_tmp_dir(),
                g_strerror(number));
}

static gboolean write_values(FieldFile *file, guint row, guint column, const float *values,
                             size_t count, GError **error)
{
    ssize_t size = (ssize_t)(count * sizeof *values);
    ssize_t written = pwrite(file->descriptor, values, size, offset_of(file, row, column));
    return written == size || fail_with_temporary(written < 0 ? errno : ENOSPC, error);
}

const float *field_file_read_row(FieldFile *file, int row)
{
    int width = file->job.width, stored = stored_row(file, row);
    ssize_t size = (ssize_t)(width * sizeof(float));
    ssize_t read = pread(file->descriptor, file->row, size, offset_of(file, stored, 0));
    if (read != size) {
        file->read_errno = read < 0 ? errno : EIO;
        memset(file->row, 0xFF, size);
    }
    for (int i = 0; stored != row && i < width / 2; i++) {
        float left = file->row[i];
        file->row[i] = file->row[width - 1 - i];
        file->row[width - 1 - i] = left;
    }
    return file->row;
}

gboolean field_file_check_reads(const FieldFile *file, GError **error)
{
    return file->read_errno == 0 || fail_with_temporary(file->read_errno, error);
}

/* A shard's cells are numbered row by row. */
static guint count_own_cells(const FieldFile *file)
{
    guint rows = (file->stored_rows + file->shard.count - file->shard.index) / file->shard.count;
    return rows * file->job.width;
}

static guint row_of_own_cell(const FieldFile *file, guint cell)
{
    return cell / file->job.width * file->shard.count + file->shard.index - 1;
}

static gpointer begin_part(gpointer owner, guint part, GError **error)
{
    const FieldFile *file = owner;
    guint size = field_samples_per_part(&file->job.plane), first = part * size;
    FieldSamples *samples = field_samples_new(&file->job.plane, &file->grid, size);
    samples->count = MIN(size, count_own_cells(file) - first);
    for (guint i = 0; i < samples->count; i++)
        samples->points[i] =
            (PendulumPoint){field_axis_place(&file->grid.columns, (first + i) % file->job.width),
                            field_axis_place(&file->grid.rows, row_of_own_cell(file, first + i))};
    return samples;
}

static gboolean collect_part(gpointer owner, guint part, gpointer data, GError **error)
{
    FieldFile *file = owner;
    const FieldSamples *samples = data;
    guint first = part * field_samples_per_part(&file->job.plane);
    for (guint done = 0, count; done < samples->count; done += count) {
        guint column = (first + done) % file->job.width;
        count = MIN(file->job.width - column, samples->count - done);
        if (!write_values(file, row_of_own_cell(file, first + done), column, samples->values + done,
                          count, error))
            return FALSE;
    }
    return TRUE;
}

BATCH_DEFINE_SLICED(field_samples)

FieldFile *field_file_compute(const FieldJob *job, Shard shard, guint threads,
                              const Monitor *monitor, GError **error)
{
    static const BatchKind kind = {begin_part, BATCH_SLICED(field_samples), collect_part};
    g_autoptr(FieldFile) file = field_file_new(job, shard, error);
    guint size = field_samples_per_part(&job->plane);
    if (!file ||
        !batch_run(&kind, file, (count_own_cells(file) + size - 1) / size, threads, monitor, error))
        return NULL;
    return g_steal_pointer(&file);
}

static char *format_header(const FieldJob *job, Shard shard)
{
    const FieldPlane *plane = &job->plane;
    const Viewport *view = &job->view;
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_integer(keys, GROUP, "format", FORMAT);
    g_key_file_set_string(keys, GROUP, "of", FIELD_QUANTITY_NAMES[plane->quantity]);
    g_key_file_set_double(keys, GROUP, "energy", plane->energy);
    g_key_file_set_double(keys, GROUP, "time", plane->time);
    g_key_file_set_double_list(keys, GROUP, "view",
                               (double[]){view->x_min, view->x_max, view->y_min, view->y_max}, 4);
    g_key_file_set_integer_list(keys, GROUP, "size", (int[]){job->width, job->height}, 2);
    g_key_file_set_integer_list(keys, GROUP, "shard", (int[]){(int)shard.index, (int)shard.count},
                                2);
    g_key_file_set_boolean(keys, MODEL_GROUP, "section-theta1",
                           plane->model.section == PENDULUM_SECTION_THETA1);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (model_lists_parameter(&plane->model, i))
            g_key_file_set_double(keys, MODEL_GROUP, MODEL_PARAMETERS[i].name,
                                  model_get(&plane->model, i));
    }
    return g_key_file_to_data(keys, NULL, NULL);
}

gboolean field_file_save(FieldFile *file, Output *output, GError **error)
{
    g_autofree char *header = format_header(&file->job, file->shard);
    gboolean done = output_write(output, header, strlen(header) + 1, error);
    for (int row = 0; done && row < file->stored_rows; row++)
        done =
            !field_file_has_row(file, row) || output_write(output, field_file_read_row(file, row),
                                                           file->job.width * sizeof(float), error);
    return done && field_file_check_reads(file, error);
}

/* Whatever is missing or misspelt shows when the result is formatted again. */
static gboolean parse_header(const char *header, FieldJob *job, Shard *shard)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!g_key_file_load_from_data(keys, header, -1, G_KEY_FILE_NONE, NULL))
        return FALSE;
    gsize sides = 0, sizes = 0, numbers = 0;
    g_autofree char *of = g_key_file_get_string(keys, GROUP, "of", NULL);
    g_autofree double *view = g_key_file_get_double_list(keys, GROUP, "view", &sides, NULL);
    g_autofree int *size = g_key_file_get_integer_list(keys, GROUP, "size", &sizes, NULL);
    g_autofree int *part = g_key_file_get_integer_list(keys, GROUP, "shard", &numbers, NULL);
    if (sides != 4 || sizes != 2 || numbers != 2 || part[0] < 1 || part[0] > part[1] ||
        part[1] > ATLAS_MAX_SHARDS)
        return FALSE;

    Model model = model_default();
    if (g_key_file_get_boolean(keys, MODEL_GROUP, "section-theta1", NULL))
        model.section = PENDULUM_SECTION_THETA1;
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        const char *name = MODEL_PARAMETERS[i].name;
        if (g_key_file_has_key(keys, MODEL_GROUP, name, NULL))
            model_set(&model, i, g_key_file_get_double(keys, MODEL_GROUP, name, NULL));
    }
    gboolean of_exponents = g_strcmp0(of, FIELD_QUANTITY_NAMES[FIELD_LYAPUNOV]) == 0;
    *job = (FieldJob){{model, of_exponents ? FIELD_LYAPUNOV : FIELD_FLIP_TIME,
                       g_key_file_get_double(keys, GROUP, "energy", NULL),
                       g_key_file_get_double(keys, GROUP, "time", NULL)},
                      {view[0], view[1], view[2], view[3]},
                      size[0],
                      size[1]};
    *shard = (Shard){part[0], part[1]};
    g_autofree char *again = format_header(job, *shard);
    return g_str_equal(header, again) && field_job_check(job, NULL);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

typedef struct {
    FieldFile *file;
    guint shard_count;
    ShardState *states; /* by index */
} Join;

static gboolean read_shard_rows(FieldFile *file, FILE *input, Shard shard, const char *name,
                                GError **error)
{
    size_t width = file->job.width;
    for (guint row = shard.index - 1; row < (guint)file->stored_rows; row += shard.count) {
        if (fread(file->row, sizeof(float), width, input) != width)
            return fail(error, FAILURE_BAD_INPUT, "%s is cut short; compute it again", name);
        if (!write_values(file, row, 0, file->row, width, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean join_shard(Join *join, const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(FILE) input = fopen(path, "rbe");
    if (!input)
        return fail(error, FAILURE_BAD_INPUT, "cannot read %s: %s", name, g_strerror(errno));
    char header[MAX_HEADER_SIZE] = {0};
    for (int i = 0, c; i + 1 < MAX_HEADER_SIZE && (c = getc(input)) > 0; i++)
        header[i] = (char)c;
    FieldJob job;
    Shard shard;
    if (!parse_header(header, &job, &shard))
        return fail(error, FAILURE_BAD_INPUT,
                    "%s is not a " FIELD_FILE_EXTENSION " file of this release, or is damaged",
                    name);

    if (!join->file) {
        *join = (Join){field_file_new(&job, (Shard){1, 1}, error), shard.count,
                       g_new0(ShardState, shard.count + 1)};
        if (!join->file)
            return FALSE;
    }
    g_autofree char *expected =
        format_header(&join->file->job, (Shard){shard.index, join->shard_count});
    if (!g_str_equal(header, expected))
        return fail(error, FAILURE_BAD_INPUT,
                    "%s belongs to another job than the first file, or to another number of shards",
                    name);
    join->states[shard.index] = SHARD_FINISHED;
    return read_shard_rows(join->file, input, shard, name, error);
}

static gboolean check_found(const Join *join, GError **error)
{
    g_autofree char *missing = shard_describe(join->states, join->shard_count, SHARD_MISSING);
    return !missing || fail(error, FAILURE_FAILED, "%s", missing);
}

FieldFile *field_file_join(char **paths, const Monitor *monitor, GError **error)
{
    Join join = {0};
    guint count = g_strv_length(paths);
    gboolean done = TRUE;
    for (guint i = 0; done && i < count; i++)
        done = monitor_progress(monitor, (double)i / count, error) &&
               join_shard(&join, paths[i], error);
    if (!done || !check_found(&join, error))
        g_clear_pointer(&join.file, field_file_free);
    g_free(join.states);
    return join.file;
}
