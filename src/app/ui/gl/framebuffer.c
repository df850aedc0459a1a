#include "app/ui/gl/framebuffer.h"

#include "base/failure.h"

#include <glib/gi18n.h>

enum {
    SAMPLES = 4, /* what both OpenGL 3.3 and OpenGL ES 3.0 promise */
    BYTES_PER_PIXEL = 4,
};

static GLuint attach(const Framebuffer *self, GLenum attachment, GLenum format)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, self->multisampled ? SAMPLES : 0, format,
                                     self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static gboolean allocate(Framebuffer *self, int width, int height, GError **error)
{
    GLint limit = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limit);
    if (MIN(width, height) < 1 || MAX(width, height) > limit)
        return fail(error, FAILURE_BAD_INPUT,
                    _("A picture of %d × %d pixels cannot be drawn: OpenGL allows 1 to %d a side."),
                    width, height, limit);

    framebuffer_clear(self);
    self->width = width;
    self->height = height;
    glGenFramebuffers(1, &self->id);
    glBindFramebuffer(GL_FRAMEBUFFER, self->id);
    self->color = attach(self, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    self->depth = attach(self, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return TRUE;
    framebuffer_clear(self);
    return fail(error, FAILURE_FAILED, _("OpenGL has no room for a picture of %d × %d pixels."),
                width, height);
}

gboolean framebuffer_bind(Framebuffer *self, int width, int height, GError **error)
{
    gboolean fits = self->id && width == self->width && height == self->height;
    if (!fits && !allocate(self, width, height, error))
        return FALSE;
    glBindFramebuffer(GL_FRAMEBUFFER, self->id);
    glViewport(0, 0, width, height);
    return TRUE;
}

void framebuffer_stretch(const Framebuffer *self, GLuint target, int width, int height)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->id);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      width == self->width ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void framebuffer_resolve(const Framebuffer *self, GLuint target)
{
    framebuffer_stretch(self, target, self->width, self->height);
}

GdkTexture *framebuffer_download(const Framebuffer *self)
{
    gsize stride = (gsize)self->width * BYTES_PER_PIXEL;
    guint8 *pixels = g_malloc_n(self->height, stride);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->id);
    /* OpenGL counts rows from the bottom. */
    for (int row = 0; row < self->height; row++)
        glReadPixels(0, self->height - 1 - row, self->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + row * stride);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, self->height * stride);
    return gdk_memory_texture_new(self->width, self->height, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED,
                                  bytes, stride);
}

void framebuffer_clear(Framebuffer *self)
{
    glDeleteFramebuffers(1, &self->id);
    glDeleteRenderbuffers(1, &self->color);
    glDeleteRenderbuffers(1, &self->depth);
    *self = (Framebuffer){.multisampled = self->multisampled};
}
