#include "app/ui/gl/context.h"

#include "base/failure.h"

#include <epoxy/gl.h>

static GdkGLContext *create_context(GdkSurface *surface, gboolean embedded, GError **error)
{
    g_autoptr(GdkGLContext) context =
        surface ? gdk_surface_create_gl_context(surface, error)
                : gdk_display_create_gl_context(gdk_display_get_default(), error);
    if (!context)
        return NULL;
    gdk_gl_context_set_allowed_apis(context, embedded ? GDK_GL_API_GLES : GDK_GL_API_GL);
    gdk_gl_context_set_required_version(context, 3, embedded ? 0 : 3);
    if (!gdk_gl_context_realize(context, error))
        return NULL;
    /* GDK settles for a legacy context where it cannot have the version required. */
    gdk_gl_context_make_current(context);
    if (epoxy_gl_version() < (embedded ? 30 : 33)) {
        fail(error, FAILURE_FAILED, "The driver offers only %s", glGetString(GL_VERSION));
        gdk_gl_context_clear_current();
        return NULL;
    }
    return g_steal_pointer(&context);
}

GdkGLContext *gl_context_new(GdkSurface *surface, GError **error)
{
    GdkGLContext *context = create_context(surface, FALSE, NULL);
    return context ? context : create_context(surface, TRUE, error);
}
