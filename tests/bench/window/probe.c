#include "probe.h"

#include "app/application.h"

#include <math.h>
#include <time.h>

static Probe the_probe;
static Span woke_at, longest_stall;

static Span read_clocks(clockid_t cpu_clock)
{
    struct timespec cpu;
    clock_gettime(cpu_clock, &cpu);
    return (Span){(double)g_get_monotonic_time() / 1e3,
                  (double)cpu.tv_sec * 1e3 + (double)cpu.tv_nsec / 1e6};
}

Span probe_now(void)
{
    return read_clocks(CLOCK_PROCESS_CPUTIME_ID);
}

Span probe_since(Span start)
{
    Span now = probe_now();
    return (Span){now.clock - start.clock, now.cpu - start.cpu};
}

static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    Span now = read_clocks(CLOCK_THREAD_CPUTIME_ID);
    longest_stall.clock = fmax(longest_stall.clock, now.clock - woke_at.clock);
    longest_stall.cpu = fmax(longest_stall.cpu, now.cpu - woke_at.cpu);
    int ready = g_poll(descriptors, count, timeout);
    woke_at = read_clocks(CLOCK_THREAD_CPUTIME_ID);
    return ready;
}

Span probe_take_stall(void)
{
    Span stall = longest_stall;
    longest_stall = (Span){0};
    woke_at = read_clocks(CLOCK_THREAD_CPUTIME_ID);
    return stall;
}

static gboolean raise_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

void probe_pause(double duration)
{
    gboolean over = FALSE;
    g_timeout_add((guint)duration, raise_flag, &over);
    while (!over)
        g_main_context_iteration(NULL, TRUE);
}

typedef struct {
    DpPlotCanvas *canvas;
    SceneTest *test;
    gconstpointer data;
    gboolean passed;
} Watch;

static void check_frame(Watch *watch)
{
    const Scene *scene = dp_plot_canvas_get_drawn_scene(watch->canvas);
    watch->passed = scene && watch->test(scene, watch->data);
}

void probe_wait_for_frame(Probe *probe, SceneTest *test, gconstpointer data)
{
    Watch watch = {probe->canvas, test, data};
    GdkFrameClock *frames = gtk_widget_get_frame_clock(probe->window);
    gulong handler =
        g_signal_connect_swapped(frames, "after-paint", G_CALLBACK(check_frame), &watch);
    while (!watch.passed)
        g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(frames, handler);
    gdk_display_sync(gtk_widget_get_display(probe->window));
}

GtkWidget *probe_find(GtkWidget *root, const char *type)
{
    g_autoptr(GQueue) queue = g_queue_new();
    for (GtkWidget *widget = root; widget; widget = g_queue_pop_head(queue)) {
        if (gtk_widget_get_mapped(widget) && g_str_equal(G_OBJECT_TYPE_NAME(widget), type))
            return widget;
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            g_queue_push_tail(queue, child);
    }
    g_error("the window has no %s", type);
}

static gboolean begin(gpointer data)
{
    void (*const *measure)(Probe *) = data;
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    the_probe.window = GTK_WIDGET(gtk_application_get_active_window(application));
    if (!the_probe.window || gtk_widget_get_width(the_probe.window) == 0)
        return G_SOURCE_CONTINUE;
    the_probe.workspace = dp_application_get_workspace(DP_APPLICATION(application));
    the_probe.slider = probe_find(probe_find(the_probe.window, "DpEnergyBar"), "DpLogSlider");
    the_probe.plot = probe_find(probe_find(the_probe.window, "DpMapView"), "DpPlotView");
    the_probe.canvas = DP_PLOT_CANVAS(probe_find(the_probe.plot, "DpPlotCanvas"));
    g_main_context_set_poll_func(NULL, timed_poll);

    (*measure)(&the_probe);
    g_action_group_activate_action(G_ACTION_GROUP(application), "quit", NULL);
    return G_SOURCE_REMOVE;
}

int probe_run(void (*measure)(Probe *probe))
{
    g_autoptr(DpApplication) application = dp_application_new();
    g_application_set_flags(G_APPLICATION(application),
                            g_application_get_flags(G_APPLICATION(application)) |
                                G_APPLICATION_NON_UNIQUE);
    g_timeout_add_seconds(2, begin, (gpointer)&measure);
    return g_application_run(G_APPLICATION(application), 1, (char *[]){"bench-window", NULL});
}
