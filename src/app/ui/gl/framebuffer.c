#include "app/ui/gl/framebuffer.h"

#include "base/failure.h"

#include <glib/gi18n.h>

enum {
    SAMPLES = 4, /* what both OpenGL 3.3 and OpenGL ES 3.0 promise */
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

void framebuffer_resolve(const Framebuffer *self, GLuint target)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->id);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, self->width, self->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

/* From OpenGL's bytes R, G, B, A to Cairo's word ARGB. */
static guint32 reorder(guint32 pixel)
{
    pixel = GUINT32_FROM_LE(pixel);
    return (pixel & 0xFF00FF00) | (pixel & 0xFF) << 16 | (pixel >> 16 & 0xFF);
}

cairo_surface_t *framebuffer_download(const Framebuffer *self)
{
    size_t width = self->width, height = self->height;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, self->width, self->height);
    guint32 *pixels = (guint32 *)(gpointer)cairo_image_surface_get_data(image);
    if (!pixels)
        return image;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->id);
    glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    /* OpenGL counts rows from the bottom. */
    for (size_t row = 0; row < (height + 1) / 2; row++) {
        guint32 *top = pixels + row * width, *bottom = pixels + (height - 1 - row) * width;
        for (size_t x = 0; x < width; x++) {
            guint32 upper = top[x];
            top[x] = reorder(bottom[x]);
            bottom[x] = reorder(upper);
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}

void framebuffer_clear(Framebuffer *self)
{
    glDeleteFramebuffers(1, &self->id);
    glDeleteRenderbuffers(1, &self->color);
    glDeleteRenderbuffers(1, &self->depth);
    *self = (Framebuffer){.multisampled = self->multisampled};
}
