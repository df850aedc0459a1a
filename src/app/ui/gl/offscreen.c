#include "app/ui/gl/offscreen.h"

#include "app/ui/gl/labels.h"
#include "app/ui/gl/readback.h"
#include "plot/theme.h"

struct Offscreen {
    GdkGLContext *context;
    Painter *painter;
    Framebuffer samples;
    Readback readback;

    Shot shot;
    OffscreenDone *done;
    gpointer owner;
};

static gboolean begin(Offscreen *self, const Shot *shot, GError **error)
{
    gdk_gl_context_make_current(self->context);
    if (!framebuffer_bind(&self->samples, shot->width, shot->height, error))
        return FALSE;
    self->shot = *shot;
    graphene_size_t view = {shot->view_height * (float)shot->width / (float)shot->height,
                            shot->view_height};
    painter_begin(self->painter, &shot->camera, view, shot->dark, TRUE);
    shot->paint(shot->data, self->painter);
    painter_end(self->painter);
    return TRUE;
}

static void add_instalment(Offscreen *self)
{
    framebuffer_bind(&self->samples, self->shot.width, self->shot.height, NULL);
    painter_resume(self->painter);
    self->shot.paint(self->shot.data, self->painter);
    painter_end(self->painter);
}

static void add_labels(Offscreen *self, cairo_surface_t *picture)
{
    g_autoptr(cairo_t) cr = cairo_create(picture);
    double scale = self->shot.height / (double)self->shot.view_height;
    cairo_scale(cr, scale, scale);
    labels_draw(painter_get_labels(self->painter), cr, self->shot.dark);
    cairo_surface_flush(picture);
}

cairo_surface_t *offscreen_render(Offscreen *self, const Shot *shot, GError **error)
{
    gdk_gl_context_make_current(self->context);
    g_auto(Framebuffer) resolved = {0};
    if (!framebuffer_bind(&resolved, shot->width, shot->height, error) || !begin(self, shot, error))
        return NULL;
    while (painter_is_unfinished(self->painter))
        add_instalment(self);
    framebuffer_resolve(&self->samples, resolved.id);
    framebuffer_clear(&self->samples);
    cairo_surface_t *picture = framebuffer_download(&resolved);
    add_labels(self, picture);
    return picture;
}

static void on_drawn(gpointer data)
{
    Offscreen *self = data;
    if (painter_is_unfinished(self->painter)) {
        add_instalment(self);
        readback_wait(&self->readback, on_drawn);
    } else {
        readback_start(&self->readback, &self->samples);
    }
}

static void on_arrived(gpointer data, cairo_surface_t *picture)
{
    Offscreen *self = data;
    add_labels(self, picture);
    self->done(self->owner, picture);
}

gboolean offscreen_start(Offscreen *self, const Shot *shot, OffscreenDone *done, gpointer owner,
                         GError **error)
{
    if (!begin(self, shot, error))
        return FALSE;
    self->done = done;
    self->owner = owner;
    readback_wait(&self->readback, on_drawn);
    return TRUE;
}

Offscreen *offscreen_new(GdkGLContext *context, GError **error)
{
    gdk_gl_context_make_current(context);
    Painter *painter = painter_new(error);
    if (!painter)
        return NULL;
    Offscreen *self = g_new(Offscreen, 1);
    *self = (Offscreen){
        g_object_ref(context), painter, {.multisampled = TRUE}, {context, on_arrived, self}};
    return self;
}

void offscreen_free(Offscreen *self)
{
    gdk_gl_context_make_current(self->context);
    readback_clear(&self->readback);
    framebuffer_clear(&self->samples);
    painter_free(self->painter);
    gdk_gl_context_clear_current();
    g_object_unref(self->context);
    g_free(self);
}
