#include "app/ui/gl/gl-canvas.h"

#include "app/state/signals.h"
#include "app/ui/gl/context.h"
#include "app/ui/gl/key-flight.h"
#include "app/ui/gl/labels.h"
#include "app/ui/gl/picture-saving.h"
#include "app/ui/gl/pointer-steering.h"
#include "app/ui/gl/quality.h"
#include "app/ui/gl/readback.h"
#include "app/ui/widgets/image-node.h"
#include "base/failure.h"
#include "plot/theme.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

enum {
    /* A frame that blocks for longer is followed by a rest half as long. Drawing outranks idle
     * callbacks, so slow frames back to back would shut them out, and screen readers with them. */
    SLOW_FRAME_MS = 10,
    LONGEST_REST_MS = 200,
    /* The stillness after which a draft is drawn again in full. */
    SETTLING_MS = 250,
};

struct _DpGlCanvas {
    GtkWidget parent_instance;
    GtkGLArea *area;
    GtkWidget *buttons, *message;
    char *name;
    Camera camera, home;
    GArray *subject;    /* Ball; may be NULL */
    gboolean is_panned; /* the user has moved the camera off the subject */
    PointerSteering *steering;
    KeyFlight *flight;
    Painter *painter; /* NULL while unrealized, or without OpenGL */
    Framebuffer full, draft;
    Offscreen *offscreen; /* NULL until a picture is saved */
    /* For GTK's Cairo renderer, where GtkGLArea would wait for each picture, and convert its pixels
     * again in every frame of the window. */
    Readback readback;
    GskRenderNode *picture; /* the latest to arrive, or NULL */
    GArray *labels;         /* of the picture on the screen */
    Quality quality;        /* of the current picture */
    gboolean anew;          /* it was begun by the latest frame */
    gint64 frame_start;
    QualityGovernor governor;
    gboolean changed; /* since that picture was begun */
    guint rest, settling;
    gboolean wanted; /* a frame was asked for, and has not begun */
};

G_DEFINE_FINAL_TYPE(DpGlCanvas, dp_gl_canvas, GTK_TYPE_WIDGET)

static guint paint_signal;

static gboolean reads_back(DpGlCanvas *self)
{
    return self->painter &&
           GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(GTK_WIDGET(self))));
}

static void request_frame(DpGlCanvas *self)
{
    self->wanted = TRUE;
    if (self->rest || !self->painter)
        return;
    if (reads_back(self))
        gtk_widget_queue_draw(GTK_WIDGET(self));
    else
        gtk_gl_area_queue_render(self->area);
}

void dp_gl_canvas_redraw(DpGlCanvas *self)
{
    self->changed = TRUE;
    request_frame(self);
}

void dp_gl_canvas_add_points(DpGlCanvas *self)
{
    /* A draft is about to be replaced. */
    if (!self->settling)
        request_frame(self);
}

static gboolean on_rested(gpointer data)
{
    DpGlCanvas *self = data;
    self->rest = 0;
    if (self->wanted)
        request_frame(self);
    return G_SOURCE_REMOVE;
}

void dp_gl_canvas_defer(DpGlCanvas *self, guint ms)
{
    if (reads_back(self) && !self->rest)
        self->rest = g_timeout_add(ms, on_rested, self);
}

static gboolean on_settled(gpointer data)
{
    DpGlCanvas *self = data;
    self->settling = 0;
    request_frame(self);
    return G_SOURCE_REMOVE;
}

static gboolean is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

static void paint(gpointer self, Painter *painter)
{
    g_signal_emit(self, paint_signal, 0, painter);
}

static void frame_subject(DpGlCanvas *self, Camera *camera, graphene_size_t view)
{
    if (self->subject && !self->is_panned)
        camera_fit(camera, view, (const Ball *)(gpointer)self->subject->data, self->subject->len);
}

static Framebuffer *get_samples(DpGlCanvas *self)
{
    return self->quality == QUALITY_FULL ? &self->full : &self->draft;
}

static gint64 get_frame_age(DpGlCanvas *self)
{
    return (g_get_monotonic_time() - self->frame_start) / G_TIME_SPAN_MILLISECOND;
}

/* Gives OpenGL the commands for a new picture, or else for more of the last one's cloud. */
static gboolean begin_frame(DpGlCanvas *self)
{
    self->frame_start = g_get_monotonic_time();
    GtkWidget *area = GTK_WIDGET(self->area);
    int width = gtk_widget_get_scale_factor(area) * gtk_widget_get_width(area);
    int height = gtk_widget_get_scale_factor(area) * gtk_widget_get_height(area);
    self->changed |= get_samples(self)->width != width || get_samples(self)->height != height;
    self->anew = self->changed || (self->quality != QUALITY_FULL && !self->settling);
    if (self->anew)
        self->quality = self->changed ? self->governor.moving : QUALITY_FULL;
    self->changed = self->wanted = FALSE;

    g_autoptr(GError) error = NULL;
    if (!framebuffer_bind(get_samples(self), width, height, &error)) {
        g_message("%s", error->message);
        self->changed = TRUE;
        return FALSE;
    }
    frame_subject(self, &self->camera, dp_gl_canvas_get_view(self));
    if (self->anew)
        painter_begin(self->painter, &self->camera, dp_gl_canvas_get_view(self), is_dark(), FALSE);
    else
        painter_resume(self->painter);
    paint(self, self->painter);
    painter_end(self->painter);
    return TRUE;
}

static void rest_if_slow(DpGlCanvas *self)
{
    gint64 blocked = get_frame_age(self);
    if (blocked > SLOW_FRAME_MS && !self->rest)
        self->rest = g_timeout_add(MIN(blocked / 2, LONGEST_REST_MS), on_rested, self);
}

/* OpenGL has drawn the frame. */
static void end_frame(DpGlCanvas *self)
{
    gint64 cost = get_frame_age(self);
    const Framebuffer *samples = get_samples(self);
    gboolean draft = self->quality != QUALITY_FULL;
    g_array_unref(self->labels);
    self->labels = g_array_copy((GArray *)painter_get_labels(self->painter));
    if (self->anew)
        quality_note_frame(&self->governor, self->quality, samples->width * samples->height, cost);
    if (self->anew || !draft) {
        g_clear_handle_id(&self->settling, g_source_remove);
        if (draft || painter_is_unfinished(self->painter))
            self->settling = g_timeout_add(draft ? SETTLING_MS : 1, on_settled, self);
    }
    g_debug("%s: %s frame of quality %d in %d ms%s", self->name, self->anew ? "new" : "resumed",
            self->quality, (int)cost, self->settling ? "" : ", final");
}

static gboolean on_render(DpGlCanvas *self)
{
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    if (begin_frame(self)) {
        framebuffer_resolve(get_samples(self), (GLuint)target);
        glFinish();
        rest_if_slow(self);
        end_frame(self);
    }
    return TRUE;
}

static void on_arrived(gpointer canvas, cairo_surface_t *image)
{
    DpGlCanvas *self = canvas;
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    self->picture = dp_image_node_new(image, 0, 0, gtk_widget_get_scale_factor(canvas));
    end_frame(self);
    gtk_widget_queue_draw(canvas);
}

static void snapshot_centred(GskRenderNode *picture, GtkSnapshot *snapshot, int width, int height)
{
    graphene_rect_t bounds;
    gsk_render_node_get_bounds(picture, &bounds);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(roundf(((float)width - bounds.size.width) / 2),
                                                roundf(((float)height - bounds.size.height) / 2)));
    gtk_snapshot_append_node(snapshot, picture);
    gtk_snapshot_restore(snapshot);
}

/* In the area's place. It shows the last picture, and begins the next. */
static void snapshot_readback(DpGlCanvas *self, GtkSnapshot *snapshot)
{
    GtkWidget *area = GTK_WIDGET(self->area);
    int width = gtk_widget_get_width(area), height = gtk_widget_get_height(area);
    int scale = gtk_widget_get_scale_factor(area);
    self->wanted |=
        get_samples(self)->width != scale * width || get_samples(self)->height != scale * height;
    if (self->wanted && !self->rest && !self->readback.fence && width > 0 && height > 0) {
        gtk_gl_area_make_current(self->area);
        if (begin_frame(self))
            readback_start(&self->readback, get_samples(self));
        rest_if_slow(self);
    }
    if (self->picture)
        snapshot_centred(self->picture, snapshot, width, height);
    gtk_snapshot_render_focus(snapshot, gtk_widget_get_style_context(area), 0, 0, width, height);
    gtk_widget_snapshot_child(GTK_WIDGET(self), self->buttons, snapshot);
}

static void dp_gl_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpGlCanvas *self = DP_GL_CANVAS(widget);
    if (reads_back(self))
        snapshot_readback(self, snapshot);
    else
        GTK_WIDGET_CLASS(dp_gl_canvas_parent_class)->snapshot(widget, snapshot);
    labels_snapshot(self->labels, snapshot, is_dark());
}

Shot dp_gl_canvas_get_shot(DpGlCanvas *self, int width, int height)
{
    Shot shot = {width, height, MAX(1, dp_gl_canvas_get_view(self).height), self->camera, is_dark(),
                 paint, self};
    frame_subject(self, &shot.camera, (graphene_size_t){(float)width, (float)height});
    return shot;
}

cairo_surface_t *dp_gl_canvas_render(DpGlCanvas *self, int width, int height, GError **error)
{
    if (!self->painter) {
        fail(error, FAILURE_FAILED, _("A 3D picture needs OpenGL and a visible view."));
        return NULL;
    }
    if (!self->offscreen)
        self->offscreen = offscreen_new(gtk_gl_area_get_context(self->area), error);
    Shot shot = dp_gl_canvas_get_shot(self, width, height);
    return self->offscreen ? offscreen_render(self->offscreen, &shot, error) : NULL;
}

static GdkGLContext *on_create_context(GtkGLArea *area)
{
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
    g_autoptr(GError) error = NULL;
    GdkGLContext *context = gl_context_new(surface, &error);
    if (!context) {
        gtk_gl_area_set_error(area, error);
        g_signal_stop_emission_by_name(area, "create-context");
    }
    return context;
}

static void on_realize(DpGlCanvas *self)
{
    if (!gtk_gl_area_get_error(self->area)) {
        gtk_gl_area_make_current(self->area);
        g_debug("3D view on %s", glGetString(GL_VERSION));
        g_autoptr(GError) error = NULL;
        self->painter = painter_new(&error);
        gtk_gl_area_set_error(self->area, error);
        self->readback = (Readback){gtk_gl_area_get_context(self->area), on_arrived, self};
    }
    gboolean works = self->painter != NULL;
    if (!works)
        g_debug("No 3D view: %s", gtk_gl_area_get_error(self->area)->message);
    /* A transparent area keeps its own, technical message to itself, and still takes clicks. */
    gtk_widget_set_opacity(GTK_WIDGET(self->area), works);
    gtk_widget_set_focusable(GTK_WIDGET(self->area), works);
    gtk_widget_set_visible(self->buttons, works);
    self->changed = TRUE;
    gtk_widget_set_visible(self->message, !works);
}

static void on_unrealize(DpGlCanvas *self)
{
    g_clear_handle_id(&self->rest, g_source_remove);
    g_clear_handle_id(&self->settling, g_source_remove);
    if (!self->painter)
        return;
    g_clear_pointer(&self->offscreen, offscreen_free);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_gl_area_make_current(self->area);
    readback_clear(&self->readback);
    framebuffer_clear(&self->full);
    framebuffer_clear(&self->draft);
    g_clear_pointer(&self->painter, painter_free);
}

gboolean dp_gl_canvas_has_opengl(DpGlCanvas *self)
{
    return self->painter != NULL;
}

const Camera *dp_gl_canvas_get_camera(DpGlCanvas *self)
{
    return &self->camera;
}

void dp_gl_canvas_set_camera(DpGlCanvas *self, const Camera *camera)
{
    self->is_panned |= camera->distance != self->camera.distance ||
                       !graphene_point3d_equal(&camera->target, &self->camera.target);
    self->camera = *camera;
    dp_gl_canvas_redraw(self);
}

void dp_gl_canvas_set_subject(DpGlCanvas *self, GArray *balls)
{
    g_clear_pointer(&self->subject, g_array_unref);
    self->subject = balls;
    dp_gl_canvas_redraw(self);
}

graphene_size_t dp_gl_canvas_get_view(DpGlCanvas *self)
{
    GtkWidget *area = GTK_WIDGET(self->area);
    return (graphene_size_t){(float)gtk_widget_get_width(area), (float)gtk_widget_get_height(area)};
}

static void reset_camera(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DpGlCanvas *self = DP_GL_CANVAS(widget);
    dp_gl_canvas_set_camera(self, &self->home);
    self->is_panned = FALSE;
    frame_subject(self, &self->camera, dp_gl_canvas_get_view(self));
}

static void save_picture(GtkWidget *widget, const char *action, GVariant *parameter)
{
    picture_saving_ask(DP_GL_CANVAS(widget), DP_GL_CANVAS(widget)->name);
}

static void dp_gl_canvas_dispose(GObject *object)
{
    g_clear_pointer(&DP_GL_CANVAS(object)->name, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(object), DP_TYPE_GL_CANVAS);
    G_OBJECT_CLASS(dp_gl_canvas_parent_class)->dispose(object);
}

static void dp_gl_canvas_finalize(GObject *object)
{
    DpGlCanvas *self = DP_GL_CANVAS(object);
    g_free(self->steering);
    g_free(self->flight);
    g_array_unref(self->labels);
    g_clear_pointer(&self->subject, g_array_unref);
    G_OBJECT_CLASS(dp_gl_canvas_parent_class)->finalize(object);
}

static void add_signals(GType type)
{
    paint_signal = g_signal_new("paint", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_POINTER);
    g_signal_new("animate", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("grab", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
                 G_TYPE_BOOLEAN, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
    const char *const placed[] = {"clicked", "dragged"};
    for (gsize i = 0; i < G_N_ELEMENTS(placed); i++)
        g_signal_new(placed[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                     G_TYPE_DOUBLE, G_TYPE_DOUBLE);
    g_signal_new("double-clicked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("dropped", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dp_gl_canvas_class_init(DpGlCanvasClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dp_gl_canvas_dispose;
    G_OBJECT_CLASS(class)->finalize = dp_gl_canvas_finalize;
    add_signals(G_TYPE_FROM_CLASS(class));

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->snapshot = dp_gl_canvas_snapshot;
    gtk_widget_class_install_action(widget, "picture.save", NULL, save_picture);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_install_action(widget, "camera.reset", NULL, reset_camera);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Home, 0, "camera.reset", NULL);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/ui/gl-canvas.ui");
    gtk_widget_class_bind_template_child(widget, DpGlCanvas, area);
    gtk_widget_class_bind_template_child(widget, DpGlCanvas, buttons);
    gtk_widget_class_bind_template_child(widget, DpGlCanvas, message);
    gtk_widget_class_bind_template_callback(widget, on_create_context);
    gtk_widget_class_bind_template_callback(widget, on_realize);
    gtk_widget_class_bind_template_callback(widget, on_unrealize);
    gtk_widget_class_bind_template_callback(widget, on_render);
}

static void dp_gl_canvas_init(DpGlCanvas *self)
{
    self->full.multisampled = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    self->labels = g_array_new(FALSE, FALSE, sizeof(Label));
    g_signal_connect_swapped(self->area, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw),
                             self);
    self->steering = pointer_steering_new(self, GTK_WIDGET(self->area));
    self->flight = key_flight_new(self, GTK_WIDGET(self->area));
    dp_observe(adw_style_manager_get_default(), "notify::dark", dp_gl_canvas_redraw, self);
}

DpGlCanvas *dp_gl_canvas_new(const char *name, const Camera *home)
{
    DpGlCanvas *self = g_object_new(DP_TYPE_GL_CANVAS, NULL);
    self->name = g_strdup(name);
    self->camera = self->home = *home;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    return self;
}
