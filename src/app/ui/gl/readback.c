#include "app/ui/gl/readback.h"

#include "plot/theme.h"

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
    gdk_gl_context_make_current(self->context);
    if (glClientWaitSync(self->fence, 0, 0) == GL_TIMEOUT_EXPIRED)
        return G_SOURCE_CONTINUE;
    /* Asked for any sooner, Mesa would wait for the drawing. */
    if (source && source->multisampled &&
        framebuffer_bind(&self->resolved, source->width, source->height, NULL)) {
        framebuffer_resolve(source, self->resolved.id);
        self->source = &self->resolved;
        set_fence(self);
        return G_SOURCE_CONTINUE;
    }

    glDeleteSync(g_steal_pointer(&self->fence));
    self->timer = 0;
    if (!source) {
        self->drawn(self->owner);
        return G_SOURCE_REMOVE;
    }
    g_autoptr(cairo_surface_t) image = framebuffer_download(source);
    self->arrived(self->owner, image);
    return G_SOURCE_REMOVE;
}

void readback_start(Readback *self, const Framebuffer *source)
{
    g_assert(!self->fence);
    self->source = source;
    set_fence(self);
    self->timer = g_timeout_add(POLL_MS, on_poll, self);
}

void readback_wait(Readback *self, void (*drawn)(gpointer owner))
{
    self->drawn = drawn;
    readback_start(self, NULL);
}

void readback_clear(Readback *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    glDeleteSync(g_steal_pointer(&self->fence));
    framebuffer_clear(&self->resolved);
}
