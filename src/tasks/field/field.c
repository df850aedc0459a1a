/* Pass k measures the cells whose row and column are multiples of 2ᵏ, and lends each value to the
 * block around it. No cell is measured twice. A last pass smooths. */
#include "tasks/field/field.h"

#include <string.h>

enum {
    BLUR_LOADED = 2,
    BLUR_UNKNOWN = 64,
    SMOOTHING = -1,            /* the pass after 0 */
    PARTS_PER_PASS = 4,        /* at least, for several workers */
    MOST_UNFINISHED = 1 << 20, /* at 130 bytes each; any others begin again */
};

/* In cells from the centre, a third of a turn apart. */
static const double EXTRA_PLACES[FIELD_EXTRA_SAMPLES][2] = {
    {0.1, 0.39}, {-0.39, -0.11}, {0.29, -0.28}};
/* Neighbours that differ by more than this factor make an edge. Rough exponents scatter widely. */
static const float EDGE_RATIOS[] = {[FIELD_FLIP_TIME] = 1.1F, [FIELD_LYAPUNOV] = 3};
static const gint64 LONGEST_SILENCE = G_USEC_PER_SEC / 2;
static const double LEAST_EDGE_EXPONENT = 0.03; /* of the rate of small swings */

typedef struct {
    gint64 key; /* its place on the grid, whatever the pan */
    FlipSearch search;
} Unfinished;

/* A FieldSamples' user data. */
typedef struct {
    int pass;
    guint cells[];
} Part;

static int width_of(const Field *field)
{
    return field->grid.columns.count;
}

static int height_of(const Field *field)
{
    return field->grid.rows.count;
}

static size_t count_cells(const Field *field)
{
    return (size_t)width_of(field) * height_of(field);
}

/* The cell itself if it has no other. */
static guint mirror_of(const Field *field, guint cell)
{
    int width = width_of(field);
    int column = field->mirrors[cell % width], row = field->mirrors[width + cell / width];
    return column < 0 || row < 0 ? cell : (guint)(row * width + column);
}

static gint64 key_of(const Field *field, guint cell)
{
    gint64 row = field->grid.rows.offset + cell / width_of(field);
    return row * ((gint64)1 << 32) + field->grid.columns.offset + cell % width_of(field);
}

static float *extra_of(const Field *field, size_t cell)
{
    return &field->extra[cell * FIELD_EXTRA_SAMPLES];
}

static float *new_unknown_values(size_t count)
{
    return memset(g_new(float, count), 0xFF, count * sizeof(float)); /* a NaN */
}

static int count_sites(int cells, int pass)
{
    return ((cells - 1) >> MAX(pass, 0)) + 1;
}

static guint count_pass_sites(const Field *field, int pass)
{
    return count_sites(width_of(field), pass) * count_sites(height_of(field), pass);
}

/* It takes a few milliseconds. */
static int first_pass(const Field *field)
{
    guint most = field->plane.quantity == FIELD_FLIP_TIME ? 2500 : 160;
    int pass = 0;
    while (count_pass_sites(field, pass) > most)
        pass++;
    return pass;
}

static guint sites_per_part(const Field *field, int pass)
{
    guint share = (count_pass_sites(field, pass) + PARTS_PER_PASS - 1) / PARTS_PER_PASS;
    return MIN(share, field_samples_per_part(&field->plane));
}

static guint count_pass_parts(const Field *field, int pass)
{
    guint size = sites_per_part(field, pass);
    return (count_pass_sites(field, pass) + size - 1) / size;
}

static gboolean values_differ(const Field *field, float a, float b, float least)
{
    if (!field_is_number(a) || !field_is_number(b))
        return a != b && !isnan(b);
    return MAX(a, b) > least && MAX(a, b) > MIN(a, b) * EDGE_RATIOS[field->plane.quantity];
}

static gboolean needs_smoothing(const Field *field, int column, int row, float least)
{
    int width = width_of(field);
    size_t cell = (size_t)row * width + column;
    const float *at = &field->values[cell];
    if (isnan(*at) || (field->extra && !isnan(*extra_of(field, cell))))
        return FALSE;
    return (column > 0 && values_differ(field, *at, at[-1], least)) ||
           (column + 1 < width && values_differ(field, *at, at[1], least)) ||
           (row > 0 && values_differ(field, *at, at[-width], least)) ||
           (row + 1 < height_of(field) && values_differ(field, *at, at[width], least));
}

/* Lists the cells that some sites of a pass have left to measure, and returns how many. */
static guint list_cells(const Field *field, int pass, guint first, guint end, guint *cells)
{
    int shift = MAX(pass, 0), across = count_sites(width_of(field), pass);
    gboolean is_first = pass == first_pass(field);
    float least = field->plane.quantity == FIELD_LYAPUNOV
                      ? (float)(LEAST_EDGE_EXPONENT * model_frequency(&field->plane.model))
                      : 0;
    guint count = 0;
    int i = (int)(first % across), j = (int)(first / across);
    for (guint site = first; site < end; site++) {
        guint cell = (j << shift) * width_of(field) + (i << shift);
        gboolean wanted = pass == SMOOTHING ? needs_smoothing(field, i, j, least)
                                            : field->blurs[cell] > 0 && (is_first || (i | j) & 1);
        if (wanted && mirror_of(field, cell) >= cell)
            cells[count++] = cell;
        if (++i == across) {
            i = 0;
            j++;
        }
    }
    return count;
}

static void add_point(const Field *field, FieldSamples *samples, guint cell, const double offset[2])
{
    guint column = cell % width_of(field), row = cell / width_of(field);
    samples->points[samples->count++] =
        (PendulumPoint){field_axis_place(&field->grid.columns, column + offset[0]),
                        field_axis_place(&field->grid.rows, row + offset[1])};
}

static gpointer begin_part(gpointer owner, guint number, GError **error)
{
    const Field *field = owner;
    gboolean is_last = number + 1 == field->part_count;
    int pass = first_pass(field);
    for (; number >= count_pass_parts(field, pass); pass--)
        number -= count_pass_parts(field, pass);
    guint size = sites_per_part(field, pass), first = number * size;
    g_autofree Part *part = g_malloc(sizeof *part + size * sizeof *part->cells);
    part->pass = pass;
    guint count = list_cells(field, pass, first, MIN(first + size, count_pass_sites(field, pass)),
                             part->cells);
    if (count == 0 && !is_last) /* the last always runs, so that a collected part ends the batch */
        return NULL;

    size_t each = pass == SMOOTHING ? FIELD_EXTRA_SAMPLES : 1;
    FieldSamples *samples = field_samples_new(&field->plane, &field->grid, count * each);
    for (guint i = 0; i < count; i++) {
        guint cell = part->cells[i];
        for (size_t k = 0; k < each; k++)
            add_point(field, samples, cell, pass == SMOOTHING ? EXTRA_PLACES[k] : (double[2]){0});
        if (pass == SMOOTHING || field->values[cell] != FIELD_NOT_FLIPPED)
            continue;
        const Unfinished *known =
            g_hash_table_lookup(field->unfinished, &(gint64){key_of(field, cell)});
        if (known)
            samples->searches[i] = known->search;
    }
    samples->user_data = g_steal_pointer(&part);
    return samples;
}

/* The blocks at the edges reach the edge. */
static void find_block(int center, int pass, int count, int *first, int *end)
{
    int size = 1 << pass;
    *first = center < size ? 0 : center - size / 2;
    *end = center + size >= count ? count : center + size / 2;
}

static void set_value(Field *field, guint cell, float value, int pass)
{
    field->values[cell] = value;
    field->blurs[cell] = 0;
    if (pass == 0)
        return;
    int width = width_of(field), left, right, top, bottom;
    find_block((int)(cell % width), pass, width, &left, &right);
    find_block((int)(cell / width), pass, height_of(field), &top, &bottom);
    for (int row = top; row < bottom; row++) {
        for (int at = row * width + left; at < row * width + right; at++) {
            if (field->blurs[at] > pass) {
                field->values[at] = value;
                field->blurs[at] = (guint8)pass;
            }
        }
    }
}

static void keep_search(Field *field, guint cell, const FlipSearch *search)
{
    Unfinished unfinished = {key_of(field, cell), *search};
    if (g_hash_table_size(field->unfinished) < MOST_UNFINISHED)
        g_hash_table_add(field->unfinished, g_memdup2(&unfinished, sizeof unfinished));
}

static void collect_extra(Field *field, const FieldSamples *samples, const Part *part)
{
    if (!field->extra && samples->count > 0)
        field->extra = new_unknown_values(count_cells(field) * FIELD_EXTRA_SAMPLES);
    for (size_t i = 0; i < samples->count; i++) {
        guint cell = part->cells[i / FIELD_EXTRA_SAMPLES];
        float value = isnan(samples->values[i]) ? field->values[cell] : samples->values[i];
        extra_of(field, cell)[i % FIELD_EXTRA_SAMPLES] = value;
        extra_of(field, mirror_of(field, cell))[i % FIELD_EXTRA_SAMPLES] = value;
    }
}

static void notify(Field *field)
{
    gint64 now = g_get_monotonic_time();
    if (now < field->next_notice && batch_is_busy(field->batch))
        return;
    field->next_notice = now + MIN((now - field->start_time) / 8, LONGEST_SILENCE);
    field->changed(field->user_data);
}

static gboolean collect_part(gpointer owner, guint number, gpointer data, GError **error)
{
    Field *field = owner;
    const FieldSamples *samples = data;
    const Part *part = samples->user_data;
    if (part->pass == SMOOTHING)
        collect_extra(field, samples, part);
    for (size_t i = 0; part->pass != SMOOTHING && i < samples->count; i++) {
        guint cell = part->cells[i], mirror = mirror_of(field, cell);
        set_value(field, cell, samples->values[i], part->pass);
        if (mirror != cell)
            set_value(field, mirror, samples->values[i], part->pass);
        if (samples->values[i] == FIELD_NOT_FLIPPED)
            keep_search(field, cell, &samples->searches[i]);
    }
    field->sample_count += samples->count;
    notify(field);
    return TRUE;
}

BATCH_DEFINE_SLICED(field_samples)
const BatchKind FIELD_BATCH = {begin_part, BATCH_SLICED(field_samples), collect_part};

void field_clear(Field *field)
{
    g_clear_pointer(&field->values, g_free);
    g_clear_pointer(&field->blurs, g_free);
    g_clear_pointer(&field->extra, g_free);
    g_clear_pointer(&field->mirrors, g_free);
    g_clear_pointer(&field->unfinished, g_hash_table_unref);
}

/* Forgets, without freeing, what the field held. It takes the values. */
static void set_up(Field *field, const FieldPlane *plane, const FieldGrid *grid, float *values,
                   guint8 blur)
{
    *field =
        (Field){field->smooths, field->changed, field->user_data, .plane = *plane, .grid = *grid};
    int width = width_of(field), height = height_of(field);
    field->values = values;
    field->blurs = memset(g_malloc(count_cells(field)), blur, count_cells(field));
    field->unfinished = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    field->mirrors = g_new(int, width + height);
    for (int i = 0; i < width + height; i++) {
        const FieldAxis *axis = i < width ? &grid->columns : &grid->rows;
        field->mirrors[i] =
            plane->energy > 0 ? -1 : field_axis_mirror(axis, i < width ? i : i - width);
    }
}

void field_load(Field *field, const FieldPlane *plane, const Viewport *view, int width, int height,
                float *values, gboolean final)
{
    FieldGrid grid = field_grid_of_view(view, width, height);
    field_clear(field);
    set_up(field, plane, &grid, values, final ? 0 : BLUR_LOADED);
}

/* Moves `old` by whole cells to where `wanted` is, if they are alike but for that. */
static gboolean pan_axis(const FieldAxis *old, const FieldAxis *wanted, FieldAxis *panned)
{
    double offset = round((wanted->origin - old->origin) / old->step);
    if (old->count != wanted->count || fabs(wanted->step / old->step - 1) * old->count > 0.25 ||
        fabs(offset) > G_MAXINT32 / 2)
        return FALSE;
    *panned = (FieldAxis){old->origin, old->step, (gint64)offset, old->count};
    return TRUE;
}

/* Copies each cell from the old one at its place. With no `added_blur` they are the same cell. */
static void inherit_cells(Field *field, const Field *old, int added_blur)
{
    int width = width_of(field);
    g_autofree int *columns = g_new(int, width);
    for (int i = 0; i < width; i++)
        columns[i] = field_axis_find(&old->grid.columns, field_axis_place(&field->grid.columns, i));
    if (added_blur == 0 && old->extra)
        field->extra = new_unknown_values(count_cells(field) * FIELD_EXTRA_SAMPLES);

    for (int j = 0; j < height_of(field); j++) {
        int row = field_axis_find(&old->grid.rows, field_axis_place(&field->grid.rows, j));
        for (int i = 0; row >= 0 && i < width; i++) {
            if (columns[i] < 0)
                continue;
            size_t from = (size_t)row * width_of(old) + columns[i], to = (size_t)j * width + i;
            field->values[to] = old->values[from];
            field->blurs[to] = (guint8)MIN(old->blurs[from] + added_blur, BLUR_UNKNOWN);
            if (field->extra)
                memcpy(extra_of(field, to), extra_of(old, from),
                       FIELD_EXTRA_SAMPLES * sizeof(float));
        }
    }
}

/* Returns whether the value still holds under the new limit. */
static gboolean apply_limit(float *value, double limit, gboolean is_longer)
{
    if (field_is_number(*value) && *value > limit)
        *value = FIELD_NOT_FLIPPED;
    return !is_longer || *value != FIELD_NOT_FLIPPED;
}

static void change_limit(Field *field, double old_limit)
{
    double limit = field_plane_time_limit(&field->plane);
    for (size_t cell = 0; limit != old_limit && cell < count_cells(field); cell++) {
        if (!apply_limit(&field->values[cell], limit, limit > old_limit))
            field->blurs[cell] = MAX(field->blurs[cell], 1);
        for (int k = 0; field->extra && k < FIELD_EXTRA_SAMPLES; k++) {
            if (!apply_limit(&extra_of(field, cell)[k], limit, limit > old_limit))
                *extra_of(field, cell) = NAN;
        }
    }
}

/* A pan may bring in the opposite of a cell that is known. */
static void share_with_mirrors(Field *field)
{
    for (guint cell = 0; cell < count_cells(field); cell++) {
        if (field->blurs[cell] == 0)
            continue;
        guint mirror = mirror_of(field, cell);
        if (field->blurs[mirror] == 0)
            set_value(field, cell, field->values[mirror], 0);
    }
}

static gboolean has_same_starts(const FieldPlane *a, const FieldPlane *b)
{
    return model_equal(&a->model, &b->model) && a->energy == b->energy;
}

static void inherit(Field *field, Field *old, gboolean is_pan)
{
    gboolean of_flips = field->plane.quantity == FIELD_FLIP_TIME;
    if (!has_same_starts(&old->plane, &field->plane) ||
        (!of_flips && old->plane.time != field->plane.time)) {
        inherit_cells(field, old, BLUR_UNKNOWN);
        return;
    }

    double zoom = fmax(old->grid.columns.step / field->grid.columns.step,
                       old->grid.rows.step / field->grid.rows.step);
    inherit_cells(field, old, is_pan ? 0 : (int)fmax(ceil(log2(zoom)), 1));
    if (of_flips)
        change_limit(field, field_plane_time_limit(&old->plane));
    if (is_pan) {
        GHashTable *empty = field->unfinished;
        field->unfinished = old->unfinished;
        old->unfinished = empty;
        share_with_mirrors(field);
    }
}

void field_show(Field *field, Batch *batch, const FieldPlane *plane, const Viewport *view,
                int width, int height)
{
    Field old = *field;
    gboolean inherits = old.values && old.plane.quantity == plane->quantity;
    FieldGrid grid = field_grid_of_view(view, width, height), panned;
    gboolean is_pan = inherits && has_same_starts(&old.plane, plane) &&
                      pan_axis(&old.grid.columns, &grid.columns, &panned.columns) &&
                      pan_axis(&old.grid.rows, &grid.rows, &panned.rows);
    set_up(field, plane, is_pan ? &panned : &grid, new_unknown_values((size_t)width * height),
           BLUR_UNKNOWN);
    if (inherits)
        inherit(field, &old, is_pan);
    field_clear(&old);

    field->batch = batch;
    field->start_time = g_get_monotonic_time();
    for (int pass = first_pass(field); pass >= (field->smooths ? SMOOTHING : 0); pass--)
        field->part_count += count_pass_parts(field, pass);
    batch_start(batch, field->part_count);
}

float field_get_value(const Field *field, PendulumPoint point)
{
    if (!field->values)
        return NAN;
    int column = field_axis_find(&field->grid.columns, point.angle);
    int row = field_axis_find(&field->grid.rows, point.momentum);
    int cell = row * width_of(field) + column;
    return column >= 0 && row >= 0 && field->blurs[cell] == 0 ? field->values[cell] : NAN;
}

static FieldRow read_row(gpointer source, int row)
{
    const Field *field = source;
    size_t first = (size_t)row * width_of(field);
    return (FieldRow){&field->values[first], field->extra ? extra_of(field, first) : NULL};
}

static FieldImage image_of(const Field *field)
{
    FieldImage image = {.view = field_grid_view(&field->grid),
                        .width = width_of(field),
                        .height = height_of(field),
                        .read_row = read_row,
                        .source = (gpointer)field};
    field_plane_fit_scale(&field->plane, &image);
    return image;
}

FieldScale field_get_scale(const Field *field)
{
    return image_of(field).scale;
}

static void free_copy(gpointer copy)
{
    field_clear(copy);
    g_free(copy);
}

FieldImage field_copy_image(const Field *field)
{
    size_t size = count_cells(field) * sizeof(float);
    Field copy = {.plane = field->plane,
                  .grid = field->grid,
                  .sample_count = field->sample_count,
                  .values = g_memdup2(field->values, size),
                  .extra = g_memdup2(field->extra, size * FIELD_EXTRA_SAMPLES)};
    FieldImage image = image_of(field);
    image.source = g_memdup2(&copy, sizeof copy);
    image.free_source = free_copy;
    return image;
}
