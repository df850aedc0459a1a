#include "app/ui/platform/platform.h"
#include "base/linux.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <epoxy/gl.h>
#include <gio/gsettingsbackend.h>
#include <malloc.h>

#ifdef HAVE_X11
#include <X11/Xutil.h>
#include <gdk/x11/gdkx.h>
#endif

static GSettings *open_settings(GSettingsBackend *backend)
{
    GSettingsSchemaSource *installed = g_settings_schema_source_get_default();
    g_autofree char *program = linux_program_path();
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");

    const char *const beside_program[] = {"schemas", "../share/glib-2.0/schemas"};
    for (size_t i = 0; i < G_N_ELEMENTS(beside_program); i++) {
        g_autofree char *path = g_build_filename(folder, beside_program[i], NULL);
        GSettingsSchemaSource *source =
            g_settings_schema_source_new_from_directory(path, installed, TRUE, NULL);
        if (!source)
            continue;
        g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, APP_ID, FALSE);
        g_settings_schema_source_unref(source);
        if (schema)
            return g_settings_new_full(schema, backend, NULL);
    }
    return backend ? g_settings_new_with_backend(APP_ID, backend) : g_settings_new(APP_ID);
}

GSettings *dp_platform_open_settings(void)
{
    return open_settings(NULL);
}

GSettings *dp_platform_open_scratch_settings(void)
{
    g_autoptr(GSettingsBackend) backend = g_memory_settings_backend_new();
    return open_settings(backend);
}

static gboolean opengl_is_software(GdkDisplay *display)
{
    g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(display, NULL);
    if (!context || !gdk_gl_context_realize(context, NULL))
        return TRUE;

    gdk_gl_context_make_current(context);
    const char *name = (const char *)glGetString(GL_RENDERER);
    gboolean software = !name || g_regex_match_simple("llvmpipe|softpipe|swrast", name, 0, 0);
    gdk_gl_context_clear_current();
    return software;
}

/* Each frame allocates images as large as the window. The C library would give them back to the
 * kernel every time, and the next frame would fault their pages in again. */
static void keep_freed_images(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20); /* the most that it allows */
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

/* Works around a fault of GTK 4.8 (seen in 4.8.3 with Mesa's llvmpipe): it picks its GL renderer on
 * software OpenGL too, where a frame takes twenty times as long as with Cairo. It has no function
 * for choosing, but reads this key of the display after the GSK_RENDERER variable. */
void dp_platform_choose_renderer(GdkDisplay *display)
{
    keep_freed_images();
    if (!g_getenv("GSK_RENDERER") && opengl_is_software(display))
        g_object_set_data(G_OBJECT(display), "gsk-renderer", "cairo");
}

static void mark_opaque(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = 0; i < added; i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, position + i);
        gtk_widget_add_css_class(window, "opaque");
    }
}

void dp_platform_mark_opaque_windows(void)
{
    if (!gdk_display_is_composited(gdk_display_get_default()))
        g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(mark_opaque),
                         NULL);
}

#ifdef HAVE_X11

static gboolean get_x11_window(GtkWindow *window, Display **display, Window *id)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    if (!GDK_IS_X11_SURFACE(surface))
        return FALSE;
    *display = gdk_x11_display_get_xdisplay(gdk_surface_get_display(surface));
    *id = gdk_x11_surface_get_xid(surface);
    return TRUE;
}

gboolean dp_platform_get_position(GtkWindow *window, int *x, int *y)
{
    Display *display;
    Window id;
    Window child;
    return get_x11_window(window, &display, &id) &&
           XTranslateCoordinates(display, id, DefaultRootWindow(display), 0, 0, x, y, &child);
}

void dp_platform_set_position(GtkWindow *window, int x, int y)
{
    enum {
        GRIP = 100
    }; /* pixels that must be on the screen, which may have shrunk since */
    Display *display;
    Window id;
    if (!get_x11_window(window, &display, &id))
        return;
    int screen = DefaultScreen(display);
    if (x < -GRIP || y < -GRIP || x > DisplayWidth(display, screen) - GRIP ||
        y > DisplayHeight(display, screen) - GRIP)
        return;

    XSizeHints hints = {0};
    long supplied;
    XGetWMNormalHints(display, id, &hints, &supplied);
    hints.flags |= USPosition | PPosition;
    XSetWMNormalHints(display, id, &hints);
    XMoveWindow(display, id, x, y);
}

#else

gboolean dp_platform_get_position(GtkWindow *window, int *x, int *y)
{
    return FALSE;
}

void dp_platform_set_position(GtkWindow *window, int x, int y)
{
}

#endif
