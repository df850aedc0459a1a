#include "tasks/field/plane.h"
#include "base/failure.h"
#include "core/analysis/lyapunov.h"
#include "plot/heat.h"

const char *const FIELD_QUANTITY_NAMES[] = {"flip-time", "lyapunov", NULL};

/* In radians of a small swing. */
static const double DEFAULT_FLIP_LIMIT = 100, LONGEST_TIME = 1e9;
/* A step's error moves a start by about this share of a cell, at most. */
static const double ERROR_PER_CELL = 1e-3;
/* Flip times that a nudge of 1e-6 moves by 1e-3 are then good to 1e-4. */
static const double LOOSEST_TOLERANCE = 1e-8;

/* No start on the plane has more. */
static double greatest_energy(const FieldPlane *plane)
{
    ModelConstants k = model_constants(&plane->model);
    return plane->energy > 0 ? plane->energy : 2 * (k.weight1 + k.weight2);
}

gboolean field_plane_check(const FieldPlane *plane, GError **error)
{
    const Model *model = &plane->model;
    PendulumError reason;
    gboolean keeps_energy = plane->quantity == FIELD_LYAPUNOV || plane->energy > 0;
    if (!(keeps_energy ? model_check_conservative : model_check)(model, &reason) ||
        !model_check_energy(model, plane->energy, &reason))
        return fail_with_reason(error, &reason);

    double longest = LONGEST_TIME / model_frequency(model);
    if (!(plane->time >= 0 && plane->time <= longest))
        return fail(error, FAILURE_BAD_INPUT,
                    "the time is %g, but for this pendulum must be between 0 and %g", plane->time,
                    longest);
    FlipSettings settings = {*model, greatest_energy(plane), TAYLOR_DRAFT_TOLERANCE};
    FlipSet *trial = flip_set_new(&settings, NULL, 0, &reason);
    gboolean works = trial != NULL;
    flip_set_free(trial);
    return works || fail_with_reason(error, &reason);
}

Viewport field_plane_whole(const FieldPlane *plane)
{
    if (plane->energy == 0)
        return (Viewport){-M_PI, M_PI, -M_PI, M_PI};
    PendulumRegion region = model_region(&plane->model, plane->energy);
    return viewport_around_region(&region);
}

double field_plane_time_limit(const FieldPlane *plane)
{
    return plane->time > 0 ? plane->time : DEFAULT_FLIP_LIMIT / model_frequency(&plane->model);
}

/* FALSE outside a map's region. */
static gboolean field_plane_start(const FieldPlane *plane, PendulumPoint point,
                                  PendulumState *start)
{
    if (plane->energy > 0)
        return fabs(point.angle) <= M_PI &&
               model_section_state(&plane->model, plane->energy, point, start, NULL);
    *start = (PendulumState){point.angle, point.momentum};
    /* A cell that misses rest by a rounding error has too little energy for an exponent. */
    if (plane->quantity == FIELD_LYAPUNOV &&
        !model_check_energy(&plane->model, model_energy(&plane->model, start), NULL))
        *start = (PendulumState){0};
    return TRUE;
}

Scene *field_plane_create_scene(const FieldPlane *plane, const Viewport *view)
{
    Scene *scene = plane->energy > 0 ? scene_new_for_map(&plane->model, plane->energy)
                                     : scene_new_for_releases(&plane->model);
    scene->viewport = *view;
    return scene;
}

void field_plane_fit_scale(const FieldPlane *plane, FieldImage *image)
{
    field_image_fit_scale(image, plane->quantity,
                          plane->quantity == FIELD_FLIP_TIME
                              ? field_plane_time_limit(plane)
                              : heat_least_top(&plane->model, greatest_energy(plane)));
}

FieldGrid field_grid_of_view(const Viewport *view, int width, int height)
{
    return (FieldGrid){
        {(view->x_min + view->x_max) / 2, (view->x_max - view->x_min) / width, 0, width},
        {(view->y_min + view->y_max) / 2, (view->y_min - view->y_max) / height, 0, height},
    };
}

Viewport field_grid_view(const FieldGrid *grid)
{
    const FieldAxis *x = &grid->columns, *y = &grid->rows;
    return (Viewport){field_axis_place(x, -0.5), field_axis_place(x, x->count - 0.5),
                      field_axis_place(y, y->count - 0.5), field_axis_place(y, -0.5)};
}

int field_axis_find(const FieldAxis *axis, double place)
{
    double index = (place - axis->origin) / axis->step - (double)axis->offset + axis->count / 2.0;
    return index >= 0 && index < axis->count ? (int)index : -1;
}

int field_axis_mirror(const FieldAxis *axis, int index)
{
    double opposite = -field_axis_place(axis, index);
    int mirror = field_axis_find(axis, opposite);
    return mirror >= 0 && field_axis_place(axis, mirror) == opposite ? mirror : -1;
}

typedef struct {
    FieldSamples samples;
    FieldPlane plane;
    double tolerance;
    gboolean begun;
    FlipSet *flips;
    LyapunovSet *exponents; /* of the points that have a start */
} SamplesPrivate;

/* The short series while it is good enough, and then all that doubles can give. */
static double flip_tolerance(const FieldPlane *plane, const FieldGrid *grid)
{
    Viewport whole = field_plane_whole(plane);
    double cell = M_PI * fmin(grid->columns.step / whole.x_max, -grid->rows.step / whole.y_max);
    return cell * ERROR_PER_CELL >= TAYLOR_DRAFT_TOLERANCE
               ? fmin(cell * ERROR_PER_CELL, LOOSEST_TOLERANCE)
               : fmax(cell * ERROR_PER_CELL * ERROR_PER_CELL, TAYLOR_DEFAULT_TOLERANCE);
}

FieldSamples *field_samples_new(const FieldPlane *plane, const FieldGrid *grid, size_t capacity)
{
    SamplesPrivate *self = g_new(SamplesPrivate, 1);
    *self = (SamplesPrivate){.plane = *plane, .tolerance = flip_tolerance(plane, grid)};
    self->samples.points = g_new(PendulumPoint, capacity);
    self->samples.values = g_new(float, capacity);
    if (plane->quantity == FIELD_FLIP_TIME)
        self->samples.searches = g_new0(FlipSearch, capacity);
    return &self->samples;
}

void field_samples_free(FieldSamples *samples)
{
    SamplesPrivate *self = (SamplesPrivate *)samples;
    flip_set_free(self->flips);
    lyapunov_set_free(self->exponents);
    g_free(samples->points);
    g_free(samples->values);
    g_free(samples->searches);
    g_free(samples->user_data);
    g_free(self);
}

/* Until the end, a value is 0 if its point has a start, and NaN if not. */
static void begin_samples(SamplesPrivate *self)
{
    FieldSamples *samples = &self->samples;
    const FieldPlane *plane = &self->plane;
    g_autofree PendulumState *starts = g_new(PendulumState, samples->count);
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++) {
        gboolean exists = field_plane_start(plane, samples->points[i], &starts[count]);
        samples->values[i] = exists ? 0 : NAN;
        count += exists;
    }
    if (plane->quantity == FIELD_LYAPUNOV) {
        LyapunovSettings settings = {.time = plane->time, .rough = true};
        self->exponents = lyapunov_set_new(&plane->model, starts, count, &settings, NULL);
        return;
    }

    FlipSettings settings = {plane->model, greatest_energy(plane), self->tolerance,
                             field_plane_time_limit(plane)};
    self->flips = flip_set_new(&settings, samples->searches, samples->count, NULL);
    for (size_t i = 0, next = 0; self->flips && i < samples->count; i++) {
        FlipSearch *search = &samples->searches[i];
        if (isnan(samples->values[i]))
            search->outcome = FLIP_NEVER;
        else if (search->time == 0)
            *search = flip_set_begin(self->flips, &starts[next]);
        next += !isnan(samples->values[i]);
    }
}

static float flip_value(const FlipSet *flips, size_t index)
{
    double time = 0;
    FlipOutcome outcome = flip_set_result(flips, index, &time);
    if (outcome == FLIP_FOUND)
        return (float)time;
    return outcome == FLIP_NEVER ? FIELD_CANNOT_FLIP : FIELD_NOT_FLIPPED;
}

gboolean field_samples_work(FieldSamples *samples)
{
    SamplesPrivate *self = (SamplesPrivate *)samples;
    if (!self->begun)
        begin_samples(self);
    self->begun = TRUE;
    if (self->flips ? flip_set_work(self->flips)
                    : self->exponents && lyapunov_set_work(self->exponents))
        return TRUE;

    for (size_t i = 0, next = 0; i < samples->count; i++) {
        float *value = &samples->values[i];
        if (isnan(*value) || !(self->flips || self->exponents))
            *value = NAN;
        else if (self->flips)
            *value = flip_value(self->flips, i);
        else
            *value = (float)lyapunov_set_results(self->exponents)[next++].excess_exponent;
    }
    return FALSE;
}

double field_samples_progress(const FieldSamples *samples)
{
    const SamplesPrivate *self = (const SamplesPrivate *)samples;
    if (self->flips)
        return flip_set_progress(self->flips);
    return self->exponents ? lyapunov_set_progress(self->exponents) : 0;
}

/* Lanes stand idle while the last starts of a part run to the limit, so flips need many. */
guint field_samples_per_part(const FieldPlane *plane)
{
    return plane->quantity == FIELD_FLIP_TIME ? 8192 : 2 * LYAPUNOV_SET_SIZE;
}
