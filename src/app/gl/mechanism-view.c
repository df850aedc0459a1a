#include "mechanism-view.h"

#include "gl-canvas.h"
#include "mechanism.h"

#include <glib/gi18n.h>

typedef struct {
    DpSession *session;
    Mechanism *mechanism;
} View;

static void view_free(gpointer data, GClosure *closure)
{
    View *view = data;
    g_clear_pointer(&view->mechanism, mechanism_free);
    g_object_unref(view->session);
    g_free(view);
}

static void on_paint(DpGlCanvas *canvas, Painter *painter, View *view)
{
    DpPlayback *playback = dp_session_get_playback(view->session);
    const DpFrame *frame = dp_playback_get_frame(playback);
    if (!view->mechanism || !mechanism_is_for(view->mechanism, &frame->model)) {
        g_clear_pointer(&view->mechanism, mechanism_free);
        view->mechanism = mechanism_new(&frame->model);
    }
    mechanism_paint(view->mechanism, painter, &frame->state, frame->flashing);

    size_t count = 0;
    const DpSample *samples = dp_playback_get_samples(playback, &count);
    mechanism_paint_trail(view->mechanism, painter, samples, count);
}

GtkWidget *dp_mechanism_view_new(DpSession *session)
{
    Camera home = mechanism_home_camera();
    DpGlCanvas *canvas = dp_gl_canvas_new(_("Pendulum in 3D"), &home);
    View *view = g_new0(View, 1);
    view->session = g_object_ref(session);
    g_signal_connect_data(canvas, "paint", G_CALLBACK(on_paint), view, view_free, 0);
    g_signal_connect_object(canvas, "double-clicked", G_CALLBACK(dp_session_toggle), session,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(dp_session_get_playback(session), "moved",
                            G_CALLBACK(dp_gl_canvas_redraw), canvas, G_CONNECT_SWAPPED);
    return GTK_WIDGET(canvas);
}
