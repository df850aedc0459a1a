#include "plot/rendering.h"

#include "engine/parallel-for.h"

#include <math.h>
#include <string.h>

enum {
    TILE_SIDE = 128, /* logical pixels */
    BYTES_PER_PIXEL = 4,
};

static void clear_tile(gpointer tile)
{
    cairo_surface_destroy(((RenderingTile *)tile)->image);
}

Rendering *rendering_new(Scene *scene, const PlotCanvas *canvas, Rendering *previous)
{
    Rendering *self = g_rc_box_new0(Rendering);
    self->scene = scene;
    self->canvas = *canvas;
    self->tiles = g_array_new(FALSE, FALSE, sizeof(RenderingTile));
    g_array_set_clear_func(self->tiles, clear_tile);
    self->dots = previous && previous->dots ? g_steal_pointer(&previous->dots)
                                            : dots_new(parallel_for_width());
    if (previous && previous->tiles->len > 0 && plot_canvas_equal(canvas, &previous->canvas)) {
        self->previous_image = cairo_surface_reference(previous->image);
        if (picture_has_same_ground(scene, previous->scene))
            self->ground = g_steal_pointer(&previous->ground);
    }
    return self;
}

Rendering *rendering_ref(Rendering *self)
{
    return g_rc_box_acquire(self);
}

static void clear_rendering(gpointer data)
{
    Rendering *self = data;
    scene_free(self->scene);
    g_array_unref(self->tiles);
    g_clear_pointer(&self->dots, dots_free);
    cairo_surface_destroy(self->image);
    cairo_surface_destroy(self->ground);
    cairo_surface_destroy(self->previous_image);
}

void rendering_unref(Rendering *self)
{
    g_rc_box_release_full(self, clear_rendering);
}

static guchar *pixel_at(cairo_surface_t *image, int x, int y)
{
    return cairo_image_surface_get_data(image) +
           (ptrdiff_t)y * cairo_image_surface_get_stride(image) + (ptrdiff_t)x * BYTES_PER_PIXEL;
}

/* NULL if memory ran out. */
static cairo_surface_t *new_image(int width, int height)
{
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    return cairo_surface_status(image) == CAIRO_STATUS_SUCCESS ? g_steal_pointer(&image) : NULL;
}

static cairo_surface_t *copy_part(cairo_surface_t *image, cairo_rectangle_int_t part)
{
    cairo_surface_t *copy = new_image(part.width, part.height);
    if (!copy)
        return NULL;
    for (int row = 0; row < part.height; row++)
        memcpy(pixel_at(copy, 0, row), pixel_at(image, part.x, part.y + row),
               (size_t)part.width * BYTES_PER_PIXEL);
    cairo_surface_mark_dirty(copy);
    return copy;
}

static gboolean part_differs(cairo_surface_t *a, cairo_surface_t *b, cairo_rectangle_int_t part)
{
    for (int y = part.y; y < part.y + part.height; y++) {
        if (memcmp(pixel_at(a, part.x, y), pixel_at(b, part.x, y),
                   (size_t)part.width * BYTES_PER_PIXEL) != 0)
            return TRUE;
    }
    return FALSE;
}

static void cut_tiles(Rendering *self, int width, int height)
{
    int side = (int)(TILE_SIDE * self->canvas.scale);
    for (int y = 0; y < height; y += side) {
        for (int x = 0; x < width; x += side) {
            cairo_rectangle_int_t part = {x, y, MIN(side, width - x), MIN(side, height - y)};
            gboolean differs =
                !self->previous_image || part_differs(self->image, self->previous_image, part);
            RenderingTile tile = {x, y, differs ? copy_part(self->image, part) : NULL};
            if (differs && !tile.image) {
                g_array_set_size(self->tiles, 0);
                return;
            }
            g_array_append_val(self->tiles, tile);
        }
    }
}

static cairo_t *begin_drawing(const Rendering *self, cairo_surface_t *image)
{
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, self->canvas.scale, self->canvas.scale);
    return cr;
}

void rendering_draw(Rendering *self)
{
    gint64 start = g_get_monotonic_time();
    int width = (int)ceil(self->canvas.width * self->canvas.scale);
    int height = (int)ceil(self->canvas.height * self->canvas.scale);
    if (!self->ground) {
        self->ground = new_image(width, height);
        if (!self->ground)
            return;
        g_autoptr(cairo_t) cr = begin_drawing(self, self->ground);
        picture_draw_ground(cr, self->scene, &self->canvas);
        cairo_surface_flush(self->ground);
    }
    self->image = copy_part(self->ground, (cairo_rectangle_int_t){0, 0, width, height});
    if (!self->image)
        return;
    g_autoptr(cairo_t) cr = begin_drawing(self, self->image);
    picture_draw_contents(cr, self->scene, &self->canvas, self->dots, 0);
    cairo_surface_flush(self->image);
    cut_tiles(self, width, height);
    g_clear_pointer(&self->previous_image, cairo_surface_destroy);
    self->cost = g_get_monotonic_time() - start;
}
