#include "app/ui/gl/readback.h"

#include "app/ui/widgets/image-node.h"
#include "plot/theme.h"

#include <math.h>

enum {
    POLL_MS = 2
};

static void set_fence(Readback *self)
{
    glDeleteSync(self->fence);
    self->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

static gboolean on_poll(gpointer data)
{
    Readback *self = data;
    const Framebuffer *source = self->source;
    gtk_gl_area_make_current(self->area);
    if (glClientWaitSync(self->fence, 0, 0) == GL_TIMEOUT_EXPIRED)
        return G_SOURCE_CONTINUE;
    /* Asked for any sooner, Mesa would wait for the drawing. */
    if (source->multisampled &&
        framebuffer_bind(&self->resolved, source->width, source->height, NULL)) {
        framebuffer_resolve(source, self->resolved.id);
        self->source = &self->resolved;
        set_fence(self);
        return G_SOURCE_CONTINUE;
    }

    glDeleteSync(g_steal_pointer(&self->fence));
    self->timer = 0;
    double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self->area));
    g_autoptr(cairo_surface_t) image = framebuffer_download(source);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    self->picture = dp_image_node_new(image, 0, 0, scale);
    self->arrived(self->owner);
    return G_SOURCE_REMOVE;
}

void readback_start(Readback *self, const Framebuffer *source)
{
    g_assert(!self->fence);
    self->source = source;
    set_fence(self);
    self->timer = g_timeout_add(POLL_MS, on_poll, self);
}

void readback_snapshot(const Readback *self, GtkSnapshot *snapshot)
{
    if (!self->picture)
        return;
    graphene_rect_t bounds;
    gsk_render_node_get_bounds(self->picture, &bounds);
    float x = roundf((gtk_widget_get_width(GTK_WIDGET(self->area)) - bounds.size.width) / 2);
    float y = roundf((gtk_widget_get_height(GTK_WIDGET(self->area)) - bounds.size.height) / 2);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, y));
    gtk_snapshot_append_node(snapshot, self->picture);
    gtk_snapshot_restore(snapshot);
}

void readback_clear(Readback *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    glDeleteSync(g_steal_pointer(&self->fence));
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    framebuffer_clear(&self->resolved);
}
