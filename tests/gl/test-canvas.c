/* The canvas as its owners use it, in a window of its own. */
#include "app/ui/gl/gl-canvas.h"
#include "app/ui/pendulum/mechanism.h"
#include "base/failure.h"
#include "plot/theme.h"

#include <adwaita.h>
#include <math.h>

enum {
    WIDTH = 300,
    HEIGHT = 170,
    PATIENCE_SECONDS = 60,
};

typedef struct {
    GtkWindow *window;
    DpGlCanvas *canvas;
    Model model;
    PendulumState pose;
    gboolean flashing;
    guint paints;
    GString *events;
} Fixture;

/* The pixels of each kind in a picture. */
typedef struct {
    int blue, amber, red, on_border;
} Census;

#define WAIT_UNTIL(condition)                                                         \
    for (gint64 end = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND; \
         !(condition); g_main_context_iteration(NULL, FALSE))                         \
    g_assert_cmpint(g_get_monotonic_time(), <, end)

static void on_paint(Fixture *f, Painter *painter)
{
    Mechanism *mechanism = mechanism_new(&f->model);
    mechanism_paint(mechanism, painter, &f->pose, f->flashing);
    mechanism_free(mechanism);
    f->paints++;
}

static void set_up(Fixture *f, gconstpointer data)
{
    Camera home = mechanism_home_camera();
    f->model = model_default();
    f->pose = (PendulumState){1, 2};
    f->events = g_string_new(NULL);
    f->canvas = g_object_ref_sink(dp_gl_canvas_new("Test", &home));
    g_signal_connect_swapped(f->canvas, "paint", G_CALLBACK(on_paint), f);
    f->window = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", WIDTH,
                             "default-height", HEIGHT, "child", f->canvas, NULL);
    gtk_window_present(f->window);
    WAIT_UNTIL(f->paints > 0);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    gtk_window_destroy(f->window);
    g_assert_finalize_object(f->canvas);
    g_string_free(f->events, TRUE);
}

static Census take_census(Fixture *f, int width, int height)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(cairo_surface_t) picture = dp_gl_canvas_render(f->canvas, width, height, &error);
    g_assert_no_error(error);
    g_assert_cmpint(cairo_image_surface_get_width(picture), ==, width);
    const guint32 *pixels = (gpointer)cairo_image_surface_get_data(picture);

    Census census = {0};
    for (int i = 0; i < width * height; i++) {
        g_assert_cmphex(pixels[i] >> 24, ==, 0xFF);
        double red = color_red(pixels[i]);
        double green = color_green(pixels[i]);
        double blue = color_blue(pixels[i]);
        census.blue += blue > red + 0.3;
        census.amber += green > blue + 0.3;
        census.red += red > green + 0.5;
        gboolean border = i < width || i >= width * (height - 1) || (i + 1) % width < 2;
        census.on_border += border && red + green + blue < 2.7;
    }
    return census;
}

static void test_export_scales(Fixture *f, gconstpointer data)
{
    Census small = take_census(f, 400, 300);
    Census large = take_census(f, 1200, 900);
    g_assert_cmpfloat_with_epsilon((double)large.amber / small.amber, 9, 0.5);
}

static void assert_no_export(Fixture *f, int width, int height, FailureCode code)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(dp_gl_canvas_render(f->canvas, width, height, &error));
    g_assert_error(error, FAILURE, (int)code);
}

static void test_export_rejects_bad_sizes(Fixture *f, gconstpointer data)
{
    assert_no_export(f, 0, 100, FAILURE_BAD_INPUT);
    assert_no_export(f, 100, 1000000, FAILURE_BAD_INPUT);
    g_assert_cmpint(take_census(f, WIDTH, HEIGHT).blue, >, 0);
}

static void test_survives_unrealize(Fixture *f, gconstpointer data)
{
    Census before = take_census(f, WIDTH, HEIGHT);
    gtk_window_set_child(f->window, NULL);
    assert_no_export(f, WIDTH, HEIGHT, FAILURE_FAILED);
    f->paints = 0;
    gtk_window_set_child(f->window, GTK_WIDGET(f->canvas));
    WAIT_UNTIL(f->paints > 0);
    Census after = take_census(f, WIDTH, HEIGHT);
    g_assert_cmpmem(&before, sizeof before, &after, sizeof after);
}

static void test_flash(Fixture *f, gconstpointer data)
{
    Census calm = take_census(f, WIDTH, HEIGHT);
    f->flashing = TRUE;
    Census flash = take_census(f, WIDTH, HEIGHT);
    g_assert_cmpint(calm.red, ==, 0);
    g_assert_cmpint(flash.amber, ==, 0);
    g_assert_cmpint(flash.red, >, calm.amber / 2);
}

static void test_bobs_are_sized_by_mass(Fixture *f, gconstpointer data)
{
    Census equal = take_census(f, 600, 600);
    f->model.mass1 = 8;
    g_assert_cmpfloat_with_epsilon((double)take_census(f, 600, 600).amber / equal.amber, 0.25,
                                   0.05);
}

static void test_every_model_fits(Fixture *f, gconstpointer data)
{
    const double ratios[] = {1e-3, 1, 1e3};
    for (int model = 0; model < 9; model++)
        for (int eighth = 0; eighth < 8; eighth++) {
            f->model.mass2 = ratios[model / 3];
            f->model.length2 = ratios[model % 3];
            f->pose = (PendulumState){eighth * G_PI_4, eighth * G_PI_4};
            Census census = take_census(f, HEIGHT, HEIGHT);
            g_assert_cmpint(census.amber, >, 0);
            g_assert_cmpint(census.on_border, ==, 0);
        }
}

static void frame_pose(Fixture *f)
{
    Mechanism *mechanism = mechanism_new(&f->model);
    dp_gl_canvas_set_subject(f->canvas,
                             mechanism_bound(mechanism, model_energy(&f->model, &f->pose)));
    mechanism_free(mechanism);
}

/* A pose at rest is at the edge of what its energy allows. */
static void test_every_pose_fills_the_view(Fixture *f, gconstpointer data)
{
    int unframed = take_census(f, WIDTH, HEIGHT).amber;
    f->pose = (PendulumState){0.5, 1};
    frame_pose(f);
    g_assert_cmpint(take_census(f, WIDTH, HEIGHT).amber, >, 2 * unframed);

    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 60; trial++) {
        f->model.mass2 = pow(10, g_rand_double_range(random, -2, 2));
        f->model.length2 = pow(10, g_rand_double_range(random, -1, 1));
        f->model.gravity = trial % 10 != 0;
        f->pose = (PendulumState){g_rand_double_range(random, -G_PI, G_PI),
                                  g_rand_double_range(random, -G_PI, G_PI)};
        Camera camera = *dp_gl_canvas_get_camera(f->canvas);
        camera.yaw = (float)g_rand_double_range(random, -1.2, 1.2);
        dp_gl_canvas_set_camera(f->canvas, &camera);
        frame_pose(f);
        g_assert_cmpint(take_census(f, WIDTH, HEIGHT).on_border, ==, 0);
    }
}

static gboolean on_grab(Fixture *f, double x, double y)
{
    return x < WIDTH / 2.0;
}

static void on_dragged(Fixture *f, double x, double y)
{
    g_string_printf(f->events, "dragged to %g,%g", x, y);
}

static void on_dropped(Fixture *f)
{
    g_string_append(f->events, " and dropped");
}

static void on_clicked(Fixture *f, double x, double y)
{
    g_string_printf(f->events, "clicked %g,%g", x, y);
}

static void run(const char *command)
{
    int status = 0;
    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

static void test_owner_claims_drags(Fixture *f, gconstpointer data)
{
    g_object_connect(f->canvas, "swapped-signal::grab", on_grab, f, "swapped-signal::dragged",
                     on_dragged, f, "swapped-signal::dropped", on_dropped, f,
                     "swapped-signal::clicked", on_clicked, f, NULL);
    const Camera *camera = dp_gl_canvas_get_camera(f->canvas);
    float yaw = camera->yaw;
    run("xdotool mousemove 40 40 mousedown 1 mousemove 90 60 mouseup 1");
    WAIT_UNTIL(g_str_equal(f->events->str, "dragged to 90,60 and dropped"));
    run("xdotool mousemove 200 30 click 1");
    WAIT_UNTIL(g_str_equal(f->events->str, "clicked 200,30"));
    g_assert_cmpfloat(camera->yaw, ==, yaw);
    run("xdotool mousemove 200 80 mousedown 1 mousemove 250 80 mouseup 1");
    WAIT_UNTIL(camera->yaw < yaw);
}

static void paint_slowly(Fixture *f)
{
    g_usleep(40 * G_TIME_SPAN_MILLISECOND);
}

static gboolean animate(GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
    dp_gl_canvas_redraw(DP_GL_CANVAS(canvas));
    return G_SOURCE_CONTINUE;
}

static gboolean count_up(gpointer counter)
{
    ++*(guint *)counter;
    return G_SOURCE_CONTINUE;
}

static void test_slow_frames_leave_idle_time(Fixture *f, gconstpointer data)
{
    g_signal_connect_swapped(f->canvas, "paint", G_CALLBACK(paint_slowly), f);
    gtk_widget_add_tick_callback(GTK_WIDGET(f->canvas), animate, NULL, NULL);
    WAIT_UNTIL(f->paints > 3);
    guint idles = 0;
    guint source = g_idle_add(count_up, &idles);
    WAIT_UNTIL(idles > 100 && f->paints > 6);
    g_source_remove(source);
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    adw_init();
    add("/canvas/export-scales", test_export_scales);
    add("/canvas/export-rejects-bad-sizes", test_export_rejects_bad_sizes);
    add("/canvas/survives-unrealize", test_survives_unrealize);
    add("/canvas/owner-claims-drags", test_owner_claims_drags);
    add("/canvas/slow-frames-leave-idle-time", test_slow_frames_leave_idle_time);
    add("/mechanism/flash", test_flash);
    add("/mechanism/bobs-are-sized-by-mass", test_bobs_are_sized_by_mass);
    add("/mechanism/every-model-fits", test_every_model_fits);
    add("/mechanism/every-pose-fills-the-view", test_every_pose_fills_the_view);
    return g_test_run();
}
