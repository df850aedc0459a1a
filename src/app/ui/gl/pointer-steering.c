#include "app/ui/gl/pointer-steering.h"
#include "app/ui/widgets/double-click.h"

#include <math.h>

static const float ORBIT_PER_PIXEL = 0.008F; /* rad */
static const float ZOOM_PER_NOTCH = 1.15F;
static const double PIXELS_PER_NOTCH = 20; /* on a touchpad */
static const double DRAG_THRESHOLD = 4;    /* pixels */

typedef enum {
    DRAG_ORBIT,
    DRAG_PAN,
    DRAG_OWNER, /* the canvas's owner has claimed it */
} DragKind;

struct PointerSteering {
    DpGlCanvas *canvas;
    DragKind kind;
    gboolean moving;          /* the press has become a drag */
    graphene_point_t applied; /* the offset that the camera has followed so far */
    double pinch;             /* likewise, the scale */
    DpDoubleClick clicks;
};

static void on_drag_begin(GtkGestureDrag *gesture, double x, double y, PointerSteering *self)
{
    GtkEventController *controller = GTK_EVENT_CONTROLLER(gesture);
    gtk_widget_grab_focus(gtk_event_controller_get_widget(controller));
    dp_double_click_press(&self->clicks, controller, x, y);
    self->moving = FALSE;
    self->applied = GRAPHENE_POINT_INIT_ZERO;

    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY ||
        gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK) {
        self->kind = DRAG_PAN;
        return;
    }
    gboolean claimed = FALSE;
    g_signal_emit_by_name(self->canvas, "grab", x, y, &claimed);
    self->kind = claimed ? DRAG_OWNER : DRAG_ORBIT;
}

static void emit_at_pointer(PointerSteering *self, const char *signal, GtkGestureDrag *gesture,
                            double dx, double dy)
{
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    g_signal_emit_by_name(self->canvas, signal, x + dx, y + dy);
}

static void on_drag_update(GtkGestureDrag *gesture, double dx, double dy, PointerSteering *self)
{
    self->moving |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (!self->moving)
        return;
    if (self->kind == DRAG_OWNER) {
        emit_at_pointer(self, "dragged", gesture, dx, dy);
        return;
    }
    float right = (float)dx - self->applied.x;
    float down = (float)dy - self->applied.y;
    graphene_point_init(&self->applied, (float)dx, (float)dy);
    Camera camera = *dp_gl_canvas_get_camera(self->canvas);
    if (self->kind == DRAG_PAN)
        camera_pan(&camera, dp_gl_canvas_get_view(self->canvas), right, down);
    else
        camera_orbit(&camera, -ORBIT_PER_PIXEL * right, ORBIT_PER_PIXEL * down);
    dp_gl_canvas_set_camera(self->canvas, &camera);
}

static void on_drag_end(GtkGestureDrag *gesture, double dx, double dy, PointerSteering *self)
{
    if (self->kind == DRAG_OWNER)
        g_signal_emit_by_name(self->canvas, "dropped");
    if (self->kind == DRAG_ORBIT && !self->moving)
        emit_at_pointer(self, "clicked", gesture, dx, dy);
    if (dp_double_click_release(&self->clicks, self->kind == DRAG_PAN || self->moving))
        g_signal_emit_by_name(self->canvas, "double-clicked");
}

static void zoom(PointerSteering *self, double magnification)
{
    Camera camera = *dp_gl_canvas_get_camera(self->canvas);
    camera_zoom(&camera, (float)magnification);
    dp_gl_canvas_set_camera(self->canvas, &camera);
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy,
                          PointerSteering *self)
{
    gboolean wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    zoom(self, pow(ZOOM_PER_NOTCH, wheel ? -dy : -dy / PIXELS_PER_NOTCH));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(GtkGesture *gesture, GdkEventSequence *sequence, PointerSteering *self)
{
    self->pinch = 1;
    self->moving = TRUE;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void on_pinch(GtkGestureZoom *gesture, double scale, PointerSteering *self)
{
    if (scale <= 0)
        return;
    zoom(self, scale / self->pinch);
    self->pinch = scale;
}

PointerSteering *pointer_steering_new(DpGlCanvas *canvas, GtkWidget *area)
{
    PointerSteering *self = g_new0(PointerSteering, 1);
    self->canvas = canvas;

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_signal_connect(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(pinch));

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(area, scroll);
    return self;
}
