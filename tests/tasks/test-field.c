#include "plot/color-scale.h"
#include "tasks/field/field.h"

enum {
    WIDTH = 121,
    HEIGHT = 90
};

static const Viewport VIEW = {0.5, 2.92, 0.4, 2.2};

typedef struct {
    Engine *engine;
    Batch *batch;
    Field field;
    guint64 first_full_picture; /* samples */
} Subject;

static size_t count_unknown(const Field *field)
{
    size_t count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += isnan(field->values[i]) != 0;
    return count;
}

static void on_changed(gpointer data)
{
    Subject *subject = data;
    subject->field.next_notice = 0;
    if (!subject->first_full_picture && count_unknown(&subject->field) == 0)
        subject->first_full_picture = subject->field.sample_count;
}

static Subject *subject_new(gboolean smooths)
{
    Subject *subject = g_new0(Subject, 1);
    subject->engine = engine_new(1);
    subject->field = (Field){smooths, on_changed, subject};
    subject->batch = batch_new(subject->engine, &FIELD_BATCH, &subject->field, ENGINE_NORMAL);
    return subject;
}

static void subject_free(Subject *subject)
{
    g_object_unref(subject->batch);
    engine_free(subject->engine);
    field_clear(&subject->field);
    g_free(subject);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

/* Returns how many samples it took. */
static guint64 show(Subject *subject, const Model *model, const Viewport *view, double time)
{
    FieldPlane plane = {*model, FIELD_FLIP_TIME, .time = time};
    field_show(&subject->field, subject->batch, &plane, view, WIDTH, HEIGHT);
    g_assert_true(batch_wait(subject->batch, NULL, NULL));
    return subject->field.sample_count;
}

/* Against every cell measured afresh, with no passes and no symmetry. */
static void assert_exact(const Field *field)
{
    FieldSamples *samples = field_samples_new(&field->plane, &field->grid, (size_t)WIDTH * HEIGHT);
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++)
            samples->points[samples->count++] =
                (PendulumPoint){field_axis_place(&field->grid.columns, column),
                                field_axis_place(&field->grid.rows, row)};
    }
    while (field_samples_work(samples))
        continue;
    for (size_t i = 0; i < samples->count; i++)
        g_assert_cmpfloat(field_get_value(field, samples->points[i]), ==, samples->values[i]);
    field_samples_free(samples);
}

static void test_coarse_first_and_no_cell_twice(void)
{
    Model model = model_default();
    g_autoptr(Subject) subject = subject_new(FALSE);
    g_assert_cmpuint(show(subject, &model, &VIEW, 10), ==, (guint64)WIDTH * HEIGHT);
    g_assert_cmpuint(subject->first_full_picture, <, WIDTH * HEIGHT / 10);
    assert_exact(&subject->field);

    Viewport whole = {-M_PI, M_PI, -M_PI, M_PI};
    g_assert_cmpuint(show(subject, &model, &whole, 10), ==, WIDTH * HEIGHT / 2);
    assert_exact(&subject->field);

    model.mass2 = 2;
    g_assert_cmpuint(show(subject, &model, &whole, 10), ==, WIDTH * HEIGHT / 2);
    assert_exact(&subject->field);
}

static void test_pan_computes_only_the_new_cells(void)
{
    Model model = model_default();
    g_autoptr(Subject) subject = subject_new(FALSE);
    show(subject, &model, &VIEW, 10);
    Viewport panned = viewport_shift(&VIEW, 7.3 * 0.02, -4.8 * 0.02);
    g_assert_cmpuint(show(subject, &model, &panned, 10), ==,
                     WIDTH * HEIGHT - (WIDTH - 7) * (HEIGHT - 5));
    assert_exact(&subject->field);
}

static void test_time_limit_changes_only_the_undecided(void)
{
    Model model = model_default();
    for (int damped = 0; damped < 2; damped++) {
        model_set(&model, PARAMETER_friction2, damped * 0.01);
        g_autoptr(Subject) subject = subject_new(FALSE);
        show(subject, &model, &VIEW, 6);
        guint undecided = g_hash_table_size(subject->field.unfinished);
        g_assert_cmpuint(undecided, >, 1000);
        g_assert_cmpuint(show(subject, &model, &VIEW, 12), ==, undecided);
        assert_exact(&subject->field);
        g_assert_cmpuint(show(subject, &model, &VIEW, 8), ==, 0);
        if (!damped) /* with friction, it remembers which ones never flip */
            assert_exact(&subject->field);
    }
}

static void test_smoothing_keeps_to_the_edges(void)
{
    Model model = model_default();
    g_autoptr(Subject) subject = subject_new(TRUE);
    guint64 extra = show(subject, &model, &VIEW, 10) - (guint64)WIDTH * HEIGHT;
    g_assert_cmpuint(extra, >, 300);
    g_assert_cmpuint(extra, <, (guint64)WIDTH * HEIGHT);
    assert_exact(&subject->field);
}

static double luminance(Color color)
{
    return 0.2126 * pow(color_red(color), 2.2) + 0.7152 * pow(color_green(color), 2.2) +
           0.0722 * pow(color_blue(color), 2.2);
}

/* CIE lightness is an independent measure: nearly the cube root of the luminance. */
static void test_lightness_changes_evenly(void)
{
    for (ColorScale scale = 0; scale < COLOR_SCALE_COUNT; scale++) {
        const Color *colors = color_scale_colors(scale);
        double whole = cbrt(luminance(colors[255])) - cbrt(luminance(colors[0]));
        for (int i = 0; i < 255; i += 51) {
            double step = cbrt(luminance(colors[i + 51])) - cbrt(luminance(colors[i]));
            g_assert_cmpfloat_with_epsilon(step / whole, 0.2, 0.04);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field/coarse-first", test_coarse_first_and_no_cell_twice);
    g_test_add_func("/field/pan", test_pan_computes_only_the_new_cells);
    g_test_add_func("/field/time-limit", test_time_limit_changes_only_the_undecided);
    g_test_add_func("/field/smoothing", test_smoothing_keeps_to_the_edges);
    g_test_add_func("/field/lightness", test_lightness_changes_evenly);
    return g_test_run();
}
