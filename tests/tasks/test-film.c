/* tests/cli/test_film.py decodes whole films. This has what only the window asks for. */
#include "base/series.h"
#include "plot/theme.h"
#include "tasks/film/film-writer.h"
#include "tasks/film/film.h"

#include <glib/gstdio.h>

enum {
    SIDE = 64,
    FRAMES = 8
};

static const FilmOptions OPTIONS = {FILM_FRAMES, SIDE, SIDE, 4};

/* It removes the file. */
static cairo_surface_t *take_frame(const char *path, guint frame)
{
    g_autofree char *name = film_frame_path(path, frame);
    cairo_surface_t *image = cairo_image_surface_create_from_png(name);
    g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
    g_unlink(name);
    return image;
}

static Color pixel_of(cairo_surface_t *image, int index)
{
    return ((const guint32 *)(gpointer)cairo_image_surface_get_data(image))[index] & 0xFFFFFF;
}

static void test_preview_is_the_films_frame(void)
{
    Model model = model_default();
    g_autoptr(Motion) motion =
        motion_new(&model, &(PendulumIntegrator){0}, &(PendulumState){2, 2}, NULL);
    FilmSpec spec = {FILM_MOTION, OPTIONS, 2, .members = &(FilmMember){motion}, 1, .until = 40};
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "%d.png", NULL);
    g_assert_true(film_write(&spec, path, 2, NULL, NULL));

    for (guint frame = 0; frame < FRAMES; frame++) {
        g_autoptr(cairo_surface_t) written = take_frame(path, frame);
        g_autoptr(cairo_surface_t) preview = film_render_frame(&spec, frame, NULL, NULL);
        for (int i = 0; i < SIDE * SIDE; i++)
            g_assert_cmphex(pixel_of(written, i), ==, pixel_of(preview, i));
    }
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static cairo_surface_t *make_frame(Color color)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    g_autoptr(cairo_t) cr = cairo_create(image);
    plot_set_color(cr, color, 1);
    cairo_paint(cr);
    return image;
}

static void test_writer_takes_few_frames_at_a_time(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "%d.png", NULL);
    g_autoptr(FilmWriter) writer = film_writer_new(path, &OPTIONS, FRAMES, NULL);
    g_assert_cmpuint(film_writer_get_room(writer), <, FRAMES);
    g_autoptr(GError) error = NULL;
    for (guint added = 0; !film_writer_has_ended(writer, &error); film_writer_wait(writer)) {
        if (film_writer_get_room(writer) > 0)
            film_writer_add(writer, make_frame(added++));
    }
    g_assert_no_error(error);

    for (guint frame = 0; frame < FRAMES; frame++) {
        g_autoptr(cairo_surface_t) written = take_frame(path, frame);
        g_assert_cmphex(pixel_of(written, 0), ==, frame);
    }
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/film/preview-is-the-films-frame", test_preview_is_the_films_frame);
    g_test_add_func("/film/writer-takes-few-frames-at-a-time",
                    test_writer_takes_few_frames_at_a_time);
    return g_test_run();
}
