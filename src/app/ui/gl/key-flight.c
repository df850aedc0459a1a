#include "app/ui/gl/key-flight.h"

static const float SPEED = 0.4F;     /* distances to the target per second */
static const float TURN_RATE = 1.5F; /* rad / s */
/* A tap moves this far even if no frame falls within it, and a late frame no further. */
static const float TAP_SECONDS = 0.04F, LONGEST_STEP_SECONDS = 0.2F;

typedef struct {
    guint key;
    float right, up, forward, yaw, pitch;
} KeyMove;

static const KeyMove KEY_MOVES[] = {
    {GDK_KEY_w, .forward = 1},   {GDK_KEY_s, .forward = -1}, {GDK_KEY_d, .right = 1},
    {GDK_KEY_a, .right = -1},    {GDK_KEY_e, .up = 1},       {GDK_KEY_q, .up = -1},
    {GDK_KEY_Right, .yaw = 1},   {GDK_KEY_Left, .yaw = -1},  {GDK_KEY_Up, .pitch = 1},
    {GDK_KEY_Down, .pitch = -1},
};

struct KeyFlight {
    DpGlCanvas *canvas;
    GtkWidget *area;
    guint held[G_N_ELEMENTS(KEY_MOVES)]; /* the code of each key that is down, or 0 */
    guint tick;
    gint64 time; /* µs, up to which the camera has flown */
};

static void push(KeyFlight *self, const KeyMove *move, float seconds)
{
    Camera camera = *dp_gl_canvas_get_camera(self->canvas);
    float length = SPEED * camera.distance * seconds;
    float angle = TURN_RATE * seconds;
    camera_fly(&camera, length * move->right, length * move->up, length * move->forward);
    camera_orbit(&camera, angle * move->yaw, angle * move->pitch);
    dp_gl_canvas_set_camera(self->canvas, &camera);
}

static gboolean on_tick(GtkWidget *area, GdkFrameClock *clock, gpointer data)
{
    KeyFlight *self = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    float seconds = CLAMP((float)(now - self->time) / G_USEC_PER_SEC, 0, LONGEST_STEP_SECONDS);
    self->time = now;

    gboolean flying = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(KEY_MOVES); i++)
        if (self->held[i]) {
            push(self, &KEY_MOVES[i], seconds);
            flying = TRUE;
        }
    if (!flying)
        self->tick = 0;
    return flying;
}

static gboolean on_key_pressed(KeyFlight *self, guint key, guint code, GdkModifierType modifiers)
{
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
        return GDK_EVENT_PROPAGATE;
    for (gsize i = 0; i < G_N_ELEMENTS(KEY_MOVES); i++) {
        if (KEY_MOVES[i].key != gdk_keyval_to_lower(key))
            continue;
        if (!self->held[i])
            push(self, &KEY_MOVES[i], TAP_SECONDS);
        self->held[i] = code;
        if (!self->tick) {
            self->time = g_get_monotonic_time();
            self->tick = gtk_widget_add_tick_callback(self->area, on_tick, self, NULL);
        }
        return GDK_EVENT_STOP;
    }
    return GDK_EVENT_PROPAGATE;
}

static void on_key_released(KeyFlight *self, guint key, guint code)
{
    for (gsize i = 0; i < G_N_ELEMENTS(KEY_MOVES); i++)
        if (self->held[i] == code)
            self->held[i] = 0;
}

/* Releases go elsewhere once the focus has. */
static void release_all(KeyFlight *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(KEY_MOVES); i++)
        self->held[i] = 0;
}

KeyFlight *key_flight_new(DpGlCanvas *canvas, GtkWidget *area)
{
    KeyFlight *self = g_new0(KeyFlight, 1);
    self->canvas = canvas;
    self->area = area;

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    gtk_widget_add_controller(area, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(release_all), self);
    gtk_widget_add_controller(area, focus);
    return self;
}
